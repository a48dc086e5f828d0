"""Rows whose figures prove that they sum up the rows above, and so are no cases."""

import re

import numpy as np

from trees.files.numbers import bare, proven_mark, to_number
from trees.files.options import Doubt, Reading
from trees.files.rows import Cells
from trees.files.words import is_missing

SUMS = r"(sub-?)?total(e?s)?|suma?|razem|ogółem"
MEANS = r"mean|average|avg|promedio|media|średnia"
LABEL = re.compile(rf"(?i)(\S+ ){{0,2}}?((?P<sum>{SUMS})|{MEANS})\b\S*( \S+){{0,3}}")
FOOT = 5  # The last rows, where totals usually stand.


def summary_lines(columns: list[Cells], how: Reading) -> list[int]:
    """The lines of totals, subtotals and means; a Doubt where the figures may agree by chance.

    A label such as Media marks summaries only if every row that bears it is one.
    """
    lines, n = columns[0].lines, len(columns[0].lines)
    labels = labelled_rows(columns, how.keep)
    if n > 3 and n - 1 not in labels and lines[-1] not in how.keep and ends_in_sums(columns, how):
        raise unsure([int(lines[-1])])
    if not labels:
        return []
    last = labels.get(n - 1) if list(labels.values()).count(labels.get(n - 1, "")) == 1 else ""
    figures = [f for column in columns if (f := Figures(column, how)).count[-1] > 1]
    texts = [column for column in columns if not any(f.column is column for f in figures)]
    proofs, gone, doubtful = prove(labels, figures), [], []
    while proofs:
        label = labels[next(iter(proofs))]
        rows = [row for row in proofs if labels[row] == label]
        digits, complete = zip(*map(proofs.pop, rows), strict=True)
        strong = sum(digits) > 2
        # A case has a class or other words besides its label.
        alone = all(sum(not is_missing(c.words[c.codes[row]]) for c in texts) < 2 for row in rows)
        placed = rows[-1] == n - 1 or len(rows) > 1 or "sub" in label.lower()
        if strong and all(complete) and alone:
            gone += rows
        elif label and placed and (strong or (sum(digits) and all(complete) and alone)):
            doubtful += rows
        else:  # These are cases, so they count in the sums of later rows.
            labels = {row: other for row, other in labels.items() if other != label}
            proofs, gone, doubtful = prove(labels, figures), [], []
    if gone and max(gone) >= n - FOOT and "sub" not in labels[max(gone)].lower():
        doubtful += range(max(gone) + 1, n)  # Such as a standard deviation below a mean.
    if doubtful := [int(lines[row]) for row in sorted(set(doubtful)) if lines[row] not in how.keep]:
        raise unsure(doubtful)
    if last and figures and n - 1 not in gone:
        how.notes.append(
            f"Kept line {lines[-1]}, {last!r}, since its figures do not prove it to be a "
            f"summary. If it is no case, pass skip=[{lines[-1]}]."
        )
    return [int(lines[row]) for row in sorted(gone)]


def unsure(lines: list[int]) -> Doubt:
    """The error for rows that could be summaries or cases."""
    choices = {"summaries": {"skip": lines}, "cases": {"keep": lines}}
    return Doubt(f"Line {lines[0]} could be a case or a summary of the rows above.", choices)


def ends_in_sums(columns: list[Cells], how: Reading) -> bool:
    """Whether the last row, whatever its label, has only new words and the sums of the others."""

    def stands_out(column: Cells) -> bool:
        if (x := column.numbers) is not None:  # A rough test, which spares most files the proof.
            total = np.sum(x[:-1], where=np.isfinite(x[:-1]), dtype=float)
            return bool(np.isnan(x[-1]) or np.isclose(total, x[-1], 0.01, 0.01))
        return not column.words[column.codes[-1]] or column.codes[-1] not in column.codes[:-1]

    if not all(map(stands_out, columns)):
        return False
    given = [f for column in columns if np.isfinite((f := Figures(column, how)).values[-1])]
    proofs = prove({len(columns[0].lines) - 1: ""}, given)
    return any(complete and digits > 2 for digits, complete in proofs.values())


def labelled_rows(columns: list[Cells], keep: list[int]) -> dict[int, str]:
    """The label of each row that could be a summary. A last row of figures alone has label ""."""
    labels: dict[int, str] = {}
    for column in columns:
        text = "\n".join(column.words).lower() if column.numbers is None else ""
        if any(stem in text for stem in ("total", "sum", "razem", "ogół", *MEANS.split("|"))):
            named = column.where(filter(LABEL.fullmatch, column.words))
            # A word that stands in two rows running is a category.
            running = (column.codes[:-2] == column.codes[1:-1]) & named[:-2]
            named &= ~np.isin(column.codes, column.codes[:-2][running])
            labels |= {
                row: column.words[column.codes[row]] for row in np.flatnonzero(named).tolist()
            }
    last = [column.words[column.codes[-1]] for column in columns]
    if "" in last and len(columns[0].lines) > 3 and all(not cell or bare(cell) for cell in last):
        labels[len(columns[0].lines) - 1] = ""
    return {row: labels[row] for row in sorted(labels) if columns[0].lines[row] not in keep}


class Figures:
    """The numbers in a column, with their running sums and counts."""

    def __init__(self, column: Cells, how: Reading) -> None:
        self.column, self.values = column, np.zeros(1) * np.nan
        if column.numbers is not None:
            self.values = column.numbers.astype(float)
        elif 2 * sum(bool(bare(w)) or is_missing(w) for w in column.words[:20]) >= len(
            column.words[:20]
        ):
            numbers = [w not in how.missing and bare(w) or "nan" for w in column.words]
            usual = how.decimal or ("," if how.sep == ";" else ".")
            mark = next(filter(None, map(proven_mark, numbers)), usual)
            self.values = np.array([float(to_number(x, mark)) for x in numbers])[column.codes]
        finite = np.isfinite(self.values)
        self.sum = np.cumsum(np.r_[0, np.where(finite, self.values, 0)])
        self.count = np.cumsum(np.r_[0, finite])

    def agreement(self, row: int, start: int, without: list[int], is_sum: bool) -> int | None:
        """How many digits of a row's figure are those of the sum or mean above; None if not all."""
        others = self.values[without] if start == 0 else np.zeros(0)
        count = self.count[row] - self.count[start] - np.isfinite(others).sum()
        total = self.sum[row] - self.sum[start] - np.nansum(others)
        digits = np.format_float_positional(abs(self.values[row]), 12, fractional=False, trim="-")
        places = len(digits.partition(".")[2])
        significant = len(digits.replace(".", "").lstrip("0"))
        # A figure may be rounded, if it keeps three digits; and so may those that it adds up.
        slack = 10.0**-places / 2 * (count**0.5 if is_sum and places else 1) * (significant > 2)
        error = abs(total / (1 if is_sum else count or 1) - self.values[row])
        if count < 1 or error > slack + 1e-9 * abs(self.values[row]):
            return None
        return significant if count > 1 and self.values[row] != self.values[row - 1] else 0


def prove(labels: dict[int, str], figures: list[Figures]) -> dict[int, tuple[int, bool]]:
    """For the rows of each label that never fails, the digits that agree and whether all do."""
    proofs: dict[int, tuple[int, bool]] = {}
    failed, without = set(), list[int]()
    for row, label in labels.items():
        if label in failed:
            continue
        is_sum = not (match := LABEL.fullmatch(label)) or bool(match["sum"])
        given = [f for f in figures if np.isfinite(f.values[row])]
        for start in [without[-1] + 1, 0] if without else [0]:  # Its own group, or all above.
            found = [f.agreement(row, start, without, is_sum) for f in given]
            proof = (sum(filter(None, found)), None not in found)
            proofs[row] = max(proofs.get(row, proof), proof)
            if proof[0] and proof[1]:
                break
        if given and (proofs[row][1] or proofs[row][0] > 2):
            without.append(row)
        elif any(labels[earlier] == label for earlier in without):
            return prove(
                {r: x for r, x in labels.items() if x != label and x not in failed}, figures
            )
        else:
            failed.add(label)
    return {row: proofs[row] for row in without}
