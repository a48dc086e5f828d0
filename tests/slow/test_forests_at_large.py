"""Forests on several processes, on a Dask cluster, and beside randomForest."""

import joblib
import numpy as np
import peers
import pytest

import trees


@pytest.fixture(scope="module")
def table():
    return trees.datasets.credit()


@pytest.mark.parametrize("backend", ["loky", "multiprocessing"])
def test_processes_grow_the_same_forest(table, backend):
    with joblib.parallel_config(backend, n_jobs=2):
        spread = trees.forest(*table, 160)
    assert spread.trees == trees.forest(*table, 160).trees


def test_a_local_cluster_grows_the_same_forest(table):
    distributed = pytest.importorskip("distributed")
    how = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**how) as cluster, distributed.Client(cluster):
        with distributed.get_task_stream() as stream, joblib.parallel_config("dask"):
            spread = trees.forest(*table, 60)
        assert stream.data
    alone = trees.forest(*table, 60)
    assert spread.trees == alone.trees and spread.oob_error == alone.oob_error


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


def test_a_forest_on_very_many_different_values():
    X, _ = trees.datasets.waveform(150_000)
    forest = trees.forest(X, X.sum(axis=1), 1, impurity="squared_error")
    assert forest.trees[0].n_leaves > 90_000
