"""Tables that every learner takes or refuses, in training and in prediction."""

import numpy as np
import pandas as pd
import pytest
from learners import LEARNERS, column, each_learner

import trees

X, y = trees.datasets.weather_numeric()
LONG = column(np.arange(24_000) % 7)
TABLES = {
    "no class": (X, y.mask(y.index.isin([3, 5])), "no value in rows 3, 5. Fill or drop"),
    "no class, in a list": (X, [None, *y[1:]], "no value in rows 0"),
    "no rows": (X[:0], y[:0], "no rows"),
    "no columns": (X[[]], y, "no columns"),
    "lengths": (X, y[:5], "14 rows but y has 5"),
    "indexes": (X, y[::-1], r"different indexes.*y.loc\[X.index\]"),
    "names": (X.set_axis(list("abba"), axis=1), y, "more than one column named 'b', 'a'"),
    "measurements": (X, np.linspace(0, 1, 14) // 0.1 / 7, "holds measurements"),
    "whole measurements": (LONG[:60], np.arange(60) % 45, "holds measurements"),
    "identifiers": (X, list("abcdefghijklmn"), "different value in every row"),
    "class in X": (X.assign(play=y), y, "still in X, as 'play'"),
    "class in X, renamed": (X.assign(copy=y), y.to_numpy(), "still in X, as 'copy'"),
    "number class in X": (X, X.humidity, "still in X, as 'humidity'"),
    "y is a name": (X, "play", "Pass the column itself"),
    "y is None": (X, None, "one value per row"),
    "y is a table": (X, X, "must be one column"),
    "X is a column": (X.outlook, y, "must be a table"),
    "mixed cells": (column([1.5, "?"] * 7), y, "'x' is not all numbers.*to_numeric"),
    "lists in cells": (column([[1], [2]] * 7), y, "'x' is not all numbers"),
    "complex": (column([1j, 2j] * 7), y, "'x' is not all numbers"),
    "nanoseconds": (column(pd.to_datetime([1, 2] * 7)), y, "'x' holds times too close"),
    "too many classes": (LONG, (np.arange(24_000) % 251).astype(str), "limit is 250"),
    "too many categories": (column((LONG.index // 2).astype(str)), LONG.x > 3, "limit is 10,000"),
}


@pytest.mark.parametrize("X, y, message", TABLES.values(), ids=TABLES)
def test_every_learner_refuses_a_bad_table(X, y, message):
    for learn in [*LEARNERS.values(), trees.cart, trees.splits, trees.c45_splits]:
        with pytest.raises(ValueError, match=message):
            learn(X, y)


@each_learner
@pytest.mark.parametrize(
    "trained, given",
    [
        ([0, 1], ["1,5"]),
        ([0, 1], pd.to_datetime(["2024-01-01"])),
        ([False, True], ["yes"]),
        (pd.to_datetime(["2024-01-01", "2024-06-01"]), [45000]),
        (pd.to_datetime(["2024-01-01", "2024-06-01"]), ["01/02/2024"]),
    ],
)
def test_a_column_of_another_kind_is_refused_at_prediction(learn, trained, given):
    model = learn(column(trained), ["a", "b"])
    with pytest.raises(ValueError, match="Column 'x' should hold"):
        model.predict(column(given))


AB = ["a", "a", "a", "b", "b", "b"]


@each_learner
def test_columns_are_matched_by_name(learn):
    X, y = trees.datasets.weather_numeric()
    model = learn(X, y)
    assert model.predict(X.iloc[:, ::-1].assign(extra=0)).tolist() == model.predict(X).tolist()
    assert model.predict(X[list(model.attributes)]).tolist() == model.predict(X).tolist()
    assert model.predict_proba(X[:0]).shape == (0, 2)
    with pytest.raises(ValueError, match=f"needs the column '{model.attributes[0]}'"):
        model.predict(X.drop(columns=model.attributes[0]))


@each_learner
@pytest.mark.parametrize(
    "index", [[9, 9, 9, 0, 0, 0], list("zyxwvu"), pd.MultiIndex.from_product([[1, 0], [5, 3, 4]])]
)
@pytest.mark.parametrize("name", [0, ("two", "parts"), "", 1.5])
def test_any_index_and_any_column_name(learn, index, name):
    X = pd.DataFrame({name: [0, 0, 0, 1, 1, 1]}, index=index)
    model = learn(X, y := pd.Series(AB, index=index))
    assert model.error(X, y) == 0 and model.explain(X.iloc[5]).prediction == "b"


@each_learner
def test_arrays_and_lists_go_by_position(learn):
    rows = [[5, "p"]] * 3 + [[5, "q"]] * 3
    model = learn(rows, AB)
    assert model.predict(np.array(rows, dtype=object)).tolist() == AB
    assert model.explain(rows[5]).prediction == "b"
    with pytest.raises(ValueError, match="1 columns, but the training table had 2"):
        model.predict([[5]])
