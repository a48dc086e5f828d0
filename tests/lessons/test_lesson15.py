"""Lesson 15: its checkers, its calculations by hand, and its conclusions on other seeds."""

import numpy as np
import pandas as pd
import pytest
from checkers import accepts, names_the_mistake, refuses_variants
from lesson_text import solution
from sklearn.ensemble import AdaBoostClassifier
from sklearn.model_selection import PredefinedSplit, cross_val_predict

import trees
from trees.estimator import BoostingClassifier, ForestClassifier
from trees_course import bike_hire, lesson14, lesson15, loan_decisions
from trees_course.regression_tables import wave

test_right_answers = accepts(
    [("15.1", 158), ("15.2", [2, 6.48]), ("15.3", [6.15, 11.25]), ("15.4", 0.877)]
)

test_mistakes = names_the_mistake(
    [
        ("15.1", 320, "by the learning rate."),
        ("15.1", 146, "no mean"),
        ("15.1", 18, "the correction"),
        ("15.2", [0, 6.4], "new residual"),
        ("15.2", [2, 0.08], "not what is left"),
        ("15.2", [4, 7.2], "one more"),
        ("15.3", [5.8, 13], "learning rate"),
        ("15.3", [6.85, 7.75], "rent minus"),
        ("15.3", [7.65, 9.75], "not to the mean"),
        ("15.3", [-0.7, 3.5], "the leaves"),
        ("15.4", 0.167, "mean residual"),
        ("15.4", 0.5, "That is the sum"),
        ("15.4", -0.877, "y = 1"),
        ("15.4", 2, "two sums first"),
    ]
)
test_adaboost_weights = refuses_variants(
    "15.5",
    solution("15.5").partition("print(")[0],
    [
        ("weights[wrong].sum()", "wrong.mean()"),
        ("weights[wrong].sum()", "weights[wrong].mean()"),
        ("weights[wrong] *=", "weights[~wrong] *="),
        ("weights[wrong] *=", "weights[wrong] +="),
        ("(1 - error) / error", "1 / error"),
        ("(1 - error) / error", "np.log((1 - error) / error)"),
        ("(1 - error) / error", "np.sqrt((1 - error) / error)"),
        (" / weights.sum()", ""),
        ("weights / weights.sum()", "weights / len(weights)"),
        ("weights / weights.sum()", "np.where(wrong, 0.5 / sum(wrong), 0.5 / sum(~wrong))"),
    ],
)


def test_scikit_learn_finds_the_votes_that_were_worked_by_hand():
    ada = AdaBoostClassifier(n_estimators=3).fit(*lesson15.walks())
    assert ada.estimator_weights_ == pytest.approx(np.log([4, 13 / 3, 21 / 5]))


def test_the_package_gives_the_leaf_that_was_worked_by_hand():
    X = pd.DataFrame({"x": [0] * 10 + [1] * 10})
    model = trees.gradient_boosting(X, ["bad"] * 6 + ["good"] * 14, n_trees=1)
    assert model.trees[0].predict({"x": 0})[0] == pytest.approx(-3 / 2.1)
    assert model.predict_proba({"x": 0})[0, 1] == pytest.approx(0.67, abs=0.005)


NUMBERS = {"impurity": "squared_error"}


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Column 'weathersit'")
@pytest.mark.parametrize("first_day", [1, 2, 3])
def test_the_results_of_lessons_13_to_15_hold_on_other_test_days(first_day):
    hours, rentals = bike_hire.hours()
    out = hours.index % 4 == first_day
    X, y = hours[~out], rentals[~out]
    models = {
        "additive": bike_hire.linear(interaction=False).fit(X, y),
        "told": bike_hire.linear().fit(X, y),
        "Poisson": bike_hire.linear(poisson=True).fit(X, y),
        "tree": trees.cart(X, y, folds=X.index % 10, **NUMBERS),
        "m = 2": trees.forest(X, y, 30, 2, **NUMBERS),
        "forest": trees.forest(X, y, 30, 4, **NUMBERS),
        "stumps": trees.gradient_boosting(X, y, 1000, max_depth=1, loss="squared_error"),
        "boosting": trees.gradient_boosting(X, y, 125, max_depth=5, loss="squared_error"),
    }
    predicted = {name: model.predict(hours[out]) for name, model in models.items()}
    table = bike_hire.compare(predicted, rentals[out], against="forest")
    rmse = table["RMSE"]
    in_se = table["difference"] / table["SE"]
    assert 0 < rmse["told"] - rmse["tree"] < (rmse["additive"] - rmse["tree"]) / 2.5
    assert in_se["tree"] > 2 and in_se["m = 2"] > 2 and in_se["boosting"] < -3
    assert abs(in_se["Poisson"]) < 2 and rmse["boosting"] < rmse["Poisson"]
    assert rmse["stumps"] > 0.95 * rmse["additive"]
    assert models["forest"].oob_error ** 0.5 < rmse["forest"]


@pytest.mark.slow
def test_a_forest_of_200_trees_closes_about_a_third_of_the_gap():
    (X, y), test = bike_hire.split()
    small, large = (bike_hire.rmse(trees.forest(X, y, n, 4, **NUMBERS), *test) for n in (30, 200))
    boosted = trees.gradient_boosting(X, y, 121, max_depth=5, loss="squared_error")
    assert 0.25 < (small - large) / (small - bike_hire.rmse(boosted, *test)) < 0.4


@pytest.mark.slow
def test_on_other_folds_of_the_loans_no_boosting_clearly_beats_the_forest():
    X, y = trees.datasets.credit()
    held_out = {"cv": PredefinedSplit(trees.make_folds(y, 5, 1)), "method": "predict_proba"}
    models = {"forest": ForestClassifier()} | {
        f"depth {d}": BoostingClassifier(max_depth=d) for d in (2, 3)
    }
    q = {name: cross_val_predict(m, X, y, **held_out)[:, 0] for name, m in models.items()}
    bill = loan_decisions.bill({name: q[name] > 0.62 for name in q}, y, prior=0.05)
    assert (bill["difference"] >= -bill["SE"]).all() and (bill["mean cost"] < 0.25).all()


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Column 'weathersit'")
@pytest.mark.parametrize("seed", [0, 2, 3, 4, 5])
def test_a_large_learning_rate_overfits_soon_and_a_small_one_needs_many_rounds(seed):
    options = {"max_depth": 2, "loss": "squared_error"}
    fast, usual, slow = (
        trees.gradient_boosting(*wave(100, seed), 200, rate, **options).errors(*wave(2000, 1))
        for rate in (1, 0.1, 0.01)
    )
    assert fast.argmin() < 10 <= usual.argmin() < 100 and slow.argmin() == 199
    assert usual.min() < fast.min() < fast[-1] - 0.02


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Column 'weathersit'")
def test_adaboost_gives_much_weight_to_cases_of_a_wrong_class():
    X, y = lesson14.disc(200)
    flipped = (np.hypot(X["X1"], X["X2"]) < 0.8) != (y == "inside")
    weights = np.full(200, 1 / 200)
    for _ in range(20):
        wrong = trees.grow(X, y, max_depth=2, weights=weights).predict(X) != y
        weights = weights / np.where(wrong, 2 * weights[wrong].sum(), 2 * weights[~wrong].sum())
    assert weights[flipped].mean() > 3 * weights[~flipped].mean()
