"""Truth tables, for the sections on Boolean functions."""

from itertools import product

import pandas as pd


def truth_table(names: str) -> pd.DataFrame:
    """Every combination of False and True, with a column for each letter of `names`."""
    return pd.DataFrame(product([False, True], repeat=len(names)), columns=list(names))
