"""Homework 1: trees, regions and rules."""

from itertools import product
from types import SimpleNamespace as Given
from typing import Any

import numpy as np
import pandas as pd

import trees
from trees.exercises.checking import Exercise
from trees.homework.tasks import Function, Parts, Random, Trial
from trees.model.node import Node
from trees_course.samples import labels

AXES = ["X1", "X2"]
ON_THE_LINE = "A value equal to the threshold takes the ≤ branch, on the left."


def tables(random: Random) -> Given:
    while True:
        X = _points(random, 40, 100)
        tree = trees.grow(X, y := _side(X), n_min=2, max_depth=4)
        if 5 <= tree.n_leaves <= 7:
            break
    leaf = max(tree.leaves, key=lambda leaf: leaf.depth)
    while True:
        new = _points(random, 12, 100).set_axis(list("abcdefghijkl"))
        new.loc["c", tree.root.question.attribute] = int(tree.root.question.threshold)
        low, high = sorted(random.choice(new["X1"], 2).tolist())
        rule = {"low": low, "high": high, "floor": int(random.choice(new["X2"]))}
        if 4 <= _covered(new, rule).sum() <= 7:
            break
    new["class"] = _side(new + random.randint(-20, 21, size=(12, 2)))
    wording = "if {low} < X1 <= {high} and X2 > {floor} then A".format(**rule)
    return Given(X=X, y=y, tree=tree, leaf=leaf.number, new=new, bounds=rule, rule=wording)


def route(given: Given) -> Parts:
    cases = given.new[AXES].iloc[:6]
    reached, if_strict = given.tree.apply(cases).tolist(), given.tree.apply(cases + 0.25).tolist()
    hint = "Start at node 1, follow one branch at each split, and give the number of the leaf."
    parts = {
        name: Exercise(leaf, hint, [(strict, ON_THE_LINE)])
        for name, leaf, strict in zip(cases.index, reached, if_strict, strict=True)
    }
    return Parts(parts, "Every case has one path, and so one leaf.")


def region(given: Given) -> Parts:
    inside = (grid := _grid(100))[given.tree.apply(grid) == given.leaf]
    hint = "Start from 0 and 100. Each split on the path from the root moves one bound."
    bounds = {x: Exercise([int(inside[x].min()) - 1, int(inside[x].max())], hint) for x in AXES}
    area = Exercise(len(inside), "The region is a rectangle: multiply its width by its height.")
    return Parts(bounds | {"area": area}, "The region is one rectangle, for a path of any length.")


def rule(given: Given) -> Parts:
    new, grid = given.new, _grid(100)
    covered, is_a = _covered(new, given.bounds), new["class"] == "A"
    if_strict = _covered(new[AXES] + 0.25, given.bounds)
    of_all = "Accuracy is a share of the covered cases, not of the whole table."
    parts = {
        "covered": Exercise(
            set(new.index[covered]),
            "A case is covered if it meets all the conditions, whatever its class.",
            [
                (set(new.index[covered & is_a]), "A rule also covers the cases it gets wrong."),
                (set(new.index[if_strict]), "Check the bounds: <= includes its bound, < does not."),
            ],
        ),
        "accuracy": Exercise(
            float(is_a[covered].mean()),
            "What share of the covered cases is of class A?",
            [(float((is_a & covered).mean()), of_all)],
        ),
        "leaves": Exercise(
            set(given.tree.apply(grid[_covered(grid, given.bounds)]).tolist()),
            "Send the rectangle down the tree. Where a threshold cuts it, take both branches.",
        ),
    }
    return Parts(parts)


def classify_trial(random: Random) -> Trial:
    tree = _small_tree(random)
    case = dict(zip(AXES, random.randint(11, size=2).tolist(), strict=True))
    if random.rand() < 0.5:
        case[tree.root.question.attribute] = int(tree.root.question.threshold)
    row = pd.DataFrame([case])
    return (nested(tree.root), case), tree.predict(row)[0], tree.predict(row + 0.25)[0]


def area_trial(random: Random) -> Trial:
    tree = _small_tree(random)
    label = str(random.choice(tree.classes))
    box = {"X1": (0, 10), "X2": (0, 10)}
    return (nested(tree.root), label, box), int((tree.predict(_grid(10)) == label).sum())


def nested(node: Node) -> Any:
    """The subtree of this node as a class, or as (attribute, threshold, left, right)."""
    if node.is_leaf:
        return node.label
    return node.question.attribute, int(node.question.threshold), *map(nested, node.children)


def _points(random: Random, n: int, side: int) -> pd.DataFrame:
    """Points with even coordinates, so that every threshold is a whole number."""
    return pd.DataFrame(2 * random.randint(1, side // 2, size=(n, 2)), columns=AXES)


def _side(X: pd.DataFrame) -> pd.Series:
    return pd.Series(np.where(X["X2"] > X["X1"], "A", "B"), X.index, name="class")


def _grid(side: int) -> pd.DataFrame:
    """The top right corner of each unit square."""
    return pd.DataFrame(np.array(list(product(range(1, side + 1), repeat=2))), columns=AXES)


def _covered(X: pd.DataFrame, rule: dict[str, int]) -> pd.Series:
    return X["X1"].between(rule["low"], rule["high"], "right") & (X["X2"] > rule["floor"])


def _small_tree(random: Random) -> trees.Tree:
    while True:
        X, y = _points(random, 10, 10), labels(random, 10, "ABC")
        tree = trees.grow(X, y, n_min=2, max_depth=int(random.randint(1, 5)))
        if tree.n_leaves > 1:
            return tree


TASKS = {
    "1.1": route,
    "1.2": region,
    "1.3": rule,
    "1.4": lambda _: Function(
        classify_trial,
        "Follow the splits until you reach a leaf. The tree may be a single leaf, or very deep.",
        [ON_THE_LINE],
    ),
    "1.5": lambda _: Function(
        area_trial,
        "Each split cuts the box in two. Give each child a new box of its own.",
    ),
}
