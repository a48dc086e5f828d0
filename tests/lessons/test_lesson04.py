"""Lesson 4: its checkers, its calculations by hand, and its conclusions on other seeds."""

import numpy as np
import pytest
from checkers import accepts, names_the_mistake, refuses_variants
from lesson_text import printed, prose

import trees
from trees import datasets


def labelled(healthy, mild, severe, label):
    return {"healthy": healthy, "mild": mild, "severe": severe, "label": label}


def rates(positive, q, threshold):
    return [(np.array(q)[np.array(positive) == k] >= threshold).mean() for k in (False, True)]


RIGHT = [
    ("4.1", 106 / 300),
    ("4.1", 0.3533),
    ("4.2", {"gain": 0.375 - 25 / 40 * 0.48, "fall in error": 0}),
    ("4.3", labelled(2.25, 1.2, 2.9, "mild")),
    ("4.4", {"relabelled": 0, "regrown": 9}),
]
WRONG = [
    ("4.1", (25 / 78 + 32 / 83 + 20 / 45 + 29 / 94) / 4, "unweighted mean"),
    ("4.1", 0.365, "unweighted mean"),
    ("4.1", 0.354, "rounding"),
    ("4.1", 1.46, "sum of r(t)"),
    ("4.1", 194 / 300, "the accuracy"),
    ("4.1", 106, "number of errors"),
    ("4.2", {"gain": 0.075, "fall in error": 0.075}, "does not always lower"),
    ("4.2", {"gain": 0, "fall in error": 0}, "Gini impurity does"),
    ("4.2", {"gain": 0.375 - 0.48, "fall in error": 0}, "never negative"),
    ("4.2", {"gain": 0.075, "fall in error": 0.25}, "gain is correct"),
    ("4.2", {"gain": 0.075, "fall in error": 10}, "gain is correct"),
    ("4.2", {"gain": 0.3, "fall in error": 0}, "impurity after"),
    ("4.2", {"gain": 0.204, "fall in error": 0}, "in entropy"),
    ("4.2", {"gain": 0.135, "fall in error": 0}, "differ in size"),
    ("4.4", {"relabelled": 0, "regrown": 17}, "other glass"),
    ("4.4", {"relabelled": 0, "regrown": 0}, "pass the priors"),
    ("4.4", {"relabelled": 9, "regrown": 9}, "without priors"),
    ("4.3", labelled(0.85, 2.1, 7, "healthy"), "used the rows"),
    ("4.3", labelled(45, 24, 58, "mild"), "total costs"),
    ("4.3", labelled(2.25, 1.2, 2.9, "healthy"), "majority class"),
    ("4.3", labelled(2.25, 1.2, 2.9, "severe"), "lowest"),
    ("4.5", lambda *given: rates(*given)[::-1], "false positive rate first"),
    ("4.5", lambda positive, q, threshold: rates(positive, q, threshold + 0.001), "Use >="),
]
test_right = accepts(RIGHT)
test_wrong = names_the_mistake(WRONG)
test_variants_of_roc_point = refuses_variants(
    "4.5",
    """
    def roc_point(positive, q, threshold):
        called = [truth for truth, p in zip(positive, q) if p >= threshold]
        return called.count(False) / positive.count(False), sum(called) / sum(positive)
    """,
    [
        (">= threshold", "> threshold"),
        (">= threshold", "<= threshold"),
        (">= threshold", ">= 0.5"),
        ("p >=", "round(p, 1) >="),
        ("zip(positive, q)", "zip(positive, sorted(q))"),
        ("zip(positive, q)", "set(zip(positive, q))"),
        ("positive.count(False)", "len(positive)"),
        ("sum(positive)", "max(len(called), 1)"),
        ("return called", "return 1 - called"),
    ],
)


def test_the_explorer_refuses_groups_at_the_costs_of_the_answer():
    explorer, refused = trees.explore.assignment(*datasets.credit(), max_depth=2), {}
    explorer.prior.value = 0.05
    for cost in (5, 7, 10, 20):
        explorer.cost.value = cost
        refused[cost] = [leaf.number for leaf in explorer.tree.leaves if leaf.label == "bad"]
    assert refused == {5: [], 7: [7], 10: [7], 20: [4, 6, 7]}
    assert explorer.regions is None  # no two attributes show most of this tree


def test_the_costs_at_the_bank_are_those_of_a_table_with_5_percent_of_bad_loans():
    X, y = datasets.credit()
    tree, bad = trees.grow(X, y, max_depth=2), y == "bad"
    bank = y.index.repeat(np.where(bad, 7, 57))  # 2,100 bad loans and 39,900 good ones
    for model in (tree, tree.relabel(costs={("bad", "good"): 5})):
        paid = (y != model.predict(X)) * np.where(bad, 5, 1)
        assert paid[bank].mean() > 0.25 and f" {paid[bank].mean():.3f}" in printed(4)


@pytest.mark.slow
def test_on_other_divisions_the_test_error_falls_a_little_and_rises_again():
    X, y = datasets.credit()
    errors = [
        [trees.grow(X[~test], y[~test], max_depth=d).error(X[test], y[test]) for d in (0, 4, 12)]
        for test in (trees.make_folds(y, 4, seed) == 0 for seed in range(10, 20))
    ]
    root, middle, deep = np.mean(errors, axis=0)
    assert root - 0.03 < middle < root < deep


def test_relabelling_regrowing_and_pruning_with_costs_refuse_the_same_loans():
    X, y = datasets.credit()
    costs = {("bad", "good"): 5}
    has_money = X["checking_status"].isin(["0 to 200", "200+ or salary"])
    rule = np.where(has_money & (X["other_payment_plans"] == "none"), "good", "bad")
    assert (trees.grow(X, y, max_depth=2).relabel(costs=costs).predict(X) == rule).all()
    assert (trees.grow(X, y, max_depth=2, costs=costs).predict(X) == rule).all()
    assert (trees.cart(X, y, costs=costs).predict(X) == rule).all()


def test_containers_take_the_best_leaf_for_tableware():
    tree = trees.grow(*datasets.glass(), max_depth=3)
    counts = max((leaf.counts for leaf in tree.leaves), key=lambda n: n["tableware"])
    sentence = f"{counts['tableware']} of its 9 pieces, but also {counts['containers']} of the 13"
    assert sentence in prose(4)
