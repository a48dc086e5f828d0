"""The threshold sweep: the best cut along every node's cases, in the order of several columns."""

import numpy as np

from trees.data.arrays import Bools, Floats, Ints
from trees.fast.cart.cuts import Cuts, best_cuts, running_totals
from trees.fast.cart.level import UNCOUNTED, Level

MANY_CLASSES = 12  # from here on, a running sum over the classes beats a counter for each
NEIGHBOURS = np.array([[0], [1]])  # the entries on the two sides of a cut


class Sweep:
    """Case i of the level goes by the number names[i], which is below `size`.

    In an order, it is listed as that number less `size` if its value is missing. That finds its
    row of the table all the same, but here it has no mark, and no further look-up is needed.
    """

    def __init__(self, level: Level, names: Ints | None = None, size: int = 0) -> None:
        self.level, self.names, self.size = level, names, size
        self.labels = self._by_name(level.labels, UNCOUNTED)
        self.by_class = ClassByClass(level) if ClassByClass.suits(level) else None
        self.words = 3 if self.by_class else level.words
        if self.by_class:
            ones = np.ones(len(level.rows), dtype=np.int64)
            self.amounts = self._by_name(ones if level.amounts is None else level.amounts)
        elif not level.by_label:
            self.marks = np.array([self._by_name(word) for word in level.marks])

    def _by_name(self, numbers: np.ndarray, otherwise: int = 0) -> np.ndarray:
        if self.names is None:  # the cases go by their own numbers, and none is missing
            return numbers
        spread = np.full(2 * self.size, otherwise, dtype=numbers.dtype)
        spread[self.names] = numbers
        return spread

    def best_cuts(self, order: Ints, tied: Bools | None, bounds: Ints, tolerance: Floats) -> Cuts:
        """`order` lists the cases by value, in one segment after another; none is empty.

        tied[i] says whether the value of entry i is equal to the next; None if none is.
        """
        level, labels, segment_ends = self.level, self.labels.take(order), bounds[1:] - 1
        can_cut = np.empty(len(order), dtype=bool)  # no cut follows the last entry anyway
        np.not_equal(labels[1:], UNCOUNTED, out=can_cut[:-1])
        if tied is not None:
            can_cut &= ~tied

        if self.by_class or not level.goal.convex or level.min_leaf > 1:  # try every cut
            if self.by_class:
                marks = self.by_class.marks(labels, self.amounts.take(order), bounds)
            else:
                marks = self._marks(order, labels)
            scorer = self.by_class or level
            return best_cuts(running_totals(marks), can_cut, bounds, tolerance, scorer)

        ends = _run_ends(labels, tied, segment_ends)
        if level.by_label:
            marks = self._marks(order, labels.take(ends))
            marks[:, 1:] *= ends[1:] - ends[:-1]
            running = running_totals(marks)
        else:
            running = running_totals(self._marks(order, labels))
            running = running.take(np.append(0, ends + 1), axis=1)
        bounds = ends.searchsorted(bounds)
        cuts = best_cuts(running, can_cut.take(ends), bounds, tolerance, level)
        return Cuts(cuts.segment, ends.take(cuts.last), cuts.worth)

    def _marks(self, order: Ints, labels: np.ndarray) -> Ints:
        if self.level.by_label:
            return self.level.class_marks.take(labels, axis=1)
        return self.marks.take(order, axis=1)


def _run_ends(labels: np.ndarray, tied: Bools | None, segment_ends: Ints) -> Ints:
    """Where each run of cases of one class ends. No best cut lies inside such a run."""
    is_end = np.empty(len(labels), dtype=bool)
    np.not_equal(labels[:-1], labels[1:], out=is_end[:-1])
    if tied is not None:  # no cut parts equal values, so the cuts around them must be tried
        is_end[:-1] |= tied[:-1] != tied[1:]
        is_end[1:] |= tied[:-1] & ~tied[1:]
    # A segment's first cut is always tried: it wins if they all gain nothing.
    is_end[0] = is_end[segment_ends] = is_end[segment_ends[:-1] + 1] = True
    return is_end.nonzero()[0]


class ClassByClass:
    """Scores cuts with three running sums, however many classes there are.

    Gini and entropy need only n and the sum of a term, such as the square, of each class's count.
    When a case passes from right to left, only its own class's term changes. The first word adds
    up those changes for the left side, the second for the right side, and the third counts n.
    """

    statistics = 2

    @staticmethod
    def suits(level: Level) -> bool:
        plain = level.goal.terms and level.min_leaf == 1 and level.heaviest < 2**23
        return bool(plain and level.classes >= MANY_CLASSES)

    def __init__(self, level: Level) -> None:
        term, self.purity = level.goal.terms
        terms = term(np.arange(level.heaviest + 1.0))
        self.unit = 2.0 ** (61 - int(terms[-1] + 1).bit_length())
        self.terms = (terms * self.unit).astype(np.int64)

    def marks(self, labels: np.ndarray, amounts: Ints, bounds: Ints) -> Ints:
        by_class = labels.argsort(kind="stable")
        segment = np.arange(len(bounds) - 1).repeat(bounds[1:] - bounds[:-1])
        group = (segment * 256 + labels).take(by_class)
        edges = np.concatenate([[0], (group[1:] != group[:-1]).nonzero()[0] + 1, [len(group)]])
        lengths = edges[1:] - edges[:-1]
        running = running_totals(amounts.take(by_class)[None])[0].astype(np.intp, copy=False)
        first = running.take(edges[:-1]).repeat(lengths)
        last = running.take(edges[1:]).repeat(lengths)
        marks = np.empty((3, len(labels)), dtype=np.int64)
        term = self.terms.take
        marks[0, by_class] = term(running[1:] - first) - term(running[:-1] - first)
        marks[1, by_class] = term(last - running[:-1]) - term(last - running[1:])
        marks[2] = amounts
        return marks

    def merit(self, sides: Ints) -> Floats:
        left = self.purity(sides[0, 0] / self.unit, sides[2, 0])
        return left + self.purity(sides[1, 1] / self.unit, sides[2, 1])

    def worth(self, sides: Ints, merit: Floats) -> Floats:
        return merit - self.purity(sides[0].sum(axis=0) / self.unit, sides[2].sum(axis=0))
