"""Columns that only name or number the rows. A tree can learn them by heart, and learn nothing."""

import re
from collections.abc import Hashable

import numpy as np
import pandas as pd
from pandas.api.types import infer_dtype

from trees.data.arrays import Floats

FEWEST = 10  # in fewer rows, any column may differ in every one
BETWEEN_WORDS = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")
A_ROW = (
    "case|record|row|serial|obs|observation|sample|subject|respondent|participant|person|patient|"
    "passenger|student|employee|member|user|customer|client|account|order|invoice|ticket|loan|"
    "policy|transaction|product|item"
)
ID_NAME = re.compile(
    r"(?i)\b(id|ident[iy]fi(er|cador|kator)|dni|rut|pesel|folio)\b|\b(no|nr|code|c[oó]digo|kod)$"
    rf"|^({A_ROW})? ?(id|number|n[uú]mero|numer)$|^(case|record|row|key|serial|l ?p|nro|nº)$"
    r"|^(|index|idx|row ?names?|(index )?level 0|unnamed 0( \d+)?)$"  # as pandas and R write them
)


def is_named_id(name: Hashable) -> bool:
    """Whether a name is like id, PassengerId, id_cliente, nr, case_number or "Unnamed: 0"."""
    return isinstance(name, str) and bool(ID_NAME.search(BETWEEN_WORDS.sub(" ", name).strip()))


def is_identifier(cells: pd.Series) -> bool:
    """Whether this is text that mostly differs, or whole numbers named as an id that nearly all do.

    Under another name, such numbers may be a true attribute: a price, or a year.
    """
    kind = infer_dtype(cells)
    if len(cells) < FEWEST or not (kind == "string" or is_named_id(cells.name)):
        return False
    counts = np.bincount(cells.array.factorize()[0] + 1)[1:]  # without the missing values
    known, single = counts.sum(), (counts == 1).sum()
    if kind == "string":
        return bool(len(counts) > known / 2 and single >= min(FEWEST, max(known, len(cells) / 2)))
    # One missing value makes pandas keep whole numbers as floats.
    whole = kind == "integer" or (kind == "floating" and cells.hasnans and not (cells % 1).any())
    return bool(whole and len(counts) >= 0.9 * known > 0)


def row_numbers(data: Floats) -> list[int]:
    """The attributes that count the rows in even steps, in any order. Some rows may be left out."""
    if len(data) == 1:  # the only attribute is surely meant
        return []
    head = np.sort(data[:, : 2 * FEWEST], axis=1)  # enough to rule out nearly every column
    likely = ~(head > np.floor(head)).any(axis=1) & ((head[:, 1:] == head[:, :-1]).sum(axis=1) < 2)
    return [k for k in likely.nonzero()[0].tolist() if _counts_rows(data[k])]


def _counts_rows(x: Floats) -> bool:
    values = np.unique(x[abs(x) < 2**53])
    if len(values) < max(FEWEST, 0.98 * len(x) - 1) or (values % 1).any():
        return False
    steps = np.diff(values)
    return steps.mean() / steps.min() <= min(2, len(values) / FEWEST)
