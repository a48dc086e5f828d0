"""Counting the classes at each value of a column, in every node at once."""

from typing import NamedTuple

import numpy as np

from trees.data.arrays import Ints, lengths_of, true_before
from trees.fast.cart.cuts import Cuts, best_cuts, running_totals
from trees.fast.cart.level import Level, blocks


class Tally(NamedTuple):
    """An entry for each value that is present in each segment, in the order of the values."""

    marks: np.ndarray  # [word, entry]: the class counts
    value: Ints  # where each entry's value is, among those of the Ranked table
    bounds: Ints  # where each segment's entries begin
    node: Ints  # of each segment

    def part(self, first: int, last: int) -> "Tally":
        """The segments from `first` up to `last`."""
        if last - first == len(self.node):
            return self
        bounds = self.bounds[first : last + 1]
        entries = slice(bounds[0], bounds[-1])
        marks, value = self.marks[:, entries], self.value[entries]
        return Tally(marks, value, bounds - bounds[0] if first else bounds, self.node[first:last])

    def segments(self) -> Ints:
        """The segment of each entry."""
        return np.arange(len(self.node)).repeat(lengths_of(self.bounds))

    def cuts(self, level: Level) -> Cuts:
        """The best cut between two entries of each segment."""
        tolerance = level.tolerance.take(self.node)
        return best_cuts(running_totals(self.marks), self.value >= 0, self.bounds, tolerance, level)


def count(
    ranks: np.ndarray, level: Level, start: Ints, first: Ints, node: Ints, to_value: Ints
) -> Tally:
    """Each case adds its mark to the cell for its segment and its value.

    The cells of the counted segments begin at `start`, and those for ranks[k] at first[k, node].
    The segments that are not counted share some spare cells at the end of the table.
    """
    size = int(start[-1]) + (0 if len(node) == first.size else int(ranks.max()) + 1)
    table, filled = np.zeros((level.words, size), dtype=np.int64), np.zeros(size, dtype=bool)
    word_start = None if len(level.class_marks) == 1 else (level.word * size).take(level.labels)
    uncounted = (level.labels >= level.classes).nonzero()[0]
    for block in blocks(len(ranks), 8 * len(level.node)):
        cell = first[block].take(level.node, axis=1)
        cell += ranks[block]
        if len(uncounted):  # these cases have a value too, and cuts go around it
            filled[cell.take(uncounted, axis=1)] = True
        for word, marks in enumerate(level.extras, len(level.class_marks)):
            _add(table[word], cell, marks)
        if word_start is not None:
            cell += word_start
        _add(table.ravel(), cell, level.mark)
    for word in range(len(level.class_marks)):
        np.logical_or(filled, table[word], out=filled)
    filled[start[:-1]] = False  # rank 0 is a missing value
    used = filled[: start[-1]].nonzero()[0]
    bounds = true_before(filled, used, start)
    return Tally(table.take(used, axis=1), used + to_value.repeat(lengths_of(bounds)), bounds, node)


def _add(table: Ints, cell: Ints, marks: Ints) -> None:
    """Add marks[case] to each cell[k, case]. NumPy is quick only when both are flat."""
    each = marks if len(cell) == 1 else marks[None].repeat(len(cell), axis=0)
    np.add.at(table, cell.ravel(), each.ravel())
