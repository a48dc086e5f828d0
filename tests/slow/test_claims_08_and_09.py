"""What lessons 8 and 9 conclude from one set of folds also holds on others."""

from functools import partial

import numpy as np
import pandas as pd
import pytest

import trees
from trees import datasets
from trees_course.held_out import cross_validate

SEEDS = range(1, 6)
cart = partial(trees.cart, folds=5)


def error(learn, X, y):
    """The mean cross-validated error, over several orders of the rows and so of the folds."""
    orders = (np.random.RandomState(seed).permutation(len(y)) for seed in SEEDS)
    return np.mean([cross_validate(learn, X.iloc[k], y.iloc[k], folds=5).error for k in orders])


@pytest.mark.parametrize("table", [datasets.votes, datasets.iris])
def test_one_attribute_is_as_good_as_a_tree(table):
    X, y = table()
    of_tree = error(cart, X, y)
    assert error(trees.one_rule, X, y) < of_tree + np.sqrt(of_tree * (1 - of_tree) / len(y))


def test_naive_bayes_wins_on_wine_and_the_tree_on_glass():
    assert error(trees.naive_bayes, *datasets.wine()) < error(cart, *datasets.wine()) - 0.03
    simple = [trees.one_rule, trees.naive_bayes, trees.prism]
    assert error(cart, *datasets.glass()) < min(error(f, *datasets.glass()) for f in simple) - 0.03


def test_why_naive_bayes_and_prism_fail():
    X, y = datasets.glass()
    binned = X.apply(lambda column: pd.qcut(column, 5, duplicates="drop").astype(str))
    without = X.drop(columns=["Ba", "Fe"])
    assert error(trees.naive_bayes, binned, y) < error(trees.naive_bayes, without, y) - 0.1
    assert error(trees.id3, X, y) < error(trees.prism, X, y) - 0.03
    X, y = datasets.votes()
    random = np.random.RandomState(1)
    shuffled = X.groupby(y).transform(lambda column: random.permutation(column.to_numpy()))
    assert error(trees.naive_bayes, shuffled, y) < 0.02 < 0.08 < error(trees.naive_bayes, X, y)


def test_on_the_loans_id3_is_worse_than_the_majority_and_smaller_models_are_better():
    learners = [trees.id3, trees.c45, partial(trees.c50, rules=True), cart]
    id3, c45, rules, pruned = (error(learn, *datasets.credit()) for learn in learners)
    assert id3 > 0.3 > max(c45, rules, pruned) and np.ptp([c45, rules, pruned]) < 0.02


@pytest.mark.parametrize("seed", SEEDS)
def test_surrogates_recover_a_hidden_vote_and_fractional_cases_do_not(seed):
    X, y = datasets.votes()
    held = trees.make_folds(y, 3, seed) == 0
    hidden = X[held].assign(**{"physician-fee-freeze": None})
    by_c45, by_cart = trees.c45(X[~held], y[~held]), trees.cart(X[~held], y[~held])
    assert by_cart.error(hidden, y[held]) < 0.2 < 0.3 < by_c45.error(hidden, y[held])
