"""Lesson 14's exercises know the right answers and the usual wrong ones; its claims hold."""

import numpy as np
import pandas as pd
import pytest
from checkers import accepts, names_the_mistake
from lesson_text import prose

import trees
from trees.exercises import exercise
from trees.learners.forests import bootstrap
from trees_course import lesson14
from trees_course.regression_tables import flats

test_right_answers = accepts(
    [
        ("14.1", [9, 6.4, 17.4]),
        ("14.2", [8.5, 2.25]),
        ("14.3", [5.5, 3.9]),
        ("14.5", 45),
    ]
)

test_mistakes = names_the_mistake(
    [
        ("14.1", [3, 6.4, 11.4], "Square the bias"),
        ("14.1", [9, 15.4, 26.4], "around the mean"),
        ("14.1", [9, 8, 19], "not by 4"),
        ("14.1", [9, 6.4, 15.4], "noise too"),
        ("14.1", [9, 6.4, 19.4], "already a variance"),
        ("14.2", [9.25, 0.5625], "Leave it out"),
        ("14.2", [10.75, 0.5625], "the other trees"),
        ("14.2", [8.5, 14.5], "predictions first"),
        ("14.2", [8.5, 1.5], "Square the difference"),
        ("14.3", [1, 1.2], "independent"),
        ("14.3", [5, 3], "limit"),
        ("14.3", [55, 46.8], "already variances"),
        ("14.3", [6, 4.2], "1 - rho"),
        ("14.5", 101, "majority"),
        ("14.5", 156, "exchanged"),
        ("14.5", 44, "still a little cheaper"),
        ("14.5", 58, "not 2/7"),
    ]
)


def test_the_forest_for_diabetes_lies_between_the_tree_and_linear_regression():
    forest = exercise("14.4")
    assert 56 < forest.right < 63 and f"about {forest.right:.0f}." in prose(14)
    assert "square root" in forest.check(forest.right**2).message


def test_the_samples_of_the_lesson_give_the_stumps_of_the_exercise():
    X, y = flats()
    cases, random = trees.encode(X, y, regression=True), np.random.RandomState(1)
    drawn = [bootstrap(cases, random) for _ in range(3)]
    stumps = [trees.grow(X, y, "squared_error", n_min=2, max_depth=1, weights=w) for w in drawn]
    assert [times[3] for times in drawn] == [2, 0, 0]
    assert [stump.predict({"area": 60})[0] for stump in stumps] == pytest.approx([10.75, 12, 5])


def test_the_options_are_the_thresholds_that_the_lesson_applies_by_hand():
    X, y = trees.datasets.credit()
    known, new = (X[:300], y[:300]), X[300:]
    q = trees.forest(*known, 25).predict_proba(new)[:, 0]
    by_cost = trees.forest(*known, 25, costs={("bad", "good"): 5})
    by_priors = trees.forest(*known, 25, priors={"bad": 0.5, "good": 0.5})
    assert np.array_equal(by_cost.predict(new) == "bad", q > 1 / 6)
    assert np.array_equal(by_priors.predict(new) == "bad", q > np.mean(known[1] == "bad"))


def test_the_bill_counts_each_kind_of_error():
    y = pd.Series(["bad", "bad", "good", "good", "good"])
    bill = lesson14.bill({"policy": pd.Series([True, False, True, True, False])}, y)
    assert bill.loc["policy"].tolist() == [1, 2, 0.6, 1.4]
