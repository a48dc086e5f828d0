"""CART's result: the pruned trees, their honest errors, and the 1-SE rule that picks one."""

import html
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from trees.data.arrays import Floats
from trees.data.options import check_number
from trees.data.sample import Sample, Schema
from trees.data.words import some
from trees.model.base import Model
from trees.model.tree import Tree


def smallest_within(errors: Sequence[float], standard_errors: Sequence[float], se: float) -> int:
    """The 1-SE rule, when `se` is 1. The trees run from the largest to the smallest."""
    trees, least = range(len(errors)), min(errors)
    best = max(k for k in trees if at_most(errors[k], least))
    limit = errors[best] + se * standard_errors[best]
    return max(k for k in trees if at_most(errors[k], limit))


def at_most(error: float, limit: float) -> bool:
    """error <= limit, with room for rounding."""
    return error <= limit * (1 + 1e-10)


@dataclass(frozen=True, eq=False, repr=False)
class Fit(Model):
    """What `cart` found. It predicts and explains with `tree`, the 1-SE choice."""

    t_max: Tree
    estimate: str  # "cv" or "test"
    errors: Floats  # the honest error of each pruned tree
    standard_errors: Floats

    @property
    def table(self) -> pd.DataFrame:
        """The pruning sequence, with each tree's honest error and its standard error."""
        honest = {"error": self.errors, "se": self.standard_errors}
        columns = {f"{self.estimate}_{name}": values for name, values in honest.items()}
        return self.t_max.pruning_sequence().table.assign(**columns)

    def row(self, se: float = 1.0) -> int:
        """The row of `table` that `select` picks."""
        check_number("se", se)
        return smallest_within(self.errors.tolist(), self.standard_errors.tolist(), se)

    def select(self, se: float = 1.0) -> Tree:
        """The smallest tree within `se` standard errors of the least error; 0 gives the least."""
        return self.t_max.pruning_sequence()[self.row(se)]

    @cached_property
    def tree(self) -> Tree:
        return self.select()

    def estimate_text(self, k: int) -> str:
        """The honest error in row k, with its standard error."""
        return " ± ".join(map(self.error_text, (self.errors[k], self.standard_errors[k])))

    @property
    def summary(self) -> str:
        k, how = self.row(), {"cv": "Cross-validated", "test": "Test"}[self.estimate]
        error = "mean squared error" if self.is_regression else "error"
        return (
            f"The 1-SE rule keeps {self.tree.n_leaves} of {self.t_max.n_leaves} leaves. "
            f"{how} {error}: {self.estimate_text(k)}."
        ) + self._never_predicted()

    def _never_predicted(self) -> str:
        predicted = {leaf.label for leaf in self.tree.leaves}
        never = [label for label in self.classes if label not in predicted]
        mend = "To give a class more weight, set priors or costs."
        return f" The tree never predicts {some(never)}. {mend}" if never else ""

    def __repr__(self) -> str:
        return f"{self.summary}\n{self.tree!r}"

    def _repr_html_(self) -> str:
        return f"<p>{html.escape(self.summary, quote=False)}</p>{self.tree._repr_html_()}"

    @property
    def schema(self) -> Schema:  # type: ignore[override]
        return self.t_max.schema

    def _trees(self) -> list[Tree]:
        return [self.tree]

    def _probabilities(self, cases: Sample) -> Floats:
        return self.tree._probabilities(cases)

    def _labels(self, cases: Sample) -> Any:
        return self.tree._labels(cases)

    def _reasons(self, case: Sample, cells: dict[Hashable, Any]) -> dict[str, Any]:
        return self.tree._reasons(case, cells)
