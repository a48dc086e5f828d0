"""A file as it was, with new columns to the right of its table."""

import io
import re
import zipfile
from itertools import count
from numbers import Real
from typing import Any
from xml.sax.saxutils import escape

import numpy as np
import pandas as pd

from trees.data.words import printable, word
from trees.files.options import Reading
from trees.files.rows import Rows, record
from trees.files.write import cell, encoded

SHEET_ROW = re.compile(r"(?s)<(\w+:|)row\b([^>]*?)(?:/>|>(.*?)</\1row>)")


def with_columns(data: bytes, rows: Rows, how: Reading, columns: pd.DataFrame) -> bytes:
    """The file that gave these rows, with one more cell in each case for each of the columns."""
    added = dict(zip(rows.cases.tolist(), columns.itertuples(index=False, name=None), strict=True))
    if how.header:
        headers = (n for n in rows.lines.tolist() if rows.records[n] == rows.records[rows.top])
        added = dict.fromkeys(headers, tuple(columns)) | added
    return in_workbook(data, rows, how, added) if rows.part else in_text(data, rows, how, added)


def in_text(data: bytes, rows: Rows, how: Reading, added: dict[int, tuple[Any, ...]]) -> bytes:
    """The text file, with these cells at the end of these rows."""
    parts = re.split(r"(\r\n|\r|\n)", data.decode(how.encoding or "utf-8"))
    widths, mark = rows.widths.copy(), how.decimal or ("," if rows.sep == ";" else ".")
    if rows.row_names:  # R writes no name above them.
        widths[rows.top] += 1
    width, blanks = widths[list(added)].max(), [""] * len(added[rows.cases[0]])
    for line in rows.lines.tolist():
        if line in added or widths[line] == width:  # A total stays as wide as the cases.
            cells = [cell(value, mark, how.truths) for value in added.get(line, blanks)]
            end = 2 * (line - 1 + rows.records[line].count("\n"))
            parts[end] += rows.sep * (width - widths[line] + 1) + record(cells, rows.sep)
    return encoded("".join(parts), how.encoding)


def in_workbook(data: bytes, rows: Rows, how: Reading, added: dict[int, tuple[Any, ...]]) -> bytes:
    """The workbook, with these cells at the end of these rows of its sheet.

    The sheet's XML is changed, since openpyxl would drop the charts and every formula's result.
    """
    from openpyxl.utils import get_column_letter

    line, free = 0, int(rows.widths.max()) + 1

    def longer(row: re.Match[str]) -> str:
        nonlocal line
        x, attributes, cells = row.groups("")
        number = re.search(r'\br="(\d+)"', attributes)
        line = int(number[1]) if number else line + 1
        if line not in added:
            return row[0]
        for letters, value in zip(map(get_column_letter, count(free)), added[line], strict=False):
            cells += sheet_cell(f"{letters}{line}", value, how.truths, x)
        attributes = re.sub(r' spans="[^"]*"', "", attributes)
        return f"<{x}row{attributes}>{cells}</{x}row>"

    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out := io.BytesIO(), "w") as new:
        sheet = re.sub(r"<(\w+:)?dimension [^>]*/>", "", old.read(rows.part).decode())
        for part in old.infolist():
            changed = part.filename == rows.part
            new.writestr(part, SHEET_ROW.sub(longer, sheet) if changed else old.read(part))
    return out.getvalue()


def sheet_cell(place: str, value: Any, truths: dict[str, str], x: str) -> str:
    """One cell in a sheet's XML, whose tags start with x. Text is never a formula."""
    if pd.isna(value):
        return ""
    if isinstance(value, bool | np.bool_):
        if (spelt := truths.get(str(value), str(value))) == str(value):
            return f'<{x}c r="{place}" t="b"><{x}v>{int(value)}</{x}v></{x}c>'
        value = spelt  # The file has text, such as VERDADERO.
    if isinstance(value, Real) and np.isfinite(float(value)):
        return f'<{x}c r="{place}"><{x}v>{word(value)}</{x}v></{x}c>'
    text = escape(printable(str(value)))
    return f'<{x}c r="{place}" t="inlineStr"><{x}is><{x}t>{text}</{x}t></{x}is></{x}c>'
