"""Gradient boosting: each new tree learns what the trees before it get wrong (Friedman, 2001).

The model gives each case a score: the predicted number or, for classes, one score for each
class. The tables of scores, targets and residuals have a row for each score and a column for
each case.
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


def boost(cases: Sample, samples: list[Bools], grow: Grow, learning_rate: float) -> GradientBoosted:
    """Start from the best constant. In each round, add a part of a tree for the residuals."""
    classes, trees = cases.schema.classes, []
    targets = np.eye(len(classes))[:, cases.y] if classes else cases.y[None]  # 1 for the true class
    start = best_constant(cases)
    scores = np.outer(start, np.ones(len(cases)))
    for sample in samples:  # the cases that each round learns from
        predicted = predictions(scores, classes)
        residuals = targets - predicted  # the negative gradient of the loss
        for k in boosted_scores(classes):
            tree = grow(residuals[k], sample)
            leaf = route(tree, cases).in_order()
            if classes:
                tree = newton_step(tree, leaf[sample], predicted[k][sample], len(classes))
            scores[k] += learning_rate * tree.labels[leaf]
            trees.append(tree)
    return GradientBoosted(cases.schema, start, tuple(trees), learning_rate)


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
    residuals = tree.counts[:, 1]
    curvature = tree.sum_upwards(np.bincount(leaf, p * (1 - p), len(residuals)))
    step = residuals / np.where(curvature > 1e-150, curvature, np.inf)
    if classes > 2:  # the other classes' trees move the same probabilities
        step *= (classes - 1) / classes
    return replace(tree, labels=step)
