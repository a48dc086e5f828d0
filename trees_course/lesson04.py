"""The figures and exercises of 04_assignment."""

from collections.abc import Sequence
from typing import Any

import numpy as np

import trees
from trees.display.palette import INK, MUTED, colour
from trees.display.picture import Picture
from trees.exercises.checking import Choice, Exercise, FunctionExercise
from trees.exercises.closeness import AnyOf
from trees.plots.canvas import figure, key, literal


def leaf_bars(tree: trees.Tree, names: Sequence[str]) -> Picture:
    """A named bar for each leaf, divided into its two classes."""
    fig, ax = figure(6.8, 3.4)
    rows = np.arange(tree.n_leaves)
    first, second = np.array([list(leaf.counts.values()) for leaf in tree.leaves]).T
    ax.barh(rows, first, color=colour(0), label=tree.classes[0])
    bars = ax.barh(rows, second, left=first, color=colour(1), label=tree.classes[1])
    shares = [f"{share:.0%} {tree.classes[0]}" for share in first / (first + second)]
    ax.bar_label(bars, shares, padding=5, size=12)
    ax.set_yticks(rows, names)
    ax.set(xlabel="Loans", xlim=(0, 1.2 * max(first + second)), ylim=(len(rows) - 0.5, -0.5))
    key(ax)
    return Picture.of(fig, f"A bar for each of {len(rows)} groups of loans: {', '.join(shares)}.")


def expected_costs(tree: trees.Tree, cost: float) -> Picture:
    """The cost of each of two labels, when missing the first class costs `cost`, and the leaves."""
    fig, ax = figure(6.4, 3.8)
    first, second = (literal(str(label)) for label in tree.classes)
    ax.plot([0, 1], [1, 0], color=colour(0), lw=2.5, label=f"predict {first}: 1 − q")
    ax.plot([0, 1], [0, cost], "--", color=colour(1), lw=2.5, label=f"predict {second}: {cost:g}q")
    boundary = 1 / (1 + cost)
    for q, name in [(boundary, "threshold by cost"), (0.5, "threshold by majority")]:
        ax.axvline(q, color=MUTED, ls=":")
        ax.text(q + 0.01, 0.04, name, color=MUTED, size=11)
    for leaf in tree.leaves:
        q = leaf.probabilities[tree.classes[0]]
        place = q, min(1 - q, cost * q)
        ax.plot(*place, "o", color=INK)
        shift, side = ((-7, 0), "right") if q < boundary else ((3, 6), "left")
        ax.annotate(f"leaf {leaf.number}", place, shift, "data", "offset points", ha=side, size=11)
    ax.set(xlim=(0, 1), ylim=(0, 1.3), xlabel=f"q = p({first} | t)", ylabel="Expected cost")
    key(ax)
    alt = f"The expected costs of the two labels are lines that cross at q = {boundary:.3f}."
    return Picture.of(fig, f"{alt} Each leaf is a dot on the lower line.")


def tree_error() -> Exercise:
    cases, right = np.array([78, 83, 45, 94]), np.array([53, 51, 25, 65])
    r, p = 1 - right / cases, cases / cases.sum()
    return Exercise(
        float(p @ r),
        "Count the cases outside each leaf's majority class, and divide by all the cases.",
        [
            (float(r.mean()), "That is the unweighted mean of r(t). Weight each leaf by p(t)."),
            (float(r.sum()), "That is the sum of r(t). Multiply each by p(t) first."),
            (float(1 - p @ r), "That is the accuracy. R(T) is one minus the accuracy."),
            (int((cases - right).sum()), "That is the number of errors. Divide it by N."),
        ],
        "R(T) is the share of the training set that the tree classifies wrongly.",
        decimals=3,
    )


def purer_but_no_better() -> Exercise:
    parent, branches = [30, 10], [[15, 0], [15, 10]]
    gain = trees.gain(branches, trees.gini)
    fall = (min(parent) - sum(map(min, branches))) / sum(parent)
    unweighted = trees.gini(parent) - sum(map(trees.gini, branches))
    halves = trees.gini(parent) - sum(map(trees.gini, branches)) / 2
    return Exercise(
        {"gain": gain, "fall in error": fall},
        "Weight each child's impurity by its share. Then label each child and count its errors.",
        [
            (
                {"gain": gain, "fall in error": gain},
                "A gain does not always lower the error. Which class does each child predict?",
            ),
            (
                {"gain": fall, "fall in error": fall},
                "The error does not change, but Gini impurity does: one child is pure.",
            ),
            (
                {"gain": gain, "fall in error": AnyOf([min(parent), min(parent) / sum(parent)])},
                "The gain is correct. For the fall, subtract the error after the split from the "
                "error before it.",
            ),
            (
                {"gain": trees.gini(parent) - gain, "fall in error": fall},
                "Your gain is the impurity after the split. Subtract it from the root's impurity.",
            ),
            (
                {"gain": trees.gain(branches, trees.entropy), "fall in error": fall},
                "The fall is correct. Your gain is in entropy: use Gini impurity.",
            ),
            (
                {"gain": unweighted, "fall in error": fall},
                "Gain is never negative. Weight each child's impurity by its share of the cases.",
            ),
            (
                {"gain": halves, "fall in error": fall},
                "The children differ in size. Weight each by its share of the cases.",
            ),
        ],
        "Both children keep the parent's label, so the same cases are wrong.",
        exact=True,
    )


def three_labels() -> Exercise:
    classes, counts = ["healthy", "mild", "severe"], np.array([12, 5, 3])
    shares, costs = counts / counts.sum(), np.array([[0, 1, 4], [3, 0, 2], [10, 4, 0]])

    def answer(expected: np.ndarray, label: int | np.integer) -> dict[str, Any]:
        return dict(zip(classes, expected.tolist(), strict=True)) | {"label": classes[label]}

    right, transposed = shares @ costs, costs @ shares
    return Exercise(
        answer(right, right.argmin()),
        "For each label, multiply its column of costs by the class shares, and add the products.",
        [
            (
                answer(transposed, transposed.argmin()),
                "You used the rows. A row is a true class, and a column is a prediction.",
            ),
            (
                answer(counts @ costs, right.argmin()),
                "Those are the total costs. Divide by the 20 patients to get expected costs.",
            ),
            (
                answer(right, counts.argmax()),
                "The costs are correct, but that label is the majority class. Use the costs.",
            ),
            (answer(right, right.argmax()), "The costs are correct. Now take the lowest one."),
        ],
        "With costs, the best label is not always the most probable class.",
    )


def rare_glass() -> Exercise:
    X, y = trees.datasets.glass()
    priors = dict.fromkeys(y, 1 / y.nunique())
    plain = trees.grow(X, y, max_depth=3)
    models = plain.relabel(priors=priors), trees.grow(X, y, max_depth=3, priors=priors)
    relabelled, regrown = (
        int((m.predict(X[y == "tableware"]) == "tableware").sum()) for m in models
    )
    called = [int((m.predict(X) == "tableware").sum()) for m in models]
    return Exercise(
        {"relabelled": relabelled, "regrown": regrown},
        "Give two counts. Each is where the row 'tableware' of a tree's confusion matrix meets "
        "the column 'tableware'.",
        [
            (
                {"relabelled": relabelled, "regrown": relabelled},
                "Relabelling keeps the splits. To regrow, pass the priors to trees.grow.",
            ),
            (
                {"relabelled": regrown, "regrown": regrown},
                "The first tree is grown without priors, and only then relabelled.",
            ),
            (
                {"relabelled": called[0], "regrown": called[1]},
                "That counts other glass that is called tableware. Count only the true nine.",
            ),
        ],
        "New labels cannot find a class that the splits do not separate.",
    )


def _rates(positive: Sequence[bool], q: Sequence[float], threshold: float) -> tuple[float, float]:
    truth, predicted = np.array(positive), np.array(q) >= threshold
    return predicted[~truth].mean(), predicted[truth].mean()


def _shares_of_all(positive: list[bool], q: list[float], threshold: float) -> tuple[float, float]:
    (false, true), share = _rates(positive, q, threshold), sum(positive) / len(positive)
    return false * (1 - share), true * share


def roc_point() -> Exercise:
    positive = [True, False, True, False, False, True, False, False, True, False, False]
    q = [0.9, 0.6, 0.6, 0.1, 0.3, 0.3, 0.1, 0.75, 0.44, 0.1, 0.36]
    return FunctionExercise(
        _rates,
        "Divide the false positives by all the negative cases, and the true positives by all the "
        "positive cases.",
        [
            (lambda *given: _rates(*given)[::-1], "Return the false positive rate first."),
            (
                lambda positive, q, threshold: _rates(positive, q, threshold + 1e-9),
                "A case whose probability equals the threshold is predicted positive. Use >=.",
            ),
            (_shares_of_all, "Divide each count by the size of its true class, not by all cases."),
        ],
        "Each threshold gives one point, and together the points give the ROC curve.",
        trials=[
            ([True, True, False], [0.9, 0.2, 0.4], 0.5),
            *[(positive, q, threshold) for threshold in (0.5, 0.6, 0.4, 0.3, 0.0, 1.0)],
        ],
    )


EXERCISES = {
    "4.1": tree_error,
    "4.2": purer_but_no_better,
    "4.3": three_labels,
    "4.4": rare_glass,
    "4.5": roc_point,
}

RECAP = {
    "4.A": Choice(
        "b",
        a="The majority rule is best when all errors cost the same. Here they do not.",
        b="Refusing 80 good loans costs 80 × 1. Accepting 20 bad loans costs 20 × 9.",
        c="A leaf with 1 bad and 99 good loans should predict good: that costs 9 instead of 99.",
    ),
    "4.B": Choice(
        "c",
        a="Each child could keep the parent's label, and its majority class is at least as good.",
        b="In exercise 4.2 the gain is positive, and the training error does not change.",
        c="The labels are chosen on the training set, so the guarantee is only for that set.",
    ),
    "4.C": Choice(
        "a",
        a="Each ill case now has less weight, and each healthy case has more.",
        b="That is the probability at the root. In a leaf, it also depends on the leaf's counts.",
        c="Relabelling keeps the splits. Only growing the tree again can change them.",
    ),
    "4.D": Choice(
        "b",
        a="The true positive rate counts only the 20 damaged parcels, and none is detected.",
        b="It is right on 980 parcels, and detects 0 of the 20 that matter.",
        c="0.02 is the share of the parcels that are damaged. How many of those are detected?",
    ),
}
