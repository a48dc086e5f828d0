"""Growing many trees side by side: those of a forest, or of one round of boosting."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain, count
from typing import Any

import numpy as np

from trees.data.arrays import Bools, Floats, Ints
from trees.data.sample import Sample
from trees.fast.cart.grower import Grower
from trees.fast.cart.random_search import RandomSearch
from trees.fast.cart.search import Search
from trees.fast.ranked import Ranked
from trees.model.assignment import MeanAssignment
from trees.model.grow_options import Growth
from trees.model.routing import route_each
from trees.model.tree import Tree

ROWS_AT_ONCE, TREES_AT_ONCE = 200_000, 100
COPIED_ROWS = 30_000
REMEMBERED = 300_000  # rows, over all the levels whose branches and surrogates boosting keeps
SMALL = 1500  # with fewer rows, growing trees side by side saves more than sorting once does


def batch_size(cases: Sample) -> int:
    """How many trees to grow in one go."""
    return min(max(ROWS_AT_ONCE // len(cases), 1), TREES_AT_ONCE)


def batch_grower(grower: Grower, cases: Sample, n_attributes: int) -> Callable[..., list[Tree]]:
    """A function from some bootstrap samples, a row each, and a seed to their trees."""
    columns = len(cases.columns)
    if n_attributes == columns and (len(cases) >= SMALL or columns == 0):
        return partial(_one_by_one, grower, Search.of(cases))
    return partial(_side_by_side, grower, cases, Ranked.of(cases), n_attributes)


def _one_by_one(grower: Grower, search: Search, samples: Ints, seed: Any) -> list[Tree]:
    return [grower.grow(search.among(s > 0), s.nonzero()[0], s[s > 0])[0] for s in samples]


def _side_by_side(
    grower: Grower, cases: Sample, ranked: Ranked, n_attributes: int, samples: Ints, seed: Any
) -> list[Tree]:
    in_bag = (samples > 0).ravel().nonzero()[0]
    roots = in_bag // len(cases)
    search = RandomSearch(cases, ranked, n_attributes, np.random.RandomState(seed))
    return grower.grow(search, in_bag - roots * len(cases), samples.take(in_bag), roots=roots)


class RoundGrower:
    """Grows the trees of one round of boosting after another, each on its own copy of the table.

    Small nodes often have several equally good splits. Were the first column to win every time,
    the model would be too sure of it. So each tree after the first has its own order for ties.
    """

    def __init__(self, growth: Growth, cases: Sample, per_round: int) -> None:
        self.cases = cases
        self.copies = min(per_round, max(COPIED_ROWS // len(cases), 1))
        self.search = Search.of(cases, growth.max_depth).repeated(self.copies)
        self.schema = replace(cases.schema, classes=())
        self.growth = growth
        self.memory: dict[bytes, Any] = {}
        random, columns = np.random.RandomState(0), len(cases.columns)
        later = (columns - random.permutation(columns).argsort() for _ in count())
        self.priorities = chain([columns - np.arange(columns)], later)

    def grow(self, residuals: Floats, sample: Bools) -> tuple[list[Tree], Ints]:
        """A tree for each row of the residuals, from the sample; and leaves[tree, case]."""
        n, trees = len(self.cases), []
        leaves = np.zeros(residuals.shape, dtype=np.intp)
        memory = self.memory if len(residuals) == 1 and sample.all() else None
        if len(self.memory) > REMEMBERED // n:
            self.memory.clear()
        for first in range(0, len(residuals), self.copies):
            some = slice(first, first + self.copies)
            chosen = np.concatenate([sample] * self.copies)
            chosen[residuals[some].size :] = False
            rows, search = chosen.nonzero()[0], self.search.among(chosen)
            search.cases = Sample(self.schema, search.cases.data, residuals[some].ravel())
            weights = None if self.cases.weights is None else self.cases.weights.take(rows % n)
            priority = np.array([next(self.priorities) for _ in residuals[some]]).T
            grower = Grower(self.growth, MeanAssignment(), priority=priority, memory=memory)
            ends = leaves[some].ravel()
            trees += grower.grow(search, rows, weights, roots=rows // n, leaves=ends)
        return trees, leaves if sample.all() else np.array([*route_each(trees, self.cases)])
