"""Columns with each value replaced by its rank, so that it can index a table or be a key."""

from dataclasses import dataclass

import numpy as np

from trees.data.arrays import Bools, Floats, Ints, running
from trees.data.sample import Sample


@dataclass
class Ranked:
    """ranks[c, row] counts from 1, and is 0 for a missing value. values[first[c] + rank] is it."""

    columns: Ints  # their places in the table
    nominal: Bools
    ranks: np.ndarray
    first: Ints
    values: Floats
    bits: int  # that a rank needs

    @classmethod
    def of(cls, cases: Sample, distinct: dict[int, Floats]) -> "Ranked":
        """`distinct` has the values of each of the columns, rising."""
        widths = np.array([len(values) + 1 for values in distinct.values()])
        ranks = np.empty((len(widths), len(cases)), dtype=np.min_scalar_type(widths.max()))
        for rank, (column, values) in zip(ranks, distinct.items(), strict=True):
            x = cases.data[column]
            if len(values) < 30:  # comparing with each is then quicker than looking up
                rank[:] = (x >= values[:, None]).sum(axis=0, dtype=np.uint8)
            else:
                rank[:] = np.where(np.isnan(x), 0, values.searchsorted(x) + 1)
        nominal = np.array([cases.columns[column].nominal for column in distinct])
        values = np.concatenate([part for v in distinct.values() for part in ([np.nan], v)])
        bits = int(widths.max()).bit_length()
        return cls(np.array(list(distinct)), nominal, ranks, running(widths), values, bits)

    def at(self, columns: Ints, node: Ints, rows: Ints) -> np.ndarray:
        """The rank of row rows[i] in the column columns[node[i]]."""
        cells = (columns * self.ranks.shape[1]).take(node)
        cells += rows
        return self.ranks.take(cells)
