"""A gradient-boosted model: a constant, plus a part of each tree's value."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd

from trees.data.arrays import Floats, Ints, running
from trees.data.options import check_number
from trees.data.sample import Sample, Schema
from trees.data.words import figure, plural, word
from trees.model.assignment import assignment, leading
from trees.model.base import Model
from trees.model.routing import ROWS_AT_ONCE, Paths, descend, route_each
from trees.model.tree import Tree, ranked_shares


def boosted_scores(classes: tuple[Any, ...]) -> range:
    """Which scores get a tree in each round. Of two classes, the first keeps the score 0."""
    return range(1, 2) if len(classes) == 2 else range(len(classes) or 1)


def probabilities(scores: Floats) -> Floats:
    """Each class's probability, in proportion to exp(score). Both have a row for each class."""
    odds = np.exp(scores - scores.max(axis=0))
    return odds / odds.sum(axis=0)


def log_loss(cases: Sample, scores: Floats) -> float:
    """The mean of -log(the probability of the true class)."""
    scores = scores - scores.max(axis=0)
    losses = np.log(np.exp(scores).sum(axis=0)) - scores[cases.y, np.arange(len(cases))]
    return float(losses @ cases.each_weight / cases.n)


@dataclass(frozen=True, eq=False, repr=False)
class GradientBoosted(Model):
    """What `gradient_boosting` found."""

    schema: Schema
    start: Floats  # the scores before any tree
    trees: tuple[Tree, ...]  # round by round, and within a round class by class
    learning_rate: float

    @property
    def rounds(self) -> int:
        return len(self.trees) // len(boosted_scores(self.classes))

    def first(self, rounds: int) -> "GradientBoosted":
        """The model as it was after this many rounds."""
        check_number("rounds", rounds, 1, self.rounds, whole=True)
        return replace(self, trees=self.trees[: rounds * len(boosted_scores(self.classes))])

    def errors(self, X: Any, y: Any, weights: Any = None) -> Floats:
        """The share misclassified, or the mean squared error, after 1, 2, 3... rounds."""
        cases, rule = self.read_judged(X, y, weights), assignment(self.classes)
        losses = (rule.case_losses(cases.y, self._decide(scores)) for scores in self.stages(cases))
        return np.array([each @ cases.each_weight / cases.n for each in losses])

    def losses(self, X: Any, y: Any, weights: Any = None) -> Floats:
        """The log loss, or the mean squared error, after 1, 2, 3... rounds."""
        if self.is_regression:
            return self.errors(X, y, weights)
        cases = self.read_judged(X, y, weights)
        if cases.y.max() >= len(self.classes):
            raise ValueError("A class that training did not have has no log loss. Use errors.")
        return np.array([log_loss(cases, scores) for scores in self.stages(cases)])

    def importance(self) -> pd.Series:
        """Each attribute's share of the gain of all the trees."""
        return ranked_shares(pd.DataFrame([tree.credit() for tree in self.trees]).sum())

    def stages(self, cases: Sample) -> Iterator[Floats]:
        """scores[score, case] after each round. It is one array, which each round adds to."""
        paths, roots, owner, values = self._side_by_side
        n, per_round = len(cases), len(boosted_scores(self.classes))
        step = per_round * max(ROWS_AT_ONCE // (per_round * n + 1), 1)  # trees at once
        groups = [roots[first : first + step] for first in range(0, len(roots), step)]
        batches = ((np.tile(np.arange(n), len(group)), group.repeat(n)) for group in groups)
        scores = np.outer(self.start, np.ones(n))
        for group, (row, node, _) in zip(groups, descend(paths, cases, batches), strict=True):
            adds = np.empty((len(group) // per_round, per_round, n))
            adds.ravel()[(owner.take(node) - owner[group[0]]) * n + row] = values.take(node)
            for one_round in adds:
                scores[-per_round:] += one_round
                yield scores

    @cached_property
    def _side_by_side(self) -> tuple[Paths, Ints, Ints, Floats]:
        """The trees as one, their roots, and for each node its tree and what it adds."""
        sizes = np.array([len(tree.labels) for tree in self.trees])
        roots = running(sizes)
        adds = self.learning_rate * np.concatenate([tree.labels for tree in self.trees])
        return Paths.join(self.trees, roots), roots[:-1], np.arange(len(sizes)).repeat(sizes), adds

    def _trees(self) -> list[Paths]:
        return [self._side_by_side[0]]

    def __repr__(self) -> str:
        trees = plural(len(boosted_scores(self.classes)), "tree")
        leaves = plural(round(np.mean([tree.n_leaves for tree in self.trees])), "leaf", "leaves")
        lines = [
            f"Gradient boosting: {plural(self.rounds, 'round')} of {trees}, "
            f"with {leaves} on average.",
            f"Learning rate: {word(self.learning_rate)}.",
        ]
        return "\n".join(lines + self.notes)

    def _scores(self, cases: Sample) -> Floats:
        return list(self.stages(cases))[-1]

    def _decide(self, scores: Floats) -> np.ndarray:
        return scores[0] if self.is_regression else leading(probabilities(scores).T)

    def _probabilities(self, cases: Sample) -> Floats:
        return probabilities(self._scores(cases)).T

    def _labels(self, cases: Sample) -> np.ndarray:
        return self._decide(self._scores(cases))

    def _reasons(self, case: Sample, cells: dict[Hashable, Any]) -> dict[str, Any]:
        boosted, scores, rows = boosted_scores(self.classes), self.start.copy(), []
        names = self.classes or (None,)
        ends = route_each(self.trees, case)
        for i, (k, tree, (leaf,)) in enumerate(zip(cycle(boosted), self.trees, ends)):
            scores[k] += (step := self.learning_rate * tree.labels[leaf])
            rows.append((i // len(boosted) + 1, names[k], tree.numbers[leaf], step, scores[k]))
        table = pd.DataFrame(rows, columns=["round", "class", "leaf", "adds", "score"])
        steps = [
            f"The {f'score of {word(names[k])}' if self.classes else 'prediction'} starts at "
            f"{figure(self.start[k])}. Adding {figure(scores[k] - self.start[k])} from "
            f"{plural(self.rounds, 'tree')} makes it {figure(scores[k])}."
            for k in boosted
        ]
        if len(self.classes) == 2:
            steps.append("The score is in log odds: that class has probability 1 / (1 + e^-score).")
        elif self.classes:
            steps.append("The probability of each class is in proportion to e^score.")
        table = table if self.classes else table.drop(columns="class")
        return {"steps": tuple(steps), "table": table.rename_axis("tree")}
