"""The cases on a plane, and the regions into which a model divides it."""

from collections.abc import Hashable
from math import prod
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from trees.data.frames import as_frame, one_per_row
from trees.data.labels import as_classes
from trees.data.sample import Sample, encode
from trees.data.words import figure as rounded
from trees.data.words import plural, tally
from trees.display.picture import Picture
from trees.model.base import Model
from trees.model.tree import Tree
from trees.plots.canvas import figure, footnote, literal, target_name, unwrapped
from trees.plots.gains import Candidates
from trees.plots.plane import Plane
from trees.plots.slices import paint_slice

MOST_CATEGORIES = 100  # an attribute with more is a poor axis, so it is chosen last
MOST_CELLS = 3000  # with more pairs of categories, a tree's regions are too fine to outline


def cases(X: Any, y: Any, attributes: Any = None, regression: bool | None = None) -> Picture:
    """The cases on two attributes, or on one; by default those whose splits gain most.

    `regression` says whether y holds measurements. By default it does if it cannot be classes.
    """
    sample = _encode(X, y, regression)
    plane = Plane(sample, choose_axes(sample, attributes), target_name(y))
    fig, ax = _framed(plane)
    plane.scatter(ax)
    footnote(fig, plane.notes)
    if plane.classes:
        about = tally(dict(list(zip(sample.schema.classes, sample.counts, strict=True))[:10]))
    else:
        about = f"{plane.target} from {rounded(sample.y.min())} to {rounded(sample.y.max())}"
    return Picture.of(fig, f"{plural(len(sample), 'case')} ({about}) plotted by {plane}.")


def partition(model: Any, X: Any, y: Any, attributes: Any = None, title: str = "") -> Picture:
    """The regions in which a model makes each prediction, with the cases on top.

    A tree's regions are exact and carry node numbers; where it splits on other attributes
    they are hatched. Any other model is shown with its other attributes at typical values.
    A number is predicted as a step function of one attribute, or as a shade on two.
    """
    model = unwrapped(model)
    if isinstance(model, Model):
        table = model.schema.frame(X)
        sample = model.schema.encode(table, [*table.columns, *model.attributes], y, model.optional)
    else:
        y = as_classes(one_per_row(y, X, "y"), "a regressor") if hasattr(model, "classes_") else y
        table, sample = as_frame(X), _encode(X, y, None)
    tree = model if isinstance(model, Tree) else None
    plane = Plane(sample, choose_axes(sample, attributes, tree), target_name(y))
    fig, ax = _framed(plane)
    if tree and prod(len(s.column.values) for s in plane.scales) <= MOST_CELLS:
        notes = plane.paint(ax, tree)
        few = plane.regions(tree) if tree.n_leaves <= 8 else ()
        nodes = dict.fromkeys(node for node, _, _ in few if node.is_leaf)
        named = [f"node {node.number} predicts {node.prediction}" for node in nodes]
        what = f"a tree with {plural(tree.n_leaves, 'leaf', 'leaves')}"
        what += f": {', '.join(named)}" if named else ""
    else:
        notes = paint_slice(ax, plane, model, table)
        what = f"the {'class' if plane.classes else 'number'} that the model predicts"
    plane.scatter(ax)
    if title:
        fig.suptitle(literal(title, 50), weight="bold")
    footnote(fig, notes + plane.notes)
    alt = f"{plural(len(sample), 'case')} plotted by {plane}, in regions divided by {what}."
    return Picture.of(fig, " ".join([alt, *notes]))


def _encode(X: Any, y: Any, regression: bool | None) -> Sample:
    try:
        return encode(X, y, regression=bool(regression))
    except ValueError:
        if regression is None and np.asarray(y).dtype.kind in "fiu":
            return encode(X, y, regression=True)  # which repeats any error that is not about y
        raise


def _framed(plane: Plane) -> tuple[Figure, Axes]:
    has_colour_bar = not plane.classes and not plane.shows_steps
    fig, ax = figure(5.8 if has_colour_bar else 5, 3.6 if plane.shows_steps else 4.2)
    plane.frame(ax)
    return fig, ax


def choose_axes(sample: Sample, attributes: Any = None, tree: Tree | None = None) -> list[Hashable]:
    """The attributes given; or the first two that the tree asks about, or that gain most."""
    if attributes is not None:
        names = list(attributes) if pd.api.types.is_list_like(attributes) else [attributes]
        if len(names) not in (1, 2) or len(set(names)) < len(names):
            raise ValueError(f"attributes must name one or two different columns, not {names!r}.")
        return names
    if not sample.columns:
        raise ValueError("X has only identifiers, so there is nothing to plot. Add an attribute.")
    asked = [name for q in (tree.questions if tree else ()) if q for name in q.attributes]
    names = list(dict.fromkeys(asked))
    if sample.schema.is_regression and len(names) == 1:
        return names  # the step function shows the whole tree
    if len(sample.columns) <= 2:
        return list(sample.schema.position)
    if len(names) < 2:
        classes = len(sample.schema.classes)
        known = sample.take(sample.y < classes) if classes else sample
        others = [name for name in sample.schema.position if name not in names]
        legible = [name for name in others if len(sample.schema[name].values) <= MOST_CATEGORIES]
        gain = {name: Candidates(known, name).relative.max(initial=-1) for name in legible}
        names += sorted(others, key=lambda name: -round(gain.get(name, -0.5), 10))
    return sorted(names[:2], key=sample.schema.position.__getitem__)
