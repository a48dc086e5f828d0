"""The figures and exercises of 14_ensembles."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

import trees
from trees.data.arrays import Floats
from trees.datasets.shipped import Table
from trees.display.palette import ACCENT, INK, colour, tint
from trees.display.picture import Picture
from trees.exercises.checking import Choice, Exercise
from trees.exercises.closeness import AnyOf
from trees.model.forest import Forest
from trees.plots.canvas import figure, key
from trees_course import bike_hire
from trees_course.panels import Panels
from trees_course.regression_tables import flats


def disc(n: int, seed: int = 0) -> Table:
    """Simulated cases inside or outside a circle. About one in ten is given the wrong class."""
    random = np.random.RandomState(seed)
    X = pd.DataFrame(random.uniform(-1, 1, (n, 2)).round(3), columns=["X1", "X2"])
    inside = (np.hypot(X["X1"], X["X2"]) < 0.8) ^ (random.rand(n) < 0.1)
    return X, pd.Series(np.where(inside, "inside", "outside"), name="class")


def spread(x: Floats, truth: Floats, predictions: Mapping[str, Floats]) -> Picture:
    """Each method's predictions [training set, x]: 20 as thin lines, the mean, and the truth."""
    panels = Panels(predictions)
    for ax, rows in zip(panels.axes, predictions.values(), strict=True):
        ax.plot(x, rows[:20].T, color=tint(1, 0.6), lw=0.7, alpha=0.6)
        ax.plot(x, truth, "--", color=INK, lw=1.5, label="truth")
        ax.plot(x, rows.mean(axis=0), color=ACCENT, lw=2, label="mean")
        ax.set(xlabel="x", ylabel="prediction", ylim=(-1.9, 1.9))
        key(ax)
    return panels.picture(f"Many trees, their mean and the truth: {'; '.join(predictions)}.")


def many_predictions(forest: Forest) -> Picture:
    """One test day of the bicycles: a single tree, all the trees, and their mean."""
    panels = Panels(["One tree", f"{len(forest.trees)} trees", "Their mean"])
    one, each, mean = panels.axes
    bike_hire.draw_day(one, bike_hire.SATURDAY, {"prediction": forest.trees[0]})
    bike_hire.draw_day(each, bike_hire.SATURDAY, {}, forest.trees)
    bike_hire.draw_day(mean, bike_hire.SATURDAY, {"prediction": forest})
    return panels.picture("The rentals on a test day. The trees differ, and their mean is close.")


def vote_shares(shares: Floats, y: pd.Series) -> Picture:
    """How the votes for "bad" are spread in each true class, and where a majority begins."""
    fig, ax = figure(6.4, 3.2)
    for j, label in enumerate(["bad", "good"]):
        look = {"ec": colour(j), "fc": colour(j) + "44", "lw": 2, "histtype": "stepfilled"}
        ax.hist(shares[y == label], np.arange(-0.005, 1, 0.05), label=f"{label} loans", **look)
    ax.axvline(1 / 2, color=INK, ls="--", label="half of the votes")
    ax.set(xlabel='share of the trees that vote "bad"', ylabel="loans")
    key(ax)
    return Picture.of(fig, "Bad loans get more votes for bad, but most get fewer than half.")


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
    X, y = flats()
    forest = trees.forest(X, y, 3, "all", seed=1, impurity="squared_error", max_depth=1)
    flat = 3  # the one of 60 square metres
    votes = np.array([tree.predict(X)[flat] for tree in forest.trees])
    unseen = np.array([False, True, True])  # only sample 1 drew it
    mean = float(votes[unseen].mean())

    def answer(voters: np.ndarray) -> list[float]:
        return [float(voters.mean()), float((voters.mean() - y[flat]) ** 2)]

    return Exercise(
        answer(votes[unseen]),
        "Find the trees that drew this flat 0 times, and take the mean of their predictions.",
        [
            (answer(votes), "One of the three trees was grown on this flat. Leave it out."),
            (
                AnyOf([[mean, sign * (mean - y[flat])] for sign in (1, -1)]),
                "Square the difference between the prediction and the rent.",
            ),
            (answer(votes[~unseen]), "That tree was grown on this flat. Use the other trees."),
            (
                [mean, float(np.mean((votes[unseen] - y[flat]) ** 2))],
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
        "Each tree of the other method varies more, and yet their mean varies less.",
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
        decimals=1,
    )


def votes_to_refuse() -> Exercise:
    def least(miss: int, alarm: int) -> int:
        return next(k for k in range(201) if miss * k > alarm * (200 - k))

    return Exercise(
        least(7, 2),
        "With a share q of the votes, accepting costs 7q and refusing costs 2(1 - q).",
        [
            (least(1, 1), "That is a majority. It is right only when both errors cost the same."),
            (least(2, 7), "The costs are exchanged. Accepting a bad loan is the one that costs 7."),
            (least(7, 2) - 1, "With that many votes, accepting is still a little cheaper."),
            (AnyOf([57, 58]), "The threshold is not 2/7. Solve 7q > 2(1 - q) for q."),
        ],
        "The threshold is 2/9. The trees stay the same: only the decision changes.",
    )


EXERCISES = {
    "14.1": bias_and_variance,
    "14.2": out_of_bag_by_hand,
    "14.3": variance_of_the_mean,
    "14.4": forest_for_diabetes,
    "14.5": votes_to_refuse,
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
        a="More trees make the shares of the votes more exact. They do not make them larger.",
        b="A rare class seldom wins a majority, but its cases get more votes than the others.",
        c="Never predicting fraud has an error of only 1%, so a low error says little here.",
    ),
}
