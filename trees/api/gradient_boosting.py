"""Gradient boosting on a table, with the fast grower for its trees."""

from typing import Any

import numpy as np

from trees.api import progress
from trees.api.cart import taking_part
from trees.data.arrays import Bools, Floats, Ints
from trees.data.options import check_number, choose
from trees.data.sample import encode
from trees.fast.cart.ensemble import RoundGrower
from trees.learners.gradient_boosting import boost, boost_classes, safe_step
from trees.model.gradient_boosted import GradientBoosted, boosted_scores
from trees.model.grow_options import SQUARED_ERROR, Growth
from trees.model.tree import Tree

FOR_NUMBERS = f'loss="{SQUARED_ERROR}"'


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
    weights: Any = None,
) -> GradientBoosted:
    """A sum of small regression trees, each fitted to the residuals of those before it.

    n_trees        the rounds. With more than two classes, a round has a tree for each class
    learning_rate  the part of each tree's value that is added
    max_depth      no path has more splits
    min_leaf       no split may leave a child with fewer rows
    loss           "log_loss" predicts a class, and "squared_error" a number
    subsample      the share of the rows that each round learns from
    seed           draws those rows
    weights        how much each row counts; a row of weight 0 takes no part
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
    cases, _ = taking_part(encode(X, y, weights, regression, FOR_NUMBERS))

    n = len(cases)
    rate = float(learning_rate)
    size = max(1, int(subsample * n))
    random = np.random.RandomState(seed)
    everyone = np.ones(n, dtype=bool)
    samples = [random.permutation(n) < size if size < n else everyone for _ in range(n_trees)]
    grower = RoundGrower(growth, cases, len(boosted_scores(cases.schema.classes)))

    def fit_trees(residuals: Floats, sample: Bools) -> tuple[list[Tree], Ints]:
        advance(1)
        return grower.grow(residuals, sample)

    def squares(residuals: Floats) -> float:
        return np.dot(residuals**2, cases.each_weight)

    def fit_tree(residuals: Floats, sample: Bools) -> Tree:
        (tree,), (leaf,) = fit_trees(residuals[None], sample)
        step = -rate * tree.labels[leaf]  # which may harm the cases that are not in the sample
        return safe_step([tree], residuals, step, squares, squares(residuals))[0][0]

    with progress.task(n_trees) as advance:
        if regression:
            return boost(cases, samples, fit_tree, rate)
        return boost_classes(cases, samples, fit_trees, rate)
