"""C5.0's rules, as a classifier."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from trees.data.arrays import Floats
from trees.data.sample import Sample, Schema
from trees.data.words import class_name, plural
from trees.model.assignment import leading
from trees.model.conditions import Coverage, meets
from trees.model.rule_model import RuleModel
from trees.model.rules import Rule, Rules

SHOWN = 20  # rules in the display


def votes(rules: Sequence[Rule], cases: Sample) -> Floats:
    """[class, case]: each rule that a case meets adds its estimated accuracy to its class."""
    tally = np.zeros((len(cases.schema.classes), len(cases)))
    coverage = Coverage(cases)
    for rule in rules:
        tally[cases.schema.classes.index(rule.label)][coverage.of(rule.conditions)] += laplace(rule)
    return tally


def laplace(rule: Rule) -> float:
    """Laplace's estimate of the rule's accuracy. C5.0 calls it the rule's confidence."""
    return round((rule.correct + 1) / (rule.coverage + 2), 9)


@dataclass(frozen=True, eq=False, repr=False)
class RuleSet(RuleModel):
    """Rules that vote, each with its estimated accuracy. A probability is a share of the votes."""

    schema: Schema
    found: tuple[Rule, ...]
    shares: Floats  # of the classes, for a case that meets no rule

    @property
    def default(self) -> Any:
        """The class of a case that meets no rule."""
        return self.classes[leading(self.shares)]

    def rules(self) -> Rules:
        """The rules, the most accurate first. Coverage and accuracy are on the training set."""
        default = f"A case that meets no rule gets {class_name(self.default)}."
        return Rules(self.found, (default, *self.notes))

    @property
    def table(self) -> pd.DataFrame:
        """The rules as a table, numbered from 1, with each one's vote as its `confidence`."""
        return super().table.assign(confidence=list(map(laplace, self.found)))

    def __repr__(self) -> str:
        lines = [f"C5.0 rule set: {plural(len(self.found), 'rule')}, voting by estimated accuracy"]
        lines += [f"{k}. {rule}" for k, rule in enumerate(self.found[:SHOWN], start=1)]
        if len(self.found) > SHOWN:
            lines.append(f"... and {len(self.found) - SHOWN} more; .rules() lists them all.")
        return "\n".join([*lines, *self.rules().notes])

    def _probabilities(self, cases: Sample) -> Floats:
        tally = votes(self.found, cases).T
        tally[~tally.any(axis=1)] = self.shares
        return tally / tally.sum(axis=1, keepdims=True)

    def _reasons(self, case: Sample, cells: dict[Hashable, Any]) -> dict[str, Any]:
        steps = self._odd_values(case, cells, "so no condition on it is met")
        met = [k for k, rule in enumerate(self.found) if meets(rule.conditions, case)[0]]
        for k in met:
            rule = self.found[k]
            steps.append(f"Rule {k + 1} votes with {laplace(rule):.3f}: {rule}")
        last = "The case meets no rule, so it gets the default class."
        steps.append(count_of(votes(self.found, case)[:, 0], self.classes) if met else last)
        return {"steps": tuple(steps), "table": self.table.iloc[met]}


def count_of(tally: Floats, classes: Sequence[Any]) -> str:
    """One case's votes, in a sentence."""
    each = zip(classes, tally, strict=True)
    return "Total votes: " + ", ".join(f"{class_name(c)}: {total:.3f}" for c, total in each)
