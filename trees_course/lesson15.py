"""The figures and exercises of 15_boosting."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

import trees
from trees.data.arrays import Floats
from trees.datasets.shipped import Table
from trees.display.palette import ACCENT, INK, colour, marker, tint
from trees.display.picture import Picture
from trees.exercises.checking import Choice, Exercise, FunctionExercise
from trees.model.gradient_boosted import GradientBoosted
from trees.model.tree import Tree
from trees.plots.canvas import BLUE, class_key, figure, key
from trees_course import bike_hire
from trees_course.regression_tables import flats


def walks() -> Table:
    """Ten invented days: the temperature, and whether someone went for a walk."""
    walked = ["no"] * 3 + ["yes"] * 5 + ["no"] * 2
    return pd.DataFrame({"temperature": range(0, 40, 4)}), pd.Series(walked, name="walk")


def growing_forecast(model: GradientBoosted, *stages: int) -> Picture:
    """One test day of the bicycles, with the forecast after each of these numbers of rounds."""
    fig, axes = figure(9.4, 3.2, len(stages))
    for ax, k in zip(axes, stages, strict=True):
        title = f"{k} trees" if k > 1 else "1 tree"
        bike_hire.draw_day(ax, bike_hire.TUESDAY, title, {"forecast": model.first(k)})
    axes[0].set_ylabel("bicycles in an hour")
    return Picture.of(fig, "As trees are added, the forecast for a test day nears the true hires.")


def rounds(X: pd.DataFrame, y: Any, stumps: Sequence[Tree], weights: Sequence[Floats]) -> Picture:
    """Each round's stump on one attribute, over its cases. A marker's area is the case's weight."""
    x, classes = X.iloc[:, 0], stumps[0].classes
    grid = np.linspace(x.min() - 3, x.max() + 3, 400)
    fig, axes = figure(9.4, 2.7, len(stumps))
    for number, (ax, stump, weight) in enumerate(zip(axes, stumps, weights, strict=True), start=1):
        predicted, wrong = stump.predict(pd.DataFrame({x.name: grid})), stump.predict(X) != y
        for j, label in enumerate(classes):
            ours = np.asarray(y == label)
            ax.fill_between(grid, -0.7, 1.7, where=predicted == label, color=tint(j), lw=0)
            edges = [ACCENT if missed else "white" for missed in wrong[ours]]
            look = {"color": colour(j), "marker": marker(j), "ec": edges, "lw": 2, "zorder": 3}
            ax.scatter(x[ours], np.full(ours.sum(), j), 1400 * weight[ours], **look)
        ax.set(xlabel=x.name, xlim=grid[[0, -1]], ylim=(-0.7, 1.7), yticks=[])
        ax.set_title(f"Round {number}", size=12, weight="bold", pad=24)
        class_key(ax, classes)
    return Picture.of(
        fig, "The stump of each round. The cases that it gets wrong grow in the next."
    )


def stopping_curves(training: Floats, validation: Floats) -> Picture:
    """The RMSE after each round, and the round where the validation days have the least."""
    fig, ax = figure(8, 3.3)
    each, best = np.arange(1, len(training) + 1), int(validation.argmin())
    ax.plot(each, training, "--", color=INK, label="days used to fit")
    ax.plot(each, validation, color=BLUE, lw=2, label="validation days")
    ax.plot(best + 1, validation[best], "*", color=ACCENT, ms=15, label=f"lowest: round {best + 1}")
    ax.set(xlabel="rounds", ylabel="RMSE", ylim=(15, 75))
    key(ax)
    return Picture.of(fig, "The training error keeps falling. The validation error stops falling.")


def dependence(**panels: Mapping[str, Any]) -> Picture:
    """For each attribute, one or two named results of scikit-learn's `partial_dependence`."""
    fig, axes = figure(9.4, 3.3, len(panels))
    for ax, (attribute, curves) in zip(axes, panels.items(), strict=True):
        for (name, found), look in zip(curves.items(), [(BLUE, "-"), (ACCENT, "--")], strict=False):
            x, mean = found["grid_values"][0], found["average"][0]
            ax.plot(x, mean, color=look[0], ls=look[1], lw=2, label=name)
        ax.set(xlabel=attribute, ylim=(0, 420))
        key(ax)
    axes[0].set_ylabel("mean forecast")
    return Picture.of(fig, f"The partial dependence of the forecast on {' and '.join(panels)}.")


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


def weighted_vote() -> Exercise:
    errors, signs = np.array([0.1, 0.3, 0.35]), np.array([1, -1, -1])
    odds = (1 - errors) / errors
    total = float(signs @ np.log(odds))
    return Exercise(
        total,
        "Each vote is ln((1 - error) / error). Add the first, and subtract the other two.",
        [
            (float(np.log(odds).sum()), 'A vote for "no" counts as negative.'),
            (float(signs @ odds), "Take the logarithm of each (1 - error) / error."),
            (total / 2, "Some books halve the votes. This lesson does not."),
            (total / np.log(10), "Use the natural logarithm, not base 10."),
            (total / np.log(2), "Use the natural logarithm, not base 2."),
        ],
        "The total is positive: one accurate tree outvotes two weak ones.",
        decimals=2,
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


def _best_round(errors: Sequence[float], patience: float) -> int:
    best = 0
    for k, error in enumerate(errors):
        if error < errors[best]:
            best = k
        if k - best >= patience:
            break
    return best + 1


def write_early_stopping() -> Exercise:
    return FunctionExercise(
        _best_round,
        "Remember the best round so far. Stop when it lies `patience` rounds behind you.",
        [
            (lambda *given: _best_round(*given) - 1, "Count the rounds from 1, not from 0."),
            (
                lambda errors, _: _best_round(errors, np.inf),
                "That is the best of all the rounds. Stop looking when the patience has run out.",
            ),
            (
                lambda errors, _: _best_round(errors, 1),
                "One round with no new lowest error is not always enough. Wait `patience` rounds.",
            ),
            (
                lambda errors, patience: _best_round(errors, patience + 1),
                "You wait one round too long.",
            ),
        ],
        "More patience costs more rounds, but is less often stopped by noise.",
        trials=[
            ([9, 7, 8, 6, 7, 8, 5], 2),
            ([9, 7, 8, 6, 7, 8, 5], 1),
            ([9, 7, 8, 6, 7, 8, 5], 3),
            ([5, 4, 4, 4, 3], 2),
            ([3, 6, 5, 4, 2], 3),
            ([8, 5, 6], 4),
        ],
    )


EXERCISES = {
    "15.1": write_adaboost_weights,
    "15.2": weighted_vote,
    "15.3": second_round,
    "15.4": value_of_a_leaf,
    "15.5": write_early_stopping,
}

RECAP = {
    "15.A": Choice(
        "b",
        a="That was their share before the weights changed.",
        b="So the same tree would now be no better than a coin, and the next must differ.",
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
