"""The look that all plots share. Nothing here touches pyplot or matplotlib's settings."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path

from trees.data.words import class_name, printable, short, title
from trees.display.palette import COLOURS, INK, MUTED, colour, marker
from trees.model.base import Model
from trees.model.tree import Tree

BLUE, GREEN = COLOURS[1:3]
MOST_IN_KEY = 12


def figure(width: float = 6, height: float = 3.6, columns: int = 1) -> tuple[Figure, Any]:
    """An empty figure, sized in inches, and its axes: one, or an array for several columns."""
    fig = Figure((width, height), layout="constrained")
    axes = fig.subplots(1, columns)
    for ax in fig.axes:
        styled(ax)
    return fig, axes


def styled(ax: Axes) -> Axes:
    """The axes, with our lines, colours and sizes of type."""
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[:].set_color(MUTED)
    ax.tick_params(labelsize=11, color=MUTED, labelcolor=INK)
    ax.set_prop_cycle(color=COLOURS)
    for axis in (ax.xaxis, ax.yaxis):
        axis.label.set(size=12, color=INK)
    return ax


def literal(text: str, most: int = 1000) -> str:
    """The text, cut to a length, and escaped so that matplotlib does not read it as a formula."""
    return short(printable(text), most).replace("$", r"\$")


def key(ax: Axes, handles: Sequence[Any] = (), names: Sequence[str] = ()) -> None:
    """Put a legend above the axes: of these handles, or else of whatever has a label."""
    if not handles:
        handles, names = ax.get_legend_handles_labels()
    room = ax.figure.bbox.width / ax.figure.dpi / len(ax.figure.axes) - 0.7
    font = FontProperties(size=11)
    points = [text_to_path.get_text_width_height_descent(name, font, False)[0] for name in names]
    legend = ax.legend(
        handles,
        ["x"] * len(names),  # matplotlib would drop a name that begins with an underscore
        ncols=max(n for n in range(1, len(names) + 1) if n == 1 or _width(points, n) <= room),
        loc="lower left",
        bbox_to_anchor=(0, 1),
        frameon=False,
        prop=font,
        borderaxespad=0,
        borderpad=0.2,
        labelspacing=0.2,
        columnspacing=0.9,
        handlelength=1.4,
        handletextpad=0.3,
    )
    for text, name in zip(legend.get_texts(), names, strict=True):
        text.set(text=name, color=INK)


def _width(points: Sequence[float], columns: int) -> float:
    """The inches that a legend takes, for names of these widths. It is filled column by column."""
    mark, between = 19, 10  # in points, as `key` spaces them
    widest = [column.max() for column in np.array_split(points, columns)]
    return (sum(widest) + mark * columns + between * (columns - 1)) / 72


def class_key(ax: Axes, classes: Sequence[Any]) -> None:
    """Put a legend of the classes' colours and markers above the axes."""
    names = [literal(class_name(label), 24) for label in classes[:MOST_IN_KEY]]
    handles = [
        Line2D([], [], ls="", marker=marker(j), ms=7, mfc=colour(j), mec=INK, mew=0.5)
        for j in range(len(names))
    ]
    if len(classes) > MOST_IN_KEY:
        handles.append(Line2D([], [], ls=""))
        names.append(f"and {len(classes) - MOST_IN_KEY} more")
    key(ax, handles, names)


def target_name(y: Any) -> str:
    """What to call the numbers to predict on an axis."""
    name = y.columns[0] if isinstance(y, pd.DataFrame) else getattr(y, "name", None)
    return "y" if name is None else title(name)


def footnote(fig: Figure, notes: Sequence[str]) -> None:
    """Write these sentences under the plot."""
    if notes:
        text = "\n".join(map(literal, notes))
        fig.supxlabel(text, x=0.01, ha="left", size=11, color=MUTED, wrap=True)


def unwrapped(model: Any) -> Any:
    """The model in an estimator of ours, the tree that `cart` chose, or else the model itself."""
    inner = getattr(model, "model_", getattr(model, "tree", None))
    return inner if isinstance(inner, Model) else model


def tree_of(model: Any) -> Tree:
    """The model if it is a tree, or the tree that `cart` chose."""
    tree = unwrapped(model)
    if not isinstance(tree, Tree):
        raise ValueError(f"Expected a tree, as from trees.grow, not a {type(model).__name__}.")
    return tree


def classifier(given: Any, plot: str) -> Model:
    """The model, unwrapped, after checking that it is one of ours and predicts classes."""
    model = unwrapped(given)
    if not isinstance(model, Model):
        raise ValueError(
            f"Expected a fitted model, as from trees.cart(X, y), not a {type(model).__name__}."
        )
    if model.is_regression:
        raise ValueError(
            f"{plot} needs classes, but this model predicts numbers. "
            "Use model.error(X, y) for its mean squared error, or plots.partition to see its fit."
        )
    return model
