"""Homework 2: impurity and ID3."""

from math import log
from statistics import mean
from types import SimpleNamespace as Given

import numpy as np
import pandas as pd

import trees
from trees.exercises.checking import Exercise
from trees.exercises.closeness import AnyOf
from trees.homework.tasks import Function, Parts, Random, Trial
from trees_course.samples import labels, trips

TIE = 0.003  # gains that are closer than this count as equal
NATS = "That is in natural logarithms. Use base 2, for bits."
UNWEIGHTED = "Weight each branch by its share of the cases. Without that, gain can be negative."
REMAINING = "That is the entropy that remains. The gain is how much the entropy fell."
WHOLE = "That is its gain on the whole table. Use only the trips of this branch."
GINI = "That uses the Gini impurity. Here the impurity is entropy."


def tables(random: Random) -> Given:
    """A table with one clear winner at the root, and one largest branch, which is mixed."""
    while True:
        X, y = trips(random, int(random.randint(18, 23)), 3)
        gains = sorted((trees.gain(_branches(X[name], y)), name) for name in X)
        root = gains[-1][1]
        (second, _), (size, value) = sorted((n, v) for v, n in X[root].value_counts().items())[-2:]
        mixed = y[X[root] == value].nunique() == 2 and X[X[root] == value].nunique().sum() > 4
        if gains[0][0] > 0.02 and gains[-1][0] - gains[-2][0] > 0.02 and size > second and mixed:
            return Given(X=X, y=y)


def root_gains(given: Given) -> Parts:
    counts = given.y.value_counts()
    bits = trees.entropy(counts)
    mistakes = [(bits * log(2), NATS), (trees.gini(counts), GINI)]
    entropy = Exercise(bits, "Count each class, then add up p log2(1/p).", mistakes)
    gains = {name: _gain(given.X[name], given.y) for name in given.X}
    return Parts({"entropy": entropy} | gains, "ID3 splits on the highest gain.")


def second_level(given: Given) -> Parts:
    root = max(given.X, key=lambda name: trees.gain(_branches(given.X[name], given.y)))
    value = given.X[root].value_counts().idxmax()
    X, y = given.X[given.X[root] == value], given.y[given.X[root] == value]
    at_root = {name: trees.gain(_branches(given.X[name], given.y)) for name in X}
    gains = {name: _gain(X[name], y, (at_root[name], WHOLE)) for name in X}
    best = max(gain.right for name, gain in gains.items() if name != root)
    tied = [name for name in X if name != root and gains[name].right > best - TIE]
    parts = {
        "root": Exercise(root, "Which attribute had the highest gain in task 2.1?"),
        "branch": Exercise(value, "Which value of the root's attribute do most trips have?"),
        "cases": Exercise(set(X.index), "Give the numbers of the trips that take this branch."),
        **gains,
        "asks": Exercise(AnyOf(tied), "Take the unused attribute with the highest gain."),
    }
    return Parts(parts, "The root's attribute has one value in this branch, so its gain is 0.")


def ratios(given: Given) -> Parts:
    parts = {}
    for name, column in given.X.assign(trip=given.X.index).items():
        branches = _branches(column, given.y)
        gain = trees.gain(branches)
        mistakes = [
            (gain, "That is the gain. Divide it by the split information."),
            (trees.split_information(branches), "That is the split information, the divisor."),
            (gain / trees.entropy(given.y.value_counts()), "Divide by the branch sizes' entropy."),
        ]
        hint = "The split information is the entropy of the branch sizes, whatever the classes."
        parts[name] = Exercise(trees.gain_ratio(branches), hint, mistakes)
    return Parts(parts, "Compare the trip number with the others: task 2.6 asks about it.")


def entropy_trial(random: Random) -> Trial:
    drawn = labels(random, int(random.randint(3, 13)), "abcd"[: random.randint(2, 5)])
    counts = pd.Series(drawn).value_counts()
    bits = trees.entropy(counts)
    return (drawn,), bits, bits * log(2), -bits, trees.gini(counts)


def threshold_trial(random: Random) -> Trial:
    n = int(random.randint(6, 12))
    values = (2 * random.permutation([0, 9, *random.randint(10, size=n - 2)])).tolist()
    drawn = labels(random, n, "abc"[: random.randint(2, 4)])
    table = trees.splits(pd.DataFrame({"x": values}), drawn, impurity="entropy")
    best = table[table["gain"] > table["gain"].max() - 1e-9]
    cuts, gain = [int(q.threshold) for q in best["question"]], float(best["gain"].max())
    lower = [max(value for value in values if value < cut) for cut in cuts]
    results = [(cuts, gain), (lower, gain), (cuts, gain * log(2))]
    return (values, drawn), *(AnyOf([(cut, g) for cut in at]) for at, g in results)


def _branches(column: pd.Series, y: pd.Series) -> list[list[int]]:
    values, late = column.to_numpy(), y.to_numpy() == "yes"
    return [np.bincount(late[values == v], minlength=2).tolist() for v in sorted(set(values))]


def _gain(column: pd.Series, y: pd.Series, *further: tuple[float, str]) -> Exercise:
    branches = _branches(column, y)
    gain, left = trees.gain(branches), trees.mean_impurity(branches)
    mistakes = [
        *further,
        (gain * log(2), NATS),
        (gain + left - mean(map(trees.entropy, branches)), UNWEIGHTED),
        (left, REMAINING),
        (trees.gain(branches, trees.gini), GINI),
    ]
    hint = "Gain is the node's entropy minus the weighted mean entropy of its branches."
    return Exercise(gain, hint, mistakes)


TASKS = {
    "2.1": root_gains,
    "2.2": second_level,
    "2.3": ratios,
    "2.4": lambda _: Function(
        entropy_trial,
        "There may be any number of classes, or just one, and labels need not be letters.",
        [NATS, "The sign is wrong: entropy is never negative.", GINI],
    ),
    "2.5": lambda _: Function(
        threshold_trial,
        "Try the midpoints between distinct values only, and remember that the best gain may be 0.",
        ["The threshold lies midway between two neighbouring values, not on one.", NATS],
        may_call=[trees.entropy],
    ),
}
