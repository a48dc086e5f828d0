"""Gradient boosting on a table, with the fast grower for its trees."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from trees.api import progress
from trees.data.arrays import Bools, Floats, Ints
from trees.data.options import check_number, choose
from trees.data.sample import Sample, encode
from trees.fast.cart.grower import Grower
from trees.fast.cart.search import Search
from trees.learners.gradient_boosting import boost
from trees.model.assignment import MeanAssignment
from trees.model.gradient_boosted import GradientBoosted, boosted_scores
from trees.model.grow_options import SQUARED_ERROR, Growth
from trees.model.tree import Tree


def gradient_boosting(
    X: Any,
    y: Any,
    n_trees: int = 100,
    learning_rate: float = 0.1,
    max_depth: int | None = 3,
    min_leaf: int = 1,
    loss: str = "log_loss",
    subsample: float = 1.0,
    seed: int = 0,
) -> GradientBoosted:
    """A sum of small regression trees, each fitted to the residuals of those before it.

    n_trees        the rounds. With more than two classes, a round has a tree for each class
    learning_rate  the part of each tree's value that is added
    max_depth      no path has more splits
    min_leaf       no split may leave a child with fewer rows
    loss           "log_loss" predicts a class, and "squared_error" a number
    subsample      the share of the rows that each round learns from
    seed           draws those rows
    """
    check_number("n_trees", n_trees, 1, whole=True)
    check_number("seed", seed, 0, 2**32 - 1, whole=True)
    # From a rate of 2 on, a step leaves the residuals larger than it found them.
    for name, value, most in [("learning_rate", learning_rate, 2), ("subsample", subsample, 1)]:
        check_number(name, value, 0, most)
        if value == 0:
            raise ValueError(f"{name} must be above 0, or nothing is learnt. Try 0.5.")
    regression = choose("loss", loss, {"log_loss": False, SQUARED_ERROR: True})
    growth = Growth(SQUARED_ERROR, n_min=2, max_depth=max_depth, min_leaf=min_leaf)
    cases = encode(X, y, regression=regression)

    n, random = len(cases), np.random.RandomState(seed)
    size = max(1, int(subsample * n))
    everyone = np.ones(n, dtype=bool)
    samples = [random.permutation(n) < size if size < n else everyone for _ in range(n_trees)]
    search, orders = Search.of(cases, max_depth), _tie_orders(len(cases.columns))
    schema = replace(cases.schema, classes=())
    with progress.task(n_trees * len(boosted_scores(cases.schema.classes))) as advance:

        def grow(residuals: Floats, sample: Bools) -> Tree:
            advance(1)
            ready = replace(search.among(sample), cases=Sample(schema, cases.data, residuals))
            grower = Grower(growth, MeanAssignment(), tie_order=next(orders))
            return grower.grow(ready, sample.nonzero()[0], None)[0]

        return boost(cases, samples, grow, float(learning_rate))


def _tie_orders(columns: int) -> Iterator[Ints]:
    """The table's order for the first tree, and another for each later one.

    Small nodes often have several equally good splits. Were the first column to win every time,
    the model would be too sure of it, and its probabilities for new cases would be worse.
    """
    yield np.arange(columns)
    random = np.random.RandomState(0)
    while True:
        yield random.permutation(columns)
