"""PRISM: cover each class with rules, one condition at a time (Cendrowska, 1987)."""

from collections.abc import Hashable, Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from trees.api import progress
from trees.data.arrays import Bools, Floats, Ints
from trees.data.options import check_number
from trees.data.sample import Sample, Schema, encode
from trees.data.words import title, word
from trees.learners.coverage import options
from trees.learners.scan import Presorted
from trees.model.assignment import leading
from trees.model.base import Model
from trees.model.conditions import Condition, OneOf, merge
from trees.model.rules import Rule, Rules

Conditions = tuple[Condition, ...]


def prism(X: Any, y: Any) -> "Prism":
    """The PRISM rules. A number is compared with a threshold; missing is a value of its own."""
    cases, rules, added = encode(X, y), [], []
    presorted = Presorted.of(cases)
    with progress.task(len(cases)) as advance:
        for j in range(len(cases.schema.classes)):
            for conditions, newly_covered in cover(presorted, j):
                added.append(conditions)
                rules.append(rule_of(conditions, j, cases))
                advance(newly_covered)
    return Prism(cases.schema, tuple(rules), tuple(added), cases.counts, deepcopy(cases))


def cover(cases: Sample, j: int) -> Iterator[tuple[Conditions, int]]:
    """Rules for class j until all its cases are covered, each with how many it newly covers."""
    while cases.counts[j] > 0:
        conditions = grow_rule(cases, j)
        covered = meets(conditions, cases)
        yield conditions, np.sum(cases.y[covered] == j)
        cases = cases.take(~covered)


def grow_rule(cases: Sample, j: int) -> Conditions:
    """Conditions, added until they cover only class j or there is none left to add."""
    conditions: Conditions = ()
    while cases.counts[j] < len(cases) and (found := options(cases, j, used(conditions))):
        best = max(found, key=lambda option: (option.p / option.t, option.p)).condition
        conditions += (best,)
        cases = cases.take(best.holds(cases))
    return conditions


def used(conditions: Conditions) -> set[Hashable]:
    """The attributes whose value the conditions have fixed."""
    return {condition.attribute for condition in conditions if isinstance(condition, OneOf)}


def meets(conditions: Conditions, cases: Sample) -> Bools:
    """Which cases meet all the conditions."""
    return Rule(conditions, None, 0, 0, cases.schema).holds(cases)


def rule_of(added: Conditions, j: int, cases: Sample) -> Rule:
    """The rule for class j, with the conditions on one attribute merged, and its record."""
    conditions, label = merged(added, cases.schema), cases.schema.classes[j]
    covered = cases.y[meets(conditions, cases)]
    return Rule(conditions, label, len(covered), int(np.sum(covered == j)), cases.schema)


def merged(conditions: Iterable[Condition], schema: Schema) -> Conditions:
    """The conditions, with those on one attribute made into one."""
    on: dict[Hashable, Condition] = {}
    for new in conditions:
        on[new.attribute] = merge(on.get(new.attribute, new), new, schema)
    return tuple(on.values())


def odd_values(case: Sample, cells: dict[Hashable, Any], if_missing: str) -> list[str]:
    """For the explanation of a rule model: a sentence on each missing or unseen value."""
    steps = []
    for name, value in cells.items():
        if pd.isna(value):
            steps.append(f"{title(name)} is missing, {if_missing}.")
        elif np.isnan(case[name][0]) or 0 < len(case.schema[name].values) == case[name][0]:
            steps.append(f"{title(name)} is {word(value)}, an unseen value that no rule has.")
    return steps


@dataclass(frozen=True, eq=False, repr=False)
class Prism(Model):
    """Rules in the order of the classes. The first that a case meets decides."""

    schema: Schema
    found: tuple[Rule, ...]
    added: tuple[tuple[Condition, ...], ...]  # each rule's conditions as they were chosen
    totals: Ints  # the training cases of each class
    cases: Sample | None = None  # the training cases, kept for `steps` but never saved

    def rules(self) -> Rules:
        """The rules. Coverage and accuracy are over the whole training table."""
        default = word(self.classes[leading(self.totals)])
        return Rules(self.found, (f"A case that meets no rule gets {default}.", *self.notes))

    def steps(self, rule: int = 1) -> pd.DataFrame:
        """The calculation for a rule, counted from 1: p/t for every candidate at every step."""
        check_number("rule", rule, 1, len(self.found), whole=True)
        if self.cases is None:
            raise ValueError(
                "steps needs the training cases, and a saved model does not keep them. "
                "Call trees.prism(X, y) again."
            )
        cases, label, rows = self.cases, self.found[rule - 1].label, []
        for earlier in self.found[: rule - 1]:
            cases = cases.take(~earlier.holds(cases)) if earlier.label == label else cases
        for step, chosen in enumerate(self.added[rule - 1]):
            so_far = used(self.added[rule - 1][:step])
            for option in options(cases, self.classes.index(label), so_far, every=True):
                condition, p, t = option.condition, option.p, option.t
                rows.append((step + 1, condition, p, t, p / t, condition == chosen))
            cases = cases.take(chosen.holds(cases))
        return pd.DataFrame(rows, columns=["step", "condition", "p", "t", "p/t", "best"])

    @property
    def table(self) -> pd.DataFrame:
        """The rules as a table, numbered from 1."""
        return self.rules().table.set_axis(pd.RangeIndex(1, len(self.found) + 1, name="rule"))

    @property
    def attributes(self) -> tuple[Hashable, ...]:
        return tuple(dict.fromkeys(c.attribute for rule in self.found for c in rule.conditions))

    def __repr__(self) -> str:
        return repr(self.rules())

    def _first_rule(self, cases: Sample) -> Ints:
        """The position of the first rule that each case meets, or -1."""
        first = np.full(len(cases), -1)
        for position in reversed(range(len(self.found))):
            first[self.found[position].holds(cases)] = position
        return first

    def _probabilities(self, cases: Sample) -> Floats:
        """PRISM gives no odds: a rule's class gets 1. With no rule, each class gets its share."""
        certain = np.eye(len(self.classes))[[self.classes.index(r.label) for r in self.found]]
        return np.vstack([certain, self.totals / self.totals.sum()])[self._first_rule(cases)]

    def _reasons(self, case: Sample, cells: dict[Hashable, Any]) -> dict[str, Any]:
        steps = odd_values(case, cells, "which is a value of its own")
        if (k := self._first_rule(case)[0]) < 0:
            return {"steps": (*steps, "The case meets no rule, so it gets the majority class.")}
        return {"steps": (*steps, f"The first rule that it meets is rule {k + 1}: {self.found[k]}")}
