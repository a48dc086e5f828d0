"""Numbers as people and spreadsheets write them."""

import re
from collections.abc import Collection
from decimal import Decimal

import numpy as np
import pandas as pd

from trees.files.options import Doubt

LOOKALIKES = str.maketrans("−–\xa0\u2009\u202f．０１２３４５６７８９", "--   .0123456789")
PLAIN = re.compile(r"-?[0-9]+(?:[.,][0-9]+)?")
DOUBTFUL = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
UNIT = re.compile(
    r"(?i) *([%€£¥]|(?:us|r)?\$|zł\.?|°[cf]?|\b(?:pln|eur|usd|gbp|clp|mxn|kg|km|cm|mm)\b) *"
)
# Accountants write (20.75) or 20.75- for a loss, but (1) is a label, (1995) a year and 4- a mark.
LOSS = re.compile(r"\((?!(?:19|20)\d\d\))(\d.+)\)|(\d.+)-")
# In this pattern T stands for the thousands mark and D for the decimal mark.
NUMBER = (
    r"(?ai)[+-]?(((\d+|[1-9]\d{0,2}([T ']\d{3})+)([D]\d*)?|[D]\d+)(e[+-]?\d{1,3})?|inf|infinity)"
)
FORMS = {d: re.compile(NUMBER.replace("T", t).replace("D", d)) for d, t in (".,", ",.")}
OTHER = {".": ",", ",": "."}


def bare(cell: str) -> str | None:
    """A number's sign, digits and marks, without its unit; None if the cell is no number."""
    if PLAIN.fullmatch(cell):
        return cell
    cell = cell.translate(LOOKALIKES)
    if unit := UNIT.search(cell):
        before, after = cell[: unit.start()], cell[unit.end() :]
        cell = before + after if before in ("", "-", "+", "(") or after in ("", ")") else ""
        cell = "0" if cell == "-" and "%" not in unit[1] else cell  # Excel's accounting format.
    if loss := LOSS.fullmatch(cell):
        cell = "-" + (loss[1] or loss[2])
    return cell if FORMS["."].fullmatch(cell) or FORMS[","].fullmatch(cell) else None


def proven_mark(number: str) -> str:
    """The decimal mark that a bare number proves: "," for 1,5 and 1.234.567; "" for 1.234."""
    count = number.count(".") + number.count(",")
    if count == 0 or DOUBTFUL.fullmatch(number):
        return ""
    point = "." in number if count == 1 else FORMS["."].fullmatch(number)
    return "." if point else ","


def plain_mark(cells: list[str]) -> str | None:
    """The decimal mark of numbers such as 1.5, 2 and -0.25; "" if all are whole; else None.

    One match for them all is several times faster than a look at each.
    """
    text = "\n".join(cells) + "\n"
    mark = "," if "," in text else "."
    number = rf"-?(?:0|[1-9][0-9]*+)(?:[{mark}][0-9]++)?(?:e[+-]?[0-9]++)?"
    if text.count("\n") > len(cells) or not re.fullmatch(rf"(?:{number}\n)++", text):
        return None
    return "" if mark not in text else mark if any(map(proven_mark, cells)) else None


def to_number(number: str, mark: str) -> str:
    """A bare number as Python spells it, given the decimal mark to use if it proves none."""
    digits = number.replace(OTHER[proven_mark(number) or mark], "")
    return digits.replace(",", ".").replace(" ", "").replace("'", "")


def number_series(spellings: list[str]) -> pd.Series:
    """The numbers that Python's spellings stand for; as text if digits would be lost."""
    values = np.array(spellings, dtype=object).astype(float)
    huge = [spellings[i] for i in np.flatnonzero(np.abs(values) >= 2**53)]
    if not any(spelling.lstrip("+-").isdecimal() for spelling in huge):
        return pd.Series(values)
    if all(re.fullmatch(r"[+-]?\d{1,19}", s) and -(2**63) <= int(s) < 2**63 for s in spellings):
        return pd.Series([int(spelling) for spelling in spellings], dtype="Int64")
    return pd.Series(spellings)


def unit_of(cells: Collection[str]) -> str:
    """The one unit of these numbers, or "" for none; a ValueError if they have several."""
    units = {unit[1].lower().rstrip(".") for cell in cells if (unit := UNIT.search(cell))}
    if "%" in units and any("%" not in cell and cell != "0" for cell in cells):
        units.add("none")
    if len(units) > 1:
        example = next(filter(UNIT.search, cells))
        raise ValueError(f"{example!r} is among mixed units, {sorted(units)}")
    return "".join(units)


def read_numbers(numbers: Collection[str], mark: str, unit: str) -> pd.Series:
    """The values of bare numbers. A percentage becomes a fraction."""
    spellings = [to_number(number, mark) for number in numbers]
    return number_series([str(Decimal(s) / 100) for s in spellings] if unit == "%" else spellings)


def settle_mark(numbers: Collection[str], unit: str, sep: str, others: dict[str, bool]) -> str:
    """The decimal mark of a column such as 1.234 and 990, or "" if the evidence is too weak.

    `others` has the marks that other columns prove, and for each whether they also group thousands.
    """
    doubtful = [number for number in numbers if DOUBTFUL.fullmatch(number)]
    seen = doubtful[0][-4]
    whole = any(number.lstrip("-").isdecimal() and number != "0" for number in numbers)
    padded = any(number.endswith("0") for number in doubtful)
    money = unit not in ("", "%", "kg", "km", "cm", "mm") and unit[0] != "°"
    if set(others) == {OTHER[seen]}:
        # A program writes 1.517 plainly, so it takes more to overrule a point than a comma.
        hint = seen == "," or sep != "," and (money or whole or padded)
        return OTHER[seen] if others[OTHER[seen]] or hint else ""
    if money or (whole and padded and seen == "." and not others):
        return ""
    return seen if set(others) == {seen} or (seen == "." and sep not in ("", ";")) else ""


def unsure(cell: str, number: str) -> Doubt:
    """The error for a number such as 12.990. Its choices have no mark that could be misread."""
    mark, whole = number[-4], number[:-4]
    choices = {
        f"{whole} and a fraction": {"decimal": mark},
        f"{whole} thousand and {int(number[-3:])}": {"decimal": OTHER[mark]},
    }
    return Doubt(f"{cell!r} is ambiguous: it can be read as two different numbers.", choices)


def label_like(cells: Collection[str], sep: str | None) -> str | None:
    """A version such as 3.10 beside 3.1 or 3.9; or, between commas, one of lists such as "1,3"."""
    if len(cells) > 100 or not all(re.fullmatch(r"\d+([.,]\d\d?)?", cell) for cell in cells):
        return None
    pairs = [cell for cell in cells if "," in cell and sep == ","]
    if pairs and all(len(pair) == 3 and "0" < pair[0] < pair[2] for pair in pairs):
        return pairs[0]
    short = {cell[:-1] for cell in cells if re.search(r"\.[1-9]$", cell)}
    tens = (cell for cell in cells if re.search(r"\.[1-9]0$", cell))
    return next((c for c in tens if c[:-1] in cells or c[-2] < "3" and c[:-2] in short), None)
