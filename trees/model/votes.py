"""Counting the votes of trees, under priors and costs if there are any."""

from dataclasses import dataclass

import numpy as np

from trees.data.arrays import Floats, Ints
from trees.data.sample import Sample
from trees.model.assignment import Assignment, assignment, leading
from trees.model.routing import route
from trees.model.tree import Tree


@dataclass(frozen=True, eq=False)
class VotingRule:
    """A forest's priors and costs, and the training cases of each class."""

    assignment: Assignment
    totals: Floats

    @classmethod
    def of(cls, rule: Assignment, cases: Sample) -> "VotingRule | None":
        plain = rule.priors is None and rule.costs is None
        return None if plain else cls(rule, cases.counts.astype(float))

    @property
    def weights(self) -> Floats:
        """What a vote for each class, or a case of it, counts for."""
        return self.assignment.weights(self.totals)


class Votes:
    """The votes on some cases so far: a count for each class or, for regression, their sum.

    Priors and costs need probabilities, so with those a leaf that holds several classes divides
    its vote among them.
    """

    def __init__(self, cases: Sample, stakes: VotingRule | None = None) -> None:
        self.cases, self.stakes, self.regression = cases, stakes, cases.schema.is_regression
        kind = float if stakes or self.regression else np.intp
        self.totals = np.zeros((len(cases.schema.classes) or 1, len(cases)), dtype=kind).T
        self.voters = np.zeros(len(cases))

    def add(self, tree: Tree, rows: Ints | None = None) -> None:
        """Let a tree vote on these rows, or on all."""
        self.cast(tree, *route(tree, self.cases, rows)[:2])

    def cast(self, tree: Tree, rows: Ints, leaves: Ints) -> None:
        """Count a tree's votes on these rows, which end in these leaves."""
        if self.stakes:
            self.totals[rows] += tree.probabilities[leaves]
        elif self.regression:
            np.add.at(self.totals[:, 0], rows, tree.labels.take(leaves))
        else:
            np.add.at(self.totals.T.ravel(), tree.labels.take(leaves) * len(self.cases) + rows, 1)
        np.add.at(self.voters, rows, 1.0)

    def shares(self) -> Floats:
        """Each class's share of the votes, reweighed by the priors; or the mean of the votes."""
        if not self.stakes:
            return self.totals / self.voters.clip(min=1)[:, None]
        weighed = self.totals * self.stakes.weights
        return weighed / weighed.sum(axis=1, keepdims=True).clip(min=1e-300)

    def winners(self) -> np.ndarray:
        """For each case, the position of the class with most votes or least cost; or the mean."""
        if self.stakes:
            costs = self.stakes.assignment.cost_matrix(self.totals.shape[1])
            return leading(-self.shares() @ costs)
        return self.shares()[:, 0] if self.regression else most_voted(self.totals)

    def error(self) -> float:
        """The mean loss of the winners, among the cases that have a vote. NaN if none has."""
        cases, stakes = self.cases, self.stakes
        rule = stakes.assignment if stakes else assignment(cases.schema.classes)
        weights = np.minimum(self.voters, 1) * cases.each_weight
        weights *= stakes.weights.take(cases.y) if stakes else 1
        losses = rule.case_losses(cases.y, self.winners())
        return float(losses @ weights / weights.sum()) if weights.any() else np.nan


def most_voted(votes: Ints) -> Ints:
    """`leading(votes)`. Along many short rows, max is far quicker than argmax."""
    # Each count carries its class in its last byte, backwards so that a tie goes to the first.
    packed = (votes << 8) + (255 - np.arange(votes.shape[1]))
    return 255 - (packed.max(axis=1) & 255)
