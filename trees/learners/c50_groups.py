"""Values of a nominal attribute that behave alike share a branch (Quinlan, 1993, chapter 7)."""

from collections.abc import Hashable, Iterator
from functools import cache
from itertools import combinations
from math import comb, factorial
from typing import NamedTuple

import numpy as np

from trees.data.arrays import Floats, Ints
from trees.data.columns import Column
from trees.data.sample import Sample
from trees.data.words import in_order
from trees.learners.c45 import Offer, Training, best_ratio, errors, offer_of
from trees.learners.c45_missing import SMALL
from trees.model.impurity import entropy
from trees.model.node import Draft
from trees.model.questions import Grouped
from trees.model.stopping import PURE

MOST_GROUPS = 16  # more values than this are first pooled by their class shares

Values = tuple[Hashable, ...]  # those that share a branch


class Group(NamedTuple):
    """Some values, by their codes, and the class counts of their cases."""

    codes: list[float]
    counts: Floats


def by_groups(column: Column, cases: Sample, training: Training) -> Offer | None:
    """Of the groupings that `mergers` gives, the one with the best gain ratio."""
    codes, counts = cases.by_value(column.name)
    pool = pools(counts) if len(codes) > MOST_GROUPS else np.arange(len(codes))
    start = [Group(list(codes[pool == k]), counts[pool == k].sum(axis=0)) for k in np.unique(pool)]
    offers = []
    for groups in mergers(start):
        branches = [group.counts.tolist() for group in groups]
        if training.allows(branches):
            offer = offer_of(column, cases, branches, groupings(len(codes), len(groups)))
            offers.append(offer._replace(groups=[group.codes for group in groups]))
    return best_ratio(offers)


def mergers(groups: list[Group]) -> Iterator[list[Group]]:
    """Ever fewer groups, down to two. Each step merges the pair that loses least information."""
    while len(groups) >= 2:
        yield groups
        a, b = min(combinations(groups, 2), key=lambda pair: loss(*pair))
        merged = Group(a.codes + b.codes, a.counts + b.counts)
        groups = [merged if group is a else group for group in groups if group is not b]


def loss(a: Group, b: Group) -> float:
    """The bits lost by merging two groups, rounded so that equal losses tie."""
    both, first, second = (n.sum() * entropy(n) for n in (a.counts + b.counts, a.counts, b.counts))
    return round(both - first - second, 9)


@cache
def groupings(values: int, groups: int) -> int:
    """The ways to divide so many values into so many groups (a Stirling number)."""
    # Count the ways to fill numbered groups with none left empty, by inclusion and exclusion.
    ways = sum((-1) ** i * comb(groups, i) * (groups - i) ** values for i in range(groups))
    return ways // factorial(groups)  # the order of the groups does not matter


def pools(counts: Floats) -> Ints:
    """A pool for each value, numbered from 0. The values of one pool have like class shares."""
    shares = (counts / counts.sum(axis=1, keepdims=True)).round(9)  # so that equal shares tie
    # 1. Values with different majority classes are kept apart. Each class gets as many pools.
    majority = shares.argmax(axis=1)
    pools_each = max(1, MOST_GROUPS // len(set(majority)))
    # 2. Grade the values by the share of their majority, from 0 for the least to 1 for the most.
    share = shares.max(axis=1)
    grade = (share - share.min()) / (np.ptp(share) or 1)
    # 3. A class's pools stand at even steps from 0 to 1, and each value joins the nearest.
    nearest = np.rint(grade * (pools_each - 1))
    return np.unique(majority * pools_each + nearest, return_inverse=True)[1]


def join_leaves(node: Draft) -> Draft:
    """The pruned subtree, in which values whose branches are leaves of one class share a leaf."""
    children = [join_leaves(child) for child in node.children]
    question = node.question
    if isinstance(question, Grouped):
        branches: dict[Hashable, tuple[Values, Draft]] = {}
        for values, child in zip(question.parts, children, strict=True):
            key = child if child.children else child.label  # a subtree is never joined to another
            if key in branches:
                values, child = join(*branches[key], values, child)
            branches[key] = values, child
        if len(branches) > 1:
            question = Grouped(question.attribute, tuple(values for values, _ in branches.values()))
            children = [child for _, child in branches.values()]
    return Draft(node.counts, node.label, question, children, node.gain, node.reason)


def join(values: Values, leaf: Draft, more_values: Values, other: Draft) -> tuple[Values, Draft]:
    """One branch in place of two that end in leaves of the same class."""
    counts = leaf.counts + other.counts
    reason = PURE if errors(counts) < SMALL else "pruned"
    return tuple(in_order(values + more_values)), Draft(counts, leaf.label, reason=reason)
