"""A random forest on a table, grown by the fast grower and through joblib."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from math import isqrt
from typing import Any

import numpy as np
import pandas as pd

from trees.api import progress
from trees.api.cart import grower_for, taking_part
from trees.data.arrays import Floats, Ints
from trees.data.options import check_number, choose
from trees.data.sample import Sample
from trees.fast.cart.ensemble import batch_grower, batch_size
from trees.learners.forests import bootstrap, shuffled
from trees.model.forest import Forest
from trees.model.grow_options import Growth
from trees.model.routing import route, route_each
from trees.model.tree import Tree
from trees.model.votes import Votes, VotingRule

CELLS_AT_ONCE = 300_000


def forest(
    X: Any, y: Any, n_trees: int = 100, n_attributes: Any = None, seed: int = 0, **options: Any
) -> Forest:
    """A random forest. With n_attributes="all" it is bagging.

    n_attributes  how many attributes each node draws at random and chooses among: a number,
                  "sqrt", "third" or "all". By default "sqrt" for classes, "third" for numbers
    seed          draws the samples and the attributes

    The other options are those of `grow`, with n_min=2 and no surrogates by default. Under
    `weights` the samples are smaller, and drawn in proportion to them. `priors` reweigh the votes,
    and under `costs` the cheapest class wins.
    Inside `with joblib.parallel_config(n_jobs=-1):` the same forest is grown on all the cores.
    """
    check_number("n_trees", n_trees, 1, whole=True)
    check_number("seed", seed, 0, 2**32 - 1, whole=True)
    growth = Growth.of({"n_min": 2} | options)
    growth = replace(growth, surrogates=bool(growth.surrogates))
    cases, _ = taking_part(growth.encode(X, y))
    cases = replace(cases, data=cases.data.copy())  # X may change before importance is asked for
    tried = _how_many(n_attributes, cases)
    rule = VotingRule.of(growth.assignment(cases), cases)
    random = np.random.RandomState(seed)
    samples = np.empty((n_trees, len(cases)), dtype=np.min_scalar_type(len(cases)))
    for times in samples:
        times[:] = bootstrap(cases, random)
    plain = replace(growth, weights=None, priors=None, costs=None)
    trees = tuple(_grow_all(plain, cases.with_weights(None), tried, samples, seed))
    errors = _out_of_bag(trees, samples, Votes(cases, rule))
    importance = partial(_importance, trees, samples, cases, rule, seed)
    return Forest(cases.schema, trees, tried, errors, importance, rule)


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


def _out_of_bag(trees: Sequence[Tree], samples: Ints, votes: Votes) -> Floats:
    """`learners.forests.out_of_bag`, with the cases sent down several trees at once."""
    errors = []
    unseen = [np.flatnonzero(times == 0) for times in samples]
    ends = route_each(trees, votes.cases, unseen)
    for tree, rows, leaves in zip(trees, unseen, ends, strict=True):
        votes.cast(tree, rows, leaves)
        errors.append(votes.error())
    return np.array(errors)


def _importance(
    trees: Sequence[Tree], samples: Ints, cases: Sample, rule: VotingRule | None, seed: int
) -> pd.Series:
    """The mean of `learners.forests.permutation_importance`, over the trees."""
    if cases.is_weighted:  # heavy cases are out of bag less often, and must not count less for it
        cases = cases.with_weights(cases.each_weight / (samples == 0).sum(axis=0).clip(min=1))
    random = np.random.RandomState(seed)
    rises = []
    with progress.task(len(samples)) as advance:
        for tree, times in zip(trees, samples, strict=True):
            if len(unseen := cases.take(times == 0)):
                tables = (shuffled(unseen, name, random) for name in tree.attributes)
                before, *after = _errors(tree, chain([unseen], tables), rule)
                rises.append(dict(zip(tree.attributes, np.subtract(after, before), strict=True)))
            advance(1)
    names = list(cases.schema.position)
    table = [[rise.get(name, 0.0) for name in names] for rise in rises]
    return pd.DataFrame(table, columns=names, dtype=float).mean()


def _errors(tree: Tree, tables: Iterator[Sample], rule: VotingRule | None) -> Iterator[float]:
    """A tree's error on each table. They have the same rows, and small ones go down together."""
    for first in tables:
        some = [first, *islice(tables, CELLS_AT_ONCE // (first.data.size + 1))]
        data = np.hstack([table.data for table in some])
        joined = Sample(first.schema, data, np.tile(first.y, len(some)))
        for leaves in route(tree, joined).in_order().reshape(len(some), -1):
            votes = Votes(first, rule)
            votes.cast(tree, np.arange(len(first)), leaves)
            yield votes.error()
