"""A CSV file that a spreadsheet opens as it was meant."""

import os
from datetime import date
from decimal import Decimal
from numbers import Real
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pandas as pd

from trees.files.numbers import DOUBTFUL, bare
from trees.files.options import Reading
from trees.files.rows import record
from trees.files.words import FORMULA


def write_csv(
    table: pd.DataFrame | pd.Series,
    path: str | os.PathLike[str] | BinaryIO,
    *,
    decimal: str | None = None,
    like: pd.DataFrame | None = None,
) -> None:
    """Nothing; writes the table as CSV to a local path or a binary file.

    With decimal="," cells are parted by semicolons, as Spanish and Polish Excel expect. With
    like=, a table from `read_table`, the separator, decimal mark, line ends and encoding are its
    file's. Text that a spreadsheet would run gets an apostrophe in front, which `read_table`
    takes off. The index is written unless it is only row numbers.
    """
    Reading(decimal=decimal)  # checks it
    own = Reading.of(like)
    sep = not decimal and own.sep or (";" if (decimal or own.decimal) == "," else ",")
    mark = decimal or own.decimal or ("," if sep == ";" else ".")
    table = pd.DataFrame(table)
    if any(table.index.names) or not pd.api.types.is_integer_dtype(table.index):
        table = table.reset_index(allow_duplicates=True)
    rows = [[str(name) for name in table.columns], *table.itertuples(index=False, name=None)]
    lines = (record([cell(value, mark, own.truths) for value in row], sep) or '""' for row in rows)
    data = encoded(own.newline.join(lines) + own.newline, own.encoding)
    if isinstance(path, str | os.PathLike):
        Path(path).expanduser().write_bytes(data)
    else:
        path.write(data)


def encoded(text: str, encoding: str | None) -> bytes:
    """The text in this encoding or, if that lacks a letter, in UTF-8."""
    if encoding and text.encode(encoding, "replace").decode(encoding) == text:
        return text.encode(encoding)
    return text.encode("utf-8-sig")  # Excel needs the byte-order mark to see UTF-8.


def cell(value: Any, mark: str, truths: dict[str, str]) -> str:
    """One value as it stands in the file."""
    if isinstance(value, str):
        return "'" + value if FORMULA.match(value) and not bare(value) else value
    if pd.isna(value) is True:
        return ""
    if isinstance(value, bool | np.bool_ | date):
        return truths.get(str(value), str(value).upper().removesuffix(" 00:00:00"))
    if isinstance(value, Real | Decimal):
        number = str(value).removesuffix(".0")
        # A fourth decimal keeps 1,234 from being taken for a thousand and more.
        return number.replace(".", mark) + "0" * bool(mark == "," and DOUBTFUL.fullmatch(number))
    return cell(str(value), mark, truths)
