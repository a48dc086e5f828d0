"""Words that stand for a missing value or an answer, and words that a second file spells anew."""

import re
import unicodedata
from collections import Counter
from typing import Any

import pandas as pd

from trees.data.words import is_word, plural, some, word

ERRORS = "N/A N/D DIV/0 VALUE VALOR ARG REF ADR NAME NOMBRE NAZWA NUM LICZBA NULL NULO ZERO DZIEL/0"
MISSING = {"", "?"} | {
    f"#{form.format(error)}"
    for error in ERRORS.split()
    for form in ("{}", "{}!", "{}?", "¡{}!", "¿{}?")
}
# What R, pandas and databases write for a missing value.
NULLS = {"NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NULL", "null"}
# These are missing only among numbers, dates or booleans: None may be one of None, Some and Many.
BLANKS = {word.lower() for word in NULLS} | {"nat", "none", "-", "--", "–", "—", ".", ".."}
BLANKS |= {"n.a.", "n/d", "n.d.", "s/d", "s/i", "b/d", "b.d.", "brak"}
BOOLEANS = dict.fromkeys(["true", "verdadero", "prawda", "wahr", "vrai"], True)
BOOLEANS |= dict.fromkeys(["false", "falso", "fałsz", "falsch", "faux"], False)
ANSWERS = BOOLEANS | dict.fromkeys(["yes", "y", "sí", "si", "tak", "1"], True)
ANSWERS |= dict.fromkeys(["no", "n", "nie", "0"], False)
FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠](?![-+]*$)|'*[\t\r]")


def is_missing(cell: str) -> bool:
    """Whether a cell would be a missing value in a column of numbers."""
    return cell in MISSING or cell.lower() in BLANKS


def unguarded(cell: str) -> str:
    """A cell's text without the apostrophe that `write_csv` puts before a formula."""
    return cell[1:] if cell[:1] == "'" and FORMULA.match(cell, 1) else cell


def simple(text: str, answers: bool) -> str | bool:
    """A word without its capitals, spare spaces and full stop; or, among answers, its meaning."""
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split()).removesuffix(".")
    return ANSWERS.get(text, text) if answers else text


def respellings(counts: Counter[str]) -> dict[str, str]:
    """The commonest spelling of each word that has a commoner one: Madrid for MADRID."""
    answers = {ANSWERS.get(str(simple(cell, False))) for cell in counts} == {True, False}
    groups: dict[str | bool, list[str]] = {}
    for cell in sorted(counts, key=lambda cell: (counts[cell], cell), reverse=True):
        groups.setdefault(simple(cell, answers), []).append(cell)
    same = (g for g in groups.values() if len(g) > 1 and (answers or all(map(is_word, g))))
    return {cell: group[0] for group in same for cell in group[1:]}


def spellings(cells: list[Any], known: set[Any]) -> dict[Any, Any]:
    """For each cell, the known value that it stands for: None if missing, and else itself."""
    answers = all(word(value).lower() in ANSWERS for value in known)

    def key(value: Any) -> str | bool:
        text = re.sub(r"^0+(?=\d)|(?<=\d)[.,]0$", "", word(value))  # 007 is 7.0.
        return simple(text, answers) if answers or is_word(text) else text

    by_key = {key(value): value for value in known}
    if len(by_key) < len(known):  # The first table keeps two spellings apart.
        by_key = {}
    booleans = all(isinstance(value, bool) for value in known)
    lost = {cell for cell in cells if is_missing(word(cell))} if booleans else NULLS - known
    return {cell: None if cell in lost else by_key.get(key(cell), cell) for cell in cells}


def match_values(table: pd.DataFrame, first: pd.DataFrame, notes: list[str]) -> None:
    """Nothing; respells the table's categories as the first table has them, and notes the rest."""
    for name in table.columns.intersection(first.columns):
        new, old = table[name].dropna(), first[name].dropna()
        if old.dtype.kind in "Ob" and len(old) and (len(old) < 10 or 2 * old.nunique() <= len(old)):
            known = set(old.unique().tolist())
            spelt = spellings(new.unique().tolist(), known)
            if changed := {a: b for a, b in spelt.items() if a != b}:
                table[name] = pd.Series([spelt.get(cell) for cell in table[name]], table.index)
            if changed and old.dtype.kind != "b":
                cells = plural(new.isin(list(changed)).sum(), "cell")
                pairs = ", ".join(f"{a!r} as {word(b)}" for a, b in list(changed.items())[:5])
                notes.append(f"Column {name!r}: respelt {cells} to match the first table: {pairs}.")
            if unseen := [cell for cell in spelt if cell not in known and cell not in changed]:
                rows = plural(new.isin(unseen).sum(), "row")
                notes.append(f"Column {name!r}: the first table never has {some(unseen)} ({rows}).")
        elif {new.dtype.kind, old.dtype.kind} <= set("if") and len(new) and len(old):
            is_counter = old.is_monotonic_increasing and old.is_unique and len(old) >= 10
            if not is_counter and not old.min() <= new.median() <= old.max():
                notes.append(
                    f"Column {name!r}: values such as {new.median():g} are outside the first "
                    f"table's range, {old.min():g} to {old.max():g}. Check the units."
                )
