"""Naive Bayes: all the attributes count, as if they were independent within each class.

Learning is only counting and averaging. The product for a new case is in `model/bayes.py`.
"""

from collections.abc import Hashable

import numpy as np

from trees.data.arrays import Floats
from trees.data.columns import Column
from trees.data.sample import Sample
from trees.model.bayes import NaiveBayes
from trees.model.likelihoods import Frequencies, Normal, codes, in_units

LEAST_SD = 1e-200  # the density divides by the sd, which rounding could make 0


def learn(cases: Sample, smoothing: float) -> NaiveBayes:
    """P(class), and P(value | class) for each attribute that has something to say."""
    priors = (cases.counts + smoothing) / sum(cases.counts + smoothing)
    of_class = [np.flatnonzero(cases.y == j) for j in range(len(priors))]
    parts: dict[Hashable, Frequencies | Normal] = {}
    for column, x in zip(cases.columns, cases.data, strict=True):
        # Categories are counted. Numbers get a normal curve in each class.
        part = (
            frequencies(column, cases, smoothing)
            if column.values
            else normal([x.take(rows) for rows in of_class])
        )
        if part:
            parts[column.name] = part
    return NaiveBayes(cases.schema, priors, parts)


def frequencies(column: Column, cases: Sample, smoothing: float) -> Frequencies | None:
    """The cases of each class that have each value. None if the value is always missing."""
    value = codes(cases[column.name])  # each case's position in column.values, or -1 if missing
    counts = cases.counts_by(value, len(column.values))  # a row of class counts for each value
    return Frequencies(counts, smoothing) if counts.any() else None


def normal(by_class: list[Floats]) -> Normal | None:
    """The mean and standard deviation of each class's values. None if all values are equal."""
    by_class = [x[~np.isnan(x)] for x in by_class]
    everything = np.concatenate(by_class)
    if len(everything) == 0 or everything.min() == everything.max():
        return None
    # Values are measured in units of the largest finite one, so that no square overflows.
    unit = float(abs(everything).max(initial=0, where=np.isfinite(everything))) or 1.0
    # A class with no known value borrows those of all the classes.
    by_class = [in_units(x if len(x) else everything, unit) for x in by_class]

    means, sds = [], []
    for x in by_class:
        mean = x[0] + (x - x[0]).mean()  # measured from one value, it keeps its last digits
        if x.min() < x.max():
            sd = np.sqrt((x - mean) @ (x - mean) / (len(x) - 1))  # d @ d is the sum of d²
        else:  # a single value has no spread: as in Weka, it gets a sixth of the usual step
            values = in_units(np.unique(everything), unit)
            sd = (values[-1] - values[0]) / (len(values) - 1) / 6
        means.append(mean)
        sds.append(max(sd, LEAST_SD))
    return Normal(np.array(means), np.array(sds), unit)
