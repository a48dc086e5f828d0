"""1R: the one attribute whose rules make fewest errors (Holte, 1993)."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from trees.api import progress
from trees.data.arrays import Floats, Ints
from trees.data.columns import Column
from trees.data.options import check_number
from trees.data.sample import Sample, encode
from trees.data.words import tally
from trees.learners.scan import scan
from trees.model.impurity import gain
from trees.model.node import Draft
from trees.model.questions import EachValue, Intervals, Question, threshold_between
from trees.model.routing import STAY
from trees.model.stopping import NO_QUESTION, PURE
from trees.model.tree import Tree


@dataclass(frozen=True, eq=False)
class Buckets:
    """The cases, divided by one attribute. Each bucket's rule gives its majority class."""

    counts: Ints  # [bucket, class]
    between: Floats  # [breakpoint, 2]: the values on each side; no rows if it is nominal
    missing: bool  # whether the last bucket holds the missing values

    @property
    def errors(self) -> int:
        return int(self.counts.sum() - self.counts.max(axis=1).sum())


def one_rule(X: Any, y: Any, min_bucket: int = 3) -> "OneRule":
    """The 1R classifier. A tie between attributes goes to the first column.

    A numeric attribute is cut into intervals that each hold at least `min_bucket` cases of
    their leading class. A missing value is a value of its own.
    """
    check_number("min_bucket", min_bucket, 1, whole=True)
    cases = encode(X, y)
    with progress.task(len(cases.columns)) as advance:
        buckets = {}
        for column in cases.columns:
            buckets[column.name] = buckets_of(cases, column, min_bucket)
            advance(1)
    if buckets:
        best = fewest_errors(buckets)
        root = stump(buckets[best], cases.schema[best])
    else:
        root = leaf(cases.counts, NO_QUESTION)
    return OneRule.from_draft(root, cases.schema, fallback=STAY, buckets=buckets)  # type: ignore[return-value]


def fewest_errors(buckets: Mapping[Hashable, Buckets]) -> Hashable:
    """The attribute that 1R chooses."""
    return min(buckets, key=lambda attribute: buckets[attribute].errors)


def buckets_of(cases: Sample, column: Column, min_bucket: int) -> Buckets:
    """A bucket for each value or each interval of the attribute, and one for missing values."""
    if column.nominal:
        values, counts = cases.by_value(column.name)
        between = np.empty((0, 2))
    else:
        values, below = running_counts(cases, column)
        starts = breakpoints(below, min_bucket)
        counts = np.diff(below[:, [0, *starts, -1]]).T
        between = np.column_stack([values[starts - 1], values[starts]])
    missing = cases.counts - counts.sum(axis=0)
    counts = np.vstack([counts, missing])
    return Buckets(counts[counts.any(axis=1)], between, bool(missing.any()))


def breakpoints(below: Ints, min_bucket: int) -> Ints:
    """Where new intervals begin. below[class, i] counts the cases below the i-th value."""
    n = below.shape[1] - 1

    # 1. An interval that began at value i would be full once a class had min_bucket cases in it.
    full = np.min([total.searchsorted(total + min_bucket) for total in below], axis=0).clip(max=n)
    label = (below[:, full] - below).argmax(axis=0)

    # 2. It would go on for as long as the next values had its class.
    value_label = np.append(np.diff(below).argmax(axis=0), -1)
    end = np.where(value_label[full] == label, end_of_run(value_label)[full], full)

    # 3. The first interval begins at the lowest value, and each other where the last one ended.
    starts = [0]
    while end[starts[-1]] < n:
        starts.append(end[starts[-1]])

    # 4. Neighbours that predict the same class are merged.
    begins = np.array(starts)
    return begins[1:][label[begins[1:]] != label[begins[:-1]]]


def end_of_run(labels: Ints) -> Ints:
    """For each position, the next at which the label is different."""
    ends = np.append(np.flatnonzero(labels[1:] != labels[:-1]) + 1, len(labels))
    return ends.repeat(np.diff(ends, prepend=0))


def running_counts(cases: Sample, column: Column) -> tuple[Floats, Ints]:
    """The attribute's different values, and [class, i]: the cases below each, then all of them."""
    members = np.eye(len(cases.counts), dtype=np.int64)[:, cases.y]
    found = scan(cases[column.name][None], members)
    cuts = np.flatnonzero(found.is_cut[0])
    below = np.hstack([0 * found.known, found.left[:, 0].take(cuts, axis=1), found.known])
    return found.values[0, np.append(0, cuts + 1)], below


def stump(buckets: Buckets, column: Column) -> Draft:
    """A tree of one split, with a leaf for each bucket."""
    root = leaf(buckets.counts.sum(axis=0), NO_QUESTION)
    if len(buckets.counts) == 1 or root.reason == PURE:
        return root
    question: Question
    if column.nominal:
        question = EachValue(column.name, column.values + (None,) * buckets.missing)
    else:
        cuts = tuple(threshold_between(column, *pair) for pair in buckets.between.tolist())
        question = Intervals(column.name, cuts, buckets.missing)
    children = [leaf(counts, "1R makes one split") for counts in buckets.counts]
    return Draft(root.counts, root.label, question, children, gain(buckets.counts.tolist()))


def leaf(counts: Ints, reason: str) -> Draft:
    is_pure = np.count_nonzero(counts) == 1
    return Draft(counts, int(counts.argmax()), reason=PURE if is_pure else reason)


@dataclass(frozen=True, eq=False, repr=False)
class OneRule(Tree):
    """A tree of one split, which also keeps the buckets of every attribute."""

    buckets: Mapping[Hashable, Buckets] = field(default_factory=dict)

    @cached_property
    def stumps(self) -> dict[Hashable, Tree]:
        """The tree of one split for each attribute."""
        drafts = {name: stump(each, self.schema[name]) for name, each in self.buckets.items()}
        return {name: Tree.from_draft(d, self.schema, fallback=STAY) for name, d in drafts.items()}

    @property
    def errors(self) -> pd.Series:
        """The training errors of each attribute's rules."""
        errors = [each.errors for each in self.buckets.values()]
        return pd.Series(errors, list(self.buckets), dtype=int, name="errors")

    @property
    def table(self) -> pd.DataFrame:
        """The calculation: every rule of every attribute, with its errors and the attribute's."""
        rows, totals = [], self.errors.tolist()
        for (name, stump), total in zip(self.stumps.items(), totals, strict=True):
            for rule, leaf in zip(stump.rules(), stump.leaves, strict=True):
                wrong, chosen = leaf.n - rule.correct, name in self.attributes
                working = tally(leaf.counts), rule.label, wrong, leaf.n, total, chosen
                rows.append((name, rule.premise, *working))
        names = ["attribute", "if", "counts", "then", "errors", "cases", "total_errors", "best"]
        return pd.DataFrame(rows, columns=names)
