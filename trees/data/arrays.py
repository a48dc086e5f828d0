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
