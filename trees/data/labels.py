"""The column to predict: checking it, and numbering its classes."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from trees.data.arrays import Floats, Ints
from trees.data.frames import finite_numbers
from trees.data.words import in_order, plural, some, spelling

MAX_CLASSES = 250
FOR_MEASUREMENTS = (
    'To predict a number, grow a regression tree: trees.cart(X, y, impurity="squared_error"); '
    'gradient_boosting takes loss="squared_error". To make classes, group the values with pd.cut. '
    "If they already are classes, say so with y.astype('category')."
)


def measurements(y: pd.Series) -> Floats:
    """The numbers that a regression tree is to predict."""
    return finite_numbers(
        y, 'With impurity="squared_error", for regression, y must hold finite numbers'
    )


def number_classes(y: pd.Series) -> tuple[tuple[Any, ...], Ints]:
    """The classes in sorted order, and the position of each case's class among them."""
    positions, found = pd.factorize(y)
    classes = [c.item() if isinstance(c, np.generic) else c for c in found.tolist()]
    _refuse_unless_classes(y, classes)
    ranked = in_order(classes)
    return tuple(ranked), np.array([ranked.index(c) for c in classes])[positions]


def _refuse_unless_classes(y: pd.Series, classes: list[Any]) -> None:
    name = "The class column" + ("" if y.name is None else f" {y.name!r}")
    n, distinct = len(y), len(classes)
    numbers = infer_dtype(classes) in ("integer", "floating", "mixed-integer-float", "decimal")
    numbers = numbers and not isinstance(y.dtype, pd.CategoricalDtype)
    values = f"({distinct} different values in {n} rows)"
    if numbers and _is_measured(y, classes):
        raise ValueError(f"{name} holds measurements {values}, not classes. {FOR_MEASUREMENTS}")
    if n >= 10 and distinct == n:
        raise ValueError(
            f"{name} has a different value in every row: it is an identifier, and there is "
            "nothing to learn. Choose another column as the class."
        )
    if distinct > MAX_CLASSES:
        raise ValueError(
            f"{name} has {distinct:,} classes; the limit is {MAX_CLASSES}. "
            "Group the rare classes, or use pd.cut if the values are measurements."
        )
    if numbers and distinct > 30:  # Ages from 0 to 56 look just like the codes of 57 classes.
        warnings.warn(f"{name} may hold measurements {values}. {FOR_MEASUREMENTS}", stacklevel=5)


def _is_measured(y: pd.Series, values: list[Any]) -> bool:
    """Whether these numbers are amounts of something, and not the codes of classes."""
    distinct, scattered = len(values), len(values) > len(y) / 2
    if any(value % 1 for value in values):
        return distinct > 10 or (scattered and distinct > 2)
    if distinct <= 12:
        return False
    # Many codes count up from 0 or 1. Unlike measurements, they are not rare at both ends.
    top = max(values)
    counts_up = min(values) in (0, 1) and distinct > 0.75 * top
    bell_shaped = max((y < top / 5).mean(), (y > 4 * top / 5).mean()) < 0.1
    return not counts_up or bell_shaped or (distinct > 20 and len(y) < 4 * distinct)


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
