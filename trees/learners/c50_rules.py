"""From a tree to a small set of rules that vote (after Quinlan, 1993, chapter 5)."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from trees.data.arrays import Floats, Ints
from trees.data.sample import Sample
from trees.learners.c45_missing import SMALL, weights_of
from trees.learners.c45_pruning import pessimistic_errors
from trees.model.conditions import Condition, Range
from trees.model.covering import Coverage, merged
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
    cases, conditions = coverage.cases, one_sided(rule.conditions)
    weight, j = weights_of(cases), cases.schema.classes.index(rule.label)
    fails = [~coverage.holds(condition) for condition in conditions]  # fails[condition][case]
    failures = np.array(fails).sum(axis=0, dtype=np.int16)  # how many conditions each case fails

    def record(rows: Ints) -> tuple[float, float]:
        """The weight of these cases, and of those that the rule gets wrong."""
        here, wrong = weight[rows], cases.y[rows] != j
        return here.sum().item(), (here @ wrong).item()  # @ adds the weights where wrong is True

    def error(rows: Ints) -> float:
        n, errors = record(rows)
        return round(pessimistic_errors(n, errors, confidence) / n, 9) if n > SMALL else 1.0

    while len(conditions) > 1:
        # Without a condition, the rule also covers the cases that fail that one alone.
        # So it covers those whose failures are 1 if they fail that condition, and 0 if not.
        near = np.flatnonzero(failures <= 1)  # no other case can come in
        without = [error(near[failures[near] == failed[near]]) for failed in fails]
        if min(without) > error(near[failures[near] == 0]):
            break
        weakest = without.index(min(without))
        failures -= fails.pop(weakest)
        del conditions[weakest]
    n, errors = record(np.flatnonzero(failures == 0))
    return Rule(merged(conditions, cases.schema), rule.label, n, n - errors, cases.schema)


def useful(rules: list[Rule], coverage: Coverage) -> list[Rule]:
    """The rules that save more errors than they cost, the most confident first.

    Each rule in turn is dropped or taken back, until no such change helps. A tally has a row for
    each class and a column for each case. A rule's vote is its confidence, `laplace(rule)`.
    """
    distinct = {(frozenset(rule.conditions), rule.label): rule for rule in rules}
    cases, rules = coverage.cases, sorted(distinct.values(), key=laplace)
    covered = [np.flatnonzero(coverage.of(rule.conditions)) for rule in rules]
    classes, tally = cases.schema.classes, votes(rules, cases)
    kept, changed = [True] * len(rules), True
    while changed:
        changed = False
        for k, (rule, rows) in enumerate(zip(rules, covered, strict=True)):
            # Compare the tally of the cases that the rule covers, without its vote and with it.
            vote = np.array([[laplace(rule) if c == rule.label else 0.0] for c in classes])
            without = tally.take(rows, axis=1) - (vote if kept[k] else 0)
            saved = vote_errors(without, cases, rows) - vote_errors(without + vote, cases, rows)
            keep = saved > PRICE * len(rule.conditions) + SMALL
            if keep != kept[k]:
                tally[:, rows] = without + vote if keep else without
                kept[k], changed = keep, True
    return sorted(compress(rules, kept), key=laplace, reverse=True)


def vote_errors(tally: Floats, cases: Sample, rows: Ints) -> float:
    """The errors of these votes on these rows. With no vote, a class is drawn at random."""
    y, tally = cases.y[rows], tally.round(9)  # rounded so that equal votes tie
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
