"""Rules: if these conditions hold, then this class."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from trees.data.arrays import Bools
from trees.data.sample import Schema
from trees.data.words import class_name, figure, plural
from trees.model.conditions import Condition, OneOf, meets, merge
from trees.model.node import Node
from trees.model.questions import NO_ANSWER, Nominal
from trees.model.routing import FRACTIONS, LARGER_CHILD, STAY

if TYPE_CHECKING:
    from trees.model.tree import Tree

WITH_A_MISSING_VALUE = {
    LARGER_CHILD: "follows a surrogate split if there is one, or else the larger child",
    STAY: "gets the majority class of the node where it can go no further",
    FRACTIONS: "is shared among the branches",
}


@dataclass(frozen=True, repr=False)
class Rule:
    """One rule, with the training cases that it covers and those that it gets right."""

    conditions: tuple[Condition, ...]
    label: Any
    coverage: float
    correct: float
    schema: Schema = field(compare=False)
    squared_error: float = field(default=np.nan, compare=False)  # for regression: the mean

    @property
    def accuracy(self) -> float:
        """The share of the covered cases that have the rule's class; NaN if it covers none."""
        return self.correct / self.coverage if self.coverage else np.nan

    @property
    def premise(self) -> str:
        return " and ".join(map(str, self.conditions)) or "always"

    def __repr__(self) -> str:
        start = f"if {self.premise} then" if self.conditions else "always"
        if self.schema.is_regression:
            record = f"{plural(self.coverage, 'case')}, MSE {figure(self.squared_error)}"
            return f"{start} {figure(self.label)}  ({record})"
        record = f", {self.accuracy:.0%} right" if self.coverage else ""
        return f"{start} {class_name(self.label)}  ({plural(self.coverage, 'case')}{record})"

    def covers(self, X: Any) -> Bools:
        """Which rows of X meet all the conditions."""
        used = [name for condition in self.conditions for name in condition.attributes]
        return meets(self.conditions, self.schema.encode(X, used))


@dataclass(frozen=True, repr=False)
class Rules(Sequence[Rule]):
    """A list of rules that prints one to a line."""

    rules: tuple[Rule, ...]
    notes: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.rules)

    def __getitem__(self, index: Any) -> Any:
        return self.rules[index]

    def __repr__(self) -> str:
        return "\n".join([*map(repr, self.rules), *self.notes])

    @property
    def table(self) -> pd.DataFrame:
        regression = any(rule.schema.is_regression for rule in self.rules)
        quality = "squared_error" if regression else "accuracy"
        rows = [(r.premise, r.label, r.coverage, getattr(r, quality)) for r in self.rules]
        return pd.DataFrame(rows, columns=["if", "then", "coverage", quality])


def condition_to_reach(node: Node) -> Condition:
    """What sends a case from the node's parent to the node.

    A value that no training case at the parent had goes to the larger child, unless a
    surrogate may decide otherwise; so that child's condition lists it too.
    """
    parent, tree = node.parent, node.tree
    assert parent is not None
    question = parent.question
    by_default = tree.fallback == LARGER_CHILD and parent.larger_child == node.branch
    if isinstance(question, Nominal) and by_default and not parent.surrogates:
        column = tree.schema[question.attribute]
        sent = list(zip(column.values, question.branches(column), strict=False))
        if any(branch == NO_ANSWER for _, branch in sent):
            return OneOf(column.name, tuple(v for v, b in sent if b in (node.branch, NO_ANSWER)))
    return question.condition(node.branch, tree.schema)


def rules_of(tree: "Tree") -> Rules:
    """The path to each leaf as a rule, from left to right."""
    rules = []
    premises: dict[int, dict[Hashable, Condition]] = {0: {}}
    for node in tree.walk():
        premise = premises.pop(node.index)
        for child in node.children:
            new = condition_to_reach(child)
            old = premise.get(new.attribute)
            new = merge(old, new, tree.schema) if old else new
            premises[child.index] = premise | {new.attribute: new}
        if node.is_leaf:
            conditions, correct = tuple(premise.values()), node.counts.get(node.label, np.nan)
            error = node.error if tree.is_regression else np.nan
            rules.append(Rule(conditions, node.label, node.n, correct, tree.schema, error))
    notes = tree.notes
    if tree.schema.with_missing.intersection(tree.attributes) or any(tree.surrogates):
        notes.append(f"A case that meets no rule {WITH_A_MISSING_VALUE[tree.fallback]}.")
    return Rules(tuple(rules), tuple(notes))
