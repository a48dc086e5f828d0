"""Bagging and random forests."""

import pickle

import joblib
import numpy as np
import pandas as pd
import peers
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from strategies import SMALL_KINDS, tables

import trees
from trees.fast.cart import ensemble
from trees.learners.forests import bootstrap, out_of_bag, permutation_importance, random_forest
from trees.model.votes import Votes

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
few = settings(max_examples=settings().max_examples // 2)
problems = st.one_of(
    st.tuples(tables([*SMALL_KINDS, "many"]), st.sampled_from(["gini", "entropy"])),
    st.tuples(tables(numbers=True), st.just("squared_error")),
)


def samples(X, y, n_trees, seed=0):
    """The bootstrap samples of a forest, a row each."""
    cases, random = trees.encode(X, y, regression=y.dtype == float), np.random.RandomState(seed)
    return np.array([bootstrap(cases, random) for _ in range(n_trees)])


@few
@given(tables())
def test_bagging_gives_the_trees_of_the_plain_forest(table):
    cases = trees.encode(*table)
    plain = random_forest(cases, 2, len(cases.columns), np.random.RandomState(3))
    assert trees.forest(*table, 2, "all", 3, surrogates=False).trees == tuple(plain)


@few
@given(tables([*SMALL_KINDS, "many"], gaps=False, rows=(12, 40)))
def test_each_random_node_asks_its_attribute_s_best_question(table):
    X, y = table
    tree = trees.forest(X, y, 1, 1).trees[0]
    times, leaf = samples(X, y, 1)[0], tree.apply(X)
    for node in [node for node in tree.nodes if not node.is_leaf][::3]:
        here = times * np.isin(leaf, [end.number for end in node.leaves])
        alone = trees.grow(X[[node.question.attribute]], y, n_min=2, max_depth=1, weights=here)
        assert alone.root.question == node.question


@few
@given(problems, st.sampled_from([0, 1000]), st.sampled_from([1, 3]))
def test_each_bagged_tree_is_the_tree_of_its_bootstrap_sample(problem, small, min_leaf):
    (X, y), impurity = problem
    options = {"impurity": impurity, "min_leaf": min_leaf, "surrogates": False}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ensemble, "SMALL", small)
        forest = trees.forest(X, y, 3, "all", seed=5, **options)
    for tree, times in zip(forest.trees, samples(X, y, 3, seed=5), strict=True):
        assert tree == trees.grow(X, y, n_min=2, weights=times, **options)


@few
@given(problems)
def test_a_random_tree_counts_its_sample_and_grows_until_no_split_is_left(problem):
    (X, y), impurity = problem
    tree = trees.forest(X, y, 2, 1, impurity=impurity, surrogates=len(y) > 25).trees[1]
    drawn, leaf = samples(X, y, 2)[1], tree.apply(X)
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


def test_the_plain_forest_draws_as_often():
    X, y = pd.DataFrame({"a": [0, 1] * 9, "b": [0, 0, 1] * 6, "same": 0}), [0, 1] * 8 + [0, 0]
    for m, share in [(1, 1 / 2), (2, 2 / 3)]:  # a node that draws only "same" draws again
        plain = random_forest(trees.encode(X, y), 200, m, np.random.RandomState(0))
        for grown in (plain, trees.forest(X, y, 200, m).trees):
            asked = [tree.root.question.attribute == "a" for tree in grown]
            assert np.mean(asked) == approx(share, abs=0.1)


@pytest.mark.parametrize("name, impurity", [("votes", "gini"), ("diabetes", "squared_error")])
def test_predictions_and_the_out_of_bag_error_come_from_the_votes(name, impurity):
    X, y = getattr(trees.datasets, name)()
    forest = pickle.loads(pickle.dumps(trees.forest(X, y, 6, impurity=impurity)))
    votes = pd.DataFrame([tree.predict(X) for tree in forest.trees])
    unseen = votes.where(samples(X, y.astype(float) if forest.is_regression else y, 6) == 0)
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
    with joblib.parallel_config("threading", n_jobs=2):
        spread = trees.forest(X, y, 30, max_depth=3)
    assert spread.trees == trees.forest(X, y, 30, max_depth=3).trees
    assert spread.trees != trees.forest(X, y, 30, seed=1, max_depth=3).trees


def test_each_batch_of_trees_draws_its_own_attributes(monkeypatch):
    monkeypatch.setattr(ensemble, "TREES_AT_ONCE", 1)
    forest = trees.forest(*trees.datasets.wine(), 20, 1, max_depth=1)
    assert len({tree.root.question.attribute for tree in forest.trees}) > 5


def test_importance_is_that_of_the_table_as_it_was():
    X = np.asfortranarray(np.random.RandomState(0).rand(200, 2))
    forest = trees.forest(X, X[:, 0] > 0.5, 10, "all")
    X[:] = 0
    assert forest.importance().tolist() == approx([0.5, 0], abs=0.06)


def test_noise_has_no_importance_though_the_trees_use_it():
    random = np.random.RandomState(0)
    forest = trees.forest(pd.DataFrame(random.rand(400, 2)), random.randint(2, size=400), 20)
    assert forest.importance().tolist() == approx([0, 0], abs=0.06)  # in the bag it is 0.4


FIVE = {("bad", "good"): 5}


@pytest.mark.parametrize("depth", [None, 2])
def test_costs_lower_the_cost_on_new_loans(depth, tmp_path):
    X, y = trees.datasets.credit()

    def cost(model):
        confusion = model.confusion(X[700:], y[700:])
        return 5 * confusion.loc["bad", "good"] + confusion.loc["good", "bad"]

    forest = trees.forest(X[:700], y[:700], 40, max_depth=depth, costs=FIVE)
    assert cost(forest) < 195 < 250 < cost(trees.forest(X[:700], y[:700], 40, max_depth=depth))
    bad = forest.predict_proba(X)[:, 0]
    assert ((forest.predict(X) == "bad") == (5 * bad >= 1 - bad - 1e-12)).all()
    assert forest.oob_error == approx(cost(forest) / 300, abs=0.1) and "mean cost" in repr(forest)
    doubtful = X[(forest.predict(X) == "bad") & (bad < 0.5)].iloc[0]
    assert "expected cost" in str(told := forest.explain(doubtful)) and told.prediction == "bad"
    forest.save(tmp_path / "forest.json")
    assert (trees.load(tmp_path / "forest.json").predict(X) == forest.predict(X)).all()


def test_priors_reweigh_the_votes_and_the_out_of_bag_error():
    X, y = trees.datasets.credit()
    plain, forest = (trees.forest(X, y, 30, priors=p) for p in (None, {"bad": 0.9, "good": 0.1}))
    odds = plain.predict_proba(X) * [0.9 / 0.3, 0.1 / 0.7]
    assert forest.predict_proba(X) == approx(odds / odds.sum(axis=1, keepdims=True))
    assert (forest.predict(X) == "bad").mean() > 0.6 > (plain.predict(X) == "bad").mean()
    assert forest.oob_error == approx(0.1, abs=0.04)  # about that of calling every loan bad


def test_samples_are_drawn_in_proportion_to_the_weights():
    X, y = trees.datasets.credit()
    weights = np.where(y[:700] == "bad", 5, 1)
    forest, plain = (trees.forest(X[:700], y[:700], 30, weights=w) for w in (weights, None))
    share = weights[weights > 1].sum() / weights.sum()
    assert np.mean([t.root.probabilities["bad"] for t in forest.trees]) == approx(share, abs=0.02)
    assert (forest.predict(X[700:]) == "bad").sum() > 1.5 * (plain.predict(X[700:]) == "bad").sum()
    assert trees.forest(X[:700], y[:700], 30, weights=weights / 8).trees == forest.trees
    assert trees.forest(X[:700], y[:700], 30, weights=[3] * 700).trees == plain.trees


def with_a_rare_class(n, shares, random):
    """The last class adds 1.5 to column 0. Columns 1 and 2 tell the others apart."""
    y, X = random.choice(len(shares), n, p=shares), random.normal(size=(n, 5))
    rare = y == len(shares) - 1
    X[:, :3] += np.where(rare, [[1.5], [0], [0]], [0 * y, 4 * (y % 3), 4 * (y // 3)]).T
    return X, y, 1 / np.bincount(y)[y]


def test_under_balancing_weights_the_out_of_bag_figures_are_true():
    random = np.random.RandomState(0)
    X, y, weights = with_a_rare_class(2000, [0.95, 0.05], random)
    forest = trees.forest(X, y, 60, weights=weights)
    true = forest.error(*with_a_rare_class(5000, [0.95, 0.05], random))
    assert 0.22 < true < 0.33 and forest.oob_error == approx(true, abs=0.05)
    assert forest.importance()[0] > 0.08 > 0.02 > forest.importance()[[1, 2, 3, 4]].max()


@pytest.mark.slow
@pytest.mark.parametrize("shares", [[0.98, 0.02], [0.33] * 3 + [0.01], [0.142] * 7 + [0.006]])
def test_the_out_of_bag_error_is_that_of_new_cases_however_rare_the_class(shares):
    gaps = []
    for random in map(np.random.RandomState, range(8)):
        X, y, weights = with_a_rare_class(2000, shares, random)
        forest = trees.forest(X, y, weights=weights)
        gaps.append(forest.oob_error - forest.error(*with_a_rare_class(8000, shares, random)))
    assert np.mean(gaps) == approx(0, abs=0.035)


@pytest.mark.parametrize("costs", [None, FIVE])
def test_the_plain_out_of_bag_error_and_importance_are_the_forest_s(costs):
    X, y = (part[:120] for part in trees.datasets.credit())
    forest, cases, drawn = trees.forest(X, y, 3, costs=costs), trees.encode(X, y), samples(X, y, 3)
    assert out_of_bag(forest.trees, drawn, Votes(cases, forest.stakes)) == approx(forest.oob_errors)

    def error(tree, some):
        return out_of_bag([tree], np.zeros((1, len(some))), Votes(some, forest.stakes))[0]

    random = np.random.RandomState(0)
    rises = pd.DataFrame(
        permutation_importance(tree, cases.take(times == 0), error, random)
        for tree, times in zip(forest.trees, drawn, strict=True)
    )
    plain = rises.reindex(columns=X.columns).fillna(0).mean()
    assert forest.importance().to_dict() == approx(plain.to_dict())


def test_a_forest_seeks_surrogates_only_when_asked():
    X, y = trees.datasets.votes()
    assert not any(trees.forest(X, y, 1).trees[0].surrogates)
    assert any(trees.forest(X, y, 1, surrogates=True).trees[0].surrogates)


def test_a_regression_forest_draws_a_third_of_the_attributes():
    X, y = trees.datasets.waveform(30)
    assert trees.forest(X, y, 1).n_attributes == 4
    assert trees.forest(X, y, 1, impurity="squared_error").n_attributes == 7


@pytest.mark.parametrize(
    "options, message",
    [
        ({"n_trees": 0}, "n_trees must be"),
        ({"n_attributes": 5}, "from 1 to 4"),
        ({"n_attributes": 0.5}, "whole number"),
        ({"n_attributes": "log"}, "'sqrt', 'third', 'all'"),
        ({"seed": None}, "seed must be"),
        ({"n_estimators": 5}, "no option 'n_estimators'"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises((ValueError, TypeError), match=message):
        trees.forest(*trees.datasets.iris(), **options)


@pytest.fixture(scope="module")
def table():
    return trees.datasets.credit()


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["loky", "multiprocessing"])
def test_processes_grow_the_same_forest(table, backend):
    with joblib.parallel_config(backend, n_jobs=2):
        spread = trees.forest(*table, 160)
    assert spread.trees == trees.forest(*table, 160).trees


@pytest.mark.slow
def test_a_local_cluster_grows_the_same_forest(table):
    distributed = pytest.importorskip("distributed")
    how = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**how) as cluster, distributed.Client(cluster):
        with distributed.get_task_stream() as stream, joblib.parallel_config("dask"):
            spread = trees.forest(*table, 60)
        assert stream.data
    alone = trees.forest(*table, 60)
    assert spread.trees == alone.trees and spread.oob_error == alone.oob_error


@pytest.mark.slow
@pytest.mark.skipif(not (peers.FOLDER / "forest.json").exists(), reason="needs TREES_REFERENCE")
def test_the_mean_error_is_that_of_randomforest():
    ours, theirs = [], []
    for name, stored in peers.results("forest").items():
        X, y = peers.table(name)
        fold = np.array(list(stored["folds"][0]))
        wrong = sum(
            (trees.forest(X[fold != v], y[fold != v]).predict(X[fold == v]) != y[fold == v]).sum()
            for v in np.unique(fold)
        )
        ours.append(wrong / len(y))
        theirs.append(stored["forest"]["error"])
    print(np.round([ours, theirs], 3), np.mean(ours), np.mean(theirs))
    assert np.mean(ours) < np.mean(theirs) + 0.01


@pytest.mark.slow
def test_a_forest_on_very_many_different_values():
    X, _ = trees.datasets.waveform(150_000)
    forest = trees.forest(X, X.sum(axis=1), 1, impurity="squared_error")
    assert forest.trees[0].n_leaves > 90_000
