"""Searching ranked columns. Each node counts a column's values, or sorts them if that is less.

A segment is the cases of one node, in one column. Nothing is kept from one level to the next,
so each node may search columns of its own.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from trees.data.arrays import Bools, Floats, Ints, lengths_of
from trees.fast.cart.counting import Tally, count
from trees.fast.cart.cuts import best_cuts, running_totals
from trees.fast.cart.level import Level, blocks
from trees.fast.cart.offers import Offers
from trees.fast.cart.subsets import pair_worths
from trees.fast.cart.sweep import NEIGHBOURS, Sweep
from trees.fast.ranked import Ranked

CELLS_PER_CASE = 6  # with more possible values than this for each case, sorting beats counting
FEW_CELLS = 12_000  # with no more in all, every node counts: a second method would only add calls

# From a tally to the worth of each segment's best subset (or NaN), and the side of each entry.
SubsetSearch = Callable[[Tally, Level], tuple[Floats, np.ndarray]]


def search_ranked(
    table: Ranked, level: Level, offers: Offers, subsets: SubsetSearch, drawn: Ints | None = None
) -> None:
    """Enter the best question of each column, or of drawn[k, node], at each node."""
    nodes, columns = len(level.sizes), len(table.columns if drawn is None else drawn)
    for block in blocks(columns, len(level.rows) // 8 + 1):
        offer = np.arange(columns)[block]
        if drawn is None:
            ranks, column = table.ranks[block].take(level.rows, axis=1), offer.repeat(nodes)
            offer = table.columns[block]
        else:
            ranks = np.array([table.at(each, level.node, level.rows) for each in drawn[block]])
            column = drawn[block].ravel()
        node = np.arange(nodes)[None].repeat(len(offer), axis=0).ravel()
        place = (offer * nodes).repeat(nodes) + node  # of each segment among the offers
        Segments(table, level, offers, subsets, ranks, column, node, place).search()


@dataclass
class Segments:
    """Some columns at every node of a level. ranks[k, case] is in segment k * nodes + node."""

    table: Ranked
    level: Level
    offers: Offers
    subsets: SubsetSearch
    ranks: np.ndarray
    column: Ints  # this and the next two have an entry for each segment
    node: Ints
    place: Ints

    def search(self) -> None:
        level, nominal = self.level, self.table.nominal.take(self.column)
        widths = lengths_of(self.table.first).take(self.column)
        most = FEW_CELLS if widths.sum() <= FEW_CELLS else CELLS_PER_CASE * level.sizes
        counted = (widths.reshape(-1, len(level.sizes)) <= most).ravel()
        kinds = [
            (counted & ~nominal & (widths == 3), self._enter_pairs),  # two values, or missing
            (counted & ~nominal & (widths > 3), self._enter_cuts),
            (counted & nominal, self._enter_subsets),
        ]
        groups = [chosen.nonzero()[0] for chosen, _ in kinds]
        if len(every := np.concatenate(groups)):
            tally, first = count(self.ranks, every, self.node[every], widths[every], level), 0
            for segments, (_, enter) in zip(groups, kinds, strict=True):
                if tally.bounds[first] < tally.bounds[last := first + len(segments)]:
                    enter(segments, tally.part(first, last))
                first = last
        if len(every) < len(counted) and (to_sort := ~counted & nominal).any():
            self._sort_names(*self._sort(to_sort))
        if len(every) < len(counted) and (to_sort := ~(counted | nominal)).any():
            self._sort_numbers(*self._sort(to_sort))

    def _sort_names(self, segments: Ints, case: Ints, keys: np.ndarray, bounds: Ints) -> None:
        if len(segments):
            ends = np.concatenate([[0], (keys[:-1] != keys[1:]).nonzero()[0] + 1, [len(keys)]])
            totals = running_totals(self.level.marks.take(case, axis=1)).take(ends, axis=1)
            rank, node = self._rank(keys.take(ends[:-1])), self.node.take(segments)
            tally = Tally(lengths_of(totals), rank, ends.searchsorted(bounds), node)
            self._enter_subsets(segments, tally)

    def _sort_numbers(self, segments: Ints, case: Ints, keys: np.ndarray, bounds: Ints) -> None:
        if len(segments):
            tied = np.append(keys[:-1] == keys[1:], False)
            tolerance = self.level.tolerance.take(self.node.take(segments))
            cuts = Sweep(self.level).best_cuts(
                case, tied if tied.any() else None, bounds, tolerance
            )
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
        around += self.table.first.take(self.column.take(segments))
        self.offers.enter(self.place.take(segments), worth, *self.table.values.take(around))

    def _enter_subsets(self, segments: Ints, tally: Tally) -> None:
        worth, side = self.subsets(tally, self.level)
        first = self.table.first.take(self.column.take(segments)).repeat(lengths_of(tally.bounds))
        stretch = self.offers.note(tally.bounds, self.table.values.take(first + tally.rank), side)
        self.offers.enter(self.place.take(segments), worth, *stretch)
