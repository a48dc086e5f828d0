"""Lesson 3: its checkers, its calculations by hand, and its conclusions on other seeds."""

import math

import numpy as np
import pytest
from checkers import accepts, names_the_mistake, refuses_variants
from lesson_text import prose

import trees
from trees import datasets
from trees.exercises import exercise

MEASURES = ["gini", "entropy", "misclassification"]


def shares(counts):
    return np.array(counts) / sum(counts)


def information(p, log=math.log2):
    return -sum(x * log(x) for x in p if x > 0)


test_right = accepts(
    [
        ("3.1", 4 / 9),
        ("3.1", 0.4444),
        ("3.2", 0.045),
        ("3.2", round(0.32 - 0.8 * 0.2188 - 0.2 * 0.5, 3)),
        ("3.3", lambda counts: information(shares(counts))),
        ("3.3", lambda counts: -shares(counts) @ np.log2(shares(counts) + 1e-9)),
        ("3.4", 6),
        ("3.5", ["loan", 0.088]),
    ]
)
test_wrong = names_the_mistake(
    [
        ("3.1", 1 / 6, "coefficient of inequality"),
        ("3.1", 5 / 8, "not counts"),
        ("3.1", 5 / 9, "Subtract it from 1"),
        ("3.1", 2 / 9, "other class's term"),
        ("3.1", 0.918, "entropy"),
        ("3.1", 1 / 3, "misclassification"),
        ("3.2", 0.32 - 14 / 64 - 0.5, "never negative"),
        ("3.2", 0.32 - (14 / 64 + 0.5) / 2, "never negative"),
        ("3.2", 0.05, "3 decimals"),
        ("3.2", 0.044, "not a rounding"),
        ("3.2", 0.275, "after the split"),
        ("3.2", 0.32, "node's impurity"),
        ("3.2", 0, "impurity decreases"),
        ("3.2", -0.045, "sign"),
        ("3.2", 0.087, "gain in entropy"),
        ("3.3", lambda counts: information(shares(counts), math.log), "natural logarithms"),
        ("3.3", lambda counts: -information(shares(counts)), "sign"),
        ("3.3", lambda counts: -sum(p * math.log2(p) for p in shares(counts)), "0 log 0"),
        ("3.3", lambda counts: -shares(counts) @ np.log2(shares(counts)), "the sum nan"),
        ("3.3", lambda counts: -sum(math.log2(p) for p in shares(counts) if p), "by its share"),
        ("3.3", information, "by their total"),
        ("3.3", lambda counts: information(shares(counts[:2])), "more than two classes"),
        ("3.4", 0, "does not always lower the error"),
        ("3.4", 15, "every internal node"),
        ("3.4", [1, 3, 6, 7, 10, 14], "loan_tree.nodes"),
        ("3.4", 9, "do lower"),
        ("3.4", 5, "not labels"),
        ("3.5", ["checking_status", 0.0526], "an identifier can"),
        ("3.5", ["loan", 0.881], "Divide by the split information"),
    ]
)
test_variants_of_entropy = refuses_variants(
    "3.3",
    """
    from math import log, log2, log10

    def entropy(counts):
        shares = [n / sum(counts) for n in counts if n > 0]
        return -sum(p * log2(p) for p in shares)
    """,
    [
        ("log2(p)", "log10(p)"),
        ("log2(p)", "log(p, len(counts))"),
        ("log2(p)", "log2(p + 0.001)"),
        ("n > 0", "n > 1"),
        ("in counts if", "in set(counts) if"),
        ("in counts if", "in counts[:4] if"),
        ("n / sum(counts)", "n / len(counts)"),
        ("n / sum(counts)", "round(n / sum(counts), 2)"),
        ("return -sum", "return 0 if 0 in counts else -sum"),
        ("-sum(p * log2(p) for p in shares)", "round(-sum(p * log2(p) for p in shares), 2)"),
    ],
)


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


@pytest.mark.slow
@pytest.mark.parametrize("name", ["iris", "wine", "glass", "credit"])
def test_the_training_cases_matter_more_than_the_measure(name):
    X, y = getattr(datasets, name)()

    def error(impurity, seed):
        train = np.random.RandomState(seed).rand(len(X)) < 2 / 3
        tree = trees.grow(X[train], y[train], impurity=impurity, max_depth=4)
        return tree.error(X[~train], y[~train])

    errors = np.array([[error(measure, seed) for seed in range(10, 30)] for measure in MEASURES])
    assert np.ptp(errors.mean(axis=1)) < errors.std(axis=1).max()


@pytest.mark.parametrize("seed", range(1, 3))
def test_counting_errors_grows_a_larger_tree_in_any_order_of_the_columns(seed):
    X, y = datasets.glass()
    X = X.sample(frac=1, axis=1, random_state=seed)
    *curved, by_errors = (trees.grow(X, y, impurity=name, n_min=2).n_leaves for name in MEASURES)
    assert by_errors > 1.4 * max(curved)


@pytest.mark.slow
def test_that_tree_is_large_only_because_of_its_ties():
    def errors_then_gini(branches):
        return trees.gain(branches, trees.misclassification) + 1e-4 * trees.gain(branches)

    X, y = datasets.glass()
    guided = trees.grow_textbook(X, y, trees.standard_questions, errors_then_gini, trees.Stopping())
    assert guided.n_leaves < 1.1 * trees.grow(X, y, n_min=2).n_leaves
