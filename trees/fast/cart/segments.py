"""Searching ranked columns. Each node counts a column's values, or sorts them if that is less.

A segment is the cases of one node, in one column. Nothing is kept from one level to the next,
so each node may search columns of its own.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from trees.data.arrays import Bools, Floats, Ints, lengths_of
from trees.fast.cart.counting import Cells, Tally, count
from trees.fast.cart.cuts import best_cuts, running_totals
from trees.fast.cart.level import Level, blocks
from trees.fast.cart.offers import Offers
from trees.fast.cart.scan import NEIGHBOURS, Scan
from trees.fast.cart.subsets import pair_worths
from trees.fast.ranked import Ranked

CELLS_PER_CASE = 6  # with more possible values than this for each case, sorting beats counting
FEW_CELLS = 12_000  # in a level with no more, the number of NumPy's calls decides the time

# From a tally to the worth of each segment's best subset (or NaN), and the side of each entry.
SubsetSearch = Callable[[Tally, Level], tuple[Floats, np.ndarray]]


class Layout(NamedTuple):
    """Segment k * nodes + node is the k-th column at that node. Each has an entry in the arrays."""

    column: Ints
    node: Ints
    place: Ints  # among the offers
    counted: list[Ints]  # the segments with two values; the other ordered ones; the nominal ones
    cells: Cells
    to_sort: list[Bools]  # of the others, which are nominal, and which ordered

    @classmethod
    def of(cls, table: Ranked, column: Ints, offer: Ints, most_cells: Ints) -> "Layout":
        """For the columns column[k, node], whose questions are offer number offer[k]."""
        node = np.arange(len(most_cells))[None].repeat(len(offer), axis=0).ravel()
        place = (offer * len(most_cells)).repeat(len(most_cells)) + node
        widths = lengths_of(table.first).take(column)
        counts = (widths <= most_cells).ravel()
        widths, nominal = widths.ravel(), table.nominal.take(column).ravel()
        ordered = counts & ~nominal
        pairs = ordered & (widths == 3)  # two values, or missing
        if table.first[-1] * len(most_cells) <= FEW_CELLS and (ordered & (widths > 3)).any():
            pairs[:] = False  # their own step would take longer than it saves
        kinds = pairs, ordered & ~pairs & (widths > 2), counts & nominal
        counted = [chosen.nonzero()[0] for chosen in kinds]
        every = np.concatenate(counted)
        cells = Cells.of(column.shape, every, node.take(every), widths.take(every))
        to_sort = [] if counts.all() else [~counts & nominal, ~(counts | nominal)]
        return cls(column.ravel(), node, place, counted, cells, to_sort)


def search_ranked(
    table: Ranked, level: Level, offers: Offers, subsets: SubsetSearch, drawn: Ints | None = None
) -> None:
    """Enter the best question of each column, or of drawn[k, node], at each node."""
    nodes, columns = len(level.sizes), len(table.columns if drawn is None else drawn)
    small = drawn is None and table.first[-1] * nodes <= FEW_CELLS  # then every node counts
    for block in blocks(columns, len(level.rows) // 8 + 1):
        if drawn is None:
            ranks = table.ranks[block].take(level.rows, axis=1)
            if (layout := table.layouts.get(key := (block.start, block.stop, nodes))) is None:
                column = np.arange(columns)[block, None].repeat(nodes, axis=1)
                most = np.full(nodes, FEW_CELLS) if small else CELLS_PER_CASE * level.sizes
                layout = Layout.of(table, column, table.columns[block], most)
                if small:
                    table.layouts[key] = layout
        else:
            ranks = np.array([table.at(each, level.node, level.rows) for each in drawn[block]])
            offer = np.arange(columns)[block]
            layout = Layout.of(table, drawn[block], offer, CELLS_PER_CASE * level.sizes)
        Segments(table, level, offers, subsets, ranks, layout).search()


@dataclass
class Segments:
    """Some columns at every node of a level. ranks[k, case] is in segment k * nodes + node."""

    table: Ranked
    level: Level
    offers: Offers
    subsets: SubsetSearch
    ranks: np.ndarray
    layout: Layout

    def search(self) -> None:
        if len(self.layout.cells.node):
            tally, first = count(self.ranks, self.layout.cells, self.level), 0
            ways = self._enter_pairs, self._enter_cuts, self._enter_subsets
            for segments, enter in zip(self.layout.counted, ways, strict=True):
                if tally.bounds[first] < tally.bounds[last := first + len(segments)]:
                    enter(segments, tally.part(first, last))
                first = last
        ways_to_sort = self._sort_names, self._sort_numbers
        for chosen, search in zip(self.layout.to_sort, ways_to_sort, strict=False):
            if chosen.any():
                search(*self._sort(chosen))

    def _sort_names(self, segments: Ints, case: Ints, keys: np.ndarray, bounds: Ints) -> None:
        if len(segments):
            ends = np.concatenate([[0], (keys[:-1] != keys[1:]).nonzero()[0] + 1, [len(keys)]])
            totals = running_totals(self.level.marks.take(case, axis=1)).take(ends, axis=1)
            rank, node = self._rank(keys.take(ends[:-1])), self.layout.node.take(segments)
            tally = Tally(lengths_of(totals), rank, ends.searchsorted(bounds), node)
            self._enter_subsets(segments, tally)

    def _sort_numbers(self, segments: Ints, case: Ints, keys: np.ndarray, bounds: Ints) -> None:
        if len(segments):
            tied = np.append(keys[:-1] == keys[1:], False)
            tolerance = self.level.tolerance.take(self.layout.node.take(segments))
            cuts = Scan(self.level).best_cuts(case, tied if tied.any() else None, bounds, tolerance)
            around = self._rank(keys.take(cuts.last + NEIGHBOURS))
            self._enter(segments.take(cuts.segment), cuts.worth, around)

    def _sort(self, chosen: Bools) -> tuple[Ints, Ints, np.ndarray, Ints]:
        """The cases that have a value in the chosen segments, by segment and then by value.

        Gives the segments that have any, the cases, a key for each that is equal where segment
        and value are, and where each segment begins. It sorts just one number for each case.
        """
        level, n = self.level, len(self.level.rows)
        bits, segments = n.bit_length(), chosen.nonzero()[0]
        shift = bits + self.table.bits
        if len(segments) << shift >= 2**63:
            raise ValueError("The table has too many rows for this search. Take a sample.")
        lowest = np.arange(len(segments) + 1, dtype=np.int64) << shift
        begins = np.full(len(chosen), -1, dtype=np.int64)
        begins[segments] = lowest[:-1]
        parts = []
        for rank, begin in zip(self.ranks, begins.reshape(len(self.ranks), -1), strict=True):
            case = ((begin >= 0).take(level.node) & (rank > 0)).nonzero()[0]
            keys = np.left_shift(rank.take(case), bits, dtype=np.int64)
            keys += begin.take(level.node.take(case))
            keys += case
            keys.sort()
            parts.append(keys)
        keys = np.concatenate(parts)
        bounds = keys.searchsorted(lowest)
        some = (bounds[1:] > bounds[:-1]).nonzero()[0]
        case = (keys & (1 << bits) - 1).astype(np.intp, copy=False)
        keys >>= bits
        return segments.take(some), case, keys, np.append(bounds.take(some), len(keys))

    def _rank(self, keys: np.ndarray) -> Ints:
        return (keys & (1 << self.table.bits) - 1).astype(np.intp, copy=False)

    def _enter_pairs(self, segments: Ints, tally: Tally) -> None:
        both, worth = pair_worths(tally, self.level)
        around = tally.rank.take(tally.bounds.take(both) + NEIGHBOURS)
        self._enter(segments.take(both), worth, around)

    def _enter_cuts(self, segments: Ints, tally: Tally) -> None:
        allowed, tolerance = np.ones(len(tally.rank), bool), self.level.tolerance[tally.node]
        cuts = best_cuts(running_totals(tally.marks), allowed, tally.bounds, tolerance, self.level)
        around = tally.rank.take(cuts.last + NEIGHBOURS)
        self._enter(segments.take(cuts.segment), cuts.worth, around)

    def _enter(self, segments: Ints, worth: Floats, around: Ints) -> None:
        around += self.table.first.take(self.layout.column.take(segments))
        self.offers.enter(self.layout.place.take(segments), worth, *self.table.values.take(around))

    def _enter_subsets(self, segments: Ints, tally: Tally) -> None:
        worth, side = self.subsets(tally, self.level)
        first = self.table.first.take(self.layout.column.take(segments)).repeat(
            lengths_of(tally.bounds)
        )
        stretch = self.offers.note(tally.bounds, self.table.values.take(first + tally.rank), side)
        self.offers.enter(self.layout.place.take(segments), worth, *stretch)
