"""The picture of Breiman's seven-segment digits."""

import numpy as np
import pandas as pd

from trees.datasets.generated import LIT, SEGMENTS
from trees.display.palette import INK
from trees.display.picture import Picture
from trees.plots.canvas import BLUE, figure

# The x and the y of each segment's two ends, in the order of SEGMENTS.
STROKES = [
    ((0.15, 0.85), (2, 2)),
    ((0, 0), (1.15, 1.85)),
    ((1, 1), (1.15, 1.85)),
    ((0.15, 0.85), (1, 1)),
    ((0, 0), (0.15, 0.85)),
    ((1, 1), (0.15, 0.85)),
    ((0.15, 0.85), (0, 0)),
]


def displays(X: pd.DataFrame, y: pd.Series) -> Picture:
    """The ten digits as they should look, above the first two cases of each in the sample."""
    fig, ax = figure(7, 2.9)
    for digit, ideal in enumerate(LIT):
        for row, lit in enumerate([ideal, *X.loc[y == digit, SEGMENTS].to_numpy()[:2]]):
            for on, (xs, ys) in zip(lit, STROKES, strict=True):
                shade = (BLUE if row else INK) if on else "#eceff2"
                ax.plot(np.add(xs, 2 * digit), np.subtract(ys, 3 * row), color=shade, lw=4)
    ax.set_yticks([1, -2, -5], ["no faults", "a case", "another"])
    ax.set(xticks=[], aspect="equal")
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    return Picture.of(fig, "The ten digits in seven segments, and two cases of each, with faults.")
