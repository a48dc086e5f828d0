"""Lesson 13's exercises know the right answers and the usual wrong ones; its claims hold."""

import numpy as np
import pandas as pd
import pytest
from checkers import accepts, names_the_mistake, refuses_variants
from sklearn.linear_model import LinearRegression

import trees
from trees_course import bike_hire, lesson13
from trees_course.regression_tables import wave

test_right_answers = accepts(
    [
        ("13.1", 3.125),
        ("13.2", 0.5),
        ("13.3", ["north", "centre"]),
        ("13.5", [255, 300]),
    ]
)

test_mistakes = names_the_mistake(
    [
        ("13.1", 11 - (2.25 + 10.6875) / 2, "Weight them"),
        ("13.1", 7.875, "that is left"),
        ("13.1", 18.75, "sum of squares"),
        ("13.1", 13.2 - 4.5 / 3 - 14.25 * 2 / 3, "n - 1"),
        ("13.2", 1 / 3, "two leaves"),
        ("13.2", 1, "extra leaves"),
        ("13.2", 2, "not of 50"),
        ("13.2", 100, "Divide by 200"),
        ("13.3", {"centre"}, "is small"),
        ("13.3", {"east", "south"}, "the side that has centre"),
        ("13.5", [400, 400], "trend"),
        ("13.5", [300, 300], "ten years"),
        ("13.5", [250, 300], "Which leaf"),
    ]
)

test_r_squared = refuses_variants(
    "13.4",
    """
    import numpy as np
    def r_squared(true, predicted):
        true, predicted = np.array(true), np.array(predicted)
        return 1 - np.mean((true - predicted) ** 2) / np.var(true)
    """,
    [
        ("1 - ", ""),
        ("np.mean", "np.sum"),
        ("np.mean((true - predicted) ** 2)", "np.var(true - predicted)"),
        ("np.var(true)", "np.var(predicted)"),
        ("np.var(true)", "np.var(true, ddof=1)"),
        ("np.var(true)", "np.std(true)"),
        ("np.var(true)", "np.mean((true - predicted.mean()) ** 2)"),
        ("return 1 -", "return np.corrcoef(true, predicted)[0, 1] ** 2 + 0 *"),
    ],
)


def test_a_leaf_for_each_case_doubles_the_noise():
    tree = trees.grow(*wave(1500), "squared_error", n_min=2)
    assert tree.error(*wave(5000, seed=1)) == pytest.approx(2 * 0.3**2, rel=0.15)


def test_the_short_formula_gives_the_gain():
    X, y = wave(40)
    root = trees.grow(X, y, "squared_error", max_depth=1).root
    left, right = root.children
    short = left.share * right.share * (left.label - right.label) ** 2
    assert short == pytest.approx(np.var(y) - left.risk - right.risk)


def test_the_bicycles_are_split_by_whole_days():
    (X, y), (X_test, y_test) = bike_hire.split()
    assert set(X.index).isdisjoint(X_test.index)
    assert (len(X), len(X_test)) == (6482, 2163)
    assert y.sum() + y_test.sum() == trees.datasets.bikes()[1].sum()


def test_the_days_in_the_pictures_are_test_days_with_the_right_dates():
    _, (X, _) = bike_hire.split()
    for day, title in bike_hire.DATES.items():
        date = pd.Timestamp("2010-12-31") + pd.Timedelta(days=day)
        assert title.startswith(date.day_name()[:3])
        assert f"{date.day} {date.month_name()[:3]}" in title
        assert (X.loc[day, "weathersit"].str.contains("rain").mean() > 0.5) == ("rain" in title)


def test_linear_regression_agrees_with_scikit_learn_on_one_day():
    (X, y), (X_test, _) = bike_hire.split()
    terms = pd.get_dummies(pd.concat([X, X_test[:24]]).astype({"hr": str}), dtype=float)
    theirs = LinearRegression().fit(terms[:-24], y).predict(terms[-24:])
    assert lesson13.Linear(X, y, nominal=["hr"]).predict(X_test[:24]) == pytest.approx(theirs)
