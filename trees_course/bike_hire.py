"""The problem that lessons 13 to 15 share: how many bicycles are rented in an hour?"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

import trees
from trees.datasets.shipped import Table
from trees.display.palette import ACCENT, FAINT, INK
from trees.display.picture import Picture
from trees.plots.canvas import BLUE, key
from trees_course.panels import Panels

ATTRIBUTES = ["mnth", "hr", "workingday", "weathersit", "temp", "hum", "windspeed"]
IN_WORDS = ["month", "hour", "working day", "weather", "temperature", "humidity", "wind speed"]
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


def linear(interaction: bool = True, poisson: bool = False) -> Any:
    """A linear model to fit: a weight for each hour, month and weather, and a curve in `temp`.

    With `interaction`, working days and days off each have their own 24 weights.
    """
    # Imported here, since the first check in any lesson imports this module.
    from sklearn.compose import make_column_transformer
    from sklearn.linear_model import LinearRegression, PoissonRegressor
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import FunctionTransformer, OneHotEncoder

    def terms(X: pd.DataFrame) -> pd.DataFrame:
        hour = X["hr"] + 24 * X["workingday"] * interaction
        return X[ATTRIBUTES].assign(hr=hour, temp_squared=X["temp"] ** 2)

    each_value = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    nominal = (each_value, ["hr", "mnth", "weathersit"])
    columns = make_column_transformer(nominal, remainder="passthrough")
    of_counts = PoissonRegressor(alpha=1e-4, solver="newton-cholesky")
    model = of_counts if poisson else LinearRegression()
    return make_pipeline(FunctionTransformer(terms), columns, model)


def compare(predicted: Mapping[str, Any], y: pd.Series, against: str) -> pd.DataFrame:
    """Each model's RMSE, and its difference from one of them, with a standard error.

    The index of `y` is the day. The SE is the spread of the difference over bootstrap samples
    of whole days, which are the same for all the models.
    """
    squares = pd.DataFrame({name: (y - np.asarray(p)) ** 2 for name, p in predicted.items()})
    by_day = squares.groupby(level=0)
    n = by_day.ngroups
    drawn = np.random.RandomState(0).multinomial(n, [1 / n] * n, size=2000)
    again = pd.DataFrame(drawn @ by_day.sum() / (drawn @ by_day.count())) ** 0.5
    errors = squares.mean() ** 0.5
    spread = again.sub(again[against], axis=0).std()
    return pd.DataFrame({"RMSE": errors, "difference": errors - errors[against], "SE": spread})


def rmse(model: Any, X: pd.DataFrame, y: pd.Series) -> float:
    """The root mean squared error of a model of ours, or of scikit-learn's."""
    return float(np.mean((model.predict(X) - y) ** 2) ** 0.5)


def days(models: Mapping[str, Any] | None = None) -> Picture:
    """The rentals on three test days, with the predictions of one or two models."""
    panels = Panels(DATES.values())
    for ax, day in zip(panels.axes, DATES, strict=True):
        draw_day(ax, day, models or {})
    lines = f", with the predictions of: {', '.join(models)}" if models else ""
    return panels.picture(f"The bicycles rented in each hour of three test days{lines}.")


def draw_day(ax: Axes, day: int, models: Mapping[str, Any], thin: Sequence[Any] = ()) -> None:
    """One day's rentals as bars, the named models as lines, and further models as thin lines."""
    X, y = (part.loc[day] for part in hours())
    ax.bar(X["hr"], y, color=FAINT, label="rented")
    for model in thin:
        ax.plot(X["hr"], model.predict(X), color=BLUE, lw=0.7, alpha=0.45)
    for (name, model), look in zip(models.items(), [(ACCENT, "-"), (INK, "--")], strict=False):
        ax.plot(X["hr"], model.predict(X), color=look[0], ls=look[1], lw=2, label=name)
    ax.set(xlabel="hour", xticks=range(0, 24, 4), ylabel="bicycles in an hour", ylim=(0, 660))
    key(ax)
