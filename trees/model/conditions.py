"""What a branch says about the cases that take it, and how such statements merge."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from trees.data.arrays import Bools
from trees.data.sample import Sample, Schema
from trees.data.words import title, word

if TYPE_CHECKING:
    from trees.model.questions import Threshold

KEPT = 50_000_000  # the bytes that a Coverage may keep


@dataclass(frozen=True)
class Range:
    """The attribute is above one threshold and at most another. Either may be absent."""

    attribute: Hashable
    above: "Threshold | None" = None
    up_to: "Threshold | None" = None

    def __str__(self) -> str:
        name = title(self.attribute)
        if self.above and self.up_to:
            return f"{self.above.printed} < {name} <= {self.up_to.printed}"
        if self.above:
            return f"{name} > {self.above.printed}"
        return str(self.up_to) if self.up_to else f"{name} is known"

    @property
    def attributes(self) -> tuple[Hashable, ...]:
        end = self.above or self.up_to
        return end.attributes if end else (self.attribute,)

    def holds(self, cases: Sample) -> Bools:
        end = self.above or self.up_to
        x = end.measure(cases) if end else cases[self.attribute]
        met = x > self.above.limit(cases) if self.above else ~np.isnan(x)
        return met & (x <= self.up_to.limit(cases)) if self.up_to else met


@dataclass(frozen=True)
class OneOf:
    """The attribute has one of these values. None stands for a missing value."""

    attribute: Hashable
    values: tuple[Any, ...]

    def __str__(self) -> str:
        name, words = title(self.attribute), ", ".join(map(word, self.values))
        if self.values == (None,):
            return f"{name} is missing"
        return f"{name} = {words}" if len(self.values) == 1 else f"{name} in {{{words}}}"

    @property
    def attributes(self) -> tuple[Hashable, ...]:
        return (self.attribute,)

    def holds(self, cases: Sample) -> Bools:
        if self.values == (None,):
            return np.isnan(cases[self.attribute])
        x, codes = cases[self.attribute], cases.schema[self.attribute].codes
        listed = np.isin(x, [codes[value] for value in self.values if value in codes])
        return listed | np.isnan(x) if None in self.values else listed


@dataclass(frozen=True)
class NoneOf(OneOf):
    """The attribute is known, and has none of these values."""

    def __str__(self) -> str:
        name, words = title(self.attribute), ", ".join(map(word, self.values))
        return f"{name} ≠ {words}" if len(self.values) == 1 else f"{name} not in {{{words}}}"

    def holds(self, cases: Sample) -> Bools:
        return ~super().holds(cases) & ~np.isnan(cases[self.attribute])


Condition = Range | OneOf
Conditions = tuple[Condition, ...]


class Coverage:
    """Which of some cases meet conditions. Many rules share a condition, which is tested once."""

    def __init__(self, cases: Sample) -> None:
        self.cases = cases
        room = 1 + KEPT // (len(cases) + 1)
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


def merge(first: Condition, second: Condition, schema: Schema) -> Condition:
    """Two conditions on one attribute as one. `second` is from further down the path."""
    name = first.attribute
    if isinstance(first, Range) and isinstance(second, Range):

        def place(end: "Threshold") -> float:
            known = name in schema.position  # a linear combination is not a column
            return schema[name].number(end.threshold) if known else end.threshold

        above = max(filter(None, [second.above, first.above]), key=place, default=None)
        up_to = min(filter(None, [second.up_to, first.up_to]), key=place, default=None)
        return Range(name, above, up_to)
    if isinstance(first, NoneOf) and isinstance(second, NoneOf):
        return NoneOf(name, first.values + second.values)
    if isinstance(first, OneOf) and isinstance(second, OneOf):
        listing, other = (first, second) if isinstance(second, NoneOf) else (second, first)
        named, wanted = set(other.values), not isinstance(other, NoneOf)
        return OneOf(name, tuple(v for v in listing.values if (v in named) == wanted))
    return second
