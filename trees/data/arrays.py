"""The three kinds of array that the package passes around, and lists of lists as arrays."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]


class ReadOnly:
    """A part of a model. Its arrays cannot be changed, in a copy or a pickle either."""

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.setflags(False)  # type: ignore[call-arg]  # write=False, but quicker

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        ReadOnly.__post_init__(self)


def cached_array(compute: Callable[[Any], np.ndarray]) -> "cached_property[np.ndarray]":
    """A cached_property whose array cannot be changed."""

    @wraps(compute)
    def sealed(self: Any) -> np.ndarray:
        array = compute(self)
        array.setflags(write=False)
        return array

    return cached_property(sealed)


def running(lengths: Ints) -> Ints:
    """Where each of some lists begins, when they stand end to end; and where the last ends."""
    start = np.zeros(len(lengths) + 1, dtype=np.intp)
    np.add.accumulate(lengths, out=start[1:])
    return start


def stretches(begins: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """`running(lengths)`, and the positions in each stretch: begins[i], begins[i] + 1..."""
    start = running(lengths)
    return start, (begins - start[:-1]).repeat(lengths) + np.arange(start[-1])


def lengths_of(start: np.ndarray) -> np.ndarray:
    """The reverse of `running`, along the last axis."""
    return start[..., 1:] - start[..., :-1]


def true_before(mask: Bools, true: Ints, places: Ints) -> Ints:
    """How many entries are true before each of the rising places. `true` lists them all."""
    if len(mask) > 16 * len(places) or len(places) < 200:
        return true.searchsorted(places)
    return running(mask.astype(np.intp)).take(places)  # quicker than so many searches
