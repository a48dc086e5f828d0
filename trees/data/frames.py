"""Tables and columns as users pass them, made into pandas' own."""

from typing import Any

import numpy as np
import pandas as pd

from trees.data.arrays import Floats
from trees.data.words import some


def has_names(X: Any) -> bool:
    """Whether X is a data frame, of pandas or of another library such as polars or Arrow."""
    return hasattr(X, "columns") and (isinstance(X, pd.DataFrame) or hasattr(X, "to_pandas"))


def _in_pandas(thing: Any) -> Any:
    """A table or column of polars or Arrow as pandas' own, with every digit; others unchanged."""
    return thing.to_pandas(integer_object_nulls=True) if hasattr(thing, "to_pandas") else thing


def as_frame(X: Any) -> pd.DataFrame:
    """X as a DataFrame whose columns all have different names."""
    if not has_names(X):
        cells = X if isinstance(X, np.ndarray) else np.array(X, dtype=object)
        if cells.ndim != 2:
            raise ValueError(
                "X must be a table with one row per case: a DataFrame or a 2-D array, not "
                f"a {type(X).__name__} of shape {cells.shape}. For one column: table[['name']]."
            )
        return pd.DataFrame(cells, copy=False)
    X = _in_pandas(X)
    if not X.columns.is_unique:
        raise ValueError(
            f"X has more than one column named {some(X.columns[X.columns.duplicated()].unique())}. "
            "Rename or drop the duplicates."
        )
    return X


def one_per_row(values: Any, X: Any, what: str) -> pd.Series:
    """The values as a Series, after checking that each row of X has exactly one."""
    if isinstance(values, str) or not hasattr(values, "__len__"):
        raise ValueError(
            f"{what} must hold one value per row, not {values!r}. "
            "Pass the column itself, as in table['class']."
        )
    has_index = isinstance(values, pd.Series | pd.DataFrame)
    values = _in_pandas(values)
    if isinstance(values, pd.DataFrame | np.ndarray) and values.ndim != 1:
        if values.shape[1:] != (1,):
            raise ValueError(f"{what} must be one column, but its shape is {values.shape}.")
        values = values.iloc[:, 0] if isinstance(values, pd.DataFrame) else values[:, 0]
    if len(values) != len(X):
        raise ValueError(
            f"X has {len(X)} rows but {what} has {len(values)}. Take both from the same table."
        )
    if has_index and isinstance(X, pd.DataFrame) and not values.index.equals(X.index):
        pairs = zip(X.index, values.index, strict=True)
        raise ValueError(
            f"X and {what} have different indexes, so their rows may not belong together: "
            f"X has {some([a for a, b in pairs if a != b])} where {what} has other labels. "
            f"Line them up with {what}.loc[X.index], or pass {what}.to_numpy() to go by position."
        )
    if not isinstance(values, pd.Series):
        values = pd.Series(values, name=getattr(values, "name", None))
    if not has_index and isinstance(X, pd.DataFrame):
        values = values.set_axis(X.index)
    missing = np.asarray(pd.isna(values.array))
    if missing.any():
        rows = (X if isinstance(X, pd.DataFrame) else values).index[missing]
        raise ValueError(f"{what} has no value in rows {some(rows)}. Fill or drop those rows.")
    return values


def finite_numbers(values: pd.Series, rule: str) -> Floats:
    """The values as floats, small enough to be squared twice. `rule` opens the error message."""
    cells = values.astype(object) if isinstance(values.dtype, pd.CategoricalDtype) else values
    times = cells.dtype.kind in "mM"
    numbers = pd.to_numeric(cells, errors="coerce").to_numpy(dtype=float, na_value=np.nan)
    wrong = ~(abs(numbers) < 1e60) | times
    if wrong.any():
        raise ValueError(f"{rule}, not {some(values[wrong].drop_duplicates(), 3)}.")
    return numbers


def case_weights(weights: Any, X: Any) -> Floats | None:
    """The weight of each row of X, checked."""
    if weights is None:
        return None
    rule = "weights must be finite numbers that are not negative"
    numbers = finite_numbers(one_per_row(weights, X, "weights"), rule)
    if (numbers < 0).any():
        raise ValueError(f"{rule}, not {some(numbers[numbers < 0], 3)}.")
    if not numbers.any():
        raise ValueError("The weights are all zero. Give at least one row a positive weight.")
    return numbers
