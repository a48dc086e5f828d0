"""Values of a nominal attribute that behave alike share a branch (Quinlan, 1993, chapter 7)."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from math import comb, factorial
from typing import Any, NamedTuple

import numpy as np

from trees.data.arrays import Floats, Ints
from trees.data.columns import Column
from trees.data.sample import Sample
from trees.data.words import in_order
from trees.learners.c45 import Offer, Training, best_ratio, errors, offer_of
from trees.learners.c45_missing import SMALL
from trees.model.grouped import Grouped
from trees.model.impurity import entropy
from trees.model.node import Draft
from trees.model.stopping import PURE

MOST_GROUPS = 16  # more values than this are first pooled by their class shares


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
        branches, where = [group.counts for group in groups], [group.codes for group in groups]
        if training.allows(branches):
            choices = groupings(len(codes), len(groups))
            offers.append(offer_of(column, cases, branches, choices, where))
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
    """A pool for each value. Those of one pool have about the same share of one leading class."""
    shares = counts / counts.sum(axis=1, keepdims=True)
    shares = shares.round(9)  # so that equal shares tie
    label, top = shares.argmax(axis=1), shares.max(axis=1)  # each value's leading class, its share
    # Each leading class gets as many pools as the others: even steps from the least top share up.
    steps = max(1, MOST_GROUPS // len(np.unique(label)))
    span = (top.max() - top.min()) or 1
    step = np.rint((top - top.min()) / span * (steps - 1))
    _, pool = np.unique(label * steps + step, return_inverse=True)  # numbers the pools 0, 1, 2...
    return pool


def join_leaves(node: Draft) -> None:
    """After pruning, let the values whose branches are leaves of one class share a leaf."""
    for child in node.children:
        join_leaves(child)
    if not isinstance(node.question, Grouped):
        return
    joined: dict[Any, tuple[tuple[Any, ...], Draft]] = {}  # the values and child of each new branch
    for values, child in zip(node.question.parts, node.children, strict=True):
        key = child if child.children else child.label  # a subtree is never joined to another
        if key in joined:
            earlier, other = joined[key]
            values, counts = tuple(in_order(earlier + values)), other.counts + child.counts
            child = Draft(counts, child.label, reason=PURE if errors(counts) < SMALL else "pruned")
        joined[key] = values, child
    if len(joined) > 1:
        parts, node.children = zip(*joined.values(), strict=True)
        node.question = Grouped(node.question.attribute, parts)
