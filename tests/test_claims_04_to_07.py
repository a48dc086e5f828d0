"""Calculations by hand and folded answers of lessons 4 to 7 that no cell prints."""

import numpy as np
import pytest
from lesson_text import prose

import trees
from trees import datasets


@pytest.mark.parametrize(("prior", "too_low", "enough"), [(0.3, 5.6, 5.7), (0.05, 46, 47)])
def test_the_costs_at_which_the_bank_refuses_every_loan(prior, too_low, enough):
    X, y = datasets.credit()
    tree = trees.grow(X[["duration", "age"]], y, max_depth=2)
    for cost, accepted in [(too_low, [{"bad": 27, "good": 153}]), (enough, [])]:
        leaves = tree.relabel({"bad": prior, "good": 1 - prior}, {("bad", "good"): cost}).leaves
        assert [leaf.counts for leaf in leaves if leaf.label == "good"] == accepted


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


def test_pruning_corrects_only_an_n_min_that_is_too_small():
    train = datasets.digits(200, noise_bits=17)
    test = datasets.digits(5000, seed=1, noise_bits=17)
    chosen = [trees.cart(*train, n_min=n).tree for n in (2, 5, 10, 20)]
    assert chosen[0].n_leaves == 10 and all(tree == chosen[0] for tree in chosen)
    assert min(t.error(*test) for t in trees.grow(*train, n_min=50).pruning_sequence()) > 0.4


def test_five_leaves_lose_the_rare_glass():
    fit = trees.cart(*datasets.glass())
    k, chosen = fit.table["leaves"].tolist().index(5), fit.row()
    predicted = {leaf.label for leaf in fit.t_max.pruning_sequence()[k].leaves}
    assert set(fit.classes) - predicted == {"tableware", "vehic wind float"}
    assert fit.errors[k] - fit.errors[chosen] < fit.standard_errors[chosen]
