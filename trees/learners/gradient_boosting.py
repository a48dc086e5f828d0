"""Gradient boosting: each new tree learns what the trees before it get wrong (Friedman, 2001).

The model gives each case a score: the predicted number or, for classes, one score for each
class. The tables of scores, targets and residuals have a row for each score and a column for
each case. With two classes the first score stays 0, so only the second is boosted.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from trees.data.arrays import Bools, Floats, Ints
from trees.data.sample import Sample
from trees.model.gradient_boosted import GradientBoosted, boosted_scores, predictions
from trees.model.routing import route
from trees.model.tree import Tree

Grow = Callable[[Floats, Bools], Tree]  # a regression tree for these residuals, on these cases
FLAT = 1e-150  # a curvature this small means that every p is 0 or 1: too small to divide by


def boost(cases: Sample, samples: list[Bools], grow: Grow, learning_rate: float) -> GradientBoosted:
    """Start from the best constant. In each round, add a part of a tree for the residuals."""
    classes, trees = cases.schema.classes, []
    targets, start = targets_of(cases), best_constant(cases)
    scores = np.array([np.full(len(cases), score) for score in start])  # the same for every case
    for sample in samples:  # the cases that each round learns from
        predicted = predictions(scores, classes)  # numbers, or probabilities
        residuals = targets - predicted  # 1. Find the residuals.
        for k in boosted_scores(classes):
            tree = grow(residuals[k], sample)  # 2. Fit a tree to them.
            leaf = leaf_of_each_case(tree, cases)
            if classes:
                tree = newton_step(tree, leaf[sample], predicted[k][sample], len(classes))
            scores[k] += learning_rate * tree.labels[leaf]  # 3. Add a part of its values.
            trees.append(tree)
    return GradientBoosted(cases.schema, start, tuple(trees), learning_rate)


def targets_of(cases: Sample) -> Floats:
    """What a perfect model would predict: y itself, or 1 for the true class and 0 for the others.

    With these, target - prediction is the negative gradient of the loss: hence the method's name.
    """
    if cases.schema.is_regression:
        return np.array([cases.y])
    return np.array([cases.y == j for j in range(len(cases.schema.classes))], dtype=float)


def leaf_of_each_case(tree: Tree, cases: Sample) -> Ints:
    """Where each case ends, as a position in the tree's arrays, such as `tree.labels`."""
    return route(tree, cases).in_order()


def best_constant(cases: Sample) -> Floats:
    """The scores with the least loss before any tree: the mean, or each class's log odds."""
    if cases.schema.is_regression:
        return np.array([cases.y.mean()])
    return np.log(cases.counts / cases.counts[0])  # against the first class


def newton_step(tree: Tree, leaf: Ints, p: Floats, classes: int) -> Tree:
    """The tree, with each node's value set to (sum of the residuals) / (sum of p (1 - p)).

    Residuals are in probability, but scores are in log odds. This is one step of Newton's
    method towards the change of score that gives the node's cases the least log loss.
    """
    _cases, residuals, _squares = tree.counts.T  # the three sums at each node of a regression tree
    curvature = node_sums(tree, leaf, p * (1 - p))
    step = residuals / np.where(curvature > FLAT, curvature, np.inf)  # no step where it is flat
    if classes > 2:  # the other classes' trees move the same probabilities
        step *= (classes - 1) / classes
    return replace(tree, labels=step)


def node_sums(tree: Tree, leaf: Ints, amounts: Floats) -> Floats:
    """For each node, the sum of the amounts of its cases. Case i ends in leaf[i]."""
    in_leaves = np.bincount(leaf, weights=amounts, minlength=len(tree.counts))
    return tree.sum_upwards(in_leaves)
