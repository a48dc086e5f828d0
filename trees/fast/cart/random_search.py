"""A random forest's search: each node draws a few columns, and chooses among those."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from trees.data.arrays import Ints
from trees.data.sample import Sample
from trees.fast.cart.level import Level
from trees.fast.cart.offers import Offers
from trees.fast.cart.search import Search
from trees.fast.cart.segments import SubsetSearch, search_ranked
from trees.fast.cart.subsets import best_subsets
from trees.fast.ranked import Ranked


@dataclass
class RandomSearch:
    """Stands in for a Search. A row may be in several nodes, so trees can grow side by side."""

    cases: Sample
    ranked: Ranked  # all the columns
    n_attributes: int
    random: np.random.RandomState
    drawn: Ints | None = None  # [k, node]; the surrogates are sought in the same columns

    def offers(self, level: Level, subsets: SubsetSearch = best_subsets) -> Offers:
        """The best question of each drawn column at each node of the level."""
        is_new = self.drawn is None
        self.drawn = self._draw(len(level.sizes)) if self.drawn is None else self.drawn
        offers = Offers(self.cases.schema, len(level.sizes), self.drawn)
        search_ranked(self.ranked, level, offers, subsets, self.drawn)
        # Where no drawn column had a question, draw one more among those whose values differ.
        drew_some = is_new and self.n_attributes < len(self.cases.columns)
        if drew_some and (unlucky := np.isnan(offers.worth).all(axis=0)).any():
            level, unlucky = level.only(unlucky), unlucky.nonzero()[0]
            self.drawn[:1, unlucky] = drawn = self._draw_useful(level)
            again = Offers(self.cases.schema, len(level.sizes), drawn)
            again.groups = offers.groups
            search_ranked(self.ranked, level, again, subsets, drawn)
            offers.board[:, :1, unlucky] = again.board
        return offers

    def divide(self, rows: Ints, branch: np.ndarray) -> None:
        self.drawn = None

    def _draw(self, nodes: int) -> Ints:
        """The first steps of a shuffle of the columns, for all the nodes at once."""
        columns = len(self.cases.columns)
        order = np.arange(columns, dtype=np.min_scalar_type(columns)).repeat(nodes)
        if self.n_attributes < columns:  # bagging keeps the table's order, as any tree does
            each = np.arange(nodes)
            for k, mine in enumerate(order.reshape(columns, nodes)[: self.n_attributes]):
                other = (self.random.random_sample(nodes) * (columns - k)).astype(np.intp)
                other = (k + other) * nodes + each
                chosen = order.take(other)
                order[other] = mine
                mine[:] = chosen
        return order.reshape(columns, nodes)[: self.n_attributes].astype(np.intp)

    def _draw_useful(self, level: Level) -> Ints:
        """For each node, one of the columns whose values differ in it, if there is any."""
        bits = self._bits.take(level.rows.take(level.node.argsort()), axis=0)
        seen = np.bitwise_or.reduceat(bits, level.sizes.cumsum() - level.sizes)
        both = (seen[:, 0] & seen[:, 1]).view(self.ranked.ranks.dtype)
        differ = both[:, : len(self.cases.columns)] > 0  # some bit is 1 in one rank, 0 in another
        so_far = differ.astype(np.intp).cumsum(axis=1)
        lot = self.random.random_sample((len(so_far), 1)) * so_far[:, -1:]
        return (so_far > lot).argmax(axis=1)[None]

    @cached_property
    def _bits(self) -> np.ndarray:
        """For each row, the 1s and the 0s of its known ranks, with several columns to a word."""
        ranks = np.pad(self.ranked.ranks.T, [(0, 0), (0, -len(self.cases.columns) % 8)])
        return np.ascontiguousarray(np.stack([ranks, ~ranks * (ranks > 0)], axis=1)).view(np.uint64)


Searcher = Search | RandomSearch
