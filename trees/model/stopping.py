"""When to stop growing, and the reasons that a leaf can give."""

import math
from dataclasses import dataclass
from typing import Any

from trees.data.options import check_number
from trees.model.impurity import TOLERANCE

EMPTY = "no cases"
PURE = "pure"
TOO_FEW = "fewer than n_min cases"
TOO_DEEP = "at max_depth"
MAJORITY = "majority reached"
NO_QUESTION = "no split separates the cases"
TOO_SMALL = "no split leaves min_leaf cases on each side"
LOW_GAIN = "best gain below beta"
REASONS = ("", PURE, TOO_FEW, TOO_DEEP, MAJORITY, NO_QUESTION, LOW_GAIN, TOO_SMALL)


@dataclass(frozen=True)
class Stopping:
    """A stopping rule. Called with a node's class counts, it gives a reason to stop, or ''."""

    n_min: int = 2
    max_depth: int | None = None
    majority: float | None = None
    beta: float = 0.0

    def __call__(self, counts: Any, depth: int, best_gain: float = math.inf) -> str:
        n = sum(counts)
        if sum(count > 0 for count in counts) <= 1:
            return PURE if n else EMPTY
        if n < self.n_min:
            return TOO_FEW
        if self.max_depth is not None and depth >= self.max_depth:
            return TOO_DEEP
        if self.majority is not None and max(counts) / n > self.majority + TOLERANCE:
            return MAJORITY
        return LOW_GAIN if best_gain < self.beta - TOLERANCE else ""

    def __post_init__(self) -> None:
        check_number("n_min", self.n_min, 1, whole=True)
        check_number("beta", self.beta)
        if self.max_depth is not None:
            check_number("max_depth", self.max_depth, whole=True)
        if self.majority is not None:
            check_number("majority", self.majority, 0, 1)
