"""The splits of ID3, C4.5 and C5.0, scored for all the attributes of several nodes at once.

Nearly all the time at a small node is NumPy's fixed cost, which the nodes of a batch share.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from trees.data.arrays import Bools, Floats
from trees.data.columns import Column
from trees.data.sample import Sample
from trees.fast.criteria import PURITIES, n_log_n
from trees.fast.multiway.tallies import Batch, ValueCounts
from trees.fast.ranked import Ranked
from trees.model.impurity import TOLERANCE
from trees.model.node import Draft
from trees.model.questions import Question

BLOCK = 100_000  # counts made in one step: enough to keep NumPy busy, few enough for the cache

Purity = Callable[[Floats], Floats]  # from class counts to -n i(t): the higher, the purer
Choice = tuple[Question, float] | None  # a node's question and its score


def grow_in_batches(
    cases: Sample,
    leaf: Callable[[Sample], Draft],
    choose: Callable[[list[Sample]], list[Choice]],
    divide: Callable[[Sample, Question], list[Sample]],
    no_choice: str,
    advance: Callable[[float], None],
) -> Draft:
    """A learner's own steps, in an order that lets it `choose` for many nodes together.

    Each node begins as a `leaf`, and is searched unless that has a reason to be one.
    """
    waiting: list[tuple[Draft, Sample]] = []

    def begin(part: Sample) -> Draft:
        node = leaf(part)
        if node.reason:
            advance(part.n)
        else:
            waiting.append((node, part))
        return node

    root = begin(replace(cases, rows=np.arange(len(cases))))
    while waiting:
        batch, room = [], BLOCK
        while waiting and room > 0:
            batch.append(waiting.pop())
            room -= batch[-1][1].data.size
        for (node, here), choice in zip(batch, choose([part for _, part in batch]), strict=True):
            if choice:
                node.question, node.gain = choice
                node.children = [begin(part) for part in divide(here, choice[0])]
            else:
                node.reason = no_choice
                advance(here.n)
    return root


class Branches(NamedTuple):
    """One split for each list of a ValueCounts."""

    purity: Floats  # summed over the branches
    size_bits: Floats  # n log2 n, summed over the branches
    naming_bits: Floats  # log2 of the number of splits that it was chosen from
    allowed: Bools
    where: list[Any]  # the values around the threshold, the groups, or None


class Scores(NamedTuple):
    """Each attribute's best split at each node. Every array is [node, attribute]."""

    known: Floats  # the share of the cases that have a value
    gain: Floats  # among those cases
    gain_with_missing: Floats  # among all the cases, if missing values have their own branch
    split_info: Floats  # likewise
    penalty: Floats  # the naming bits for each case
    allowed: Floats  # 1 or 0
    between: np.ndarray  # as in a C4.5 offer, or None
    groups: np.ndarray

    def most_informative(self, by_ratio: bool) -> dict[int, tuple[int, float]]:
        """ID3's choice at each node that has one: the first best attribute, and its score."""
        useful = self.split_info > 0
        scores = self.gain_with_missing / np.where(useful & by_ratio, self.split_info, 1)
        top = scores.max(axis=1, keepdims=True, where=useful, initial=0)
        best = np.argwhere(useful & (scores >= top - TOLERANCE)).tolist()
        return {k: (a, scores[k, a]) for k, a in reversed(best)}

    def offers(self, columns: tuple[Column, ...], tie: float) -> Iterator[Iterator[tuple]]:
        """For each node, the fields of each offer that C4.5 gets there."""
        gain = self.known * self.gain - self.penalty
        made = (self.allowed > 0) & ((gain > tie) | np.array([c.nominal for c in columns], bool))
        scores = gain, self.split_info, self.known, self.gain, self.penalty
        fields = (field.tolist() for field in (made, *scores, self.between, self.groups))
        for which, *row in zip(*fields, strict=True):
            yield compress(zip(columns, *row, strict=True), which)


def each_value(tally: ValueCounts, purity: Purity, least: float = 0) -> Branches:
    """A branch for each value. It is allowed if two branches have more than `least` cases."""
    sizes, lists = tally.counts.sum(axis=0), len(tally.starts)
    after, bits = tally.total(purity(tally.counts)), tally.total(n_log_n(sizes))
    return Branches(after, bits, np.zeros(lists), tally.total(sizes > least) >= 2, [None] * lists)


def best_threshold(
    tally: ValueCounts,
    purity: Purity,
    attributes: list[int],
    tie: float = TOLERANCE,
    least_side: Callable[[Floats], Floats] | None = None,
    resolution: Floats | None = None,
) -> Branches:
    """The allowed threshold with the purest sides: the lowest, among gains within `tie`.

    C4.5 wants more than `least_side(known)` cases on each side and, unless there are no such
    thresholds, values further apart than their attribute's `resolution`.
    """
    values, last = tally.values, tally.starts + tally.lengths - 1
    running = tally.counts.cumsum(axis=1)
    at_end = running[:, last]
    left = running - tally.spread(np.column_stack([0 * at_end[:, 0], at_end[:, :-1]]))
    right = tally.spread(at_end) - running
    is_cut = np.append(values[:-1] < values[1:], False)
    is_cut[last] = False
    if least_side and resolution is not None:
        least = tally.spread(least_side(tally.known.sum(axis=0)))
        is_cut &= (left.sum(axis=0) > least) & (right.sum(axis=0) > least)
        step = tally.spread(resolution[attributes].repeat(len(last) // len(attributes)))
        apart = is_cut & np.append(values[:-1] + step[:-1] < values[1:], False)
        is_cut = apart | is_cut & tally.spread(~np.logical_or.reduceat(apart, tally.starts))

    # A list with no threshold gets its last place, which leaves every case on the left.
    score = np.where(is_cut, purity(left) + purity(right), -np.inf)
    enough = np.maximum.reduceat(score, tally.starts) - tie * tally.n
    is_best = is_cut & (score >= tally.spread(enough))
    is_best[last] = True
    places = np.flatnonzero(is_best)
    best, cuts = places[places.searchsorted(tally.starts)], tally.total(is_cut)

    sides = np.stack([left[:, best], right[:, best]], axis=1)
    around = zip(values[best].tolist(), values.take(best + 1, mode="clip").tolist(), strict=True)
    after, bits = purity(sides).sum(axis=0), n_log_n(sides.sum(axis=0)).sum(axis=0)
    return Branches(after, bits, np.log2(cuts.clip(min=1)), cuts > 0, list(around))


def best_splits(
    nodes: list[Sample],
    ranked: Ranked,
    impurity: str,
    nominal: Callable[[ValueCounts, Purity], Branches] = each_value,
    numeric: Callable[[ValueCounts, Purity, list[int]], Branches] = best_threshold,
) -> Scores:
    """The scores of the splits that `nominal` and `numeric` find. By default they are ID3's."""
    batch = Batch(nodes, ranked)
    columns = nodes[0].columns
    purity = PURITIES[impurity]
    scores = np.empty((6, len(columns), len(nodes)))
    between, groups = np.empty((2, len(columns), len(nodes)), dtype=object)
    step = max(1, BLOCK // (len(batch.rows) * batch.classes))
    for is_nominal, where in [(True, groups), (False, between)]:
        alike = [a for a, column in enumerate(columns) if column.nominal == is_nominal]
        for block in (alike[start : start + step] for start in range(0, len(alike), step)):
            tally = batch.tally(block)
            split = nominal(tally, purity) if is_nominal else numeric(tally, purity, block)
            scores[:, block] = _scores(split, tally, purity).reshape(6, len(block), -1)
            where[block] = np.fromiter(split.where, object).reshape(len(block), -1)
    known, gain, with_missing, split_info, penalty, allowed = scores.transpose(0, 2, 1)
    return Scores(known, gain, with_missing, split_info, penalty, allowed, between.T, groups.T)


def _scores(split: Branches, tally: ValueCounts, purity: Purity) -> Floats:
    n, known, missing = tally.n, tally.known.sum(axis=0), tally.missing.sum(axis=0)
    gain = (split.purity - purity(tally.known)) / np.maximum(known, TOLERANCE)
    with_missing = (split.purity + purity(tally.missing) - purity(tally.known + tally.missing)) / n
    split_info = (n_log_n(n) - split.size_bits - n_log_n(missing)) / n
    gains = np.array([gain, with_missing, split_info])
    gains[gains < TOLERANCE / 10] = 0
    return np.array([known / n, *gains, split.naming_bits / n, split.allowed])
