"""A forest: trees that vote."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from trees.data.arrays import Floats, Ints
from trees.data.sample import Sample, Schema
from trees.data.words import figure, plural, tally
from trees.model.assignment import assignment
from trees.model.ensemble import Ensemble
from trees.model.routing import route
from trees.model.tree import Tree


class Votes:
    """The votes on some cases so far: a count for each class or, for regression, their sum."""

    def __init__(self, cases: Sample) -> None:
        self.cases, self.regression = cases, cases.schema.is_regression
        self.totals = np.zeros((len(cases.schema.classes) or 1, len(cases)))
        self.voters = np.zeros(len(cases))

    def add(self, tree: Tree, rows: Ints | None = None) -> None:
        """Let a tree vote on these rows, or on all."""
        row, node, _ = route(tree, self.cases, rows)
        label = tree.labels.take(node)
        if self.regression:
            self.totals[0, row] += label
        else:
            self.totals.ravel()[label * len(self.cases) + row] += 1
        self.voters[row] += 1

    def shares(self) -> Floats:
        return (self.totals / self.voters.clip(min=1)).T

    def winners(self) -> np.ndarray:
        """For each case, the position of the class with most votes, or the mean of the votes."""
        return self.shares()[:, 0] if self.regression else self.totals.argmax(axis=0)

    def error(self) -> float:
        """The error of the winners, among the cases that have a vote. NaN if none has."""
        cases = self.cases
        losses = assignment(cases.schema.classes).case_losses(cases.y, self.winners())
        weights = (self.voters > 0) * (1.0 if cases.weights is None else cases.weights)
        return float(losses @ weights / weights.sum()) if weights.any() else np.nan


@dataclass(frozen=True, eq=False, repr=False)
class Forest(Ensemble):
    """Each tree has one vote. The forest predicts the class with most votes, or their mean."""

    schema: Schema
    trees: tuple[Tree, ...]
    n_attributes: int  # how many each node chose among
    oob_errors: Floats  # the out-of-bag error of the first 1, 2, 3... trees
    measure_importance: Callable[[], pd.Series]  # costly, so it waits until it is asked for

    @property
    def oob_error(self) -> float:
        """The error on the training cases, each judged only by the trees that never saw it."""
        return float(self.oob_errors[-1])

    def importance(self) -> pd.Series:
        """How much a tree's out-of-bag error rises, on average, when an attribute is shuffled."""
        return self._importance.sort_values(ascending=False, kind="stable").rename("importance")

    @cached_property
    def _importance(self) -> pd.Series:
        return self.measure_importance()

    def __repr__(self) -> str:
        columns, leaves = len(self.schema.columns), np.mean([t.n_leaves for t in self.trees])
        kind = "Bagging" if self.n_attributes == columns else "A random forest"
        error = "mean squared error" if self.is_regression else "error"
        value = figure(self.oob_error) if self.is_regression else f"{self.oob_error:.3f}"
        value = "unknown, since no case was left out" if np.isnan(self.oob_error) else value
        size = plural(round(leaves), "leaf", "leaves")
        lines = [
            f"{kind} of {plural(len(self.trees), 'tree')}, with {size} on average.",
            f"Each node chose among {self.n_attributes} of {plural(columns, 'attribute')}.",
            f"Out-of-bag {error}: {value}.",
        ]
        return "\n".join(lines + self.notes)

    def _votes(self, cases: Sample) -> Votes:
        votes = Votes(cases)
        for tree in self.trees:
            votes.add(tree)
        return votes

    def _probabilities(self, cases: Sample) -> Floats:
        return self._votes(cases).shares()

    def _labels(self, cases: Sample) -> np.ndarray:
        return self._votes(cases).winners()

    def _reasons(self, case: Sample, cells: dict[Hashable, Any]) -> dict[str, Any]:
        leaves = [tree.node(tree.numbers[route(tree, case).node[0]]) for tree in self.trees]
        table = pd.DataFrame(
            [(leaf.number, leaf.label) for leaf in leaves], columns=["leaf", "vote"]
        ).rename_axis("tree")
        trees, votes = plural(len(leaves), "tree"), table["vote"].tolist()
        if self.is_regression:
            low, high = figure(min(votes)), figure(max(votes))
            step = f"The predictions of {trees} run from {low} to {high}. Their mean is taken."
        else:
            step = f"The votes of {trees}: {tally({c: votes.count(c) for c in self.classes})}."
        more = "forest.trees[k].explain(case) gives the path in tree k."
        return {"steps": (step, more), "table": table}
