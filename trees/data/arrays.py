"""The three kinds of array that the package passes around, and lists of lists as arrays."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]


def running(lengths: Ints) -> Ints:
    """Where each of some lists begins, when they stand end to end; and where the last ends."""
    start = np.zeros(len(lengths) + 1, dtype=np.intp)
    lengths.cumsum(out=start[1:])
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
