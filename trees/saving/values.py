"""The values that a table may hold and JSON may not, each as a list of plainer ones."""

import datetime as dt
from collections.abc import Callable
from decimal import Decimal
from typing import Any, NamedTuple

import numpy as np
import pandas as pd


class Form(NamedTuple):
    kind: type
    parts: Callable[[Any], list[Any]]
    rebuild: Callable[..., Any]


def _zone_parts(zone: Any) -> list[Any]:
    """A time zone's name or, if it has none, its fixed distance from universal time."""
    name = getattr(zone, "key", None) or getattr(zone, "zone", None)
    return [name or zone.utcoffset(None).total_seconds()]


def _zone(given: Any) -> dt.tzinfo:
    """The zone as this pandas makes it from a name, which pandas 2 and 3 do differently."""
    zone = given if isinstance(given, str) else dt.timezone(dt.timedelta(seconds=given))
    return pd.DatetimeTZDtype(tz=zone).tz


def _moment(text: str, zone: Any) -> pd.Timestamp:
    return pd.Timestamp(text) if zone is None else pd.Timestamp(text).tz_convert(zone)


def _array(dtype: str, shape: list[int], values: list[Any]) -> np.ndarray:
    return np.array(values, dtype={"f": float, "i": np.intp, "b": bool}[dtype]).reshape(shape)


# The first that fits is used, so a subclass stands before its base.
FORMS = {
    "float": Form(float, lambda x: [repr(x)], float),  # inf and nan
    "array": Form(np.ndarray, lambda a: [a.dtype.kind, a.shape, a.ravel().tolist()], _array),
    "dict": Form(dict, lambda d: list(d.items()), lambda *items: dict(items)),
    "set": Form(frozenset, lambda s: sorted(s, key=repr), lambda *items: frozenset(items)),
    "bytes": Form(bytes, lambda b: [b.hex()], bytes.fromhex),
    "decimal": Form(Decimal, lambda d: [str(d)], Decimal),
    "moment": Form(dt.datetime, lambda t: [t.isoformat(), t.tzinfo], _moment),
    "date": Form(dt.date, lambda d: [d.isoformat()], dt.date.fromisoformat),
    "time": Form(dt.time, lambda t: [t.isoformat()], dt.time.fromisoformat),
    "duration": Form(dt.timedelta, lambda d: [str(pd.Timedelta(d))], pd.Timedelta),
    "zone": Form(dt.tzinfo, _zone_parts, _zone),
    "interval": Form(pd.Interval, lambda i: [i.left, i.right, i.closed], pd.Interval),
    "period": Form(pd.Period, lambda p: [str(p.start_time), p.freqstr], pd.Period),
}
