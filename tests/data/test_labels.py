"""The target: what counts as a class, and how classes come back."""

import numpy as np
import pandas as pd
import pytest
from learners import column, each_learner

import trees
from trees.estimator import BoostingClassifier, CARTClassifier

random = np.random.RandomState(0)
ROWS = column(random.rand(400))


@pytest.mark.parametrize(
    "y",
    [
        random.randint(25, 240, 400).astype(float),
        random.randint(12, 31, 400),
        random.randint(-5, 35, 400),
        random.normal(15, 5, 400).round().clip(0, 30),
        random.randint(0, 21, 400),
        random.randint(1, 27, 400).astype(float),
        random.zipf(1.5, 400).clip(max=28),
        np.arange(400) % 13,
    ],
)
@pytest.mark.filterwarnings("error")
def test_over_twelve_whole_values_are_ambiguous_unless_the_caller_says_which(y):
    with pytest.raises(ValueError, match='measurements.*impurity="squared_error".*category'):
        trees.grow(ROWS, y)
    assert len(trees.grow(ROWS, pd.Categorical(y), max_depth=1).classes) == len(set(y))
    assert list(CARTClassifier(max_depth=1, alpha=0).fit(ROWS, y).classes_) == sorted(set(y))


@pytest.mark.parametrize("y", [np.arange(400) % 12, random.choice([10, 20, 35, 1990], 400)])
def test_a_few_codes_are_classes(y):
    assert len(trees.grow(ROWS, y, max_depth=1).classes) == len(set(y))


@pytest.mark.parametrize("y", [np.arange(400) % 300, random.rand(400)])
def test_the_advice_names_the_option_that_the_call_has(y):
    for call, option in [
        (trees.forest, 'impurity="squared_error"'),
        (trees.c45, "in cart, grow or forest"),
        (trees.gradient_boosting, 'loss="squared_error"'),
        (trees.explore.boosting, 'loss="squared_error"'),
        (BoostingClassifier().fit, "BoostingRegressor"),
        (lambda X, y: trees.make_folds(y), "regression=True"),
    ]:
        with pytest.raises(ValueError, match=option):
            call(ROWS, y)
    with pytest.raises(ValueError, match='With loss="squared_error", y must hold finite numbers'):
        trees.gradient_boosting(ROWS, ["a", "b"] * 200, loss="squared_error")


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
