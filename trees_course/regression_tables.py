"""Two small tables with a numeric target, which lessons 13 to 15 share."""

import numpy as np
import pandas as pd

from trees.datasets.shipped import Table


def flats() -> Table:
    """Six invented flats: the area in square metres, and the rent in hundreds."""
    return pd.DataFrame({"area": range(30, 90, 10)}), pd.Series([4, 7, 4, 10, 10, 13], name="rent")


def wave(n: int, seed: int = 0) -> Table:
    """Simulated cases: y is sin(x), plus normal noise with a standard deviation of 0.3."""
    random = np.random.RandomState(seed)
    x = random.uniform(0, 2 * np.pi, n).round(3)
    return pd.DataFrame({"x": x}), pd.Series(np.sin(x) + random.normal(0, 0.3, n), name="y")
