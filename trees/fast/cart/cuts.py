"""The best cut in each of many rows of cases, all scored at once by running totals."""

from typing import NamedTuple, Protocol

import numpy as np

from trees.data.arrays import Bools, Floats, Ints, true_before
from trees.fast.cart.level import BLOCK


class Cuts(NamedTuple):
    """For each segment that can be cut: the last entry on the left, and what the cut is worth."""

    segment: Ints
    last: Ints
    worth: Floats


class Scorer(Protocol):
    """Scores splits from their packed sides[word, side, split]: a Level, or a ClassByClass."""

    statistics: int

    def merit(self, sides: Ints) -> Floats: ...

    def worth(self, sides: Ints, merit: Floats) -> Floats: ...


def running_totals(marks: Ints) -> Ints:
    """running[word, i]: the sum of the marks before entry i. Overflow spares its differences."""
    running = np.empty((len(marks), marks.shape[1] + 1), dtype=np.int64)
    running[:, 0] = 0
    np.add.accumulate(marks, axis=1, out=running[:, 1:])
    return running


def best_cuts(running: Ints, allowed: Bools, bounds: Ints, tolerance: Floats, by: Scorer) -> Cuts:
    """The best place to cut each segment of a line of entries.

    Segment s is the entries from bounds[s] up to bounds[s + 1]: one node's cases, in the order
    of one column. allowed[i] says whether a cut may follow entry i. It is changed here: no cut
    follows a segment's last entry.
    """
    allowed[bounds[1:] - 1] = False
    everywhere = 5 * int(np.count_nonzero(allowed)) > 4 * len(allowed)  # then picking is a loss
    cuts = None if everywhere else allowed.nonzero()[0]
    first = bounds if cuts is None else true_before(allowed, cuts, bounds)
    many = first[1:] - first[:-1]
    segment = many.nonzero()[0]
    if len(segment) == 0:
        return Cuts(segment, segment, np.zeros(0))

    # To the left of a cut: the running total there, less that at the start of its segment.
    at_cut = running[:, 1:] if cuts is None else running.take(cuts + 1, axis=1)
    at_bound, n = running.take(bounds, axis=1), at_cut.shape[1]
    sides = np.empty((len(running), 2, n), dtype=np.int64)
    np.subtract(at_cut, at_bound[:, :-1].repeat(many, axis=1), out=sides[:, 0])
    np.subtract(at_bound[:, 1:].repeat(many, axis=1), at_cut, out=sides[:, 1])
    if n <= (step := BLOCK // (8 * by.statistics)):
        merit = by.merit(sides)
    else:
        merit = np.concatenate([by.merit(sides[:, :, i : i + step]) for i in range(0, n, step)])
    if cuts is None:
        np.putmask(merit, ~allowed, -np.inf)

    # In each segment, the first cut that is as good as the best.
    first = first.take(segment)
    enough = np.maximum.reduceat(merit, first) - tolerance.take(segment)
    is_good = merit >= enough.repeat(many.take(segment))
    good = is_good.nonzero()[0]
    best = good.take(true_before(is_good, good, first))
    if len(some := (enough > -np.inf).nonzero()[0]) < len(segment):
        segment, best = segment.take(some), best.take(some)
    worth = by.worth(sides.take(best, axis=2), merit.take(best))
    return Cuts(segment, best if cuts is None else cuts.take(best), worth)
