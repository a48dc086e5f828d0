"""Lesson 15's exercises know the right answers and the usual wrong ones; its sums hold."""

import numpy as np
import pandas as pd
import pytest
from checkers import accepts, names_the_mistake, refuses_variants
from lesson_text import solution
from sklearn.ensemble import AdaBoostClassifier

import trees
from trees_course import lesson15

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
