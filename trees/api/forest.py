"""Bagging and random forests: many trees, each on a bootstrap sample (Breiman, 1996, 2001)."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import isqrt
from typing import Any

import numpy as np
import pandas as pd

from trees.api import progress
from trees.api.cart import grower_for, taking_part
from trees.data.arrays import Floats, Ints
from trees.data.memory import collector_paused
from trees.data.options import check_number, choose
from trees.data.sample import Sample
from trees.fast.ensemble import batch_grower, batch_size
from trees.model.assignment import assignment
from trees.model.forest import Forest, Votes
from trees.model.growth import Growth
from trees.model.tree import Tree


def bootstrap(n: int, seed: Any) -> Ints:
    """How often each of n cases comes up in n draws with replacement. 0 is "out of bag"."""
    return np.bincount(np.random.RandomState(seed).randint(n, size=n), minlength=n)


def out_of_bag(trees: list[Tree], cases: Sample, seeds: list[Any]) -> Floats:
    """The error after 1, 2, 3... trees, when each tree votes only on the cases it never saw."""
    votes, errors = Votes(cases), []
    for tree, seed in zip(trees, seeds, strict=True):
        votes.add(tree, rows=np.flatnonzero(bootstrap(len(cases), seed) == 0))
        errors.append(votes.error())
    return np.array(errors)


def permutation_importance(trees: list[Tree], cases: Sample, seeds: list[Any]) -> pd.Series:
    """How much a tree's out-of-bag error rises, on average, when an attribute is shuffled."""
    names, rises = list(cases.schema.position), []
    with progress.task(len(trees)) as advance:
        for tree, seed in zip(trees, seeds, strict=True):
            unseen = cases.take(bootstrap(len(cases), seed) == 0)
            random = np.random.RandomState([*seed, 1])
            if len(unseen):
                after = {a: tree_error(tree, shuffled(unseen, a, random)) for a in tree.attributes}
                before = tree_error(tree, unseen)
                rises.append([after.get(name, before) - before for name in names])
            advance(1)
    return pd.DataFrame(rises, columns=names, dtype=float).mean()


def shuffled(cases: Sample, name: Any, random: np.random.RandomState) -> Sample:
    """The cases, with the values of one attribute dealt out among them at random."""
    data = cases.data.copy()
    random.shuffle(data[cases.schema.index(name)])
    return replace(cases, data=data)


def tree_error(tree: Tree, cases: Sample) -> float:
    losses = assignment(tree.classes).case_losses(cases.y, tree._labels(cases))
    return float(np.average(losses, weights=cases.weights))


@collector_paused()
def forest(
    X: Any, y: Any, n_trees: int = 100, n_attributes: Any = "sqrt", seed: int = 0, **options: Any
) -> Forest:
    """A random forest. With n_attributes="all" it is bagging.

    n_attributes  how many attributes each node draws at random and chooses among: a number,
                  "sqrt" for the square root of their count, or "all"
    seed          draws the samples and the attributes

    The other options are those of `grow`, with n_min=2 by default. Inside
    `with joblib.parallel_config(n_jobs=-1):` the same forest is grown on all the cores.
    """
    check_number("n_trees", n_trees, 1, whole=True)
    check_number("seed", seed, 0, 2**32 - 1, whole=True)
    growth = Growth.of({"n_min": 2} | options)
    cases, _ = taking_part(growth.encode(X, y))
    cases = replace(cases, data=cases.data.copy())  # X may change before importance is asked for
    tried, seeds = _how_many(n_attributes, len(cases.columns)), [(seed, k) for k in range(n_trees)]
    trees = list(_grow_all(replace(growth, weights=None), cases, tried, seeds))
    importance = partial(permutation_importance, trees, cases, seeds)
    return Forest(cases.schema, tuple(trees), tried, out_of_bag(trees, cases, seeds), importance)


def _how_many(n_attributes: Any, available: int) -> int:
    if isinstance(n_attributes, str):
        return choose("n_attributes", n_attributes, {"sqrt": isqrt(available), "all": available})
    check_number("n_attributes", n_attributes, 1, available, whole=True)
    return int(n_attributes)


def _grow_all(growth: Growth, cases: Sample, tried: int, seeds: list[Any]) -> Iterator[Tree]:
    """The trees, in batches that depend only on the table, and not on who grows them."""
    from joblib import Parallel, delayed

    grow, size = batch_grower(grower_for(growth, cases), cases, tried), batch_size(cases)
    batches = [seeds[start : start + size] for start in range(0, len(seeds), size)]
    jobs = (delayed(grow)([bootstrap(len(cases), s) for s in batch], batch[0]) for batch in batches)
    with progress.task(len(seeds)) as advance:
        for trees in Parallel(return_as="generator")(jobs):
            advance(len(trees))
            yield from (replace(tree, schema=cases.schema) for tree in trees)
