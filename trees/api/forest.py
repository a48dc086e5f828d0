"""A random forest on a table, grown by the fast grower and through joblib."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import isqrt
from typing import Any

import numpy as np
import pandas as pd

from trees.api import progress
from trees.api.cart import grower_for, taking_part
from trees.data.arrays import Ints
from trees.data.options import check_number, choose
from trees.data.sample import Sample
from trees.fast.cart.ensemble import batch_grower, batch_size
from trees.learners.forests import bootstrap, out_of_bag, permutation_importance
from trees.model.forest import Forest
from trees.model.grow_options import Growth
from trees.model.tree import Tree
from trees.model.votes import Stakes


def forest(
    X: Any, y: Any, n_trees: int = 100, n_attributes: Any = None, seed: int = 0, **options: Any
) -> Forest:
    """A random forest. With n_attributes="all" it is bagging.

    n_attributes  how many attributes each node draws at random and chooses among: a number,
                  "sqrt", "third" or "all". By default "sqrt" for classes, "third" for numbers
    seed          draws the samples and the attributes

    The other options are those of `grow`, with n_min=2 and no surrogates by default. The samples
    are drawn in proportion to `weights`; `priors` reweigh the votes; under `costs` the cheapest
    class wins.
    Inside `with joblib.parallel_config(n_jobs=-1):` the same forest is grown on all the cores.
    """
    check_number("n_trees", n_trees, 1, whole=True)
    check_number("seed", seed, 0, 2**32 - 1, whole=True)
    growth = Growth.of({"n_min": 2} | options)
    growth = replace(growth, surrogates=bool(growth.surrogates))
    cases, _ = taking_part(growth.encode(X, y))
    cases = replace(cases, data=cases.data.copy())  # X may change before importance is asked for
    tried, stakes = _how_many(n_attributes, cases), Stakes.of(growth.assignment(cases), cases)
    random = np.random.RandomState(seed)
    samples = np.empty((n_trees, len(cases)), dtype=np.min_scalar_type(len(cases)))
    for times in samples:
        times[:] = bootstrap(cases, random)
    plain = replace(growth, weights=None, priors=None, costs=None)
    trees = tuple(_grow_all(plain, cases.with_weights(None), tried, samples, seed))
    grown = Forest(cases.schema, trees, tried, np.zeros(0), pd.Series, stakes)
    importance = partial(_importance, grown, cases, samples, seed)
    return replace(
        grown, oob_errors=out_of_bag(grown, cases, samples), measure_importance=importance
    )


def _how_many(n_attributes: Any, cases: Sample) -> int:
    available = len(cases.columns)
    if n_attributes is None:
        n_attributes = "third" if cases.schema.is_regression else "sqrt"
    if isinstance(n_attributes, str):
        named = {"sqrt": isqrt(available), "third": max(available // 3, 1), "all": available}
        return min(choose("n_attributes", n_attributes, named), available)
    check_number("n_attributes", n_attributes, 1, available, whole=True)
    return int(n_attributes)


def _grow_all(
    growth: Growth, cases: Sample, tried: int, samples: Ints, seed: int
) -> Iterator[Tree]:
    """The trees, in batches that depend only on the table, and not on who grows them."""
    from joblib import Parallel, delayed, effective_n_jobs

    grow, size = batch_grower(grower_for(growth, cases), cases, tried), batch_size(cases)
    jobs = [delayed(grow)(samples[k : k + size], [seed, k]) for k in range(0, len(samples), size)]
    step = 4 * effective_n_jobs(None) - 3  # not every backend can report a job as it ends
    with progress.task(len(samples)) as advance, Parallel() as run:
        for first in range(0, len(jobs), step):
            for trees in run(jobs[first : first + step]):
                advance(len(trees))
                yield from trees


def _importance(grown: Forest, cases: Sample, samples: Ints, seed: int) -> pd.Series:
    """The mean, over the trees that have out-of-bag cases, of the rise in their error."""
    rises, random = [], np.random.RandomState(seed)
    with progress.task(len(samples)) as advance:
        for tree, times in zip(grown.trees, samples, strict=True):
            if len(unseen := cases.take(times == 0)):
                rises.append(
                    permutation_importance(tree, unseen, grown.tree_errors, random).tolist()
                )
            advance(1)
    return pd.DataFrame(rises, columns=list(cases.schema.position), dtype=float).mean()
