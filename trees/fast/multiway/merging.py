"""C5.0's grouping of values, for many attributes and nodes at once."""

from collections.abc import Callable, Iterator
from math import log2

import numpy as np

from trees.data.arrays import Floats, Ints
from trees.fast.criteria import n_log_n
from trees.fast.multiway.grower import Branches, Purity
from trees.fast.multiway.tallies import ValueCounts


def best_groups(
    tally: ValueCounts,
    purity: Purity,
    least: float,
    tie: float,
    most_groups: int,
    pools: Callable[[Floats], Ints],
    groupings: Callable[[int, int], int],
) -> Branches:
    """For each list, the stage of merging with the best gain ratio, as `by_groups` finds it."""
    lists, owner = len(tally.starts), tally.spread(np.arange(len(tally.starts)))
    n_values = tally.lengths - np.isnan(tally.values[tally.starts])
    ends = tally.starts + tally.lengths
    starts = ends - n_values  # of the known values

    # Each value begins in a group of its own, or in a pool: counts[class, list, group].
    slot = (np.arange(len(owner)) - tally.spread(starts)).clip(min=0)
    for i in np.flatnonzero(n_values > most_groups):
        own = slice(starts[i], ends[i])
        slot[own] = pools(tally.counts[:, own].T)
    n_groups = np.maximum.reduceat(slot, tally.starts) + 1
    width = int(n_groups.max())
    by_class = [np.bincount(owner * width + slot, row, lists * width) for row in tally.counts]
    counts = np.array(by_class, dtype=float).reshape(-1, lists, width)
    group = np.tile(np.arange(width), (lists, 1))  # where each first group has gone

    before = purity(tally.known)
    unsplit_bits = n_log_n(tally.n) - n_log_n(tally.missing.sum(axis=0))
    best_ratio, best_group, best = np.zeros(lists), group.copy(), np.zeros((3, lists))
    for k in range(width, 1, -1):
        at = np.flatnonzero(n_groups >= k)  # the lists that now have k groups
        here = counts[:, :, :k].take(at, axis=1)
        pure, sizes = purity(here), here.sum(axis=0)
        distinct, which = np.unique(n_values[at], return_inverse=True)
        naming = np.array([log2(groupings(n, k)) for n in distinct.tolist()])[which]
        after, size_bits = pure.sum(axis=1), n_log_n(sizes).sum(axis=1)
        ratio = (after - before[at] - naming) / np.maximum(unsplit_bits[at] - size_bits, 1e-300)
        wins = ((sizes > least).sum(axis=1) >= 2) & (ratio > best_ratio[at] + tie)
        won = at[wins]
        best_ratio[won], best_group[won] = ratio[wins], group[won]
        best[:, won] = after[wins], size_bits[wins], naming[wins]
        if k > 2:
            counts[:, at, : k - 1], group[at] = _merged(here, pure, group[at], purity)

    of_value = best_group[owner, slot]

    def groups(start: int, end: int) -> Iterator[Floats]:
        """The codes in each group of one list. They are gathered only if its split is chosen."""
        for k in set(of_value[start:end].tolist()):
            yield tally.values[start:end][of_value[start:end] == k]

    where = list(map(groups, starts.tolist(), ends.tolist()))
    return Branches(best[0], best[1], best[2], best_ratio > 0, where)


def _merged(counts: Floats, pure: Floats, group: Ints, purity: Purity) -> tuple[Floats, Ints]:
    """The counts and the groups' numbers, once each list has merged the pair that loses least."""
    _, lists, k = counts.shape
    each, (first, second) = np.arange(lists), np.triu_indices(k, 1)
    together = purity(counts.take(first, axis=2) + counts.take(second, axis=2))
    pair = (pure[:, first] + pure[:, second] - together).round(9).argmin(axis=1)
    counts[:, each, first[pair]] += counts[:, each, second[pair]]
    kept, gone = first[pair, None], second[pair, None]
    others = np.arange(k - 1) + (np.arange(k - 1) >= gone)
    return counts[:, each[:, None], others], np.where(group == gone, kept, group - (group > gone))
