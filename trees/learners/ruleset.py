"""From a tree to a small set of rules that vote (after Quinlan, 1993, chapter 5)."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from trees.api.progress import Advance
from trees.data.arrays import Floats, Ints
from trees.data.sample import Sample, Schema
from trees.data.words import class_name, plural
from trees.learners.fractional import SMALL, weights_of
from trees.learners.pessimistic import pessimistic_errors
from trees.learners.prism import merged, odd_values
from trees.model.assignment import leading
from trees.model.base import Model
from trees.model.conditions import Condition, Range
from trees.model.rules import Rule, Rules
from trees.model.tree import Tree

PRICE = 0.5  # the training errors that a rule must save for each of its conditions
SHOWN = 20  # rules in the display


def rule_set(tree: Tree, cases: Sample, confidence: float, advance: Advance) -> "RuleSet":
    """The tree's rules, without the conditions and the rules that do not help."""
    # 1. The path to each leaf is a rule. Drop the conditions that it does not need.
    general = []
    for rule in tree.rules():
        if rule.conditions and rule.coverage > 0:
            general.append(generalise(rule, cases, confidence))
        advance(rule.coverage)

    # 2. The rules now overlap, so they vote. Keep those that the vote needs.
    rules = useful(general, cases)

    # 3. The default class is the commonest among the cases that meet no rule.
    uncovered = cases.take(votes(rules, cases).sum(axis=0) == 0)
    default = uncovered.counts + cases.counts / cases.n  # a tie goes to the commoner class
    return RuleSet(cases.schema, tuple(rules), default / default.sum())


def generalise(rule: Rule, cases: Sample, confidence: float) -> Rule:
    """The rule after dropping conditions, for as long as its pessimistic error does not rise."""
    fails = {condition: ~condition.holds(cases) for condition in one_sided(rule.conditions)}
    failures: Any = np.sum(list(fails.values()), axis=0, dtype=np.int32)  # by each case
    weight = weights_of(cases)
    wrong = weight * (cases.y != cases.schema.classes.index(rule.label))

    def error(rows: Ints) -> float:
        n, errors = float(weight[rows].sum()), float(wrong[rows].sum())
        return round(pessimistic_errors(n, errors, confidence) / n, 9) if n > SMALL else 1.0

    while len(fails) > 1:
        # Without a condition, the rule also covers the cases that fail that one alone.
        near = np.flatnonzero(failures <= 1)
        without = {c: error(near[failures[near] == failed[near]]) for c, failed in fails.items()}
        weakest = min(without, key=lambda condition: without[condition])
        if without[weakest] > error(near[failures[near] == 0]):
            break
        failures -= fails.pop(weakest)
    n, errors = weight[failures == 0].sum().item(), wrong[failures == 0].sum().item()
    return Rule(merged(fails, cases.schema), rule.label, n, n - errors, cases.schema)


def useful(rules: list[Rule], cases: Sample) -> list[Rule]:
    """The rules that save more errors than they cost, the most confident first.

    Each rule in turn is dropped or taken back, until no such change helps.
    """
    distinct = {(frozenset(rule.conditions), rule.label): rule for rule in rules}.values()
    covered = {rule: np.flatnonzero(rule.holds(cases)) for rule in sorted(distinct, key=laplace)}
    tally, kept, changed = votes(list(covered), cases), dict.fromkeys(covered, True), True
    while changed:
        changed = False
        for rule, rows in covered.items():
            vote = laplace(rule) * np.array([[c == rule.label] for c in cases.schema.classes])
            without = tally[:, rows] - vote * kept[rule]
            saved = vote_errors(without, cases, rows) - vote_errors(without + vote, cases, rows)
            keep = saved > PRICE * len(rule.conditions) + SMALL
            changed |= keep != kept[rule]
            kept[rule], tally[:, rows] = keep, without + vote * keep
    return sorted((rule for rule in kept if kept[rule]), key=laplace, reverse=True)


def votes(rules: Sequence[Rule], cases: Sample) -> Floats:
    """[class, case]: each rule that a case meets adds its confidence to its own class."""
    tally = np.zeros((len(cases.schema.classes), len(cases)))
    for rule in rules:
        tally[cases.schema.classes.index(rule.label)] += laplace(rule) * rule.holds(cases)
    return tally


def laplace(rule: Rule) -> float:
    """The rule's confidence: Laplace's estimate of its accuracy."""
    return round((rule.correct + 1) / (rule.coverage + 2), 9)


def vote_errors(tally: Floats, cases: Sample, rows: Ints) -> float:
    """The errors of these votes on these rows. With no vote, a class is drawn at random."""
    y, tally = cases.y[rows], tally.round(9)
    wrong = np.where(tally.any(axis=0), tally.argmax(axis=0) != y, 1 - cases.counts[y] / cases.n)
    return float(wrong.sum() if cases.weights is None else wrong @ cases.weights[rows])


def one_sided(conditions: Sequence[Condition]) -> list[Condition]:
    """The conditions, with the two ends of each range apart so that either can be dropped."""
    parts: list[Condition] = []
    for condition in conditions:
        if isinstance(condition, Range) and condition.above and condition.up_to:
            parts += [replace(condition, up_to=None), replace(condition, above=None)]
        else:
            parts.append(condition)
    return parts


@dataclass(frozen=True, eq=False, repr=False)
class RuleSet(Model):
    """Rules that vote, each with its confidence. The probabilities are the shares of the votes."""

    schema: Schema
    found: tuple[Rule, ...]
    shares: Floats  # of the classes, for a case that meets no rule

    @property
    def default(self) -> Any:
        """The class of a case that meets no rule."""
        return self.classes[leading(self.shares)]

    @property
    def attributes(self) -> tuple[Hashable, ...]:
        return tuple(dict.fromkeys(c.attribute for rule in self.found for c in rule.conditions))

    def rules(self) -> Rules:
        """The rules, the most confident first. Coverage and accuracy are on the training set."""
        default = f"A case that meets no rule gets {class_name(self.default)}."
        return Rules(self.found, (default, *self.notes))

    @property
    def table(self) -> pd.DataFrame:
        """The rules as a table, numbered from 1, with the confidence that each votes with."""
        table = self.rules().table.assign(confidence=list(map(laplace, self.found)))
        return table.set_axis(pd.RangeIndex(1, len(self.found) + 1, name="rule"))

    def __repr__(self) -> str:
        lines = [f"C5.0 rule set: {plural(len(self.found), 'rule')}, voting by confidence"]
        lines += [f"{k}. {rule}" for k, rule in enumerate(self.found[:SHOWN], start=1)]
        if len(self.found) > SHOWN:
            lines.append(f"... and {len(self.found) - SHOWN} more; .rules() lists them all.")
        return "\n".join([*lines, *self.rules().notes])

    def _probabilities(self, cases: Sample) -> Floats:
        tally = votes(self.found, cases).T
        tally[~tally.any(axis=1)] = self.shares
        return tally / tally.sum(axis=1, keepdims=True)

    def _reasons(self, case: Sample, cells: dict[Hashable, Any]) -> dict[str, Any]:
        steps = odd_values(case, cells, "so no condition on it is met")
        met = [k for k, rule in enumerate(self.found) if rule.holds(case)[0]]
        for k in met:
            rule = self.found[k]
            steps.append(f"Rule {k + 1} votes with confidence {laplace(rule):.3f}: {rule}")
        last = "The case meets no rule, so it gets the default class."
        steps.append(count_of(votes(self.found, case)[:, 0], self.classes) if met else last)
        return {"steps": tuple(steps), "table": self.table.iloc[met]}


def count_of(tally: Floats, classes: Sequence[Any]) -> str:
    """One case's votes, in a sentence."""
    each = zip(classes, tally, strict=True)
    return "Total votes: " + ", ".join(f"{class_name(c)}: {total:.3f}" for c, total in each)
