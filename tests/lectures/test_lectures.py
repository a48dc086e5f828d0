"""The lectures' numbers, and those of the literature behind them."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import trees
from trees.lectures import allende, reproduce, status


def read(name):
    return pd.read_csv(Path(__file__).parent / name, dtype=str, index_col="id")


CLAIMS, LITERATURE = read("claims.csv"), read("literature.csv")["correct"]


def six_decimals(text):
    return pytest.approx(float(text), abs=5.1e-7, rel=0)


@pytest.fixture(scope="module")
def table():
    return reproduce().set_index("id")


def test_the_table_has_each_of_the_187_claims_once():
    table = trees.lectures.reproduce()
    assert list(table.columns) == ["id", "claim", "printed", "computed", "status"]
    assert len(table) == 187 and table["id"].tolist() == CLAIMS.index.tolist()
    assert table.notna().all().all()


@pytest.mark.parametrize("key", CLAIMS.index)
def test_claim(table, key):
    ours, right = table.loc[key], CLAIMS.loc[key]
    is_number = right["correct"].replace(".", "").isdigit()
    assert ours["computed"] == (six_decimals(right["correct"]) if is_number else right["correct"])
    assert (ours["printed"], ours["status"]) == (right["printed"], right["status"])


def test_the_package_ships_printed_values_only():
    files = Path(trees.lectures.__file__).parent.glob("*.csv")
    assert [list(pd.read_csv(file).columns) for file in files] == [["id", "printed", "section"]]


def test_the_values_follow_the_raw_table(table, monkeypatch):
    X, y = trees.datasets.weather()
    y[1] = "no"  # a rainy, mild, humid, calm day
    X.loc[1, "windy"] = "true"  # which leaves the tree's shape as it was
    monkeypatch.setattr(trees.datasets, "weather", lambda: (X, y))
    changed = reproduce().set_index("id")
    assert changed.loc["quintana.counts.weather", "computed"] == "yes=8 no=6"
    for key in [
        "kotowski.info.weather",
        "quintana.gain.windy",
        "quintana.oner.outlook.rainy.class",
    ]:
        assert (table.loc[key, "status"], changed.loc[key, "status"]) == ("exact", "erratum")


def test_the_values_follow_the_given_figures(monkeypatch):
    monkeypatch.setattr(allende, "MAJORITY", 0.65)
    monkeypatch.setattr(allende, "STANDARD_ERROR", 0.02)
    computed = {key: value for key, _, value in allende.claims()}
    assert (computed["node5.decision"], computed["ex1.choice"]) == ("split", "T2")


@pytest.mark.parametrize(
    ("printed", "computed", "expected"),
    [
        ("0.247", 0.24675, "exact"),
        ("0.246", 0.24675, "rounding"),
        ("0.248", 0.24675, "erratum"),
        ("0.2", 0.24675, "exact"),
        ("0.20", 0.24675, "erratum"),  # a printed zero is a digit
        ("0.13", 0.125, "exact"),  # a half may go either way
        ("0.12", 0.125, "exact"),
        ("0.246", 0.247, "erratum"),
        ("5/14", 5 / 14, "exact"),
        ("5/14", 0.357, "rounding"),
        ("5/14", 4 / 14, "erratum"),
        ("0", 1e-16, "exact"),
        ("0", 0.4, "erratum"),
        ("T6", "T6", "exact"),
        ("T6", "T2", "erratum"),
        ("0.5", float("nan"), "erratum"),
    ],
)
def test_status(printed, computed, expected):
    assert status(printed, computed) == expected


@pytest.mark.parametrize(
    ("m", "temperature", "humidity"),  # the cuts, or how many there are, and the errors
    [
        (1, (7, 1), (4, 2)),
        (2, ((70.5, 73.5, 84), 3), ((82.5, 95.5), 3)),
        (3, ((77.5,), 5), ((82.5, 95.5), 3)),
        (4, ((84,), 4), ((82.5, 95.5), 3)),
        (5, ((77.5,), 5), ((82.5,), 4)),
        (6, ((77.5,), 5), ((82.5,), 4)),
        (7, ((77.5,), 5), ((88,), 4)),
    ],
)
def test_one_rule_cuts_for_each_bucket_size(m, temperature, humidity):
    model = trees.one_rule(*trees.datasets.weather_numeric(), min_bucket=m)
    for name, expected in {"temperature": temperature, "humidity": humidity}.items():
        cuts = model.stumps[name].root.question.thresholds
        assert (len(cuts) if m == 1 else cuts, model.errors[name]) == expected


@pytest.mark.parametrize("name", ["temperature", "humidity"])
def test_one_rule_errors_of_the_textbook(name):
    model = trees.one_rule(*trees.datasets.weather_numeric())
    assert model.errors[name] == float(LITERATURE[f"oner.{name}.errors"])


def as_sets(rules):
    """Rules such as 'a=x & b=y -> c', with the order of the conditions forgotten."""
    parts = (rule.split(" -> ") for rule in rules)
    return {(frozenset(premise.split(" & ")), label) for premise, label in parts}


def spelled(model):
    rules = (f"{rule.premise} -> {rule.label}" for rule in model.rules())
    return [rule.replace(" = ", "=").replace(" and ", " & ") for rule in rules]


PUBLISHED = [LITERATURE[f"prism.rule{k}"] for k in range(1, 10)]


def test_prism_finds_the_nine_published_rules():
    rules = spelled(trees.prism(*trees.datasets.contact_lenses()))
    assert len(rules) == float(LITERATURE["prism.rules"])
    assert as_sets(rules) == as_sets(PUBLISHED)


@pytest.mark.parametrize(
    ("kind", "load", "temperature", "humidity"),
    [
        ("nominal", trees.datasets.weather, "cool", "high"),
        ("numeric", trees.datasets.weather_numeric, 66, 90),
    ],
)
def test_naive_bayes_on_the_textbook_day(kind, load, temperature, humidity):
    day = {"outlook": "sunny", "temperature": temperature, "humidity": humidity, "windy": "true"}
    working = trees.naive_bayes(*load(), smoothing=0).explain(day).table
    assert working.loc["probability", "yes"] == six_decimals(LITERATURE[f"bayes.{kind}.yes"])
    for label, score in working.loc["product"].items():
        assert score == six_decimals(LITERATURE[f"bayes.{kind}.{label}.score"])


@pytest.mark.parametrize("label", ["yes", "no"])
@pytest.mark.parametrize("name", ["temperature", "humidity"])
def test_naive_bayes_normal_densities(name, label):
    day = {"outlook": "sunny", "temperature": 66, "humidity": 90, "windy": "true"}
    model = trees.naive_bayes(*trees.datasets.weather_numeric(), smoothing=0)
    ours = model.table.loc[name, label].to_dict()
    ours["density"] = model.explain(day).table.loc[f"{name} = {day[name]}", label]
    for what in ["mean", "sd", "density"]:
        assert ours[what] == six_decimals(LITERATURE[f"bayes.{name}.{label}.{what}"])


def test_the_id_code_wins_on_gain_ratio():
    X, y = trees.datasets.weather()
    X["id"] = pd.Categorical(list("abcdefghijklmn"))
    row = trees.splits(X, y, questions="values", score="gain_ratio").iloc[-1]
    assert row["attribute"] == "id" and row["best"]
    assert row["split_info"] == six_decimals(LITERATURE["idcode.splitinfo"])
    assert row["gain_ratio"] == six_decimals(LITERATURE["idcode.ratio"])


def test_bayes_error_of_the_digits():
    assert trees.datasets.digits_bayes_error() == six_decimals(LITERATURE["led.bayes"])


def test_bayes_error_of_the_waveforms():
    right, n = float(LITERATURE["waveform.bayes"]), 40_000
    X, y = trees.datasets.waveform(n, seed=0)
    error = np.mean(trees.datasets.waveform_bayes(X) != y)
    assert error == pytest.approx(right, abs=3 * np.sqrt(right * (1 - right) / n))
