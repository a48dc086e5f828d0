"""Which answers count as a value: its roundings, in any spelling and any fitting container.

`pattern` turns each float in a value into the numbers that may stand for it, and `matches` says
whether an answer fits the pattern.
"""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from trees.data.words import word

ZERO = 1e-12  # a result this small is 0, but for the last digits of a computer's arithmetic
NOISE = 1e-5  # what a guard such as log2(p + 1e-9) may add to the result of a function
ANYTHING = object()  # a pattern that every answer fits


@dataclass(frozen=True)
class AnyOf:
    """Several answers that are equally right, as when two splits tie."""

    options: Sequence[Any]


@dataclass(frozen=True)
class Between:
    """Any number from low to high."""

    low: float
    high: float


@dataclass(frozen=True, kw_only=True)
class Precision:
    """How much of a float an answer must keep. If nothing is asked, two significant digits."""

    exact: bool = False
    decimals: int | None = None
    digits: int | None = None

    def places(self, value: float) -> int:
        """The fewest decimal places to which the value may be rounded."""
        digits = 10 if self.exact else self.digits
        if digits is None and self.decimals is not None:
            return self.decimals
        places = first_place(value) + (digits or 2) - 1
        return places if self.decimals is None else max(places, self.decimals)

    def wanted(self) -> str:
        """The same in a student's words."""
        asked = {"significant digit": self.digits, "decimal": self.decimals}
        least = " and ".join(
            f"{n} {unit}{'s' * (n != 1)}" for unit, n in asked.items() if n is not None
        )
        return "the exact value" if self.exact else f"at least {least or 'two significant digits'}"


USUAL = Precision()


def around(value: float, margin: float = 0.0) -> Between:
    """The value, however it was calculated, and all that is within the margin of it."""
    margin += 1e-9 if abs(value) < ZERO else abs(value) * 1e-6
    return Between(value - margin, value + margin)


def first_place(value: float) -> int:
    """The decimal place of the first significant digit: 2 for 0.05, and -1 for 50."""
    return -math.floor(math.log10(abs(value)) + 1e-9)


def rounded(value: float, places: int, taken: Collection[float] = ()) -> list[float]:
    """The value at so many places. A half goes up, or down unless that number is taken."""
    scaled = abs(value) * 10.0**places
    up, down = (
        math.copysign(math.floor(scaled + 0.5 + nudge) / 10.0**places, value)
        for nudge in (1e-9, -1e-9)
    )
    return [up] if down == up or any(math.isclose(down, t) for t in taken) else [up, down]


def roundings(
    value: float, margin: float = 0.0, keep: Precision = USUAL, taken: Collection[float] = ()
) -> AnyOf:
    """The value, and those of its roundings that keep enough digits."""
    if abs(value) < ZERO:
        return AnyOf([around(value, margin)])
    fewest = keep.places(value)
    margin += min(abs(value) * 1e-6, 10.0**-fewest / 2)  # never wider than the last digit kept
    itself = Between(value - margin, value + margin)
    shorter = {r for p in range(fewest, fewest + 6) for r in rounded(value, p, taken)}
    others = sorted(r for r in shorter if not matches(r, itself))
    return AnyOf([itself, *(Between(r - ZERO, r + ZERO) for r in others)])


def computed(value: float, keep: Precision = USUAL) -> AnyOf:
    """What a function may return for the value."""
    return roundings(value, NOISE if abs(value) < ZERO else min(NOISE, abs(value) / 1000), keep)


def pattern(value: Any, accepted: Callable[[float], Any] = roundings) -> Any:
    """The value with what is accepted for each of its floats. Whole numbers stay exact."""
    if isinstance(value, AnyOf):
        return AnyOf([pattern(option, accepted) for option in value.options])
    if isinstance(value, Mapping):
        return {key: pattern(entry, accepted) for key, entry in value.items()}
    if isinstance(value, np.ndarray | np.generic | pd.Series | pd.Index):
        return pattern(value.tolist(), accepted)
    if isinstance(value, list | tuple):
        return [pattern(entry, accepted) for entry in value]
    return accepted(float(value)) if is_float(value) else value


def matches(answer: Any, expected: Any) -> bool:
    """Whether the answer fits the pattern."""
    if expected is ANYTHING:
        return True
    if isinstance(expected, AnyOf):
        return any(matches(answer, option) for option in expected.options)
    if isinstance(answer, pd.Series) and isinstance(expected, Mapping):
        answer = answer.to_dict()
    if isinstance(answer, np.ndarray | np.generic | pd.Series | pd.Index):
        # One cell is an answer, as from table[table.best].
        single = answer.size == 1 and isinstance(expected, Real | str | Between)
        answer = answer.item() if single else answer.tolist()
    if isinstance(expected, Between):
        return isinstance(answer, Real) and expected.low <= answer <= expected.high  # type: ignore[operator]
    if isinstance(expected, Mapping):
        if not isinstance(answer, Mapping):
            return False
        given, wanted = ({spelling(k): v for k, v in d.items()} for d in (answer, expected))
        return given.keys() == wanted.keys() and all(matches(given[k], wanted[k]) for k in wanted)
    if isinstance(expected, set | frozenset):
        members = answer if isinstance(answer, set | frozenset | list | tuple) else [answer]
        return set(map(spelling, members)) == set(map(spelling, expected))
    if isinstance(expected, list):
        alike = isinstance(answer, list | tuple) and len(answer) == len(expected)
        return alike and all(map(matches, answer, expected))
    if isinstance(answer, Real) and isinstance(expected, Integral):
        return matches(answer, exactly(int(expected)))
    return spelling(answer) == spelling(expected)


def exactly(whole: int) -> Between:
    """A whole number, which may have been calculated with floats."""
    return Between(whole - NOISE, whole + NOISE)


def is_float(value: Any) -> bool:
    """Whether the value is a number that can be rounded."""
    return isinstance(value, Real) and not isinstance(value, Integral) and math.isfinite(value)


def spelling(value: Any) -> str:
    """The value as text, in lower case and with single spaces."""
    return " ".join(word(value).lower().split())
