"""Counting and scoring many given splits of one node at once."""

from collections.abc import Hashable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any

import numpy as np

from trees.data.arrays import Floats
from trees.data.sample import Sample
from trees.fast.criteria import PURITIES, Criterion
from trees.model.impurity import Impurity, twoing
from trees.model.questions import Nominal, Threshold


def runs(candidates: list[Any], cases: Sample) -> Iterator[tuple[list[Any], Floats]]:
    """Each run of like splits on one attribute, with its counts[class, branch, split]."""
    for (kind, name), group in groupby(candidates, attrgetter("__class__", "attribute")):
        if kind is Threshold:
            values, counts = cases.by_value(name)
            run = list(group)
            below = values.searchsorted([each.limit(cases) for each in run], "right")
            yield run, both_sides(counts).T[:, :, below]
            continue
        alike = tallied(cases, name) if issubclass(kind, Nominal) else cases
        for _, same_shape in groupby(group, lambda question: len(question.answers)):
            run = list(same_shape)
            yield run, np.array([question.counts(alike) for question in run]).T


def both_sides(by_value: Floats) -> Floats:
    """[k, side, class]: the counts of the k lowest values and of the others, from k = 0."""
    left = np.insert(by_value, 0, 0, axis=0).cumsum(axis=0)
    return np.stack([left, left[-1] - left], axis=1)


def tallied(cases: Sample, name: Hashable) -> Sample:
    """One weighted case for all those with the same class and the same value of the attribute."""
    kinds = np.nan_to_num(cases[name], nan=-1) * len(cases.counts) + cases.y
    _, first, many = np.unique(kinds, return_index=True, return_counts=True)
    return cases.take(first).with_weights(many.astype(float))


def scores(counts: Floats, n: int, measure: Impurity | None) -> Floats:
    """The impurity left, the gain and the split information of each split of n cases."""
    criterion, sizes = Criterion(measure or "twoing"), counts.sum(axis=0)
    known = sizes.sum(axis=0).clip(min=1e-300)
    split_info = -PURITIES["entropy"](sizes) / known
    if measure is None:
        twoing(counts[:, :, 0].T)  # refuses splits that do not have two branches
        return np.array([np.nan * known, criterion.merit(counts) / n, split_info])
    assert criterion.purity is not None
    nodes = counts.sum(axis=1)  # the cases that can answer; the same for most splits of a run
    fall = criterion.purity(counts).sum(axis=0) - criterion.purity(nodes)
    is_new = np.append(True, abs(np.diff(nodes)).max(axis=0) > 1e-9)
    before = np.array([measure(node) if any(node) else 0 for node in nodes.T[is_new].tolist()])
    return np.array([before[is_new.cumsum() - 1] - fall / known, fall / n, split_info])
