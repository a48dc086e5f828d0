"""Dates in figures, or with English, Spanish or Polish month names."""

import re
from collections.abc import Iterable
from datetime import date as calendar

import pandas as pd

from trees.files.options import Doubt, Reading

MONTH_NAMES = [
    "january february march april may june july august september october november december",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "stycznia lutego marca kwietnia maja czerwca lipca sierpnia września "
    "października listopada grudnia",
    "styczeń luty marzec kwiecień maj czerwiec lipiec sierpień wrzesień "
    "październik listopad grudzień",
]
MONTHS = {
    name[:length]: str(month)
    for names in MONTH_NAMES
    for month, name in enumerate(names.split(), start=1)
    for length in (3, 4, None)
}
TIME = (
    r"(?:,?[ t](?P<hour>\d\d?)(?P<rest>:\d\d[\d:.]*)"
    r"(?:\s?(?P<half>[ap])\.?\s?m\.?)?(?: ?(?P<zone>z|[+-][\d:]+)| utc)?)?"
)
WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun|lun|mar|mié|jue|vie|sáb|dom|pon|wto|śro|czw|pią|sob|nie)"
WEEKDAY += r"\w*"
DAY, YEAR, NAME = r"(?P<day>\d\d?)", r"(?P<year>\d{4}|\d\d)", r"(?P<month>[^\W\d]{3,12})\.?"
FORMS = [
    re.compile(rf"(?:{WEEKDAY}, )?{form}(?: ?r\.)?{TIME}")
    for form in (
        rf"(?P<year>\d{{4}})[-/.](?P<month>\d\d?)[-/.]{DAY}",
        rf"{DAY}(?P<either>[-/])(?P<month>\d\d?)[-/]{YEAR}",
        rf"(?=\d\d\.\d\d|.*\d{{4}}){DAY}(?P<dots>\.)(?P<month>\d\d?)\.{YEAR}",  # Not 1.2.10.
        rf"{DAY}(?: de |[-/ ]){NAME}(?: de |[-/ ]){YEAR}",
        rf"{NAME} {DAY},? {YEAR}",
    )
]


def date_parts(cell: str) -> dict[str, str] | None:
    """The parts of a date, by name; None if the cell is no date."""
    for form in FORMS:
        if match := form.fullmatch(cell.lower()):
            parts = match.groupdict("")
            parts["month"] = MONTHS.get(parts["month"], parts["month"])
            return parts if parts["month"].isdecimal() else None
    return None


def iso_dates(cells: list[str]) -> pd.Series | None:
    """The moments in cells that are all like 2024-01-31 or 2024-01-31 09:30:00, at one go."""
    form = r"(?:\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::[\d.]+)?)?\n)++"
    if not re.fullmatch(form, "\n".join(cells) + "\n"):
        return None
    moments = pd.to_datetime(pd.Series(cells), format="ISO8601", errors="coerce")
    return None if moments.hasnans else moments.dt.as_unit("us")


def could_start_with_year(date: dict[str, str]) -> bool:
    """Whether a date is three pairs of figures, and its last could be a day: 24/01/15."""
    pairs = all(len(date[part]) == 2 for part in ("day", "month", "year"))
    in_figures = "either" in date or "dots" in date
    return pairs and in_figures and 0 < int(date["year"]) <= 31 and int(date["month"]) <= 12


def day_orders(dates: Iterable[dict[str, str]]) -> set[bool]:
    """The orders that these dates prove: True for 31/01/2024, False for 01/31/2024."""
    sure = [date for date in dates if not could_start_with_year(date)]
    pairs = {(int(date["day"]), int(date["month"])) for date in sure if "either" in date}
    dotted = {True for date in sure if "dots" in date}
    return dotted | {first > 12 for first, second in pairs if (first > 12) != (second > 12)}


def full_year(cell: str, digits: int, last_year: int | None) -> int:
    """The latest year that ends in these two digits and is not after `last_year`, or this year."""
    last = last_year or calendar.today().year
    year = last - (last - digits) % 100
    if not last_year and year + 100 <= last + 15:
        choices = {str(y): {"last_year": last + 50 * (y > last)} for y in (year, year + 100)}
        raise Doubt(f"{cell!r} does not say its century.", choices)
    return year


def read_dates(dates: dict[str, dict[str, str]], orders: set[bool], how: Reading) -> pd.Series:
    """The moments in cells, given the parts of each and the day orders in evidence."""
    spellings = []
    for cell, date in dates.items():
        year, month, day = int(date["year"]), int(date["month"]), int(date["day"])
        three_ways = could_start_with_year(date)
        if three_ways and how.yearfirst:
            year, day = day, year
        elif len(orders) != 1 and (three_ways or "either" in date and day != month):
            choices = {"day first": {"dayfirst": True}, "month first": {"dayfirst": False}}
            choices |= {"year first": {"yearfirst": True}} if three_ways else {}
            raise Doubt(f"{cell!r} is ambiguous: which part is the day?", choices)
        elif orders == {False} and ("either" in date or "dots" in date and day <= 12):
            day, month = month, day
        if len(date["year"]) == 2:
            year = full_year(cell, year, how.last_year)
        hour = int(date["hour"] or 0)
        if date["half"]:
            hour = hour % 12 + 12 * (date["half"] == "p")
        time = f"{hour:02}{date['rest'] or ':00'}{date['zone'].upper() or 'Z'}"
        spellings.append(f"{year:04}-{month:02}-{day:02}T{time}")
    moments = pd.to_datetime(pd.Series(spellings), format="ISO8601", utc=True, errors="coerce")
    if moments.hasnans:
        cell = list(dates)[moments.isna().argmax()]
        raise Doubt(f"{cell!r} is not a possible date.", {"a missing value": {"missing": [cell]}})
    return moments.dt.tz_localize(None).dt.as_unit("us")
