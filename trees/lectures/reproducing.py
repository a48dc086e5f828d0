"""The slides' numbers beside ours."""

from pathlib import Path

import pandas as pd

from trees.lectures import allende, kotowski, quintana
from trees.lectures.comparing import status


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
