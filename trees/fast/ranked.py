"""Columns with each value replaced by its rank, so that it can index a table or be a key."""

from dataclasses import dataclass, field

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
    plans: dict = field(default_factory=dict)  # kept by `cart.segments` for small levels

    @classmethod
    def of(cls, cases: Sample, distinct: dict[int, Floats] | None = None) -> "Ranked":
        """`distinct` has the known values, rising, of the columns to rank. By default, all."""
        if distinct is None:
            distinct = {c: np.unique(x[~np.isnan(x)]) for c, x in enumerate(cases.data)}
        widths = np.array([len(values) + 1 for values in distinct.values()], dtype=np.intp)
        widest = int(widths.max(initial=0))
        ranks = np.empty((len(widths), len(cases)), dtype=np.min_scalar_type(widest))
        for rank, (column, values) in zip(ranks, distinct.items(), strict=True):
            x = cases.data[column]
            if len(values) < 30:  # comparing with each is then quicker than sorting
                rank[:] = (x >= values[:, None]).sum(axis=0, dtype=np.uint8)
            else:
                rank[:] = np.where(np.isnan(x), 0, np.unique(x, return_inverse=True)[1] + 1)
        nominal = np.array([cases.columns[column].nominal for column in distinct], dtype=bool)
        values = np.concatenate([[], *(part for v in distinct.values() for part in ([np.nan], v))])
        bits = widest.bit_length()
        return cls(np.array(list(distinct), np.intp), nominal, ranks, running(widths), values, bits)

    def at(self, columns: Ints, node: Ints, rows: Ints) -> np.ndarray:
        """The rank of row rows[i] in the column columns[node[i]]."""
        cells = (columns * self.ranks.shape[1]).take(node)
        cells += rows
        return self.ranks.take(cells)
