"""The column to predict: checking it, and numbering its classes."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from trees.data.arrays import Floats, Ints
from trees.data.columns import KINDS
from trees.data.frames import finite_numbers
from trees.data.words import in_order, plural, some, spelling

MAX_CLASSES = 250
FEW = 12  # more different numbers than this may well be measurements
REGRESSION = 'impurity="squared_error" in cart, grow or forest'


def measurements(y: pd.Series, asked_by: str = "regression") -> Floats:
    """The numbers that a model is to predict."""
    return finite_numbers(y, f"With {asked_by}, y must hold finite numbers")


def as_classes(y: pd.Series, for_numbers: str) -> pd.Series:
    """y for a caller who has said that it holds classes, which whole numbers then are."""
    if not (pd.api.types.is_float_dtype(y) and (y % 1).any()):
        y = y.astype("category")
    number_classes(y, for_numbers)
    return y


def number_classes(y: pd.Series, for_numbers: str = REGRESSION) -> tuple[tuple[Any, ...], Ints]:
    """The classes in sorted order, and the position of each case's class among them.

    `for_numbers` is how the caller would ask for regression.
    """
    positions, found = pd.factorize(y)
    classes = [c.item() if isinstance(c, np.generic) else c for c in found.tolist()]
    name = "The class column" + ("" if y.name is None else f" {y.name!r}")
    if _may_be_measurements(y, classes):
        raise ValueError(
            f"{name} has {len(classes)} different numbers in {len(y)} rows. If it holds "
            f"measurements, predict them with {for_numbers}, or group them with pd.cut. "
            "If it holds classes, say so with y.astype('category')."
        )
    if len(classes) == len(y) >= 10:
        raise ValueError(
            f"{name} has a different value in every row: it is an identifier, and there is "
            "nothing to learn. Choose another column as the class."
        )
    if len(classes) > MAX_CLASSES:
        raise ValueError(
            f"{name} has {len(classes):,} classes; the limit is {MAX_CLASSES}. "
            f"Group the rare classes or, to predict a number, use {for_numbers}."
        )
    ranked = in_order(classes)
    return tuple(ranked), np.array([ranked.index(c) for c in classes])[positions]


def _may_be_measurements(y: pd.Series, values: list[Any]) -> bool:
    """Whether y has over FEW different numbers, or has fractions and few repeats."""
    if isinstance(y.dtype, pd.CategoricalDtype) or KINDS.get(infer_dtype(values)) != "numeric":
        return False
    scattered = len(values) > max(len(y) / 2, 2) and any(value % 1 for value in values)
    return len(values) > FEW or scattered


def refuse_leak(X: pd.DataFrame, y: pd.Series, regression: bool) -> None:
    """Raise if y is still in X: under its own name or, in ten rows or more, as a copy."""
    names = X.columns.tolist()
    suspects = [y.name] if y.name is not None and y.name in names else []
    first = y.iloc[0]
    # scikit-learn's own checks ask for a column of an array: in 30 rows, or for regression.
    checked = isinstance(X.columns, pd.RangeIndex) and (len(y) <= 30 or regression)
    meant = checked or X.shape[1] == 1
    if len(y) >= 10 and (isinstance(first, str) or not meant):
        cells = zip(names, X.iloc[0].tolist(), strict=True)
        suspects += [name for name, cell in cells if cell is not pd.NA and cell == first]
    for name in suspects:
        column = X[name]
        if column.hasnans or column.iloc[:10].tolist() != y.iloc[:10].tolist():
            continue
        if column.tolist() == y.tolist() and (name == y.name or y.nunique() > 1):
            raise ValueError(
                f"The column to predict is still in X, as {name!r}, so the model would only "
                f"copy it. Pass X.drop(columns=[{name!r}])."
            )


def match_classes(y: pd.Series, classes: tuple[Any, ...]) -> Ints:
    """The position of each label among known classes; len(classes) for a new one."""
    positions, found = pd.factorize(y)
    labels = found.tolist()
    codes = np.array([classes.index(c) if c in classes else len(classes) for c in labels])
    if new := [label for label in labels if label not in classes]:
        known, texts = set(map(_bare, classes)), {isinstance(c, str) for c in classes}
        respelt = any(_bare(c) in known or isinstance(c, str) not in texts for c in new)
        both = f"y holds {some(new)}, but the model's classes are {some(classes, 10)}."
        if respelt or len(new) == len(labels) > 1:
            raise ValueError(f"{both} Spell the classes as the training table did.")
        rows = plural(np.sum(codes[positions] == len(classes)), "row")
        warnings.warn(f"{both} The model is wrong on all such cases: {rows}.", stacklevel=5)
    return codes[positions]


def _bare(label: Any) -> str:
    return spelling(label).lower().rstrip(".")
