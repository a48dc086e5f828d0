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
SEEDS = range(1, 6)
cart = partial(trees.cart, folds=5)


def error(learn, X, y):
    """The mean cross-validated error, over several orders of the rows and so of the folds."""
    orders = (np.random.RandomState(seed).permutation(len(y)) for seed in SEEDS)
    return np.mean([cross_validate(learn, X.iloc[k], y.iloc[k], folds=5).error for k in orders])


@pytest.mark.slow
@pytest.mark.parametrize("table", [datasets.votes, datasets.iris])
def test_one_attribute_is_as_good_as_a_tree(table):
    X, y = table()
    of_tree = error(cart, X, y)
    assert error(trees.one_rule, X, y) < of_tree + np.sqrt(of_tree * (1 - of_tree) / len(y))


@pytest.mark.slow
def test_naive_bayes_wins_on_wine_and_the_tree_on_glass():
    assert error(trees.naive_bayes, *datasets.wine()) < error(cart, *datasets.wine()) - 0.03
    simple = [trees.one_rule, trees.naive_bayes, trees.prism]
    assert error(cart, *datasets.glass()) < min(error(f, *datasets.glass()) for f in simple) - 0.03


@pytest.mark.slow
def test_why_naive_bayes_and_prism_fail():
    X, y = datasets.glass()
    binned = X.apply(lambda column: pd.qcut(column, 5, duplicates="drop").astype(str))
    without = X.drop(columns=["Ba", "Fe"])
    assert error(trees.naive_bayes, binned, y) < error(trees.naive_bayes, without, y) - 0.1
    assert error(trees.id3, X, y) < error(trees.prism, X, y) - 0.03
    X, y = datasets.votes()
    random = np.random.RandomState(1)
    shuffled = X.groupby(y).transform(lambda column: random.permutation(column.to_numpy()))
    assert error(trees.naive_bayes, shuffled, y) < 0.02 < 0.08 < error(trees.naive_bayes, X, y)
