"""PRISM's rules, without counting the table again for every condition.

Every condition picks a span of `Ranked.values`, so its p and t are differences of running counts.
Many rules begin alike, so the counts for a beginning are kept, less the cases covered since.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from trees.data.arrays import Floats, Ints
from trees.data.sample import Sample
from trees.fast.ranked import Ranked
from trees.model.conditions import Condition, Conditions, OneOf, Range
from trees.model.questions import threshold_between

EQUALS, UP_TO, ABOVE, KNOWN, MISSING = range(5)  # the kinds of condition, in the order of ties
KEPT = 2_000_000  # about so many counts of values are kept
MANY = 8000  # with more values than this, the table's counts are kept for a short list of them
SHORT = 20  # which holds one in so many


class Span(NamedTuple):
    """A condition, as the ranks that it picks: from `start` up to, but not with, `stop`."""

    attribute: int
    kind: int
    order: int  # among conditions of equal p and t, the least span wins
    start: int
    stop: int


class Counted:
    """Some rows, the `ranks` that they have, and running[0] and [1]: p and t below each rank.

    keys[row, attribute] is twice the rank, plus 1 for a case of the rule's class.
    """

    def __init__(self, rows: Ints, keys: np.ndarray, edges: np.ndarray, seen: int) -> None:
        cells, n_ranks = keys.take(rows, axis=0).ravel(), int(edges[-1])
        if len(cells) > n_ranks:  # with so many cells, counting is quicker than sorting
            others, p = np.bincount(cells, minlength=2 * n_ranks).reshape(-1, 2).T
            self.ranks = (others + p > 0).nonzero()[0].astype(cells.dtype)
            self.running = np.zeros((2, len(self.ranks) + 1))
            self.running[:, 1:] = np.array([p, others + p]).take(self.ranks, axis=1).cumsum(axis=1)
        else:
            cells.sort()
            is_last = np.ones(len(cells), dtype=bool)
            is_last[:-1] = cells[1:] >> 1 != cells[:-1] >> 1
            lasts = is_last.nonzero()[0]
            self.ranks, self.running = cells.take(lasts) >> 1, np.zeros((2, len(lasts) + 1))
            self.running[0, 1:], self.running[1, 1:] = (cells & 1).cumsum().take(lasts), lasts + 1
        self.rows, self.keys = rows, keys
        self.edges, self.n, self.seen = self.ranks.searchsorted(edges), len(rows), seen
        self.floor = -1.0  # no condition that was left off the list has a higher p/t

    def subtract(self, removed: Ints) -> None:
        """Take off the counts of the rows that have been removed since the last time."""
        new, self.seen = removed[self.seen :], len(removed)
        gone = new[self.rows.take(self.rows.searchsorted(new), mode="clip") == new]
        if len(gone):
            keys, size = self.keys.take(gone, axis=0).ravel(), len(self.ranks)
            at = self.ranks.searchsorted(keys >> 1)
            self.running[0, 1:] -= np.bincount(at[keys & 1 == 1], minlength=size).cumsum()
            self.running[1, 1:] -= np.bincount(at, minlength=size).cumsum()
            self.n -= len(gone)
            if self.floor >= 0 and not (keys & 1).all():
                self.floor = np.inf

    def coverage(self) -> tuple[Floats, Floats, Floats]:
        """p, t and p/t for each stretch up to each rank, and then for each above each rank."""
        lengths, at_edges = self.edges[1:] - self.edges[:-1], self.running.take(self.edges, axis=1)
        sides = np.empty((2, 2, len(self.ranks)))
        np.subtract(self.running[:, 1:], at_edges[:, :-1].repeat(lengths, axis=1), out=sides[:, 0])
        np.subtract(at_edges[:, 1:].repeat(lengths, axis=1), self.running[:, 1:], out=sides[:, 1])
        p, t = sides.reshape(2, -1)
        return p, t, p / np.maximum(t, 1)

    def shorten(self) -> None:
        """Keep only the likely thresholds. Removing cases of the rule's class raises no p/t."""
        ratio = self.coverage()[2].reshape(2, -1).max(axis=0)
        place = len(ratio) - 1 - len(ratio) // SHORT
        self.floor = float(np.partition(ratio, place)[place])
        is_kept = ratio > self.floor
        is_kept[self.edges[1:] - 1] = True
        kept = is_kept.nonzero()[0]
        self.ranks, self.edges = self.ranks[kept], kept.searchsorted(self.edges)
        self.running = self.running.take(np.append(0, kept + 1), axis=1)

    def leaders(self) -> list[tuple[float, int, int, float]]:
        """(-p, is above, place, t) where p/t is highest. Empty, if a short list cannot tell."""
        p, t, ratio = self.coverage()
        top = ratio.max(initial=0)
        tied = (ratio == top).nonzero()[0] if top > self.floor else np.arange(0)
        found = zip(p[tied].tolist(), tied.tolist(), t[tied].tolist(), strict=True)
        return sorted([(-p, *divmod(k, len(self.ranks)), t) for p, k, t in found])


class RuleSearch:
    """The search for the rules of class j.

    The ranks fall into stretches: all the known values of a number, or any other value alone.
    """

    def __init__(self, cases: Sample, ranked: Ranked, j: int) -> None:
        self.columns = cases.columns
        self.values = ranked.values
        self.wanted = cases.y == j
        self.cells = ranked.ranks + ranked.first[:-1, None].astype(np.int32)  # places in `values`
        self.keys = np.ascontiguousarray((2 * self.cells + self.wanted).T, dtype=np.int32)
        self.attribute = ranked.columns.repeat(np.diff(ranked.first))
        is_edge = np.append(ranked.nominal[self.attribute] | np.isnan(self.values), True)
        is_edge[ranked.first[:-1] + 1] = True  # each attribute's first known value
        self.edges = np.flatnonzero(is_edge).astype(np.int32)
        self.stretch = is_edge.cumsum() - 1
        self.left = np.ones(len(cases), dtype=bool)
        self.removed, self.n_removed = np.empty(len(cases), dtype=np.intp), 0  # rows, in order
        self.root = self._count(())
        self._counted = lru_cache(max(8, KEPT // len(is_edge)))(self._count)

    def cover(self) -> Iterator[tuple[Conditions, int]]:
        """The rules of `learners.prism.cover`, each with the cases of class j that it removes."""
        to_cover = int(self.wanted.sum())
        while to_cover:
            spans: tuple[Span, ...] = ()
            rule: Conditions = ()
            if len(self.root.ranks) > max(MANY, self.root.n) and self.root.floor < 0:
                self.root.subtract(self.removed[: self.n_removed])
                self.root.shorten()
            pure = to_cover == len(self.left) - self.n_removed
            while not pure and (best := self._best(spans)):
                here, span, pure = best
                spans, rule = (*spans, span), (*rule, self._condition(here, span))
            rows = self._rows(spans)
            self.removed[self.n_removed : self.n_removed + len(rows)] = rows
            self.left[rows], self.n_removed = False, self.n_removed + len(rows)
            newly = int(self.wanted.take(rows).sum())
            to_cover -= newly
            yield rule, newly
        self._counted.cache_clear()

    def _at(self, spans: tuple[Span, ...]) -> Counted:
        return self._counted(spans) if spans else self.root

    def _count(self, spans: tuple[Span, ...]) -> Counted:
        return Counted(self._rows(spans), self.keys, self.edges, self.n_removed)

    def _rows(self, spans: tuple[Span, ...]) -> Ints:
        """The rows left that are in all the spans."""
        if not spans:
            return self.left.nonzero()[0]
        rows, last = self._at(spans[:-1]).rows, spans[-1]
        rank = self.cells[last.attribute].take(rows)
        rows = rows.compress((rank >= last.start) & (rank < last.stop))
        return rows.compress(self.left.take(rows))

    def _best(self, spans: tuple[Span, ...]) -> tuple[Counted, Span, bool] | None:
        """The condition with the highest p/t, and then the highest p; and whether p is t.

        Some spans are no conditions, but none has a higher p/t than the best that is.
        """
        here = self._at(spans)
        here.subtract(self.removed[: self.n_removed])
        leaders = here.leaders()
        if not leaders and not spans:  # the short list has run out
            here = self.root = self._count(())
            leaders = here.leaders()
        for _, equal in groupby(leaders, key=lambda leader: leader[0]):
            found = {self._span(here, spans, above, k, t): t == -p for p, above, k, t in equal}
            if best := min(filter(None, found), default=None):
                return here, best, found[best]
        return None

    def _span(
        self, here: Counted, spans: tuple[Span, ...], above: int, k: int, t: float
    ) -> Span | None:
        """The condition that picks the values up to place k, or above it, if there is one."""
        rank, below = int(here.ranks[k]), here.running[1]
        if t == 0 or below[k] == below[k + 1]:  # its cases have all been covered
            return None
        a, stretch, everything = int(self.attribute[rank]), self.stretch[rank], t == here.n
        start, stop = self.edges[stretch : stretch + 2].tolist()
        if np.isnan(self.values[rank]):
            return None if everything else Span(a, MISSING, 0, start, stop)
        if self.columns[a].nominal:
            used = len(self.columns[a].values) == 1 or any(s.attribute == a for s in spans)
            return None if everything and used else Span(a, EQUALS, -rank, start, stop)
        if below[k + 1] == below[here.edges[stretch + 1]]:  # no value is larger
            constant = t == below[k + 1] - below[k]
            return Span(a, KNOWN, 0, start, stop) if constant and not everything else None
        if above:
            return Span(a, ABOVE, rank, rank + 1, stop)
        return Span(a, UP_TO, rank, start, rank + 1)

    def _condition(self, here: Counted, span: Span) -> Condition:
        column = self.columns[span.attribute]
        if span.kind in (EQUALS, MISSING):
            return OneOf(column.name, (column.value(self.values[span.start]),))
        if span.kind == KNOWN:
            return Range(column.name)
        if here.floor < 0:
            below, k = here.running[1], here.ranks.searchsorted(np.int32(span.order))
            following = here.ranks[below.searchsorted(below[k + 1], "right") - 1]
        else:
            ranks = self.cells[span.attribute]
            following = ranks.compress(self.left & (ranks > span.order)).min()
        cut = threshold_between(column, self.values.item(span.order), self.values.item(following))
        return Range(column.name, *((cut, None) if span.kind == ABOVE else (None, cut)))
