"""What any model predicts on a plane, found by asking it about a grid of cases."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

from trees.data.arrays import Floats
from trees.data.sample import Sample
from trees.display.palette import ACCENT, INK, tint
from trees.model.base import Model
from trees.plots.plane import Plane

GRID = 250  # the most values of each attribute that the model is asked about
MOST_VALUES = 8e6  # in the table of grid points, so a very wide table gets a coarser grid
MOST_BORDERS = 6000  # more would blacken the picture
SLICE = "A slice: the other attributes are held at their median or mode."


def paint_slice(ax: Axes, plane: Plane, model: Any, table: pd.DataFrame) -> list[str]:
    """Draw what the model predicts on a fine grid. Returns what needs saying of it."""
    used = set(model.attributes if isinstance(model, Model) else table.columns)
    edges = cell_edges(plane, used)
    paint_cells(ax, plane, edges, np.asarray(model.predict(centres(plane, edges, table, used))))
    return [SLICE] * bool(used.intersection(plane.cases.schema.position).difference(plane.names))


def cell_edges(plane: Plane, used: set, most: int = GRID) -> list[Floats]:
    """Where the grid's cells begin and end, along each attribute of the plane."""
    side = int(np.clip((MOST_VALUES / (len(used) + 1)) ** (1 / len(plane.names)), 20, most))
    return [
        np.linspace(scale.low, scale.high, min(len(scale.column.values) or side, side) + 1)
        for scale in plane.scales[: len(plane.names)]
    ]


def paint_cells(ax: Axes, plane: Plane, edges: list[Floats], predicted: Any) -> None:
    """Draw a prediction for each cell."""
    if plane.shows_steps:
        ax.step(edges[0], [predicted[0], *predicted], color=ACCENT, lw=2.5, zorder=4, scalex=False)
    elif not plane.classes:
        means = predicted.reshape(len(edges[0]) - 1, -1).T
        ax.pcolormesh(*edges, plane.shades.to_rgba(means), rasterized=True)
    else:
        rows = edges[1] if len(edges) == 2 else np.array(ax.get_ylim())
        _paint_classes(ax, plane, edges[0], rows, predicted)


def centres(plane: Plane, edges: list[Floats], table: pd.DataFrame, used: set) -> pd.DataFrame:
    """A case at the centre of each cell, with typical values for the attributes not drawn."""
    sample, positions = plane.cases, np.indices([len(edge) - 1 for edge in edges])
    columns: dict[Hashable, Any] = {
        name: sample.schema[name].value(typical(sample, name))
        if name in sample.schema.position
        else table[name].iloc[0]  # an identifier
        for name in table.columns
        if name in used
    }
    for scale, edge, at in zip(plane.scales, edges, positions, strict=False):
        middles = (edge[1:] + edge[:-1]) / 2
        values = map(scale.column.value, middles.round() if scale.column.values else middles)
        columns[scale.column.name] = pd.Series(list(values)).array[at.ravel()]
    return pd.DataFrame(columns)


def _paint_classes(ax: Axes, plane: Plane, x: Floats, y: Floats, predicted: Any) -> None:
    """Colour each cell by its class, with a border where the class changes."""
    labels = pd.Index(plane.classes).get_indexer(pd.Index(predicted))
    labels, n = labels.reshape(len(x) - 1, -1).T, len(plane.classes)
    colours = ListedColormap(["white", *(tint(j, 0.28) for j in range(n))])
    ax.pcolormesh(x, y, labels, cmap=colours, vmin=-1.5, vmax=n - 0.5, rasterized=True)
    beside, above = np.nonzero(np.diff(labels, axis=1)), np.nonzero(np.diff(labels, axis=0))
    if len(beside[0]) + len(above[0]) <= MOST_BORDERS:
        (i, j), (k, m) = beside, above
        across = np.hstack([[x[j + 1], x[j + 1]], [x[m], x[m + 1]]])
        up = np.hstack([[y[i], y[i + 1]], [y[k + 1], y[k + 1]]])
        # One line, broken at each NaN, is drawn many times faster than a line for each border.
        breaks = np.full(across.shape[1], np.nan)
        path = (np.vstack([ends, breaks]).T.ravel() for ends in (across, up))
        ax.plot(
            *path, color=INK, lw=1, snap=False, solid_capstyle="butt", scalex=False, scaley=False
        )


def typical(sample: Sample, name: Hashable) -> float:
    """An attribute's encoded mode if it is nominal, and otherwise its median."""
    values, counts = np.unique(sample[name][~np.isnan(sample[name])], return_counts=True)
    if len(values) == 0:
        return np.nan
    middle = counts.cumsum().searchsorted(counts.sum() / 2)
    return values[counts.argmax() if sample.schema[name].nominal else middle]
