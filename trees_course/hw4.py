"""Homework 4: pruning and the 1-SE rule."""

from math import sqrt
from types import SimpleNamespace as Given
from typing import Any

import numpy as np
import pandas as pd

import trees
from trees.exercises.checking import Exercise
from trees.exercises.closeness import AnyOf
from trees.homework.tasks import Function, Parts, Random, Trial
from trees.model.node import Node
from trees_course.samples import fold_seed, pumps

BY_LEAVES = "Pruning replaces the subtree with one leaf, so divide by |T_t| − 1."
EVERY_TREE = "Give one entry for each tree, from T_1 to the root alone."
MINIMUM = "That tree has the least error. The rule takes the smallest tree within the limit."
LARGEST = "That is the largest tree within the limit. The rule takes the smallest."


def tables(random: Random) -> Given:
    return Given(**_tree_to_prune(random), **_cross_validation(random))


def _tree_to_prune(random: Random) -> dict[str, Any]:
    """A tree in which every subtree lowers the error, and an α between two of its breakpoints."""
    while True:
        tree = trees.grow(*pumps(random, int(random.randint(110, 191))), max_depth=4).prune(0)
        alphas = tree.pruning_sequence().alphas
        if 6 <= tree.n_leaves <= 8 and len(alphas) >= 4 and alphas[-2] - alphas[-3] > 0.004:
            return {"tree": tree, "alpha": round(float(alphas[-3] * 0.6 + alphas[-2] * 0.4), 4)}


def _cross_validation(random: Random) -> dict[str, Any]:
    """A table with one least error, another 1-SE choice, and no error close to the limit."""
    while True:
        X, y = trees.datasets.waveform(n := int(random.randint(150, 251)), fold_seed(random))
        fit = trees.cart(X.round(1).iloc[:, 4:17:3], y, 5, fold_seed(random), n_min=15)
        errors, least = fit.errors, fit.row(se=0)
        margin = abs(errors - errors[least] - fit.standard_errors[least]).min()
        if margin > 0.002 and fit.row() != least and np.isclose(errors, errors[least]).sum() == 1:
            wrong = (fit.table[["error", "cv_error"]] * n).round().astype(int)
            table = wrong.set_axis(["training errors", "cv errors"], axis=1)
            return {"n": n, "table": table.set_index(fit.table["leaves"])}


def links(given: Given) -> Parts:
    table, parts = given.tree.links(), {}
    for number, g, leaves in zip(table.index, table["g"], table["leaves"], strict=True):
        node = given.tree.node(number)
        mistakes = [
            (g * (leaves - 1) / leaves, BY_LEAVES),
            (g * given.tree.root.n, "That counts cases. R is a proportion: divide by N."),
            (g / node.share, "R(t) and R(T_t) are shares of all N cases, not of the node's."),
            (g * (leaves - 1), "Divide the fall in error by the number of extra leaves."),
        ]
        hint = "g(t) = (R(t) − R(T_t)) / (|T_t| − 1), where T_t is the subtree of t."
        parts[number] = Exercise(g, hint, mistakes)
    return Parts(parts, "The weakest link has the smallest g(t).")


def sequence(given: Given) -> Parts:
    table = given.tree.pruning_sequence().table
    first = np.unique(np.r_[0, given.tree.links()["g"]].round(12)).tolist()
    again = "After each step, calculate g(t) again for the nodes above the pruned one."
    parts = {
        "leaves": Exercise(table["leaves"].tolist(), f"{EVERY_TREE} {again}"),
        "alphas": Exercise(
            table["alpha"].tolist(),
            "Begin with 0. Each later α is the g(t) of the link that has just been pruned.",
            [(first, f"Those are the values of g(t) in T_1. {again}")],
        ),
    }
    return Parts(parts, "Each tree is the best one from its own α until the next.")


def costs(given: Given) -> Parts:
    def cost(tree: trees.Tree) -> Exercise:
        right = tree.risk + given.alpha * tree.n_leaves
        mistakes = [
            (tree.risk, "That is R(T). Add α for each leaf."),
            (right - given.alpha, "The penalty counts leaves, not splits."),
            (tree.risk + given.alpha * len(tree.nodes), "The penalty counts leaves, not nodes."),
        ]
        return Exercise(right, "R_α(T) = R(T) + α|T|.", mistakes)

    best = given.tree.prune(given.alpha)
    hint = "Which tree of task 4.2 is best at this α? Give the node numbers of its leaves."
    leaves = Exercise({leaf.number for leaf in best.leaves}, hint)
    return Parts({"cost of T_1": cost(given.tree), "best leaves": leaves, "best cost": cost(best)})


def choice(given: Given) -> Parts:
    errors, sizes = (given.table["cv errors"] / given.n).tolist(), given.table.index.tolist()
    least = min(errors)
    se = sqrt(least * (1 - least) / given.n)
    chosen, minimum, largest = _choices(sizes, errors, given.n)
    training = given.table["training errors"].min() / given.n
    honest = "That is a training error. Use the cross-validated errors."
    parts = {
        "least error": Exercise(least, "Divide the fewest cv errors by N.", [(training, honest)]),
        "SE": Exercise(se, "Use √(R(1 − R)/N), with the least error for R."),
        "limit": Exercise(least + se, "Add one SE to the least error."),
        "leaves": Exercise(
            chosen,
            "Of the trees whose error is within the limit, which has fewest leaves?",
            [(minimum, MINIMUM), (largest, LARGEST)],
        ),
    }
    return Parts(parts)


def link_trial(random: Random) -> Trial:
    while (tree := trees.grow(*pumps(random, 100), max_depth=4).prune(0)).n_leaves < 4:
        pass
    table = tree.links()

    def weakest(g: pd.Series) -> AnyOf:
        return AnyOf([(number, g.min()) for number in g.index[g < g.min() + 1e-9]])

    by_leaves = table["g"] * (table["leaves"] - 1) / table["leaves"]
    return (nested(tree.root),), weakest(table["g"]), weakest(by_leaves)


def one_se_trial(random: Random) -> Trial:
    while True:
        leaves = sorted((random.permutation(20)[:6] + 1).tolist(), reverse=True)
        errors = ((random.randint(20, 29, size=6) + [2, 0, 0, 1, 3, 8]) / 100).tolist()
        n = int(random.choice([100, 200, 500]))
        limit = min(errors) + sqrt(min(errors) * (1 - min(errors)) / n)
        if min(abs(error - limit) for error in errors) > 0.001:
            chosen, _, largest = _choices(leaves, errors, n)
            least = [k for k, error in zip(leaves, errors, strict=True) if error == min(errors)]
            return (leaves, errors, n), chosen, AnyOf(least), largest


def nested(node: Node) -> tuple[Any, ...]:
    """The subtree of this node as (number, R(t), children)."""
    return node.number, node.risk, [nested(child) for child in node.children]


def _choices(leaves: list[int], errors: list[float], n: int) -> tuple[int, int, int]:
    """The leaves of the 1-SE tree, the least-error tree, and the largest tree within the limit."""
    se = sqrt(min(errors) * (1 - min(errors)) / n)
    chosen, least = (leaves[trees.one_se_rule(errors, se, k)] for k in (1, 0))
    return chosen, least, leaves[::-1][trees.one_se_rule(errors[::-1], se)]


TASKS = {
    "4.1": links,
    "4.2": sequence,
    "4.3": costs,
    "4.4": lambda _: Function(
        link_trial,
        "Try every internal node, including the root, with all the leaves of its subtree.",
        [BY_LEAVES],
    ),
    "4.5": choice,
    "4.6": lambda _: Function(
        one_se_trial,
        "An error may equal the limit, and the errors may fall and rise more than once.",
        [MINIMUM, LARGEST],
    ),
}
