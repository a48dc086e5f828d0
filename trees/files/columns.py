"""What each column holds: booleans, numbers, dates or text."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from trees.data.words import plural, some, word
from trees.files import numbers
from trees.files.dates import date_parts, day_orders, iso_dates, read_dates
from trees.files.numbers import DOUBTFUL, LOSS, bare, plain_mark, proven_mark
from trees.files.options import Doubt, Reading
from trees.files.rows import Cells
from trees.files.words import ANSWERS, BLANKS, BOOLEANS, MISSING, NULLS, respellings, unguarded

CODE = re.compile(r"0\d+|\+\d{8,}")  # Such as 007 or a telephone number.
FIGURES = re.compile(r"\W*\d|\w{3}-\d\d$")  # Such as 10:30, 12 oz or ene-24.


def typed_table(
    columns: dict[str, Cells],
    stored: set[str] | None,
    known: pd.DataFrame,
    how: Reading,
    first: Reading,
) -> pd.DataFrame:
    """The table of values that the cells spell. `stored` are a workbook's own numbers."""
    for option, names in ("text", how.text), ("numbers", how.numbers):
        if names is not True and (unknown := sorted(set(names) - set(columns))):
            raise ValueError(f"{option}= names {unknown}, but the columns are {list(columns)}.")
    text = how.kept_as_text(columns, known)
    asked, how.numbers = how.numbers, how.numbers + list(known.select_dtypes("number"))
    typed = [Typed(name, columns[name], name in text, stored or set(), how) for name in columns]
    for column in typed:
        if column.name in asked and (strays := [c for c in column.words if bare(c) is None]):
            raise ValueError(
                f"numbers= names {column.name!r}, but that column holds {some(strays)}. "
                f"Correct those cells in the file, or pass missing={strays[:5]}."
            )
    # What one column leaves open, the other columns or the first file may settle.
    marks = {mark: False for column in typed for mark in column.marks}
    marks |= {mark: True for column in typed if column.grouped for mark in column.marks}
    if first.decimal and (not marks or first.decimal in marks):
        if how.sep == first.sep or None in (how.sep, first.sep):
            how.decimal = how.decimal or first.decimal
        marks.setdefault(first.decimal, False)
    orders = set().union(*(column.orders for column in typed)) or {first.dayfirst} - {None}
    how.yearfirst |= first.yearfirst and how.dayfirst is None
    how.last_year = how.last_year or first.last_year
    nulls = NULLS & {cell for column in typed for cell in column.absent}
    # NA beside codes such as EU is North America, unless another column has it in the same rows.
    na = {c: c.cells.where(["NA"]).tobytes() for c in typed if "NA" in nulls}
    shared = Counter(na.values())
    table = {}
    for column in typed:
        is_code = shared[na.get(column, b"")] == 1 and are_codes(column.words)
        try:
            table[column.name] = column.values(marks, orders, nulls - {"NA"} if is_code else nulls)
        except ValueError as error:
            question, choices = error.args if isinstance(error, Doubt) else (f"{error}.", {})
            choices["a column of text"] = {"text": [column.name]}
            raise Doubt(f"Column {column.name!r}: {question}", choices) from None
    lost = Counter[str]()
    for column in typed:
        for cell in sorted(column.absent - {""}):
            lost[f"{cell!r} in {column.name}"] = int(column.cells.where([cell]).sum())
    if lost := +lost:
        where = ", ".join(f"{place} ({count})" for place, count in lost.most_common(8))
        more = ", and more" * (len(lost) > 8)
        how.notes.append(f"Read {plural(lost.total(), 'cell')} as missing: {where}{more}.")
    if len(used := set().union(*(c.marks for c in typed if c.kind != "text"))) == 1:
        how.decimal = how.decimal or used.pop()
    if how.dayfirst is None and len(orders) == 1:
        (how.dayfirst,) = orders
    return pd.DataFrame(table, copy=False)


def are_codes(words: list[str]) -> bool:
    """Whether these are codes of places, as EU and APAC are, and the grades Gd and TA are not."""
    short = any(1 < len(word) < 4 for word in set(words) - NULLS - {"NO"})
    return "EU" in words or short and all(map(str.isupper, words))


def spread(values: pd.Series, positions: np.ndarray | None = None) -> pd.Series:
    """The values at these positions, where -1 is missing, in the plainest type that holds them."""
    if positions is not None:
        values = pd.Series(values.array.take(positions, allow_fill=True), copy=False)
    if values.dtype == float and ((values.abs() < 2**53) & (values == values.round())).all():
        return values.astype("int64")
    if values.dtype in ("boolean", "Int64") and not values.hasnans:
        return values.astype(bool if values.dtype == "boolean" else "int64")
    return values


class Typed:
    """One column: what kind of thing its cells spell, and what they prove about the file."""

    def __init__(self, name: str, cells: Cells, text: bool, stored: set[str], how: Reading):
        self.name, self.cells, self.stored, self.how = name, cells, stored, how
        self.as_written = text
        always = {""} if how.text is True else MISSING.union(how.missing)
        self.absent = always.intersection(cells.words)
        self.words = [cell for cell in cells.words if cell not in self.absent]
        self.kind, self.parts, self.marks = "text", dict[str, Any](), set[str]()
        if not text:
            self.classify()
        self.orders = day_orders(self.parts.values()) if self.kind == "dates" else set()
        self.grouped = self.kind == "numbers" and any(
            number.count(".") + number.count(",") > 1 for number in self.parts.values()
        )

    def note(self, text: str) -> None:
        """Nothing; adds a notice about this column."""
        self.how.notes.append(f"Column {self.name!r}: {text}.")

    def count(self, words: Any) -> str:
        """How many cells hold these words, as in '3 cells'."""
        return plural(self.cells.where(words).sum(), "cell")

    def classify(self) -> None:
        """Nothing; finds the kind of the column, and what each cell of that kind spells."""
        cells = [cell for cell in self.words if len(cell) > 4 or cell.lower() not in BLANKS]
        written = [cell for cell in cells if cell not in self.stored]
        if (mark := plain_mark(cells)) is not None and (not written or written == cells):
            self.kind, self.marks = "plain", {mark} - {""} if written else set()
        elif (moments := iso_dates(cells)) is not None:
            self.kind, self.moments = "iso", moments
        elif cells:
            self.kind, self.parts = self.first_fit(cells)
            if self.kind == "numbers":
                self.marks = {proven_mark(self.parts[cell]) for cell in written} - {""}
        if self.kind != "text":
            self.absent |= set(self.words).difference(cells) if cells != self.words else set()
            self.words = cells

    def first_fit(self, cells: list[str]) -> tuple[str, dict[str, Any]]:
        """The first kind that fits all the cells, and what each spells."""
        sample = cells[:: len(cells) // 100 + 1]
        answers = len(cells) < 50 and all(cell.lower() in ANSWERS for cell in cells)
        truths = ANSWERS if answers and any(c.lower() in BOOLEANS for c in cells) else BOOLEANS
        readers: dict[str, Callable[[str], Any]] = {
            "booleans": lambda cell: truths.get(cell.lower()),
            "numbers": bare,
            "dates": date_parts,
        }
        for kind, reader in readers.items():
            if all(reader(cell) is None for cell in sample):
                continue
            parts = {cell: part for cell in cells if (part := reader(cell)) is not None}
            if kind == "numbers" and not any(map(proven_mark, parts.values())):
                codes = [*filter(CODE.fullmatch, cells)]
                if (codes or all(map(LOSS.fullmatch, cells))) and self.name not in self.how.numbers:
                    if codes and len(parts) > 10:
                        mend = f"if they are amounts, pass numbers={[self.name]}"
                        self.note(f"kept codes such as {codes[0]!r} as text; {mend}")
                    return "text", {}
            if len(parts) == len(cells):
                return kind, parts
            self.check_strays(kind, list(parts), [cell for cell in cells if cell not in parts])
            return "text", {}
        if len(cells) > 10 and all(map(FIGURES.match, cells)):
            self.note(f"read as text, so values such as {cells[0]!r} have no order")
        return "text", {}

    def check_strays(self, kind: str, values: list[str], strays: list[str]) -> None:
        """Nothing, or a Doubt if a few words spoil a column of values."""
        rows = self.cells.where(strays)
        labels = len(values) <= 10 and 2 * len(self.words) <= len(rows) and rows.sum() > 1
        codes = len(strays) > min(20, max(2, len(values) // 10))
        whole = kind == "booleans" or all(cell.isdecimal() for cell in values)
        if len(values) <= len(strays) or whole and (labels or codes):
            # Such as 2, 4 and "more", or ticket numbers of which many have letters.
            return self.note(f"read as text, since it has {strays[0]!r} among {kind}")
        lines = self.cells.lines[rows].tolist()
        choices: dict[str, dict[str, Any]] = {"a missing value": {"missing": strays[:20]}}
        choices |= {"a row that is no case": {"skip": lines}} if len(lines) <= 5 else {}
        choices["a column of text"] = {"text": [self.name]}
        stray = self.cells.words[self.cells.codes[rows.argmax()]]
        raise Doubt(f"Column {self.name!r}: {stray!r} on line {lines[0]} is among {kind}.", choices)

    def values(self, marks: dict[str, bool], orders: set[Any], nulls: set[str]) -> pd.Series:
        """The column's values, given the marks, day orders and missing words of the whole file."""
        if self.marks == {","} and self.how.sep == "," and not self.how.decimal and "." in marks:
            self.kind = "text"  # Such as "1,2" for two boxes ticked.
            self.note(f"read as text, since {self.words[0]!r} has a comma and others a point")
        if self.kind == "text":
            values = self.labels(nulls)
        elif self.kind == "booleans":
            values = pd.Series(list(self.parts.values()), dtype="boolean")
            self.how.truths |= {
                str(BOOLEANS[c.lower()]): c for c in self.words if c.lower() in BOOLEANS
            }
        elif self.kind == "iso":
            values = self.moments
        elif self.kind == "dates":
            values = self.dates(orders)
        else:
            values = self.numbers(marks)
            if self.cells.numbers is not None:
                values = pd.Series(self.cells.numbers, copy=False)
            # A missing -999 may be written -999.0.
            codes = [float(c) for c in self.how.missing if plain_mark([c]) in ("", ".")]
            if codes and (coded := values.isin(codes)).any():
                self.note(f"read the numbers {some(self.how.missing)} as missing")
                values = values.mask(coded)
            if self.cells.numbers is not None:
                return spread(values)
        read = np.array([cell not in self.absent for cell in self.cells.words])
        return spread(values, np.where(read, read.cumsum() - 1, -1)[self.cells.codes])

    def numbers(self, others: dict[str, bool]) -> pd.Series:
        """The value of each word, in a column of numbers."""
        if not self.how.decimal and (label := numbers.label_like(self.words, self.how.sep)):
            question = f"{label!r} may be a number, or a label such as a version or a list."
            raise Doubt(question, {"numbers": {"decimal": "," if "," in label else "."}})
        if self.kind == "plain":
            return numbers.number_series([cell.replace(",", ".") for cell in self.words])
        unit = numbers.unit_of(self.words)
        # The point in a workbook's own number is surely decimal, as a fourth digit proves.
        sure = {c: c + "0" for c in self.parts if c in self.stored and DOUBTFUL.fullmatch(c)}
        parts = self.parts | sure
        mark = "".join(self.marks) if len(self.marks) == 1 else self.how.decimal
        doubtful = next((cell for cell in parts if DOUBTFUL.fullmatch(parts[cell])), None)
        if doubtful and not mark:
            mark = numbers.settle_mark(parts.values(), unit, self.how.sep or "", others)
            if not mark or self.marks:
                raise numbers.unsure(doubtful, parts[doubtful])
            self.marks = {mark}
        values = numbers.read_numbers(parts.values(), mark or ".", unit)
        # A unit, a loss in brackets, or marks between the thousands.
        grouping = re.compile(f"[ '{numbers.OTHER[mark or '.']}]").search
        if changed := [cell for cell in parts if cell != self.parts[cell] or grouping(cell)]:
            value = word(values[self.words.index(changed[0])])
            self.note(f"read {changed[0]!r} as {value}, and so on, in {self.count(self.words)}")
        return values

    def dates(self, orders: set[bool]) -> pd.Series:
        """The moment of each word, in a column of dates."""
        given = {self.how.dayfirst} if self.how.dayfirst is not None else set()
        values = read_dates(self.parts, given or self.orders or orders, self.how)
        changed = [c for c, date in self.parts.items() if len(date["year"]) == 2 or date["zone"]]
        if changed:
            value = word(values[self.words.index(changed[0])])
            self.note(f"read {changed[0]!r} as {value}, and so on, in {self.count(changed)}")
        return values

    def labels(self, nulls: set[str]) -> pd.Series:
        """The text of each word that is not missing. `nulls` are missing in other columns."""
        held = set() if self.as_written else NULLS.intersection(self.words)
        if gone := held if held == set(self.words) else held & nulls:
            self.absent |= gone
            self.words = [cell for cell in self.words if cell not in gone]
        if kept := sorted(held - gone):
            self.note(f"kept {some(kept)} as text in {self.count(kept)}; see missing=")
        labels = [*map(unguarded, self.words)] if "'" in "".join(self.words) else self.words
        if not self.as_written and len(labels) <= 1000:  # More are names or codes, not categories.
            counts = dict(zip(self.cells.words, np.bincount(self.cells.codes), strict=True))
            usual = respellings(Counter({cell: counts[cell] for cell in self.words}))
            if usual:
                self.note(f"respelt {some(usual)} as {some(usual.values())} in {self.count(usual)}")
            labels = [usual.get(cell, cell).replace("\xa0", " ") for cell in labels]
            spelt = Counter(label.lower() for label in set(labels))
            if twins := sorted(cell for cell in set(labels) if spelt[cell.lower()] > 1):
                self.note(f"kept {some(twins)} apart; if they mean the same, spell them the same")
        return pd.Series(labels, dtype=None if labels else float)
