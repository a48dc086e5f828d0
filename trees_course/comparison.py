"""A chart of several learners' errors on several tables."""

import numpy as np
import pandas as pd

from trees.display.palette import FAINT, INK, MUTED
from trees.display.picture import Picture
from trees.plots.canvas import BLUE, figure, footnote, literal


def comparison(errors: pd.DataFrame, standard_errors: pd.DataFrame) -> Picture:
    """A panel for each column (a table), with a dot ± 1 SE for each row (a learner)."""
    across = 3 if errors.shape[1] > 4 else 2
    down = -(-errors.shape[1] // across)
    fig, axes = figure(2 + 2.4 * across, down * (0.9 + 0.24 * len(errors)) + 0.3, errors.shape[1])
    grid = fig.add_gridspec(down, across, wspace=0.08, hspace=0.1)
    rows, names = np.arange(len(errors)), [literal(str(name)) for name in errors.index]
    for k, (ax, (name, column)) in enumerate(zip(np.ravel(axes), errors.items(), strict=True)):
        ax.set_subplotspec(grid[k])
        spread = standard_errors[name]
        ax.errorbar(column, rows, xerr=spread, fmt="o", color=BLUE, ecolor=INK, capsize=3)
        ax.axvline(column.min(), color=MUTED, ls=":", zorder=0)
        ax.set(xlim=(0, 1.08 * (column + spread).max()), ylim=(len(rows) - 0.5, -0.5))
        ax.set_yticks(rows, [""] * len(rows) if k % across else names)
        ax.set_title(literal(str(name)), size=12)
        ax.locator_params(axis="x", nbins=4, steps=[1, 2, 5, 10])
        ax.xaxis.set_major_formatter("{x:g}")
        ax.grid(axis="y", color=FAINT, lw=0.5)
    note = "Cross-validated error ± 1 SE. Each table has its own scale. Dotted: its lowest error."
    footnote(fig, [note])
    best = ", ".join(f"{learner} on {name}" for name, learner in errors.idxmin().items())
    return Picture.of(fig, f"Cross-validated errors with their standard errors. Lowest: {best}.")
