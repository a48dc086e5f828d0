"""The figures and exercises of 07_examples."""

import numpy as np
import pandas as pd

import trees
from trees.display.palette import ACCENT, FAINT, INK, colour
from trees.display.picture import Picture
from trees.exercises.checking import Choice, Exercise, FunctionExercise
from trees.exercises.closeness import AnyOf
from trees.plots.canvas import BLUE, figure, key
from trees_course.panels import Panels


def error_bars(studies: dict[str, tuple[float, ...]]) -> Picture:
    """For each study, the baseline, the chosen tree's error and, if given, the Bayes error."""
    fig, ax = figure(6.5, 1.7 + 0.5 * len(studies))
    table = pd.DataFrame(studies.values(), list(studies))
    bars = ax.barh(table.index, table[0], 0.75, color=FAINT, label="no tree (baseline)")
    ax.bar_label(bars, fmt="%.2f", padding=4, size=11)
    bars = ax.barh(table.index, table[1], 0.45, color=BLUE, label="pruned tree")
    ax.bar_label(bars, fmt="%.2f", label_type="center", color="white", size=11)
    if 2 in table:
        heights = np.arange(len(table)) + 0.3
        ax.plot(table[2], heights, "^", color=ACCENT, ms=10, mec="white", label="Bayes error")
    ax.set(xlabel="Error", xlim=(0, 1.12 * table[0].max()), ylim=(len(table) - 0.4, -0.6))
    key(ax)
    told = "; ".join(f"{name} {row[1]:.2f} and {row[0]:.2f}" for name, row in studies.items())
    return Picture.of(fig, f"The error of the pruned tree, and the baseline: {told}.")


def waveforms(X: pd.DataFrame, y: pd.Series) -> Picture:
    """A panel for each class, with five of its cases and the mean of them all."""
    panels = Panels([f"Class {label}" for label, _ in X.groupby(y)])
    points = np.arange(1, X.shape[1] + 1)
    for j, (ax, (_, cases)) in enumerate(zip(panels.axes, X.groupby(y), strict=True)):
        ax.plot(points, cases[:5].T, color=colour(j), lw=1, alpha=0.7)[0].set_label("five cases")
        ax.plot(points, cases.mean(), color=INK, lw=2.5, label="mean")
        ax.set(ylim=(X.min(axis=None), X.max(axis=None)))
        ax.set_xticks(points[::5], X.columns[::5])
        key(ax)
    return panels.picture("Five jagged waveforms of each class, around the class's smooth mean.")


# The cross-validated error that Allende and Ahumada print for each tree T_k.
PRINTED = {
    "example 1": {1: 0.30, 2: 0.27, 3: 0.30, 4: 0.30, 6: 0.30},
    "example 3": {1: 0.31, 2: 0.31, 3: 0.30, 4: 0.28, 5: 0.29, 6: 0.29},
}


def more_cases() -> Exercise:
    def choice(errors: dict[int, float], se: float) -> AnyOf:
        k = list(errors)[trees.one_se_rule(list(errors.values()), se)]
        return AnyOf([k, f"T{k}", f"T_{k}"])

    def choices(se: float) -> dict[str, AnyOf]:
        return {name: choice(errors, se) for name, errors in PRINTED.items()}

    return Exercise(
        choices(0.03 / 2),
        "Find the new standard error first. Give each answer as the number k of the tree T_k.",
        [
            (choices(0.03), "Those are the choices with SE = 0.03. More cases make it smaller."),
            (
                choices(0),
                "Those are the minima. Four times the cases halve the standard error, "
                "and the rule takes the smallest tree within it.",
            ),
        ],
        "With more cases, a smaller tree has to be closer to the best to be chosen.",
    )


def bayes_error() -> Exercise:
    tables = [
        [[0.4, 0.1], [0.05, 0.25], [0.12, 0.08]],
        [[0.3, 0.2, 0.1], [0.25, 0.05, 0.1]],
        [[0.5, 0.0], [0.0, 0.5]],
        [[0.1, 0, 0, 0.2], [0, 0.1, 0.15, 0], [0.05, 0, 0, 0.1], [0.05, 0.2, 0, 0.05]],
    ]
    return FunctionExercise(
        lambda joint: float(1 - joint.max(axis=1).sum()),
        "In each row the best prediction is right with that row's largest probability.",
        [
            (
                lambda joint: float(joint.max(axis=1).sum()),
                "That is the chance of being right. The error is the rest.",
            ),
            (
                lambda joint: float(1 - joint.max(axis=0).sum()),
                "Choose a class for each row, not a row for each class.",
            ),
            (
                lambda joint: float(1 - joint.sum(axis=0).max()),
                "That is the root's error. A classifier may answer differently in each row.",
            ),
            (
                lambda joint: float(joint.min(axis=1).sum()),
                "That holds for two classes. With more, every class but the best is an error.",
            ),
            (
                lambda joint: float(1 - joint.max(axis=1).mean()),
                "Add the rows up. Their entries already carry their weights, so take no mean.",
            ),
            (
                lambda joint: float(np.mean(1 - joint.max(axis=1) / joint.sum(axis=1))),
                "That counts every row alike, but some observations are more common.",
            ),
        ],
        "No classifier can do better, however many cases it learns from.",
        trials=[(np.array(table),) for table in tables],
    )


def more_waves() -> Exercise:
    test = trees.datasets.waveform(5000, seed=1)
    small, large = (trees.cart(*trees.datasets.waveform(n), n_min=2) for n in (300, 3000))
    least = large.select(se=0)

    def result(fit: trees.Fit, error: float) -> dict[str, float]:
        return {"leaves": fit.tree.n_leaves, "test error": error}

    return Exercise(
        result(large, large.error(*test)),
        "Use waveform(3000) with its default seed, n_min=2, and the same 5,000 test cases.",
        [
            (result(large, large.tree.risk), "That is the training error. Use the test set."),
            (
                result(large, float(large.errors[large.row()])),
                "That is the cross-validated error. Use the test set.",
            ),
            (result(small, small.error(*test)), "That is the tree from 300 cases. Fit again."),
            (
                {"leaves": least.n_leaves, "test error": least.error(*test)},
                "That tree has the lowest cross-validated error. The 1-SE tree is fit.tree.",
            ),
        ],
        "More cases support more leaves, and the error falls, but slowly.",
        decimals=3,
    )


def costly_loans() -> Exercise:
    X, y = trees.datasets.credit()
    fit, plain = trees.cart(X, y, costs={("bad", "good"): 5}), trees.cart(X, y)
    swapped = trees.cart(X, y, costs={("good", "bad"): 5})

    def result(fit: trees.Fit) -> dict[str, float]:
        return {"leaves": fit.tree.n_leaves, "cost": float(fit.errors[fit.row()])}

    return Exercise(
        result(fit),
        "Pass the costs to trees.cart, and read row fit.row() of fit.table.",
        [
            (result(plain), "That is the study without costs. Pass them to trees.cart."),
            (result(swapped), "The pair is (true, predicted), so write ('bad', 'good')."),
            (
                result(fit) | {"cost": fit.tree.risk},
                "That is the cost on the training set. Read the column cv_error.",
            ),
            (
                result(fit) | {"cost": fit.error(X, y)},
                "That is the share of loans it gets wrong. The cost is in the column cv_error.",
            ),
        ],
        "With costs, the columns called error hold the mean cost per case.",
        decimals=3,
    )


EXERCISES = {"7.1": more_cases, "7.2": bayes_error, "7.3": more_waves, "7.4": costly_loans}

RECAP = {
    "7.A": Choice(
        "b",
        a="Compare it with a classifier that always predicts the majority class.",
        b="Always predicting the majority class has an error of 0.07.",
        c="The Bayes error is at most 0.07, but it may be much lower.",
    ),
    "7.B": Choice(
        "c",
        a="A learner's error may rise, but the best classifier can ignore the noise.",
        b="The training error may fall, but noise says nothing about the class of a new case.",
        c="The Bayes classifier ignores the noise, although a learner may be misled by it.",
    ),
    "7.C": Choice(
        "a",
        a="Each split reads one attribute, so a tree needs very many leaves to imitate a sum.",
        b="One split is enough for that, and pruning removes the others.",
        c="Two splits are enough for that.",
    ),
}
