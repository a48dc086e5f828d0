"""What PRISM's rules and C5.0's share: the cases that they cover, and how they are shown."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from trees.data.arrays import Bools
from trees.data.sample import Sample, Schema
from trees.data.words import title, word
from trees.model.base import Model
from trees.model.conditions import Condition, merge
from trees.model.rules import Rule, Rules

Conditions = tuple[Condition, ...]

KEPT = 50_000_000  # the bytes that a Coverage may keep


class Coverage:
    """Which of some cases meet conditions. Many rules share a condition, which is tested once."""

    def __init__(self, cases: Sample) -> None:
        self.cases, room = cases, 1 + KEPT // (len(cases) + 1)
        self.holds = lru_cache(room)(lambda condition: condition.holds(cases))

    def of(self, conditions: Iterable[Condition]) -> Bools:
        met = np.ones(len(self.cases), dtype=bool)
        for condition in conditions:
            met &= self.holds(condition)
        return met


def meets(conditions: Iterable[Condition], cases: Sample) -> Bools:
    """Which cases meet all the conditions."""
    return Coverage(cases).of(conditions)


def merged(conditions: Iterable[Condition], schema: Schema) -> Conditions:
    """The conditions, with those on one attribute made into one."""
    on: dict[Hashable, Condition] = {}
    for new in conditions:
        on[new.attribute] = merge(on[new.attribute], new, schema) if new.attribute in on else new
    return tuple(on.values())


class RuleModel(Model):
    """A model that is a list of rules."""

    found: tuple[Rule, ...]

    def rules(self) -> Rules:
        raise NotImplementedError

    @property
    def attributes(self) -> tuple[Hashable, ...]:
        return tuple(dict.fromkeys(c.attribute for rule in self.found for c in rule.conditions))

    @property
    def table(self) -> pd.DataFrame:
        """The rules as a table, numbered from 1."""
        return self.rules().table.set_axis(pd.RangeIndex(1, len(self.found) + 1, name="rule"))

    def _odd_values(self, case: Sample, cells: dict[Hashable, Any], if_missing: str) -> list[str]:
        """For an explanation: a sentence on each missing or unseen value."""
        steps = []
        for name, value in cells.items():
            if pd.isna(value):
                steps.append(f"{title(name)} is missing, {if_missing}.")
            elif np.isnan(case[name][0]) or 0 < len(case.schema[name].values) == case[name][0]:
                steps.append(f"{title(name)} is {word(value)}, an unseen value that no rule has.")
        return steps
