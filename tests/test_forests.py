"""Bagging and random forests."""

import pickle

import joblib
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from learners import column
from pytest import approx
from strategies import SMALL_KINDS, tables

import trees
from trees.api.forest import bootstrap
from trees.fast import ensemble

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
few = settings(max_examples=settings().max_examples // 2)
problems = st.one_of(
    st.tuples(tables([*SMALL_KINDS, "many"]), st.sampled_from(["gini", "entropy"])),
    st.tuples(tables(numbers=True), st.just("squared_error")),
)


@few
@given(problems, st.sampled_from([0, 1000]), st.sampled_from([1, 3]))
def test_each_bagged_tree_is_the_tree_of_its_bootstrap_sample(problem, small, min_leaf):
    (X, y), impurity = problem
    options = {"impurity": impurity, "min_leaf": min_leaf, "surrogates": False}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ensemble, "SMALL", small)
        forest = trees.forest(X, y, 3, "all", seed=5, **options)
    for k, tree in enumerate(forest.trees):
        assert tree == trees.grow(X, y, n_min=2, weights=bootstrap(len(y), (5, k)), **options)


@few
@given(problems)
def test_a_random_tree_counts_its_sample_and_grows_until_no_split_is_left(problem):
    (X, y), impurity = problem
    tree = trees.forest(X, y, 2, 1, impurity=impurity).trees[1]
    drawn, leaf = bootstrap(len(y), (0, 1)), tree.apply(X)
    for node in tree.leaves:
        here = (leaf == node.number) & (drawn > 0)
        assert drawn[here].sum() == node.n
        assert y[here].nunique() == 1 or X[here].nunique().max() <= 1


def test_a_node_chooses_the_best_of_the_attributes_that_it_drew():
    X, y = trees.datasets.waveform(200)
    X = X.iloc[:, [6, 0, 20]]  # the first is useful, and the others are noise
    for n_attributes, share in [(1, 1 / 3), (2, 2 / 3), (3, 1)]:
        forest = trees.forest(X, y, 200, n_attributes, max_depth=1)
        asked = [tree.root.question.attribute == X.columns[0] for tree in forest.trees]
        assert np.mean(asked) == approx(share, abs=0.1)


@pytest.mark.parametrize("name, impurity", [("votes", "gini"), ("diabetes", "squared_error")])
def test_predictions_and_the_out_of_bag_error_come_from_the_votes(name, impurity):
    X, y = getattr(trees.datasets, name)()
    forest = pickle.loads(pickle.dumps(trees.forest(X, y, 6, impurity=impurity)))
    votes = pd.DataFrame([tree.predict(X) for tree in forest.trees])
    unseen = votes.where(np.array([bootstrap(len(y), (0, k)) == 0 for k in range(6)]))
    unseen = unseen.dropna(axis=1, how="all")
    if forest.is_regression:
        assert forest.predict(X) == approx(votes.mean().to_numpy())
        assert forest.oob_error == approx(((unseen.mean() - y) ** 2).mean())
    else:
        assert forest.predict_proba(X)[:, 0] == approx((votes == "democrat").mean().to_numpy())
        assert forest.predict(X).tolist() == votes.mode().iloc[0].tolist()
        assert forest.oob_error == approx((unseen.mode().iloc[0] != y[unseen.columns]).mean())
    assert forest.explain(X.iloc[3]).table.vote.tolist() == votes[3].tolist()
    assert len(repr(forest).splitlines()) == 3


def test_shuffling_matters_only_for_the_attributes_that_decide_the_class():
    random = np.random.RandomState(0)
    X = pd.DataFrame({"noise": random.rand(300), "size": random.rand(300), "same": 1})
    X["kind"] = random.choice(list("abcdefgh"), 300)
    forest = trees.forest(X, X["size"] > 0.5, 20, "all")
    X["size"] = 0
    assert forest.importance().index[0] == "size"
    assert forest.importance().tolist() == approx([0.5, 0, 0, 0], abs=0.04)


def test_the_seed_decides_the_forest_however_it_is_spread():
    X, y = trees.datasets.glass()
    with joblib.parallel_config("threading", n_jobs=2):  # tests/slow tries processes and a cluster
        spread = trees.forest(X, y, 30, max_depth=3)
    assert spread.trees == trees.forest(X, y, 30, max_depth=3).trees
    assert spread.trees != trees.forest(X, y, 30, seed=1, max_depth=3).trees


def test_weights_and_costs_reach_the_trees():
    X, y = column([0, 0, 0, 0] * 5), list("aaab" * 5)
    assert trees.forest(X, y, 9).predict(X)[0] == "a"
    assert trees.forest(X, y, 9, weights=[1, 1, 1, 30.5] * 5).predict(X)[0] == "b"
    assert trees.forest(X, y, 9, costs={("b", "a"): 30}).predict(X)[0] == "b"


@pytest.mark.parametrize(
    "options, message",
    [
        ({"n_trees": 0}, "n_trees must be"),
        ({"n_attributes": 5}, "from 1 to 4"),
        ({"n_attributes": 0.5}, "whole number"),
        ({"n_attributes": "log"}, "'sqrt', 'all'"),
        ({"seed": None}, "seed must be"),
        ({"n_estimators": 5}, "no option 'n_estimators'"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        trees.forest(*trees.datasets.iris(), **options)
