"""The questions that a grower may choose from, listed in the order that settles ties."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from trees.data.arrays import Floats
from trees.data.columns import Column
from trees.data.sample import Sample, Sums
from trees.model.questions import (
    Equality,
    Question,
    Subset,
    Threshold,
    threshold_between,
)
from trees.model.subsets import EXHAUSTIVE, ORDERINGS, every_subset, subset_of

Questions = Callable[[Sample], Iterator[Question]]


def standard_questions(cases: Sample) -> Iterator[Question]:
    """CART's standard set: subsets of a nominal attribute, thresholds on any other."""
    return questions_on(cases.columns, cases)


def questions_on(columns: Iterable[Column], cases: Sample) -> Iterator[Question]:
    """The standard questions on just these attributes."""
    for column in columns:
        yield from subsets(cases, column) if column.nominal else thresholds(cases, column)


def equality_questions(cases: Sample) -> Iterator[Question]:
    """One value against the rest for a nominal attribute, thresholds on any other."""
    for column in cases.columns:
        present, _ = cases.by_value(column.name)
        if not column.nominal:
            yield from thresholds(cases, column)
        elif len(present) > 1:
            yield from (Equality(column.name, column.value(code)) for code in present)


def thresholds(cases: Sample, column: Column) -> list[Threshold]:
    """A threshold halfway between each two neighbouring values."""
    values, _ = cases.by_value(column.name)
    return [threshold_between(column, low, high) for low, high in pairwise(values.tolist())]


def subsets(cases: Sample, column: Column) -> list[Subset]:
    """The ways to divide the values present into two groups: all of them, if they are few."""
    codes, _ = cases.by_value(column.name)
    every: Any = every_subset(len(codes)) if 1 < len(codes) <= EXHAUSTIVE else []
    found = ordered_subsets(cases, column) + [subset_of(column, codes, group) for group in every]
    return list(dict.fromkeys(found))  # each once, where it first comes: the ordered ones win ties


def ordered_subsets(cases: Sample, column: Column) -> list[Subset]:
    """The groups that a cut gives, when the values are put in order.

    The best subset is among them if the order is by mean or, with two classes, by class share
    (Breiman et al., theorem 4.5). With more classes and too many values to try every subset,
    one class is set against the rest, as a heuristic.
    """
    codes, counts = cases.by_value(column.name)
    if len(codes) < 2:
        return []
    found = []
    for key in sort_keys(counts, cases.schema.is_regression):
        order = np.argsort(key.round(12), kind="stable")  # rounded so that equal keys tie
        place = order.argsort()  # where each value stands in that order
        found += [subset_of(column, codes, place < cut) for cut in range(1, len(codes))]
    return found


def sort_keys(counts: Any, regression: bool) -> list[Floats]:
    """For each order that is worth trying, a number for each value: its mean, or a class share."""
    if regression:
        sums = Sums(*counts.T)
        means = sums.total / sums.n
        return [(means - means.min()) / (np.ptp(means) or 1)]  # from 0 to 1, whatever y's unit
    totals = counts.sum(axis=0)
    commonest = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]  # of those present
    if len(commonest) == 2:
        tried = commonest[:1]  # the other class would give the same order, backwards
    elif len(counts) > EXHAUSTIVE:  # too many values to try every subset
        tried = commonest[:ORDERINGS]
    else:
        return []
    return [counts[:, j] / counts.sum(axis=1) for j in tried]
