"""The figures and exercises of 09_id3_to_c45."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

import trees
from trees.display.palette import FAINT, INK, MUTED, colour, marker
from trees.display.picture import Picture
from trees.exercises.checking import Choice, Exercise, FunctionExercise
from trees.learners.c45_pruning import LEEWAY, pessimistic_errors
from trees.plots.canvas import BLUE, figure, key
from trees_course.held_out import cross_validate


def errors_and_sizes(
    learners: Mapping[str, Callable[..., Any]], X: pd.DataFrame, y: pd.Series
) -> Picture:
    """Each learner's training and cross-validated error, beside that of the majority class."""
    fig, ax = figure(7, 1.5 + 0.6 * len(learners))
    rows = np.arange(len(learners))
    models = [learn(X, y) for learn in learners.values()]
    own = [model.error(X, y) for model in models]
    held_out = [cross_validate(learn, X, y, folds=5) for learn in learners.values()]
    errors, se = [cv.error for cv in held_out], [cv.se for cv in held_out]
    baseline = 1 - y.value_counts(normalize=True).max()
    ax.hlines(rows, own, errors, color=FAINT, lw=3)
    ax.plot(own, rows, "s", color=MUTED, ms=8, label="training", clip_on=False, zorder=3)
    ax.errorbar(errors, rows, None, se, "o", color=BLUE, ms=8, label="cross-validated ± 1 SE")
    ax.axvline(baseline, color=INK, ls="--", lw=1, label="majority class")
    sizes = [f"{model.n_leaves} leaves" for model in models]
    ax.set_yticks(rows, [f"{name}\n{size}" for name, size in zip(learners, sizes, strict=True)])
    ax.set(xlabel="Error", xlim=(-0.01, 1.15 * max(errors)), ylim=(len(rows) - 0.5, -0.5))
    key(ax)
    told = "; ".join(
        f"{name}, {size}: {training:.3f} and {error:.3f}"
        for name, size, training, error in zip(learners, sizes, own, errors, strict=True)
    )
    alt = f"Training and cross-validated errors. {told}. The majority class has {baseline:.3f}."
    return Picture.of(fig, alt)


def pessimism(rates: Sequence[float]) -> Picture:
    """The error rate that C4.5 expects of a leaf against its size, for some training rates."""
    fig, ax = figure(6.5, 3.4)
    sizes = np.arange(5, 101, 5)
    for j, rate in enumerate(rates):
        expected = [pessimistic_errors(n, rate * n) / n for n in sizes.tolist()]
        ax.plot(
            sizes,
            expected,
            color=colour(j),
            marker=marker(j),
            ms=4,
            label=f"training error {rate:.0%}",
        )
        ax.axhline(rate, color=colour(j), ls=":")
    ax.set(xlabel="Cases in the leaf, N", ylabel="Pessimistic error rate, U", xlim=(0, 102))
    key(ax)
    alt = "The pessimistic error rate lies far above the training rate in a small leaf"
    return Picture.of(fig, f"{alt}, and falls towards it as the leaf grows.")


def mean_gain_choice() -> Exercise:
    gain = pd.Series({"A": 0.40, "B": 0.30, "C": 0.06, "D": 0.12})
    ratio = gain / pd.Series({"A": 2.5, "B": 1.5, "C": 0.2, "D": 1.0})
    return Exercise(
        ratio[gain >= gain.mean()].idxmax(),
        "Rule out the gains below the mean gain. Of the rest, name the one with the highest ratio.",
        [
            (gain.idxmax(), "That has the highest gain, so it is ID3's choice. Compare ratios."),
            (ratio.idxmax(), "That has the highest ratio, but its gain is below the mean."),
        ],
        "It has neither the highest gain nor the highest ratio.",
    )


def divided_day() -> Exercise:
    X, y = trees.datasets.weather()
    tree = trees.c45(X, y)
    day = {"outlook": None, "temperature": "mild", "humidity": "high", "windy": "true"}
    by_branch = [
        tree.explain(day | {"outlook": value}).probabilities["yes"]
        for value in tree.root.question.values
    ]
    right = tree.explain(day).probabilities["yes"]
    return Exercise(
        right,
        "Send a part of the day down each branch, and add up the parts that end in a yes leaf.",
        [
            (float(np.mean(by_branch)), "The parts are not equal: they follow the branch sizes."),
            (1 - right, "That is the probability of no."),
            (min(by_branch), "That is one branch alone. The day goes down all three."),
            (
                tree.root.probabilities["yes"],
                "That is the share of yes at the root. The wind and the humidity still count.",
            ),
        ],
        "Only the overcast part ends in a yes leaf.",
        decimals=2,
    )


def pruning_decision() -> Exercise:
    def expected(counts: np.ndarray) -> float:
        return trees.pessimistic_errors(counts.sum(), counts.sum() - counts.max())

    def decide(leaves: list[list[int]], margin: float = LEEWAY) -> bool:
        table = np.array(leaves)
        return bool(expected(table.sum(axis=0)) <= sum(map(expected, table)) + margin)

    def by_training_errors(leaves: list[list[int]]) -> bool:
        return bool(np.sum(leaves, axis=0).max() >= np.max(leaves, axis=1).sum())

    trials = [
        [[10, 0], [0, 10]],
        [[6, 0], [9, 0], [0, 1]],
        [[4, 2], [1, 1], [4, 2]],
        [[12, 0, 11], [0, 1, 3]],
        [[8, 1, 0], [1, 2, 6]],
        [[5, 1], [1, 2]],
        [[9, 0, 0], [0, 9, 0]],  # with three classes, the errors are not the smallest count
        [[6, 2], [2, 3]],  # only the margin decides this one
        [[5, 1], [2, 3]],  # just within the margin
        [[4, 0], [2, 3]],  # just beyond it
        [[6, 0], [5, 0], [0, 7]],  # from here on, the answer changes if a leaf is left out
        [[0, 7], [6, 0], [5, 0]],
        [[2, 0, 0], [3, 0, 0], [0, 0, 1], [4, 0, 0], [0, 5, 0]],
        [[9, 0, 0], [0, 0, 9]],  # and here, if the third class is
    ]
    return FunctionExercise(
        decide,
        "A leaf's errors are its cases minus its largest count. The parent's counts are the sums "
        "over all the leaves.",
        [
            (by_training_errors, "You compared training errors. Use trees.pessimistic_errors."),
            (partial(decide, margin=0), f"Nearly: the single leaf may be worse by up to {LEEWAY}."),
            (lambda leaves: not decide(leaves), "That is reversed: True means prune."),
        ],
        "C4.5 asks this at every node, from the bottom up.",
        trials=[(leaves,) for leaves in trials],
    )


def beaten_by_noise() -> Exercise:
    X, y = trees.datasets.credit()
    t_max = trees.grow(X.assign(noise=np.random.RandomState(0).rand(len(X))), y)
    shares, pruned = t_max.importance(), t_max.prune(0.01).importance()
    above = int((shares > shares["noise"]).sum())
    below = int((shares < shares["noise"]).sum())
    return Exercise(
        below,
        "Take importance() of the tree from trees.grow, and count the shares below that of noise.",
        [
            (below + 1, "One too many. Did you count the noise itself, or ask for surrogates?"),
            (above, "That many rank above the noise. Count those below it."),
            (above + 1, "That is the rank of the noise. Count the attributes below it."),
            (int((pruned < pruned["noise"]).sum()), "That holds after pruning. Use T_max."),
        ],
        "A large tree finds a use for any attribute with many thresholds.",
    )


def disagreements() -> Exercise:
    X, y = trees.datasets.wine()
    bayes, c45 = (cross_validate(learn, X, y, 5).wrong for learn in (trees.naive_bayes, trees.c45))
    right = [int((c45 & ~bayes).sum()), int((bayes & ~c45).sum())]
    return Exercise(
        right,
        "For two arrays from wrong, a & ~b is True where a is and b is not. Count with .sum().",
        [
            ([int(c45.sum()), int(bayes.sum())], "Leave out the wines that both get wrong."),
            (right[::-1], "Put first the wines that only C4.5 gets wrong."),
        ],
        "The whole difference between the two learners rests on these few wines.",
    )


def rules_vote() -> Exercise:
    covered, right = np.array([3, 18, 8]), np.array([3, 12, 5])
    for_no = np.array([False, True, True])

    def totals(votes: np.ndarray, combine: np.ufunc = np.add) -> dict[str, float]:
        sides = {"yes": votes[~for_no], "no": votes[for_no]}
        return {label: float(combine.reduce(side)) for label, side in sides.items()}

    laplace = (right + 1) / (covered + 2)
    return Exercise(
        totals(laplace),
        "A rule votes with (right + 1) / (covered + 2). Add them up for each class.",
        [
            (totals(right / covered), "Add 1 to the cases right, and 2 to those covered."),
            (totals(laplace, np.maximum), "Every rule that the case meets votes. Add them up."),
            (totals(np.ones(3)), "A rule votes with its estimated accuracy, not with 1."),
        ],
        "The class is no, although the strongest single vote is for yes.",
        exact=True,
    )


EXERCISES = {
    "9.1": mean_gain_choice,
    "9.2": divided_day,
    "9.3": pruning_decision,
    "9.4": beaten_by_noise,
    "9.5": disagreements,
    "9.6": rules_vote,
}

RECAP = {
    "9.A": Choice(
        "c",
        a="The rule does not change how long the ratios take to calculate.",
        b="Thresholds have their own penalty.",
        c="A very uneven split has a split information near 0, which inflates its ratio.",
    ),
    "9.B": Choice(
        "a",
        a="The parts are in proportion to the sizes of the branches.",
        b="That is CART's method.",
        c="That is the method of 1R, and of our ID3.",
    ),
    "9.C": Choice(
        "b",
        a="Equal training error rates do not give equal estimates. The number of cases matters.",
        b="With less evidence, the upper confidence limit lies further above the observed rate.",
        c="It expects more errors in total, but the question is about the rate.",
    ),
    "9.D": Choice(
        "c",
        a="C4.5 without pruning uses gain ratio too, and was no better than ID3.",
        b="The loans have no missing values, so no case was divided.",
        c="The same tree without its pruning was no better than ID3's.",
    ),
}
