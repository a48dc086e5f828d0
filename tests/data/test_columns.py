"""The kinds of column: numbers, categories, and identifiers that are left out."""

import datetime as dt
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from learners import column, each, each_learner, each_tree

import trees
from trees.estimator import CARTClassifier


@each_learner
def test_a_text_column_of_mostly_different_values_is_left_out(learn):
    sex = np.tile(["f", "m"], 30)
    X = pd.DataFrame({"ticket": [f"T{i % 45}" for i in range(60)], "sex": sex})
    model = learn(X, np.where((sex == "f") ^ (X.index % 45 == 7), "yes", "no"))
    assert model.attributes == ("sex",)
    assert "identifier (most values are different): 'ticket'" in repr(model)


COUNTS = [np.arange(150), np.r_[0, :149], np.r_[np.nan, :149], 50310 + 7 * np.arange(150)]
ID_NAMES = "id,PassengerId,ID_cliente,case number,Unnamed: 0,level_0,rownames,customerid,Lp.,index"


@pytest.mark.parametrize("name", ID_NAMES.split(","))
def test_whole_numbers_that_are_named_as_an_identifier_are_left_out(name):
    X, y = trees.datasets.iris()
    for cells in COUNTS:
        assert trees.encode(X.assign(**{name: cells}), y).schema.left_out == (name,)


@pytest.mark.parametrize("name", ["day", "year", "atomic_number", "paid", "X"])
def test_a_model_that_uses_any_other_column_of_row_numbers_says_so(name, tmp_path):
    X, y = trees.datasets.iris()
    some = X.sample(110, random_state=0).index
    for cells in COUNTS:
        tree = trees.grow(X.assign(**{name: cells}).loc[some], y[some])
        assert f"The model uses '{name}', which may only number the rows" in repr(tree)
    tree.save(tmp_path / "tree.json")
    assert trees.load(tmp_path / "tree.json").notes == tree.notes
    assert tree.collapse(1).notes == []


@pytest.mark.parametrize("name", ["credit", "wine", "weather_numeric"])
def test_measurements_are_not_taken_for_row_numbers(name):
    assert trees.encode(*getattr(trees.datasets, name)()).schema.numbering == ()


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


@each("grow", "c45", "naive_bayes")
def test_bare_intervals_are_ordered_values(learn):
    X = column(pd.cut(np.arange(20), 4).astype(object))
    assert trees.describe(X).kind[0] == "ordered"
    assert learn(X, X.index < 10).error(X, X.index < 10) == 0


AB = ["a", "a", "a", "b", "b", "b"]
DAY = pd.Timestamp("2024-03-01")
PAIRS = {
    "small": (0, 1e-7),
    "close": (1, 1 + 1e-9),
    "adjacent": (1.0, np.nextafter(1, 2)),
    "adjacent, rounding up": (np.nextafter(1, 2), np.nextafter(np.nextafter(1, 2), 2)),
    "tiniest": (0, 5e-324),
    "largest": (1.6e308, 1.7e308),
    "widest": (-1.7e308, 1.7e308),
    "infinite": (-np.inf, np.inf),
    "up to infinity": (1, np.inf),
    "from infinity": (-np.inf, 1),
    "large integers": (2**53 - 1, 2**53),
    "float32": (np.float32(0.1), np.float32(0.2)),
    "uint8": (np.uint8(200), np.uint8(255)),
    "decimals": (Decimal("0.1"), Decimal("0.2")),
    "booleans": (False, True),
    "dates": (dt.date(1500, 1, 1), dt.date(2024, 1, 2)),
    "microseconds": (DAY, DAY + pd.Timedelta(1, "us")),
    "zoned": (DAY.tz_localize("UTC"), DAY.tz_localize("UTC") + pd.Timedelta(1, "h")),
    "durations": (pd.Timedelta(1, "s"), pd.Timedelta(2, "s")),
    "clock times": (dt.time(9), dt.time(17, 30)),
    "periods": (pd.Period("2024-01"), pd.Period("2024-02")),
    "blank text": ("", " "),
}


@each_learner
@pytest.mark.parametrize("low, high", PAIRS.values(), ids=PAIRS)
@pytest.mark.filterwarnings("error")
def test_any_two_values_are_told_apart(learn, low, high):
    X = column([low] * 3 + [high] * 3)
    model = learn(X, AB)
    assert model.predict(X).tolist() == AB
    assert [model.explain(X.iloc[i]).prediction for i in (0, 5)] == ["a", "b"]
    assert "a" in repr(model)


@each_learner
@pytest.mark.parametrize("dtype", ["Int64", "Float32", "category", "string", "object", "Sparse"])
def test_nullable_and_other_dtypes(learn, dtype):
    X = column(pd.Series([1, 1, 1, 2, 2, 2, None]).astype(dtype))
    assert learn(X, [*AB, "b"]).predict(X[:6]).tolist() == AB


@each_learner
@pytest.mark.parametrize("dtype", ["int64", "uint64", "Int64", "object"])
def test_integers_that_a_float_cannot_hold_are_refused(learn, dtype):
    X = column(pd.Series([2**53] * 3 + [2**53 + 1] * 3, dtype=dtype))
    with pytest.raises(ValueError, match="Column 'x'.*too large"):
        learn(X, AB)


@each_learner
def test_a_second_file_may_spell_categories_as_another_type(learn):
    assert learn(column(["1"] * 3 + ["3+"] * 4), [*AB, "b"]).predict(column([1.0]))[0] == "a"
    assert learn(column(["true"] * 3 + ["false"] * 4), [*AB, "b"]).predict(column([True]))[0] == "a"
    assert learn(column([True] * 3 + [False] * 4), [*AB, "b"]).predict(column(["TRUE"]))[0] == "a"
    assert learn(column(["007"] * 3 + ["010"] * 4), [*AB, "b"]).predict(column([7]))[0] == "a"
    assert learn(column(["yes"] * 3 + ["no"] * 4), [*AB, "b"]).predict(column(["Yes "]))[0] == "a"


def test_a_spelling_that_fits_two_categories_is_unseen():
    tree = trees.grow(column(["AA"] * 3 + ["Aa"] * 4), [*AB, "b"])
    assert "unseen" in str(tree.explain({"x": "aa"}))


@each_learner
def test_an_identifier_is_left_out_and_the_display_says_so(learn):
    X, y = trees.datasets.weather()
    model = learn(X.assign(day=list("abcdefghijklmn")), y)
    assert "day" not in model.attributes
    assert "identifier (most values are different): 'day'" in repr(model)


def test_a_category_column_opts_an_identifier_in():
    X, y = trees.datasets.weather()
    assert trees.id3(X.assign(day=pd.Categorical(list("abcdefghijklmn"))), y).attributes == ("day",)


@each_tree
def test_ordered_categories_take_thresholds_in_their_own_order(learn):
    sizes = pd.Categorical(list("SSMLLL"), categories=["XS", "S", "M", "L", "XL"], ordered=True)
    tree = learn(column(sizes), AB)
    assert "x <= M" in str(tree)
    assert tree.predict(column(["XS", "XL"])).tolist() == ["a", "b"]
