"""Regression trees: the top-down scheme with three other decisions (Breiman et al., chapter 8).

A node's `counts` are three numbers: its cases, the sum of their y, and the sum of the squared
distances from their mean. `grow(impurity="squared_error")` gives the same tree more quickly.
"""

from typing import Any

from trees.data.sample import Sample
from trees.learners.candidates import standard_questions
from trees.learners.textbook import build
from trees.model.node import Draft
from trees.model.stopping import PURE, TOO_FEW


def mean_label(counts: Any) -> float:
    """A leaf predicts the mean of its cases."""
    n, total, _ = counts
    return total / n


def squared_error_gain(branches: Any) -> float:
    """The fall in mean squared error: how far the branches' means are from the node's mean."""
    n = sum(size for size, _, _ in branches)
    mean = sum(total for _, total, _ in branches) / n
    return sum(size / n * (total / size - mean) ** 2 for size, total, _ in branches)


def regression_tree(cases: Sample, n_min: int) -> Draft:
    """The tree that `build` grows when y is a number."""

    def stop(counts: Any, depth: int, best_gain: float = 0) -> str:
        n, _, squares = counts  # `build` also passes the depth and the gain, not needed here
        return PURE if squares == 0 else TOO_FEW if n < n_min else ""

    return build(cases, standard_questions, squared_error_gain, stop, mean_label)
