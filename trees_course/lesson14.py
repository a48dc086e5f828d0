"""The figures and exercises of 14_ensembles."""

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
from trees.exercises.closeness import AnyOf
from trees.model.boosted import Boosted
from trees.model.forest import Forest
from trees.model.tree import Tree
from trees.plots.canvas import class_key, figure, key


def disc(n: int, seed: int = 0) -> Table:
    """Simulated cases inside or outside a circle. About one in ten is given the wrong class."""
    random = np.random.RandomState(seed)
    X = pd.DataFrame(random.uniform(-1, 1, (n, 2)).round(3), columns=["X1", "X2"])
    inside = (np.hypot(X["X1"], X["X2"]) < 0.8) ^ (random.rand(n) < 0.1)
    return X, pd.Series(np.where(inside, "inside", "outside"), name="class")


def walks() -> Table:
    """Ten invented days: the temperature, and whether someone went for a walk."""
    walked = ["no"] * 3 + ["yes"] * 5 + ["no"] * 2
    return pd.DataFrame({"temperature": range(0, 40, 4)}), pd.Series(walked, name="walk")


def spread(x: Floats, truth: Floats, predictions: Mapping[str, Floats]) -> Picture:
    """Each method's predictions [training set, x] as thin lines, their mean and the truth."""
    fig, axes = figure(2.2 + 2.4 * len(predictions), 3.4, len(predictions))
    for ax, (name, rows) in zip(np.ravel(axes), predictions.items(), strict=True):
        ax.plot(x, rows.T, color=tint(1, 0.6), lw=0.7, alpha=0.6)
        ax.plot(x, truth, "--", color=INK, lw=1.5, label="truth")
        ax.plot(x, rows.mean(axis=0), color=ACCENT, lw=2, label="mean")
        ax.set(xlabel="x", ylim=(-1.9, 1.9))
        ax.set_title(name, size=12, weight="bold", pad=24)
        key(ax)
    fig.axes[0].set_ylabel("prediction")
    alt = (
        f"Predictions from many training sets, their mean and the truth: {'; '.join(predictions)}."
    )
    return Picture.of(fig, alt)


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


def size(model: Any) -> int:
    """The leaves of a tree or the rules of a rule set. For an ensemble, their total."""
    if isinstance(model, Forest | Boosted):
        return sum(map(size, model.trees if isinstance(model, Forest) else model.models))
    return model.n_leaves if isinstance(model, Tree) else len(model.found)


def bias_and_variance() -> Exercise:
    predictions, truth, noise = np.array([3.0, 9, 5, 9, 9]), 10, 2
    bias, variance = float(predictions.mean() - truth), float(predictions.var())
    around_truth = bias**2 + variance

    def parts(first: float, second: float, extra: float = noise) -> list[float]:
        return [first, second, first + second + extra]

    return Exercise(
        parts(bias**2, variance),
        "Find the mean prediction. Compare it with the truth, and each prediction with it.",
        [
            (AnyOf([parts(bias, variance), parts(-bias, variance)]), "Square the bias."),
            (parts(bias**2, around_truth), "Measure the variance around the mean prediction."),
            (parts(bias**2, float(predictions.var(ddof=1))), "Divide by 5, not by 4."),
            (parts(bias**2, variance, 0), "A new case has noise too. Add its variance."),
            (parts(bias**2, variance, noise**2), "2 is already a variance. Do not square it."),
        ],
        "Averaging could remove at most the variance. The other two parts would stay.",
    )


def out_of_bag_by_hand() -> Exercise:
    rents = np.array([4, 7, 4, 10, 10, 13])
    drawn = np.array([[1, 2, 1, 0, 0, 2], [0, 1, 1, 2, 1, 1], [1, 0, 0, 2, 0, 3]])
    predicted = np.array([[5.5] * 4 + [13] * 2, [5.5] * 3 + [10.75] * 3, [4] * 2 + [11.8] * 4])
    flat = 4  # the one of 70 square metres
    unseen, votes = drawn[:, flat] == 0, predicted[:, flat]
    miss = float(votes[unseen].mean() - rents[flat])

    def answer(voters: np.ndarray) -> list[float]:
        return [float(voters.mean()), float((voters.mean() - rents[flat]) ** 2)]

    return Exercise(
        answer(votes[unseen]),
        "Find the trees that drew this flat 0 times, and take the mean of their predictions.",
        [
            (answer(votes), "One of the three trees was grown on this flat. Leave it out."),
            (
                AnyOf([[answer(votes[unseen])[0], sign * miss] for sign in (1, -1)]),
                "Square the difference between the prediction and the rent.",
            ),
            (answer(votes[~unseen]), "That tree was grown on this flat. Use the other trees."),
            (
                [float(votes[unseen].mean()), float(np.mean((votes[unseen] - rents[flat]) ** 2))],
                "Take the mean of the predictions first, and then square its error.",
            ),
        ],
        "The out-of-bag error is the mean of such errors over the cases.",
    )


def variance_of_the_mean() -> Exercise:
    def of_mean(variance: float, rho: float, n_trees: float) -> float:
        return rho * variance + (1 - rho) * variance / n_trees

    both = [(10, 0.5), (12, 0.25)]
    return Exercise(
        [of_mean(*trees_of, 10) for trees_of in both],
        "Put the variance of one tree, the correlation and B = 10 into the formula.",
        [
            ([of_mean(v, 0, 10) for v, _ in both], "That holds only for independent trees."),
            ([of_mean(*each, np.inf) for each in both], "That is the limit for very many trees."),
            ([of_mean(v**2, rho, 10) for v, rho in both], "10 and 12 are already variances."),
            ([rho * v + v / 10 for v, rho in both], "Multiply the second term by 1 - rho."),
        ],
        "Each of the forest's trees varies more, and yet their mean varies less.",
    )


def forest_for_diabetes() -> Exercise:
    X, y = trees.datasets.diabetes()
    forest = trees.forest(X, y, n_trees=50, impurity="squared_error")
    return Exercise(
        forest.oob_error**0.5,
        "Use n_trees=50 and impurity='squared_error', and leave the other options alone.",
        [
            (forest.oob_error, "That is the mean squared error. Take its square root."),
            (forest.error(X, y) ** 0.5, "That is on the training set. Use the out-of-bag error."),
        ],
        "It lies between the tree's RMSE and that of linear regression.",
    )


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


def rules_vote() -> Exercise:
    covered, right = np.array([3, 18, 8]), np.array([3, 12, 5])
    for_no = np.array([False, True, True])

    def totals(confidence: np.ndarray, combine: np.ufunc = np.add) -> dict[str, float]:
        sides = {"yes": confidence[~for_no], "no": confidence[for_no]}
        return {label: float(combine.reduce(side)) for label, side in sides.items()}

    laplace = (right + 1) / (covered + 2)
    return Exercise(
        totals(laplace),
        "A rule's confidence is (right + 1) / (covered + 2). Add them up for each class.",
        [
            (totals(right / covered), "Those are accuracies. Use Laplace's estimate."),
            (totals(laplace, np.maximum), "Every rule that the case meets votes. Add them up."),
            (totals(np.ones(3)), "A rule votes with its confidence, not with 1."),
        ],
        "The class is no, although the most confident rule says yes.",
    )


EXERCISES = {
    "14.1": bias_and_variance,
    "14.2": out_of_bag_by_hand,
    "14.3": variance_of_the_mean,
    "14.4": forest_for_diabetes,
    "14.5": write_adaboost_weights,
    "14.6": rules_vote,
}

RECAP = {
    "14.A": Choice(
        "b",
        a="Stumps have a large bias, and the mean of many stumps keeps most of it.",
        b="Their error is mostly variance, which is the part that averaging lowers.",
        c="Every such tree is nearly the same, so their mean is nearly the same too.",
    ),
    "14.B": Choice(
        "c",
        a="That is the training error. Most of those trees were grown on the case.",
        b="Those trees have seen the case, so their error on it is far too low.",
        c="About 37% of the trees did not draw the case, so it is new to them.",
    ),
    "14.C": Choice(
        "a",
        a="The trees become less correlated, so their mean has a smaller variance.",
        b="A node may miss its best attribute, so a single tree is usually worse.",
        c="The attributes are drawn again at each node, so a tree can use all of them.",
    ),
    "14.D": Choice(
        "b",
        a="That is bagging. In boosting, each tree depends on the errors of the one before.",
        b="AdaBoost multiplies their weights, and C5.0 adds to them.",
        c="They lose weight. The next tree must attend to the cases that are still wrong.",
    ),
}
