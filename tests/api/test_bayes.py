"""Naive Bayes."""

import numpy as np
from learners import column
from pytest import approx

import trees
from trees import datasets


def test_naive_bayes_does_not_underflow_on_a_wide_table():
    y = np.arange(20) % 2
    X = np.random.RandomState(0).randn(20, 1500) + y[:, None]
    model = trees.naive_bayes(X, y)
    assert model.error(X, y) == 0
    assert int(model.explain(X[0]).steps[1].split("e")[-1]) < -400


def test_naive_bayes_answers_when_every_product_is_zero():
    model = trees.naive_bayes(column(list("ppq"), z=list("rrs")), list("aab"), smoothing=0)
    assert model.predict_proba({"x": "p", "z": "s"})[0] == approx([2 / 3, 1 / 3])
    assert "Every product is 0" in str(model.explain({"x": "p", "z": "s"}))


def test_smoothing_makes_naive_bayes_less_sure():
    X, y = datasets.contact_lenses()
    none, usual, much = (trees.naive_bayes(X, y, s).predict_proba(X) for s in (0, 1, 1e6))
    assert none.min() == 0 < usual.min() and much == approx(np.full_like(much, 1 / 3), abs=1e-4)
