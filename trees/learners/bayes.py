"""Naive Bayes: all the attributes count, as if they were independent within each class.

Learning is only counting and averaging. The product for a new case is in `model/bayes.py`.
"""

from collections.abc import Hashable

import numpy as np

from trees.data.arrays import Floats, Ints
from trees.data.columns import Column
from trees.data.sample import Sample
from trees.model.bayes import NaiveBayes
from trees.model.likelihoods import LEAST_SD, Frequencies, Normal, codes, in_own_units


def learn(cases: Sample, smoothing: float) -> NaiveBayes:
    """P(class), and P(value | class) for each attribute that has something to say."""
    priors = (cases.counts + smoothing) / sum(cases.counts + smoothing)
    of_class = [np.flatnonzero(cases.y == j) for j in range(len(priors))]
    parts: dict[Hashable, Frequencies | Normal] = {}
    for column, x in zip(cases.columns, cases.data, strict=True):
        # Categories are counted. Numbers get a normal curve in each class.
        part = frequencies(column, cases, smoothing) if column.values else normal(x, of_class)
        if part:
            parts[column.name] = part
    return NaiveBayes(cases.schema, priors, parts)


def frequencies(column: Column, cases: Sample, smoothing: float) -> Frequencies | None:
    """The cases of each class that have each value. None if the value is always missing."""
    value = codes(cases[column.name])  # each case's position in column.values, or -1 if missing
    counts = cases.counts_by(value, len(column.values))  # a row of class counts for each value
    return Frequencies(counts, smoothing) if counts.any() else None


def normal(x: Floats, of_class: list[Ints]) -> Normal | None:
    """The mean and standard deviation of each class's values. None if all values are equal."""
    x, unit = in_own_units(x)
    known = x[~np.isnan(x)]
    if len(known) == 0 or known.min() == known.max():
        return None
    by_class = [values[~np.isnan(values)] for values in map(x.take, of_class)]
    by_class = [own if len(own) else known for own in by_class]  # a class with none borrows all
    means = [mean(own) for own in by_class]
    # Equal values have no spread. As in Weka, they get a sixth of the mean step between values.
    sds = [sd(own) if own.min() < own.max() else mean_step(known) / 6 for own in by_class]
    return Normal(np.array(means), np.maximum(sds, LEAST_SD), unit)


def mean(x: Floats) -> float:
    return x[0] + (x - x[0]).mean()  # measured from one value, it keeps its last digits


def sd(x: Floats) -> float:
    deviations = x - mean(x)
    return np.sqrt((deviations**2).sum() / (len(x) - 1))


def mean_step(x: Floats) -> float:
    return (x.max() - x.min()) / (len(np.unique(x)) - 1)
