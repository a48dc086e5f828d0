"""Explanations and folded answers of the first lessons that no cell prints."""

import numpy as np
from lesson_text import prose

import trees
from trees import datasets
from trees_course.lesson01 import truth_table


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


def test_the_costs_at_which_the_bank_refuses_every_loan():
    X, y = datasets.credit()
    tree = trees.grow(X[["duration", "age"]], y, max_depth=2)

    def accepts_some(prior, cost):
        priors, costs = {"bad": prior, "good": 1 - prior}, {("bad", "good"): cost}
        return any(t.label == "good" for t in tree.relabel(priors=priors, costs=costs).leaves)

    assert accepts_some(0.3, 5.6) and not accepts_some(0.3, 5.7)
    assert accepts_some(0.05, 46) and not accepts_some(0.05, 47)


def test_containers_take_the_best_leaf_for_tableware():
    tree = trees.grow(*datasets.glass(), max_depth=3)
    counts = max((leaf.counts for leaf in tree.leaves), key=lambda n: n["tableware"])
    sentence = f"{counts['tableware']} of its 9 pieces, but also {counts['containers']} of the 13"
    assert sentence in prose(4)
