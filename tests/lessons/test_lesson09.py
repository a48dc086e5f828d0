"""Lesson 9: its checkers, its calculations by hand, and its conclusions on other seeds."""

from functools import partial

import numpy as np
import pytest
from checkers import accepts, names_the_mistake, refuses_variants
from lesson_text import prose, solution

import trees
from trees import datasets, pessimistic_errors
from trees_course.held_out import cross_validate


def pruner(estimate=pessimistic_errors, margin=0.1, errors=lambda c: sum(c) - max(c)):
    def should_prune(leaves):
        parent = [sum(column) for column in zip(*leaves, strict=True)]
        whole, *parts = (estimate(sum(c), errors(c)) for c in [parent, *leaves])
        return whole <= sum(parts) + margin

    return should_prune


RIGHT = [
    ("9.1", "B"),
    ("9.1", "b"),
    ("9.2", 4 / 14),
    ("9.2", 0.29),
    ("9.3", pruner()),
    ("9.4", 11),
    ("9.5", [10, 4]),
    ("9.6", {"yes": 0.8, "no": 1.25}),
]
WRONG = [
    ("9.1", "A", "ID3's choice"),
    ("9.1", "C", "below the mean"),
    ("9.1", "D", "Rule out"),
    ("9.2", 1 / 3, "branch sizes"),
    ("9.2", 10 / 14, "probability of no"),
    ("9.2", 0, "one branch alone"),
    ("9.2", 9 / 14, "at the root"),
    ("9.2", 1, "add up the parts"),
    ("9.3", pruner(errors=min), "minus its largest count"),
    ("9.3", pruner(estimate=lambda n, errors: errors), "training errors"),
    ("9.3", pruner(margin=0), "up to 0.1"),
    ("9.3", lambda leaves: not pruner()(leaves), "reversed"),
    ("9.3", lambda leaves: True, "should give False"),
    ("9.4", 12, "noise itself"),
    ("9.4", 9, "above the noise"),
    ("9.4", 10, "rank of the noise"),
    ("9.4", 0, "after pruning"),
    ("9.5", [12, 6], "both get wrong"),
    ("9.5", [4, 10], "Put first"),
    ("9.6", {"yes": 1, "no": 1.292}, "Add 1"),
    ("9.6", {"yes": 0.8, "no": 0.65}, "Add them up"),
    ("9.6", {"yes": 1, "no": 2}, "not with 1"),
]
test_right = accepts(RIGHT)
test_wrong = names_the_mistake(WRONG)
test_wrong_variants = refuses_variants(
    "9.3",
    solution("9.3"),
    [
        *[
            ("    parent =", f"    leaves = leaves[{part}]\n    parent =")
            for part in (":2", ":3", "-2:")
        ],
        ("    parent =", "    leaves = [leaves[0], leaves[-1]]\n    parent ="),
        ("    parent =", "    leaves = [leaf[:2] for leaf in leaves]\n    parent ="),
        ("np.sum(leaves,", "np.sum(leaves[:2],"),
        ("in leaves)", "in leaves[:2])"),
        ("axis=0", "axis=1"),
        ("sum(counts) - max(counts)", "min(counts)"),
        ("sum(counts) - max(counts)", "max(counts)"),
        ("sum(counts) - max(counts)", "sum(counts[1:])"),
        ("sum(estimate(leaf)", "max(estimate(leaf)"),
        ("estimate(leaf) for", "estimate(leaf) * sum(leaf) / sum(parent) for"),
        *[("+ 0.1", margin) for margin in ("", "- 0.1", "* 1.1", "+ 0.05", "+ 0.2", "+ 1")],
        ("+ 0.1", "+ 0.1 * len(leaves)"),
        ("<=", ">"),
    ],
)


def test_noise_with_one_threshold_has_little_importance_as_the_solution_says():
    X, y = trees.datasets.credit()
    shares = trees.grow(X.assign(noise=np.random.RandomState(0).rand(1000).round()), y).importance()
    assert f"It then ranks above only {(shares < shares['noise']).sum()}." in prose(9)


SEEDS = range(1, 4)
cart = partial(trees.cart, folds=5)


def error(learn, X, y):
    """The mean cross-validated error, over several sets of folds."""
    folds = (trees.make_folds(y, 5, seed) for seed in SEEDS)
    return np.mean([cross_validate(learn, X, y, fold).error for fold in folds])


@pytest.mark.slow
def test_on_the_loans_pruning_is_the_repair_that_matters():
    learners = [trees.id3, partial(trees.c45, prune=False), trees.c45, cart]
    id3, unpruned, c45, by_cart = (error(learn, *datasets.credit()) for learn in learners)
    assert min(id3, unpruned) > 0.3 and unpruned > id3 - 0.01
    assert c45 < unpruned - 0.03 and c45 == pytest.approx(by_cart, abs=0.02)


def test_without_its_outlook_only_a_windy_and_humid_day_is_called_no():
    X, y = datasets.weather()
    called_no = trees.c45(X, y).predict(X.assign(outlook=None)) == "no"
    assert list(called_no) == list((X["windy"] == "true") & (X["humidity"] == "high"))


def test_the_wines_rule_has_a_lower_limit_without_its_first_condition():
    X, y = datasets.wine()
    pale = X["color_intensity"] <= 3.8
    for covered in (pale & (X["flavanoids"] <= 1.57), pale):
        n, errors = covered.sum(), (y[covered] != "cultivar_2").sum()
        assert f"{n} wines with {errors or 'no'} error" in prose(9)
        assert f"$U = {pessimistic_errors(n, errors) / n:.3f}$" in prose(9)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_surrogates_recover_a_hidden_vote_and_fractional_cases_do_not(seed):
    X, y = datasets.votes()
    held = trees.make_folds(y, 3, seed) == 0
    hidden = X[held].assign(**{"physician-fee-freeze": None})
    by_c45, by_cart = trees.c45(X[~held], y[~held]), trees.cart(X[~held], y[~held])
    assert by_cart.error(hidden, y[held]) < 0.2 < 0.3 < by_c45.error(hidden, y[held])
