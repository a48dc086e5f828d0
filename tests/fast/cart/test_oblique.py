"""The search for hyperplanes."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import trees
from trees import datasets
from trees.fast.cart import oblique

RANDOM = np.random.RandomState(0)
X = RANDOM.randn(120, 3)
Y = (X[:, 0] + X[:, 1] > 0.8) ^ (RANDOM.rand(120) < 0.1)


@pytest.mark.parametrize("min_leaf", [7, 50])
def test_no_hyperplane_leaves_too_few_rows(min_leaf):
    tree = trees.grow(X, Y, oblique=True, min_leaf=min_leaf)
    assert isinstance(tree.root.question, trees.Linear)
    assert min(leaf.n for leaf in tree.leaves) >= min_leaf


def test_the_plane_follows_the_heavy_cases_whatever_the_scale_of_the_weights():
    heavy = np.arange(120) % 3 == 0
    y = np.where(heavy, X[:, 0] - X[:, 1], X[:, 0] + X[:, 1]) > 0
    weights = np.where(heavy, 100.0, 1.0)
    tree, scaled = (
        trees.grow(X, y, oblique=True, max_depth=1, weights=weights * k) for k in (1, 1e-9)
    )
    assert tree.error(X[heavy], y[heavy]) == 0 and tree.questions == scaled.questions
    assert tree.root.gain == approx(trees.gain(tree.counts[1:], trees.gini))


def test_trying_several_tilts_at_once_changes_nothing(monkeypatch):
    tree = trees.grow(X, Y, oblique=True)
    monkeypatch.setattr(oblique, "BATCH", 0)
    assert trees.grow(X, Y, oblique=True) == tree


def test_the_shorter_search_of_a_large_node_finds_the_plane(monkeypatch):
    monkeypatch.setattr(oblique, "MANY_CASES", 10)
    assert trees.grow(X, X[:, 0] + X[:, 1] > 0.8, oblique=True).n_leaves == 2


def test_a_linear_split_may_beat_a_subset():
    X = pd.DataFrame(np.random.RandomState(0).randn(120, 2) * 1e6, columns=["a", "b"])
    y = X.a > X.b
    X["kind"] = np.where(y ^ (X.index % 10 == 0), "p", "q")
    assert isinstance(trees.grow(X, y, max_depth=1).root.question, trees.Subset)
    tree = trees.grow(X, y, max_depth=1, oblique=True)
    assert isinstance(tree.root.question, trees.Linear) and tree.error(X, y) == pytest.approx(
        tree.risk
    )


def test_the_oblique_tree_is_the_smaller_on_the_plane():
    X, y = datasets.plane()
    oblique = trees.grow(X, y, oblique=True)
    assert (oblique.n_leaves, oblique.risk, trees.grow(X, y).n_leaves) == (3, 0, 6)


@pytest.mark.parametrize("dimensions", [2, 5, 12])
def test_one_hyperplane_is_found_in_any_dimension_and_any_units(dimensions):
    random = np.random.RandomState(dimensions)
    z, normal = random.randn(1200, dimensions), random.uniform(0.5, 1, dimensions)
    z = z[abs(z @ normal) > 0.2]
    X, y = z * 10.0 ** random.randint(-4, 5, dimensions) + 3, z @ normal > 0
    tree = trees.grow(X[:400], y[:400], oblique=True)
    assert tree.n_leaves == 2 and len(tree.root.question.attributes) == dimensions
    assert tree.error(X[400:], y[400:]) < 0.02
