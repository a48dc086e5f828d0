"""Lesson 15: its checkers, its calculations by hand, and its conclusions on other seeds."""

import numpy as np
import pandas as pd
import pytest
from checkers import accepts, names_the_mistake, refuses_variants
from lesson_text import solution
from sklearn.ensemble import AdaBoostClassifier

import trees
from trees_course import bike_hire, lesson13, lesson14, lesson15
from trees_course.bike_hire import rmse
from trees_course.regression_tables import wave

test_right_answers = accepts(
    [("15.2", 0.73), ("15.2", 0.7309), ("15.3", [6.15, 11.25]), ("15.4", 0.877)]
)
test_mistakes = names_the_mistake(
    [
        ("15.2", 3.66, "negative"),
        ("15.2", 4.81, "logarithm of each"),
        ("15.2", 0.37, "halve"),
        ("15.2", 0.32, "base 10"),
        ("15.2", 1.05, "base 2"),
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
    "15.1",
    solution("15.1").partition("print(")[0],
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
test_early_stopping = refuses_variants(
    "15.5",
    solution("15.5").partition("print(")[0],
    [
        ("error < errors[best]", "error <= errors[best]"),
        ("error < errors[best]", "error < errors[k - 1]"),
        (">= patience", "> patience"),
        (">= patience", ">= 1"),
        ("k - best", "k"),
        ("break", "pass"),
        ("best + 1", "best"),
        ("best + 1", "k + 1"),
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


def bicycles(held_out):
    X, y = bike_hire.hours()
    out = held_out(X)
    return (X[~out], y[~out]), (X[out], y[out])


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:Column 'weathersit'")
@pytest.mark.parametrize("first_day", [1, 2, 3])
def test_each_method_earns_its_gain_on_other_test_days(first_day):
    (X, y), test = bicycles(lambda X: X.index % 4 == first_day)
    linear = rmse(lesson13.Linear(X, y, nominal=["hr"]), *test)
    tree = rmse(trees.cart(X, y, folds=X.index % 10, **NUMBERS), *test)
    default, forest = (trees.forest(X, y, 30, m, **NUMBERS) for m in (2, 4))
    stumps, boosted = (
        rmse(trees.gradient_boosting(X, y, rounds, max_depth=depth, loss="squared_error"), *test)
        for rounds, depth in [(1000, 1), (125, 5)]
    )
    assert boosted < rmse(forest, *test) < tree < linear < 1.05 * stumps
    assert rmse(forest, *test) < rmse(default, *test) - 3
    assert forest.oob_error**0.5 < rmse(forest, *test)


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
