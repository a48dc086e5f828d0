"""Gradient boosting: each new tree learns what the trees before it get wrong (Friedman, 2001)."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from trees.data.arrays import Bools, Floats, Ints
from trees.data.sample import Sample, Sums
from trees.model.gradient_boosted import GradientBoosted, boosted_scores, log_loss, probabilities
from trees.model.routing import route
from trees.model.tree import Tree

FitTree = Callable[[Floats, Bools], Tree]  # a regression tree for these residuals, on these cases
# The same for each row of a table of residuals, with the leaf of each case in each tree.
FitTrees = Callable[[Floats, Bools], tuple[list[Tree], Ints]]
LONGEST_STEP = 10  # in log odds
PARTS = [2.0**-k for k in range(20)] + [0.0]  # of a step: 1, 1/2, 1/4... or none
TINY = 1e-150  # stands for 0, where we divide or take a logarithm


def boost(cases: Sample, samples: list[Bools], fit: FitTree, rate: float) -> GradientBoosted:
    """Start from the mean. In each round, add a part of a tree for the residuals."""
    mean = np.average(cases.y, weights=cases.weights)
    predicted = np.full(len(cases), mean)
    trees = []
    for sample in samples:  # the cases that each round learns from
        residuals = cases.y - predicted  # 1. Find the residuals.
        tree = fit(residuals, sample)  # 2. Fit a tree to them.
        predicted += rate * values(tree, cases)  # 3. Add a part of its values.
        trees.append(tree)
    return GradientBoosted(cases.schema, np.array([mean]), tuple(trees), rate)


def values(tree: Tree, cases: Sample) -> Floats:
    """What the tree predicts for each case."""
    return tree.labels[route(tree, cases).in_order()]


def boost_classes(
    cases: Sample, samples: list[Bools], fit: FitTrees, rate: float
) -> GradientBoosted:
    """The same three steps, on a score for each class. Each table has a row for each class."""
    classes = len(cases.schema.classes)
    boosted = boosted_scores(cases.schema.classes)  # of two classes, only the second
    targets = np.eye(classes)[:, cases.y]  # 1 for the true class, 0 for the others
    start = log_odds(cases.counts / cases.n)
    scores = np.outer(start, np.ones(len(cases)))
    loss = log_loss(cases, scores)
    trees = []
    for sample in samples:
        p = probabilities(scores)
        residuals = targets - p  # 1. Find the residuals.
        grown, leaves = fit(residuals[boosted], sample)  # 2. Fit a tree to those of each class.
        curvature = p * (1 - p) * cases.each_weight * sample
        step = np.zeros_like(scores)
        stepped = []
        for k, tree, leaf in zip(boosted, grown, leaves, strict=True):
            stepped.append(newton_step(tree, leaf, curvature[k], classes))
            step[k] = rate * stepped[-1].labels[leaf]
        stepped, scores, loss = safe_step(stepped, scores, step, partial(log_loss, cases), loss)
        trees += stepped  # 3. Add a part of their values.
    return GradientBoosted(cases.schema, start, tuple(trees), rate)


def log_odds(shares: Floats) -> Floats:
    """The scores with the least loss before any tree: each class against the first."""
    logs = np.log(shares + TINY)
    return logs - logs[0]


def newton_step(tree: Tree, leaf: Ints, curvature: Floats, classes: int) -> Tree:
    """The tree, with each node's value set to (sum of the residuals) / (sum of p (1 - p)).

    Residuals are in probability, but scores are in log odds. This is one step of Newton's
    method towards the change of score that gives the node's cases the least log loss.
    Where p is near 0 or 1 it would go much too far, so its length is limited.
    """
    step = Sums(*tree.counts.T).total / (node_sums(tree, leaf, curvature) + TINY)
    if classes > 2:  # the other classes' trees move the same probabilities
        step *= (classes - 1) / classes
    return replace(tree, labels=step.clip(-LONGEST_STEP, LONGEST_STEP))


def node_sums(tree: Tree, leaf: Ints, amounts: Floats) -> Floats:
    """For each node, the sum of the amounts of its cases. Case i ends in leaf[i]."""
    in_leaves = np.bincount(leaf, weights=amounts, minlength=len(tree.counts))
    return tree.sum_upwards(in_leaves)


def safe_step(
    trees: list[Tree], now: Floats, step: Floats, loss: Callable[[Floats], float], before: float
) -> tuple[list[Tree], Floats, float]:
    """The trees, now + step and its loss, after halving both until the loss does not rise.

    That is rarely needed, unless the learning rate is high and the sample is small.
    """
    for part in PARTS:
        moved = now + part * step
        if (after := loss(moved)) <= before * (1 + 1e-13):  # with room for rounding
            break
    return [t if part == 1 else replace(t, labels=part * t.labels) for t in trees], moved, after
