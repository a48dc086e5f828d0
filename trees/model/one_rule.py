"""1R's rules, as a tree of one split."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd

from trees.data.arrays import Floats, Ints
from trees.data.columns import Column
from trees.data.words import tally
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


def stump(buckets: Buckets, column: Column) -> Draft:
    """A tree of one split, with a leaf for each bucket."""
    root = Draft.leaf(buckets.counts.sum(axis=0), NO_QUESTION)
    if len(buckets.counts) == 1 or root.reason == PURE:
        return root
    question: Question
    if column.nominal:
        question = EachValue(column.name, column.values + (None,) * buckets.missing)
    else:
        cuts = tuple(threshold_between(column, *pair) for pair in buckets.between.tolist())
        question = Intervals(column.name, cuts, buckets.missing)
    children = [Draft.leaf(counts, "1R makes one split") for counts in buckets.counts]
    return Draft(root.counts, root.label, question, children, gain(buckets.counts.tolist()))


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
