"""The options of CART's growth, and their defaults."""

from dataclasses import dataclass, fields
from typing import Any

from trees.data.options import check_flag, check_number
from trees.data.sample import Sample, encode
from trees.model.assignment import Assignment, assignment
from trees.model.stopping import Stopping

SQUARED_ERROR = "squared_error"


@dataclass(frozen=True)
class Growth:
    """`trees.grow` explains each option."""

    impurity: Any = "gini"
    n_min: int = 5
    max_depth: int | None = None
    majority: float | None = None
    beta: float = 0.0
    priors: Any = None
    costs: Any = None
    surrogates: bool | None = None
    oblique: bool = False
    min_leaf: int = 1
    weights: Any = None

    @classmethod
    def of(cls, options: dict[str, Any]) -> "Growth":
        if unknown := options.keys() - {option.name for option in fields(cls)}:
            raise TypeError(f"There is no option {min(unknown)!r}. See help(trees.grow).")
        return cls(**options)

    def __post_init__(self) -> None:
        Stopping(self.n_min, self.max_depth, self.majority, self.beta)  # checks these four
        check_number("min_leaf", self.min_leaf, 1, whole=True)
        check_flag("oblique", self.oblique)
        if self.surrogates is not None:
            check_flag("surrogates", self.surrogates)
        if self.is_regression and (self.majority is not None or self.oblique):
            raise ValueError("majority and oblique need classes. Leave them out for regression.")

    @property
    def is_regression(self) -> bool:
        return isinstance(self.impurity, str) and self.impurity == SQUARED_ERROR

    def encode(self, X: Any, y: Any) -> Sample:
        return encode(X, y, self.weights, self.is_regression, f'impurity="{SQUARED_ERROR}"')

    def assignment(self, cases: Sample) -> Assignment:
        return assignment(cases.schema.classes, self.priors, self.costs)
