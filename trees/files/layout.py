"""Which rows are cases, and what their columns are called."""

import re
from collections import Counter
from itertools import pairwise
from unicodedata import normalize

import numpy as np
import pandas as pd

from trees.data.words import plural, short, some
from trees.files.header import find_header, is_value, repeats, subheads
from trees.files.limits import check_shape
from trees.files.numbers import bare
from trees.files.options import Doubt, Reading
from trees.files.rows import SAMPLE, Cells, Rows
from trees.files.summaries import summary_lines
from trees.files.words import is_missing, unguarded

ROW_LABELS = "(row)"


def find_table(rows: Rows, known: pd.DataFrame, how: Reading, first: Reading) -> dict[str, Cells]:
    """The columns of the cases, by name. `known` is the table of the first file, if any."""
    spelt = {str(name).lower(): str(name) for name in known.columns}
    line, lines = find_cases(rows, set(spelt), how, first)
    rows.row_names = bool(how.header and has_row_names(rows, lines, rows.widths[line]))
    head = [""] * rows.row_names + rows[line]
    names = [" ".join(normalize("NFC", unguarded(c)).split()) if how.header else "" for c in head]
    names = [name if name in known else spelt.get(name.lower(), name) for name in names]
    text = how.kept_as_text(names, known)
    columns = rows.columns(
        lines, len(head), [j for j, n in enumerate(names) if n in text or text and not n]
    )
    check_lengths(rows, line, head, columns)
    used = [j for j, column in enumerate(columns[: len(head)]) if names[j] or any(column.words)]
    names, columns = [names[j] for j in used], [columns[j] for j in used]
    if gone := summary_lines(columns, how):
        cases = np.isin(lines, without(gone, "sums or means of the rows above", rows, lines, how))
        columns = [column.take(cases) for column in columns]
    rows.top, rows.cases = line, columns[0].lines
    return dict(zip(column_names(names, columns, known, how), columns, strict=True))


def find_cases(rows: Rows, known: set[str], how: Reading, first: Reading) -> tuple[int, np.ndarray]:
    """The first line of the table, and the lines of its cases."""
    lines = rows.lines[~np.isin(rows.lines, how.skip)]
    how.skipped = first.skipped + [rows[n] for n in how.skip[:20] if n in rows.lines]
    again = [n for n in sorted({*lines[:20], *lines[-20:]}) if rows[n] in first.skipped]
    lines = without(again, "in the first file", rows, lines, how)
    if len(lines) == 0:
        raise ValueError("The file is empty.")
    check_shape(len(lines) - 1, int(rows.widths[lines].max()))
    start = find_header(rows, lines[:SAMPLE].tolist(), known, how, first)
    lines = without(lines[:start].tolist(), "a title", rows, lines, how)
    top = lines[:SAMPLE].tolist()
    if how.header:
        lines = without(subheads(rows, top), "units or types", rows, lines[1:], how)
        lines = without(repeats(rows, top), "the header again", rows, lines, how)
    lines = without(footer(rows, lines, rows.widths[top[0]], how), "a footer", rows, lines, how)
    empty = [n for n in rows.empty if n > top[0] and n not in how.skip]
    # In a table of one column, "" is a case with a missing value.
    if unknown := {n for n in empty if rows.widths[top[0]] == 1 and rows.records[n] == '""'}:
        lines = np.sort([*lines, *unknown])
    if len(lines) == 0:
        raise ValueError(
            "The file has one row and no cases below it. If it is a case, pass header=False."
        )
    lost = [n for n in empty if (n < lines[-1] or rows.widths[n] > 1) and n not in unknown]
    return top[0], without(lost, "empty", rows, lines, how)


def without(gone: list[int], why: str, rows: Rows, lines: np.ndarray, how: Reading) -> np.ndarray:
    """The lines less those that go, which get a notice."""
    if gone := [int(n) for n in gone if n not in how.keep]:
        start = short(" ".join(filter(None, rows[gone[0]])), 50)
        where = f"(line{'s' * (len(gone) > 1)} {some(gone)}){': ' + start if start else '.'}"
        how.notes.append(f"Left out {plural(len(gone), 'row')} as {why} {where}")
    return lines[~np.isin(lines, gone)]


def footer(rows: Rows, lines: np.ndarray, width: int, how: Reading) -> list[int]:
    """The last lines, if they are remarks below an empty row and too short to be cases."""
    remarks: list[int] = []
    for above, line in reversed(list(pairwise(lines[-10:].tolist()))):
        label, *rest = filter(None, rows[line])
        prose = re.search("[ :]", label) and not is_value(label)
        if not prose or len(rest) >= width // 2 or line in how.keep:
            break
        remarks.insert(0, line)
        if not rows.after_empty(above, line):
            continue
        if all(rows.widths[remarks] < width):
            return remarks
        if not any(label in rows[n] for n in lines[-SAMPLE : -len(remarks)]):
            choices = {"a footer": {"skip": remarks}, "a case": {"keep": remarks}}
            raise Doubt(f"Line {line}, {short(label, 50)!r}, could be a footer or a case.", choices)
    return []


def has_row_names(rows: Rows, lines: np.ndarray, width: int) -> bool:
    """Whether each row starts with a label that has no name above it, as R's write.table has it."""
    if (rows.widths[lines] != width + 1).any():
        return False
    labels = [rows[n][0] for n in lines[:SAMPLE]]
    counted = labels == [str(i + 1) for i in range(len(labels))]
    worded = rows.sep in " \t" and width > 1 and not any(map(is_value, labels))
    return counted or len(set(labels)) == len(labels) and (rows.quoted or worded)


def check_lengths(rows: Rows, line: int, head: list[str], columns: list[Cells]) -> None:
    """Nothing, or a Doubt for rows whose cells may have slipped into other columns."""
    lines, least = columns[0].lines, max(j for j, cell in enumerate(head, start=1) if cell)
    widths = rows.widths[lines]
    usual = np.bincount(widths).argmax()
    odd = (widths < min(max(least, usual), len(head))) | (widths > max(usual, len(head)))
    for column in columns[len(head) :]:
        odd |= ~column.where([""])
    if wrong := lines[odd].tolist():
        raise Doubt(
            f"Line {wrong[0]} has {plural(widths[odd][0], 'cell')}, but line {line} has "
            f"{len(head)}. If the separator is not {rows.sep!r}, name it with sep=.",
            {"a row that is no case": {"skip": wrong[:1]}},
        )


def column_names(
    names: list[str], columns: list[Cells], known: pd.DataFrame, how: Reading
) -> list[str]:
    """A name for each column: its own, or the first table's, or x1, x2 and so on."""
    if not how.header and len(known.columns):
        return names_by_position(columns, known, how.notes)
    if how.header and len(names) > 1 and names[0] in ("", "Unnamed: 0", ROW_LABELS):
        words, distinct = columns[0].words, len(columns[0].words) == len(columns[0].lines)
        # Joined tables repeat their row numbers.
        numbered = all(map(str.isdecimal, filter(None, words))) and (distinct or len(words) > 10)
        if numbered or distinct and not any(map(bare, words)):
            names[0] = how.index = ROW_LABELS
    if nameless := [f"x{j}" for j, name in enumerate(names, start=1) if not name]:
        how.notes.append(f"Gave names to {plural(len(nameless), 'column')}: {some(nameless)}.")
    names = [name or f"x{j}" for j, name in enumerate(names, start=1)]
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise ValueError(f"The file has duplicate column names: {twice}. Rename them.")
    return names


def names_by_position(columns: list[Cells], known: pd.DataFrame, notes: list[str]) -> list[str]:
    """The first table's names. One may be absent, if the kinds of the columns show which."""

    def fits(column: Cells, name: str) -> bool:
        words = [word for word in column.words[:50] if not is_missing(word)]
        if known[name].dtype.kind != "O":
            return all(map(is_value, words))
        labels = not known[name].is_unique  # They must share a value, which names need not.
        return not words or any(known[name].isin(words)) or not (labels or is_value(words[0]))

    names = list(known.columns)
    if len(columns) == len(names):
        return names
    fewer = {name: [other for other in names if other != name] for name in names}
    absent = [
        n for n in names if len(columns) == len(names) - 1 and all(map(fits, columns, fewer[n]))
    ]
    if len(absent) != 1:
        raise ValueError(
            f"The file has {len(columns)} columns with no names, but the first table has "
            f"{some(names, 20)}. Give it the same columns, with ? for an unknown class."
        )
    notes.append(f"The file has the columns of the first table but for {absent[0]!r}.")
    return fewer[absent[0]]
