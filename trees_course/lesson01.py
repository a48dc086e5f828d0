"""The exercises of 01_introduction."""

from collections.abc import Callable
from itertools import product
from typing import Any

import pandas as pd

from trees import datasets, grow, id3
from trees.exercises.checking import Choice, Exercise, FunctionExercise
from trees.exercises.closeness import AnyOf


def three_days() -> Exercise:
    X, y = datasets.weather()
    tree = id3(X, y)
    days = pd.DataFrame(
        [
            ["rainy", "hot", "high", "false"],
            ["sunny", "cool", "normal", "true"],
            ["overcast", "cool", "high", "true"],
        ],
        columns=X.columns,
    )
    after_one = tree.collapse(child.number for child in tree.root.children)
    return Exercise(
        tree.apply(days).tolist(),
        "Start at node 1, and at each node follow the branch that has the day's value. "
        "Give a list of three leaf numbers.",
        [
            (tree.predict(days).tolist(), "Those classes are correct. Give the leaves' numbers."),
            (after_one.apply(days).tolist(), "You stopped after one split. Continue to a leaf."),
        ],
        "Three different paths lead to the same class.",
    )


def on_the_boundary() -> Exercise:
    tree = grow(*datasets.plane(), n_min=2)
    points = pd.DataFrame([[1.0, 9.0], [6.0, 2.0], [5.4, 2.0]], columns=["X1", "X2"])
    classes = tree.predict(points).tolist()
    return Exercise(
        tree.apply(points).tolist(),
        "Follow each point down to a leaf, and give the three leaves' numbers. X1 is the first "
        "number of each pair, but the root splits on X2. A point on a threshold goes left.",
        [
            (
                tree.apply(points + 1e-6).tolist(),
                "The last point is exactly on a threshold. The split is <=, so it goes left.",
            ),
            (
                AnyOf([classes, [f"class {label}" for label in classes]]),
                "Those are the classes. Give the leaves' numbers.",
            ),
        ],
        "A point on a boundary belongs to one region only: the one on the <= side.",
    )


def one_level() -> Exercise:
    tree = grow(*datasets.plane(), n_min=2)
    level = [node for node in tree.nodes if node.depth == 3]
    return Exercise(
        sum(node.n for node in level),
        "Find the nodes that lie three branches below the root, and add their cases.",
        [
            (tree.root.n, "That is all the cases, but some end in leaves nearer the root."),
            (
                sum(node.n for node in tree.nodes if node.depth == 2),
                "That is depth 2. The root has depth 0.",
            ),
            (
                sum(node.n for node in tree.nodes if node.depth == 4),
                "That is depth 4. Go only three branches down from the root.",
            ),
            ([node.n for node in level], "Those nodes are correct. Add up their cases."),
            (
                sum(node.n for node in level if node.is_leaf),
                "Count the internal nodes of that level as well as its leaves.",
            ),
            (len(level), "That is the number of nodes. Add up their cases."),
        ],
        "The other cases ended in leaves nearer the root.",
    )


def _classify(tree: Any, case: dict[str, str]) -> Any:
    return tree if isinstance(tree, str) else _classify(_one_step(tree, case), case)


def _one_step(tree: Any, case: dict[str, str]) -> Any:
    return tree if isinstance(tree, str) else tree[1][case[tree[0]]]


def _two_steps(tree: Any, case: dict[str, str]) -> Any:
    return _one_step(_one_step(tree, case), case)


def _never_a_lone_leaf(tree: Any, case: dict[str, str]) -> Any:
    attribute, subtrees = tree
    return _classify(subtrees[case[attribute]], case)


def classify() -> Exercise:
    small = ("windy", {"false": "yes", "true": "no"})
    middling = ("outlook", {"overcast": "yes", "rainy": small, "sunny": "no"})
    deep = ("humidity", {"high": middling, "normal": "maybe"})
    days = datasets.weather()[0].to_dict("records")
    boolean = ("A", {"true": ("B", {"true": "both", "false": "only A"}), "false": "not A"})
    pairs = [{"B": b, "A": a} for a, b in product(["true", "false"], repeat=2)]
    return FunctionExercise(
        _classify,
        "A string is a leaf: return it. Otherwise classify the case with the subtree that "
        "its value leads to.",
        [
            (_one_step, "You return a subtree after one split. Call classify on that subtree."),
            (_never_a_lone_leaf, "The whole tree may be one leaf. Test for a string first."),
            (_two_steps, "That works for two splits at most. A tree can have any depth."),
            (
                lambda tree, case: tree if isinstance(tree, str) else None,
                "An internal node gives None. Put return before the recursive call.",
            ),
        ],
        "Your function has the two parts of the definition.",
        trials=[(tree, day) for tree in ("yes", small, middling, deep) for day in days]
        + [(boolean, pair) for pair in pairs],
    )


def unseen_wines() -> Exercise:
    X, y = datasets.wine()
    even, odd = (X.iloc[::2], y.iloc[::2]), (X.iloc[1::2], y.iloc[1::2])
    tree = grow(*even, n_min=2)
    return Exercise(
        tree.error(*odd),
        "Grow on new_wines and new_cultivars with n_min=2. Then call that tree's error on "
        "known_wines and known_cultivars.",
        [
            (
                AnyOf([tree.error(*even), grow(X, y, n_min=2).error(*odd)]),
                "That is a training error. Grow on one half, and measure on the other.",
            ),
            (1 - tree.error(*odd), "That is the share that it classifies correctly."),
            (round(tree.error(*odd) * len(odd[1])), "That is a count. Give it as a share."),
            (grow(*even).error(*odd), "Pass n_min=2, so that even small nodes are split."),
            (
                AnyOf([grow(*even, n_min=n, max_depth=2).error(*odd) for n in (2, 5)]),
                "Remove max_depth, so that the tree grows until it is pure.",
            ),
            (
                grow(*odd, n_min=2).error(*even),
                "That is the error of wine_tree. Exchange the halves.",
            ),
        ],
        "This tree also has a training error of 0, and makes errors on new cases.",
        decimals=3,
    )


def _fewest_leaves(function: Callable[..., bool], cases: list[tuple[bool, ...]]) -> int:
    """The size of the smallest tree for a Boolean function, found by trying every split."""
    if len({function(*case) for case in cases}) == 1:
        return 1
    usable = [i for i in range(len(cases[0])) if len({case[i] for case in cases}) == 2]
    return min(
        sum(_fewest_leaves(function, [c for c in cases if c[i] == v]) for v in (False, True))
        for i in usable
    )


def smallest_trees() -> Exercise:
    functions: list[Callable[..., bool]] = [
        lambda a, b, c: a or (b and not c),
        lambda a, b, c: a + b + c >= 2,
        lambda a, b, c: a ^ b ^ c,
    ]
    cases = list(product([False, True], repeat=3))
    leaves = [_fewest_leaves(function, cases) for function in functions]
    return Exercise(
        leaves,
        "Split on A first. Make a leaf as soon as the other attributes cannot change the class.",
        [
            ([n - 1 for n in leaves], "Those are the numbers of splits. Count the leaves."),
            ([2 * n - 1 for n in leaves], "Those are the numbers of nodes. Count only the leaves."),
            ([len(cases)] * 3, "Those trees are correct, but two of them can be smaller."),
        ],
        "The same three attributes can need a small tree or a full one.",
    )


EXERCISES = {
    "1.1": three_days,
    "1.2": on_the_boundary,
    "1.3": one_level,
    "1.4": classify,
    "1.5": unseen_wines,
    "1.6": smallest_trees,
}

RECAP = {
    "1.A": Choice(
        "a",
        a="There is one rule for each leaf, and a case reaches exactly one leaf.",
        b="The nodes on a path give the conditions of a rule, not separate rules.",
        c="The regions of the leaves cover the whole space, and not only the training cases.",
    ),
    "1.B": Choice(
        "c",
        a="The learner does have options, such as max_depth and n_min.",
        b="That describes unsupervised learning. A tree learns from cases whose classes are given.",
        c="The data decide how many nodes the tree has, and what they split on.",
    ),
    "1.C": Choice(
        "b",
        a="The wine tree has a training error of 0, but it is wrong on some new wines.",
        b="A tree can fit its training set perfectly, whether it generalises well or badly.",
        c="The wine tree has a training error of 0, and is wrong on only 6 of 89 new wines.",
    ),
    "1.D": Choice(
        "c",
        a="A split uses only the order of the values, and not their size.",
        b="A threshold separates two neighbouring values, however far apart they are.",
        c="The order of the values is the same, so the same cases are divided in the same way.",
    ),
}
