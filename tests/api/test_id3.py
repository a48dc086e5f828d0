"""ID3 and its scores."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from pytest import approx
from strategies import tables

import trees
from trees import datasets


@pytest.mark.parametrize(
    "score, root", [("gain", "hair"), ("gini", "hair"), ("gain_ratio", "eyes")]
)
def test_id3_scores_on_hair_and_eyes(score, root):
    assert trees.id3(*datasets.hair_eyes(), score=score).root.question.attribute == root


def test_id3s_gain_ratio_resists_an_attribute_of_many_values():
    X, y = datasets.credit()
    X = X[["checking_status"]].assign(amount=(X.credit_amount // 25).astype(str))
    assert trees.id3(X, y).root.question.attribute == "amount"
    assert trees.id3(X, y, "gain_ratio").root.question.attribute == "checking_status"


def test_id3s_gini_and_gain_each_choose_the_root_that_they_score_higher():
    X, y = datasets.wine()
    by_gain, by_gini = (
        trees.id3(X, y, score).root.question.counts(trees.encode(X, y))
        for score in ("gain", "gini")
    )
    assert trees.gain(by_gain) > trees.gain(by_gini)
    assert trees.gain(by_gini, trees.gini) > trees.gain(by_gain, trees.gini)


few = settings(max_examples=settings().max_examples // 3)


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
