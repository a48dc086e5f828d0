"""The training set: a table checked and encoded once, for every learner."""

import warnings
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from trees.data.arrays import Floats, Ints
from trees.data.columns import EXACT_INTEGERS, Column, understand
from trees.data.frames import as_frame, case_weights, has_names, one_per_row
from trees.data.identifiers import is_identifier, is_named_id, row_numbers
from trees.data.labels import REGRESSION, match_classes, measurements, number_classes, refuse_leak
from trees.data.words import figure, plural, some, tally


@dataclass(frozen=True)
class Schema:
    """What a model remembers of its training table."""

    columns: tuple[Column, ...]
    classes: tuple[Any, ...]  # none, for regression
    names: tuple[Hashable, ...]  # of every column given, the identifiers too; none without a table
    with_missing: frozenset[Hashable] = frozenset()  # the columns that had such values
    numbering: tuple[Hashable, ...] = ()  # the columns that look like the rows' numbers

    @property
    def is_regression(self) -> bool:
        return not self.classes

    @cached_property
    def position(self) -> dict[Hashable, int]:
        return {column.name: i for i, column in enumerate(self.columns)}

    @cached_property
    def table_lengths(self) -> Ints:
        """The answers that a question on each column lists: for a missing value and, if it is
        nominal, for each known value and a new one. The last entry is for no question."""
        return np.array([len(c.values) + 2 if c.nominal else 1 for c in self.columns] + [1])

    @property
    def left_out(self) -> tuple[Hashable, ...]:
        """The columns that were taken for identifiers."""
        return tuple(name for name in self.names if name not in self.position)

    def index(self, name: Hashable) -> int:
        if name not in self.position:
            raise ValueError(f"There is no attribute {name!r}. Choose from {some(self.position)}.")
        return self.position[name]

    def __getitem__(self, name: Hashable) -> Column:
        return self.columns[self.index(name)]

    def frame(self, X: Any) -> pd.DataFrame:
        """New cases as a DataFrame. One case may come as a Series or a dict."""
        if isinstance(X, pd.Series | Mapping):
            single = not any(pd.api.types.is_list_like(cell) for _, cell in X.items())
            X = pd.DataFrame([dict(X)] if single else dict(X))
        table = as_frame(X)
        if has_names(X) or not self.names:
            return table
        if table.shape[1] != len(self.names):
            raise ValueError(
                f"X has {table.shape[1]} columns, but the training table had {len(self.names)}. "
                "Pass them all, in the same order, or pass a DataFrame with their names."
            )
        return table.set_axis(pd.Index(self.names, tupleize_cols=False), axis=1)

    def encode(
        self, X: Any, used: Iterable[Hashable], y: Any = None, optional: Iterable[Hashable] = ()
    ) -> "Sample":
        """New cases, encoded as the training cases were. Only the `used` columns are read.

        Those among them that are `optional` may be absent, and their values are then missing.
        """
        table, used, optional = self.frame(X), set(used), set(optional)
        columns = tuple(column for column in self.columns if column.name in used)
        given = set(table.columns.tolist())
        absent = [column.name for column in columns if column.name not in given]
        if needed := [name for name in absent if name not in optional]:
            raise ValueError(
                f"The model needs the column {some(needed)}, but X has only "
                f"{some(table.columns, 10)}. Add or rename it; an unknown value may be left empty."
            )
        if absent:
            table = table.reindex(columns=[column.name for column in columns])
        labels: Any = np.zeros(len(table), dtype=np.intp)
        if y is not None:
            if len(table) == 0:
                raise ValueError("X has no rows, so there is no error to measure. Pass some cases.")
            y = one_per_row(y, X if isinstance(X, pd.DataFrame) else table.index, "y")
            labels = measurements(y) if self.is_regression else match_classes(y, self.classes)
        return Sample(replace(self, columns=columns), _matrix(table, columns), labels)


@dataclass(frozen=True, eq=False, repr=False)
class Sample:
    """Cases as numbers: `data[attribute, case]`, and `y[case]`, the position of its class.

    For regression, `y[case]` is the number to predict.
    """

    schema: Schema
    data: Floats
    y: Any
    weights: Floats | None = None  # how much each case counts; by default, 1
    rows: Ints | None = None  # where each case stands in the whole table, if that must be known

    def __len__(self) -> int:
        return self.data.shape[1]

    def __getitem__(self, name: Hashable) -> Floats:
        return self.data[self.schema.index(name)]

    def __repr__(self) -> str:
        if self.schema.is_regression and len(self):
            return f"{plural(len(self), 'case')} (mean {figure(Sums(*self.counts).total / self.n)})"
        counts = dict(zip(self.schema.classes, self.counts, strict=False))
        return f"{plural(len(self), 'case')} ({tally(counts)})"

    @property
    def columns(self) -> tuple[Column, ...]:
        return self.schema.columns

    @cached_property
    def counts(self) -> Any:
        """The number of cases in each class, each case counted by its weight."""
        if self.schema.is_regression:
            return self.counts_by(np.zeros(len(self), dtype=np.intp), 1)[0]
        return np.bincount(self.y, self.weights, len(self.schema.classes))

    @cached_property
    def n(self) -> float:
        """The total weight of the cases."""
        return len(self) if self.weights is None else float(self.weights.sum())

    @cached_property
    def each_weight(self) -> Floats:
        """The weights, with 1 for each case if there are none."""
        return np.ones(len(self)) if self.weights is None else self.weights

    @property
    def unit(self) -> float:
        """The scale of these cases' impurity: 1 for classes, and the variance of numbers."""
        return Sums(*self.counts).squares / self.n if self.schema.is_regression else 1

    @property
    def is_weighted(self) -> bool:
        """Whether some cases count more than others."""
        return self.weights is not None and self.weights.min() < self.weights.max()

    def warn_of_unseen(self, X: Any, names: Iterable[Hashable]) -> None:
        """Warn of each of these columns of X that holds categories which training did not."""
        for column in map(self.schema.__getitem__, names):
            codes = self[column.name]  # an unseen value has the last, or among ordered ones none
            odd = codes == len(column.values) if column.nominal else np.isnan(codes)
            if column.values and column.complete and odd.any():
                unseen = self.schema.frame(X)[column.name][odd].dropna()
                if len(unseen):
                    warnings.warn(
                        f"Column {column.name!r} holds {some(unseen.unique())} in "
                        f"{len(unseen)} of {plural(len(self), 'row')}. The model saw only "
                        f"{some(column.values)} in training. Check the spelling; "
                        "explain(case) shows what the model does with such a case.",
                        stacklevel=4,
                    )

    def with_weights(self, weights: Floats | None) -> "Sample":
        return Sample(self.schema, self.data, self.y, weights, self.rows)

    def take(self, rows: Any) -> "Sample":
        """The cases at these positions, or where this mask is true."""
        rows = np.asarray(rows)
        rows = rows.nonzero()[0] if rows.dtype == bool else rows
        weights = None if self.weights is None else self.weights.take(rows)
        whole = None if self.rows is None else self.rows.take(rows)
        return Sample(self.schema, self.data.take(rows, axis=1), self.y.take(rows), weights, whole)

    def counts_by(self, group: Ints, groups: int) -> Any:
        """The class counts of each group of cases, a row each. Group -1 is not counted."""
        classes = len(self.schema.classes)
        return count_groups(self.y, self.weights, group + 1, groups + 1, classes)[1:]

    def by_value(self, name: Hashable) -> tuple[Floats, Any]:
        """An attribute's distinct encoded values, rising, and the class counts at each."""
        x = self[name]
        ranked = np.sort(x)  # missing values come last
        is_new = ranked == ranked
        is_new[1:] &= ranked[1:] != ranked[:-1]
        values = ranked[is_new]
        return values, self.counts_by(values.searchsorted(x), len(values) + 1)[:-1]


class Sums(NamedTuple):
    """What a regression keeps in place of class counts, for one node or for several."""

    n: Any  # the cases, each counted by its weight
    total: Any  # the sum of their y
    squares: Any  # the sum of their squared distances from their mean


def count_groups(y: Any, weights: Any, group: Ints, groups: int, classes: int) -> Any:
    """The statistics of each group of cases, a row each: its class counts, or its Sums."""
    if classes:
        cells = np.multiply(y, groups, dtype=np.intp)
        cells += group
        counts = np.zeros(classes * groups, dtype=np.intp if weights is None else weights.dtype)
        np.add.at(counts, cells, 1 if weights is None else weights)
        return counts.reshape(classes, groups).T

    def total(values: Floats) -> Any:
        return np.bincount(group, values if weights is None else values * weights, groups)

    # Measuring from one case of each group keeps the digits, however large y is.
    origin = np.zeros(groups)
    origin[group] = y
    weight, distance = np.bincount(group, weights, groups), y - origin.take(group)
    shift = total(distance) / np.maximum(weight, 5e-324)  # 0 for an empty group
    squares = total((distance - shift.take(group)) ** 2)
    return np.array([weight, weight * (origin + shift), squares]).T


def encode(
    X: Any, y: Any, weights: Any = None, regression: bool = False, for_numbers: str = REGRESSION
) -> Sample:
    """The table X as a Sample, with the class (or, for regression, the number) of each row in y.

    `for_numbers` tells error messages how the caller asks for regression.
    """
    table = as_frame(X)
    if 0 in table.shape:
        raise ValueError(
            f"X has no {'rows' if len(table) == 0 else 'columns'}, so there is nothing to learn "
            "from. Check how the table was read and filtered."
        )
    rows = X if isinstance(X, pd.DataFrame) else table.index
    y = one_per_row(y, rows, "y")
    classes, labels = (
        ((), measurements(y, for_numbers)) if regression else number_classes(y, for_numbers)
    )
    names = tuple(table.columns.tolist())
    columns = tuple(
        Column(name) if plain else understand(name, table[name])
        for name, plain in zip(names, map(_is_plain, table.dtypes.tolist()), strict=True)
        if (plain and not is_named_id(name)) or not is_identifier(table[name])
    )
    refuse_leak(table, y, regression)
    data = _matrix(table, columns)
    with_missing = frozenset(columns[i].name for i in np.flatnonzero(np.isnan(data).any(axis=1)))
    numbering = tuple(columns[i].name for i in row_numbers(data) if columns[i].kind == "numeric")
    schema = Schema(columns, classes, names, with_missing, numbering)
    return Sample(schema, data, labels, case_weights(weights, rows))


def describe(X: Any) -> pd.DataFrame:
    """How the learners understand each column of X: its kind, values and missing values."""
    rows = []
    for name, cells in as_frame(X).items():
        kind = "identifier (left out)" if is_identifier(cells) else understand(name, cells).kind
        examples = some(cells.dropna().drop_duplicates().head(3).astype(str))
        rows.append((name, kind, cells.nunique(), cells.isna().sum(), examples))
    return pd.DataFrame(rows, columns=["column", "kind", "values", "missing", "examples"])


def _is_plain(dtype: Any) -> bool:
    return isinstance(dtype, np.dtype) and dtype.kind in "fiu"


def _matrix(table: pd.DataFrame, columns: Sequence[Column]) -> Floats:
    """The encoded columns, one to a row. A table of plain numbers is converted whole."""
    names = [column.name for column in columns]
    if names != table.columns.tolist():
        position: dict[Any, int] = {name: i for i, name in enumerate(table.columns.tolist())}
        table = table.take([position[name] for name in names], axis=1)
    dtypes = set(table.dtypes.tolist())
    if all(map(_is_plain, dtypes)) and all(column.kind == "numeric" for column in columns):
        data = np.ascontiguousarray(table.to_numpy(dtype=float).T)
        whole = any(dtype.kind != "f" for dtype in dtypes)
        extremes = (f.reduce(data, axis=None, initial=0) for f in (np.fmin, np.fmax))
        if not whole or max(map(abs, extremes)) < EXACT_INTEGERS:
            return data
    data = np.empty((len(columns), len(table)))
    for i, (column, (_, cells)) in enumerate(zip(columns, table.items(), strict=True)):
        data[i] = column.encode(cells)
    return data
