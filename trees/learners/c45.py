"""C4.5 (Quinlan, 1993): choosing a split by its gain ratio, and growing the tree.

The finer rules are those of Weka's J48. They are together at the end, in `Training`.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import log2
from typing import NamedTuple

import numpy as np

from trees.data.arrays import Floats
from trees.data.columns import Column
from trees.data.sample import Sample
from trees.learners.c45_missing import SMALL, divide
from trees.learners.scan import scan
from trees.learners.textbook import majority_label
from trees.model.impurity import entropy, gain
from trees.model.node import Draft
from trees.model.questions import EachValue, Grouped, Question, Threshold, midpoint
from trees.model.stopping import EMPTY, PURE

NEAR_ENOUGH = 0.001  # a gain this much below the mean is still eligible; so with errors saved
RESOLUTION = 1e-5  # J48 does not cut between values that are closer than this
NO_GAIN = "no split gains enough"

Branches = list[list[float]]  # the class counts of each


class Offer(NamedTuple):
    """An attribute's best split at a node."""

    column: Column
    gain: float  # known × raw_gain − penalty
    split_info: float  # missing values count as one more branch
    known: float  # the share of the cases that have a value
    raw_gain: float  # among those cases
    penalty: float  # for having had many splits to choose from
    between: tuple[float, float] | None = None  # for a number: the values around the threshold
    groups: Iterable[Iterable[float]] | None = None  # in C5.0: the codes on each branch

    @property
    def gain_ratio(self) -> float:
        return self.gain / self.split_info


def grow(cases: Sample, training: "Training") -> Draft:
    """The unpruned tree for these cases."""
    # 1. Should this node be a leaf?
    if reason := training.reason_to_stop(cases):
        return leaf(cases, reason)
    # 2. Of the splits with at least the mean gain, which has the best gain ratio?
    best = best_ratio(eligible(offers(cases, training), training))
    if best is None:
        return leaf(cases, NO_GAIN)
    # 3. Divide the cases, and do the same for each part.
    question = training.question(best)
    children = [grow(part, training) for part in divide(cases, question)]
    return branching(cases, question, children, best.gain)


def offers(cases: Sample, training: "Training") -> list[Offer]:
    """An offer from each attribute that can make one."""
    found = [
        (training.by_category if column.nominal else by_threshold)(column, cases, training)
        for column in cases.columns
    ]
    return [offer for offer in found if offer]


def by_value(column: Column, cases: Sample, training: "Training") -> Offer | None:
    """A branch for each value."""
    branches = cases.by_value(column.name)[1].tolist()
    return offer_of(column, cases, branches) if training.allows(branches) else None


def by_threshold(column: Column, cases: Sample, training: "Training") -> Offer | None:
    """The allowed threshold with the largest gain, if that is more than its penalty."""
    cuts = training.allowed_cuts(column, cases)
    if not cuts:
        return None
    # As in `offer_of`, a gain is scaled by the share of the cases that have a value.
    gains = {between: gain(sides) * np.sum(sides) / cases.n for between, sides in cuts.items()}
    top = max(gains.values())
    best = next(between for between in cuts if gains[between] >= top - SMALL)
    offer = offer_of(column, cases, cuts[best], len(cuts))._replace(between=best)
    return offer if offer.gain > SMALL else None


def offer_of(column: Column, cases: Sample, branches: Branches, choices: int = 1) -> Offer:
    """The scores of a split whose branches have these class counts."""
    sizes = [sum(counts) for counts in branches]
    known = sum(sizes) / cases.n
    raw_gain = gain(branches)
    split_info = entropy([*sizes, max(cases.n - sum(sizes), 0)])
    penalty = log2(choices) / cases.n  # the bits that name the one chosen (Quinlan, 1996)
    return Offer(column, known * raw_gain - penalty, split_info, known, raw_gain, penalty)


def eligible(offers: list[Offer], training: "Training") -> list[Offer]:
    """The offers with at least the mean gain: a tiny split information must not win alone."""
    ordinary = [offer for offer in offers if offer.column.name not in training.many_valued]
    gains = [offer.gain for offer in ordinary or offers]
    mean = sum(gains) / len(gains) if gains else 0.0
    return [offer for offer in offers if offer.gain >= mean - NEAR_ENOUGH]


def best_ratio(offers: list[Offer]) -> Offer | None:
    """The first offer with the highest gain ratio, if it gains anything."""
    best, ratio = None, 0.0
    for offer in offers:
        if offer.gain_ratio > ratio + SMALL:
            best, ratio = offer, offer.gain_ratio
    return best


def leaf(cases: Sample, reason: str) -> Draft:
    """A leaf that gives these cases their majority class."""
    return Draft(cases.counts.astype(float), majority_label(cases.counts), reason=reason)


def branching(cases: Sample, question: Question, children: list[Draft], gain: float) -> Draft:
    """An internal node for these cases."""
    return Draft(cases.counts.astype(float), majority_label(cases.counts), question, children, gain)


def errors(counts: Floats) -> float:
    """The cases that are not of the majority class."""
    amounts = counts.tolist()
    return sum(amounts) - max(amounts)


@dataclass(frozen=True)
class Training:
    """What every node needs to know of the whole training set, and J48's finer rules."""

    cases: Sample
    min_cases: float
    by_category: Callable[[Column, Sample, "Training"], Offer | None] = by_value

    def reason_to_stop(self, cases: Sample) -> str:
        if errors(cases.counts) < SMALL:
            return PURE if cases.n else EMPTY
        return "too few cases" if cases.n < 2 * self.min_cases - SMALL else ""

    def allows(self, branches: Branches) -> bool:
        """Whether two of these branches have enough cases."""
        return sum(sum(counts) > self.min_cases - SMALL for counts in branches) >= 2

    def least_side(self, known: Floats) -> Floats:
        """What a threshold must leave on each side: a tenth of a class's share, up to 25 cases."""
        tenth = 0.1 * known / len(self.cases.schema.classes)
        return np.maximum(np.minimum(tenth, 25), self.min_cases) - SMALL

    def allowed_cuts(self, column: Column, cases: Sample) -> dict[tuple[float, float], Branches]:
        """From the two values around each allowed threshold to the class counts of its sides."""
        values, counts = cases.by_value(column.name)
        least = self.least_side(counts.sum())
        cuts: dict[tuple[float, float], Branches] = {}
        for between, (_, sides) in zip(pairwise(values.tolist()), scan(cases, column), strict=True):
            if min(map(sum, sides)) > least:
                cuts[between] = sides
        step = self.resolution[cases.schema.index(column.name)]
        apart = {(low, high): sides for (low, high), sides in cuts.items() if low + step < high}
        return apart or cuts  # a cut between very close values is a last resort

    def question(self, offer: Offer) -> Question:
        """The offer's question. A threshold is the largest training value up to the midpoint."""
        column = offer.column
        if offer.groups:
            groups = sorted(sorted(map(int, codes)) for codes in offer.groups)  # as column.values
            return Grouped(column.name, tuple(tuple(column.values[c] for c in g) for g in groups))
        if not offer.between:
            return EachValue(column.name, column.values)
        values = self.sorted[self.cases.schema.index(column.name)]
        first_above = values.searchsorted(midpoint(*offer.between), "right")
        value = values[first_above - 1] + 0.0  # adding 0 turns -0.0 into 0.0, which prints better
        return Threshold(column.name, column.value(value))

    @cached_property
    def sorted(self) -> Floats:
        """A row for each attribute: its training values, rising, with the missing ones last."""
        return np.sort(self.cases.data, axis=1)

    @cached_property
    def resolution(self) -> Floats:
        """For each attribute, RESOLUTION, or a thousandth of its range if that is less."""
        lowest = self.sorted[:, 0]
        highest = np.fmax.reduce(self.sorted, axis=1)  # fmax and fmin pass over NaN
        with np.errstate(invalid="ignore"):  # a column may hold nothing but inf
            thousandth = highest / 1000 - lowest / 1000  # subtracting first could overflow
        return np.fmin(RESOLUTION, thousandth)

    @cached_property
    def many_valued(self) -> set[Hashable]:
        """The nominal attributes with so many values that their gain would distort the mean."""
        many = 0.3 * len(self.cases)
        return {c.name for c in self.cases.columns if c.nominal and len(c.values) >= many}
