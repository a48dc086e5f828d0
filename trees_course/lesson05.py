"""The figures and exercises of 05_stopping."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np

import trees
from trees.data.arrays import Ints
from trees.display.palette import FAINT, INK, MUTED
from trees.display.picture import Picture
from trees.exercises.checking import Choice, Exercise, FunctionExercise
from trees.plots.canvas import BLUE, figure, key
from trees.plots.errors import error_axes
from trees_course.held_out import HeldOut, cross_validate


def errors_by_size(
    grown: Sequence[trees.Tree], errors: Sequence[float] = (), name: str = "", cases: int = 1
) -> Picture:
    """The trees' training errors against their leaves, and their `errors` on held-out cases."""
    fig, ax = figure(6.4, 3.8)
    leaves, own = [tree.n_leaves for tree in grown], [tree.risk for tree in grown]
    ax.plot(leaves, own, "s--", color=MUTED, ms=5, label="training", clip_on=False)
    alt = f"Error against leaves. The training error is {min(own):.2f} at {max(leaves)} leaves."
    if errors:
        error = np.array(errors)
        se = np.sqrt(error * (1 - error) / cases)
        ax.plot(leaves, error, "o-", color=BLUE, ms=5, lw=2, label=name)
        ax.fill_between(leaves, error - se, error + se, fc=BLUE, alpha=0.17, label="± 1 SE")
        alt += f" The {name} error is {error[np.argmax(leaves)]:.2f} there."
        alt += f" It is lowest, {error.min():.2f}, at {leaves[error.argmin()]} leaves."
    error_axes(ax, max(leaves), 1.05 * max(*own, *errors))
    key(ax)
    return Picture.of(fig, alt)


def folds(fold: Ints) -> Picture:
    """A row for each round of cross-validation: its training set, and its held-out fold."""
    fig, ax = figure(6.4, 3)
    sizes = np.bincount(fold)
    rounds = np.arange(len(sizes))
    ax.barh(rounds, len(fold), color=FAINT, label="training set")
    ax.barh(rounds, sizes, left=sizes.cumsum() - sizes, fc=BLUE, ec=INK, label="held-out fold")
    ax.set(xlim=(0, len(fold)), ylim=(len(sizes) - 0.5, -0.5), yticks=rounds)
    ax.set(xlabel="Cases, sorted by fold", ylabel="Round")
    key(ax)
    return Picture.of(fig, f"{len(sizes)} rounds. Each holds out one fold and trains on the rest.")


NODES = {"A": [5, 4], "B": [6, 4], "C": [16, 4], "D": [17, 3], "E": [9, 6]}


def which_are_split() -> Exercise:
    def split(n_min: int = 10, majority: float = 0.8) -> set[str]:
        stop = trees.Stopping(n_min=n_min, majority=majority)
        return {name for name, counts in NODES.items() if not stop(counts, 0)}

    return Exercise(
        split(),
        "A node stops if it has fewer than 10 cases, or if one class has more than 80% of them. "
        'Give the others as a set, each letter in its own quotes, such as {"A", "B"}.',
        [
            (split(n_min=20), "Nmin is not the minimum size of a leaf. It limits the parent only."),
            (split(n_min=11), "A node stops with fewer than Nmin cases. Exactly Nmin is enough."),
            (split(majority=0.79), "The majority class must have strictly more than 80%."),
            (split(11, 0.79), "Both comparisons are strict: a node exactly on a limit is split."),
            (split(n_min=2), "One of those has too few cases. Add up each node's counts."),
            (split(majority=1), "In one of those, the majority class has more than 80%."),
            (set(NODES) - split(), "Those are the nodes that stop. Name the others."),
        ],
        "A node exactly on either limit is still split.",
    )


def parity() -> Exercise:
    bits = np.array(list(product([0, 1], repeat=3)))
    stopped, full = (
        trees.grow(bits, bits.sum(axis=1) % 2, n_min=2, beta=beta).n_leaves for beta in (0.01, 0)
    )

    def leaves(first: int, second: int) -> dict[str, int]:
        return {"beta = 0.01": first, "beta = 0": second}

    return Exercise(
        leaves(stopped, full),
        "Fix one switch, then two, then three. When does a node first become purer?",
        [
            (
                leaves(stopped, stopped),
                "Zero gain does not mean that nothing is left to learn, and 0 is not below 0.",
            ),
            (leaves(full, full), "The rule sees only the root's own best gain. What is that?"),
            (leaves(full, stopped), "It is the other way round: a low beta gives a large tree."),
            (leaves(stopped, full // 2), "After two splits, each node still has both classes."),
            (leaves(0, full), "A root that is not split is itself a leaf."),
            (leaves(stopped, 2 * full - 1), "That is all the nodes. Count only the leaves."),
        ],
        "Two levels gain nothing, and the third gains everything.",
    )


def _estimate(true: np.ndarray, predicted: np.ndarray) -> tuple[float, float]:
    tested = HeldOut([], true != predicted)
    return tested.error, tested.se


def error_and_se() -> Exercise:
    def slip(change: Any) -> Any:
        return lambda true, predicted: change(*_estimate(true, predicted), len(true))

    trials = [
        ("aabbb", "abbbb"),
        ("abcabca", "abccbab"),
        ("ab", "ab"),
        ("aabbc", "bacab"),  # mostly wrong, though each class is predicted as often as it occurs
        ("a" * 30, "a" * 23 + "b" * 7),
    ]
    return FunctionExercise(
        _estimate,
        "Return two numbers: the share R that is wrong, and the square root of R (1 - R) / N.",
        [
            (slip(lambda r, se, n: (r, se**2)), "That is the variance. Take its square root."),
            (slip(lambda r, se, n: (r, se * n**0.5)), "Divide by N under the square root."),
            (slip(lambda r, se, n: (r, se / n**0.5)), "N belongs inside the square root."),
            (slip(lambda r, se, n: (1 - r, se)), "That is the accuracy. Count the wrong cases."),
            (slip(lambda r, se, n: (se, r)), "Return the error first, then its standard error."),
            (slip(lambda r, se, n: (100 * r, 100 * se)), "Give shares, not percentages."),
            (slip(lambda r, se, n: (r, se * (n / (n - 1)) ** 0.5)), "Divide by N, not by N - 1."),
        ],
        "Four times the cases give half the standard error.",
        trials=[(np.array(list(true)), np.array(list(predicted))) for true, predicted in trials],
    )


def three_errors() -> Exercise:
    X, y = trees.datasets.credit()
    tree = trees.grow(X, y, n_min=50)
    risk, root, cv = tree.risk, tree.root.risk, cross_validate(trees.grow, X, y, n_min=50).error

    def errors(*values: float) -> dict[str, float]:
        return dict(zip(["resubstitution", "relative", "cross-validated"], values, strict=True))

    return Exercise(
        errors(risk, risk / root, cv),
        "Pass n_min=50 to both trees.grow and cross_validate. The relative error is your tree's "
        "risk divided by its root.risk. Give all three as shares, not percentages.",
        [
            (
                errors(risk, risk / root, risk),
                "Cross-validation regrows the tree without each fold. It does not reuse this one.",
            ),
            (
                errors(risk, risk / root, root),
                f"{root:.3f} is the root's error. Give the error that cross_validate finds for "
                "your tree, to three decimals.",
            ),
            (errors(risk, risk, cv), "The relative error is R(T) divided by the root's error."),
            (
                errors(risk, root / risk, cv),
                "Divide the tree's error by the root's, not the reverse.",
            ),
            (errors(risk, 1 - risk / root, cv), "That is the part removed. Give the part left."),
            (errors(risk, cv / root, cv), "Here the relative error is that of the training set."),
            (errors(cv, risk / root, risk), "The resubstitution error is the training error."),
        ],
        "Only the last of the three numbers estimates the error on new loans.",
        decimals=3,
    )


def chi_squared() -> Exercise:
    observed = np.array([[15, 5], [15, 25]])
    expected = np.outer(observed.sum(axis=1), observed.sum(axis=0)) / observed.sum()
    squares = (observed - expected) ** 2
    terms, equal = squares / expected, observed.mean()
    return Exercise(
        float(terms.sum()),
        "Each branch is expected to have the class shares of the node. Add up all four terms.",
        [
            (float(squares.sum()), "Divide each squared difference by its expected count."),
            (float((squares / observed).sum()), "Divide by the expected count, not the observed."),
            (float(terms[0].sum()), "That is the left branch. Add the terms of the right branch."),
            (float(terms[:, 0].sum()), "That is one class. Add the terms of the other class."),
            (
                float(((observed - equal) ** 2).sum() / equal),
                "The expected counts are not all equal: the branches differ in size.",
            ),
        ],
        "That is above the critical value, so the node is split.",
        exact=True,
    )


EXERCISES = {
    "5.1": which_are_split,
    "5.2": parity,
    "5.3": error_and_se,
    "5.4": three_errors,
    "5.5": chi_squared,
}

RECAP = {
    "5.A": Choice(
        "b",
        a="A tree that underfits has a high training error too.",
        b="A fits its training set perfectly, but is worse than B on held-out cases.",
        c="The training error cannot choose between trees. Compare the errors on held-out cases.",
    ),
    "5.B": Choice(
        "c",
        a="Those cases chose the tree, and a tree that was lucky on them is chosen more often.",
        b="The training error is measured on the cases that grew the tree.",
        c="To measure the chosen tree, you need a test set that had no part in the choice.",
    ),
    "5.C": Choice(
        "a",
        a="Each tree is grown on nine folds, and tested on the other 30 cases.",
        b="The fold of 30 cases is the one that is held out.",
        c="That tree has seen every fold, so this would give its training error.",
    ),
    "5.D": Choice(
        "c",
        a="N_min limits the node that is split, not its children.",
        b="A split need not divide the cases equally.",
        c="A node with 20 cases may be split into 1 and 19. The option min_leaf limits the leaves.",
    ),
}
