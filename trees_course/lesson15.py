"""The figures and exercises of 15_boosting."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
import pandas as pd

import trees
from trees.data.arrays import Floats
from trees.data.words import plural
from trees.datasets.shipped import Table
from trees.display.palette import ACCENT, INK, MUTED, colour, marker, tint
from trees.display.picture import Picture
from trees.exercises.checking import Choice, Exercise, FunctionExercise
from trees.model.gradient_boosted import GradientBoosted
from trees.model.tree import Tree
from trees.plots.canvas import BLUE, class_key, figure, key
from trees_course import bike_hire
from trees_course.panels import Panels
from trees_course.regression_tables import flats


def walks() -> Table:
    """Ten invented days: the temperature, and whether someone went for a walk."""
    walked = ["no"] * 3 + ["yes"] * 5 + ["no"] * 2
    return pd.DataFrame({"temperature": range(0, 40, 4)}), pd.Series(walked, name="walk")


def growing_prediction(model: GradientBoosted, *stages: int) -> Picture:
    """One test day of the bicycles, with the prediction after each of these numbers of rounds."""
    panels = Panels([plural(k, "tree") for k in stages])
    for ax, k in zip(panels.axes, stages, strict=True):
        bike_hire.draw_day(ax, bike_hire.TUESDAY, {"prediction": model.first(k)})
    return panels.picture("As trees are added, the prediction for a test day nears the rentals.")


def residuals(model: GradientBoosted, X: pd.DataFrame, y: pd.Series, number: int) -> Picture:
    """One round on one attribute: the residuals, the tree that fits them, and the new model."""
    x = X.iloc[:, 0]
    grid = pd.DataFrame({x.name: np.linspace(x.min() - 5, x.max() + 5, 600)})
    tree = model.trees[number - 1].predict(grid)
    after = model.first(number).predict(grid)
    before = after - model.learning_rate * tree
    left = y - np.interp(x, grid[x.name], before)
    steps = [(y, before, before), (left.rename("residual"), tree, 0 * tree), (y, after, after)]
    panels = Panels(["1. Find the residuals", "2. Fit a tree to them", "3. Add a part of it"])
    for ax, (target, line, base) in zip(panels.axes, steps, strict=True):
        ax.plot(grid[x.name], base, color=MUTED, lw=1)
        ax.plot(grid[x.name], line, color=ACCENT, lw=2)
        ax.vlines(x, np.interp(x, grid[x.name], base), target, color=BLUE, lw=2)
        ax.plot(x, target, "o", color=INK)
        ax.set(xlabel=x.name, ylabel=target.name, ylim=target.mean() + np.array([-5.5, 5.5]))
    return panels.picture(f"Round {number}: the residuals, their tree, and the new prediction.")


def rounds(X: pd.DataFrame, y: pd.Series, stumps: list[Tree], weights: list[Floats]) -> Picture:
    """Each round's stump on one attribute, over its cases. A marker's area is the case's weight."""
    x, classes = X.iloc[:, 0], stumps[0].classes
    grid = np.linspace(x.min() - 3, x.max() + 3, 400)
    panels = Panels([f"Round {k + 1}" for k in range(len(stumps))], height=2.7)
    for ax, stump, weight in zip(panels.axes, stumps, weights, strict=True):
        predicted, wrong = stump.predict(pd.DataFrame({x.name: grid})), stump.predict(X) != y
        for j, label in enumerate(classes):
            ours = np.asarray(y == label)
            ax.fill_between(grid, -0.7, 1.7, where=predicted == label, color=tint(j), lw=0)
            edges = [ACCENT if missed else "white" for missed in wrong[ours]]
            dots = x[ours], np.full(ours.sum(), j), 1400 * weight[ours]
            ax.scatter(*dots, color=colour(j), marker=marker(j), ec=edges, lw=2, zorder=3)
        ax.set(xlabel=x.name, xlim=grid[[0, -1]], ylim=(-0.7, 1.7), yticks=[])
        class_key(ax, classes)
    return panels.picture("The stump of each round. Its wrong cases are larger in the next.")


def curves(x: str, y: str, named: Mapping[str, pd.Series], star: str | None = None) -> Picture:
    """Two named curves. The one that `star` names has a star at its lowest point."""
    fig, ax = figure(6.6, 3.3)
    for (name, curve), line, ink in zip(named.items(), ["-", "--"], [BLUE, INK], strict=True):
        ax.plot(curve, line, color=ink, lw=2, label=name)
    if star:
        best = named[star].idxmin()
        ax.plot(best, named[star].min(), "*", color=ACCENT, ms=15, label=f"lowest: {x} {best}")
    ax.set(xlabel=x, ylabel=y)
    key(ax)
    return Picture.of(fig, f"The {y} by {x}, for the {' and the '.join(named)}.")


def _reweighted(
    weights: Sequence[float], wrong: Sequence[bool], power: float = 1, rescale: bool = True
) -> list[float]:
    old = np.array(weights)
    error = old @ wrong
    new = np.where(wrong, old * ((1 - error) / error) ** power, old)
    return (new / new.sum() if rescale else new).tolist()


def write_adaboost_weights() -> Exercise:
    def by_count(weights: Sequence[float], wrong: Sequence[bool]) -> list[float]:
        new = np.where(wrong, 1 / np.mean(wrong) - 1, 1) * weights
        return (new / new.sum()).tolist()

    return FunctionExercise(
        _reweighted,
        "Add up the weights of the wrong cases, multiply those weights, and then rescale all.",
        [
            (by_count, "The error is the total weight of the wrong cases, not their share."),
            (
                partial(_reweighted, rescale=False),
                "Divide by the new total, so that the weights add up to 1.",
            ),
            (
                partial(_reweighted, power=-1),
                "The wrong cases must gain weight. Multiply theirs by (1 - error) / error.",
            ),
            (
                partial(_reweighted, power=0.5),
                "The wrong cases should end with half of the weight. Use the whole factor.",
            ),
        ],
        "After every round, the wrong cases have exactly half of the weight.",
        trials=[
            ([0.25, 0.25, 0.25, 0.25], [True, False, False, False]),
            ([0.1, 0.2, 0.3, 0.4], [True, False, True, False]),
            ([0.5, 0.05, 0.15, 0.2, 0.1], [False, True, False, True, False]),
        ],
    )


def sum_of_trees() -> Exercise:
    start, rate, values = 140, 0.1, np.array([200, -50, 30])
    return Exercise(
        float(start + rate * values.sum()),
        "Multiply each tree's value by the learning rate, and add them all to the start.",
        [
            (float(start + values.sum()), "Multiply each tree's value by the learning rate."),
            (float(start + rate * values.mean()), "Boosting adds its trees. It takes no mean."),
            (float(rate * values.sum()), "That is the correction. Add it to the start."),
        ],
        "No tree predicts the rentals themselves. Each predicts a correction.",
        exact=True,
    )


def what_is_left() -> Exercise:
    rates = np.array([0.5, 0.1])
    return Exercise(
        (8 * (1 - rates) ** 2).tolist(),
        "Each round removes a share of the residual that is left. That share is the rate.",
        [
            ((8 - 2 * 8 * rates).tolist(), "The second tree predicts the new residual, not 8."),
            ((8 * rates**2).tolist(), "The rate is the share that is removed, not what is left."),
            ((8 * (1 - rates)).tolist(), "That is after one round. Do one more."),
        ],
        "A smaller rate needs more rounds.",
        exact=True,
    )


def second_round() -> Exercise:
    X, y = flats()
    model = trees.gradient_boosting(X, y, 2, 0.5, max_depth=1, loss="squared_error")
    ends = X.iloc[[0, -1]]
    before, step = model.first(1).predict(ends), model.trees[1].predict(ends)
    return Exercise(
        model.predict(ends).tolist(),
        "Take the mean of the new residuals on each side of 75, and add half of it.",
        [
            ((before + step).tolist(), "Multiply each leaf's value by the learning rate."),
            ((before - step / 2).tolist(), "A residual is the rent minus the prediction."),
            ((y.mean() + step / 2).tolist(), "Add to the predictions of round 1, not to the mean."),
            (step.tolist(), "Those are the leaves. Add half of each to the prediction so far."),
        ],
        "Two stumps with different thresholds give three steps.",
        exact=True,
    )


def value_of_a_leaf() -> Exercise:
    p, good = np.array([0.2, 0.5, 0.8]), np.array([1, 1, 0])
    residuals, curvature = good - p, p * (1 - p)
    value = float(residuals.sum() / curvature.sum())
    return Exercise(
        value,
        "Divide the sum of the residuals y - p by the sum of p(1 - p).",
        [
            (
                float(residuals.mean()),
                "That is the mean residual. Divide the sum by that of p(1 - p).",
            ),
            (
                float(residuals.sum()),
                "That is the sum of the residuals. Divide by that of p(1 - p).",
            ),
            (-value, "A residual is y - p, with y = 1 for a good loan."),
            (float(np.sum(residuals / curvature)), "Take the two sums first, and then divide."),
        ],
        "It is positive, so all three loans become more likely to be good.",
        decimals=3,
    )


EXERCISES = {
    "15.1": sum_of_trees,
    "15.2": what_is_left,
    "15.3": second_round,
    "15.4": value_of_a_leaf,
    "15.5": write_adaboost_weights,
}

RECAP = {
    "15.A": Choice(
        "b",
        a="That was their share before the weights changed.",
        b="So the same tree would now have an error of 0.5, and the next must differ.",
        c="The other cases keep half of the weight, so the next tree cannot ignore them.",
    ),
    "15.B": Choice(
        "c",
        a="That is bagging. In boosting, each tree depends on those before it.",
        b="Every tree would then be the same.",
        c="The residuals are the negative gradient of half the squared error.",
    ),
    "15.C": Choice(
        "b",
        a="The training error keeps falling, so this would choose the last round.",
        b="The test set then stays unused, and gives an honest estimate at the end.",
        c="A test set that has chosen the model gives an estimate that tends to be too low.",
    ),
    "15.D": Choice(
        "a",
        a="Each stump reads one attribute, so their sum adds one effect for each attribute.",
        b="Many stumps on one attribute add up to a curve of any shape.",
        c="A jump at a threshold is exactly what one stump describes.",
    ),
}
