"""The nodes of one depth that are to be split, and how the cases in them are added up."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Any, Protocol

import numpy as np

from trees.data.arrays import Bools, Floats, Ints

BLOCK = 1 << 17  # numbers handled in one step: enough to keep NumPy busy, few enough for the cache
UNCOUNTED = 255  # stands in for the label of a case that has no value in the column being searched
UNIT = 2.0**60  # the whole number that stands for 1, where weights have fractions


class Goal(Protocol):
    """What a search maximises: a Criterion, or a surrogate's Agreement."""

    convex: bool  # whether no best cut lies between two cases of one class
    terms: Any  # see ClassByClass; None if the goal is not a sum over the classes

    def merit(self, sides: Floats) -> Floats: ...

    def worth(self, sides: Floats, merit: Floats) -> Floats: ...


@dataclass
class Level:
    """Case i is row rows[i] of the table and is in node[i]. The nodes are numbered from 0.

    Counting is the costly step, so several counters share one 64-bit word, like the wheels of
    a mileage counter. A case's mark is its amount on its own class's wheel. Adding marks then
    counts all the classes at once, and `unpack` reads the wheels. Sums of whole numbers are
    exact, so a split has the same score in whatever order its cases were added.

    Regression has a single class, and one more word for the residuals. With a least leaf size,
    the last word counts rows.
    """

    rows: Ints
    node: Ints
    sizes: Ints  # rows in each node
    tolerance: Floats  # for each node, the difference in merit that is still a tie
    goal: Goal
    labels: np.ndarray  # the class of each case; a number past the last class is not counted
    classes: int
    heaviest: int  # no node has a greater amount in all
    amounts: Ints | None = None  # the weights of the cases, as whole numbers
    residuals: Ints | None = None  # each amount times the case's distance from its node's mean
    min_leaf: int = 1
    least: int | None = None  # the rows that a side must have, if not min_leaf

    def __post_init__(self) -> None:
        self.wheel = np.min_scalar_type(self.heaviest) if self.heaviest < 2**32 else np.dtype("i8")
        self.class_marks, self.own_mark, self.word = _class_marks(self.classes, self.wheel)
        self.statistics = self.classes + (self.residuals is not None)
        self.extras = [] if self.residuals is None else [self.residuals]  # the further words
        if self.min_leaf > 1:
            self.extras.append((self.labels < self.classes).astype(np.int64))
        self.words = len(self.class_marks) + len(self.extras)
        self.by_label = self.amounts is None and not self.extras  # a label decides the mark

    @cached_property
    def mark(self) -> np.ndarray:
        """What each case adds to its class's word."""
        mark = self.own_mark.take(self.labels)
        if self.amounts is not None:
            mark *= self.amounts
        return mark

    @cached_property
    def marks(self) -> np.ndarray:
        """marks[word, case]: what each case adds to every word."""
        marks = self.class_marks.take(self.labels, axis=1)
        marks *= 1 if self.amounts is None else self.amounts
        return np.vstack([marks, *self.extras]) if self.extras else marks

    def unpack(self, words: np.ndarray) -> Floats:
        """From words[word, ...] to counts[class, ...], followed by the further words."""
        if self.wheel.itemsize == 8:
            return words.astype(float)
        each, shape = 8 // self.wheel.itemsize, words.shape[1:]  # wheels in a word
        if self.words == 1:
            wheels = words.reshape(-1, 1).view(self.wheel).T[: self.classes]
            return wheels.astype(float, order="C").reshape(self.classes, *shape)
        counts = np.empty((self.classes + len(self.extras), words[0].size))
        for k, word in enumerate(words[: len(self.class_marks)]):
            rows = counts[: self.classes][k * each : (k + 1) * each]
            rows[:] = word.reshape(-1, 1).view(self.wheel).T[: len(rows)]
        if self.extras:
            counts[self.classes :] = words[-1].ravel()  # the rows
        return counts.reshape(len(counts), *shape)

    def merit(self, sides: np.ndarray) -> Floats:
        """The merit of each split, from sides[word, side, split]."""
        return self.merit_of(self.unpack(sides))

    def merit_of(self, sides: Floats) -> Floats:
        """The same from unpacked sides. It is -inf if a side is too small."""
        merit = self.goal.merit(sides[: self.statistics])
        if self.min_leaf > 1:
            merit[sides[-1].min(axis=0) < (self.least or self.min_leaf)] = -np.inf
        return merit

    def worth(self, sides: np.ndarray, merit: Floats) -> Floats:
        return self.goal.worth(self.unpack(sides)[: self.statistics], merit)

    def only(self, nodes: Bools) -> "Level":
        """The level without the other nodes."""
        kept = nodes.take(self.node).nonzero()[0]
        per_case = {n: getattr(self, n) for n in ("rows", "labels", "amounts", "residuals")}
        return replace(
            self,
            node=(nodes.cumsum() - 1).take(self.node.take(kept)),
            sizes=self.sizes[nodes],
            tolerance=self.tolerance[nodes],
            **{name: array.take(kept) for name, array in per_case.items() if array is not None},
        )


def fixed_point(shares: Floats) -> Ints:
    """Shares of 1 as whole numbers. None becomes 0."""
    return (shares * UNIT).astype(np.int64).clip(min=1)


def blocks(columns: int, numbers_each: int) -> list[slice]:
    """The columns, in groups of about BLOCK numbers."""
    step = max(1, BLOCK // numbers_each)
    return [slice(start, start + step) for start in range(0, columns, step)]


@cache
def _class_marks(classes: int, wheel: np.dtype) -> tuple[Ints, Ints, Ints]:
    """marks[word, label]: a 1 on that class's wheel, and nothing for the labels past the last.

    Also gives, for each label, the mark in its own word, and which word that is.
    """
    wheels = np.zeros((UNCOUNTED + 1, classes + -classes % (8 // wheel.itemsize)), dtype=wheel)
    wheels[:classes, :classes] = np.eye(classes)
    marks = wheels.view(np.int64).T.copy()
    return marks, marks.sum(axis=0), marks.astype(bool).argmax(axis=0)
