"""The options that a file is read with, and the error that asks for one."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd


class Doubt(ValueError):
    """A file that can be read in several ways. `choices` gives the options for each, by meaning."""

    def __init__(self, question: str, choices: dict[str, dict[str, Any]]) -> None:
        super().__init__(question, choices)
        self.question, self.choices = question, choices

    def __str__(self) -> str:
        mends = (f"\n  {spelt(options)}  for {label}" for label, options in self.choices.items())
        return f"{self.question} Mend the file, or pass to read_table:{''.join(mends)}"


def spelt(options: dict[str, Any]) -> str:
    """Options as they are typed in a call."""
    return ", ".join(f"{name}={value!r}" for name, value in options.items())


def listed(words: Any) -> list[str]:
    """The words as a list; a lone string is one word."""
    return [words] if isinstance(words, str) else list(map(str, words))


@dataclass
class Reading:
    """The options of `read_table`. Each step fills in what it settles, and adds its notices."""

    name: str | None = None
    encoding: str | None = None
    sheet: str | None = None
    sep: str | None = None
    header: bool | None = None
    skip: Any = ()
    keep: Any = ()
    decimal: str | None = None
    dayfirst: bool | None = None
    yearfirst: bool = False
    last_year: int | None = None
    missing: Any = ()
    text: Any = ()
    numbers: Any = ()
    newline: str = "\r\n"
    skipped: list[list[str]] = field(default_factory=list)  # the cells of the lines in skip=
    index: str | None = None  # the column that counts the rows
    truths: dict[str, str] = field(default_factory=dict)  # such as {"True": "VERDADERO"}
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.decimal not in (None, ".", ","):
            raise ValueError(f"decimal must be '.' or ',', not {self.decimal!r}.")
        if not isinstance(self.header, bool | None):
            raise ValueError("header takes True or False.")
        if not (np.iterable(self.skip) and np.iterable(self.keep)):
            raise ValueError("skip and keep take lines, such as [1, 2].")
        self.skip, self.keep = list(self.skip), list(self.keep)
        self.missing, self.numbers = listed(self.missing), listed(self.numbers)
        self.text = self.text is True or listed(self.text or ())

    def kept_as_text(self, names: Iterable[str], known: pd.DataFrame) -> set[str]:
        """The columns that text= names, and those that hold categories in the first table."""
        nominal = {str(name) for name, cells in known.items() if cells.dtype.kind in "Ob"}
        return nominal.union(names if self.text is True else self.text)

    @classmethod
    def of(cls, table: pd.DataFrame | None) -> "Reading":
        """How a table was read, or no settings if it did not come from a file."""
        if not isinstance(table, pd.DataFrame | None):
            raise ValueError("like takes the table itself, as in like=read_table('cases.csv').")
        return cls() if table is None else cls(**table.attrs.get("reading", {}))
