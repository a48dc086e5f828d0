"""Saved models: they come back whole, and a bad file gets a clear error."""

import datetime as dt
import gzip
import hashlib
import json
from decimal import Decimal
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from learners import LEARNERS, column
from strategies import tables

import trees
from trees.saving.records import KINDS

pytestmark = pytest.mark.filterwarnings("ignore:Column .* holds")
STORED = Path(__file__).parents[1] / "stored" / "models"
MODELS = LEARNERS | {
    "cart": partial(trees.cart, folds=2, surrogates=True),
    "c50 boosted": partial(trees.c50, trials=3, min_cases=1),
    "c50 rules": partial(trees.c50, rules=True, min_cases=1),
    "forest": partial(trees.forest, n_trees=2),
}


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("models") / "model.json"


def assert_comes_back(model, X, file):
    model.save(file)
    json.loads(file.read_text(), parse_constant=pytest.fail)  # no NaN or Infinity: strict JSON
    loaded = trees.load(file)
    assert (type(loaded), loaded.schema, repr(loaded)) == (type(model), model.schema, repr(model))
    assert repr(loaded.predict(X).tolist()) == repr(model.predict(X).tolist())
    assert model.is_regression or (loaded.predict_proba(X) == model.predict_proba(X)).all()
    assert repr(loaded.explain(X.iloc[0])) == repr(model.explain(X.iloc[0]))
    assert repr(getattr(loaded, "table", None)) == repr(getattr(model, "table", None))
    assert not hasattr(model, "importance") or loaded.importance().equals(model.importance())
    assert not isinstance(model, trees.Tree) or loaded == model


@pytest.mark.parametrize("name", MODELS)
@settings(max_examples=settings().max_examples // 5)
@given(tables(rows=(6, 12, 30)))
def test_every_model_comes_back(name, file, table):
    X, y = table
    assert_comes_back(MODELS[name](X[1:], y[1:]), X, file)


@pytest.mark.parametrize("name", ["grow", "cart", "forest"])
def test_regression_weights_priors_and_costs_come_back(name, file):
    X, y = trees.datasets.diabetes()
    learn = partial(MODELS[name], max_depth=3, weights=X.bmi)
    assert_comes_back(learn(X, y, impurity="squared_error"), X, file)
    rule = {"priors": {False: 0.2, True: 0.8}, "costs": {(False, True): 3}}
    assert_comes_back(learn(X, y > 140, **rule), X, file)


@pytest.mark.parametrize(
    "values",
    [
        [False, True],
        [2**70, 2**71],
        [-np.inf, np.inf],
        ["1", "słoneczna\n"],
        [b"a", b"b"],
        [Decimal("0.1"), Decimal("0.2")],
        [dt.date(2024, 1, 1), dt.date(2024, 6, 1)],
        [dt.time(9), dt.time(17, 30)],
        pd.to_datetime(["2024-01-01", "2024-06-01"]).tz_localize("Europe/Warsaw"),
        pd.to_datetime(["2024-01-01T00:00+02:00", "2024-06-01T00:00+02:00"]),
        pd.to_timedelta([1, 90], unit="min"),
        pd.period_range("2024", periods=2, freq="Q"),
        pd.interval_range(0, 2),
    ],
    ids=lambda values: type(values[0]).__name__,
)
def test_any_value_comes_back_as_a_name_a_cell_and_a_class(values, file):
    X = column(values).set_axis([values[0]], axis=1)
    for table in X, X.astype("category"):
        assert_comes_back(trees.grow(table, pd.Categorical(values), n_min=2), table, file)


def test_what_cannot_be_saved_leaves_the_old_file(file):
    file.write_text("old")
    with pytest.raises(ValueError, match="a complex, which cannot be saved"):
        trees.grow(column([1, 2]), [1j, 2j]).save(file)
    assert file.read_text() == "old"


@pytest.mark.parametrize("name", MODELS)
def test_the_training_table_is_not_in_the_file(name, file):
    X = column([*range(20), 0.1234567, *range(50, 70)])
    MODELS[name](X, ["a"] * 21 + ["b"] * 20).save(file)
    assert "1234567" not in file.read_text()


def resealed(text, change):
    """The file after a deliberate change, with a checksum to match."""
    whole = json.loads(text)
    change(whole["model"])
    text = json.dumps({key: whole[key] for key in ("schema", "model")}, sort_keys=True)
    whole["sha256"] = hashlib.sha256(text.encode()).hexdigest()
    return json.dumps(whole)


@pytest.mark.parametrize(
    "damage, message",
    [
        (lambda text: text[:-40], "damaged, or is not a saved model"),
        (lambda text: "", "not a saved model"),
        (lambda text: "[" * 10**5, "not a saved model"),
        (lambda text: '{"cells": []}', "not a saved model"),
        (lambda text: text.replace("2.45", "2.46"), "changed since it was saved"),
        (lambda text: text.replace('"version":1', '"version":2'), "newer release.*update"),
        (partial(resealed, change=lambda tree: tree.update({"is": "os.system"})), "damaged"),
        (partial(resealed, change=lambda tree: tree.pop("gains")), "damaged"),
        (partial(resealed, change=lambda tree: tree["parents"]["array"][2].reverse()), "a tree"),
    ],
)
def test_a_bad_file(damage, message, file):
    trees.grow(*trees.datasets.iris()).save(file)
    file.write_text(damage(file.read_text()))
    with pytest.raises(ValueError, match=message):
        trees.load(file)


def test_a_file_may_be_laid_out_anew(file):
    tree = trees.grow(*trees.datasets.iris())
    tree.save(file)
    laid_out = json.dumps(json.loads(file.read_text()), indent=2, sort_keys=True)
    file.write_text(laid_out, encoding="utf-8-sig", newline="\r\n")
    assert trees.load(file) == tree


def test_the_files_of_format_1_still_load_and_predict_as_they_did():
    X, _ = trees.datasets.weather_numeric()
    X = pd.concat([X, X.mask(np.eye(14, 4, dtype=bool))[:4]])
    expected = json.loads((STORED / "predictions.json").read_text())
    texts = "".join((STORED / f"{name}.json").read_text() for name in expected)
    assert [name for name in KINDS if f'"is":"{name}"' not in texts] == []
    for name, predictions in expected.items():
        model = trees.load(STORED / f"{name}.json")
        found = model.predict(X) if model.is_regression else model.predict_proba(X)[:, 0]
        assert found == pytest.approx(predictions)


def test_a_name_that_ends_in_gz_is_compressed(tmp_path):
    forest, small, plain = (
        trees.forest(*trees.datasets.votes(), 3),
        tmp_path / "f.gz",
        tmp_path / "f",
    )
    forest.save(small)
    forest.save(plain)
    assert gzip.decompress(small.read_bytes()) == plain.read_bytes()
    assert trees.load(small).trees == forest.trees
    small.write_bytes(small.read_bytes()[:-20])
    with pytest.raises(ValueError, match="damaged"):
        trees.load(small)


def test_a_gz_file_is_not_unpacked_past_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(trees.saving, "MOST_UNPACKED", 10_000)
    (tmp_path / "f.gz").write_bytes(gzip.compress(b" " * 10**7)[:-20])  # its end is never read
    with pytest.raises(ValueError, match="limit of 10,000 unpacked bytes.*gunzip"):
        trees.load(tmp_path / "f.gz")


@pytest.mark.parametrize("name", [np.nan, ("a", np.nan)], ids=str)
def test_a_column_with_no_name_is_refused_when_saved(name, file):
    X = column([1, 2]).set_axis(pd.Index([name], dtype=object, tupleize_cols=False), axis=1)
    with pytest.raises(ValueError, match="A column is named .* Rename it"):
        trees.id3(X, ["a", "b"]).save(file)
