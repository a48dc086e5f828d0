"""The scores of `impurity.py` again, for many splits at once.

`sides[j, 0, s]` and `sides[j, 1, s]` are the cases of class j that split s sends left and right.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from numbers import Real
from typing import Any

import numpy as np

from trees.data.arrays import Floats
from trees.data.options import choose
from trees.model.grow_options import SQUARED_ERROR
from trees.model.impurity import Impurity, entropy, gini, misclassification

TINY = 1e-300  # added to a divisor that may be zero, when the dividend is zero too

IMPURITIES: dict[str, Impurity | None] = {
    "gini": gini,
    "entropy": entropy,
    "misclassification": misclassification,
    "twoing": None,  # scores a split, but not a node
}


def _total(counts: Floats) -> Floats:
    return counts[0] + counts[1] if len(counts) == 2 else counts.sum(axis=0)


def _gini_purity(counts: Floats) -> Floats:
    return np.einsum("j...,j...->...", counts, counts) / (_total(counts) + TINY)


def _entropy_purity(counts: Floats) -> Floats:
    return np.einsum("j...,j...->...", counts, np.log2(counts + TINY)) - n_log_n(_total(counts))


# The purity of n cases is -n i(t), give or take a multiple of n, which cancels in a gain.
PURITIES: dict[str, Callable[[Floats], Floats]] = {
    "gini": _gini_purity,
    "entropy": _entropy_purity,
    "misclassification": lambda counts: counts.max(axis=0),
    SQUARED_ERROR: lambda sums: sums[1] ** 2 / (sums[0] + TINY),  # sums: the weight, and y
}


def n_log_n(n: Floats) -> Floats:
    return n * np.log2(n + TINY)


# These two purities follow from n and a sum with one term for each class: (term, purity).
TERMS = {
    "gini": (np.square, lambda total, n: total / (n + TINY)),
    "entropy": (n_log_n, lambda total, n: total - n_log_n(n)),
}


def _twoing(sides: Floats) -> Floats:
    n = sides.sum(axis=0)
    shares = sides / (n + TINY)
    distance = abs(shares[:, 0] - shares[:, 1]).sum(axis=0)
    return n[0] * n[1] / (n[0] + n[1] + TINY) / 4 * distance**2


def impurity_function(impurity: Any) -> Impurity | None:
    """The function that the `impurity` option stands for, or None for twoing."""
    if not callable(impurity):
        return choose("impurity", impurity, IMPURITIES)
    if impurity in IMPURITIES.values():
        return impurity

    def checked(counts: Any) -> float:
        value = impurity(np.array(counts, dtype=float))
        if not isinstance(value, Real) or not math.isfinite(value):
            raise ValueError(
                f"The impurity function gave {value!r} for the counts {list(counts)}. It must "
                "give one finite number; take care over classes with no cases (0 log 0 = 0)."
            )
        return float(value)

    return checked


class Criterion:
    """The goodness of splits, as a number of cases: n times the fall in impurity."""

    def __init__(self, impurity: Any, weights: Floats | None = None) -> None:
        if callable(impurity):
            name = next((name for name, f in IMPURITIES.items() if f is impurity), "")
        else:
            name = choose("impurity", impurity, {n: n for n in [*IMPURITIES, SQUARED_ERROR]})
        self.weights = weights
        self.purity = PURITIES.get(name) if name else _one_by_one(impurity_function(impurity))
        self.terms = TERMS.get(name) if weights is None else None
        # Under these, no best cut lies between two cases of one class (Fayyad and Irani, 1992).
        self.convex = name in ("gini", "entropy", "twoing")

    def merit(self, sides: Floats) -> Floats:
        """A number that ranks the splits of one node as their goodness does."""
        if self.weights is not None:
            sides = sides * self.weights[:, None, None]
        if self.purity is None:
            return _twoing(sides)
        purities = self.purity(sides)
        return purities[0] + purities[1]

    def worth(self, sides: Floats, merit: Floats) -> Floats:
        """The goodness of splits that have this merit."""
        if self.purity is None:
            return merit
        node = sides[:, 0] + sides[:, 1]
        return merit - self.purity(node if self.weights is None else node * self.weights[:, None])


def _one_by_one(impurity: Any) -> Callable[[Floats], Floats]:
    """A student's own function, called once for each different list of counts."""

    @lru_cache(maxsize=100_000)
    def purity(*counts: float) -> float:
        return -sum(counts) * impurity(counts) if any(counts) else 0.0

    def each(counts: Floats) -> Floats:
        lists = counts.reshape(len(counts), -1).tolist()
        return np.array(list(map(purity, *lists))).reshape(counts.shape[1:])

    return each
