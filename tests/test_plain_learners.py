"""ID3, C4.5, C5.0, PRISM, 1R and `splits`: the plain code, and its fast twin where it has one."""

from functools import partial
from unittest.mock import patch

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from strategies import KINDS, tables

import trees
from trees.api import c45 as quick
from trees.fast import prism as covering
from trees.fast.multiway import grower as multiway
from trees.fast.multiway.tallies import Ranks
from trees.learners import c45, c50_groups, id3, prism
from trees.learners.candidates import thresholds
from trees.learners.one_rule import intervals
from trees.learners.scan import scan

few = settings(max_examples=settings().max_examples // 3)
SCORES = {
    "gain": id3.information_gain,
    "gain_ratio": trees.gain_ratio,
    "gini": partial(trees.gain, impurity=trees.gini),
}


def assert_same(plain, fast):
    assert plain == fast
    assert [node.reason for node in plain.nodes] == [node.reason for node in fast.nodes]
    assert plain.gains == approx(fast.gains, abs=1e-9)


@few
@given(tables())
def test_the_scan_counts_as_each_threshold_does(table):
    cases = trees.encode(*table)
    for column in (column for column in cases.columns if not column.nominal):
        expected = [(cut, cut.counts(cases).tolist()) for cut in thresholds(cases, column)]
        assert list(scan(cases, column)) == expected


@few
@given(tables(list(KINDS), rows=(1, 2, 6, 12, 25, 40)), st.sampled_from(list(SCORES)))
def test_id3_gives_the_plain_tree(table, score):
    cases = trees.encode(*table)
    plain = trees.Tree.from_draft(id3.grow(cases, SCORES[score]), cases.schema)
    assert_same(plain, trees.id3(*table, score))


@few
@pytest.mark.parametrize("by_category", [c45.by_value, c50_groups.by_groups])
@given(tables(list(KINDS), rows=(1, 6, 25, 50)), st.sampled_from([1, 2, 3.5]), st.booleans())
def test_c45_and_c50_give_the_plain_tree(by_category, table, min_cases, weighted):
    X, y = table
    y = y.mask(pd.factorize(X.iloc[:, 0])[0] % 3 == 0, "a")  # so that some splits are worth making
    cases = trees.encode(X, y, np.random.RandomState(0).rand(len(y)) + 0.5 if weighted else None)
    training = c45.Training(cases, min_cases, by_category)
    drafts = c45.grow(cases, training), quick.grow(training, Ranks(cases), lambda _: None)
    assert_same(*(trees.Tree.from_draft(draft, cases.schema) for draft in drafts))


@few
@given(tables(rows=(1, 2, 6, 12, 25, 40)), st.sampled_from([0, covering.MANY]))
def test_prism_gives_the_plain_rules(table, many):
    cases = trees.encode(*table)
    plain = [rule for j in range(len(cases.counts)) for rule in prism.cover(cases, j)]
    with patch.multiple(covering, MANY=many, SHORT=3):  # at 0, small tables get short lists too
        model = trees.prism(*table)
    assert list(model.added) == plain
    for rule in model.rules():
        covered = table[1][rule.holds(cases)]
        assert (rule.coverage, rule.correct) == (len(covered), (covered == rule.label).sum())


@pytest.mark.parametrize("learn", [trees.id3, trees.c45, trees.c50, trees.prism])
def test_how_the_work_is_batched_and_kept_changes_nothing(learn, monkeypatch):
    X, y = trees.datasets.credit()
    X, y = X[:60].mask(np.random.RandomState(0).rand(60, 20) < 0.1), y[:60]
    expected = repr(learn(X, y).rules())
    monkeypatch.setattr(multiway, "BLOCK", 1)
    monkeypatch.setattr(covering, "KEPT", 1)
    assert repr(learn(X, y).rules()) == expected


@few
@given(tables())
def test_id3_is_the_textbook_scheme_over_all_the_value_questions(table):
    plain = trees.grow_textbook(*table, trees.value_questions, trees.gain, trees.Stopping())
    assert trees.id3(*table) == plain


@pytest.mark.filterwarnings("ignore:Column 0 holds")
def test_id3_makes_no_crowd_of_empty_branches_and_predicts_as_if_it_did(monkeypatch):
    random = np.random.RandomState(0)
    X, y = pd.DataFrame(random.randint(30, size=(600, 2))).map("v{}".format), random.rand(600) < 0.5
    tree = trees.id3(X[:150], y[:150])
    monkeypatch.setattr("trees.learners.id3.MOST_EMPTY", 30)
    crowded = trees.id3(X[:150], y[:150])
    assert len(tree.nodes) < 250 < 600 < len(crowded.nodes)
    assert tree.predict_proba(X) == approx(crowded.predict_proba(X))


def test_one_rules_intervals_on_the_weather_tables_temperatures():
    """64 65 68 69 70 | 71 72 72 75 75 | 80 81 83 85, of which the first two both say yes."""
    _, counts = trees.encode(*trees.datasets.weather_numeric()).by_value("temperature")
    assert intervals(counts, 3) == [0, 8]
    assert intervals(counts, 1) == [0, 1, 2, 5, 7, 8, 9, 11]
    assert intervals(counts, 6) == [0, 8]
    assert intervals(counts, 8) == [0, 11]


def test_splits_words_any_class_name_and_scores_as_the_formulas_do():
    X, y = trees.datasets.weather_numeric()
    y = y.map({"yes": "100%", "no": "%s"})
    cases = trees.encode(X, y)
    for row in trees.splits(X, y, "entropy", score="gain_ratio").itertuples():
        counts = row.question.counts(cases)
        assert row.branches.startswith(f"{row.question.answers[0]} (%s: {counts[0, 0]}, 100%: ")
        formulas = trees.mean_impurity, trees.gain, trees.gain_ratio
        assert [row.impurity, row.gain, row.gain_ratio] == approx([f(counts) for f in formulas])
