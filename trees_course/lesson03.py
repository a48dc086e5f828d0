"""The figures and exercises of 03_impurity."""

from collections import Counter
from collections.abc import Sequence
from math import log, log2, nan

import numpy as np
import pandas as pd

from trees import (
    EachValue,
    Tree,
    beside,
    datasets,
    entropy,
    gain,
    gini,
    grow,
    mean_impurity,
    misclassification,
    splits,
)
from trees.display.palette import ACCENT, COLOURS, INK, MUTED
from trees.display.picture import Output, Picture
from trees.exercises.checking import Choice, Exercise, FunctionExercise
from trees.exercises.closeness import AnyOf
from trees.model.impurity import Impurity
from trees.model.node import Node
from trees.plots.canvas import BLUE, literal
from trees_course.panels import Panels


def two_tests() -> Output:
    """Two splits of 800 imaginary patients that make the same number of errors."""
    tests = {"test A": [[300, 100], [100, 300]], "test B": [[400, 200], [0, 200]]}
    roots = [(EachValue(name, ("negative", "positive")), *tests[name]) for name in tests]
    return beside(*(Tree.from_counts(root, ["healthy", "ill"]) for root in roots))


def chords(branches: list[list[int]], *functions: Impurity) -> Picture:
    """For each impurity, a split's gain as the distance between the curve and a chord."""
    captions = [f"{i.__name__.capitalize()}: gain {gain(branches, i):.3f}" for i in functions]
    panels = Panels(captions, 4, 3.4)
    parent = np.sum(branches, axis=0).tolist()
    p = parent[0] / sum(parent)
    shares = [child[0] / sum(child) for child in branches]
    for ax, impurity in zip(panels.axes, functions, strict=True):
        curve = [impurity([k, 200 - k]) for k in range(201)]
        before, after = impurity(parent), mean_impurity(branches, impurity)
        ax.plot(np.linspace(0, 1, 201), curve, color=BLUE, lw=2.5)
        ax.plot(shares, list(map(impurity, branches)), "o--", color=INK, clip_on=False)
        ax.plot([p, p], [after, before], color=ACCENT, lw=3)
        ax.plot(p, before, "s", color=ACCENT, ms=7)
        for name, counts in [("parent", parent), *(("child", child) for child in branches)]:
            place = counts[0] / sum(counts), impurity(counts)
            ax.annotate(f"{name} {tuple(counts)}", place, (7, 4), "data", "offset points", size=11)
        ax.set(xlabel="Share of the first class", ylabel="Impurity", xlim=(0, 1.3))
        ax.set(xticks=np.linspace(0, 1, 6), ylim=(0, 1.1 * max(curve)))
    alt = "Impurity curves, each with a chord between the two children. "
    return panels.picture(alt + "; ".join(captions) + ".")


def errors_by_criterion(errors: pd.DataFrame) -> Picture:
    """A panel for each table, with a dot for each error and a bar at each criterion's mean."""
    tables, criteria = errors["table"].unique(), errors["criterion"].unique()
    panels = Panels(tables, 4, 2.1, rows=2)
    for ax, table in zip(panels.axes, tables, strict=True):
        for k, criterion in enumerate(criteria):
            found = errors["error"][(errors["table"] == table) & (errors["criterion"] == criterion)]
            heights = k + np.linspace(-0.2, 0.2, len(found))
            ax.plot(found, heights, "o", color=COLOURS[4], mec=MUTED, mew=0.4, ms=5, clip_on=False)
            ax.vlines(found.mean(), k - 0.35, k + 0.35, INK, lw=2.5, zorder=3)
        ax.set_yticks(range(len(criteria)), list(map(literal, criteria)))
        ax.set(xlim=(0, 1.05 * errors["error"].max()), ylim=(len(criteria) - 0.5, -0.5))
        ax.set_xlabel("Test error (bar: their mean)")
    return panels.picture("The error of each criterion on each table, in each repeat.")


def _inequality(amounts: Sequence[float]) -> float:
    """The economists' Gini coefficient."""
    return sum(abs(a - b) for a in amounts for b in amounts) / (2 * len(amounts) * sum(amounts))


def three_cases() -> Exercise:
    labels = [1, 1, 2]
    counts = list(Counter(labels).values())
    return Exercise(
        gini(counts),
        "Find the share of each class, square the shares, and subtract their sum from 1.",
        [
            (
                _inequality(labels),
                "That is the Gini coefficient of inequality, which is another quantity. "
                "Impurity uses the share of each class.",
            ),
            (gini(labels), "1, 1, 2 are the classes of three cases, not counts. Count them first."),
            (1 - gini(counts), "That is the sum of the squared shares. Subtract it from 1."),
            (gini(counts) / 2, "That is p(1 - p) for one class. Add the other class's term."),
            (entropy(counts), "That is the entropy. Gini impurity has no logarithm."),
            (misclassification(counts), "That is the misclassification rate, not Gini impurity."),
        ],
        "Only the shares matter, and not what the classes are called.",
        decimals=3,
    )


def gini_gain() -> Exercise:
    branches = [[7, 1], [1, 1]]
    before = gini([8, 2])
    each = [gini(counts) for counts in branches]
    return Exercise(
        gain(branches, gini),
        "From the node's Gini impurity, subtract 8/10 of the left child's and 2/10 of the right's.",
        [
            (
                AnyOf([before - sum(each), before - sum(each) / 2]),
                "A gain is never negative. Weight each child by its share of the cases.",
            ),
            (
                mean_impurity(branches, gini),
                "That is the impurity after the split. Subtract it from the node's.",
            ),
            (before, "That is the node's impurity. Subtract the impurity after the split."),
            (0, "The split corrects no error, but Gini impurity decreases. Calculate it."),
            (-gain(branches, gini), "The sign is wrong: gain is before minus after."),
            (gain(branches, entropy), "That is the gain in entropy. Use Gini impurity."),
        ],
        "One child is less pure than its parent, but the gain is still positive.",
        decimals=3,
    )


def _logs_of_zero(counts: list[int]) -> float:
    return -sum(n / sum(counts) * log2(n / sum(counts)) for n in counts)


def write_entropy() -> Exercise:
    return FunctionExercise(
        entropy,
        "Turn the counts into shares p, and add up -p log2(p), with 0 log 0 counted as 0.",
        [
            (lambda counts: entropy(counts) * log(2), "That is in natural logarithms. Use log2."),
            (lambda counts: -entropy(counts), "The sign is wrong: log2 of a share is negative."),
            (_logs_of_zero, "It fails on a class with no cases. Skip it: 0 log 0 counts as 0."),
            (
                lambda counts: -sum(n * log2(n) for n in counts if n),
                "Divide the counts by their total first.",
            ),
            (
                lambda counts: entropy(counts) if all(counts) else nan,
                "np.log2(0) makes the sum nan. Skip empty classes: 0 log 0 counts as 0.",
            ),
            (
                lambda counts: -sum(log2(n / sum(counts)) for n in counts if n),
                "Multiply each logarithm by its share.",
            ),
            (lambda counts: entropy(counts[:2]), "There may be more than two classes."),
        ],
        "You can pass it to trees.grow as impurity=my_entropy.",
        trials=[
            ([9, 5],),
            ([3, 3],),
            ([4, 0],),
            ([1, 1, 2],),
            ([0, 7, 2, 1],),
            ([5, 5, 1, 0, 199],),
        ],
    )


def _errors(node: Node) -> float:
    return node.n - max(node.counts.values())


def idle_splits() -> Exercise:
    tree = grow(*datasets.credit(), max_depth=4)
    internal = [node for node in tree.nodes if not node.is_leaf]
    idle = sum(_errors(node) == sum(map(_errors, node.children)) for node in internal)
    return Exercise(
        idle,
        "For each node of loan_tree.nodes that is not a leaf, compare its errors with the sum "
        "of its children's. Give the number of nodes where they are equal.",
        [
            (0, "Every split here lowers the impurity, but it does not always lower the error."),
            (
                len(internal),
                "That is every internal node. Count those whose split corrects nothing.",
            ),
            (
                len(internal) - idle,
                "Either you counted the splits that do lower the number of errors, or you "
                "included the pure leaves. A leaf has no split.",
            ),
            (
                sum(len({child.label for child in node.children}) == 1 for node in internal),
                "Count errors, not labels: a tied child may change label and correct nothing.",
            ),
        ],
        "Those splits make the nodes purer and correct no error.",
    )


def loan_number() -> Exercise:
    X, y = datasets.credit()
    numbered = X.assign(loan=pd.Categorical(range(len(X))))
    table = splits(numbered, y, questions="values", score="gain_ratio").set_index("attribute")
    ratios, gains = table["gain_ratio"], table["gain"]
    real = ratios.drop("loan")
    return Exercise(
        [ratios.idxmax(), ratios.max()],
        'Pass the table with its new column to trees.splits, with questions="values" and '
        'score="gain_ratio". Give the best attribute and its ratio.',
        [
            (
                [real.idxmax(), real.max()],
                "That is the best real attribute, but an identifier can have a better ratio. "
                "Is loan in your table, as a category column?",
            ),
            ([gains.idxmax(), gains.max()], "That is its gain. Divide by the split information."),
        ],
        "Even with gain ratio, the identifier is chosen.",
        decimals=3,
    )


EXERCISES = {
    "3.1": three_cases,
    "3.2": gini_gain,
    "3.3": write_entropy,
    "3.4": idle_splits,
    "3.5": loan_number,
}

RECAP = {
    "3.A": Choice(
        "c",
        a="That is the Gini impurity, 1 - 1/4.",
        b="That is the maximum for two classes. With more classes, entropy can be larger.",
        c="Each class has the share 1/4, and -log2(1/4) = 2. Two yes-or-no answers find the class.",
        d="That is the number of classes. Each yes-or-no answer can remove half of them.",
    ),
    "3.B": Choice(
        "a",
        a="Entropy is strictly concave, so any difference in the shares gives a positive gain.",
        b="Pure children have entropy 0, so the split would gain all the entropy of the parent.",
        c="In xor, the first split gains 0, and the second makes every leaf pure.",
    ),
    "3.C": Choice(
        "b",
        a="That can happen, as in exercise 3.2. But the gain there is still positive.",
        b="Gini impurity is concave, so no gain is negative. Check the weights of the children.",
        c="A noise attribute has a gain of 0, or a positive gain by chance.",
    ),
    "3.D": Choice(
        "c",
        a="Each of its children has one case and is pure. So its gain is the largest possible.",
        b="Gain ratio still chose the identifier, for both the weather days and the loans.",
        c="An identifier fits the training set perfectly, and says nothing about a new patient.",
    ),
}
