"""Regression trees."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from learners import column
from pytest import approx
from sklearn.tree import DecisionTreeRegressor
from strategies import tables

import trees

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
X, y = column([1, 2, 3, 4]), [1, 3, 10, 14]


def grow(X, y, **options):
    return trees.grow(X, y, "squared_error", **{"n_min": 2} | options)


def test_a_small_tree_by_hand():
    tree = grow(X, y, max_depth=1)
    assert str(tree.root.question) == "x <= 2.5"
    assert [(node.n, node.label, node.error) for node in tree.nodes] == [
        (4, 7, 27.5),
        (2, 2, 1),
        (2, 12, 4),
    ]
    assert (tree.root.gain, tree.risk, tree.error(X, y)) == approx((25, 2.5, 2.5))
    assert tree.predict(column([0, 9, None])).tolist() == [2, 12, 2]
    assert repr(tree.rules()[1]) == "if x > 2.5 then 12  (2 cases, MSE 4)"
    assert tree.rules().table.squared_error.tolist() == [1, 4]
    assert str(tree.explain({"x": 4})).endswith("(mean 12, MSE 4).\nPrediction: 12")


def test_categories_are_ordered_by_their_means():
    tree = grow(column(list("abcdabcd")), [1, 9, 2, 8, 1, 9, 2, 8])
    assert tree.root.question.groups == (("a", "c"), ("b", "d"))


@given(tables(numbers=True), st.sampled_from([(1e9, 1), (-3, 1), (0, 2.0**-40), (0, 1e12)]))
def test_the_origin_and_the_unit_of_y_change_no_question(table, change):
    """A negative unit would reverse the order that settles a tie between two subsets."""
    (X, y), (shift, scale) = table, change
    tree, changed = grow(X, y), grow(X, y * scale + shift)
    assert (changed.questions, changed.surrogates) == (tree.questions, tree.surrogates)
    assert changed.alphas / scale**2 == approx(tree.alphas, abs=1e-9)


@given(tables(numbers=True))
def test_a_leaf_predicts_the_mean_of_the_cases_that_reach_it(table):
    X, y = table
    tree = grow(X, y, n_min=5)
    assert tree.predict(X) == approx(y.groupby(tree.apply(X)).transform("mean").to_numpy())
    assert tree.risk == approx(tree.error(X, y))
    assert tree == grow(X[::-1], y[::-1], n_min=5)


def test_an_outlier_does_not_hide_the_small_steps():
    tree = grow(column(range(101)), [0] * 50 + [1e-3] * 50 + [1e12])
    assert [q.threshold for q in tree.questions if q] == [99.5, 49.5]


def test_the_pruning_path_is_that_of_scikit_learn():
    X, y = trees.datasets.diabetes()
    path = DecisionTreeRegressor(min_samples_leaf=15).cost_complexity_pruning_path(X, y)
    table = grow(X, y, min_leaf=15).pruning_sequence().table
    assert table.alpha.tolist() == approx(path.ccp_alphas)
    assert table.error.tolist() == approx(path.impurities)


def test_the_test_error_and_its_standard_error():
    X, y = trees.datasets.diabetes()
    fit = trees.cart(X[::2], y[::2], test=(X[1::2], y[1::2]), impurity="squared_error")
    losses = (fit.predict(X[1::2]) - y[1::2]) ** 2
    row = fit.table.loc[fit.row()]
    assert (row.test_error, row.test_se) == approx((losses.mean(), losses.sem(ddof=0)))
    assert "Test mean squared error" in repr(fit)


@pytest.mark.parametrize(
    "y, options, message",
    [
        (list("abab"), {}, "y must hold finite numbers, not 'a', 'b'"),
        ([1, 2, 3, np.inf], {}, "finite numbers, not inf"),
        (pd.date_range("2024", periods=4), {}, "finite numbers"),
        ([1, 2, 3, None], {}, "no value in rows 3"),
        (y, {"priors": {1: 1}}, "no priors or costs"),
        (y, {"majority": 0.5}, "need classes"),
    ],
)
def test_bad_input(y, options, message):
    with pytest.raises(ValueError, match=message):
        grow(X, y, **options)


@pytest.mark.parametrize("call, arguments", [("predict_proba", [X]), ("confusion", [X, y])])
def test_what_needs_classes_says_so(call, arguments):
    with pytest.raises(ValueError, match=f"{call} needs classes"):
        getattr(grow(X, y), call)(*arguments)
