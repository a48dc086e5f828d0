"""A table from Weka's ARFF, which declares the type of each column."""

import re
from unicodedata import normalize

import numpy as np
import pandas as pd

from trees.files.columns import spread
from trees.files.limits import check, check_shape
from trees.files.numbers import FORMS, number_series
from trees.files.options import Reading
from trees.files.rows import Cells, Rows, record
from trees.files.words import BOOLEANS

# A token is a quoted text, a brace, a comment, or a run of other characters.
TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|[{}]|%.*|[^\s,{}%]+""")
QUOTED_COMMA = re.compile(r"(?:[^']*+'[^',\\]*+')*+[^']*+'").match
NUMERIC = ("numeric", "real", "integer")
ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
JAVA_DATES = {"yyyy": "%Y", "yy": "%y", "MMMM": "%B", "MMM": "%b", "MM": "%m", "M": "%m"}
JAVA_DATES |= {"dd": "%d", "d": "%d", "HH": "%H", "H": "%H", "hh": "%I", "h": "%I", "a": "%p"}
JAVA_DATES |= {"mm": "%M", "ss": "%S", "SSS": "%f", "Z": "%z", "XXX": "%z", "X": "%z"}
JAVA_DATES |= {"E": "%a", "EE": "%a", "EEE": "%a", "EEEE": "%A", "z": "%Z", "D": "%j", "DDD": "%j"}


def arff_table(content: str, how: Reading) -> pd.DataFrame:
    """The table in the text of an ARFF file."""
    check(content.count("\n"), "rows")
    check(content.count(","), "cells")
    types: dict[str, list[str]] = {}
    lines = enumerate(content.split("\n"), start=1)
    for line, text in lines:
        words = tokens(text) or [""]
        if words[0].lower() == "@data":
            break
        if words[0].lower() == "@attribute" and len(words) > 2:
            if unquoted(words[1]) in types:
                raise ValueError(f"Line {line} has a duplicate column name, {words[1]}. Rename it.")
            kind = words[2:]
            if "{" in kind[1:]:  # A weight follows the type, as in {a,b} {2}.
                kind = kind[: kind.index("{", 1)]
                how.notes.append(f"Left out the weight of the attribute {words[1]}.")
            types[unquoted(words[1])] = kind
        elif words[0].lower() not in ("", "@relation"):
            raise ValueError(f"Line {line} should be '@attribute name type' or '@data'.")
    # A sparse row leaves out zeros, and the zero of a nominal attribute is its first value.
    zeros = [kind[1] if kind[0] == "{" and kind[1:] else "0" for kind in types.values()]
    records = [
        text if is_plain(text, len(zeros)) else record(case(tokens(text), zeros, line), ",")
        for line, text in lines
        if text.lstrip()[:1] not in ("", "%")
    ]
    if not records or not types:
        raise ValueError("The file has no cases: ARFF needs @attribute lines, @data and rows.")
    check_shape(len(records), len(types))
    rows = Rows(records, [len(types)] * len(records), ",")
    numeric = [kind[0].lower() in NUMERIC for kind in types.values()]
    cells = rows.columns(rows.lines, len(types), np.flatnonzero(~np.array(numeric)))
    return pd.DataFrame({n: column(n, c, types[n]) for n, c in zip(types, cells, strict=True)})


def is_plain(text: str, width: int) -> bool:
    """Whether a row is already a CSV record, with one token in each cell."""
    signs = '"' in text or "%" in text or "{" in text
    return not signs and text.count(",") == width - 1 and not ("'" in text and QUOTED_COMMA(text))


def tokens(text: str) -> list[str]:
    """The tokens of a line, still in their quotes, without its comment."""
    return [token for token in TOKEN.findall(text) if token[0] != "%"]


def unquoted(token: str) -> str:
    """The text that a token stands for."""
    if len(token) > 1 and token[0] == token[-1] and token[0] in "'\"":
        return re.sub(r"\\(.)", lambda match: ESCAPES.get(match[1], match[1]), token[1:-1])
    return token


def case(words: list[str], zeros: list[str], line: int) -> list[str]:
    """One token for each attribute, from a full or a sparse row."""
    if "{" in words[1:]:
        raise ValueError(
            f"Line {line} has a case weight, which the learners cannot use. Remove it."
        )
    if words[:1] == ["{"] and words[-1] == "}" and len(words) % 2 == 0:
        given = dict(zip(words[1:-1:2], words[2:-1:2], strict=True))
        words = [given.pop(str(j), zero) for j, zero in enumerate(zeros)] + list(given)
    if len(words) != len(zeros) or "{" in words:
        raise ValueError(
            f"Line {line} does not have one value for each of {len(zeros)} attributes."
        )
    return words


def column(name: str, cells: Cells, declared: list[str]) -> pd.Series:
    """The values of one attribute, of the type that it declares."""
    if cells.numbers is not None:
        return spread(pd.Series(cells.numbers))
    kind, known = declared[0].lower(), np.array([token != "?" for token in cells.words])
    text = pd.Series([unquoted(token) for token in cells.words if token != "?"], dtype=object)
    values: pd.Series
    if kind == "{":
        labels = list(dict.fromkeys(normalize("NFC", unquoted(token)) for token in declared[1:-1]))
        values = text.where(text.isin(labels)).astype(pd.CategoricalDtype(labels))
        if sorted(BOOLEANS.get(label.lower(), -1) for label in labels) == [False, True]:
            values = text.map({label: BOOLEANS[label.lower()] for label in labels}).astype(
                "boolean"
            )
    elif kind in NUMERIC:
        values = number_series(
            [w if FORMS["."].fullmatch(w) and "," not in w else "nan" for w in text]
        )
    elif kind == "date":
        java = unquoted(declared[1]) if declared[1:] else ""
        form = re.sub(r"'(.*?)'|([A-Za-z])\2*", python_code, java)
        moments = pd.to_datetime(text, format=form or "ISO8601", utc=True, errors="coerce")
        values = moments.dt.tz_localize(None).dt.as_unit("us")
    elif kind == "string":
        values = pd.Series(text.tolist())
    else:
        raise ValueError(f"Attribute {name!r} is of type {kind}, which a table cannot hold.")
    if values.hasnans:
        raise ValueError(
            f"Attribute {name!r}: {text[values.isna()].iloc[0]!r} does not fit its type, "
            f"{' '.join(declared)[:80]}. Mend it, or write ? for a missing value."
        )
    return spread(values, np.where(known, known.cumsum() - 1, -1)[cells.codes])


def python_code(part: re.Match[str]) -> str:
    """One part of a Java date format, as Python writes it."""
    if part[1] is None and part[0] not in JAVA_DATES:
        raise ValueError(f"The date format {part.string!r} has {part[0]!r}, which cannot be read.")
    return JAVA_DATES[part[0]] if part[1] is None else part[1]
