"""Explanations and folded answers of the first lessons that no cell prints."""

import numpy as np
import pytest
from lesson_text import prose

import trees
from trees import datasets
from trees.exercises import exercise
from trees_course.truth_tables import truth_table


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


def test_an_empty_branch_takes_its_parent_s_class_and_not_the_root_s():
    X, y = datasets.weather()
    tree = trees.id3(X.drop(columns="windy"), y)
    assert (tree.node(6).n, tree.node(6).label, tree.node(10).n) == (0, "yes", 2)
    tree = trees.id3(X.drop(columns="outlook"), y)
    assert (tree.node(4).n, tree.node(4).label, tree.root.label) == (0, "no", "yes")


def test_only_node_6_of_the_stand_in_fails_the_60_per_cent_rule():
    leaves = trees.grow(*datasets.three_classes(), max_depth=2).leaves
    assert [t.number for t in leaves if t.counts[t.label] <= 0.6 * t.n] == [6]


def test_parity_puts_most_test_cases_with_a_training_case_one_attribute_away():
    bits = truth_table("ABCDEFGH").sample(frac=1, random_state=0)
    odd = bits.sum(axis=1) % 2 == 1
    tree = trees.grow_textbook(
        bits[:64], odd[:64], trees.value_questions, trees.gain, trees.Stopping()
    )
    leaf, values = np.array(tree.apply(bits)), bits.to_numpy()
    same_leaf = leaf[64:, None] == leaf[:64]
    one_away = (values[64:, None] != values[:64]).sum(axis=2) == 1
    assert (same_leaf & one_away).any(axis=1).mean() > 0.5


def test_noise_gains_more_at_node_9_than_the_best_attribute_at_the_root():
    tree = trees.grow(*datasets.three_classes(), majority=0.6)
    node = tree.node(9)
    assert f"`{node.question.attribute}` gains {node.gain:.3f}" in prose(2)
    assert node.gain > tree.root.gain


def test_the_best_thresholds_of_the_explorer_in_lesson_3():
    points, classes = datasets.plane()

    def best(impurity):
        table = trees.splits(points[["X2"]], classes, impurity=impurity)
        tied = table["question"][np.isclose(table["gain"], table["gain"].max())]
        return [round(split.threshold, 2) for split in tied]

    assert best("gini") == best("entropy") == [8.35]
    assert "at {} and {}.".format(*best("misclassification")) in prose(3)


def test_the_splits_of_the_loan_tree_that_correct_no_error():
    tree = trees.grow(*datasets.credit(), max_depth=4)
    assert f"Of the {tree.n_leaves - 1} splits, {exercise('3.4').right} correct no" in prose(3)
    assert [child.label for child in tree.root.children] == ["good", "good"]
