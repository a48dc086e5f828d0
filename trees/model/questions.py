"""The questions that a node can ask. Each answers itself and words itself."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from trees.data.arrays import Floats, Ints
from trees.data.columns import Column
from trees.data.sample import Sample, Schema
from trees.data.words import title, word
from trees.model.assignment import leading
from trees.model.conditions import Condition, NoneOf, OneOf, Range

NO_ANSWER = -1  # for a missing value, or a value that the question does not know


class Question:
    """A test that sends each case down one of the branches 0, 1, 2..."""

    __slots__ = ()
    attribute: Hashable

    def __str__(self) -> str:
        return title(self.attribute)

    @property
    def attributes(self) -> tuple[Hashable, ...]:
        """The columns that the question reads."""
        return (self.attribute,)

    @property
    def answers(self) -> tuple[str, ...]:
        """A short label for each branch."""
        raise NotImplementedError

    def answer(self, cases: Sample) -> Ints:
        """The branch of each case, or NO_ANSWER."""
        raise NotImplementedError

    def condition(self, branch: int, schema: Schema) -> Condition:
        """What is true of a case that takes this branch."""
        raise NotImplementedError

    def counts(self, cases: Sample) -> Ints:
        """The class counts of each branch, a row each, among the cases that can answer."""
        return cases.counts_by(self.answer(cases), len(self.answers))

    def split(self, cases: Sample) -> list[Sample]:
        """The cases of each branch. Those that cannot answer join the largest."""
        branch, branches = self.answer(cases), range(len(self.answers))
        sizes = np.bincount(branch + 1, cases.weights, len(branches) + 1)[1:]
        branch[branch == NO_ANSWER] = leading(sizes)
        return [cases.take(branch == b) for b in branches]


@dataclass(frozen=True, slots=True)
class Threshold(Question):
    """Is the attribute at most the threshold? Yes is branch 0, the left one."""

    attribute: Hashable
    threshold: Any
    between: tuple[float, float] | None = field(default=None, compare=False, repr=False)

    def __str__(self) -> str:
        return f"{title(self.attribute)} <= {self.printed}"

    @property
    def printed(self) -> str:
        """The threshold, shortened only so far that it still parts the two values around it."""
        if self.between is None:
            return word(self.threshold)
        low, high = self.between
        short = float(f"{self.threshold:.7g}")
        if math.isclose(short, self.threshold, rel_tol=1e-14) and low <= short < high:
            return word(short)
        tries = (float(f"{self.threshold:.{digits}g}") for digits in range(4, 18))
        return word(next(number for number in tries if low <= number < high))

    @property
    def answers(self) -> tuple[str, ...]:
        printed = self.printed
        return f"≤ {printed}", f"> {printed}"

    def condition(self, branch: int, schema: Schema) -> Condition:
        return Range(self.attribute, above=self) if branch else Range(self.attribute, up_to=self)

    def measure(self, cases: Sample) -> Floats:
        """The number that each case compares with the threshold."""
        return cases[self.attribute]

    def limit(self, cases: Sample) -> float:
        """The threshold, encoded as the cases are."""
        column = cases.schema[self.attribute]
        if column.nominal:
            raise ValueError(f"{self.attribute!r} is nominal: ask about a subset of its values.")
        return column.number(self.threshold)

    def answer(self, cases: Sample) -> Ints:
        x = self.measure(cases)
        return np.where(np.isnan(x), NO_ANSWER, x > self.limit(cases))


@dataclass(frozen=True)
class Linear(Threshold):
    """Is a weighted sum of attributes at most the threshold? `attribute` words the sum."""

    weights: tuple[tuple[Hashable, float], ...] = ()

    @property
    def attributes(self) -> tuple[Hashable, ...]:
        return tuple(name for name, _ in self.weights)

    def measure(self, cases: Sample) -> Floats:
        with np.errstate(invalid="ignore", over="ignore"):  # inf - inf has no answer
            return sum((weight * cases[name] for name, weight in self.weights), np.zeros(1))

    def limit(self, cases: Sample) -> float:
        return self.threshold


@dataclass(frozen=True)
class Intervals(Question):
    """Which interval holds the attribute? With `gap`, missing values have the last branch."""

    attribute: Hashable
    cuts: tuple[Threshold, ...]
    gap: bool = False

    def __str__(self) -> str:
        cuts = ", ".join(cut.printed for cut in self.cuts)
        return f"{title(self.attribute)} " + (f"cut at {cuts}" if cuts else "known or missing")

    @property
    def thresholds(self) -> tuple[Any, ...]:
        return tuple(cut.threshold for cut in self.cuts)

    @cached_property  # a drawing asks once for each branch, and there may be thousands
    def answers(self) -> tuple[str, ...]:
        ends = [cut.printed for cut in self.cuts]
        inner = [f"> {low}, ≤ {high}" for low, high in zip(ends, ends[1:], strict=False)]
        known = [f"≤ {ends[0]}", *inner, f"> {ends[-1]}"] if ends else ["known"]
        return (*known, word(None)) if self.gap else tuple(known)

    def condition(self, branch: int, schema: Schema) -> Condition:
        if branch > len(self.cuts):
            return OneOf(self.attribute, (None,))
        ends = [None, *self.cuts, None]
        return Range(self.attribute, ends[branch], ends[branch + 1])

    def answer(self, cases: Sample) -> Ints:
        x = cases[self.attribute]
        interval = np.searchsorted([cut.limit(cases) for cut in self.cuts], x)
        return np.where(np.isnan(x), len(self.cuts) + 1 if self.gap else NO_ANSWER, interval)


class Nominal(Question):
    """A question that sends each group of values down its own branch. None is missing."""

    @property
    def groups(self) -> tuple[tuple[Any, ...], ...]:
        raise NotImplementedError

    @property
    def answers(self) -> tuple[str, ...]:
        return tuple(", ".join(map(word, group)) for group in self.groups)

    def condition(self, branch: int, schema: Schema) -> Condition:
        return OneOf(self.attribute, self.groups[branch])

    def branches(self, column: Column) -> list[int]:
        """The branch for each of the column's codes, then for a new value and a missing one."""
        if not column.values and column.kind != "nominal":
            raise ValueError(f"{self.attribute!r} is {column.kind}: ask about a threshold.")
        branches, codes = [NO_ANSWER] * (len(column.values) + 2), column.codes
        for branch, group in enumerate(self.groups):
            for value in group:
                if value in codes:
                    branches[codes[value]] = branch
                elif value is None:
                    branches[-1] = branch
        return branches

    def answer(self, cases: Sample) -> Ints:
        x, branches = cases[self.attribute], self.branches(cases.schema[self.attribute])
        return np.array(branches)[np.where(np.isnan(x), -1, x).astype(np.intp)]


@dataclass(frozen=True)
class Subset(Nominal):
    """Is the attribute among `values` (branch 0), or among `others` (branch 1)?"""

    attribute: Hashable
    values: tuple[Any, ...]
    others: tuple[Any, ...]

    def __str__(self) -> str:
        return f"{title(self.attribute)} in {{{self.answers[0]}}}"

    @property
    def groups(self) -> tuple[tuple[Any, ...], ...]:
        return self.values, self.others


@dataclass(frozen=True)
class EachValue(Nominal):
    """Which value has the attribute? One branch for each: the identity test."""

    attribute: Hashable
    values: tuple[Any, ...]

    @property
    def groups(self) -> tuple[tuple[Any, ...], ...]:
        return tuple((value,) for value in self.values)


@dataclass(frozen=True)
class Grouped(Nominal):
    """Which group holds the attribute's value? One branch for each group, as in C5.0."""

    attribute: Hashable
    parts: tuple[tuple[Any, ...], ...]

    @property
    def groups(self) -> tuple[tuple[Any, ...], ...]:
        return self.parts


@dataclass(frozen=True)
class Equality(Nominal):
    """Has the attribute this value (branch 0), or any other (branch 1)?"""

    attribute: Hashable
    value: Any

    def __str__(self) -> str:
        return f"{title(self.attribute)} = {word(self.value)}"

    @property
    def groups(self) -> tuple[tuple[Any, ...], ...]:
        return ((self.value,),)

    @property
    def answers(self) -> tuple[str, ...]:
        return f"= {word(self.value)}", f"≠ {word(self.value)}"

    def condition(self, branch: int, schema: Schema) -> Condition:
        column = schema[self.attribute]
        if branch == 0:
            return OneOf(self.attribute, (self.value,))
        if not column.complete:
            return NoneOf(self.attribute, (self.value,))
        return OneOf(self.attribute, tuple(v for v in column.values if v != self.value))

    def branches(self, column: Column) -> list[int]:
        *known, missing = super().branches(column)
        return [*(0 if branch == 0 else 1 for branch in known), missing]


@dataclass(frozen=True)
class Surrogate:
    """A question that stands in for a node's own when a case cannot answer that."""

    question: Question
    reverse: bool  # whether its branch 0 leads right
    agreement: float = field(compare=False)  # the share of the cases that it sends the same way
    adjusted: float = field(compare=False)  # the share of what the majority leaves to gain


def midpoint(low: float, high: float) -> float:
    """The number halfway between two values, or the lower one if there is no room."""
    middle = low / 2 + high / 2
    # Halfway from 0.1 to 0.7 comes out as 0.39999999999999997, which would send 0.4 right.
    tidy = (middle * 1e6 + 0.5) // 1 / 1e6
    if middle < tidy < high and tidy <= middle + 2 * math.ulp(high if high > -low else low):
        return tidy
    return middle if low <= middle < high else low


def threshold_between(column: Column, low: float, high: float) -> Threshold:
    """The question that parts two neighbouring encoded values of a column."""
    if column.kind == "numeric":
        return Threshold(column.name, midpoint(low, high), (low, high))
    return Threshold(column.name, column.value(midpoint(low, high)))


def midpoints(low: Floats, high: Floats) -> Floats:
    """`midpoint` for many pairs of values at once."""
    with np.errstate(all="ignore"):
        middle, room = low / 2 + high / 2, 2 * np.spacing(np.maximum(high, -low))
        tidy = np.floor(middle * 1e6 + 0.5) / 1e6
        middle = np.where((middle < tidy) & (tidy < high) & (tidy <= middle + room), tidy, middle)
    return np.where((low <= middle) & (middle < high), middle, low)
