"""The target: what counts as a class, and how classes come back."""

import numpy as np
import pandas as pd
import pytest
from learners import column, each_learner

import trees
from trees.estimator import CARTClassifier

random = np.random.RandomState(0)
ROWS = column(random.rand(400))


@pytest.mark.parametrize(
    "y",
    [
        random.randint(25, 240, 400).astype(float),
        random.randint(12, 31, 400),
        random.randint(-5, 35, 400),
        random.normal(15, 5, 400).round().clip(0, 30),
    ],
)
def test_whole_measurements_point_to_regression(y):
    with pytest.raises(ValueError, match='measurements.*impurity="squared_error"'):
        trees.grow(ROWS, y)
    assert len(trees.grow(ROWS, pd.Categorical(y), max_depth=1).classes) == len(set(y))


@pytest.mark.parametrize(
    "y",
    [
        random.randint(1, 27, 400).astype(float),
        random.zipf(1.5, 400).clip(max=20),
        random.choice([10, 20, 35, 1990], 400),
    ],
)
def test_codes_are_classes(y):
    assert len(trees.grow(ROWS, y, max_depth=1).classes) == len(set(y))


def test_ages_from_zero_get_the_advice_too():
    ages = np.arange(400) % 57
    with pytest.raises(ValueError, match="holds measurements"):
        trees.grow(ROWS[:200], ages[:200])
    with pytest.warns(UserWarning, match='may hold measurements.*"squared_error"'):
        assert len(trees.grow(ROWS, ages, max_depth=1).classes) == 57


@pytest.mark.parametrize("respelt", [["NO", "YES"], ["no.", "yes"], ["no", " Yes"], ["nie", "tak"]])
def test_classes_spelt_otherwise_are_refused_with_both_spellings(respelt):
    X, y = trees.datasets.weather()
    other = y.map(dict(zip(["no", "yes"], respelt, strict=True)))
    for score in trees.id3(X, y).error, lambda *test: trees.cart(X, y, test=test):
        with pytest.raises(
            ValueError, match="y holds '.*', but the model's classes are 'no', 'yes'"
        ):
            score(X, other)


def test_a_class_that_is_really_new_counts_as_errors_and_is_named():
    X, y = trees.datasets.weather()
    with pytest.warns(UserWarning, match="y holds 'maybe'.*2 rows"):
        assert trees.id3(X, y).error(X, ["maybe", "maybe", *y[2:]]) == 2 / 14


@pytest.mark.parametrize("wrap", [pd.DataFrame, np.asarray])
@pytest.mark.parametrize("dtype", [int, float, bool])
def test_a_numeric_class_column_left_in_x_is_refused(wrap, dtype):
    y = random.randint(2, size=400)
    with pytest.raises(ValueError, match="still in X"):
        trees.grow(wrap(ROWS.assign(passed=y.astype(dtype))), y)


def test_intervals_as_classes_can_be_scored():
    y = pd.cut(ROWS.x, 3)
    assert CARTClassifier(alpha=0).fit(ROWS, y).score(ROWS, y) == 1


@each_learner
@pytest.mark.parametrize("dtype", [None, "category", "object"])
@pytest.mark.parametrize(
    "a, b", [(3, 10), (False, True), (1.0, 2.0), (1, "one"), ("NA", "None"), (2**60, 2**60 + 1)]
)
def test_classes_come_back_as_they_went_in(learn, a, b, dtype):
    X, y = column([0, 0, 0, 7, 7, 7]), pd.Series([a] * 3 + [b] * 3, dtype=dtype)
    model = learn(X, y)
    assert [(c, type(c)) for c in model.predict(X[2:4]).tolist()] == [(a, type(a)), (b, type(b))]
    assert model.error(X, y) == 0
