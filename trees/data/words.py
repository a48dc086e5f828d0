"""Values, names and lists as a reader should see them."""

import re
from collections.abc import Hashable, Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd


def word(value: Any) -> str:
    """A cell's value as text, with no digit lost."""
    if pd.isna(value) is True:
        return "(missing)"
    if isinstance(value, float | np.floating):
        return repr(float(value)).removesuffix(".0")
    if isinstance(value, pd.Timestamp):
        return str(value).removesuffix(" 00:00:00")
    return str(value) or '""'


def spelling(value: Any) -> str:
    """A category without what a spreadsheet or a typist may change: case, padding, zeros."""
    text = word(value).strip()
    return text.lstrip("0") if text.isdecimal() else text.lower() if is_word(text) else text


def is_word(text: str) -> bool:
    """Whether capitals cannot matter, as they do in the genotypes AA, aabbcc and AaBb."""
    typed = text in (text.lower(), text.upper(), text.capitalize(), text.title())
    brief = len(set(text.lower())) < 3 and text.lower() not in ("no", "sí")
    return typed and not brief and not re.search(r"(?i)\d|^((.)\2)+$", text)


def figure(number: float) -> str:
    """A computed number, such as a mean, with all its whole digits and at least four in all."""
    return f"{number:.0f}" if 1000 <= abs(number) < 1e15 else f"{number:.4g}"


def title(name: Hashable) -> str:
    """A column's name as text. The columns of an array have only a position."""
    return f"column {name}" if isinstance(name, int | np.integer) else str(name)


def class_name(label: Any) -> str:
    """A class as text. A bare number would be mistaken for a count."""
    is_number = isinstance(label, Real) and not isinstance(label, bool)
    return f"class {word(label)}" if is_number else word(label)


def printable(text: str) -> str:
    """The text with a space for each line break or control character."""
    return "".join(c if c.isprintable() else " " for c in text)


def short(text: str, most: int) -> str:
    """The text in at most so many characters, ending in … if it was cut."""
    return text if len(text) <= most else text[: most - 1] + "…"


def amount(count: float) -> str:
    """A number of cases: whole, or to two decimals where cases are fractional."""
    return f"{count:.2g}" if 0 < count < 0.005 else f"{count:.2f}".rstrip("0").rstrip(".")


def plural(count: float, noun: str, nouns: str = "") -> str:
    """'1 leaf' or '3 leaves'."""
    return f"{amount(count)} {noun if count == 1 else nouns or noun + 's'}"


def tally(counts: Mapping[Any, float]) -> str:
    """Counts named by class: 'no: 5, yes: 9'."""
    return ", ".join(f"{class_name(label)}: {amount(count)}" for label, count in counts.items())


def some(items: Iterable[Any], most: int = 5) -> str:
    """The first few items, for an error message."""
    items = [item.item() if isinstance(item, np.generic) else item for item in items]
    more = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(map(repr, items[:most])) + more


def in_order(values: Iterable[Any]) -> list[Any]:
    """The values sorted, even if they are of types that cannot be compared."""
    values = list(values)
    try:
        return sorted(values)
    except TypeError:
        return sorted(values, key=lambda value: (type(value).__name__, str(value)))
