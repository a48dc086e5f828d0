"""PRISM's rules, as a classifier."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from trees.data.arrays import Floats, Ints
from trees.data.options import check_number
from trees.data.sample import Sample, Schema
from trees.data.words import word
from trees.model.assignment import leading
from trees.model.conditions import Conditions, Coverage
from trees.model.rule_model import RuleModel
from trees.model.rules import Rule, Rules


@dataclass(frozen=True, eq=False, repr=False)
class Prism(RuleModel):
    """Rules in the order of the classes. The first that a case meets decides."""

    schema: Schema
    found: tuple[Rule, ...]
    added: tuple[Conditions, ...]  # each rule's conditions as they were chosen
    totals: Ints  # the training cases of each class
    working: Callable[..., pd.DataFrame] | None = None  # holds the cases, so it is never saved

    def rules(self) -> Rules:
        """The rules. Coverage and accuracy are over the whole training table."""
        default = word(self.classes[leading(self.totals)])
        return Rules(self.found, (f"A case that meets no rule gets {default}.", *self.notes))

    def steps(self, rule: int = 1) -> pd.DataFrame:
        """The calculation for a rule, counted from 1: p/t for every candidate at every step."""
        check_number("rule", rule, 1, len(self.found), whole=True)
        if self.working is None:
            raise ValueError(
                "steps needs the training cases, and a saved model does not keep them. "
                "Call trees.prism(X, y) again."
            )
        label = self.found[rule - 1].label
        earlier = [self.added[k] for k in range(rule - 1) if self.found[k].label == label]
        return self.working(self.classes.index(label), earlier, self.added[rule - 1])

    def __repr__(self) -> str:
        return repr(self.rules())

    def _first_rule(self, cases: Sample) -> Ints:
        """The position of the first rule that each case meets, or -1."""
        first = np.full(len(cases), -1)
        coverage = Coverage(cases)
        for position in reversed(range(len(self.found))):
            first[coverage.of(self.found[position].conditions)] = position
        return first

    def _probabilities(self, cases: Sample) -> Floats:
        """PRISM gives no odds: a rule's class gets 1. With no rule, each class gets its share."""
        certain = np.eye(len(self.classes))[[self.classes.index(r.label) for r in self.found]]
        return np.vstack([certain, self.totals / self.totals.sum()])[self._first_rule(cases)]

    def _reasons(self, case: Sample, cells: dict[Hashable, Any]) -> dict[str, Any]:
        steps = self._odd_values(case, cells, "which is a value of its own")
        if (k := self._first_rule(case)[0]) < 0:
            return {"steps": (*steps, "The case meets no rule, so it gets the majority class.")}
        return {"steps": (*steps, f"The first rule that it meets is rule {k + 1}: {self.found[k]}")}
