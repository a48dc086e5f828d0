"""What a grown tree can say about itself."""

import copy

import numpy as np
import pytest
from learners import column
from pytest import approx

import trees
from trees import datasets


def test_priors_and_costs_change_a_label():
    stump = trees.grow(column([0] * 4), list("aaab"))
    assert (stump.root.label, stump.risk) == ("a", 0.25)
    costly = stump.relabel(costs={("b", "a"): 4})
    assert (costly.root.label, costly.risk) == ("b", 0.75)
    rare = stump.relabel(priors={"a": 0.2, "b": 0.8})
    assert (rare.root.label, rare.risk) == ("b", approx(0.2))
    assert rare.predict_proba(column([0]))[0] == approx([0.2, 0.8])


def test_tree_impurity():
    tree = trees.grow(*datasets.weather(), n_min=2, max_depth=2)
    assert tree.impurity() == approx(8 / 35)


def test_a_surrogate_earns_importance():
    X, y = column(range(8), copy=range(8), noise=[0, 1] * 4), list("aaaabbbb")
    assert trees.grow(X, y).importance().to_dict() == {"x": 1, "copy": 0, "noise": 0}
    shared = trees.grow(X, y, surrogates=True).importance()
    assert shared.to_dict() == {"x": 0.5, "copy": 0.5, "noise": 0}


def test_the_confusion_matrix_keeps_a_class_that_the_model_never_saw():
    tree = trees.grow(column([0, 1]), ["a", "b"], n_min=2)
    table = tree.confusion(column([0, 1, 1, 1]), list("aabc"))
    assert table.to_dict("index") == {
        "a": {"a": 1, "b": 1},
        "b": {"a": 0, "b": 1},
        "(other)": {"a": 0, "b": 1},
    }


def test_trees_that_would_predict_differently_are_not_equal():
    X, y = trees.datasets.iris()
    tree = trees.grow(X, y, max_depth=1)
    assert tree == trees.grow(X, y, max_depth=1) != trees.grow(X, y, max_depth=1, surrogates=True)
    assert tree != tree.relabel(priors=dict(zip(tree.classes, [0.4, 0.35, 0.25], strict=True)))


@pytest.mark.parametrize("again", [lambda tree: tree, copy.deepcopy])
def test_no_array_of_a_tree_can_be_changed(again):
    X, y = trees.datasets.votes()
    tree = again(trees.grow(X, y, priors={"democrat": 0.5, "republican": 0.5}).prune(0.01))
    surrogates = tree.surrogates
    arrays = [tree.counts, tree.probabilities, tree.alphas, tree.assignment.priors]
    arrays += [tree.questions.limit, tree.questions.table, surrogates.questions.column]
    for array in [*arrays, surrogates.facts]:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1
    with pytest.raises(AttributeError):
        tree.questions.limit = np.zeros(len(tree.questions))
