"""Forests and boosting as estimators: scikit-learn's contract and its tools, on raw tables."""

import inspect

import numpy as np
import pytest
from pytest import approx
from sklearn.base import clone, is_classifier
from sklearn.inspection import partial_dependence, permutation_importance
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import trees
from trees.estimator import (
    BoostingClassifier,
    BoostingRegressor,
    ForestClassifier,
    ForestRegressor,
)

CALLS = {
    ForestClassifier: (trees.forest, {}),
    ForestRegressor: (trees.forest, {"impurity": "squared_error"}),
    BoostingClassifier: (trees.gradient_boosting, {}),
    BoostingRegressor: (trees.gradient_boosting, {"loss": "squared_error"}),
}
each = pytest.mark.parametrize("kind", CALLS)


def loans(kind):
    """Text, missing values, an index of their own, and a target that two columns decide."""
    X = trees.datasets.credit()[0][1:400:2][["duration", "housing", "purpose", "age"]]
    y = X.duration / 12 + 2 * (X.housing == X.housing.mode()[0])
    X = X.mask(np.random.RandomState(0).rand(*X.shape) < [0, 0, 0.1, 0.1])
    return X.astype({"duration": float}), np.where(y > 3.2, "y", "n") if is_classifier(
        kind()
    ) else y


@pytest.mark.slow
@each
def test_scikit_learn_checks(kind):
    # A forest's samples are random, and not the same under weights as under repeated rows.
    forest = CALLS[kind][0] is trees.forest
    unequal = {"check_sample_weight_equivalence_on_dense_data": "random"} if forest else {}
    model = kind(n_trees=5) if forest else kind(n_trees=8, learning_rate=0.4)
    results = check_estimator(model, on_skip=None, expected_failed_checks=unequal)
    others = {result["check_name"] for result in results if result["status"] != "passed"}
    assert len(results) > 40 and others <= {"check_array_api_input", *unequal}


@each
def test_it_is_the_package_s_model_with_the_same_options(kind):
    call, fixed = CALLS[kind]
    for option in inspect.signature(call).parameters.values():
        if option.name not in ("X", "y", "weights", "loss", "options"):
            assert kind().get_params()[option.name] == option.default
    X, y = loans(kind)
    weights = 1 + np.arange(len(y)) % 3
    options = {"n_trees": 3, "min_leaf": 2, "max_depth": 5, "seed": 4}
    options |= {"n_attributes": 3} if call is trees.forest else {"subsample": 0.7}
    model = clone(kind(**options)).fit(X, y, weights)
    assert model.model_.trees == call(X, y, weights=weights, **options, **fixed).trees
    assert model.feature_importances_.sum() == approx(1)
    assert set(X.columns[model.feature_importances_.argsort()[-2:]]) == {"duration", "housing"}


@pytest.mark.parametrize(
    "kind", [BoostingClassifier, *(pytest.param(k, marks=pytest.mark.slow) for k in CALLS)]
)
def test_it_works_in_scikit_learn_s_tools(kind):
    X, y = loans(kind)
    grid = {f"{kind.__name__.lower()}__max_depth": [0, 4]}
    search = GridSearchCV(make_pipeline(kind(n_trees=12)), grid, cv=2, error_score="raise")
    best = search.fit(X, y).best_estimator_
    assert list(search.best_params_.values()) == [4]
    falls = permutation_importance(best, X, y, n_repeats=1, random_state=0).importances_mean
    assert falls[:2].min() > 3 * falls[2:].max()
    (curve,) = partial_dependence(best, X, ["duration"], grid_resolution=3).average
    assert curve[0] < curve[1] <= curve[2] + 0.02
    homes = partial_dependence(best, X, ["housing"], categorical_features=["housing"])
    assert homes.grid_values[0][homes.average.argmax()] == X.housing.mode()[0]


def test_the_score_is_weighted_and_plots_take_the_estimator():
    X, y = loans(BoostingClassifier)
    model = BoostingClassifier(n_trees=1, max_depth=0).fit(X, y)
    right = model.predict(X) == y
    assert 0 < model.score(X, y) < 1 and model.score(X, y, sample_weight=right) == 1
    assert trees.plots.roc_area(model, X, y) == 0.5
