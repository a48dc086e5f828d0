"""The best subset of a nominal column at every node, as `learners.candidates` defines it."""

from dataclasses import replace

import numpy as np

from trees.data.arrays import Bools, Floats, Ints, lengths_of, stretches
from trees.fast.cart.counting import Tally
from trees.fast.cart.cuts import best_cuts, running_totals
from trees.fast.cart.level import UNIT, Level, blocks
from trees.fast.cart.sweep import NEIGHBOURS
from trees.fast.criteria import TINY
from trees.model.subsets import EXHAUSTIVE, ORDERINGS, every_subset


def best_subsets(tally: Tally, level: Level) -> tuple[Floats, Bools]:
    """The worth of each segment's best subset, and which entries go right. The first goes left."""
    values = lengths_of(tally.bounds)
    if values.max() <= 2:
        worth, side = np.full(len(values), np.nan), np.zeros(len(tally.rank), dtype=bool)
        both, found = pair_worths(tally, level)
        worth[both] = found
        side[tally.bounds.take(both) + 1] = True
        return worth, side
    totals = level.unpack(lengths_of(running_totals(tally.marks).take(tally.bounds, axis=1)))
    if level.residuals is None:
        totals = totals[: level.classes]
        classes = np.maximum((totals > 0).sum(axis=0), 2)
        shares = (totals / (totals.sum(axis=0) + TINY)).round(12)
        few = (values <= EXHAUSTIVE) & (classes > 2)
        orderings = np.where(classes > 2, np.minimum(classes, ORDERINGS) * ~few, 1) * (values > 1)
    else:
        few, orderings = np.zeros(len(values), dtype=bool), np.minimum(values - 1, 1)
    worth, side = np.full(len(values), -np.inf), np.zeros(len(tally.rank), dtype=bool)

    # Put the values in order of one class's share, or of their means, and cut it like a number's.
    for turn in range(orderings.max()):
        segments = (orderings > turn).nonzero()[0]
        bounds, entry = stretches(tally.bounds.take(segments), many := values.take(segments))
        marks = tally.marks.take(entry, axis=1)
        counts = level.unpack(marks)
        if level.residuals is None:
            commonest = shares.take(segments, axis=1).argmax(axis=0)
            shares[commonest, segments] = -1  # so that the next turn takes the next class
            key = counts[commonest.repeat(many), np.arange(len(entry))]
            key /= counts[: level.classes].sum(axis=0)
        else:
            mean = counts[1] / counts[0] * (totals[0].take(segments) / UNIT).repeat(many)
            key = mean / (2 + 2 * abs(mean)) + 0.5  # in the same order, from 0 to 1
        order = _order_within(many, key)
        running = running_totals(marks.take(order, axis=1))
        tolerance = level.tolerance[tally.node[segments]]
        cuts = best_cuts(running, np.ones(len(entry), dtype=bool), bounds, tolerance, level)
        better = cuts.worth > worth[segments[cuts.segment]] + tolerance[cuts.segment]
        won = cuts.segment[better]
        worth[segments[won]] = cuts.worth[better]
        _, place = stretches(bounds.take(won), many.take(won))
        side[entry.take(order.take(place))] = place > cuts.last[better].repeat(many.take(won))
        if level.min_leaf > 1:  # if it forbids the best cut, the best subset may be no cut at all
            free = replace(level, least=1)
            cuts = best_cuts(running, np.ones(len(entry), dtype=bool), bounds, tolerance, free)
            lost = cuts.worth > worth[segments[cuts.segment]] + tolerance[cuts.segment]
            few[segments[cuts.segment[lost]]] = True

    for m in (m for m in set(values[few].tolist()) if 1 < m <= EXHAUSTIVE):
        _try_every_subset((few & (values == m)).nonzero()[0], m, tally, level, worth, side)
    side ^= side.take(tally.bounds[:-1].repeat(values))
    return np.where(worth > -np.inf, worth, np.nan), side


def pair_worths(tally: Tally, level: Level) -> tuple[Ints, Floats]:
    """The segments with two values, and the worth of their one split: its sides are the entries."""
    both = (lengths_of(tally.bounds) == 2).nonzero()[0]
    worth = np.empty(len(both))
    for some in blocks(len(both), 8 * level.statistics):
        sides = level.unpack(tally.marks.take(tally.bounds.take(both[some]) + NEIGHBOURS, axis=1))
        worth[some] = level.goal.worth(sides[: level.statistics], level.merit_of(sides))
    worth[np.isinf(worth)] = np.nan
    return both, worth


def _order_within(many: Ints, key: Floats) -> Ints:
    """The order of the entries by segment, then by key to twelve places, then as they stand."""
    keys = (np.arange(len(many), dtype=np.int64) << 40).repeat(many)
    keys += np.rint(key * 1e12).astype(np.int64)
    return keys.argsort(kind="stable")


def _try_every_subset(
    segments: Ints, m: int, tally: Tally, level: Level, worth: Floats, side: Bools
) -> None:
    """Improve `worth` and `side` for these segments, which all have m values."""
    subsets = every_subset(m)
    members = np.stack([subsets.T, ~subsets.T]).astype(float)  # [side, value, subset]
    for block in blocks(len(segments), 4 * len(subsets) * level.statistics):
        segment = segments[block]
        entry, each = tally.bounds[segment, None] + np.arange(m), np.arange(len(segment))
        sides = level.unpack(tally.marks.take(entry, axis=1))[:, None] @ members
        merit = level.merit_of(sides.reshape(len(sides), 2, -1)).reshape(len(segment), -1)
        tolerance = level.tolerance[tally.node[segment]]
        best = (merit >= (merit.max(axis=1) - tolerance)[:, None]).argmax(axis=1)
        found = level.goal.worth(sides[: level.statistics, :, each, best], merit[each, best])
        better = found > worth[segment] + tolerance
        worth[segment[better]], side[entry[better]] = found[better], subsets[best[better]]
