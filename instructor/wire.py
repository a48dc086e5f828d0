"""An answer as JSON, and back. Only plain data crosses, so no code of a student's comes with it.

The kernel runs a copy of this file, so it imports nothing from `instructor`.
"""

import json
from collections.abc import Collection, Mapping
from itertools import count
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd

from trees.exercises.calls import raised

MOST_CHARACTERS = 1_000_000  # in one message
MOST_VALUES = 2000  # in one answer
MOST_TEXT = 200  # characters in one value
MOST_DEPTH = 20


class Raised(Exception):
    """An error that a student's function raised. All that is left of it is its text."""

    def __repr__(self) -> str:
        return str(self)


def pack(answer: Any) -> Any:
    """The answer in the types of JSON. A list begins with the name of what it stands for."""
    values = count(1)

    def packed(value: Any, depth: int) -> Any:
        if next(values) > MOST_VALUES or depth > MOST_DEPTH:
            raise OverflowError
        if isinstance(value, np.ndarray | np.generic) and value.ndim == 0:
            value = value.item()
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, Integral) and abs(int(value)) < 2**63:
            return int(value)
        if isinstance(value, Real):
            return float(value)
        if isinstance(value, Exception) and not isinstance(value, NotImplementedError):
            return ["error", raised(value)[:MOST_TEXT]]
        if value is ... or isinstance(value, NotImplementedError):
            return ["blank"]
        if isinstance(value, str) or not isinstance(value, Collection):
            return str(value)[:MOST_TEXT]
        kind, members = _members(value)
        return [kind, *(packed(member, depth + 1) for member in members)]

    try:
        return packed(answer, 0)
    except OverflowError:
        return "an answer that is too large"


def _members(value: Any) -> tuple[str, Any]:
    if isinstance(value, pd.DataFrame):
        return "table", value.to_numpy()
    if isinstance(value, pd.Series | Mapping):
        return "series" if isinstance(value, pd.Series) else "dict", value.items()
    kinds = {"tuple": tuple, "set": set | frozenset, "array": np.ndarray | pd.Index}
    return next((kind for kind in kinds if isinstance(value, kinds[kind])), "list"), value


def unpack(data: Any, depth: int = 0) -> Any:
    """The answer that was packed. Data that `pack` could not have made raises an error."""
    if isinstance(data, dict) or depth > MOST_DEPTH:
        raise ValueError("This is not a packed answer.")
    if not isinstance(data, list):
        return data[:MOST_TEXT].encode(errors="replace").decode() if isinstance(data, str) else data
    members = [unpack(member, depth + 1) for member in data[1:]]
    return BUILDERS[data[0]](members)


def read(message: Any) -> Any:
    """The JSON in a message from the kernel."""
    if not isinstance(message, str) or len(message) > MOST_CHARACTERS:
        raise ValueError("The kernel sent no answer, or one that is too large.")
    return json.loads(message)


BUILDERS: dict[str, Any] = {
    "blank": lambda _: ...,
    "error": lambda members: Raised(*members),
    "list": list,
    "tuple": tuple,
    "set": set,
    "dict": dict,
    "array": lambda members: np.array(members, dtype=object),
    "series": lambda members: pd.Series(dict(members), dtype=object),
    "table": lambda rows: pd.DataFrame([list(row) for row in rows]),
}
