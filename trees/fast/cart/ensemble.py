"""Growing many trees side by side: those of a forest, or of one round of boosting."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain, count, islice
from typing import Any

import numpy as np

from trees.data.arrays import Bools, Floats, Ints
from trees.data.sample import Sample
from trees.fast.cart.grower import Grower
from trees.fast.cart.random_search import RandomSearch
from trees.fast.cart.search import Search, distinct_values
from trees.fast.ranked import Ranked
from trees.model.assignment import MeanAssignment
from trees.model.grow_options import Growth
from trees.model.routing import route_each
from trees.model.tree import Tree

ROWS_AT_ONCE, TREES_AT_ONCE = 200_000, 100
COPIED_ROWS = 30_000
REMEMBERED = 300_000  # rows, over all the levels whose surrogates boosting keeps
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


def residual_grower(
    growth: Growth, cases: Sample, per_round: int, advance: Callable[[float], None]
) -> Callable[[Floats, Bools], tuple[list[Tree], Ints]]:
    """A function from a round's residuals, a row for each tree, and its sample to its trees
    and leaves[tree, case].

    The table is repeated, so that each tree has rows of its own. Small nodes often have several
    equally good splits. Were the first column to win every time, the model would be too sure of
    it. So each tree after the first settles ties in an order of its own.
    """
    n = len(cases)
    copies = min(per_round, max(COPIED_ROWS // n, 1))
    search = Search.of(cases, growth.max_depth).repeated(copies)
    schema = replace(cases.schema, classes=())
    columns, random = len(cases.columns), np.random.RandomState(0)
    places = chain([np.arange(columns)], (random.permutation(columns).argsort() for _ in count()))

    memory: dict[Any, Any] = {}

    def grow(residuals: Floats, sample: Bools) -> tuple[list[Tree], Ints]:
        trees: list[Tree] = []
        leaves = np.zeros(residuals.size, dtype=np.intp)
        if len(memory) > REMEMBERED // n:
            memory.clear()
        for first in range(0, residuals.size, copies * n):
            y = residuals.ravel()[first : first + copies * n]
            chosen = np.tile(sample, copies)
            chosen[len(y) :] = False
            ready = replace(search.among(chosen), cases=Sample(schema, search.cases.data, y))
            rows = chosen.nonzero()[0]
            weights = None if cases.weights is None else cases.weights.take(rows % n)
            ties = np.transpose(list(islice(places, len(y) // n)))
            grower = Grower(
                growth, MeanAssignment(), None, ties, memory if per_round == 1 else None
            )
            trees += grower.grow(
                ready, rows, weights, roots=rows // n, leaves=leaves[first : first + len(y)]
            )
        advance(1)
        return trees, leaves.reshape(-1, n) if sample.all() else np.array(
            [*route_each(trees, cases)]
        )

    return grow
