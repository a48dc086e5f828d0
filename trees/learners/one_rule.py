"""1R: the one attribute whose rules make fewest errors (Holte, 1993)."""

from collections.abc import Hashable, Mapping

import numpy as np

from trees.data.arrays import Ints
from trees.data.columns import Column
from trees.data.sample import Sample
from trees.model.one_rule import Buckets


def fewest_errors(buckets: Mapping[Hashable, Buckets]) -> Hashable:
    """The attribute that 1R chooses. A tie goes to the first."""
    return min(buckets, key=lambda attribute: buckets[attribute].errors)


def buckets_of(column: Column, cases: Sample, min_bucket: int) -> Buckets:
    """A bucket for each value or each interval of the attribute, and one for missing values."""
    values, counts = cases.by_value(column.name)  # the class counts at each value, rising
    missing = cases.counts - counts.sum(axis=0)
    between = []  # for each breakpoint, the value below it and the value above it
    if not column.nominal and len(values):
        starts = intervals(counts, min_bucket)
        counts = np.add.reduceat(counts, starts)  # add up the counts from each start to the next
        between = [(values[start - 1], values[start]) for start in starts[1:]]
    if missing.any():
        counts = np.vstack([counts, missing])
    pairs = np.reshape(between, (-1, 2))  # two columns, even if there is no breakpoint
    return Buckets(counts, pairs, bool(missing.any()))


def intervals(counts: Ints, min_bucket: int) -> list[int]:
    """The position of each interval's first value, from the class counts at the rising values."""
    # 1. Close an interval when it has enough cases of its class, and the next value has another.
    starts = [0]
    labels = []
    bucket = counts[0].tolist()
    for i in range(1, len(counts)):
        here = counts[i].tolist()
        if max(bucket) >= min_bucket and majority(here) != majority(bucket):
            starts.append(i)
            labels.append(majority(bucket))
            bucket = here
        else:
            bucket = [a + b for a, b in zip(bucket, here, strict=True)]
    labels.append(majority(bucket))
    # 2. Join the neighbours that predict the same class.
    return [start for k, start in enumerate(starts) if k == 0 or labels[k] != labels[k - 1]]


def majority(counts: list[int]) -> int:
    """The position of the class with most cases. A tie goes to the first."""
    return counts.index(max(counts))
