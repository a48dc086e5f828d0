"""Tables that would give a wrong answer in silence get the right one, a warning or an error."""

import numpy as np
import pandas as pd
import pytest
from learners import column, each, each_learner

import trees
from trees.estimator import CARTClassifier

random = np.random.RandomState(0)
ROWS = column(random.rand(400))


@each_learner
def test_a_text_column_of_mostly_different_values_is_left_out(learn):
    sex = np.tile(["f", "m"], 30)
    X = pd.DataFrame({"ticket": [f"T{i % 45}" for i in range(60)], "sex": sex})
    model = learn(X, np.where((sex == "f") ^ (X.index % 45 == 7), "yes", "no"))
    assert model.attributes == ("sex",)
    assert "identifier (most values are different): 'ticket'" in repr(model)


@pytest.mark.parametrize("name", ["id", "PassengerId", "ID_cliente", "case number"])
def test_whole_numbers_that_are_named_as_an_identifier_are_left_out(name):
    X, y = trees.datasets.iris()
    X[name] = 50310 + 7 * X.index
    assert trees.c45(X, y).schema.left_out == (name,)


@pytest.mark.parametrize(
    ("name", "cells"),
    [("id", [1, 2] * 6), ("id", np.arange(12.0)), ("paid", range(12)), ("no_of_days", range(12))],
)
def test_other_numbers_are_attributes(name, cells):
    assert trees.describe(pd.DataFrame({name: cells})).kind[0] == "numeric"


def test_the_estimator_keeps_ten_countries_in_nineteen_rows():
    X = column([f"country {i // 2}" for i in range(19)])
    y = X.index // 2 % 2
    assert CARTClassifier(alpha=0).fit(X, y).score(X, y) == 1


def test_capitals_matter_in_codes_and_not_in_words():
    tree = trees.grow(column(["AA", "Bb", "Vigo"] * 3), list("abc") * 3)
    with pytest.warns(UserWarning, match="holds 'aa' in 1 of 2 rows"):
        assert tree.predict(column(["aa", "VIGO"]))[1] == "c"


def test_a_categorical_s_own_order_is_kept():
    cells = pd.Categorical(list("pq") * 3, ["z", "q", "p"])
    assert trees.grow(column(cells), list("ab") * 3).schema["x"].values == ("q", "p")


@pytest.mark.parametrize("values", ["aabbccddef", "abcdefghij" * 2, "abc"])
def test_a_column_with_few_values_or_enough_repeats_stays(values):
    assert trees.describe(column(list(values))).kind[0] == "nominal"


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


@each_learner
def test_unseen_categories_get_a_warning_with_the_column_the_values_and_the_rows(learn):
    model = learn(column(list("ppqq")), list("aabb"))
    with pytest.warns(UserWarning, match="'x' holds 'r', 's' in 3 of 6 rows") as caught:
        model.predict(column(["p", "r", "s", "r", None, "q "]))
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.filterwarnings("error")
def test_missing_values_and_explanations_get_no_warning():
    tree = trees.grow(column(list("ppqq")), list("aabb"), n_min=2)
    assert tree.predict(column(["q", None])).tolist() == ["b", "a"]
    assert "unseen" in str(tree.explain({"x": "r"}))


@pytest.mark.parametrize("wrap", [pd.DataFrame, np.asarray])
@pytest.mark.parametrize("dtype", [int, float, bool])
def test_a_numeric_class_column_left_in_x_is_refused(wrap, dtype):
    y = random.randint(2, size=400)
    with pytest.raises(ValueError, match="still in X"):
        trees.grow(wrap(ROWS.assign(passed=y.astype(dtype))), y)


@each("grow", "c45", "naive_bayes")
def test_bare_intervals_are_ordered_values(learn):
    X = column(pd.cut(np.arange(20), 4).astype(object))
    assert trees.describe(X).kind[0] == "ordered"
    assert learn(X, X.index < 10).error(X, X.index < 10) == 0


def test_intervals_as_classes_can_be_scored():
    y = pd.cut(ROWS.x, 3)
    assert CARTClassifier(alpha=0).fit(ROWS, y).score(ROWS, y) == 1


def test_trees_that_would_predict_differently_are_not_equal():
    X, y = trees.datasets.iris()
    tree = trees.grow(X, y, max_depth=1)
    assert tree == trees.grow(X, y, max_depth=1) != trees.grow(X, y, max_depth=1, surrogates=True)
    assert tree != tree.relabel(priors=dict(zip(tree.classes, [0.4, 0.35, 0.25], strict=True)))


def test_the_columns_of_surrogates_may_be_absent():
    X, y = trees.datasets.votes()
    fit = trees.cart(X, y)
    asked = list({question.attribute for question in fit.tree.questions if question})
    emptied = X[asked].reindex(columns=X.columns)
    assert len(asked) < len(fit.attributes)
    assert (fit.predict(X[asked]) == fit.predict(emptied)).all()
    assert str(fit.explain(X[asked].iloc[2])) == str(fit.explain(emptied.iloc[2]))
    with pytest.raises(ValueError, match=f"needs the column '{asked[0]}'"):
        fit.predict(X.drop(columns=asked[0]))
