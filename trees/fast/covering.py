"""PRISM's rules, without counting the table again for every condition.

Every condition picks a span of `Ranks.values`, so its p and t are differences of running counts.
Many rules begin alike, so the counts for a beginning are kept, less the cases covered since.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from trees.data.arrays import Bools, Ints
from trees.data.sample import Sample
from trees.fast.ranks import Ranks
from trees.model.conditions import Condition, OneOf, Range
from trees.model.covering import Conditions
from trees.model.questions import threshold_between

EQUALS, UP_TO, ABOVE, KNOWN, MISSING = range(5)  # the kinds of condition, in the order of ties
KEPT = 2_000_000  # about so many counts of values are kept


class Span(NamedTuple):
    """The cases whose value of the attribute has a rank from `start` up to, not with, `stop`."""

    attribute: int
    start: int
    stop: int


class Step(NamedTuple):
    """A condition that a rule may add. Of those with equal p and t, the least wins."""

    order: tuple[int, int, int]  # the attribute, the kind, and which of that kind
    span: Span
    condition: Condition
    p: int
    t: int


class Counted:
    """Some rows, the `ranks` that they have, and running[0] and [1]: p and t below each rank."""

    def __init__(self, rows: Ints, keys: np.ndarray, edges: np.ndarray) -> None:
        ranked = np.sort(keys.take(rows, axis=0), axis=None)
        ranks, is_new = ranked >> 1, np.ones(len(ranked) + 1, dtype=bool)
        is_new[1:-1] = ranks[1:] != ranks[:-1]
        firsts = is_new.nonzero()[0]
        self.rows, self.keys, self.ranks = rows, keys, ranks.take(firsts[:-1])
        self.running = np.zeros((2, len(firsts)))
        self.running[0, 1:], self.running[1] = (ranked & 1).cumsum().take(firsts[1:] - 1), firsts
        self.edges = self.ranks.searchsorted(edges)

    def keep(self, left: Bools) -> None:
        """Forget the rows that are no longer left."""
        stays = left.take(self.rows)
        if not stays.all():
            gone = self.keys.take(self.rows[~stays], axis=0).ravel()
            at, size = self.ranks.searchsorted(gone >> 1), len(self.ranks)
            self.running[0, 1:] -= np.bincount(at[gone & 1 == 1], minlength=size).cumsum()
            self.running[1, 1:] -= np.bincount(at, minlength=size).cumsum()
            self.rows = self.rows[stays]

    def leaders(self) -> list[tuple[float, int, int, float]]:
        """(-p, side, place, t) where p/t is highest. Side 0 is a stretch up to the place."""
        lengths, at_edges = self.edges[1:] - self.edges[:-1], self.running.take(self.edges, axis=1)
        sides = np.empty((2, 2, len(self.ranks)))
        np.subtract(self.running[:, 1:], at_edges[:, :-1].repeat(lengths, axis=1), out=sides[:, 0])
        np.subtract(at_edges[:, 1:].repeat(lengths, axis=1), self.running[:, 1:], out=sides[:, 1])
        p, t = sides.reshape(2, -1)
        ratio = p / np.maximum(t, 1)
        tied = (ratio == ratio.max(initial=0)).nonzero()[0]
        found = zip(p[tied].tolist(), tied.tolist(), t[tied].tolist(), strict=True)
        return sorted((-p, *divmod(k, len(self.ranks)), t) for p, k, t in found)


class Covering:
    """The search for rules in one table.

    The ranks fall into stretches: all of a number's known values, or any other value alone.
    """

    def __init__(self, cases: Sample) -> None:
        self.cases, self.table = cases, Ranks(cases)
        starts, values = self.table.starts, self.table.values
        self.attribute = np.arange(len(cases.columns)).repeat(np.diff(starts))
        nominal = np.array([column.nominal for column in cases.columns], dtype=bool)
        is_edge = np.append(nominal[self.attribute] | np.isnan(values), True)
        is_edge[starts] = True
        self.edges, self.stretch = np.flatnonzero(is_edge), is_edge.cumsum() - 1

    def cover(self, j: int) -> Iterator[tuple[Conditions, int]]:
        """The rules of `learners.prism.cover`, each with the cases of class j that it removes."""
        wanted, left = self.cases.y == j, np.ones(len(self.cases), dtype=bool)
        keys = np.ascontiguousarray((2 * self.table.cells + wanted).T, dtype=np.int32)
        edges = self.edges.astype(np.int32)

        @lru_cache(maxsize=max(8, KEPT // len(self.stretch)))
        def counted(*spans: Span) -> Counted:
            rows = within(*spans) if spans else np.arange(len(left))
            return Counted(rows, keys, edges)

        def within(*spans: Span) -> Ints:
            rows, (a, start, stop) = counted(*spans[:-1]).rows, spans[-1]
            rank = self.table.cells[a].take(rows)
            return rows[(rank >= start) & (rank < stop)]

        to_cover = int(wanted.sum())
        while to_cover:
            steps: list[Step] = []
            spans: tuple[Span, ...] = ()
            while True:
                here = counted(*spans)
                here.keep(left)
                best = None if wanted.take(here.rows).all() else self._best(here, steps)
                if best is None:
                    rows = here.rows
                    break
                steps.append(best)
                spans += (best.span,)
                if best.p == best.t:
                    rows = within(*spans)
                    break
            left[rows], removed = False, int(wanted.take(rows).sum())
            to_cover -= removed
            yield tuple(step.condition for step in steps), removed

    def _best(self, here: Counted, steps: list[Step]) -> Step | None:
        """The condition with the highest p/t, and then the highest p.

        Some spans are no conditions, but none has a higher p/t than the best that is.
        """
        for _, equal in groupby(here.leaders(), key=lambda leader: leader[0]):
            found = [self._step(here, steps, side, k, int(-p), int(t)) for p, side, k, t in equal]
            if any(found):
                return min(filter(None, found))
        return None

    def _step(
        self, here: Counted, steps: list[Step], side: int, k: int, p: int, t: int
    ) -> Step | None:
        """The condition that picks the values up to place k, or above it, if there is one."""
        rank, below = int(here.ranks[k]), here.running[1]
        if t == 0 or below[k] == below[k + 1]:  # its cases have all been covered
            return None
        a, stretch, value = int(self.attribute[rank]), self.stretch[rank], self.table.values[rank]
        column, alone = self.cases.columns[a], Span(a, rank, rank + 1)
        everything = t == len(here.rows)
        if np.isnan(value):
            missing = OneOf(column.name, (None,))
            return None if everything else Step((a, MISSING, 0), alone, missing, p, t)
        if column.nominal:
            if everything and (len(column.values) == 1 or any(s.order[0] == a for s in steps)):
                return None
            return Step((a, EQUALS, -rank), alone, OneOf(column.name, (column.value(value),)), p, t)
        if below[k + 1] == below[here.edges[stretch + 1]]:  # no value is larger
            constant = t == below[k + 1] - below[k] and not everything
            return Step((a, KNOWN, 0), alone, Range(column.name), p, t) if constant else None
        following = here.ranks[below.searchsorted(below[k + 1], "right") - 1]
        cut = threshold_between(column, float(value), float(self.table.values[following]))
        start, stop = self.edges[stretch : stretch + 2].tolist()
        if side:
            span, above = Span(a, rank + 1, stop), Range(column.name, above=cut)
            return Step((a, ABOVE, rank), span, above, p, t)
        return Step((a, UP_TO, rank), Span(a, start, rank + 1), Range(column.name, up_to=cut), p, t)
