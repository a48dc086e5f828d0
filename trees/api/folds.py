"""The folds, the test set and the 1-SE rule, as users call them: with their arguments checked."""

from typing import Any

import numpy as np
import pandas as pd

from trees.data.arrays import Floats, Ints
from trees.data.frames import one_per_row
from trees.data.labels import number_classes
from trees.data.options import check_number
from trees.data.sample import Sample
from trees.fast.cart.held_out import case_factors, mean_and_se, pruned_losses
from trees.model.fit import smallest_within
from trees.model.tree import Tree


def one_se_rule(errors: Any, standard_errors: Any, se: float = 1.0) -> int:
    """The position of the last, smallest, tree within `se` standard errors of the least error.

    The trees run from T1 down to the root. One standard error may be given for them all.
    """
    check_number("se", se)
    errors = np.asarray(errors, dtype=float)
    if errors.ndim != 1 or len(errors) == 0 or np.isnan(errors).any():
        raise ValueError("errors must list one number for each tree, from the largest tree down.")
    spreads = np.broadcast_to(standard_errors, errors.shape)
    return smallest_within(errors.tolist(), spreads.tolist(), se)


def make_folds(y: Any, folds: int = 10, seed: int = 0, regression: bool = False) -> Ints:
    """A fold, from 0, for each case. Each class is shuffled and dealt round, like cards.

    For regression, all the cases are shuffled and dealt together.
    """
    y = one_per_row(y, y, "y")
    labels = np.zeros(len(y), dtype=int) if regression else number_classes(y, "regression=True")[1]
    return deal(labels, folds, seed)


def deal(labels: Ints, folds: int, seed: int) -> Ints:
    check_number("folds", folds, 2, whole=True)
    check_number("seed", seed, 0, 2**32 - 1, whole=True)
    if folds > len(labels):
        raise ValueError(
            f"There are {folds} folds but only {len(labels)} cases. Use at most one fold per "
            "case; with a single case, grow a tree with trees.grow instead."
        )
    shuffled = np.random.RandomState(seed).permutation(len(labels))  # the same in every NumPy
    by_class = shuffled[labels[shuffled].argsort(kind="stable")]
    return by_class.argsort() % folds


def fold_numbers(folds: Any, X: Any, cases: Sample, rows: Ints, seed: int) -> Ints:
    """The fold of each of these rows, from a number of folds or from a fold label for every row."""
    if not hasattr(folds, "__len__") or isinstance(folds, str):
        labels = np.zeros_like(rows) if cases.schema.is_regression else cases.y[rows]
        return deal(labels, folds, seed)
    table = X if isinstance(X, pd.DataFrame) else cases
    fold, names = pd.factorize(one_per_row(folds, table, "folds").iloc[rows])
    if len(names) < 2:
        raise ValueError("folds puts every case in the same fold. Use two labels or more.")
    return fold


def pair(test: Any) -> Any:
    """The test cases, after checking that they are (X, y)."""
    if not isinstance(test, tuple | list) or len(test) != 2 or test[1] is None:
        raise ValueError("test must be a pair: test=(X_test, y_test).")
    return test


def errors_on(t_max: Tree, test: Any) -> tuple[Floats, Floats]:
    """The error on test=(X, y) of each tree in the pruning sequence, and its standard error."""
    cases = t_max.read(*pair(test))
    alphas, n = t_max.pruning_sequence().alphas, len(cases)
    sums = pruned_losses(t_max, alphas, cases, np.arange(n), case_factors(t_max, cases))
    return mean_and_se(sums, n)
