"""C4.5 (Quinlan, 1993), with the details of Weka's J48: choosing splits and growing."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from math import log2
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from trees.api import progress
from trees.api.textbook import deep_recursion
from trees.data.arrays import Bools, Floats
from trees.data.options import check_flag, check_number
from trees.data.sample import Sample, encode
from trees.learners import pessimistic
from trees.learners.fractional import SMALL, branching, divide, errors, leaf, leaf_counts
from trees.learners.scan import Candidate, Scan, candidates
from trees.model.node import Draft
from trees.model.questions import EachValue, Question, Threshold, midpoint
from trees.model.routing import FRACTIONS
from trees.model.stopping import EMPTY, PURE
from trees.model.tree import Tree

NEAR_ENOUGH = 0.001  # a gain this much below the mean is still eligible; so with errors saved


class Offer(NamedTuple):
    """An attribute's best split at a node, scored as C4.5 scores it."""

    split: Candidate
    known: float  # the share of the cases that have a value
    penalty: float  # for having had many splits to choose from
    question: Question | None = None  # if it is not the usual one for the attribute

    @property
    def gain(self) -> float:
        return self.known * self.split.gain - self.penalty

    @property
    def gain_ratio(self) -> float:
        return self.gain / self.split.split_info


Offers = Callable[[Sample, "Training"], list[Offer]]


def c45(X: Any, y: Any, prune: bool = True, confidence: float = 0.25, min_cases: int = 2) -> Tree:
    """The C4.5 tree. A lower `confidence` prunes harder.

    A split must send at least `min_cases` cases down each of two branches.
    """
    check_flag("prune", prune)
    check_number("confidence", confidence, 1e-9, 0.5)
    check_number("min_cases", min_cases, 1, whole=True)
    cases = encode(X, y)
    with deep_recursion(len(cases)), progress.task(len(cases)) as advance:
        root = grow(cases, Training(cases, min_cases, advance), offers)
        if prune:
            root, _ = pessimistic.prune(root, cases, confidence)
    return Tree.from_draft(root, cases.schema, fallback=FRACTIONS)


def grow(cases: Sample, training: "Training", offers: Offers) -> Draft:
    """The unpruned tree for these cases."""
    # 1. Should this node be a leaf?
    if errors(cases.counts) < SMALL:
        return training.leaf(cases, PURE if cases.n else EMPTY)
    if cases.n < 2 * training.min_cases - SMALL:
        return training.leaf(cases, "too few cases")

    # 2. Of the splits with at least the mean gain, which has the best gain ratio?
    best = best_ratio(eligible(offers(cases, training), training))
    if best is None:
        return training.leaf(cases, "no split gains enough")

    # 3. Divide the cases, and do the same for each part.
    question = training.question(best)
    children = [grow(part, training, offers) for part in divide(cases, question)]

    # 4. Keep the subtree only if it makes fewer training errors than a leaf would.
    if sum(map(training_errors, children)) >= errors(cases.counts) - NEAR_ENOUGH:
        return leaf(cases, "splitting saved no errors")
    return branching(cases, question, children, best.gain)


def offers(cases: Sample, training: "Training") -> list[Offer]:
    """An offer from each attribute that can make one."""
    found = [offer_of(split, cases, training) for split in best_splits(cases, training)]
    return [offer for offer in found if offer]


def best_splits(cases: Sample, training: "Training") -> list[Candidate]:
    """For each attribute, a branch for each value, or the allowed threshold with most gain."""
    return candidates(cases, "entropy", training.allowed_cuts, tie=SMALL)


def offer_of(split: Candidate, cases: Sample, training: "Training") -> Offer | None:
    """The split as an offer, if it sends enough cases down each of two branches."""
    if not training.allows(split.sizes):
        return None
    known = sum(split.sizes) / cases.n
    if split.column.nominal:
        return Offer(split, known, penalty=0.0)
    # Naming one of many thresholds takes log2(cuts) bits, which the gain must pay (Quinlan, 1996).
    offer = Offer(split, known, penalty=log2(split.cuts) / cases.n)
    return offer if offer.gain > SMALL else None


def eligible(offers: list[Offer], training: "Training") -> list[Offer]:
    """The offers with at least the mean gain: a tiny split information must not win alone."""
    ordinary = [offer for offer in offers if offer.split.column.name not in training.many_valued]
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


def training_errors(node: Draft) -> float:
    """The training cases that the subtree gets wrong."""
    return sum(map(errors, leaf_counts(node)))


@dataclass(frozen=True)
class Training:
    """What every node needs to know of the whole training set, and J48's finer rules."""

    cases: Sample
    min_cases: float
    advance: progress.Advance = lambda _: None

    def leaf(self, cases: Sample, reason: str) -> Draft:
        """A leaf, whose cases count as work done."""
        self.advance(cases.n)
        return leaf(cases, reason)

    def allows(self, sizes: list[float]) -> bool:
        """Whether two of these branches have enough cases."""
        return len(sizes) > 1 and sorted(sizes)[-2] > self.min_cases - SMALL

    def allowed_cuts(self, attributes: list[int], found: Scan) -> Bools:
        """The thresholds that leave enough cases on each side, between values far enough apart."""
        left = found.left.sum(axis=0)
        known = left[:, -1:]
        tenth_of_a_class = 0.1 * known / len(self.cases.schema.classes)
        least = np.maximum(np.minimum(tenth_of_a_class, 25), self.min_cases) - SMALL
        cuts = found.is_cut & (left > least) & (left < known - least)
        apart, values = cuts.copy(), found.values
        apart[:, :-1] &= values[:, :-1] + self.resolution[attributes, None] < values[:, 1:]
        return apart | cuts & ~apart.any(axis=1, keepdims=True)  # unless there are no others

    def question(self, offer: Offer) -> Question:
        """The offer's question. A threshold is the largest training value up to the midpoint."""
        column = offer.split.column
        if column.nominal:
            return offer.question or EachValue(column.name, column.values)
        values = self.sorted[self.cases.schema.index(column.name)]
        value = values[values.searchsorted(midpoint(*offer.split.between), "right") - 1]
        return Threshold(column.name, column.value(value + 0.0))  # never -0

    @cached_property
    def sorted(self) -> Floats:
        return np.sort(self.cases.data, axis=1)

    @cached_property
    def resolution(self) -> Floats:
        """J48 does not cut between values within 0.00001. On a column that small, we go finer."""
        with np.errstate(invalid="ignore"):  # a column may hold nothing but inf
            span = np.fmax.reduce(self.sorted, axis=1) / 1000 - self.sorted[:, 0] / 1000
        return np.fmin(1e-5, span)

    @cached_property
    def many_valued(self) -> set[Hashable]:
        """The nominal attributes with so many values that their gain would distort the mean."""
        many = 0.3 * len(self.cases)
        return {c.name for c in self.cases.columns if c.nominal and len(c.values) >= many}


def c45_splits(X: Any, y: Any, min_cases: int = 2) -> pd.DataFrame:
    """The calculation at one node: each usable attribute's offer, and the one that C4.5 takes."""
    check_number("min_cases", min_cases, 1, whole=True)
    cases = encode(X, y)
    training = Training(cases, min_cases)
    found = offers(cases, training)
    allowed = eligible(found, training)
    names, best = {offer.split.column.name for offer in allowed}, best_ratio(allowed)
    columns: dict[str, list[Any]] = {
        "question": [training.question(offer) for offer in found],
        "known": [offer.known for offer in found],
        "raw_gain": [offer.split.gain for offer in found],
        "penalty": [offer.penalty for offer in found],
        "gain": [offer.gain for offer in found],
        "split_info": [offer.split.split_info for offer in found],
        "gain_ratio": [offer.gain_ratio for offer in found],
        "eligible": [offer.split.column.name in names for offer in found],
        "best": [offer is best for offer in found],
    }
    return pd.DataFrame(columns)
