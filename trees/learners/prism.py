"""PRISM: cover each class with rules, one condition at a time (Cendrowska, 1987).

Unlike the original, it also takes numbers, and a missing value is a value of its own.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from trees.data.columns import Column
from trees.data.sample import Sample
from trees.learners.scan import scan
from trees.model.conditions import Condition, Conditions, OneOf, Range, meets


class Option(NamedTuple):
    """A condition that covers t cases, p of them of the rule's class."""

    condition: Condition
    p: int
    t: int


def cover(cases: Sample, j: int) -> Iterator[Conditions]:
    """Rules for class j, until all its cases are covered."""
    while cases.counts[j] > 0:
        rule = grow_rule(cases, j)
        yield rule
        cases = cases.take(~meets(rule, cases))


def grow_rule(cases: Sample, j: int) -> Conditions:
    """Conditions, added until they cover only class j or there is none left to add."""
    rule: Conditions = ()
    while cases.counts[j] < len(cases) and (found := options(cases, j, rule)):
        best = max(found, key=lambda option: (option.p / option.t, option.p))
        rule += (best.condition,)
        cases = cases.take(best.condition.holds(cases))
    return rule


def options(cases: Sample, j: int, rule: Conditions) -> list[Option]:
    """The conditions that the rule could add, in the order that settles ties."""
    fixed = {condition.attribute for condition in rule if isinstance(condition, OneOf)}
    return [
        Option(condition, int(counts[j]), int(sum(counts)))
        for column in cases.columns
        if column.name not in fixed
        for condition, counts in conditions_on(column, cases)
    ]


def conditions_on(column: Column, cases: Sample) -> Iterator[tuple[Condition, Any]]:
    """Each condition on the attribute, with the class counts of the cases that meet it."""
    name = column.name
    values, counts = cases.by_value(name)
    missing = cases.counts - counts.sum(axis=0)
    if not column.nominal:
        cuts = list(scan(cases, column))
        yield from ((Range(name, up_to=cut), left) for cut, (left, _) in cuts)
        yield from ((Range(name, above=cut), right) for cut, (_, right) in cuts)
        if len(values) == 1 and missing.any():
            yield Range(name), counts[0]  # "is known"
    elif len(column.values) > 1 or missing.any():
        # From Z to A, which settles ties as in the published rules for contact lenses.
        for code, here in zip(values[::-1], counts[::-1], strict=True):
            yield OneOf(name, (column.value(code),)), here
    if len(values) and missing.any():
        yield OneOf(name, (None,)), missing
