"""A pruning sequence's errors against its sizes, and its costs against alpha."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator, StrMethodFormatter

from trees.api.folds import errors_on
from trees.data.arrays import Floats
from trees.data.words import figure as rounded
from trees.data.words import plural
from trees.display.palette import ACCENT, FAINT, GREY, INK, MUTED
from trees.display.picture import Picture
from trees.model.fit import Fit
from trees.model.tree import Tree
from trees.plots.canvas import BLUE, GREEN, figure, key, tree_of

SIZE = "Leaves |T|"
HONEST = {"cv": "cross-validated", "test": "test"}


def error_curve(fit: Fit, test: Any = None) -> Picture:
    """Each pruned tree's errors against its leaves, with the 1-SE band and the two choices.

    `fit` comes from `trees.cart`. With `test=(X, y)` the error on those cases is added.
    """
    if not isinstance(fit, Fit):
        raise ValueError(f"Pass the result of trees.cart(X, y), not a {type(fit).__name__}.")
    fig, ax = figure(6.9, 4)
    draw_errors(ax, fit, None if test is None else errors_on(fit.t_max, test)[0])
    leaves, least, chosen = fit.table["leaves"], fit.row(0), fit.row()
    number = fit.error_text
    return Picture.of(
        fig,
        f"{ax.get_ylabel()} against the number of leaves. The {HONEST[fit.estimate]} error is "
        f"lowest, {number(fit.errors[least])}, with {plural(leaves[least], 'leaf', 'leaves')}; the "
        f"1-SE rule keeps {leaves[chosen]}. "
        f"The training error falls to {number(fit.t_max.risk)}.",
    )


def cost_lines(t_max: Tree) -> Picture:
    """The line R(T) + α|T| of each tree in the pruning sequence, and the lowest at every α."""
    tree = tree_of(getattr(t_max, "t_max", t_max))
    fig, ax = figure(6.4, 4)
    draw_costs(ax, tree)
    table = tree.pruning_sequence().table
    return Picture.of(
        fig,
        f"Cost against alpha: a straight line for each of {plural(len(table), 'pruned tree')}. "
        f"The lowest line has {plural(table['leaves'][0], 'leaf', 'leaves')} at first, and is "
        f"the root's from alpha = {rounded(table['alpha'].iloc[-1])}.",
    )


def error_axes(
    ax: Axes, most: int, top: float, costs: bool = False, regression: bool = False, name: str = SIZE
) -> None:
    """Set up axes for errors up to `top`, against leaves or another count, up to `most`."""
    if most > 25:
        ax.set(xscale="log", xlim=(0.88, most * 1.15), xlabel=f"{name} (log scale)")
        ax.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if most < 500 else (1,)))
        ax.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
        ax.xaxis.set_minor_locator(NullLocator())
    else:
        ax.set(xlim=(0.5, most + 0.5), xlabel=name)
        ax.xaxis.set_major_locator(MaxNLocator(8, integer=True, min_n_ticks=1))
    error = "Mean squared error" if regression else "Expected cost" if costs else "Error"
    ax.set(ylim=(0, top * 1.08 or 1), ylabel=error)
    ax.locator_params("y", min_n_ticks=3)
    ax.grid(axis="y", color=FAINT, lw=0.5)
    ax.set_axisbelow(True)


def draw_errors(ax: Axes, fit: Fit, tested: Floats | None = None, frame: bool = True) -> None:
    """Draw the error curves, and with `frame` the axes and the key too."""
    table, least, chosen = fit.table, fit.row(0), fit.row()
    x, y, own = table["leaves"].to_numpy(), fit.errors, table["error"].to_numpy()
    size, limit = 4.5 if len(x) < 40 else 0, y[least] + fit.standard_errors[least]
    ax.plot(x, own, "s--", color=MUTED, ms=size, label="training", clip_on=False)
    ax.plot(x, y, "o-", color=BLUE, ms=size, lw=2, label=HONEST[fit.estimate])
    if tested is not None:
        name = "second test" if fit.estimate == "test" else "test"
        ax.plot(x, tested, "^:", color=GREEN, ms=size, lw=2, label=name)
    ax.axhspan(y[least], limit, color=BLUE, alpha=0.17, lw=0, label="1-SE band")
    ax.plot(x[least], y[least], "D", ms=10, mfc="none", mec=INK, mew=1.5, label="lowest")
    ax.plot(x[chosen], y[chosen], "*", ms=15, color=ACCENT, mec="white", label="1-SE choice")
    if frame:
        top = max(limit, *y, *own, *([] if tested is None else tested))
        error_axes(ax, x[0], top, fit.t_max.assignment.costs is not None, fit.is_regression)
        key(ax)


def draw_costs(ax: Axes, t_max: Tree) -> None:
    """Draw the cost lines, with the number of leaves on each long stretch of the lowest."""
    leaves, alphas, errors = t_max.pruning_sequence().table.to_numpy().T
    end, top = alphas[-1] * 1.25 or 0.1, (errors[-1] + alphas[-1]) * 1.3 or 0.13
    lines = [[(0, error), (end, error + end * n)] for error, n in zip(errors, leaves, strict=True)]
    ax.add_collection(LineCollection(lines, color=GREY, lw=0.9, label="a pruned tree"))
    x = np.append(alphas, end)
    y = np.append(errors + alphas * leaves, errors[-1] + end)
    ax.plot(x, y, "o-", color=BLUE, lw=2.5, ms=5, markevery=slice(-1), label="the lowest")
    taken = np.full(2, np.inf)
    for k in np.flatnonzero(np.diff(x) > 0.06 * end)[::-1]:
        middle = x[k : k + 2].mean(), y[k : k + 2].mean()
        if (taken - middle > [0.22 * end, 0.09 * top]).any():  # clear of the last name
            name = plural(leaves[k], "leaf", "leaves")
            ax.annotate(name, middle, (5, -12), textcoords="offset points", size=11, color=BLUE)
            taken = np.array(middle)
    ax.set(xlim=(0, end), ylim=(0, top), xlabel="Complexity parameter α", ylabel="R(T) + α|T|")
    ax.xaxis.set_major_locator(MaxNLocator(4))
    key(ax)
