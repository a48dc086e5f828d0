"""The error of every pruned tree on held-out cases, from one pass through the unpruned tree."""

import numpy as np

from trees.data.arrays import Floats, Ints
from trees.data.sample import Sample
from trees.model.pruning import sum_over_leaves
from trees.model.routing import route
from trees.model.tree import Tree


def case_factors(tree: Tree, cases: Sample) -> Floats:
    """What each held-out case counts for, under its weight and the tree's priors; 1 on average."""
    factors = cases.each_weight / cases.each_weight.mean()
    if tree.assignment.priors is None:
        return factors
    if len(cases.counts) > len(tree.classes) or (tree.counts[0] > 0)[cases.counts == 0].any():
        raise ValueError(
            "With priors, the test cases must have every class of the training cases and no "
            "other. Divide the table again, class by class, or cross-validate instead."
        )
    return factors * tree.assignment.weights(cases.counts).take(cases.y)


def node_losses(tree: Tree, cases: Sample, rows: Ints, factors: Floats) -> Floats:
    """What each node would lose on these rows as a leaf: the sum of the losses, and of squares."""
    row, node, _ = route(tree, cases, rows)
    y, factor, sums = cases.y.take(row), factors.take(row), np.zeros((2, len(tree.parents)))
    while len(node):
        loss = factor * tree.assignment.case_losses(y, tree.labels.take(node))
        np.add.at(sums[0], node, loss)
        np.add.at(sums[1], node, loss * loss)
        below_root = node.nonzero()[0]
        node, y, factor = tree.parents[node[below_root]], y[below_root], factor[below_root]
    return sums


def pruned_losses(tree: Tree, alphas: Floats, cases: Sample, rows: Ints, factors: Floats) -> Floats:
    """The same two sums for T(alpha), at each of the rising alphas."""
    losses = node_losses(tree, cases, rows, factors)
    return np.array([sum_over_leaves(tree, sums, alphas) for sums in losses])


def mean_and_se(sums: Floats, n: int) -> tuple[Floats, Floats]:
    """The mean loss and its standard error: sqrt(R (1 - R) / N) when every error costs 1."""
    total, squares = sums
    return total / n, np.sqrt((squares - total**2 / n).clip(min=0)) / n
