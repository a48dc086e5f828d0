"""Growing the trees of a forest. A bootstrap sample is a weight for each case."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from trees.data.arrays import Ints
from trees.data.sample import Sample
from trees.fast.cart.grower import Grower
from trees.fast.cart.random_search import RandomSearch
from trees.fast.cart.ranked import Ranked
from trees.fast.cart.search import Search, distinct_values
from trees.model.tree import Tree

ROWS_AT_ONCE, TREES_AT_ONCE = 200_000, 100
SMALL = 1500  # with fewer rows, growing trees side by side saves more than sorting once does


def batch_size(cases: Sample) -> int:
    """How many trees to grow in one go."""
    return min(max(ROWS_AT_ONCE // len(cases), 1), TREES_AT_ONCE)


def batch_grower(grower: Grower, cases: Sample, n_attributes: int) -> Callable[..., list[Tree]]:
    """A function from some bootstrap samples, a row each, and a seed to their trees."""
    columns = len(cases.columns)
    if n_attributes == columns and (len(cases) >= SMALL or columns == 0):
        return partial(_one_by_one, grower, Search.of(cases))
    distinct = {c: values[new] for c, (values, new, _) in enumerate(distinct_values(cases))}
    return partial(_side_by_side, grower, cases, Ranked.of(cases, distinct), n_attributes)


def _one_by_one(grower: Grower, search: Search, samples: Ints, seed: Any) -> list[Tree]:
    return [grower.grow(search.among(s > 0), s.nonzero()[0], s[s > 0])[0] for s in samples]


def _side_by_side(
    grower: Grower, cases: Sample, ranked: Ranked, n_attributes: int, samples: Ints, seed: Any
) -> list[Tree]:
    in_bag = (samples > 0).ravel().nonzero()[0]
    roots = in_bag // len(cases)
    search = RandomSearch(cases, ranked, n_attributes, np.random.RandomState(seed))
    return grower.grow(search, in_bag - roots * len(cases), samples.take(in_bag), roots=roots)
