"""The class counts at every value of many nodes, from one sort of whole numbers."""

from typing import NamedTuple

import numpy as np

from trees.data.arrays import Floats, Ints
from trees.data.sample import Sample
from trees.fast.ranked import Ranked


class ValueCounts(NamedTuple):
    """Lists of rising values, end to end: one for each attribute at each node. NaN is first."""

    values: Floats
    counts: Floats  # [class, value]; 0 for NaN
    starts: Ints  # [list]
    lengths: Ints
    known: Floats  # [class, list]: the cases that have a value
    missing: Floats
    n: Floats  # [list]: all the node's cases

    def total(self, per_value: np.ndarray) -> np.ndarray:
        """The sum over each list."""
        return np.add.reduceat(per_value, self.starts, axis=-1, dtype=float)

    def spread(self, per_list: np.ndarray) -> np.ndarray:
        """Each list's entry, repeated for each of its values."""
        return per_list.repeat(self.lengths, axis=-1)


class Batch:
    """The cases of several nodes, end to end. A part of the table must know its `rows`."""

    def __init__(self, nodes: list[Sample], ranked: Ranked) -> None:
        sizes = np.array([len(cases) for cases in nodes])
        self.ranked = ranked
        self.firsts = sizes.cumsum() - sizes
        self.rows = np.concatenate([np.arange(len(c)) if c.rows is None else c.rows for c in nodes])
        self.node = np.arange(len(nodes), dtype=np.int64).repeat(sizes)
        self.weights = None
        if any(cases.weights is not None for cases in nodes):
            self.weights = np.concatenate([cases.each_weight for cases in nodes])
        # Each node numbers only the classes that it has, which are few once the tree is deep.
        place = (np.array([cases.counts for cases in nodes]) > 0).cumsum(axis=1)
        self.y = place[self.node, np.concatenate([cases.y for cases in nodes])] - 1
        self.classes = int(place.max())

    def tally(self, attributes: list[int]) -> ValueCounts:
        """The class counts at each value, for the first attribute at every node, and so on."""
        n = len(self.rows)
        case_bits, value_bits = n.bit_length(), len(self.ranked.values).bit_length()

        # One key holds the node, the value and the case, in the order in which they are sorted.
        keys = np.array([self.ranked.ranks[a].take(self.rows) for a in attributes], dtype=np.int64)
        keys += self.ranked.first[attributes, None]
        keys <<= case_bits
        keys += (self.node << value_bits + case_bits) + np.arange(n)
        keys.sort(axis=1)
        case = (keys.ravel() & (1 << case_bits) - 1).astype(np.intp, copy=False)
        keys = keys.ravel() >> case_bits

        is_new = np.append(True, keys[1:] != keys[:-1])
        values = self.ranked.values[keys.compress(is_new) & (1 << value_bits) - 1]
        place = is_new.cumsum() - 1
        weights = None if self.weights is None else self.weights.take(case)
        cells = self.y.take(case) * len(values) + place
        counts = np.bincount(cells, weights, self.classes * len(values)).astype(float, copy=False)
        counts = counts.reshape(self.classes, -1)

        starts = place.reshape(-1, n)[:, self.firsts].ravel()
        lengths = np.append(starts[1:], len(values)) - starts
        missing = counts[:, starts] * np.isnan(values[starts])
        counts[:, starts] -= missing
        known = np.add.reduceat(counts, starts, axis=1)
        sizes = (known + missing).sum(axis=0)
        return ValueCounts(values, counts, starts, lengths, known, missing, sizes)
