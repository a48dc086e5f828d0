"""The figures and exercises of 06_pruning."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

import trees
from trees.display.palette import GREY, INK, MUTED, colour, marker
from trees.display.picture import Picture
from trees.exercises.checking import Choice, Exercise, FunctionExercise
from trees.exercises.closeness import AnyOf
from trees.plots.canvas import BLUE, GREEN, figure, footnote, key


def outline(tree: trees.Tree) -> Picture:
    """The shape of a large tree: each branch is as thick as its share of the cases."""
    fig, ax = figure(7, 3.8)
    x = {leaf.number: float(place) for place, leaf in enumerate(tree.leaves)}
    for t in reversed(tree.nodes):
        if not t.is_leaf:
            x[t.number] = float(np.mean([x[child.number] for child in t.children]))
        for child in t.children:
            ends = [x[t.number], x[child.number]], [t.depth, child.depth]
            ax.plot(*ends, color=MUTED, lw=0.5 + 9 * child.share, solid_capstyle="round")
    for j, label in enumerate(tree.classes):
        places = [(x[t.number], t.depth) for t in tree.leaves if t.label == label]
        name = f"leaf that predicts {label}"
        ax.plot(*np.transpose(places), marker(j), color=colour(j), ms=4.5, label=name)
    ax.set(xticks=[], yticks=range(0, tree.depth + 1, 5), ylabel="Depth")
    ax.invert_yaxis()
    ax.spines["bottom"].set_visible(False)
    footnote(fig, ["A thicker branch holds more cases."])
    key(ax)
    return Picture.of(fig, f"The shape of a tree of {tree.n_leaves} leaves and depth {tree.depth}.")


def two_lines(errors: Sequence[float], leaves: Sequence[int]) -> Picture:
    """The cost-complexity of a tree and of a pruned tree against alpha, and where they cross."""
    fig, ax = figure(6, 3.4)
    (low, high), (more, fewer) = errors, leaves
    crossing = (high - low) / (more - fewer)
    alpha = np.array([0, 2 * crossing])
    for error, n, style, shade in [(low, more, "-", BLUE), (high, fewer, "--", GREEN)]:
        name = f"{n} leaves: {error:g} + {n}α"
        ax.plot(alpha, error + n * alpha, style, color=shade, lw=2.5, label=name)
    place, tie = (crossing, low + more * crossing), f"tie at α = {crossing:.3g}"
    ax.axvline(crossing, color=MUTED, ls=":")
    ax.plot(*place, "o", color=INK)
    ax.annotate(tie, place, (8, -14), textcoords="offset points", size=11)
    ax.set(xlim=alpha, xlabel="Complexity parameter α", ylabel="R(T) + α|T|")
    key(ax)
    return Picture.of(fig, f"Two lines that {tie}. Beyond it the smaller tree is better.")


def all_pruned_trees(every: list[tuple[float, int]], sequence: pd.DataFrame) -> Picture:
    """A dot for each pair of error and leaves, and a line through the pruning sequence."""
    fig, ax = figure(6.4, 3.8)
    errors, leaves = zip(*every, strict=True)
    ax.plot(leaves, errors, "o", color=GREY, ms=4, label="a pruned tree")
    ax.plot(sequence["leaves"], sequence["error"], "o-", color=BLUE, ms=7, label="the sequence")
    ax.set(xlabel="Leaves |T|", ylabel="Training error R(T)", xticks=sorted(set(leaves)))
    key(ax)
    alt = f"Training error against leaves for {len(every)} pruned trees. None lies below the line"
    return Picture.of(fig, f"{alt} through the {len(sequence)} trees of the pruning sequence.")


def link_strength() -> Exercise:
    n, in_node, leaves, saved = 200, 80, 4, 30 - 12
    divisors = (leaves - 1, leaves, 1)  # a wrong unit often comes with a wrong divisor
    return Exercise(
        saved / n / (leaves - 1),
        "Find R(t) and R(T_t) as shares of all 200 cases, then divide by the leaves lost.",
        [
            (saved / n / leaves, "The node stays as a leaf, so one leaf fewer is lost."),
            (saved / n, "That is the error that the subtree saves. Divide by its extra leaves."),
            (
                AnyOf([saved / k for k in divisors]),
                "That counts cases. R is a share, so divide by N.",
            ),
            (
                AnyOf([saved / in_node / k for k in divisors]),
                "Divide by the whole training set, not by the node's cases.",
            ),
        ],
        "Below this alpha the subtree is better than a single leaf.",
        exact=True,
    )


def _best(errors: Sequence[float], leaves: Sequence[int], alpha: float) -> list[int]:
    """The sizes of all the trees that share the lowest cost-complexity."""
    totals = np.array(errors) + alpha * np.array(leaves)
    return np.array(leaves)[totals == totals.min()].tolist()


def best_size() -> Exercise:
    errors, leaves = [0.0, 0.0, 0.125, 0.25, 0.5], [9, 7, 3, 2, 1]  # exact in binary, so ties tie
    trials = [(errors, leaves, alpha) for alpha in (0.0625, 0.015625, 1.0, 0.125, 0.0)]
    trials += [
        (errors[::-1], leaves[::-1], 0.25),
        ([0.25, 0.5, 0.375], [3, 1, 2], 0.125),  # three trees tie, and the smallest is between
        ([0.25, 0.38], [3, 2], 0.12),
        ([0.38, 0.25], [2, 3], 0.12999),  # the larger tree wins, by very little
    ]
    return FunctionExercise(
        lambda *given: min(_best(*given)),
        "Take the lowest error + alpha * leaves, unrounded, and among equals the fewest leaves.",
        [
            (lambda *given: max(_best(*given)), "A tie must go to the smallest tree."),
            (
                lambda *given: _best(*given)[0],
                "A tie must go to the smallest tree, wherever it is in the list.",
            ),
            (
                lambda errors, leaves, alpha: leaves[int(np.argmin(errors))],
                "That is the lowest error. Add alpha for each leaf as well.",
            ),
            (
                lambda errors, leaves, alpha: leaves.index(min(_best(errors, leaves, alpha))),
                "That is the tree's position. Return its number of leaves.",
            ),
            (
                lambda errors, leaves, alpha: leaves.index(_best(errors, leaves, alpha)[0]),
                "That is a position. Return the number of leaves, and give ties to the smallest.",
            ),
            (
                lambda errors, leaves, alpha: min(np.array(errors) + alpha * np.array(leaves)),
                "That is the lowest cost-complexity. Return the leaves of the tree that has it.",
            ),
        ],
        "With this rule for ties, each alpha has exactly one best tree.",
        trials=trials,
    )


def tied_links() -> Exercise:
    tree = trees.grow(*trees.datasets.wine())
    links = tree.links()
    weakest = links.index[links["weakest"]].tolist()
    one_cut = {tree.collapse(node).n_leaves for node in weakest}
    return Exercise(
        tree.collapse(weakest).n_leaves,
        "Collapse every node that links() marks as weakest, and count the leaves.",
        [
            *[
                (n, "Several links tie for weakest, and they are pruned together.")
                for n in sorted(one_cut)
            ],
            (tree.n_leaves - len(weakest), "One of these subtrees has more than two leaves."),
            (tree.n_leaves, "That is T1. Prune its weakest links."),
            (tree.pruning_sequence()[2].n_leaves, "That is T3. The table's row 0 is T1."),
        ],
        "Tied links are pruned together, so the sequence skips sizes.",
    )


def one_se_by_hand() -> Exercise:
    leaves = [20, 14, 9, 6, 4, 2, 1]
    errors = np.array([0.27, 0.24, 0.22, 0.26, 0.245, 0.31, 0.45])
    within = np.flatnonzero(errors <= errors.min() + 0.03)
    return Exercise(
        leaves[trees.one_se_rule(errors, 0.03)],
        "Add one standard error to the lowest error. Which is the smallest tree within that limit?",
        [
            (leaves[errors.argmin()], "That is the minimum. It only sets the limit."),
            (leaves[within[0]], "That is the largest tree within the limit. Take the smallest."),
            (
                AnyOf(np.delete(leaves, within).tolist()),
                "That tree is over the limit: the lowest error plus one SE.",
            ),
            (AnyOf([*errors, errors.min() + 0.03]), "That is an error. Give a number of leaves."),
        ],
        "It does not matter that a larger tree on the way is over the limit.",
    )


def prune_glass() -> Exercise:
    fit = trees.cart(*trees.datasets.glass())
    table, k, least = fit.table, fit.row(), fit.row(se=0)

    def row(k: int, column: str = "cv_error") -> dict[str, float]:
        return {"leaves": int(table["leaves"][k]), "error": float(table[column][k])}

    return Exercise(
        row(k),
        "Use trees.cart with its defaults, and read row fit.row() of fit.table.",
        [
            (row(least), "That is the minimum. The 1-SE rule goes on to a smaller tree."),
            (row(k, "error"), "That is the training error. Read the column cv_error."),
            (
                row(least) | {"leaves": fit.tree.n_leaves},
                "That is the lowest error of any tree. Give the error of the one chosen.",
            ),
            (
                row(k) | {"leaves": fit.t_max.n_leaves},
                "The error is right, but those are the leaves of Tmax. Count those of fit.tree.",
            ),
        ],
        "A much smaller tree than the minimum, and no worse as far as the data can tell.",
        decimals=3,
    )


def reduced_error() -> Exercise:
    as_leaf = {1: 15, 2: 7, 3: 4, 4: 5, 5: 4, 6: 1, 7: 3, 8: 1, 9: 1, 10: 2, 11: 3}
    children = {5: (10, 11), 4: (8, 9), 3: (6, 7), 2: (4, 5), 1: (2, 3)}  # from the bottom up

    def result(prunes: Callable[[int, int], bool]) -> dict[str, int]:
        errors, leaves = dict(as_leaf), dict.fromkeys(as_leaf, 1)
        for t, (left, right) in children.items():
            below = errors[left] + errors[right]
            if not prunes(t, below):
                errors[t], leaves[t] = below, leaves[left] + leaves[right]
        return {"leaves": leaves[1], "errors": errors[1]}

    return Exercise(
        result(lambda t, below: as_leaf[t] <= below),
        "Start at nodes 4 and 5. Compare each node's errors with those of the leaves now below it.",
        [
            (result(lambda t, below: False), "That is the unpruned tree. Look at node 5."),
            (
                result(lambda t, below: as_leaf[t] < below),
                "A node that makes as many errors as its subtree is pruned too.",
            ),
            (
                result(lambda t, below: t in (2, 3)),
                "Work from the bottom up. Once node 5 is a leaf, the subtree of node 2 is better.",
            ),
        ],
        "Node 2 is compared with its subtree as it is after pruning.",
    )


EXERCISES = {
    "6.1": best_size,
    "6.2": link_strength,
    "6.3": tied_links,
    "6.4": one_se_by_hand,
    "6.5": prune_glass,
    "6.6": reduced_error,
}

RECAP = {
    "6.A": Choice(
        "a",
        a="The trees are nested, and pruning never lowers the training error.",
        b="Removing leaves that fit noise lowers the error on new cases.",
        c="Pruning only removes splits. It never changes the splits that remain.",
    ),
    "6.B": Choice(
        "c",
        a="g(t) also depends on how many leaves the subtree needs to save them.",
        b="The node itself stays as a leaf, so divide by the number of leaves minus one.",
        c="A saves 6/3 = 2 errors per extra leaf, and B saves 3/1 = 3.",
    ),
    "6.C": Choice(
        "b",
        a="T_k was grown on all the cases, so no fold is held out from it.",
        b="The value used is the geometric mean of the two ends of the range.",
        c="The sequences of the rounds differ in length, so their k-th trees do not correspond.",
    ),
    "6.D": Choice(
        "a",
        a="A tree that was lucky on the folds is chosen more often, so its error is optimistic.",
        b="That holds for a tree that is fixed in advance. This one was chosen by its error.",
        c="The standard error only sets the limit for the choice. It is not added to cv_error.",
    ),
}
