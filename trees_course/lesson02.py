"""The figures and exercises of 02_construction."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from math import log
from typing import Any

import pandas as pd

from trees import (
    Stopping,
    beside,
    datasets,
    entropy,
    gain,
    gini,
    id3,
    mean_impurity,
    splits,
    value_questions,
)
from trees.display.picture import Output
from trees.exercises.checking import Choice, Exercise, FunctionExercise
from trees.exercises.closeness import AnyOf
from trees_course.first_split import starting_with


def two_trees() -> Output:
    """ID3's tree for the weather, beside the one that must begin with temperature."""
    X, y = datasets.weather()
    temperature = splits(X[["temperature"]], y, questions="values")["question"][0]
    large = starting_with(temperature, X, y, then=value_questions)
    left, right = id3(X, y).draw(compact=True), large.draw(compact=True)
    return beside(replace(left, width=300), replace(right, width=540))


def each_split(X: Any, y: Any) -> Output:
    """For each attribute, the tree that has its multiway split and no other."""
    questions = splits(X, y, questions="values")["question"]
    return beside(*(starting_with(question, X, y, max_depth=1) for question in questions))


def count_splits() -> Exercise:
    colours = 4
    sizes = [3, 1, 4, 1, 5, 9, 5]
    subsets = 2 ** (colours - 1) - 1
    cuts = len(set(sizes)) - 1
    every_case = len(sizes) - 1

    def miscounted(*counts: int) -> AnyOf:
        return AnyOf([[n, m] for n in counts for m in (cuts, cuts + 1, every_case)])

    return Exercise(
        [subsets, cuts],
        "List the ways to put the colours in two groups, then the midpoints between the sizes.",
        [
            (
                miscounted(2**colours - 2),
                "A subset and its complement divide the cases in the same way. Count them once.",
            ),
            (
                miscounted(2**colours, 2**colours - 1, 2 ** (colours - 1)),
                "Each group needs at least one colour, and swapping the groups changes nothing.",
            ),
            (
                miscounted(colours),
                "Those are the equality splits. Also count two colours against two.",
            ),
            ([subsets, every_case], "No threshold can separate two equal values."),
            ([subsets, cuts + 1], "Count the midpoints between values, not the values."),
        ],
        "Both sets are finite, so the learner can try every split.",
    )


def _midpoints(values: Iterable[float]) -> list[float]:
    return [(low + high) / 2 for low, high in pairwise(values)]


def thresholds() -> Exercise:
    return FunctionExercise(
        lambda values: _midpoints(sorted(set(values))),
        "Sort the distinct values, and return a list of the midpoints between neighbours.",
        [
            (_midpoints, "Sort the values first: the list may be in any order."),
            (
                lambda values: _midpoints(sorted(values)),
                "Remove repeated values: no threshold lies between two equal ones.",
            ),
            (
                lambda values: _midpoints(set(values)),
                "A set has no order. Sort it before you take neighbours.",
            ),
            (
                lambda values: sorted(set(values))[:-1],
                "Those divide the cases correctly, but CART goes halfway to the next value.",
            ),
        ],
        "These are the standard set's thresholds.",
        trials=[
            ([0.1, 0.5, 1.0],),
            ([3, 1, 4, 1, 5, 9, 5],),
            ([64, -2, 17, 8],),
            ([7, 7],),
            ([0.25, -3, 0, -1],),
        ],
    )


def rainy_gain() -> Exercise:
    X, y = datasets.weather()
    rainy = X["outlook"] == "rainy"
    branches = pd.crosstab(X["temperature"][rainy], y[rainy])
    before, after = entropy(branches.sum()), mean_impurity(branches)
    each = [entropy(counts) for counts in branches.to_numpy()]
    return Exercise(
        gain(branches),
        "Take the entropy of the five rainy days, and subtract the weighted mean of the "
        "entropies of the mild and the cool ones. Keep four decimals on the way.",
        [
            (before - sum(each), "Weight each branch by its share of the five days."),
            (before - sum(each) / len(each), "The branches differ in size: weight them by it."),
            (gain(branches) * log(2), "That is with natural logarithms. Use base 2, for bits."),
            (gain(branches, gini), "That is the gain in Gini impurity. ID3 uses entropy."),
            (-gain(branches), "The sign is wrong: gain is before minus after."),
            (before, "That is the node's entropy. Subtract the children's mean entropy."),
            (after, "That is the entropy after the split. Subtract it from the node's."),
            (
                entropy(y.value_counts()) - after,
                "Start from the rainy node's entropy, not the root's.",
            ),
            (
                gain(pd.crosstab(X["temperature"], y)),
                "That is for all 14 days. Use the rainy ones.",
            ),
            (10 * gain(branches), "That is ten times too large. Check the decimal point."),
        ],
        "Temperature gives almost no information about the rainy days.",
        decimals=3,
    )


def sixty_per_cent() -> Exercise:
    nodes = {"A": [31, 10, 9], "B": [6, 18, 6], "C": [40, 45, 75], "D": [1, 0, 2]}

    def stopped(majority: float) -> set[str]:
        return {name for name, counts in nodes.items() if Stopping(majority=majority)(counts, 0)}

    return Exercise(
        stopped(0.6),
        "Divide each node's largest count by the node's own total. Give a set of letters, "
        'each in its own quotes, such as {"A", "B"}.',
        [
            (stopped(0.6 - 1e-6), "The rule is strict: exactly 60% is not more than 60%."),
            (
                {name for name, counts in nodes.items() if max(counts) > 60},
                "The rule is about 60 per cent of the node, not 60 cases.",
            ),
            (set(nodes) - stopped(0.6), "Those are the nodes that are split again."),
            (
                {name for name in stopped(0.6) if sum(nodes[name]) >= 5},
                "One is missing. The rule uses only shares, even in a very small node.",
            ),
        ],
        "The rule uses only shares, even in a very small node.",
    )


def second_split() -> Exercise:
    X, y = datasets.contact_lenses()
    root = splits(X, y, "entropy", "values").set_index("attribute")["gain"]
    normal = X["tear_rate"] == "normal"

    def winner(impurity: str) -> list:
        table = splits(X[normal], y[normal], impurity, "values")
        return table.loc[table["best"], ["attribute", "gain"]].iloc[0].tolist()

    attribute, best = winner("entropy")
    return Exercise(
        [attribute, best],
        "Select the rows of patients and lenses where tear_rate is normal, and pass them to "
        'trees.splits with impurity="entropy". Give the best attribute, then its gain as a number.',
        [
            (
                [root.idxmax(), root.max()],
                "That is the root's split. Follow its normal branch.",
            ),
            (
                [attribute, root[attribute]],
                "That gain is for all 24 patients. Count only those who reach the node.",
            ),
            (
                [attribute, entropy(y[normal].value_counts()) - best],
                "That is the entropy after the split. Read the column gain.",
            ),
            (winner("gini"), 'That is the default impurity, Gini. Pass impurity="entropy".'),
            ([attribute, best * log(2)], "That is with natural logarithms. Use base 2, for bits."),
        ],
        "Every node computes the gains again, on its own cases.",
        decimals=3,
    )


EXERCISES = {
    "2.1": count_splits,
    "2.2": rainy_gain,
    "2.3": sixty_per_cent,
    "2.4": thresholds,
    "2.5": second_split,
}

RECAP = {
    "2.A": Choice(
        "b",
        a="That counts the subset splits of a nominal attribute. These values have an order.",
        b="There is one threshold between each two neighbouring values.",
        c="A threshold at XL sends every case left, so it divides nothing.",
    ),
    "2.B": Choice(
        "a",
        a="An empty branch gets the majority class of its parent.",
        b="The parent's cases are more like a green case here than the whole training set is.",
        c="ID3 makes a leaf for every value, even for one that no case of the node has.",
    ),
    "2.C": Choice(
        "c",
        a="In this lesson, a noise attribute gained more at node 9 than X8 did at the root.",
        b="The attribute was tried at the root, on all 500 cases, and it was not the best there.",
        c="With few cases and many candidates, even noise can have a large gain.",
    ),
    "2.D": Choice(
        "b",
        a="A tree can represent any function of nominal attributes.",
        b="It can return any function, but its search tends to find a small tree.",
        c="ID3 chooses one split at a time. It does not compare complete trees.",
    ),
}
