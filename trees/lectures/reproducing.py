"""The slides' numbers beside ours, and the one rule by which a printed value is judged."""

from fractions import Fraction
from pathlib import Path

import pandas as pd

from trees.lectures import allende, kotowski, quintana

SLIP = 0.001  # the lectures carry three decimals from one step to the next
NOISE = 1e-12  # of floating-point arithmetic


def status(printed: str, computed: float | str) -> str:
    """How a printed value stands to the computed one: "exact", "rounding" or "erratum".

    exact     the computed number rounds to the printed decimals; text, a fraction or a
              whole number is equal to it
    rounding  it does not, but the two are less than 0.001 apart
    erratum   anything else
    """
    if isinstance(computed, str):
        return "exact" if printed == computed else "erratum"
    difference = abs(float(Fraction(printed)) - computed)
    decimals = len(printed.partition(".")[2])
    half_a_unit = 10**-decimals / 2 if decimals else 0
    if difference <= half_a_unit + NOISE:
        return "exact"
    return "rounding" if difference < SLIP - NOISE else "erratum"


def slides() -> pd.DataFrame:
    """For each claim's id, what the slide prints and the section of the lecture that it is in."""
    return pd.read_csv(Path(__file__).with_name("printed.csv"), dtype=str, index_col="id")


def reproduce() -> pd.DataFrame:
    """A row for each claim: id, claim, printed, computed, and the `status` of the two.

    `printed` is text, to keep the slide's digits. `computed` is an unrounded number, or text.
    """
    lectures = {"allende": allende, "kotowski": kotowski, "quintana": quintana}
    worked = {
        f"{name}.{key}": (claim, value)
        for name, lecture in lectures.items()
        for key, claim, value in lecture.claims()
    }
    rows = []
    for key, printed in slides()[["printed"]].itertuples():
        claim, computed = worked[key]
        rows.append((key, claim, printed, computed, status(printed, computed)))
    return pd.DataFrame(rows, columns=["id", "claim", "printed", "computed", "status"])
