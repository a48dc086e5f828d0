"""Lesson 6: its checkers, its calculations by hand, and its conclusions on other seeds."""

import numpy as np
import pytest
from checkers import accepts, names_the_mistake, refuses_variants
from lesson_text import prose, solution

import trees
from trees import datasets


def sized(tie_break):
    def best_size(errors, leaves, alpha):
        cost = {n: r + alpha * n for r, n in zip(errors, leaves, strict=True)}
        return min(leaves, key=lambda n: (cost[n], tie_break * n))

    return best_size


RIGHT = [
    ("6.1", sized(1)),
    ("6.1", lambda rs, ns, a: min(ns, key=lambda n: (round(rs[ns.index(n)] + a * n, 9), n))),
    ("6.2", (0.15 - 0.06) / 3),
    ("6.3", 8),
    ("6.4", 4),
    ("6.5", {"leaves": 8, "error": 64 / 214}),
    ("6.5", {"leaves": 8, "error": 0.2991}),
    ("6.6", {"leaves": 4, "errors": 10}),
]
WRONG = [
    ("6.1", sized(-1), "smallest tree."),
    ("6.1", sized(0), "wherever it is"),
    ("6.1", lambda errors, leaves, alpha: sized(0)(errors, leaves, 0), "lowest error"),
    ("6.1", lambda errors, leaves, a: leaves.index(sized(1)(errors, leaves, a)), "position"),
    ("6.1", lambda errors, leaves, a: leaves.index(sized(0)(errors, leaves, a)), "give ties"),
    ("6.1", lambda errors, leaves, a: min(map(lambda r, n: r + a * n, errors, leaves)), "cost"),
    ("6.2", 18 / 4, "counts cases"),
    ("6.2", 18 / 80, "whole training set"),
    ("6.2", 0.09 / 4, "one leaf fewer"),
    ("6.2", 0.09, "extra leaves"),
    ("6.2", 6, "counts cases"),
    ("6.2", 6 / 80, "whole training set"),
    ("6.3", 11, "pruned together"),
    ("6.3", 10, "pruned together"),
    ("6.3", 9, "more than two leaves"),
    ("6.3", 12, "That is T1"),
    ("6.3", 5, "That is T3"),
    ("6.4", 6, "over the limit"),
    ("6.4", 0.245, "number of leaves"),
    ("6.4", 0.25, "number of leaves"),
    ("6.4", 9, "the minimum"),
    ("6.4", 14, "largest tree"),
    ("6.5", {"leaves": 19, "error": 0.28}, "the minimum"),
    ("6.5", {"leaves": 8, "error": 49 / 214}, "training error"),
    ("6.5", {"leaves": 8, "error": 0.28}, "lowest error of any"),
    ("6.5", {"leaves": 8, "error": 0.29}, "rounding"),
    ("6.5", {"leaves": 38, "error": 0.299}, "Tmax"),
    ("6.6", {"leaves": 6, "errors": 11}, "unpruned"),
    ("6.6", {"leaves": 5, "errors": 10}, "as many errors"),
    ("6.6", {"leaves": 2, "errors": 11}, "bottom up"),
]
test_right = accepts(RIGHT)
test_wrong = names_the_mistake(WRONG)
test_wrong_variants = refuses_variants(
    "6.1",
    solution("6.1"),
    [
        *[("r + alpha * n", f"round(r + alpha * n, {digits})") for digits in (1, 2, 3, 4)],
        ("alpha * n", "round(alpha, 2) * n"),
        ("alpha * n", "alpha"),
        ("alpha * n", "alpha / n"),
        ("alpha * n", "alpha * (2 * n - 1)"),
        ("r + alpha", "r - alpha"),
        ("r + alpha", "1 - r + alpha"),
        ("min(", "max("),
        ("return size", "return lowest"),
        ("errors, leaves, strict", "errors[1:], leaves[1:], strict"),
        ("errors, leaves, strict", "errors[:-1], leaves[:-1], strict"),
        ("errors, leaves, strict", "errors[:2], leaves[:2], strict"),
        ("errors, leaves, strict", "sorted(errors), leaves, strict"),
    ],
)


def test_the_weakest_links_by_hand_are_the_last_cuts_of_the_banks_tree():
    t_max = trees.grow(*datasets.credit())
    top = t_max.collapse([2, 12, 13, 14, 15])
    assert list(t_max.pruning_sequence())[-3:] == [top, top.collapse(6), top.collapse(1)]
    for node, as_leaf, below, leaves, *_ in top.links().itertuples():
        saved = f"{1000 * (as_leaf - below):.0f} / {leaves - 1} ="
        assert f"| {node} | {1000 * as_leaf:.0f} |" in prose(6)
        assert f"= {1000 * below:.0f} | {leaves - 1} | {saved}" in prose(6)


def test_reduced_error_pruning_by_hand():
    X, y = datasets.three_classes()
    held = trees.make_folds(y, folds=3) == 0
    tree = trees.grow(X[~held], y[~held], max_depth=3)

    def errors(node):
        there = tree.collapse(node).apply(X[held]) == node
        return (y[held][there] != tree.node(node).label).sum()

    left, right = (errors(child.number) for child in tree.node(6).children)
    assert f"{errors(6)} errors as a leaf, and its children make {left} + {right}" in prose(6)
    assert f"Node 3 makes {errors(3)} errors, against {errors(6)} + {errors(7)}" in prose(6)


SEEDS = range(10)


@pytest.mark.slow
def test_on_the_loans_the_one_se_rule_is_steadier_than_the_minimum():
    fits = [trees.cart(*datasets.credit(), seed=seed) for seed in SEEDS]
    assert {fit.tree.n_leaves for fit in fits} == {5}
    assert len({fit.select(se=0).n_leaves for fit in fits}) > 3
    assert all(fit.errors[0] > fit.errors[fit.row()] for fit in fits)
    assert all(0.3 - fit.errors[fit.row()] > 2.5 * fit.standard_errors[fit.row()] for fit in fits)


@pytest.mark.slow
def test_on_other_noise_the_error_that_chose_a_tree_is_optimistic_and_the_root_is_not():
    random = np.random.RandomState(100)
    fits = [trees.cart(random.rand(100, 5), ["a", "b"] * 50) for _ in range(30)]
    assert [fit.errors[-1] for fit in fits] == pytest.approx([0.5] * 30)
    assert 0.43 < np.mean([fit.errors[fit.row()] for fit in fits]) < 0.49


@pytest.mark.slow
def test_other_samples_of_loans_start_alike_but_keep_different_splits():
    X, y = datasets.credit()
    fold = trees.make_folds(y, 5)
    fits = [trees.cart(X[fold != v], y[fold != v]) for v in range(5)]
    assert {fit.t_max.root.question.attribute for fit in fits} == {"checking_status"}
    assert len({frozenset(fit.tree.attributes) for fit in fits}) > 1
