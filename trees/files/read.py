"""From a file to a table: bytes, then rows, then named columns of cells, then values."""

import os
import re
import sys
from collections.abc import Collection
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pandas as pd

from trees.data.words import plural, printable, some
from trees.files.arff import arff_table
from trees.files.columns import typed_table
from trees.files.layout import find_table
from trees.files.limits import LIMITS, check
from trees.files.options import Doubt, Reading
from trees.files.rows import Rows, delimited_rows
from trees.files.words import match_values
from trees.files.workbook import workbook_rows

ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
# chardet knows ñ best from ISO 8859-3, which has the Spanish letters where cp1252 has them.
ENCODINGS += ["cp1252", "cp1250", "iso8859-2", "cp1254", "iso8859-3"]
NEAR = 0.65  # A reading with this share of the best one's confidence may well be the right one.
SPANISH = re.compile(r"(?i)[a-záéíóúüñ¿¡ºª€]+").fullmatch  # chardet may take ñ for Polish ń.
DECLARES_ARFF = re.compile(r"(?i)(\s|%.*)*+@relation\s").match
Source = str | os.PathLike[str] | BinaryIO


def read_table(
    source: Source,
    *,
    like: pd.DataFrame | None = None,
    name: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    sep: str | None = None,
    header: bool | None = None,
    skip: Collection[int] = (),
    keep: Collection[int] = (),
    decimal: str | None = None,
    dayfirst: bool | None = None,
    yearfirst: bool = False,
    last_year: int | None = None,
    missing: Collection[str] = (),
    text: Collection[str] | bool = (),
    numbers: Collection[str] = (),
    quiet: bool = False,
) -> pd.DataFrame:
    """The table in a CSV, TSV, text, xlsx or ARFF file, given as a local path or a binary file.

    It prints what was left out or changed. Where the file could be read in two ways, a
    ValueError names the option that settles it:

    like       for a file of new cases, the table that the model learnt from
    name       the file name of an upload
    sheet      the name of the sheet to read
    encoding   such as "cp1250"
    sep        the character between cells; " " means any run of spaces
    header     whether the table starts with column names
    skip       numbers of the lines to leave out, counted from 1
    keep       numbers of the lines that are cases, though they look like totals or remarks
    decimal    "." or ","
    dayfirst   whether 01/02/2024 is in February
    yearfirst  whether 24/01/15 is in 2024
    last_year  the latest year that two digits can stand for
    missing    further spellings of a missing value
    text       names of the columns to keep as they are written, or True for all
    numbers    names of the columns in which 00202 is a number, not a code
    quiet      whether to print nothing; the notices stay in table.attrs["notes"]
    """
    how = Reading(name, encoding, sheet, sep, header, skip, keep, decimal, dayfirst, yearfirst)
    how = replace(how, last_year=last_year, missing=missing, text=text, numbers=numbers)
    table, _ = read(source, how, like)
    if (notes := table.attrs["notes"]) and not quiet:
        size = f"Read {plural(len(table), 'row')} and {plural(table.shape[1], 'column')}."
        print(size, *map(printable, notes), sep="\n- ", file=sys.stderr)
    return table


def read(source: Source, how: Reading, like: Any) -> tuple[pd.DataFrame, Rows | None]:
    """The table, and the rows that it was found in, unless the file is ARFF."""
    first = Reading.of(like)
    how.missing, how.truths = how.missing + first.missing, dict(first.truths)
    known = pd.DataFrame() if like is None else like
    if first.index and known.index.name == first.index:
        known = known.reset_index()
    suffix = Path(how.name or str(getattr(source, "name", source))).suffix.lower()
    content = contents(source, how, first)
    if isinstance(content, str) and (suffix == ".arff" or DECLARES_ARFF(content)):
        table, rows = arff_table(content, how), None
    else:
        if isinstance(content, bytes):
            rows = workbook_rows(content, how, first)
        else:
            rows = delimited_rows(content, suffix, how, first)
        del content
        table = typed_table(find_table(rows, known, how, first), rows.stored, known, how, first)
    if how.text is not True:
        match_values(table, known, how.notes)
    table = indexed(table, known, how, first)
    # pandas keeps the attrs of joined tables only if they are equal.
    settings: dict[str, Any] = asdict(how) | {"name": None, "numbers": []}
    table.attrs = {"notes": settings.pop("notes"), "reading": settings}
    return table, rows


def contents(source: Source, how: Reading, first: Reading) -> str | bytes:
    """The bytes of a workbook, or the text of any other file with \\n at each line's end."""
    if isinstance(source, str | os.PathLike):
        if "://" in str(source):
            raise ValueError(f"{source} is a URL. Download the file and give its path.")
        check(Path(source).expanduser().stat().st_size, "bytes")
        data = Path(source).expanduser().read_bytes()
    else:
        if source.seekable():
            source.seek(0)  # A notebook cell is often run twice on one upload.
        if not isinstance(data := source.read(LIMITS["bytes"] + 1), bytes):
            raise TypeError("Give a path, or a file opened with 'rb'.")
        check(len(data), "bytes")
    if data.startswith(b"PK\x03\x04"):
        return data
    how.encoding = how.encoding or encoding_of(data, first.encoding, how.notes)
    try:
        content = data.decode(how.encoding)
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"The file is not {how.encoding} text. Pass encoding=.") from error
    del data
    if "\r" in content:
        content = content.replace("\r\n", "\n").replace("\r", "\n")
    else:
        how.newline = "\n"
    return content.lstrip("\ufeff").replace("\0", "")


def encoding_of(data: bytes, earlier: str | None, notes: list[str]) -> str:
    """chardet's choice; a Doubt if it finds another reading nearly as likely."""
    import chardet

    found = chardet.detect_all(
        data, True, max_bytes=len(data) + 1, include_encodings=ENCODINGS, compat_names=False
    )
    near = [f["encoding"] or "" for f in found if f["confidence"] >= NEAR * found[0]["confidence"]]
    near = [name.replace("iso8859-3", "cp1252") for name in near]
    if not near[0]:
        raise ValueError(
            "The file is not text or xlsx, or holds control characters. Save it as CSV or xlsx "
            "with no password. If it is text, name its encoding, such as encoding='utf-8'."
        )
    if is_certain(near[0]):
        return near[0]
    if earlier and not is_certain(earlier):
        return earlier
    words = list(dict.fromkeys(re.findall(rb"[A-Za-z]{0,12}[\x80-\xff][A-Za-z\x80-\xff]*", data)))
    spelt = {name: b" ".join(words).decode(name, "replace") for name in near}
    near = [name for name in near if not re.search("[\x80-\x9f\ufffd]", spelt[name])] or near
    if "cp1252" in near or SPANISH(b"".join(words).decode("cp1252", "replace")):
        near = ["cp1252", *near]
    readings = {tuple(w.decode(name, "replace") for w in words): name for name in near[::-1]}
    telling = [i for i in range(len(words)) if len({r[i] for r in readings}) > 1]
    if telling:
        shown = {name: [r[i] for i in telling[:4]] for r, name in readings.items()}
        choices = {f"{', '.join(shown[n])} ({n})": {"encoding": n} for n in near if n in shown}
        raise Doubt("The file does not say its encoding. Which spelling is right?", choices)
    if words:
        notes.append(f"Read as {near[0]}, with words such as {some(next(iter(readings)), 3)}.")
    return near[0]


def is_certain(encoding: str) -> bool:
    """Whether a file's bytes show this encoding beyond doubt."""
    return encoding.lower().startswith(("ascii", "utf"))


def indexed(table: pd.DataFrame, known: pd.DataFrame, how: Reading, first: Reading) -> pd.DataFrame:
    """The table, with its row labels or its row counter as the index."""
    name, cells = table.columns[0], table.iloc[:, 0]
    counts = len(table) >= 10 and table.shape[1] > 2 and cells.dtype.kind == "i"
    counts = counts and cells.iloc[0] in (0, 1) and bool((np.diff(cells) == 1).all())
    if first.index in table and not how.index:
        how.index = first.index
    elif counts and not how.index and name not in known:
        how.index = name
    if how.index is None:
        return table
    how.notes.append(f"Column {how.index!r} only labels the rows, so it is not an attribute.")
    return table.set_index(how.index)
