"""Lesson 8: its checkers, its calculations by hand, and its conclusions on other seeds."""

import math
from functools import partial

import numpy as np
import pandas as pd
import pytest
from checkers import accepts, names_the_mistake, refuses_variants
from lesson_text import solution

import trees
from trees import datasets
from trees_course.held_out import cross_validate

YES, NO = 3 * 2 * 3 * 6 / 9**4, 2 * 2 * 4 * 2 / 5**4  # the likelihoods of exercise 8.2


def share(yes, no):
    return yes / (yes + no)


def shifted(logs):
    return [math.exp(log - max(logs)) for log in logs]


def naive(logs):
    return np.exp(logs) / np.exp(logs).sum()


RIGHT = [
    ("8.1", {"height": 3, "hair": 2, "eyes": 2}),
    ("8.2", share(9 * YES, 5 * NO)),
    ("8.2", 0.37),
    ("8.2", round(share(0.01058, 0.01829), 2)),  # from scores of four digits
    ("8.3", lambda logs: [s / sum(shifted(logs)) for s in shifted(logs)]),
    ("8.3", lambda logs: np.exp(logs - np.logaddexp.reduce(logs))),
    ("8.4", ["sunny", "high"]),
    ("8.4", ("Sunny", "High")),
    ("8.4", ["outlook = sunny", "humidity=high"]),
    ("8.5", 25),
]
WRONG = [
    ("8.1", {"height": 5, "hair": 6, "eyes": 6}, "correctly"),
    ("8.1", {"height": 3 / 8, "hair": 2 / 8, "eyes": 2 / 8}, "error rates"),
    ("8.1", {"height": 3, "hair": 0, "eyes": 2}, "tied classes"),
    ("8.1", {"height": 1, "hair": 1, "eyes": 1}, "majority class"),
    ("8.2", 9 / 14 * YES, "score of yes"),
    ("8.2", share(5 * NO, 9 * YES), "probability of no"),
    ("8.2", share(YES, NO), "priors"),
    ("8.2", share(9 * 3 * 2 * 3 * 6, 5 * 2 * 2 * 4 * 2), "P(class | value)"),
    ("8.2", share(10 * 4 * 3 * 4 * 7 / 132**2, 6 * 3 * 3 * 5 * 3 / 56**2), "smoothing"),
    ("8.2", 36.7, "percentage"),
    ("8.2", share(9 * YES / 2, 5 * NO * 3 / 2), "windy day"),
    ("8.2", 9 * YES / (5 * NO), "odds"),
    ("8.3", lambda logs: naive(np.array(logs) / max(logs)), "divided the logarithms"),
    ("8.3", naive, "underflows"),
    ("8.3", lambda logs: np.array(logs) / sum(logs), "logarithms themselves"),
    ("8.3", shifted, "divide by the sum"),
    ("8.4", ["sunny"], "another condition"),
    ("8.4", ["high", "sunny"], "highest p."),
    ("8.4", ["sunny", "hot"], "larger p"),
    ("8.4", ["outlook", "humidity"], "their values"),
    ("8.4", ["sunny", "high", "false"], "stops there"),
    ("8.4", ["overcast"], "Count p and t"),
    ("8.5", 1, "training error"),
    ("8.5", 3, "cross_validate"),
]
test_right = accepts(RIGHT)
test_wrong = names_the_mistake(WRONG)
test_wrong_variants = refuses_variants(
    "8.3",
    solution("8.3"),
    [
        (" - max(logs)", ""),
        ("- max(logs)", "+ max(logs)"),
        ("- max(logs)", "/ max(logs)"),
        ("- max(logs)", "+ 2000"),
        ("max(logs)", "min(logs)"),
        ("max(logs)", "np.mean(logs)"),
        ("max(logs)", "logs[0]"),
        ("max(logs)", "logs[-1]"),
        ("np.exp", "np.exp2"),
        ("np.exp", "10 ** "),
        ("scores.sum()", "scores.max()"),
        ("scores.sum()", "scores[:2].sum()"),
        ("return list", "return sorted"),
        ("scores / scores.sum()", "np.round(scores / scores.sum(), 1)"),
    ],
)
SEEDS = range(1, 5)
COSTS = {("bad", "good"): 5}
cart = partial(trees.cart, folds=5)


def error(learn, X, y):
    """The mean cross-validated error, over several sets of folds."""
    folds = (trees.make_folds(y, 5, seed) for seed in SEEDS)
    return np.mean([cross_validate(learn, X, y, fold).error for fold in folds])


@pytest.mark.slow
@pytest.mark.parametrize("table", [datasets.votes, datasets.iris])
def test_one_attribute_is_as_good_as_a_tree(table):
    X, y = table()
    of_tree = error(cart, X, y)
    assert error(trees.one_rule, X, y) < of_tree + np.sqrt(of_tree * (1 - of_tree) / len(y))


@pytest.mark.slow
def test_naive_bayes_is_ahead_on_the_loans_and_on_wine_even_of_an_unpruned_tree():
    bayes, unpruned, pruned = (
        error(learn, *datasets.wine())
        for learn in (trees.naive_bayes, partial(trees.grow, n_min=2), cart)
    )
    assert bayes + 0.04 < unpruned < pruned
    assert error(trees.naive_bayes, *datasets.credit()) < error(cart, *datasets.credit())


@pytest.mark.slow
def test_the_tree_wins_on_glass_and_intervals_close_most_of_the_gap():
    X, y = datasets.glass()
    of_tree = error(cart, X, y)
    of_bayes = error(trees.naive_bayes, X, y)
    others = [trees.one_rule, partial(trees.one_rule, min_bucket=6), trees.prism]
    assert of_tree < min(of_bayes, *(error(learn, X, y) for learn in others)) - 0.03
    binned = X.apply(lambda column: pd.qcut(column, 5, duplicates="drop").astype(str))
    assert 0 < error(trees.naive_bayes, binned, y) - of_tree < (of_bayes - of_tree) / 3


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS[:3])
def test_on_the_loans_one_question_costs_no_more_than_the_pruned_tree(seed):
    X, y = datasets.credit()
    folds = trees.make_folds(y, 5, seed)
    stump = cross_validate(trees.grow, X, y, folds, costs=COSTS, max_depth=1)
    pruned = cross_validate(cart, X, y, folds, costs=COSTS)
    extra = pd.Series(np.where(y == "bad", 5, 1) * (1 * stump.wrong - pruned.wrong))
    assert extra.mean() <= 2 * extra.sem()
    assert {tree.root.question.attribute for tree in stump.models} == {"checking_status"}


def test_with_the_bank_s_priors_the_stump_accepts_everybody():
    X, y = datasets.credit()
    stump = trees.grow(X, y, costs=COSTS, max_depth=1, priors={"bad": 0.05, "good": 0.95})
    assert stump.root.question.attribute == "checking_status" and set(stump.predict(X)) == {"good"}


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_only_the_tree_and_the_rules_learn_an_interaction(seed):
    X = pd.DataFrame(np.random.RandomState(seed).normal(size=(720, 2)), columns=["a", "b"])
    y = X["a"] * X["b"] > 0
    learners = [trees.one_rule, trees.naive_bayes, trees.prism, cart]
    errors = [learn(X[:320], y[:320]).error(X[320:], y[320:]) for learn in learners]
    assert min(errors[:2]) > 0.35 and max(errors[2:]) < 0.15


def test_larger_buckets_overfit_the_alcohol_less():
    X, y = datasets.wine()
    smallest, *larger = (
        error(partial(trees.one_rule, min_bucket=m), X[["alcohol"]], y) for m in (1, 5, 15)
    )
    assert smallest > 0.37 and larger == pytest.approx([0.32, 0.32], abs=0.03)
