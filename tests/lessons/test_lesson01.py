"""Lesson 1: its checkers, its calculations by hand, and its conclusions on other seeds."""

import numpy as np
import pytest
from checkers import accepts, names_the_mistake, refuses_variants
from lesson_text import prose

import trees
from trees import datasets


def by_loop(tree, case):
    while isinstance(tree, tuple):
        tree = tree[1][case[tree[0]]]
    return tree


def one_question(tree, case):
    return tree[1][case[tree[0]]] if isinstance(tree, tuple) else tree


def two_questions(tree, case):
    return one_question(one_question(tree, case), case)


def forgets_to_return(tree, case):
    if isinstance(tree, str):
        return tree
    forgets_to_return(one_question(tree, case), case)


def knows_only_yes_and_no(tree, case):
    return tree if tree in ("yes", "no") else knows_only_yes_and_no(tree[1][case[tree[0]]], case)


def forgets_the_lone_leaf(tree, case):
    attribute, subtrees = tree
    return by_loop(subtrees[case[attribute]], case)


test_right = accepts(
    [
        ("1.1", [5, 8, 2]),
        ("1.2", (3, 10, 6)),
        ("1.3", 25),
        ("1.4", by_loop),
        ("1.5", 5 / 89),
        ("1.5", 0.056),
        ("1.6", [4, 6, 8]),
    ]
)
test_wrong = names_the_mistake(
    [
        ("1.1", ["yes", "yes", "yes"], "leaves' numbers"),
        ("1.1", [3, 4, 2], "after one split"),
        ("1.1", [6, 8, 2], "Start at node 1"),
        ("1.2", [3, 10, 10], "goes left"),
        ("1.2", [2, 1, 2], "the classes"),
        ("1.2", [9, 4, 4], "root splits on X2"),
        ("1.2", ["class 2", "class 1", "class 2"], "the classes"),
        ("1.3", 15, "depth 4"),
        ("1.3", [10, 15], "nodes are correct"),
        ("1.3", 46, "all the cases"),
        ("1.3", 38, "root has depth 0"),
        ("1.3", 10, "internal nodes"),
        ("1.3", 2, "number of nodes"),
        ("1.4", one_question, "Call classify on that subtree"),
        ("1.4", two_questions, "any depth"),
        ("1.4", forgets_the_lone_leaf, "may be one leaf"),
        ("1.4", forgets_to_return, "Put return"),
        ("1.4", knows_only_yes_and_no, "raises"),
        ("1.5", 16 / 89, "Remove max_depth"),
        ("1.5", 6 / 89, "error of wine_tree"),
        ("1.5", 0, "a training error"),
        ("1.5", 84 / 89, "classifies correctly"),
        ("1.5", 5, "a count"),
        ("1.5", 9 / 89, "Pass n_min=2"),
        ("1.5", 5.6, "percentage"),
        ("1.6", [3, 5, 7], "numbers of splits"),
        ("1.6", [7, 11, 15], "numbers of nodes"),
        ("1.6", [8, 8, 8], "can be smaller"),
        ("1.6", [5, 6, 8], "entry 1"),
    ]
)
test_variants_of_classify = refuses_variants(
    "1.4",
    """
    def classify(tree, case):
        if isinstance(tree, str):
            return tree
        attribute, subtrees = tree
        return classify(subtrees[case[attribute]], case)
    """,
    [
        ("case[attribute]", "case['outlook']"),
        ("subtrees[case[attribute]]", "list(subtrees.values())[0]"),
        ("subtrees[case[attribute]]", "[subtrees[v] for v in case.values() if v in subtrees][0]"),
        ("isinstance(tree, str)", "len(tree) != 2"),
        ("return tree", "return 'yes' if tree == 'yes' else 'no'"),
    ],
)


def test_the_wine_tree_and_the_tree_of_the_other_half():
    X, y = datasets.wine()
    tree, other = trees.grow(X[1::2], y[1::2]), trees.grow(X[::2], y[::2], n_min=2)
    right = sum(tree.predict(X[::2]) == y[::2])
    assert f"With {len(tree.attributes)} of the {X.shape[1]} measurements" in prose(1)
    assert f"{right} of the 89" in prose(1)
    assert tree.node(5).n == 1
    assert tree.root.question.attribute != other.root.question.attribute


@pytest.mark.parametrize("increasing", [np.log, np.sqrt, lambda x: 1000 * x - 7])
@pytest.mark.parametrize("table", [datasets.plane, datasets.wine])
def test_rescaling_leaves_every_training_case_in_its_leaf(table, increasing):
    X, y = table()
    leaves = trees.grow(X, y, n_min=2).apply(X)
    assert list(trees.grow(increasing(X), y, n_min=2).apply(increasing(X))) == list(leaves)


def test_the_wine_tree_was_lucky_and_a_typical_one_is_wrong_on_one_wine_in_nine():
    X, y = datasets.wine()
    halves = (np.random.RandomState(seed).permutation(len(y)) < 89 for seed in range(100, 130))
    errors = [trees.grow(X[known], y[known]).error(X[~known], y[~known]) for known in halves]
    assert np.mean(errors) == pytest.approx(1 / 9, abs=0.02) and "one wine in nine" in prose(1)
    assert trees.grow(X[1::2], y[1::2]).error(X[::2], y[::2]) < np.median(errors)
    assert f"wrong on {1 - y.value_counts(normalize=True).max():.0%}" in prose(1)
