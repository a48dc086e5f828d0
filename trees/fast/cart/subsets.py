"""The best subset of a nominal column at every node, as `learners.candidates` defines it."""

from dataclasses import replace

import numpy as np

from trees.data.arrays import Bools, Floats, Ints, lengths_of, stretches
from trees.fast.cart.counting import Tally
from trees.fast.cart.cuts import Cuts, running_totals
from trees.fast.cart.level import UNIT, Level, blocks
from trees.fast.cart.sweep import NEIGHBOURS
from trees.fast.criteria import TINY
from trees.model.subsets import EXHAUSTIVE, ORDERINGS, every_subset


def best_subsets(tally: Tally, level: Level) -> tuple[Floats, Bools]:
    """The worth of each segment's best subset, and which entries go right. The first goes left."""
    values = lengths_of(tally.bounds)
    if values.max() <= 2:
        worth, side = np.full(len(values), np.nan), np.zeros(len(tally.value), dtype=bool)
        both, found = pair_worths(tally, level)
        worth[both] = found
        side[tally.bounds.take(both) + 1] = True
        return worth, side
    segment = tally.segments()
    if level.residuals is None:
        totals = level.unpack(lengths_of(running_totals(tally.marks).take(tally.bounds, axis=1)))
        worth, side = _by_class_shares(tally, totals[: level.classes], level)
    else:
        worth, side = _cut_in_order(tally, mean_keys(tally, segment), segment, level)
    side ^= side.take(tally.bounds.take(segment))
    return np.where(worth > -np.inf, worth, np.nan), side


def _by_class_shares(tally: Tally, totals: Floats, level: Level) -> tuple[Floats, Bools]:
    """Cut in the order of a class's share or, with many classes and few values, try them all."""
    values, classes = lengths_of(tally.bounds), np.maximum((totals > 0).sum(axis=0), 2)
    shares = (totals / (totals.sum(axis=0) + TINY)).round(12)
    few = (values <= EXHAUSTIVE) & (classes > 2)
    orderings = np.where(classes > 2, np.minimum(classes, ORDERINGS) * ~few, 1) * (values > 1)
    worth, side = np.full(len(values), -np.inf), np.zeros(len(tally.value), dtype=bool)
    for turn in range(orderings.max()):
        segments = (orderings > turn).nonzero()[0]
        bounds, entry = stretches(tally.bounds.take(segments), many := values.take(segments))
        some = Tally(tally.marks.take(entry, axis=1), entry, bounds, tally.node.take(segments))
        counts = level.unpack(some.marks)[: level.classes]
        commonest = shares.take(segments, axis=1).argmax(axis=0)
        shares[commonest, segments] = -1  # so that the next turn takes the next class
        key = counts[commonest.repeat(many), np.arange(len(entry))] / counts.sum(axis=0)
        found, right = _cut_in_order(some, key, some.segments(), level)
        better = found > worth[segments] + level.tolerance[some.node]
        worth[segments[better]] = found[better]
        side[entry] = np.where(better.repeat(many), right, side.take(entry))
    _try_every_subset(few.nonzero()[0], tally, level, worth, side)
    return worth, side


def mean_keys(tally: Tally, segment: Ints) -> Floats:
    """Numbers from -1/2 to 1/2, in the order of the entries' mean residuals."""
    weight = tally.marks[0].astype(float)
    mean = tally.marks[1] / weight * (np.bincount(segment, weight) / UNIT).take(segment)
    return mean / (1.0 + abs(mean)) * 0.5


def order_by(key: Floats, segment: Ints) -> Ints:
    """The entries of each segment by their keys, to twelve places, so that equal keys tie."""
    keys = np.rint(key * 1e12).astype(np.int64)
    keys += np.left_shift(segment, 40, dtype=np.int64)
    return keys.argsort(kind="stable")


def sides_of(cuts: Cuts, bounds: Ints, order: Ints, segment: Ints) -> Bools:
    """Whether each entry lies beyond its segment's cut, which was made in this order."""
    last, side = bounds[1:].copy(), np.empty(len(order), dtype=bool)
    last[cuts.segment] = cuts.last
    side[order] = np.arange(len(order)) > last.take(segment)
    return side


def _cut_in_order(tally: Tally, key: Floats, segment: Ints, level: Level) -> tuple[Floats, Bools]:
    """Put each segment's values in order of their keys, and cut it like a number's."""
    order = order_by(key, segment)
    ordered = Tally(tally.marks.take(order, axis=1), order, tally.bounds, tally.node)
    cuts, worth = ordered.cuts(level), np.full(len(tally.node), -np.inf)
    worth[cuts.segment] = cuts.worth
    side = sides_of(cuts, tally.bounds, order, segment)
    if level.min_leaf > 1:  # if it forbids the best cut, the best subset may be no cut at all
        free = ordered.cuts(replace(level, least=1))
        lost = free.worth > (worth + level.tolerance[tally.node])[free.segment]
        _try_every_subset(free.segment[lost], tally, level, worth, side)
    return worth, side


def pair_worths(tally: Tally, level: Level) -> tuple[Ints, Floats]:
    """The segments with two values, and the worth of their one split: its sides are the entries."""
    both = (lengths_of(tally.bounds) == 2).nonzero()[0]
    worth = np.empty(len(both))
    for some in blocks(len(both), 8 * level.statistics):
        sides = level.unpack(tally.marks.take(tally.bounds.take(both[some]) + NEIGHBOURS, axis=1))
        worth[some] = level.goal.worth(sides[: level.statistics], level.merit_of(sides))
    worth[np.isinf(worth)] = np.nan
    return both, worth


def _try_every_subset(chosen: Ints, tally: Tally, level: Level, worth: Floats, side: Bools) -> None:
    """Improve `worth` and `side` for those of these segments that have few enough values."""
    values = lengths_of(tally.bounds).take(chosen)
    for m in set(values[(values > 1) & (values <= EXHAUSTIVE)].tolist()):
        segments, subsets = chosen[values == m], every_subset(m)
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
