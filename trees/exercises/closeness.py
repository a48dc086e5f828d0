"""Which answers count as a value: its roundings, in any spelling and any fitting container.

`pattern` turns each float in a value into the numbers that may stand for it, and `matches` says
whether an answer fits the pattern.
"""

import math
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from trees.data.words import plural, word

ZERO = 1e-12  # a result this small is 0, but for the last digits of a computer's arithmetic
NOISE = 1e-5  # what a guard such as log2(p + 1e-9) may add to the result of a function
ANYTHING = object()  # a pattern that every answer fits
ARRAYS = np.ndarray, np.generic, pd.Series, pd.Index
GROUPS = list, tuple, set, frozenset
STROKES = str.maketrans("łøđı", "lodi")  # letters that Unicode does not split from their accent


@dataclass(frozen=True)
class AnyOf:
    """Several answers that are equally right, as when two splits tie."""

    options: Sequence[Any]


@dataclass(frozen=True)
class Near:
    """Any number within the margin of the value."""

    value: float
    margin: float


@dataclass(frozen=True, kw_only=True)
class Precision:
    """How much of a float an answer must keep. If nothing is asked, two significant digits."""

    exact: bool = False
    decimals: int | None = None
    digits: int | None = None

    def places(self, value: float) -> int:
        """The fewest decimal places to which the value may be rounded."""
        digits = 10 if self.exact else self.digits
        asked = [self.decimals, digits and first_place(value) + digits - 1]
        return max((n for n in asked if n is not None), default=first_place(value) + 1)

    def wanted(self) -> str:
        asked = {"significant digit": self.digits, "decimal": self.decimals}
        least = " and ".join(plural(n, unit) for unit, n in asked.items() if n is not None)
        return "the exact value" if self.exact else f"at least {least or 'two significant digits'}"


USUAL = Precision()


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
        return AnyOf([Near(value, margin + 1e-9)])
    fewest = keep.places(value)
    itself = Near(value, margin + min(abs(value) * 1e-6, 10.0**-fewest / 2))  # however calculated
    shorter = {r for p in range(fewest, fewest + 6) for r in rounded(value, p, taken)}
    others = sorted(r for r in shorter if not matches(r, itself))
    return AnyOf([itself, *(Near(r, ZERO) for r in others)])


def computed(value: float, keep: Precision = USUAL) -> AnyOf:
    """What a function may return for the value."""
    return roundings(value, NOISE if abs(value) < ZERO else min(NOISE, abs(value) / 1000), keep)


def pattern(value: Any, accepted: Callable[[float], Any] = roundings) -> Any:
    """The value with what is accepted for each of its floats. Whole numbers stay exact."""
    if isinstance(value, AnyOf):
        return AnyOf([pattern(option, accepted) for option in value.options])
    if isinstance(value, Mapping):
        return {key: pattern(entry, accepted) for key, entry in value.items()}
    if isinstance(value, ARRAYS):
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
    if isinstance(answer, ARRAYS):
        # One cell is an answer, as from table[table.best].
        single = answer.size == 1 and isinstance(expected, Real | str | Near)
        answer = answer.item() if single else answer.tolist()
    if isinstance(expected, Near):
        low, high = expected.value - expected.margin, expected.value + expected.margin
        return isinstance(answer, Real) and low <= answer <= high  # type: ignore[operator]
    if isinstance(expected, Mapping):
        if not isinstance(answer, Mapping):
            return False
        given, wanted = ({as_text(k): v for k, v in d.items()} for d in (answer, expected))
        return given.keys() == wanted.keys() and all(matches(given[k], wanted[k]) for k in wanted)
    if isinstance(expected, set | frozenset):
        members = answer if isinstance(answer, GROUPS) else [answer]
        return set(map(as_text, members)) == set(map(as_text, expected))
    if isinstance(expected, list):
        alike = isinstance(answer, list | tuple) and len(answer) == len(expected)
        return alike and all(map(matches, answer, expected))
    if isinstance(answer, Real) and isinstance(expected, Integral):
        return matches(answer, Near(int(expected), NOISE))  # it may have been calculated
    return as_text(answer) == as_text(expected)


def as_data(fitting: Any) -> Any:
    """The pattern as JSON, for a web page to match. null stands for anything."""
    if isinstance(fitting, Integral) and not isinstance(fitting, bool):
        fitting = Near(int(fitting), NOISE)
    if isinstance(fitting, Near):
        return vars(fitting)
    if isinstance(fitting, AnyOf):
        return {"any": [as_data(option) for option in fitting.options]}
    if isinstance(fitting, set | frozenset):
        return {"set": sorted(set(map(as_text, fitting)))}
    if isinstance(fitting, Mapping | list):
        return {"each": {name: as_data(entry) for name, entry in entries(fitting).items()}}
    return None if fitting is ANYTHING else as_text(fitting)


def entries(value: Any) -> dict[str, Any]:
    """The entries of a dict or list, by the names that messages use. Other values have none."""
    if isinstance(value, Mapping):
        return {repr(key): entry for key, entry in value.items()}
    if isinstance(value, list | tuple):
        return {f"entry {i}": entry for i, entry in enumerate(value, 1)}
    return {}


def is_float(value: Any) -> bool:
    """Whether the value is a number that can be rounded."""
    return isinstance(value, Real) and not isinstance(value, Integral) and math.isfinite(value)


def contents(value: Any) -> list[Any]:
    """Every number and word in the value, with its keys."""
    value = value.options if isinstance(value, AnyOf) else value
    value = list(value.items()) if isinstance(value, Mapping) else value
    value = value.tolist() if isinstance(value, ARRAYS) else value
    return [x for entry in value for x in contents(entry)] if isinstance(value, GROUPS) else [value]


def as_text(value: Any) -> str:
    """The value in lower case and with single spaces."""
    return " ".join(unicodedata.normalize("NFD", word(value).lower()).split())


def unaccented(text: str) -> str:
    """The same without the accents on its letters. The stroke of ≠ is no accent."""
    return re.sub(r"(?<=\w)[\u0300-\u036f]+", "", as_text(text)).translate(STROKES)


def respelt(answer: Any, known: Collection[Any]) -> Any:
    """The answer with the accents of the known words, wherever it can mean only one of them."""
    if isinstance(answer, str) and answer not in known:
        words = (text for text in known if isinstance(text, str))
        alike = {as_text(text): text for text in words if unaccented(text) == unaccented(answer)}
        return alike.popitem()[1] if len(alike) == 1 else answer
    if isinstance(answer, Mapping):
        return dict(respelt(list(answer.items()), known))
    if type(answer) in GROUPS:
        return type(answer)(respelt(entry, known) for entry in answer)
    return answer
