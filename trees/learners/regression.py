"""Regression trees: the top-down scheme with three other decisions (Breiman et al., chapter 8).

In place of class counts, a node has three `Sums`: `n`, `total` and `squares`.
`grow(impurity="squared_error")` gives the same tree more quickly.
"""

from trees.data.arrays import Floats
from trees.data.sample import Sample, Sums
from trees.learners.candidates import standard_questions
from trees.learners.textbook import build
from trees.model.node import Draft
from trees.model.stopping import PURE, TOO_FEW


def mean_label(sums: Floats) -> float:
    """A leaf predicts the mean of its cases."""
    node = Sums(*sums)
    return node.total / node.n


def squared_error_gain(sums: Floats) -> float:
    """The fall in mean squared error: how far the branches' means are from the node's mean."""
    branches = [Sums(*row) for row in sums]
    n = sum(branch.n for branch in branches)
    mean = sum(branch.total for branch in branches) / n
    return sum(branch.n / n * (branch.total / branch.n - mean) ** 2 for branch in branches)


def regression_tree(cases: Sample, n_min: int) -> Draft:
    """The tree that `build` grows when y is a number."""

    def stop(sums: Floats, depth: int, best_gain: float = 0) -> str:
        node = Sums(*sums)
        return PURE if node.squares == 0 else TOO_FEW if node.n < n_min else ""

    return build(cases, standard_questions, squared_error_gain, stop, mean_label)
