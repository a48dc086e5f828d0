"""From a tree to a small set of rules that vote (after Quinlan, 1993, chapter 5)."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from trees.data.arrays import Floats, Ints
from trees.data.sample import Sample
from trees.fast.premise import Premise
from trees.learners.c45_missing import SMALL
from trees.learners.c45_pruning import pessimistic_errors
from trees.model.conditions import Condition, Coverage, Range, merged
from trees.model.rule_set import RuleSet, laplace, votes
from trees.model.rules import Rule

PRICE = 0.5  # the training errors that a rule must save for each of its conditions


def rule_set(paths: Iterable[Rule], cases: Sample, confidence: float) -> RuleSet:
    """A tree's rules, without the conditions and the rules that do not help."""
    # 1. The path to each leaf is a rule. Drop the conditions that it does not need.
    paths = (rule for rule in paths if rule.conditions and rule.coverage > 0)
    coverage = Coverage(cases)
    general = [generalise(rule, coverage, confidence) for rule in paths]

    # 2. The rules now overlap, so they vote. Keep those that the vote needs.
    rules = useful(general, coverage)

    # 3. The default class is the commonest among the cases that meet no rule.
    uncovered = cases.take(votes(rules, cases).sum(axis=0) == 0)
    default = uncovered.counts + cases.counts / cases.n  # a tie goes to the commoner class
    return RuleSet(cases.schema, tuple(rules), default / default.sum())


def generalise(rule: Rule, coverage: Coverage, confidence: float) -> Rule:
    """The rule after dropping conditions, for as long as its pessimistic error does not rise."""
    premise = Premise(one_sided(rule.conditions), rule.label, coverage)
    while len(premise.conditions) > 1:
        without = [error_rate(*record, confidence) for record in premise.without_each()]
        if min(without) > error_rate(*premise.record(), confidence):
            break
        premise.drop(without.index(min(without)))
    n, errors = premise.record()
    schema = coverage.cases.schema
    return Rule(merged(premise.conditions, schema), rule.label, n, n - errors, schema)


def error_rate(n: float, errors: float, confidence: float) -> float:
    """A rule's pessimistic error rate, rounded so that equal rates tie."""
    return round(pessimistic_errors(n, errors, confidence) / n, 9) if n > SMALL else 1.0


def useful(rules: list[Rule], coverage: Coverage) -> list[Rule]:
    """The rules that save more errors than they cost, the most accurate first.

    Each rule in turn is dropped or taken back, until no such change helps. A tally has a row for
    each class and a column for each case. A rule votes with its estimated accuracy, `laplace`.
    """
    distinct = {(frozenset(rule.conditions), rule.label): rule for rule in rules}
    rules = sorted(distinct.values(), key=laplace)
    covered = [np.flatnonzero(coverage.of(rule.conditions)) for rule in rules]
    cases = coverage.cases
    tally = votes(rules, cases)
    kept = [True] * len(rules)
    changed = True
    while changed:
        changed = False
        for k, (rule, rows) in enumerate(zip(rules, covered, strict=True)):
            # Compare the tally of the cases that the rule covers, without its vote and with it.
            vote = np.array([[laplace(rule) * (c == rule.label)] for c in cases.schema.classes])
            without = tally.take(rows, axis=1) - (vote if kept[k] else 0)
            saved = vote_errors(without, cases, rows) - vote_errors(without + vote, cases, rows)
            keep = saved > PRICE * len(rule.conditions) + SMALL
            if keep != kept[k]:
                tally[:, rows] = without + vote if keep else without
                kept[k] = keep
                changed = True
    return sorted(compress(rules, kept), key=laplace, reverse=True)


def vote_errors(tally: Floats, cases: Sample, rows: Ints) -> float:
    """The errors of these votes on these rows. With no vote, a class is drawn at random."""
    y = cases.y[rows]
    tally = tally.round(9)  # rounded so that equal votes tie
    by_chance = 1 - cases.counts[y] / cases.n  # how often a draw by the class shares is wrong
    wrong = np.where(tally.any(axis=0), tally.argmax(axis=0) != y, by_chance)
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
