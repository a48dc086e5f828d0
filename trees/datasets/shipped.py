"""The tables that come with the package, and who made them."""

from pathlib import Path

import pandas as pd

from trees.data.options import choose

Table = tuple[pd.DataFrame, pd.Series]

CREDIT_RANGES = {
    "installment_commitment": ["under 20%", "20 to 25%", "25 to 35%", "35% or more"],
    "residence_since": ["under 1 year", "1 to 4 years", "4 to 7 years", "7 years or more"],
    "existing_credits": ["one", "2 or 3", "4 or 5", "6 or more"],
    "num_dependents": ["0 to 2", "3 or more"],
}


def path(name: str) -> Path:
    """The CSV file behind a data set, such as "credit". Its last column is y."""
    files = sorted((Path(__file__).parent / "tables").glob("*.csv"))
    return choose("name", name, {file.stem: file for file in files})


def _load(name: str) -> Table:
    table = pd.read_csv(path(name), dtype={"windy": str}, keep_default_na=False, na_values=[""])
    return table.iloc[:, :-1].copy(), table.iloc[:, -1].copy()


def weather() -> Table:
    """14 days, 4 nominal attributes: is the weather fit to play in?

    Usually credited to J. R. Quinlan; the rows are in the order of M. Quintana López's lecture.
    """
    return _load("weather")


def weather_numeric() -> Table:
    """The same 14 days, with temperature and humidity as numbers (Quinlan; Witten and Frank)."""
    return _load("weather_numeric")


def hair_eyes() -> Table:
    """8 people by height, hair and eyes, in classes a and o (from M. Quintana López's lecture)."""
    return _load("hair_eyes")


def contact_lenses() -> Table:
    """24 patients and the lenses that suit them (J. Cendrowska, 1987; B. Julien; UCI)."""
    return _load("contact_lenses")


def iris() -> Table:
    """150 flowers of 3 species, 4 measurements in cm (R. A. Fisher, 1936).

    The UCI copy, doi:10.24432/C56C76, in which rows 35 and 38 differ from Fisher's.
    """
    return _load("iris")


def wine() -> Table:
    """178 wines from 3 cultivars, 13 chemical measurements (M. Forina et al., Genoa; UCI)."""
    return _load("wine")


def glass() -> Table:
    """214 fragments of 6 kinds of glass (B. German, V. Spiehler; UCI, doi:10.24432/C5WW2P)."""
    return _load("glass")


def credit() -> Table:
    """1,000 German loans of the 1970s, good or bad: 13 nominal, 4 ordered, 3 numeric attributes.

    H. Hofmann, Hamburg; UCI, doi:10.24432/C5NC77. UCI's list of what its codes mean is wrong. The
    labels here are shortened from U. Grömping, "South German Credit Data: Correcting a Widely
    Used Data Set" (2019). Money is in marks; installment_commitment is a share of income.
    """
    X, y = _load("credit")
    ordered = {name: pd.CategoricalDtype(ranges, True) for name, ranges in CREDIT_RANGES.items()}
    return X.astype(ordered), y


def votes() -> Table:
    """435 members of the 1984 US House, their party, and 16 votes, some missing.

    Congressional Quarterly Almanac; J. Schlimmer; UCI, doi:10.24432/C5C01P.
    """
    return _load("votes")


def diabetes() -> Table:
    """442 patients, 10 measurements, and how far the disease had gone a year later: a number.

    B. Efron, T. Hastie, I. Johnstone and R. Tibshirani (2004), from scikit-learn's unscaled copy.
    """
    return _load("diabetes")


def bikes() -> Table:
    """8,645 hours of 2011, their date and weather, and the bicycles rented in Washington: a number.

    H. Fanaee-T and J. Gama (2013); UCI Bike Sharing, from the copy in the package ISLP, without
    the two counts that add up to y. `day` is the day of the year, and `weekday` 0 is Sunday.
    `temp`, `atemp` (how warm it felt), `hum` and `windspeed` are scaled to lie from 0 to 1.
    """
    return _load("bikes")
