"""How one column is understood, and how its values become numbers and back."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from trees.data.arrays import Floats
from trees.data.words import in_order, some, spelling, word

MAX_CATEGORIES = 10_000
EXACT_INTEGERS = 2**53  # beyond this, a float cannot hold every whole number

# From what pandas finds in a column to what we do with it.
KINDS = {
    **dict.fromkeys(["floating", "integer", "mixed-integer-float", "decimal"], "numeric"),
    **dict.fromkeys(["string", "bytes", "boolean", "categorical", "empty"], "nominal"),
    "interval": "ordered",
    **dict.fromkeys(["datetime64", "datetime", "date", "period"], "date"),
    **dict.fromkeys(["timedelta64", "timedelta", "time"], "duration"),
}


@dataclass(frozen=True)
class Column:
    """An attribute. Every value is encoded as a float, and a missing value as NaN.

    A category is encoded by its position in `values`, a date or duration in microseconds.
    """

    name: Hashable
    kind: str = "numeric"  # or "nominal", "ordered", "date", "duration"
    values: tuple[Any, ...] = ()
    zone: Any = None  # the time zone of dates that have one
    complete: bool = True  # whether `values` lists them all; a tree that was typed in may not

    @property
    def nominal(self) -> bool:
        """Whether the values have no order, so that a threshold makes no sense."""
        return self.kind == "nominal"

    @cached_property
    def codes(self) -> dict[Any, int]:
        """The position of each category."""
        return {value: code for code, value in enumerate(self.values)}

    def encode(self, cells: pd.Series) -> Floats:
        """The cells as numbers. A nominal value never seen gets the code after the last."""
        if self.kind in ("nominal", "ordered"):
            positions, found = pd.factorize(cells)
            return np.array([*map(self._code, found.tolist()), np.nan])[positions]
        if cells.dtype == np.float64 and self.kind == "numeric":
            return cells.to_numpy()
        if cells.isna().all():
            return np.full(len(cells), np.nan)
        cells = _unpacked(cells)
        if isinstance(cells.dtype, pd.CategoricalDtype):
            cells = cells.astype(object)
        return self._numbers(cells) if self.kind == "numeric" else self._microseconds(cells)

    def number(self, value: Any) -> float:
        """One value as the number that encodes it."""
        if self.kind == "numeric":
            return value
        if self.kind in ("nominal", "ordered"):
            return self._code(value)
        kind = pd.Timestamp if self.kind == "date" else pd.Timedelta
        if isinstance(value, kind) and getattr(value, "tzinfo", None) == self.zone:
            return float(value.as_unit("us").asm8.view(np.int64))  # as `value` gave it
        return float(self._microseconds(pd.Series([value]))[0])

    def value(self, number: float) -> Any:
        """The value that a number encodes, or the one just below it. None for NaN."""
        if np.isnan(number):
            return None
        if self.kind == "numeric":
            return float(number)
        if self.kind == "duration":
            return pd.Timedelta(np.timedelta64(int(np.floor(number)), "us"))
        if self.kind == "date":
            moment = pd.Timestamp(np.datetime64(int(np.floor(number)), "us"))
            return moment if self.zone is None else moment.tz_localize("UTC").tz_convert(self.zone)
        return self.values[int(number)]

    def _code(self, value: Any) -> float:
        if value in self.codes:
            return self.codes[value]
        # A second file may well hold 7 where the first held "007", or "Yes" for "yes".
        if len(alike := self._respelt.get(spelling(value), [])) == 1:
            return alike[0]
        boolean = self.values and isinstance(self.values[0], bool)
        if boolean and word(value).lower() not in ("true", "false", "0", "1"):
            raise self._mismatch("True and False", [value])
        return len(self.values) if self.nominal else np.nan

    @cached_property
    def _respelt(self) -> dict[str, list[int]]:
        codes = defaultdict(list)
        for value, code in self.codes.items():
            codes[spelling(value)].append(code)
        return codes

    def _numbers(self, cells: pd.Series) -> Floats:
        if KINDS.get(infer_dtype(cells)) in ("date", "duration"):
            raise self._mismatch("numbers", cells.dropna().astype(str))
        unread = cells[pd.to_numeric(cells, errors="coerce").isna() & cells.notna()]
        if len(unread):
            raise self._mismatch("numbers", unread.astype(str).unique())
        numbers = cells.to_numpy(dtype=float, na_value=np.nan)
        huge = np.abs(numbers) >= EXACT_INTEGERS
        for cell in cells[huge].tolist():
            if isinstance(cell, int | np.integer) and int(float(cell)) != int(cell):
                raise ValueError(
                    f"Column {self.name!r} holds {cell}, a whole number too large to compare "
                    "exactly. Subtract a constant from the column, or drop it if it is a code."
                )
        return numbers

    def _microseconds(self, cells: pd.Series) -> Floats:
        found = infer_dtype(cells)
        if KINDS.get(found) != self.kind and found != "string":
            raise self._mismatch(f"{self.kind}s", cells.dropna())
        try:
            if found == "date":  # pandas 2 would count in nanoseconds, which begin in 1677
                days = cells.astype(object).where(cells.notna(), None)
                cells = pd.Series(np.array(days.tolist(), dtype="datetime64[us]"))
            times = _as_times(cells, self.kind, self.zone)
        except ValueError as error:
            raise self._mismatch(f"{self.kind}s, such as 2024-12-31", cells.dropna()) from error
        ticks = times.dt.as_unit("us").to_numpy().view(np.int64)
        numbers = np.where(times.isna(), np.nan, ticks)
        if pd.Series(numbers).nunique() < times.nunique():
            raise ValueError(
                f"Column {self.name!r} holds times too close together to tell apart. "
                "Round them with .dt.round('ms'), or turn them into numbers."
            )
        return numbers

    def _mismatch(self, expected: str, found: Any) -> ValueError:
        return ValueError(
            f"Column {self.name!r} should hold {expected}, but holds {some(found, 3)}. "
            "Correct those cells, or leave them empty if the value is not known."
        )


def _as_times(cells: pd.Series, kind: str, zone: Any) -> Any:
    """The cells as pandas durations, or as pandas dates in universal time."""
    if kind == "duration":
        clock = infer_dtype(cells) == "time"
        return pd.to_timedelta(cells.map(str, na_action="ignore") if clock else cells)
    if infer_dtype(cells) == "period":
        cells = cells.map(lambda period: period.start_time, na_action="ignore")
    dates = pd.to_datetime(cells, format="ISO8601")
    if dates.dt.tz is None and zone is not None:
        dates = dates.dt.tz_localize(zone)
    if dates.dt.tz is not None and zone is None:
        raise ValueError("a time zone, where the training dates had none")
    return dates if zone is None else dates.dt.tz_convert(None)


def _unpacked(cells: pd.Series) -> pd.Series:
    """An Arrow dictionary as the pandas categories that it stands for; other cells unchanged."""
    arrow = getattr(cells.dtype, "pyarrow_dtype", None)
    return cells.astype(object).astype("category") if hasattr(arrow, "index_type") else cells


def understand(name: Hashable, cells: pd.Series) -> Column:
    """The Column that describes these cells."""
    cells = _unpacked(cells)
    kind = KINDS.get(infer_dtype(cells.dropna() if cells.dtype == object else cells))
    if kind is None:
        examples = {type(cell): cell for cell in cells.dropna()}.values()
        raise ValueError(
            f"Column {name!r} is not all numbers, all text or all dates: it holds "
            f"{some(examples)}. Convert it with pd.to_numeric(..., errors='coerce') "
            "if it is numeric, or with .astype(str) if its values are categories."
        )
    if isinstance(cells.dtype, pd.CategoricalDtype) and cells.dtype.ordered:
        return Column(name, "ordered", tuple(cells.dtype.categories.tolist()))
    if kind == "date":
        zone = getattr(next(iter(cells.dropna()), None), "tzinfo", None)
        return Column(name, kind, zone=zone and pd.DatetimeTZDtype(tz=zone).tz)  # for all seasons
    if kind not in ("nominal", "ordered"):
        return Column(name, kind)
    values = pd.factorize(cells)[1].tolist()
    if len(values) > MAX_CATEGORIES:
        raise ValueError(
            f"Column {name!r} has {len(values):,} categories; the limit is {MAX_CATEGORIES:,}. "
            "Drop it, group its rare values, or convert it if it holds numbers."
        )
    if isinstance(cells.dtype, pd.CategoricalDtype):  # their order settles ties, as in R's factors
        return Column(
            name, kind, tuple(cells.cat.remove_unused_categories().cat.categories.tolist())
        )
    return Column(name, kind, tuple(in_order(values)))
