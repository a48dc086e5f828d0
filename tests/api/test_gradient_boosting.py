"""Gradient boosting."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from sklearn.metrics import log_loss
from strategies import tables

import trees
from trees.fast.cart import ensemble, search

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
NUMBER = {"loss": "squared_error"}


def test_two_rounds_by_hand():
    X, y = pd.DataFrame({"x": [1, 2, 3, 4]}), [0, 0, 4, 12]
    model = trees.gradient_boosting(X, y, 2, 0.5, max_depth=1, **NUMBER)
    assert model.first(1).predict(X) == approx([8 / 3, 8 / 3, 8 / 3, 8])
    assert model.predict(X) == approx([4 / 3, 4 / 3, 4, 28 / 3])
    assert model.errors(X, y) == approx([8, 8 / 3])


@pytest.mark.parametrize("depth, least, rate", [(3, 1, 0.1), (1, 1, 1.0), (4, 9, 0.3)])
def test_regression_equals_scikit_learn_s(depth, least, rate):
    X, y = trees.datasets.diabetes()
    ours = trees.gradient_boosting(X, y, 25, rate, depth, least, **NUMBER)
    how = {"learning_rate": rate, "max_depth": depth, "min_samples_leaf": least}
    theirs = GradientBoostingRegressor(n_estimators=25, random_state=0, **how).fit(X, y)
    assert ours.predict(X) == approx(theirs.predict(X), rel=1e-10)
    assert ours.errors(X, y) == approx(theirs.train_score_)


@pytest.mark.parametrize("classes", [2, 3])
def test_classes_get_scikit_learn_s_probabilities(classes):
    X, y = trees.datasets.waveform(300)
    y = y.clip(upper=classes)
    ours = trees.gradient_boosting(X, y, 12, max_depth=2)  # deeper trees meet ties
    theirs = GradientBoostingClassifier(n_estimators=12, max_depth=2, random_state=0)
    assert ours.predict_proba(X) == approx(theirs.fit(X, y).predict_proba(X), abs=1e-8)
    assert ours.losses(X, y)[-1] == approx(log_loss(y, ours.predict_proba(X)))
    assert len(ours.trees) == 12 * (1 if classes == 2 else 3)


@given(st.booleans().flatmap(lambda numbers: tables(numbers=numbers)))
def test_any_table_is_explained_and_saved(tmp_path_factory, table):
    X, y = table
    model = trees.gradient_boosting(X, y, 3, 0.5, **(NUMBER if y.dtype == float else {}))
    assert model.errors(X, y) == approx([model.first(k).error(X, y) for k in (1, 2, 3)])
    model.save(path := tmp_path_factory.mktemp("boosted") / "model.json")
    again, told = trees.load(path), model.explain(X.iloc[0])
    assert again.trees == model.trees and again.predict(X).tolist() == model.predict(X).tolist()
    assert told.prediction == model.predict(X)[0] and str(again.explain(X.iloc[0])) == str(told)
    if model.is_regression:
        assert told.table.score.iloc[-1] == approx(told.prediction)
        assert (np.diff(model.errors(X, y)) <= 1e-9).all()


def test_equally_good_columns_share_the_splits():
    X, y = trees.datasets.iris()
    twins = X.iloc[:, [2, 2]].set_axis(["a", "b"], axis=1)
    model = trees.gradient_boosting(twins, y, 20)
    assert model.trees[0].root.question.attribute == "a"
    assert model.importance().tolist() == approx([0.5, 0.5], abs=0.2)


def awkward(seed):
    """Few rows, rare classes, equal rows with different classes, and numbers with outliers."""
    random = np.random.RandomState(seed)
    n, classes = random.choice([30, 150]), random.choice([2, 3, 6])
    X = pd.DataFrame(random.normal(size=(n, 3))).round(random.choice([0, 2]))
    y = random.choice(classes, n, p=random.dirichlet(np.full(classes, 0.5)))
    y[:classes] = range(classes)
    return X.mask(random.rand(n, 3) < 0.05), y, random.standard_t(1, n)


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 12))]
)
@pytest.mark.parametrize("rate, subsample", [(0.1, 1), (1, 0.5), (2, 0.2)])
def test_no_round_leaves_the_loss_above_the_constant_s(seed, rate, subsample):
    X, y, numbers = awkward(seed)
    shares, how = np.bincount(y) / len(y), {"learning_rate": rate, "subsample": subsample}
    for target, loss, constant in [
        (y, "log_loss", -shares @ np.log(shares)),
        (numbers, "squared_error", numbers.var()),
    ]:
        losses = trees.gradient_boosting(X, target, 8, loss=loss, **how).losses(X, target)
        assert (np.diff([constant, *losses]) <= 1e-8 * constant).all()


def test_a_class_of_one_row_does_not_hold_the_others_back():
    X = trees.datasets.bikes()[0][:2000]
    y = X.pop("weathersit")
    assert y.value_counts().min() == 1
    model = trees.gradient_boosting(X, y, 10)
    assert max(abs(tree.labels).max() for tree in model.trees) == 10
    assert (np.diff(model.losses(X, y)) < -0.005).all()


def test_a_leaf_s_newton_step_comes_from_the_round_s_sample_alone():
    X, y = trees.datasets.credit()
    (tree,) = trees.gradient_boosting(X, y, 1, subsample=0.3).trees
    for node in tree.nodes:  # in the first round, p is 0.7 for every case
        assert node.label == approx(tree.counts[node.index, 1] / (node.n * 0.7 * 0.3))


@given(st.booleans().flatmap(lambda numbers: tables(numbers=numbers)), st.integers(0, 99))
def test_whole_weights_are_repeated_rows_and_their_scale_does_not_matter(table, seed):
    X, y = table
    how = {"n_trees": 2} | (NUMBER if y.dtype == float else {})
    weights = np.random.RandomState(seed).randint(1, 4, len(y))
    weights[0] = 1
    rows = np.arange(len(y)).repeat(weights)
    repeated = trees.gradient_boosting(X.iloc[rows], y.iloc[rows], **how)
    for scale in (1, 0.3):
        model = trees.gradient_boosting(X, y, weights=weights * scale, **how)
        if model.schema.left_out == repeated.schema.left_out:
            assert model.losses(X, y, weights) == approx(
                repeated.losses(X.iloc[rows], y.iloc[rows])
            )


def test_rows_of_weight_zero_take_no_part_though_they_be_a_whole_class():
    X, y = trees.datasets.iris()
    model = trees.gradient_boosting(X, y, 5, weights=y != y[0])
    assert model.predict_proba(X)[:, 0] == approx(0) and model.error(X[50:], y[50:]) < 0.05


@pytest.mark.parametrize("subsample", [1, 0.6])
def test_trees_grown_side_by_side_are_those_grown_one_by_one(subsample, monkeypatch):
    X, y = trees.datasets.glass()
    X = X.mask(np.random.RandomState(0).rand(*X.shape) < 0.1).assign(kind=list("abc" * 72)[:214])
    together = trees.gradient_boosting(X, y, 3, subsample=subsample)
    monkeypatch.setattr(search, "SMALL", 0)  # so that the numbers are now kept sorted
    for rows in (1, 4 * len(y)):
        monkeypatch.setattr(ensemble, "COPIED_ROWS", rows)
        assert trees.gradient_boosting(X, y, 3, subsample=subsample).trees == together.trees


def test_each_tree_is_the_tree_of_grow_for_its_residuals():
    X, y = trees.datasets.votes()
    y = (y == "democrat") + np.random.RandomState(0).normal(size=len(y)) / 10
    model = trees.gradient_boosting(X, y, 8, max_depth=2, **NUMBER)
    for k in range(1, 8):
        residuals = y - model.first(k).predict(X)
        assert model.trees[k] == trees.grow(X, residuals, "squared_error", 2, max_depth=2)


def test_each_option_has_its_effect():
    X, y = trees.datasets.credit()

    def fit(**options):
        return trees.gradient_boosting(X, y, **{"n_trees": 8} | options)

    def loss(**options):
        return fit(**options).losses(X, y)[-1]

    assert max(loss(n_trees=16), loss(learning_rate=0.3), loss(max_depth=5)) < loss()
    assert min(leaf.n for tree in fit(min_leaf=90).trees for leaf in tree.leaves) >= 90
    half = fit(subsample=0.5)
    assert {tree.root.n for tree in half.trees} == {500}
    assert half.trees == fit(subsample=0.5).trees != fit(subsample=0.5, seed=1).trees
    assert fit().importance().index[0] == "checking_status"


@pytest.mark.parametrize(
    "option",
    [
        {"n_trees": 0},
        {"learning_rate": 0},
        {"learning_rate": np.nan},
        {"max_depth": 1.5},
        {"min_leaf": 0},
        {"loss": "huber"},
        {"subsample": 0},
        {"subsample": 50},
        {"seed": None},
    ],
)
def test_a_bad_option_is_named(option):
    with pytest.raises(ValueError, match=f"{min(option)} must be"):
        trees.gradient_boosting(*trees.datasets.iris(), **option)
