"""The figures and exercises of 08_simple_rules."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

import trees
from trees.display.palette import ACCENT, FAINT, INK, MUTED, colour, marker, tint
from trees.display.picture import Picture
from trees.exercises.checking import Choice, Exercise, FunctionExercise
from trees.exercises.closeness import AnyOf
from trees.model.bayes import NaiveBayes
from trees.model.prism import Prism
from trees.plots.canvas import BLUE, class_key, figure, literal
from trees_course.held_out import cross_validate
from trees_course.panels import Panels


def intervals(x: pd.Series, y: pd.Series, buckets: Sequence[int]) -> Picture:
    """The cases along one attribute, in 1R's intervals: a row for each `min_bucket`."""
    fig, ax = figure(7, 1 + 0.85 * len(buckets))
    margin = (x.max() - x.min()) / 20
    stacked = x.groupby(x).cumcount()
    ends = (x.min() - margin, x.max() + margin)
    told = []
    for row, m in enumerate(buckets):
        model = trees.one_rule(x.to_frame(), y, min_bucket=m)
        cuts = () if model.root.is_leaf else model.root.question.thresholds
        edges = [ends[0], *cuts, ends[1]]
        for leaf, low, high in zip(model.leaves, edges, edges[1:], strict=False):
            ax.barh(row, high - low, 0.86, low, fc=tint(model.classes.index(leaf.label)), ec=INK)
            ax.text((low + high) / 2, row - 0.22, literal(str(leaf.label)), ha="center", size=11)
        for j, label in enumerate(model.classes):
            _dots(ax, x[y == label], row + 0.27 - 0.24 * stacked[y == label], j)
        told.append(f"{len(cuts) + 1} with min_bucket {m}")
    ax.set_yticks(range(len(buckets)), [f"m = {m}" for m in buckets])
    ax.set(xlabel=literal(str(x.name)), xlim=ends, ylim=(len(buckets) - 0.45, -0.5))
    class_key(ax, model.classes)
    return Picture.of(fig, f"The cases along {x.name}, in 1R's intervals: {', '.join(told)}.")


def densities(model: NaiveBayes, x: pd.Series, y: pd.Series, at: float) -> Picture:
    """Each class's normal curve for one attribute, above its cases, and the heights at a value."""
    fig, ax = figure(6.5, 3.4)
    margin = (x.max() - x.min()) / 2
    grid = np.linspace(x.min() - margin, x.max() + margin, 200)
    part = model.parts[x.name]
    curves = np.exp(part.log_likelihood(grid))
    heights = np.exp(part.log_likelihood(np.array([at])))
    for j, label in enumerate(model.classes):
        ax.plot(grid, curves[:, j], color=colour(j), lw=2)
        ax.plot(grid[curves[:, j].argmax()], curves[:, j].max(), marker(j), color=colour(j))
        ax.plot(at, heights[0, j], "o", ms=11, mfc="none", mec=ACCENT, mew=2)
        _dots(ax, x[y == label], 0 * x[y == label] - curves.max() * 0.07 * (j + 1), j)
    ax.axvline(at, color=ACCENT, ls=":")
    ax.axhline(0, color=FAINT, zorder=0)
    ax.set(
        xlabel=literal(str(x.name)), ylabel="Density", yticks=[t for t in ax.get_yticks() if t >= 0]
    )
    class_key(ax, model.classes)
    alt = f"A bell curve of {x.name} for each class, with their heights at {at:g} ringed."
    return Picture.of(fig, alt)


def covering(model: Prism, X: pd.DataFrame, y: pd.Series, rule: int = 1) -> Picture:
    """A panel for each condition of a rule, shading the cases still covered.

    The cases lie on a grid: the first half of the nominal attributes down, the rest across.
    """
    half = X.shape[1] // 2
    conditions = model.added[rule - 1]
    found = model.found[rule - 1]
    down, across = X.groupby(list(X.columns[:half])), X.groupby(list(X.columns[half:]))
    row, column = down.ngroup().to_numpy(), across.ngroup().to_numpy()
    covered = np.logical_and.accumulate([asked.holds(model.read(X, y)) for asked in conditions])
    labels = y.to_numpy()
    titles = [
        f"{'and' if k else 'if'} {asked}\np/t = {sum(labels[rows] == found.label)}/{sum(rows)}"
        for k, (asked, rows) in enumerate(zip(conditions, covered, strict=True))
    ]
    panels = Panels(titles, 3.3, 4.4)
    for ax, rows in zip(panels.axes, covered, strict=True):
        ax.bar(column[rows], 1, 1, row[rows] - 0.5, fc=FAINT, lw=0)
        for j, label in enumerate(model.classes):
            _dots(ax, column[labels == label], row[labels == label], j)
        ax.set(xlim=(-0.5, column.max() + 0.5), ylim=(row.max() + 0.5, -0.5))
        for axis, groups, turn in [(ax.xaxis, across, 90), (ax.yaxis, down, 0)]:
            names = ["\n".join(map(literal, values)) for values in groups.size().index]
            axis.set_ticks(range(len(names)), names, rotation=turn, linespacing=0.95)
        ax.set_xlabel(literal(", ".join(X.columns[half:])))
        class_key(ax, model.classes)
        ax.get_legend().set(loc="lower right", bbox_to_anchor=(1, 1))  # type: ignore[union-attr]
    return panels.picture(f"The covered cases shrink, condition by condition: {found}")


def comparison(errors: pd.DataFrame, standard_errors: pd.DataFrame) -> Picture:
    """A panel for each column (a table), with a dot ± 1 SE for each learner."""
    panels = Panels(errors.columns, 3.3, 2.2, rows=2)
    rows = np.arange(len(errors))
    for ax, (name, column) in zip(panels.axes, errors.items(), strict=True):
        spread = standard_errors[name]
        ax.errorbar(column, rows, xerr=spread, fmt="o", color=BLUE, ecolor=INK, capsize=3)
        ax.axvline(column.min(), color=MUTED, ls=":", zorder=0)
        ax.set(xlim=(0, 1.08 * (column + spread).max()), ylim=(len(rows) - 0.5, -0.5))
        ax.set_yticks(rows, errors.index)
        ax.set_xlabel("CV error ± 1 SE\n(dotted: the lowest)")
        ax.locator_params(axis="x", nbins=4, steps=[1, 2, 5, 10])
        ax.xaxis.set_major_formatter("{x:g}")
        ax.grid(axis="y", color=FAINT, lw=0.5)
    best = ", ".join(f"{learner} on {name}" for name, learner in errors.idxmin().items())
    return panels.picture(f"Cross-validated errors with their standard errors. Lowest: {best}.")


def _dots(ax: Axes, x: pd.Series | np.ndarray, y: pd.Series | np.ndarray, j: int) -> None:
    ax.scatter(x, y, 50, colour(j), marker=marker(j), edgecolors=INK, linewidths=0.5, zorder=3)


def one_rule_errors() -> Exercise:
    X, y = trees.datasets.hair_eyes()
    errors = trees.one_rule(X, y).errors
    tables = {name: pd.crosstab(X[name], y) for name in X}
    untied = {name: int(t[t.nunique(axis=1) > 1].min(axis=1).sum()) for name, t in tables.items()}
    return Exercise(
        errors.to_dict(),
        "For each value, count the people who are not of its majority class. Then add them up.",
        [
            (
                (len(y) - errors).to_dict(),
                "Those are the people classified correctly, not the errors.",
            ),
            ((errors / len(y)).to_dict(), "Those are error rates. Give the numbers of errors."),
            (untied, "A value with tied classes still predicts one, and gets the other wrong."),
        ],
        "Two attributes tie, and 1R keeps the one that comes first.",
    )


def posterior_by_hand() -> Exercise:
    X, y = trees.datasets.weather()
    day = {"outlook": "rainy", "temperature": "hot", "humidity": "high", "windy": "false"}
    product: Any = trees.naive_bayes(X, y, smoothing=0).explain(day).table
    score, chance, prior = product.loc["product"], product.loc["probability"], product.loc["prior"]
    backwards = prior.copy()
    for name, value in day.items():
        backwards *= y[X[name] == value].value_counts(normalize=True)
    windy = trees.naive_bayes(X, y, smoothing=0).explain(day | {"windy": "true"}).probabilities
    smoothed = trees.naive_bayes(X, y).explain(day).probabilities

    def scaled(scores: Any) -> float:
        return float(scores["yes"] / scores.sum())

    return Exercise(
        scaled(chance),
        "Multiply the prior and four likelihoods for each class; divide yes by the sum of both.",
        [
            (float(score["yes"]), "That is the score of yes. Divide it by the sum of both scores."),
            (1 - scaled(chance), "That is the probability of no."),
            (scaled(score / prior), "You left out the priors."),
            (scaled(backwards), "You used P(class | value). The factors are P(value | class)."),
            (smoothed["yes"], "That is with smoothing. Use the counts as they are."),
            (windy["yes"], "That is for a windy day. No wind is the row windy = false."),
            (float(score["yes"] / score["no"]), "Those are the odds. Divide by both scores' sum."),
        ],
        "Although most days are yes, this one is more probably no.",
        decimals=2,
    )


def from_logarithms() -> Exercise:
    def unscaled(logs: list[float]) -> np.ndarray:
        return np.exp(np.array(logs) - max(logs))

    def scaled(logs: list[float]) -> list[float]:
        return (unscaled(logs) / unscaled(logs).sum()).tolist()

    trials = [[-3.9, -5.2], [-1.0, -2.0, -0.5], [-2000.0, -2001.0], [-1500.0, -3.0, -4.0, -1500.0]]
    return FunctionExercise(
        scaled,
        "Subtract the largest logarithm from each, or exp underflows or overflows. Then scale.",
        [
            (
                lambda logs: [log / sum(logs) for log in logs],
                "You scaled the logarithms themselves. Turn them back into scores with exp first.",
            ),
            (
                lambda logs: unscaled(logs).tolist(),
                "The ratios are right. Now divide by the sum, so that they add up to 1.",
            ),
            (
                lambda logs: scaled([log / max(logs) for log in logs]),
                "You divided the logarithms. To divide the scores, subtract from the logarithms.",
            ),
        ],
        "That is how the package does it.",
        trials=[(logs,) for logs in trials],
    )


def first_prism_rule() -> Exercise:
    X, y = trees.datasets.weather()
    model = trees.prism(X, y)
    steps = model.steps(1).assign(value=lambda t: [c.values[0] for c in t["condition"]])
    right = steps.loc[steps["best"], "value"].tolist()
    first, second = steps[steps["step"] == 1], steps[steps["step"] == 2]
    most = first.nlargest(1, "p")["value"].item()
    narrow = second.loc[(second["p/t"] == 1) & ~second["best"], "value"]
    taken = steps.loc[steps["best"], "condition"]
    return Exercise(
        [AnyOf([c.values[0], str(c), f"{c.attribute}={c.values[0]}"]) for c in taken],
        "Count p and t for every value among the days still covered, and take the highest p/t.",
        [
            (right[:1], "That rule still covers some yes days. Add another condition."),
            ([c.attribute for c in taken], "Those are the right attributes. Give their values."),
            (
                AnyOf([[*right, value] for value in steps["value"].unique()]),
                "The rule is pure before your last condition, so PRISM stops there.",
            ),
            (
                AnyOf([[most, value] for value in steps["value"].unique()]),
                "Your first condition has the highest p. PRISM takes the highest p/t.",
            ),
            (
                AnyOf([[right[0], value] for value in narrow]),
                "That rule is pure, but so is another. A tie in p/t goes to the larger p.",
            ),
        ],
        "It is also a path of the ID3 tree.",
    )


def best_bucket() -> Exercise:
    X, y = trees.datasets.credit()
    sizes = [1, 3, 6, 25]
    cv = pd.Series({m: cross_validate(trees.one_rule, X, y, 5, min_bucket=m).error for m in sizes})
    training = pd.Series({m: trees.one_rule(X, y, min_bucket=m).error(X, y) for m in sizes})
    return Exercise(
        AnyOf(cv.index[cv == cv.min()].tolist()),
        f"For each m in {sizes}, call cross_validate with trees.one_rule and min_bucket=m. "
        "Answer with the m whose error is lowest.",
        [
            (
                training.idxmin(),
                "That has the lowest training error. Compare cross-validated errors.",
            )
        ],
        "The size that looks worst on the training cases does best on new ones.",
    )


EXERCISES = {
    "8.1": one_rule_errors,
    "8.2": posterior_by_hand,
    "8.3": from_logarithms,
    "8.4": first_prism_rule,
    "8.5": best_bucket,
}

RECAP = {
    "8.A": Choice(
        "b",
        a="That is ID3's criterion. 1R only counts.",
        b="Each value predicts its majority class, and 1R adds up the errors.",
        c="Many values often give few training errors, but 1R does not count the values.",
    ),
    "8.B": Choice(
        "c",
        a="It does not assume that: the attributes may be related through the class.",
        b="It multiplies their likelihoods, but some likelihoods say much more than others.",
        c="So P(case | class) is a product, with one factor for each attribute.",
    ),
    "8.C": Choice(
        "a",
        a="(0 + 1) / (7 + 3), since 1 is added to the count of each of the three values.",
        b="That adds 1 to the denominator. Each of the three values gets one more case.",
        c="That adds nothing to the denominator, so the likelihoods would add up to more than 1.",
    ),
    "8.D": Choice(
        "b",
        a="That can happen in a tree too: the rule of a pure leaf is pure.",
        b="The leaves of a tree cover every case exactly once. A set of rules need not.",
        c="That can happen in a tree too: a path may split on several attributes.",
    ),
}
