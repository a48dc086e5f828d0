"""C5.0's question on a nominal attribute."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any

from trees.data.columns import Column
from trees.data.words import title
from trees.model.questions import Nominal


@dataclass(frozen=True)
class Grouped(Nominal):
    """Which group holds the attribute's value? One branch for each group."""

    attribute: Hashable
    parts: tuple[tuple[Any, ...], ...]

    @classmethod
    def of_codes(cls, column: Column, groups: Iterable[Iterable[float]]) -> "Grouped":
        """The question for these groups of encoded values, in the order of the column's values."""
        ordered = sorted(sorted(map(int, codes)) for codes in groups)
        return cls(column.name, tuple(tuple(column.values[c] for c in codes) for codes in ordered))

    def __str__(self) -> str:
        return title(self.attribute)

    @property
    def groups(self) -> tuple[tuple[Any, ...], ...]:
        return self.parts
