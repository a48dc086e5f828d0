"""Tables of every kind, and a sweep of controls, for the tests of plots and explorers."""

import numpy as np
import pandas as pd
import pytest

from trees import datasets

ODD_NAMES = ["income_$15k_$35k", "_<b>słoneczna"]
ODD_CLASSES = [r"$\oops$ & <i>", "_hidden"]


def odd_text():
    X, y = datasets.plane()
    return X.set_axis(ODD_NAMES, axis=1), y.map(dict(zip([1, 2], ODD_CLASSES, strict=True)))


def mixed(*columns):
    """Dates, durations, ordered categories, inf, gaps, an identifier and useless columns."""
    random, n = np.random.RandomState(0), 40
    x = random.randn(4, n)
    sizes = pd.cut(x[1], [-9, -0.5, 0.5, 9], labels=["small", "medium", "large"])
    X = pd.DataFrame(
        {
            "name": [f"case {i}" for i in range(n)],
            "day": pd.Timestamp("2024-03-01", tz="Europe/Warsaw")
            + pd.to_timedelta((30 * x[0]).round(), "D"),
            "size": sizes,
            "ratio": np.select(
                [x[2] > 1, x[2] < -1, abs(x[2]) < 0.1], [np.inf, -np.inf, np.nan], x[2]
            ),
            "wait": pd.to_timedelta((100 * abs(x[3])).round(), "min"),
            "flag": x[3] > 0,
            "constant": 7,
            "empty": np.nan,
        }
    )
    return X[list(columns or X)], pd.Series(x[:3].sum(axis=0) > 0)


TABLES = {
    "all nominal": datasets.weather,
    "every kind": mixed,
    "one leaf": lambda: (datasets.weather()[0], ["yes"] * 14),
    "odd text": odd_text,
    "eight rows": datasets.hair_eyes,
    "a rare class": lambda: (datasets.weather_numeric()[0], ["a"] * 7 + ["b"] * 6 + ["rare"]),
    "one column": lambda: mixed("ratio"),
    "dates and ranks": lambda: mixed("day", "size"),
    "only constants": lambda: mixed("constant", "empty"),
    "an array": lambda: tuple(part.to_numpy() for part in datasets.iris()),
    "ten classes": datasets.digits,
    "gaps": datasets.votes,
    "credit": datasets.credit,
}
# Their names, for a test that is quick on one table, and slow on all the others.
ONE_QUICK = [
    pytest.param(name, marks=[] if name == "every kind" else pytest.mark.slow) for name in TABLES
]


def sweep(control, most=None):
    """Move the control through its values, or through `most` of them, yielding each."""
    n = len(control.options)
    for index in np.unique(np.linspace(0, n - 1, most or n).round().astype(int)).tolist():
        control.index = index
        yield control.value
