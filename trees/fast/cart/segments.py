"""Searching ranked columns. Each node counts a column's values, or sorts them if that is less.

A segment is the cases of one node, in one column. Nothing is kept from one level to the next,
so each node may search columns of its own.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from trees.data.arrays import Bools, Floats, Ints, lengths_of, running
from trees.fast.cart.counting import Tally, count
from trees.fast.cart.cuts import Cuts, running_totals
from trees.fast.cart.level import Level, blocks
from trees.fast.cart.offers import Offers
from trees.fast.cart.subsets import mean_keys, order_by, pair_worths, sides_of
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
    few = drawn is None and nodes * len(table.values) <= FEW_CELLS
    plans = table.plans if few else {}  # the sizes of the nodes then make no difference
    for block in blocks(columns, len(level.rows) // 8 + 1):
        if drawn is None:
            ranks = table.ranks[block].take(level.rows, axis=1)
        else:
            ranks = np.array([table.at(each, level.node, level.rows) for each in drawn[block]])
        if (key := (nodes, block.start, len(ranks))) not in plans:
            plans[key] = Plan(table, level.sizes, np.arange(columns)[block], drawn)
        Segments(table, level, offers, subsets, ranks, plans[key]).search()


class Plan:
    """How to search some columns at nodes of these sizes. The k-th has segment k * nodes + node."""

    def __init__(self, table: Ranked, sizes: Ints, block: Ints, drawn: Ints | None) -> None:
        nodes = len(sizes)
        column = block.repeat(nodes) if drawn is None else drawn[block].ravel()
        offer = table.columns[block] if drawn is None else block
        self.node = np.arange(nodes)[None].repeat(len(block), axis=0).ravel()
        self.place = (offer * nodes).repeat(nodes) + self.node  # among the offers
        self.first_value = table.first.take(column)
        nominal, widths = table.nominal.take(column), lengths_of(table.first).take(column)
        few = widths.sum() <= FEW_CELLS
        most = FEW_CELLS if few else CELLS_PER_CASE * sizes
        counted = (widths.reshape(-1, nodes) <= most).ravel()
        pairs = ~nominal & (widths == 3) & (not few or widths.max() == 3)  # two values, or missing
        kinds = nominal, ~(nominal | pairs) & (widths > 2), pairs
        to_count = [(counted & kind).nonzero()[0] for kind in kinds]
        self.counted = list(map(len, to_count))  # of each kind
        self.to_sort = [] if counted.all() else [~counted & nominal, ~(counted | nominal)]
        every = np.concatenate(to_count)
        start = running(widths.take(every))
        first = np.full((len(block), nodes), start[-1])
        first.ravel()[every] = start[:-1]
        self.cells = start, first, self.node.take(every), self.first_value.take(every) - start[:-1]
        self.places = self.place.take(every)


@dataclass
class Segments:
    """Some columns at every node of a level, with ranks[k, case] for the k-th."""

    table: Ranked
    level: Level
    offers: Offers
    subsets: SubsetSearch
    ranks: np.ndarray
    plan: Plan

    def search(self) -> None:
        names, numbers, pairs = self.plan.counted
        ways = [(names, self._enter_subsets), (numbers, self._enter_cuts)]
        if names and numbers and self.level.residuals is not None and self.level.min_leaf == 1:
            ways = [(names + numbers, self._enter_both)]
        if names or numbers or pairs:
            tally, first = count(self.ranks, self.level, *self.plan.cells), 0
            for many, enter in [*ways, (pairs, self._enter_pairs)]:
                if many and len((part := tally.part(first, first + many)).value):
                    enter(self.plan.places[first : first + many], part)
                first += many
        for k, chosen in enumerate(self.plan.to_sort):
            if chosen.any() and len((found := self._sort(chosen))[0]):
                (self._sort_names, self._sort_numbers)[k](*found)

    def _sort_names(self, segments: Ints, case: Ints, keys: np.ndarray, bounds: Ints) -> None:
        ends = np.concatenate([[0], (keys[:-1] != keys[1:]).nonzero()[0] + 1, [len(keys)]])
        totals = running_totals(self.level.marks.take(case, axis=1)).take(ends, axis=1)
        bounds = ends.searchsorted(bounds)
        value = self._value(keys.take(ends[:-1]), segments.repeat(lengths_of(bounds)))
        tally = Tally(lengths_of(totals), value, bounds, self.plan.node.take(segments))
        self._enter_subsets(self.plan.place.take(segments), tally)

    def _sort_numbers(self, segments: Ints, case: Ints, keys: np.ndarray, bounds: Ints) -> None:
        tied = np.append(keys[:-1] == keys[1:], False)
        tolerance = self.level.tolerance.take(self.plan.node.take(segments))
        cuts = Sweep(self.level).best_cuts(case, tied if tied.any() else None, bounds, tolerance)
        segments = segments.take(cuts.segment)
        around = self.table.values.take(self._value(keys.take(cuts.last + NEIGHBOURS), segments))
        self.offers.enter(self.plan.place.take(segments), cuts.worth, around)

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

    def _value(self, keys: np.ndarray, segments: Ints) -> Ints:
        rank = (keys & (1 << self.table.bits) - 1).astype(np.intp, copy=False)
        return rank + self.plan.first_value.take(segments)

    def _enter_pairs(self, places: Ints, tally: Tally) -> None:
        both, worth = pair_worths(tally, self.level)
        around = self.table.values.take(tally.value.take(tally.bounds.take(both) + NEIGHBOURS))
        self.offers.enter(places.take(both), worth, around)

    def _enter_cuts(self, places: Ints, tally: Tally) -> Cuts:
        cuts = tally.cuts(self.level)
        around = self.table.values.take(tally.value.take(cuts.last + NEIGHBOURS))
        self.offers.enter(places.take(cuts.segment), cuts.worth, around)
        return cuts

    def _enter_subsets(self, places: Ints, tally: Tally) -> None:
        self.offers.worth.ravel()[places], side = self.subsets(tally, self.level)
        self.offers.note(places, tally.bounds, self.table.values.take(tally.value), side)

    def _enter_both(self, places: Ints, tally: Tally) -> None:
        """For regression. Names, in the order of their means, are cut along with the numbers."""
        names = tally.part(0, self.plan.counted[0])
        segment = names.segments()
        order = order_by(mean_keys(names, segment), segment)
        names.marks[:] = names.marks.take(order, axis=1)
        side = sides_of(self._enter_cuts(places, tally), tally.bounds, order, segment)
        side ^= side.take(names.bounds.take(segment))
        codes = self.table.values.take(names.value)
        self.offers.note(places[: len(names.node)], names.bounds, codes, side)
