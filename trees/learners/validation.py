"""Cross-validation of the pruned trees (Breiman et al., section 3.4).

`cart` gets the same errors more quickly, and a test holds the two together.
The 1-SE rule, which then picks one tree, is in `model/fit.py`.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from math import inf, sqrt
from typing import Any

import numpy as np
import pandas as pd

from trees.data.arrays import Bools, Floats, Ints
from trees.model.tree import Tree


def each_fold(fold: Ints, learn: Callable[[Bools], Any]) -> Iterator[tuple[Any, Bools]]:
    """For each fold, what is learnt from the other cases, and which cases were held out."""
    for v in np.unique(fold):
        held_out = fold == v  # case i is in fold[i]
        yield learn(~held_out), held_out


def cross_validate_pruning(
    grow: Callable[..., Tree], X: pd.DataFrame, y: pd.Series, fold: Ints
) -> Floats:
    """The cross-validated error of each pruned tree of grow(X, y). A fold counts by its size."""
    alphas = typical_alphas(grow(X, y).pruning_sequence().alphas)
    errors = np.zeros(len(alphas))
    for tree, held_out in each_fold(fold, lambda rows: grow(X[rows], y[rows])):
        for k, alpha in enumerate(alphas):
            errors[k] += held_out.mean() * tree.prune(alpha).error(X[held_out], y[held_out])
    return errors


def typical_alphas(alphas: Any) -> list[float]:
    """For each tree, the geometric mean of the ends of its range. The root's range has no end."""
    return [sqrt(low * high) for low, high in pairwise(alphas)] + [inf]
