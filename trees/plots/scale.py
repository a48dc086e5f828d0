"""An attribute of any kind along an axis."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.ticker import MaxNLocator

from trees.data.arrays import Floats
from trees.data.columns import Column
from trees.data.words import title, word
from trees.plots.canvas import literal

FEW_VALUES = 6  # cases on so few values would hide each other, so they are spread out
HUGE = 1e300


class Scale:
    """One column along an axis. Infinite values are drawn at its ends.

    Cases that share a few values are spread out, unless their positions must be `exact`.
    """

    def __init__(self, column: Column, x: Floats, exact: bool = False) -> None:
        self.column = column
        finite = np.arange(len(column.values)) if column.values else np.unique(x[abs(x) < HUGE])
        self.values = finite if len(finite) else np.zeros(1)
        first, last = self.values[[0, -1]].astype(float)
        shared = len(self.values) <= FEW_VALUES and len(self.values) < (abs(x) < HUGE).sum()
        self.few = bool(column.values) or (shared and not exact)
        self.step = np.diff(self.values).min() if last > first else max(1, abs(first) / 100)
        room = max((last - first) * 0.06, self.step / 2 * (self.few or last == first))
        margin = 0.5 if column.values else room
        self.low, self.high = first - margin, last + margin
        self.ends = first - 0.8 * margin, last + 0.8 * margin
        self.infinite = bool((abs(x) >= HUGE).any())

    def share(self, x: Any) -> Any:
        """How far along the axis these values are, from 0 to 1."""
        return (np.clip(x, *self.ends) - self.low) / (self.high - self.low)

    def spread(self, x: Floats, seed: int) -> Floats:
        """Where to draw these values. None is moved past halfway to a neighbouring value."""
        shift = np.random.RandomState(seed).uniform(-0.27, 0.27, len(x)) * self.step * self.few
        return np.clip(x + shift, *self.ends)

    def mark(self, axis: Any) -> None:
        """Give a matplotlib axis this scale's limits, name and ticks."""
        column, across = self.column, axis.axis_name == "x"
        axis.axes.set(**{f"{axis.axis_name}lim": (self.low, self.high)})
        axis.set_label_text(literal(title(column.name), 36))
        if column.kind == "numeric" and not self.few:
            axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
            axis.axes.ticklabel_format(axis=axis.axis_name, scilimits=(-7, 17), useOffset=False)
            return
        at = self.values[:: -(-len(self.values) // 12)]
        at = at if self.few or len(at) < 3 else np.linspace(self.values[0], self.values[-1], 3)
        names = [literal(self._word(number), 24) for number in at]
        slant = across and len(at) * max(map(len, names)) > 38
        axis.set_ticks(at, names, **({"rotation": 30, "ha": "right"} if slant else {}))

    def _word(self, number: float) -> str:
        value = self.column.value(number)
        if isinstance(value, pd.Timestamp | pd.Timedelta):
            days = (self.high - self.low) / 86_400e6
            value = value.tz_localize(None) if isinstance(value, pd.Timestamp) else value
            return word(value.floor("D" if days > 6 else "s")).removesuffix(" 00:00:00")
        return f"{value:.6g}" if isinstance(value, float) else word(value)
