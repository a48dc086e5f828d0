"""Wrong answers that any exercise can get. A slip of form must not be blamed on the method."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import combinations
from numbers import Integral, Real
from typing import Any

import pandas as pd

from trees.exercises import closeness
from trees.exercises.closeness import ANYTHING, ZERO, AnyOf, Near, Precision, matches, pattern

MOST_NAMED = 3  # wrong entries that a message names


def of_value(right: Any, accepted: Any, hint: str, keep: Precision) -> Iterator[tuple[Any, str]]:
    """Patterns of wrong answers, with messages that are true if no earlier pattern fits.

    `accepted` is the pattern of the right answer.
    """
    values, fine = closeness.entries(right), closeness.entries(accepted)

    def with_entries(changed: Mapping[str, Any]) -> Any:
        row = list((fine | dict(changed)).values())
        return dict(zip(right, row, strict=True)) if isinstance(right, Mapping) else row

    for name, value in values.items():
        for slip, message in _of_number(value, hint, keep):
            yield with_entries({name: slip}), f"For {name}: {message}"
    yield from _of_number(right, hint, keep)
    for count in range(1, min(len(values) - 1, MOST_NAMED) + 1):
        for names in combinations(values, count):
            wrong = with_entries(dict.fromkeys(names, ANYTHING))
            yield wrong, f"Still wrong: {', '.join(names)}. {hint}"
    yield ANYTHING, hint


def _of_number(right: Any, hint: str, keep: Precision) -> Iterator[tuple[Any, str]]:
    any_rounding = partial(closeness.roundings, keep=Precision(digits=1))
    yield pattern(right, any_rounding), f"Close, but give {keep.wanted()}."
    right = right.options[0] if isinstance(right, AnyOf) else right
    if not closeness.is_float(right) or abs(right) < ZERO:
        return
    if 0.01 < right <= 1:
        yield closeness.roundings(100 * right), "That is a percentage. Divide it by 100."
    close = "Close, but not a rounding of the answer. If you rounded a step, keep more digits."
    yield Near(right, 10.0 ** -(closeness.first_place(right) + 1)), f"{close} {hint}"


def of_form(answer: Any, right: Any) -> str:
    """What to say if the answer is not even the right kind of thing; otherwise ''."""
    if isinstance(right, Mapping) and not isinstance(answer, Mapping | pd.Series):
        return "Give a dict, in the form that the exercise shows."
    if isinstance(right, Mapping) and not matches(answer, dict.fromkeys(right, ANYTHING)):
        return f"Give a dict with the keys {list(right)}."
    number = isinstance(right, Real) and not isinstance(right, bool)
    if number and isinstance(answer, str | tuple) and not matches(answer, pattern(right)):
        # Python reads 0,25 as the pair (0, 25).
        example = "12" if isinstance(right, Integral) else "0.25 or 1 / 4"
        return f"Give one number, with no quotes and no comma. Write it like {example}."
    if isinstance(right, list | tuple) and len(right) > 1:
        shorter = AnyOf([[*right[:i], *right[i + 1 :]] for i in range(len(right))])
        if matches(answer, pattern(shorter)):
            return "Your entries are right, but one is missing from the list."
    given, wanted = closeness.entries(answer), closeness.entries(right)
    if given.keys() == wanted.keys():
        for name in wanted:
            if slip := of_form(given[name], wanted[name]):
                return f"For {name}: {slip}"
    return ""
