"""What a node predicts, and what that costs (Breiman et al., sections 2.7 and 8.4).

For classes it follows from the majority, the priors and the costs; for numbers, from the mean.
Growth, pruning and cross-validation ask only these two classes, and so serve both.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from trees.data.arrays import Floats, Ints, ReadOnly
from trees.data.options import check_number
from trees.data.words import some


def leading(scores: Any) -> Any:
    """The position of the largest score in each row. A tie goes to the first class."""
    scores = np.asarray(scores)
    if scores.dtype.kind == "f":  # those that differ from the largest only by rounding tie with it
        top = scores.max(axis=-1, keepdims=True)
        scores = scores >= top - 1e-11 * abs(top)
    return scores.argmax(axis=-1)


@dataclass(frozen=True, eq=False)
class Assignment(ReadOnly):
    """Priors, and `costs[true, predicted]`. None means the sample's shares, and unit costs."""

    priors: Floats | None = None
    costs: Floats | None = None

    def __eq__(self, other: Any) -> bool:
        return type(other) is type(self) and all(
            ours is theirs
            if ours is None or theirs is None
            else np.allclose(ours, theirs, 1e-12, 0)
            for ours, theirs in [(self.priors, other.priors), (self.costs, other.costs)]
        )

    def sizes(self, counts: Any) -> Any:
        """The cases at each node."""
        return counts.sum(axis=-1)

    def is_pure(self, counts: Any) -> Any:
        return (counts > 0).sum(axis=-1) <= 1

    def weights(self, totals: Any) -> Floats:
        """How many cases one case of each class stands for: N prior(j) / N(j)."""
        if self.priors is None:
            return np.ones(len(totals))
        priors = np.where(totals > 0, self.priors, 0)
        return totals.sum() * priors / priors.sum() / np.where(totals > 0, totals, 1)

    def growing_weights(self, totals: Any) -> Floats | None:
        """The weights that splits are scored with, if any. Costs enter as altered priors."""
        if self.costs is None:
            return None if self.priors is None else self.weights(totals)
        weights = self.weights(totals) * self.costs.sum(axis=1)
        return weights * totals.sum() / (weights @ totals) if len(totals) > 1 else None

    def cost_matrix(self, classes: int) -> Floats:
        return 1 - np.eye(classes) if self.costs is None else self.costs

    def losses(self, counts: Any, totals: Any) -> Floats:
        """For each node (row), what predicting each class (column) would cost, in cases."""
        return counts * self.weights(totals) @ self.cost_matrix(len(totals))

    def labels(self, counts: Any, totals: Any) -> Ints:
        """The class that costs least at each node."""
        plain = self.priors is None and self.costs is None
        return leading(counts if plain else -self.losses(counts, totals))

    def node_losses(self, counts: Any, labels: Any) -> Floats:
        """What each node's label costs on its training cases. The first node is the root."""
        return self.losses(counts, counts[0])[np.arange(len(counts)), labels]

    def case_losses(self, y: Any, predicted: Any) -> Floats:
        """What each prediction costs. Missing a class that training did not have costs 1."""
        if self.costs is None:
            return (y != predicted).astype(float)
        return np.vstack([self.costs, np.ones(len(self.costs))])[y, predicted]


class MeanAssignment(Assignment):
    """For regression. A node's `counts` are its weight, its sum, and its squares about the mean."""

    def sizes(self, counts: Any) -> Any:
        return counts[..., 0]

    def is_pure(self, counts: Any) -> Any:
        return counts[..., 2] == 0

    def labels(self, counts: Any, totals: Any) -> Any:
        return counts[..., 1] / counts[..., 0]

    def node_losses(self, counts: Any, labels: Any) -> Floats:
        return counts[:, 2]

    def case_losses(self, y: Any, predicted: Any) -> Floats:
        return (y - predicted) ** 2


def assignment(classes: tuple[Any, ...], priors: Any = None, costs: Any = None) -> Assignment:
    """The user's priors and costs, checked and put in the order of the classes."""
    if not classes:
        if priors is not None or costs is not None:
            raise ValueError("A regression tree has no classes, so it takes no priors or costs.")
        return MeanAssignment()
    return Assignment(
        None if priors is None else _priors(_as_dict(priors, "priors", "class"), classes),
        None if costs is None else _costs(_as_dict(costs, "costs", "(true, predicted)"), classes),
    )


def _as_dict(given: Any, name: str, key: str) -> dict[Any, Any]:
    if not isinstance(given, Mapping | pd.Series):
        raise ValueError(f"{name} must be a dict from {key} to a number, not {given!r}.")
    return dict(given.items())


def _priors(priors: dict[Any, Any], classes: tuple[Any, ...]) -> Floats:
    if absent := [label for label in classes if label not in priors]:
        raise ValueError(f"priors miss the class {some(absent)}. Give every class a probability.")
    if unknown := [label for label in priors if label not in classes]:
        raise ValueError(f"priors name {some(unknown)}, but the classes are {some(classes, 10)}.")
    for label, prior in priors.items():
        check_number(f"The prior of {label!r}", prior, 0, 1)
        if prior == 0:
            raise ValueError(f"The prior of {label!r} is 0. Raise it, or drop that class's rows.")
    total = sum(priors.values())
    if not math.isclose(total, 1, abs_tol=1e-6):
        raise ValueError(f"priors add up to {total:g}, not 1. Divide each by their sum.")
    return np.array([priors[label] / total for label in classes], dtype=float)


def _costs(costs: dict[Any, Any], classes: tuple[Any, ...]) -> Floats:
    matrix = 1 - np.eye(len(classes))
    for pair, cost in costs.items():
        if not (isinstance(pair, tuple) and len(pair) == 2 and all(c in classes for c in pair)):
            raise ValueError(
                f"costs has the key {pair!r}. Each key must be a pair (true, predicted) "
                f"of the classes {some(classes, 10)}."
            )
        check_number(f"The cost of {pair!r}", cost, 0, 1e12)
        if pair[0] == pair[1] and cost != 0:
            raise ValueError(f"costs has {pair!r}, which is a right answer. Its cost must be 0.")
        matrix[classes.index(pair[0]), classes.index(pair[1])] = cost
    free = [label for label, row in zip(classes, matrix, strict=True) if not row.any()]
    if free and len(classes) > 1:
        raise ValueError(f"No error on the class {some(free)} costs anything. Give one a cost.")
    return matrix
