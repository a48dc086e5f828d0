"""Searching every column of a table, each by the method that suits it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from trees.data.arrays import Bools, Floats, Ints
from trees.data.sample import Sample
from trees.fast.cart.level import Level, blocks
from trees.fast.cart.offers import Offers
from trees.fast.cart.segments import SubsetSearch, search_ranked
from trees.fast.cart.sorting import Sorted
from trees.fast.cart.subsets import best_subsets
from trees.fast.ranked import Ranked

FEW = 40  # up to this many values, counting beats keeping a column in order
SMALL = 10_000  # cells in a table on which NumPy's fixed costs decide the time


def distinct_values(cases: Sample) -> Iterator[tuple[Floats, Bools, int]]:
    """For each column: its values in order, which differ from the one before, and how many."""
    for block in blocks(*cases.data.shape):
        ranked = np.sort(cases.data[block], axis=1)
        new = ranked == ranked  # false for a missing value
        new[:, 1:] &= ranked[:, 1:] != ranked[:, :-1]
        yield from zip(ranked, new, np.count_nonzero(new, axis=1).tolist(), strict=True)


@dataclass
class Search:
    """A table made ready for growing. Growing a tree uses it up, so folds work on copies."""

    cases: Sample
    sorted: list[Sorted]
    ranked: Ranked | None

    @classmethod
    def of(cls, cases: Sample, max_depth: int | None = None) -> "Search":
        """In a shallow tree the nodes stay large, so that more values are few."""
        few = max(FEW, 0 if max_depth is None else len(cases) >> max_depth)
        if cases.data.size <= SMALL and any(column.nominal for column in cases.columns):
            few = len(cases)  # one method for all the columns takes fewer calls
        to_sort, to_rank = defaultdict(list), {}
        for column, (values, new, many) in enumerate(distinct_values(cases)):
            if many > few and not cases.columns[column].nominal:
                repeats = many < len(values) and not np.isnan(values[many])
                to_sort[repeats].append(column)
            elif many > 1:
                to_rank[column] = values.compress(new)
        ordered = [Sorted.of(cases.data, np.array(c), repeats) for repeats, c in to_sort.items()]
        return cls(cases, ordered, Ranked.of(cases, to_rank) if to_rank else None)

    def among(self, chosen: Bools) -> "Search":
        """A copy for some of the rows."""
        return replace(self, sorted=[part.among(chosen) for part in self.sorted])

    def repeated(self, copies: int) -> "Search":
        """The search of a table that has all these rows, and then all of them again, and so on."""
        cases = self.cases.take(np.tile(np.arange(len(self.cases)), copies))
        ranked = self.ranked and replace(self.ranked, ranks=np.tile(self.ranked.ranks, copies))
        return Search(cases, [part.repeated(cases.data) for part in self.sorted], ranked)

    def offers(self, level: Level, subsets: SubsetSearch = best_subsets) -> Offers:
        """Each column's best question at each node of the level."""
        offers = Offers(self.cases.schema, len(level.sizes))
        for part in self.sorted:
            part.search(level, offers)
        if self.ranked:
            search_ranked(self.ranked, level, offers, subsets)
        return offers

    def divide(self, rows: Ints, branch: np.ndarray) -> None:
        """Go down a level, with these rows, each to its branch."""
        if self.sorted:
            side = np.full(len(self.cases), 2, dtype=np.uint8)  # 2 for the rows that have finished
            side[rows], n_right = branch, int(np.count_nonzero(branch))
            for part in self.sorted:
                part.divide(side, len(rows) - n_right, n_right)
