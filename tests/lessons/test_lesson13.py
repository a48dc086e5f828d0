"""Lesson 13's exercises know the right answers and the usual wrong ones; its claims hold."""

import numpy as np
import pandas as pd
import pytest
from checkers import accepts, names_the_mistake, refuses_variants
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.tree import DecisionTreeRegressor

import trees
from trees_course import bike_hire
from trees_course.regression_tables import flats, wave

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


@pytest.mark.parametrize("poisson", [False, True])
def test_only_a_linear_model_that_is_told_the_interaction_recovers_it(poisson):
    X = bike_hire.hours()[0].iloc[::5]
    total = 1 + (X["hr"] == 8) * X["workingday"] + X["temp"] ** 2
    y = 100 * (np.exp(total) if poisson else total)
    told, untold = (bike_hire.linear(knows, poisson).fit(X, y) for knows in (True, False))
    assert bike_hire.rmse(told, X, y) < 0.1 and bike_hire.rmse(untold, X, y) > 5


def test_the_standard_error_is_the_spread_of_the_difference_over_new_days():
    random = np.random.RandomState(0)
    y = pd.Series(0.0, np.repeat(range(60), 10))

    def misses():  # the hours of a day are alike, and so are the two models
        of_day = random.normal(size=(2, 60)).repeat(10, axis=1)
        return {"a": of_day[0], "b": of_day[0] + 0.3 * of_day[1]}

    def difference(miss):
        return np.mean(miss["b"] ** 2) ** 0.5 - np.mean(miss["a"] ** 2) ** 0.5

    miss = misses()
    found = bike_hire.compare(miss, y, against="a").loc["b"]
    assert found["difference"] == pytest.approx(difference(miss))
    assert found["SE"] == pytest.approx(np.std([difference(misses()) for _ in range(500)]), rel=0.3)


def test_one_wrong_target_decides_the_split_wherever_it_is():
    X, y = flats()
    for flat, limit in (0, 35), (5, 75):
        mistyped = y.mask(X.index == flat, 10 * y)
        assert (
            trees.grow(X, mistyped, "squared_error", max_depth=1).root.question.threshold == limit
        )


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_on_the_patients_linear_regression_beats_trees_of_any_depth(seed):
    X, y = trees.datasets.diabetes()
    folds = KFold(5, shuffle=True, random_state=seed)
    models = {
        depth: DecisionTreeRegressor(max_depth=depth, min_samples_leaf=20) for depth in range(1, 7)
    }
    models["linear"] = LinearRegression()
    predicted = {name: cross_val_predict(m, X, y, cv=folds) for name, m in models.items()}
    table = bike_hire.compare(predicted, y, against="linear").drop("linear")
    assert (table["difference"] > 2 * table["SE"]).all()
