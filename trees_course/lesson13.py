"""The figures and exercises of 13_regression."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import pandas as pd

import trees
from trees.display.palette import ACCENT, FAINT, INK, tint
from trees.display.picture import Picture
from trees.exercises.checking import Choice, Exercise, FunctionExercise
from trees.exercises.closeness import AnyOf
from trees.model.tree import Tree
from trees.plots.canvas import key
from trees_course.panels import Panels


def steps(
    X: pd.DataFrame,
    y: pd.Series,
    truth: Callable,
    *fitted: Tree,
    until: float | None = None,
) -> Picture:
    """Each tree's step function over the cases, with the true function, as far as `until`."""
    x = X.iloc[:, 0]
    grid = np.linspace(x.min(), until or x.max(), 1500)
    names = [f"{tree.n_leaves} leaves" for tree in fitted]
    panels = Panels(names, 6 if until else 3.1)
    for ax, tree in zip(panels.axes, fitted, strict=True):
        ax.scatter(x, y, 14, tint(1, 0.45), lw=0)
        ax.plot(grid, truth(grid), "--", color=INK, lw=1.3, label="truth")
        predicted = tree.predict(pd.DataFrame({x.name: grid}))
        ax.plot(grid, predicted, color=ACCENT, lw=1.8, label="tree")
        if until:
            ax.axvspan(x.max(), until, color=FAINT, alpha=0.4, lw=0, label="no training cases")
        ax.set(xlabel=x.name, ylabel=y.name)
        key(ax)
    return panels.picture(f"The true function, and the steps of trees with {', '.join(names)}.")


Numbers = Sequence[float]


def _gain(
    left: Numbers, right: Numbers, impurity: Callable = np.var, weighted: bool = True
) -> float:
    sizes = [len(left), len(right)] if weighted else None
    after = np.average([impurity(left), impurity(right)], weights=sizes)
    return float(impurity([*left, *right]) - after)


def gain_by_hand() -> Exercise:
    sides = [4, 7], [4, 10, 10, 13]
    gain, before = _gain(*sides), float(np.var([*sides[0], *sides[1]]))
    return Exercise(
        gain,
        "Find each side's mean, then its mean squared error. Weight the two by 2/6 and 4/6.",
        [
            (_gain(*sides, weighted=False), "The sides have 2 and 4 flats. Weight them by size."),
            (before - gain, "That is the impurity that is left. Subtract it from the root's."),
            (6 * gain, "That is the fall in the sum of squares. Divide it by the 6 flats."),
            (_gain(*sides, partial(np.var, ddof=1)), "Divide by n, not by n - 1."),
        ],
        "That is about a third of the gain at 55.",
        decimals=3,
    )


def write_r_squared() -> Exercise:
    def ratio(true: Numbers, predicted: Numbers, loss: Callable = np.square) -> float:
        actual = np.array(true)
        return float(loss(actual - predicted).sum() / loss(actual - actual.mean()).sum())

    return FunctionExercise(
        lambda *given: 1 - ratio(*given),
        "Divide the mean squared error by the variance of the true values, and subtract from 1.",
        [
            (ratio, "That is the share of the variance that is left. Subtract it from 1."),
            (
                lambda true, predicted: 1 - ratio(predicted, true),
                "Divide by the variance of the true values, not of the predictions.",
            ),
            (lambda true, predicted: 1 - ratio(true, predicted, np.abs), "Square the differences."),
            (
                lambda true, predicted: 1 - ratio(true, predicted) * (1 - 1 / len(true)),
                "The variance here divides by n, as the mean squared error does, not by n - 1.",
            ),
            (
                lambda *given: max(0.0, 1 - ratio(*given)),
                "R squared can be negative. It is when the predictions are worse than the mean.",
            ),
        ],
        "It has no unit, so it does not change when y is measured in other units.",
        trials=[
            ([4, 7, 4, 10, 10, 13], [5, 5, 5, 11, 11, 11]),
            ([1, 2, 6], [2, 4, 4.5]),
            ([3, -1, 0.5, 2], [0, 2, 2, -1]),
        ],
    )


def link_strength() -> Exercise:
    n, here, before, leaves = 200, 50, 12, [(20, 6), (20, 9), (10, 10)]
    saved = here * before - sum(size * error for size, error in leaves)
    return Exercise(
        saved / n / 2,
        "R is a node's mean squared error times its share of all 200 cases.",
        [
            (saved / n / 3, "The node stays as a leaf, so only two leaves are lost."),
            (saved / n, "That is the error that the subtree saves. Divide by its extra leaves."),
            (
                AnyOf([saved / here / k for k in (1, 2, 3)]),
                "Use shares of all 200 cases, not of 50.",
            ),
            (AnyOf([saved / k for k in (1, 2, 3)]), "That is a sum of squares. Divide by 200."),
        ],
        "It is in the units of y squared, as alpha is.",
    )


def best_subset() -> Exercise:
    rents = {"centre": [14] * 2, "east": [6] * 10, "north": [9] * 10, "south": [5] * 2}
    X = pd.DataFrame({"district": [name for name, ys in rents.items() for _ in ys]})
    tree = trees.grow(X, sum(rents.values(), []), "squared_error", max_depth=1)
    group = next(g for g in tree.root.question.groups if "centre" in g)
    return Exercise(
        set(group),
        "Order the districts by their mean rent, and find the gain of each of the three cuts.",
        [
            ({"centre"}, "That cut has the largest difference in means, but p_L p_R is small."),
            ({"centre", "east"}, "Order the districts by their mean rent, not by their names."),
            (set(rents) - set(group), "That is the right split. Give the side that has centre."),
        ],
        "The gain depends on the sizes of the two sides, as well as on their means.",
    )


def beyond_the_data() -> Exercise:
    X = pd.DataFrame({"year": range(2001, 2021)})
    sales = 100 + 10 * (X["year"] - 2000).to_numpy()

    def forecast(depth: int | None) -> int:
        tree = trees.grow(X, sales, "squared_error", n_min=2, max_depth=depth)
        return round(tree.predict({"year": 2030})[0])

    return Exercise(
        [forecast(1), forecast(None)],
        "Which leaf does 2030 reach? Find the mean of the training cases in that leaf.",
        [
            ([400, 400], "That continues the trend. A leaf can only give a mean of its cases."),
            (
                [forecast(None)] * 2,
                "With one split, the right leaf has ten years. Take their mean.",
            ),
        ],
        "The trend would give 400. No tree can predict more than the largest y that it has seen.",
    )


EXERCISES = {
    "13.1": gain_by_hand,
    "13.2": link_strength,
    "13.3": best_subset,
    "13.4": write_r_squared,
    "13.5": beyond_the_data,
}

RECAP = {
    "13.A": Choice(
        "b",
        a="That is the median. It has the lowest absolute error, not the lowest squared error.",
        b="The mean is (1 + 2 + 9) / 3 = 4, and no other number has a smaller squared error.",
        c="That is halfway between the extremes. It leaves out the case in the middle.",
    ),
    "13.B": Choice(
        "c",
        a="Every gain is multiplied by the same number, so the same split wins at each node.",
        b="Alpha is compared with squared errors, so it does not grow as y itself does.",
        c="All the squared errors, and so all the alphas, are multiplied by 100 squared.",
    ),
    "13.C": Choice(
        "a",
        a="Every prediction is a mean of training values, so it lies between 10 and 50.",
        b="A leaf predicts one number, however far the new case is from the training cases.",
        c="Every case reaches a leaf, even one with values that training did not have.",
    ),
    "13.D": Choice(
        "c",
        a="That is its training error. A new case has noise of its own.",
        b="That is the error of the true function. The tree has copied the training noise too.",
        c="The prediction has the noise of one training case, and the new case has its own.",
    ),
}
