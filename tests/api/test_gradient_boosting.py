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
