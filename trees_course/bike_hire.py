"""The problem that lessons 13 to 15 share: how many bicycles will be hired in an hour?"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

import trees
from trees.datasets.shipped import Table
from trees.display.palette import ACCENT, FAINT, INK
from trees.display.picture import Picture
from trees.plots.canvas import BLUE, figure, key

ATTRIBUTES = ["mnth", "hr", "workingday", "weathersit", "temp", "hum", "windspeed"]
TUESDAY, SATURDAY, WET_DAY = 256, 260, 292  # three of the test days
DATES = {TUESDAY: "Tuesday 13 Sept", SATURDAY: "Saturday 17 Sept", WET_DAY: "Wed 19 Oct, in rain"}


def hours() -> Table:
    """All the hours, with the day of the year as the index."""
    X, y = trees.datasets.bikes()
    return X.set_index("day")[ATTRIBUTES], y.set_axis(X["day"])


def split() -> tuple[Table, Table]:
    """The training days and the test days. Every fourth day is a test day, with all its hours."""
    X, y = hours()
    test = X.index % 4 == 0
    return (X[~test], y[~test]), (X[test], y[test])


def rmse(model: Any, X: pd.DataFrame, y: pd.Series) -> float:
    """The root mean squared error of a model of ours, or of scikit-learn's."""
    return float(np.mean((model.predict(X) - y) ** 2) ** 0.5)


def days(models: Mapping[str, Any] | None = None) -> Picture:
    """The hires on three test days, with the forecasts of one or two models."""
    fig, axes = figure(9.4, 3.2, len(DATES))
    for ax, (day, date) in zip(axes, DATES.items(), strict=True):
        draw_day(ax, day, date, models or {})
    axes[0].set_ylabel("bicycles in an hour")
    forecasts = f", with the forecasts of: {', '.join(models)}" if models else ""
    return Picture.of(fig, f"The bicycles hired in each hour of three test days{forecasts}.")


def draw_day(
    ax: Any, day: int, title: str, models: Mapping[str, Any], thin: Sequence[Any] = ()
) -> None:
    """One day's hires as bars, the named models as lines, and further models as thin lines."""
    X, y = (part.loc[day] for part in hours())
    ax.bar(X["hr"], y, color=FAINT, label="hired")
    for model in thin:
        ax.plot(X["hr"], model.predict(X), color=BLUE, lw=0.7, alpha=0.45)
    for (name, model), look in zip(models.items(), [(ACCENT, "-"), (INK, "--")], strict=False):
        ax.plot(X["hr"], model.predict(X), color=look[0], ls=look[1], lw=2, label=name)
    ax.set(xlabel="hour", xticks=range(0, 24, 4), ylim=(0, 660))
    ax.set_title(title, size=12, weight="bold", pad=24)
    key(ax)
