"""The fast ID3, C4.5 and C5.0 give the trees of the plain code."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from strategies import KINDS, tables

import trees
from trees.api import c45 as quick
from trees.fast import prism as fast_prism
from trees.fast.multiway import grower as multiway
from trees.fast.ranked import Ranked
from trees.learners import c45, c50_groups, id3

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
    drafts = c45.grow(cases, training), quick.grow(training, Ranked.of(cases), lambda _: None)
    assert_same(*(trees.Tree.from_draft(draft, cases.schema) for draft in drafts))


@pytest.mark.parametrize("learn", [trees.id3, trees.c45, trees.c50, trees.prism])
def test_how_the_work_is_batched_and_kept_changes_nothing(learn, monkeypatch):
    X, y = trees.datasets.credit()
    X, y = X[:60].mask(np.random.RandomState(0).rand(60, 20) < 0.1), y[:60]
    expected = repr(learn(X, y).rules())
    monkeypatch.setattr(multiway, "BLOCK", 1)
    monkeypatch.setattr(fast_prism, "KEPT", 1)
    assert repr(learn(X, y).rules()) == expected
