"""Lesson 2: its checkers, its calculations by hand, and its conclusions on other seeds."""

import numpy as np
import pytest
from checkers import accepts, names_the_mistake, refuses_variants
from lesson_text import prose

import trees
from trees import datasets
from trees_course.truth_tables import truth_table


def halfway(values):
    values = np.array(list(values))
    return (values[1:] + values[:-1]) / 2


test_right = accepts(
    [
        ("2.1", [7, 4]),
        ("2.2", 0.019973),
        ("2.2", 0.02),
        ("2.2", round(0.9710 - (0.6 * 0.9183 + 0.4), 3)),
        ("2.3", {"A", "D"}),
        ("2.3", ["d", "a"]),
        ("2.4", lambda values: halfway(np.unique(values))),
        ("2.5", ["astigmatism", 0.77]),
    ]
)
test_wrong = names_the_mistake(
    [
        ("2.1", [14, 4], "complement"),
        ("2.1", [14, 6], "complement"),
        ("2.1", [16, 4], "at least one colour"),
        ("2.1", [4, 4], "equality splits"),
        ("2.1", [7, 6], "two equal values"),
        ("2.1", [7, 5], "not the values"),
        ("2.2", 0.971 - 0.918 - 1, "Weight each branch"),
        ("2.2", 0.971 - (0.918 + 1) / 2, "differ in size"),
        ("2.2", 0.019, "not a rounding"),
        ("2.2", 0.0138, "natural logarithms"),
        ("2.2", 0.951, "entropy after the split"),
        ("2.2", 0.940 - 0.951, "not the root's"),
        ("2.2", 0.029, "all 14 days"),
        ("2.2", 0.20, "ten times"),
        ("2.3", {"A", "B", "D"}, "strict"),
        ("2.2", 0.0133, "Gini"),
        ("2.2", -0.02, "sign"),
        ("2.2", 0.971, "node's entropy"),
        ("2.3", {"A"}, "very small node"),
        ("2.3", "A, D", "its own quotes"),
        ("2.3", {"C"}, "not 60 cases"),
        ("2.3", {"B", "C"}, "split again"),
        ("2.4", halfway, "Sort the values first"),
        ("2.4", lambda values: halfway(np.sort(values)), "repeated values"),
        ("2.4", lambda values: halfway(set(values)), "A set has no order"),
        ("2.4", lambda values: np.unique(values)[:-1], "halfway"),
        ("2.5", ["tear_rate", 0.549], "root's split"),
        ("2.5", ["astigmatism", 0.377], "all 24 patients"),
        ("2.5", ["astigmatism", 7 / 24], "Gini"),
        ("2.5", ["astigmatism", 0.534], "natural logarithms"),
        ("2.5", ["age", 0.77], "rows of patients and lenses"),
        ("2.5", ["astigmatism", 0.784], "entropy after the split"),
    ]
)
test_variants_of_thresholds = refuses_variants(
    "2.4",
    """
    def thresholds(values):
        v = sorted(set(values))
        return [(v[i] + v[i + 1]) / 2 for i in range(len(v) - 1)]
    """,
    [
        ("/ 2", "// 2"),
        ("v[i] + v[i + 1]", "v[i + 1] - v[i]"),
        ("(v[i] + v[i + 1]) / 2", "v[i] + 0.5"),
        ("(v[i] + v[i + 1]) / 2", "round((v[i] + v[i + 1]) / 2, 1)"),
        ("(v[i] + v[i + 1]) / 2", "round((v[i] + v[i + 1]) / 2, 2)"),
        ("(v[i] + v[i + 1]) / 2", "abs(v[i] + v[i + 1]) / 2"),
        ("len(v) - 1", "len(v) - 2"),
        ("len(v) - 1", "0, len(v) - 1, 2"),
        ("set(values)", "set(values), key=str"),
        ("set(values)", "set(values), reverse=True"),
        ("set(values)", "{x for x in values if x}"),
    ],
)


def test_an_empty_branch_takes_its_parent_s_class_and_not_the_root_s():
    X, y = datasets.weather()
    tree = trees.id3(X.drop(columns="windy"), y)
    assert (tree.node(6).n, tree.node(6).label, tree.node(10).n) == (0, "yes", 2)
    tree = trees.id3(X.drop(columns="outlook"), y)
    assert (tree.node(4).n, tree.node(4).label, tree.root.label) == (0, "no", "yes")


def test_only_node_6_of_the_stand_in_fails_the_60_per_cent_rule():
    leaves = trees.grow(*datasets.three_classes(), max_depth=2).leaves
    (node,) = (t for t in leaves if t.counts[t.label] <= 0.6 * t.n)
    assert f"node {node.number} fails it, with {node.counts[node.label]} of {node.n}" in prose(2)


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


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 11))
def test_noise_gains_more_in_a_small_node_than_a_useful_attribute_at_the_root(seed):
    X, y = datasets.three_classes()
    noise = X.drop(columns=["X1", "X3", "X8"]).sample(frac=1, random_state=seed)

    def best_gain(table):
        return trees.grow(table, y.loc[table.index], max_depth=1).root.gain

    assert best_gain(noise[:10]) > best_gain(X) > best_gain(noise)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 6))
def test_small_trees_predict_a_short_formula_better_and_fail_on_parity(seed):
    bits = truth_table("ABCDEFGH").sample(frac=1, random_state=seed)

    def error(truth, score):
        arguments = trees.value_questions, score, trees.Stopping()
        return trees.grow_textbook(bits[:64], truth[:64], *arguments).error(bits[64:], truth[64:])

    formula = (bits["A"] & bits["B"]) | bits["C"]
    assert error(formula, trees.gain) < error(formula, lambda counts: 1 - trees.gain(counts))
    assert error(bits.sum(axis=1) % 2 == 1, trees.gain) > 0.5
