"""The lectures' values as tables to read: those that match a number or some words."""

import re
from dataclasses import dataclass
from functools import cache
from html import escape

import pandas as pd

from trees.lectures.reproducing import reproduce, slides, status

MARKS = {"exact": "exact", "rounding": "≈ rounding", "erratum": "✘ erratum"}
STYLES = {
    "exact": "",
    "rounding": "background-color:#fff3c4;color:#111;white-space:nowrap",
    "erratum": "background-color:#ffd6cc;color:#111;font-weight:bold;white-space:nowrap",
}
NUMBER = re.compile(r"(?<![\w.])\d*\.?\d+(?:/\d+)?")


@dataclass(frozen=True, repr=False)
class Listing:
    """Some claims, shown in full, with the errata and the rounding slips highlighted."""

    table: pd.DataFrame

    def __repr__(self) -> str:
        if self.table.empty:
            return "No value that the lectures calculate matches. Try fewer digits, or a word."
        return "\n".join(" | ".join(cells) for _, cells in self._rows())

    def _repr_html_(self) -> str | None:
        if self.table.empty:
            return None
        rows = []
        for verdict, cells in self._rows():
            tag, style = ("td", STYLES[verdict]) if verdict else ("th", "")
            row = (f'<{tag} style="text-align:left;{style}">{escape(c)}</{tag}>' for c in cells)
            rows.append(f"<tr>{''.join(row)}</tr>")
        return f"<table><thead>{rows[0]}</thead><tbody>{''.join(rows[1:])}</tbody></table>"

    def _rows(self) -> list[tuple[str, list[str]]]:
        """The status and the cells of each row, after a heading with no status."""
        pairs = zip(self.table["computed"], self.table["printed"], strict=True)
        shown = self.table.assign(
            computed=[_in_full(*pair) for pair in pairs], status=self.table["status"].map(MARKS)
        )
        rows = zip(self.table["status"], shown.to_numpy().tolist(), strict=True)
        return [("", [name.capitalize() for name in shown.columns]), *rows]


def look_up(what: str | float) -> Listing:
    """The claims with this number, printed or computed; or else those with all these words."""
    text = str(what).strip().lower()
    claims = by_section()
    if NUMBER.fullmatch(number := text.replace(",", ".")):
        pairs = zip(claims["printed"], claims["computed"], strict=True)
        return Listing(claims[[_has_number(number, *pair) for pair in pairs]])
    rows = claims[["section", "claim", "printed", "status"]].agg(" ".join, axis=1).str.lower()
    return Listing(claims[[all(word in row for word in text.split()) for row in rows]])


@cache
def by_section() -> pd.DataFrame:
    """The claims by their ids, each with the lecture and the section of it that makes it."""
    claims = reproduce().set_index("id")
    lectures = claims.index.str.split(".").str[0].str.capitalize()
    claims.insert(0, "section", lectures + ": " + slides()["section"].to_numpy())
    return claims


def _has_number(number: str, printed: str, computed: float | str) -> bool:
    """Whether a slide prints this number or, given two decimals or more, a value begins so."""
    numbers = NUMBER.findall(printed)
    if "/" in number:
        return number in numbers
    if float(number) in [float(other) for other in numbers if "/" not in other]:
        return True
    if len(number.partition(".")[2]) < 2:
        return False
    return printed.startswith(number) or status(number, computed) == "exact"


def _in_full(computed: float | str, printed: str) -> str:
    """A number to six decimals, or to as many as the slide has; without trailing zeros."""
    if isinstance(computed, str):
        return computed
    decimals = max(6, len(printed.partition(".")[2]))
    return f"{computed:z.{decimals}f}".rstrip("0").rstrip(".")
