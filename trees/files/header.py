"""The top of a table: its titles, whether it has column names, and what stands right below them."""

import re
from collections import Counter
from itertools import pairwise

import numpy as np

from trees.files.dates import date_parts
from trees.files.numbers import UNIT, bare, to_number
from trees.files.options import Doubt, Reading
from trees.files.rows import Rows
from trees.files.words import BOOLEANS, is_missing

ORANGE_TYPE = re.compile(r"[cdst]|continuous|discrete|string|time|text|\S+( \S+)+|").fullmatch
IS_UNIT = re.compile(
    rf"{UNIT.pattern}|[\[(].*|\w+/\w+|m?[mgsl]|h|min|k?[vw]h?|k?hz|[mg]b|years|días|años|lata?"
).fullmatch
ORANGE_ROLES = {"", "class", "meta", "ignore", "weight", "c", "m", "i", "w"}


def is_value(cell: str) -> bool:
    """Whether a cell is a boolean, a number or a date."""
    return cell.lower() in BOOLEANS or bare(cell) is not None or date_parts(cell) is not None


def find_header(rows: Rows, top: list[int], known: set[str], how: Reading, first: Reading) -> int:
    """The position of the first row below the titles. It settles whether that row holds names."""
    for i, line in enumerate(top[:20] if known and how.header is not False else []):
        cells = [cell.lower() for cell in rows[line] if cell]
        if 2 * len(known.intersection(cells)) > len(cells) and (len(cells) > 1 or i == 0):
            how.header = True
            return i
    start = first_row(rows, top)
    settled = how.header is not None or first.header is False
    how.header = (
        bool(how.header)
        if settled
        else has_names(rows, top[start:], rows.suffix == ".data" or bool(known))
    )
    # With no header to mark the start, only a comment is surely no case.
    comments = next(i for i, n in enumerate(top) if i == start or not is_comment(rows[n]))
    if not how.header and not settled and comments < start:
        raise unsure(top[start], top[:start])
    return start if how.header else comments


def is_comment(row: list[str]) -> bool:
    """Whether a row starts with a comment sign and a space, or is one such cell."""
    return bool(re.match(r"[#%] " if any(row[1:]) else r"[#%|]", row[0]))


def first_row(rows: Rows, top: list[int]) -> int:
    """The position in `top` of the first row that is no title."""
    cells = [rows[line] for line in top[:50]]
    sizes = [len(row) - row.count("") for row in cells]
    usual = sorted(sizes)[len(sizes) * 3 // 4]
    like_r = rows.quoted and len(top) > 1 and not likeness(rows, top[1:])["name"]
    if sizes[0] == len(cells[-1]) - 1 and (like_r or not cells[0][0]):
        sizes[0] += 1  # pandas and R write no name above their row labels.
    start = next(i for i, size in enumerate(sizes) if 2 * size > usual)
    # Export details and names of column groups can be wide too, but better names follow them.
    for i in range(start + 1, min(start + 10, len(sizes) - 1)):
        wider = sizes[i] > sizes[start]
        if wider or (sizes[i] == sizes[start] and rows.after_empty(top[i - 1], top[i])):
            kinds = likeness(rows, top[i:])
            if kinds["value"] or kinds["repeat"]:
                break
            if kinds["name"] or (wider and kinds["rare"] > 1):
                start = i
    return start


def likeness(rows: Rows, lines: list[int]) -> Counter[str]:
    """How the filled cells of the first line compare with the cells below them.

    Each is a "value" (a number, date or boolean) above others, and maybe "far" from them; a "name"
    above values; a "repeat" of a word below, or its "only" word; or "rare" above words that repeat.
    """
    first, *below = (rows[line] for line in lines[:100])
    below = [row for row in below if row != first]
    kinds = Counter[str]()
    for j, cell in enumerate(first):
        cells = [row[j] for row in below if j < len(row)]
        column = [other for other in cells if not is_missing(other)]
        values = 2 * sum(map(is_value, column[:15])) > len(column[:15])
        valued = is_value(cell) and (values or not column)
        if valued or cell == "?" or (values and cell and is_missing(cell)):
            x, *rest = (float(to_number(bare(c) or "nan", ".")) for c in [cell, *column])
            kinds["value"] += 1
            kinds["far"] += len(set(rest)) > 1 and abs(x - rest[0]) > 5 * np.ptp(rest)
        elif cell in column:
            kinds["only" if set(cells) == {cell, ""} else "repeat"] += 1
        elif cell and (values or 2 * len(set(column)) < len(column)):
            kinds["name" if values else "rare"] += 1
    return kinds


def has_names(rows: Rows, lines: list[int], unlikely: bool) -> bool:
    """Whether the first line holds column names; a Doubt if it could as well be a case."""
    kinds, cells = likeness(rows, lines), [*filter(None, rows[lines[0]])]
    alike = kinds["value"] + kinds["repeat"]
    # Years, wavelengths and column numbers are names that look like values.
    figures = [float(to_number(number, ".")) for cell in cells if (number := bare(cell))]
    rising = len(figures) == alike > 1 and all(a < b for a, b in pairwise(figures))
    rising = rising and (alike < len(cells) or "".join(cells).isdecimal())
    numbered = rising and figures == list(range(alike)) and len(cells) > 2
    if kinds["name"]:
        if 2 * alike <= len(cells) or rising:
            return True
    elif unlikely:
        return alike == 0 and kinds["rare"] > 0
    elif numbered or alike <= kinds["rare"] + kinds["only"]:
        return True
    elif 2 * alike > len(cells) and not rising and 2 * kinds["far"] <= alike:
        return False
    raise unsure(lines[0], [])


def unsure(line: int, titles: list[int]) -> Doubt:
    """The error for a first row that could be names or a case."""
    choices: dict = {"column names": {"header": True}, "a case": {"header": False}}
    if titles:
        choices["the first case, below a title"] = {"header": False, "skip": titles}
    return Doubt(f"Line {line} could be column names or the first case.", choices)


def subheads(rows: Rows, top: list[int]) -> list[int]:
    """The lines under the header that hold Orange's types and roles, or units above numbers."""
    if len(top) < 3 or len(rows[top[0]]) == 1:
        return []
    second, third = rows[top[1]], [""] if rows.after_empty(top[1], top[2]) else rows[top[2]]
    orange = rows.sep == "\t" and ("class" in third or rows.suffix == ".tab")
    if orange and all(map(ORANGE_TYPE, second)) and set(third) <= ORANGE_ROLES:
        return top[1 : 2 + any(third)]
    units = [cell for cell in second if cell]
    words = [cell for cell in units if cell != "-"]
    if (
        any(re.match(r"[<>-]? ?\d", cell) for cell in words)
        or words
        and not any(map(IS_UNIT, words))
    ):
        return []
    kinds = likeness(rows, top[1:])  # A dash above numbers counts as a missing value.
    return top[1:2] if (kinds["name"], kinds["value"]) == (len(words), units.count("-")) else []


def repeats(rows: Rows, top: list[int]) -> list[int]:
    """The later lines that repeat the header, as in files that were joined."""
    header, width = rows.records[top[0]], rows.widths[top[0]]
    twins = (header, "\ufeff" + header)
    if width == 1 or sum(map(rows.records.count, twins)) == 1:
        return []
    kinds = likeness(rows, top)
    if kinds["repeat"] + kinds["only"] == width:  # Each name is also an answer in its column.
        return []
    return [n for n, record in enumerate(rows.records) if n > top[0] and record in twins]
