"""Case weights and the least leaf size."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from learners import column
from pytest import approx
from strategies import tables

import trees

problems = st.one_of(
    st.tuples(tables(), st.sampled_from(["gini", "entropy", "twoing"])),
    st.tuples(tables(numbers=True), st.just("squared_error")),
)


@given(problems, st.integers(0, 99))
def test_whole_weights_give_the_tree_of_the_repeated_rows(problem, seed):
    (X, y), impurity = problem
    weights = np.append(1, np.random.RandomState(seed).randint(1, 4, len(y) - 1))
    repeated = X.index.repeat(weights)
    plain = trees.grow(X.loc[repeated], y[repeated], impurity, n_min=2)
    weighted = trees.grow(X, y, impurity, n_min=2, weights=weights)
    assert weighted == plain and weighted.root.n == weights.sum()
    assert weighted.alphas == approx(plain.alphas)


@given(problems, st.sampled_from([1e-30, 0.1, 7, 1e20]), st.sampled_from([1, 3]))
def test_scaling_the_weights_changes_nothing(problem, scale, min_leaf):
    (X, y), impurity = problem
    X, y = pd.concat([X, X[:2]], ignore_index=True), pd.concat([y, y[:2]], ignore_index=True)
    weights = np.arange(len(y)) % 3 + 1
    fits = [
        trees.cart(X, y, 2, impurity=impurity, min_leaf=min_leaf, weights=weights * factor)
        for factor in (1, scale)
    ]
    assert fits[0].t_max == fits[1].t_max
    assert fits[0].table.to_numpy() == approx(fits[1].table.to_numpy(), abs=1e-6)


def test_rows_of_weight_zero_take_no_part():
    X, y = trees.datasets.glass()
    kept = X.index % 3 > 0
    weighted, plain = trees.cart(X, y, weights=kept), trees.cart(X[kept], y[kept])
    assert weighted.t_max == plain.t_max and weighted.table.equals(plain.table)


@pytest.mark.parametrize("impurity", ["gini", "squared_error"])
def test_cross_validation_weighs_the_held_out_cases(impurity):
    X, y = trees.datasets.diabetes()
    y, fold = y > 140 if impurity == "gini" else y, X.index % 3
    weights = np.random.RandomState(0).rand(len(y))
    options = {"impurity": impurity, "max_depth": 2}
    errors = []
    for v in range(3):
        tree = trees.grow(X[fold != v], y[fold != v], weights=weights[fold != v], **options)
        errors.append(tree.prune(0).error(X[fold == v], y[fold == v], weights[fold == v]))
    fit = trees.cart(X, y, folds=fold, weights=weights, **options)
    assert fit.table.cv_error[0] == approx(np.average(errors, weights=np.bincount(fold, weights)))


@given(problems, st.sampled_from([2, 5]))
def test_no_leaf_has_fewer_rows_than_min_leaf(problem, min_leaf):
    (X, y), impurity = problem
    tree = trees.grow(X, y, impurity, 2, min_leaf=min_leaf, weights=np.arange(len(y)) + 50)
    assert pd.Series(tree.apply(X)).value_counts().min() >= min(min_leaf, len(y))


def test_the_best_allowed_cut_may_part_two_cases_of_one_class():
    tree = trees.grow(column(range(60)), ["a"] + ["b"] * 59, min_leaf=7)
    assert tree.root.question.threshold == 6.5


@pytest.mark.parametrize(
    "options, message",
    [
        ({"weights": [1, -2, 1]}, "not negative, not -2"),
        ({"weights": [1, np.inf, 1]}, "finite"),
        ({"weights": [1, None, 1]}, "no value in rows 1"),
        ({"weights": ["a", "b", "c"]}, "finite numbers"),
        ({"weights": [0, 0, 0]}, "all zero"),
        ({"weights": [1, 2]}, "3 rows but weights has 2"),
        ({"weights": "w"}, "Pass the column itself"),
        ({"weights": pd.Series([1, 2, 3], [2, 1, 0])}, "different indexes"),
        ({"min_leaf": 0}, "min_leaf must be a whole number of at least 1"),
    ],
)
def test_bad_input(options, message):
    with pytest.raises(ValueError, match=message):
        trees.grow(column([1, 2, 3]), list("aab"), **options)


@pytest.mark.parametrize(
    "b, a, y, values",
    [("yxzwyx", [2, 1, 1, 1, 2, 2], "qqqpqq", ("w", "z")), ("abbbc", [0] * 5, "ppqqq", ("a", "c"))],
)
def test_min_leaf_finds_a_subset_that_is_no_cut_of_the_ordered_values(b, a, y, values):
    tree = trees.grow(pd.DataFrame({"b": list(b), "a": a}), list(y), n_min=2, min_leaf=2)
    assert tree.root.question.values == values


def test_a_leaf_says_when_min_leaf_stopped_it():
    assert "min_leaf" in trees.grow(column([0, 0, 1]), list("aab"), n_min=2, min_leaf=2).root.reason


@pytest.mark.parametrize("other", [[0, 0, 0, 0, 0, 1, 1], list("uuuuuvv")])
def test_a_surrogate_does_not_rest_on_one_heavy_row(other):
    X = pd.DataFrame({"a": [0, 0, 0, 1, 1, 1, None], "b": other})
    weights, y = [1.1, 1.3, 9.7, 1.2, 1.4, 7.5, 1], list("pppqqqq")
    X["b"] = X["b"].iloc[[0, 1, 2, 3, 4, 5, 0]].to_numpy()
    root = trees.grow(X, y, n_min=2, weights=weights).root
    assert root.question.attribute == "a" and root.surrogates == ()
    X.loc[4, "b"] = other[-1]
    assert len(trees.grow(X, y, n_min=2, weights=weights).root.surrogates) == 1
