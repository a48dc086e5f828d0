"""The bookkeeping with which a C5.0 rule tries to do without each of its conditions."""

from collections.abc import Hashable

import numpy as np

from trees.data.arrays import Bools
from trees.model.conditions import Condition, Coverage


class Premise:
    """A rule's conditions, ready to be dropped one at a time.

    It keeps how many of them each case fails. Without one condition, the rule also covers the
    cases that fail that one alone, so the others need not be tested again.
    """

    def __init__(self, conditions: list[Condition], label: Hashable, coverage: Coverage) -> None:
        cases = coverage.cases
        self.conditions = conditions
        self.weights = np.ones(len(cases), dtype=int) if cases.weights is None else cases.weights
        self.wrong = cases.y != cases.schema.classes.index(label)
        self.fails = [~coverage.holds(condition) for condition in conditions]
        self.failures = np.array(self.fails).sum(axis=0, dtype=np.int16)
        self.near = np.flatnonzero(self.failures <= 1)  # no other case can come in

    def record(self, excused: Bools | int = 0) -> tuple[float, float]:
        """The weight of the cases that the rule covers, and of those that it gets wrong."""
        rows = self.near[self.failures[self.near] == excused]
        weights = self.weights[rows]
        return weights.sum().item(), (weights @ self.wrong[rows]).item()

    def without_each(self) -> list[tuple[float, float]]:
        """The record that the rule would have without each of its conditions."""
        return [self.record(excused=failed[self.near]) for failed in self.fails]

    def drop(self, k: int) -> None:
        del self.conditions[k]
        self.failures -= self.fails.pop(k)
        self.near = np.flatnonzero(self.failures <= 1)
