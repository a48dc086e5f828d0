"""What PRISM's rules and C5.0's share as models."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from trees.data.sample import Sample
from trees.data.words import title, word
from trees.model.base import Model
from trees.model.rules import Rule, Rules


class RuleModel(Model):
    """A model that is a list of rules."""

    found: tuple[Rule, ...]

    @property
    def attributes(self) -> tuple[Hashable, ...]:
        return tuple(dict.fromkeys(c.attribute for rule in self.found for c in rule.conditions))

    @property
    def table(self) -> pd.DataFrame:
        """The rules as a table, numbered from 1."""
        return Rules(self.found).table.set_axis(pd.RangeIndex(1, len(self.found) + 1, name="rule"))

    def _odd_values(self, case: Sample, cells: dict[Hashable, Any], if_missing: str) -> list[str]:
        """For an explanation: a sentence on each missing or unseen value."""
        steps = []
        for name, value in cells.items():
            if pd.isna(value):
                steps.append(f"{title(name)} is missing, {if_missing}.")
            elif np.isnan(case[name][0]) or 0 < len(case.schema[name].values) == case[name][0]:
                steps.append(f"{title(name)} is {word(value)}, an unseen value that no rule has.")
        return steps
