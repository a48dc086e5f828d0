"""Columns with many values: sort each once, and keep its order as the cases are divided."""

from dataclasses import dataclass, replace

import numpy as np

from trees.data.arrays import Bools, Floats, Ints, running
from trees.fast.cart.level import Level, blocks
from trees.fast.cart.offers import Offers
from trees.fast.cart.sweep import NEIGHBOURS, Sweep


@dataclass
class Sorted:
    """order[c] lists the level's rows node by node, and within a node by the value of column c.

    Rows with a missing value come last, and are listed as row - N, as a Sweep expects.
    """

    data: Floats
    columns: Ints
    order: Ints
    repeats: bool  # whether these columns have equal values

    @classmethod
    def of(cls, data: Floats, columns: Ints, repeats: bool) -> "Sorted":
        order = np.empty((len(columns), data.shape[1]), dtype=np.intp)
        for block in blocks(*order.shape):
            x = data[columns[block]]
            order[block] = x.argsort(axis=1)
            if (missing := np.isnan(x)).any():
                order[block] -= data.shape[1] * np.sort(missing, axis=1)
        return cls(data, columns, order, repeats)

    def among(self, chosen: Bools) -> "Sorted":
        """The same order for some of the rows, so that a fold need not sort again."""
        if chosen.all():
            return replace(self, order=self.order.copy())
        order = self.order.ravel().compress(chosen.take(self.order).ravel())
        return replace(self, order=order.reshape(len(self.columns), -1))

    def repeated(self, data: Floats) -> "Sorted":
        """The order for `data`, which is this table several times over, with a node for each."""
        n, all_rows = self.data.shape[1], data.shape[1]
        order = np.where(self.order < 0, self.order + n - all_rows, self.order)
        order = np.hstack([order + first for first in range(0, all_rows, n)])
        return replace(self, data=data, order=order)

    def search(self, level: Level, offers: Offers) -> None:
        """Enter each column's best threshold at each node."""
        all_rows = self.data.shape[1]
        sweep = Sweep(level, level.rows, all_rows)
        for block in blocks(len(self.columns), len(level.rows) * sweep.words):
            order, width = self.order[block].ravel(), len(self.columns[block])
            bounds = running(level.sizes[None].repeat(width, axis=0).ravel())
            tolerance = level.tolerance[None].repeat(width, axis=0).ravel()
            tied = self._tied(block) if self.repeats else None
            cuts = sweep.best_cuts(order, tied, bounds, tolerance)
            at, node = np.divmod(cuts.segment, len(level.sizes))
            column = self.columns[block].take(at)
            around = self.data.take(column * all_rows + order.take(cuts.last + NEIGHBOURS))
            offers.enter(column * len(level.sizes) + node, cuts.worth, around)

    def _tied(self, block: slice) -> Bools:
        """Whether each value in the block's order is equal to the next."""
        tied = np.zeros(self.order[block].shape, dtype=bool)
        for column, order, equal in zip(self.columns[block], self.order[block], tied, strict=True):
            x = self.data[column].take(order)
            np.equal(x[:-1], x[1:], out=equal[:-1])
        return tied.ravel()

    def divide(self, side: np.ndarray, n_left: int, n_right: int) -> None:
        """Go down a level: rows with side 0, then those with side 1. The others have finished.

        Selecting keeps each node's rows together and in order, so nothing is sorted again.
        """
        columns, n = len(self.columns), n_left + n_right
        divided = self.order.ravel()[: columns * n].reshape(columns, n)  # reuses the memory
        for block in blocks(*self.order.shape):
            order, width = self.order[block].ravel(), len(self.columns[block])
            sides = side.take(order)
            left, right = order.compress(sides == 0), order.compress(sides == 1)
            divided[block, :n_left] = left.reshape(width, n_left)
            divided[block, n_left:] = right.reshape(width, n_right)
        self.order = divided
