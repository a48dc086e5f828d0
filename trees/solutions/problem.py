"""The table that a solution starts from, and the limits of work by hand."""

from collections.abc import Iterable
from typing import Any

from trees.data.frames import as_frame
from trees.data.sample import Sample, encode
from trees.model.base import Model
from trees.solutions.board import counted, listed, name, table, text, value

MOST = {"cases": 50, "attributes": 10, "classes": 6, "candidates to score": 400, "leaves": 25}
ROUNDING = "Results are rounded only when printed, so a last digit may differ from yours."


def check_size(what: str, count: int, mend: str) -> None:
    if count > MOST[what]:
        raise ValueError(
            f"This is too large to work by hand: it has {count:,} {what}, and the limit is "
            f"{MOST[what]}. {mend}"
        )


def small_sample(X: Any, y: Any) -> Sample:
    """The encoded cases, after checking that they fit on a board."""
    rows, columns = as_frame(X).shape
    some_rows = "Take some rows, as in X.sample(14, random_state=0) and the same of y."
    check_size("cases", rows, some_rows)
    check_size("attributes", columns, "Keep a few columns, as in X.iloc[:, :4].")
    cases = encode(X, y)
    check_size("classes", len(cases.schema.classes), "Group some, as pd.cut does for numbers.")
    return cases


def data_table(X: Any, cases: Sample) -> str:
    """The table, with its cases numbered from 1."""
    frame, classes = as_frame(X), cases.schema.classes
    rows = zip(frame.itertuples(index=False, name=None), cases.y, strict=True)
    return table(
        ["Case", *map(name, frame.columns), "Class"],
        ([i, *map(value, row), value(classes[j])] for i, (row, j) in enumerate(rows, 1)),
    )


def statement(X: Any, cases: Sample, model: Model) -> tuple[str, ...]:
    counts = dict(zip(cases.schema.classes, cases.counts.tolist(), strict=True))
    start = f"The training set has {counted(counts)}."
    return " ".join([start, *map(text, model.notes), ROUNDING]), data_table(X, cases)


def class_heads(cases: Sample) -> list[str]:
    """The heads of the columns that count each class."""
    return [f"Class {value(label)}" for label in cases.schema.classes]


def case_numbers(positions: Iterable[int]) -> str:
    """'cases 1, 2 and 8'."""
    numbers = [position + 1 for position in positions]
    return f"case{'s' * (len(numbers) > 1)} {listed(numbers)}"
