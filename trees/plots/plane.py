"""Two attributes of any kind as a plane, with the cases on it and a tree's regions under them."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize

from trees.data.arrays import Floats
from trees.data.columns import Column
from trees.data.sample import Sample
from trees.data.words import class_name, plural, title
from trees.display.palette import ACCENT, FAINT, INK, MUTED, colour, marker, tint
from trees.model.node import Node
from trees.model.questions import NO_ANSWER
from trees.model.tree import Tree
from trees.plots.canvas import class_key, literal
from trees.plots.geometry import Region
from trees.plots.scale import Scale

MOST_POINTS = 2000
HATCHED = "Hatched: depends on other attributes."
SHADES = LinearSegmentedColormap.from_list("", colormaps["YlGnBu"](np.linspace(0.03, 0.9, 64)))


class Plane:
    """The cases on two attributes; or on one, against their class or their target.

    `target` is the name of y in regression. On two attributes, y is shown by a shade.
    """

    def __init__(self, cases: Sample, names: Sequence[Hashable], target: str = "y") -> None:
        self.cases, self.names, self.target = cases, list(names), target
        self.classes = cases.schema.classes
        if self.classes and (cases.y == len(self.classes)).any():
            self.classes += ("(other)",)
        self.shades = ScalarMappable(Normalize(cases.y.min(), cases.y.max()), SHADES)
        values = [cases[name] for name in names]
        apart = len(names) == 2 and not pd.DataFrame(np.transpose(values)).duplicated().any()
        self.scales = [Scale(cases.schema[name], cases[name], exact=apart) for name in names]
        values = [scale.spread(values[i], i) for i, scale in enumerate(self.scales)]
        if len(names) == 1:
            y = cases.y.astype(float)
            rows = Column("", "nominal", tuple(map(class_name, self.classes)))
            self.scales.append(Scale(rows if self.classes else Column(target), y, exact=True))
            values.append(self.scales[1].spread(y, 1))
        self.points = np.column_stack(values)
        self.known = np.flatnonzero(~np.isnan(self.points).any(axis=1))
        self.shown = np.random.RandomState(0).permutation(self.known)[:MOST_POINTS]

    def __str__(self) -> str:
        return " and ".join(map(title, self.names))

    @property
    def shows_steps(self) -> bool:
        """Whether the vertical axis is the target, so that a prediction is a height."""
        return not self.classes and len(self.names) == 1

    @property
    def notes(self) -> list[str]:
        """How the points differ from the cases."""
        missing, scales = len(self.cases) - len(self.known), self.scales[: len(self.names)]
        too_many = len(self.known) > MOST_POINTS
        notes = {
            f"Not shown: {plural(missing, 'case')} with a missing value.": missing,
            f"Only {MOST_POINTS:,} cases, taken at random, are shown.": too_many,
            "Cases with equal values are spread out a little.": any(s.few for s in scales),
            "Infinite values are drawn at the edge.": any(s.infinite for s in scales),
        }
        return [note for note, applies in notes.items() if applies]

    def frame(self, ax: Axes) -> None:
        """Draw the axes and the key."""
        self.scales[0].mark(ax.xaxis)
        self.scales[1].mark(ax.yaxis)
        if len(self.names) == 2 and self.classes:
            class_key(ax, self.classes)
        elif len(self.names) == 2:
            bar = ax.figure.colorbar(self.shades, cax=ax.inset_axes((1.03, 0, 0.04, 1)))
            bar.set_label(literal(self.target, 36), size=12, color=INK)
            bar.ax.ticklabel_format(axis="y", scilimits=(-7, 17), useOffset=False)
            bar.ax.tick_params(labelsize=11)

    def scatter(self, ax: Axes, among: Any = None) -> None:
        """Draw the cases. With a mask, those outside it are faded."""
        rows, y = self.shown, self.cases.y[self.shown]
        size = float(np.clip(500 / np.sqrt(len(rows) + 1), 10, 48))
        alpha = np.full(len(rows), 0.9) if among is None else np.where(among[rows], 0.9, 0.2)
        groups: list[tuple[Any, Any, str]]
        if self.classes:
            groups = [(y == j, colour(j), marker(j)) for j in np.unique(y).tolist()]
            groups.sort(key=lambda group: -group[0].sum())  # so that rare classes are on top
        elif self.shows_steps:
            groups = [(slice(None), tint(1, 0.45), "o")]
        else:
            groups = [(slice(None), self.shades.to_rgba(y), "o")]
        for ours, shade, shape in groups if len(rows) else ():
            look = {"color": shade, "marker": shape, "alpha": alpha[ours], "zorder": 3}
            across, up = self.points[rows[ours]].T
            ax.scatter(across, up, size, ec=INK, lw=0.4, **look)

    def regions(self, tree: Tree, mark: int | None = None) -> Iterator[tuple[Node, Floats, bool]]:
        """The convex pieces of the unit square that are divided no further, each with its node
        and True; and if the node numbered `mark` is divided, its pieces with False."""
        waiting = [(tree.root, Region.whole(self.scales))]
        for node, region in waiting:  # the list grows as we walk it
            divided = not node.is_leaf and set(node.question.attributes) <= set(self.names)
            if not divided or node.number == mark:
                yield from ((node, piece, not divided) for piece in region.pieces())
            children = node.children
            for branch, part in region.divide(node, self.cases) if divided else ():
                if branch == NO_ANSWER:
                    yield from ((node, piece, True) for piece in part.pieces())
                else:
                    waiting.append((children[branch], part))

    def paint(self, ax: Axes, tree: Tree, mark: int | None = None) -> list[str]:
        """Draw the tree's regions, outlining the node `mark`. Returns what needs saying of them."""
        everywhere = list(self.regions(tree, mark))
        final = [(node, part) for node, part, whole in everywhere if whole]
        leaves = [(node, part) for node, part in final if node.is_leaf]
        elsewhere = [part for node, part in final if not node.is_leaf]
        marked = [part for node, part, _ in everywhere if node.number == mark]
        _polygons(ax, elsewhere, fc="white", ec=FAINT, hatch="//")
        _polygons(ax, marked, fc="none", ec=ACCENT, lw=3, clip_on=False, zorder=4)
        if self.shows_steps:
            self._steps(ax, leaves)
        else:
            _polygons(ax, [part for _, part in leaves], fc=self._fills(leaves), lw=0)
            width = 1 if len(final) < 99 else 0.3 if len(final) < 3000 else 0
            _polygons(ax, [part for _, part in final], fc="none", ec=INK, lw=width)
            margins = [0.9 if self.classes else 1.8, 0.9]  # a colour bar takes room too
            inches = ax.figure.get_size_inches() - margins  # type: ignore[union-attr]
            least_width, least_height = 0.17 / inches
            for node, part in final:
                across, up = part.T.tolist()
                if max(across) - min(across) > least_width and max(up) - min(up) > least_height:
                    self._name(ax, node, part, inches)
        return [HATCHED] * bool(elsewhere)

    def _fills(self, leaves: list[tuple[Node, Floats]]) -> Any:
        if not self.classes:
            return self.shades.to_rgba(np.array([node.label for node, _ in leaves]))
        tints = {label: tint(j, 0.28) for j, label in enumerate(self.classes)}
        return [tints[node.label] for node, _ in leaves]

    def _steps(self, ax: Axes, leaves: list[tuple[Node, Floats]]) -> None:
        """Draw each leaf's mean across its interval, joined to its neighbour's by a thin line."""
        steps = sorted((part[0, 0], part[1, 0], node.label) for node, part in leaves)
        treads = [[(left, mean), (right, mean)] for left, right, mean in steps]
        risers = [[a[1], b[0]] for a, b in pairwise(treads) if a[1][0] == b[0][0]]
        for lines, width in ((treads, 3 if len(steps) < 30 else 2), (risers, 0.7)):
            look: dict[str, Any] = {"color": ACCENT, "lw": width, "zorder": 4}
            drawn = LineCollection(lines, transform=ax.get_yaxis_transform(), **look)
            ax.add_collection(drawn, autolim=False)

    def _name(self, ax: Axes, node: Node, part: Floats, inches: Floats) -> None:
        """Write the node's number, and its prediction if it fits, where they hide fewest cases."""
        room, points = np.ptp(part, axis=0) * inches, self.points[self.shown[:400]]
        if room.max() < 0.3:
            return
        full = f"#{node.number}" + (f": {node.prediction}" if node.is_leaf else "")
        brief = node.prediction if node.is_leaf and not self.classes else f"#{node.number}"
        text = full if room[0] > 0.095 * len(full) + 0.1 else brief
        half = np.array([0.05 * len(text) + 0.03, 0.1]) / inches
        upright = room[0] < 2 * half[0] * inches[0] < room[1]
        half = half[::-1] * inches[::-1] / inches if upright else half
        steps = np.linspace(part.min(axis=0) + half, part.max(axis=0) - half, 7)
        spots = np.array([[x, y] for x in steps[:, 0] for y in steps[:, 1]])
        corners = spots[:, None] + 0.95 * half * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
        sides, reach = np.roll(part, -1, axis=0) - part, corners[:, :, None] - part
        inside = (sides[:, 0] * reach[..., 1] >= sides[:, 1] * reach[..., 0]).all(axis=(1, 2))
        if not inside.any():
            return
        spots = spots[inside]
        points = np.column_stack([self.scales[i].share(points[:, i]) for i in (0, 1)])
        hidden = (abs(spots[:, None] - points) < half + 0.05 / inches).all(axis=2).sum(axis=1)
        x, y = spots[np.argmin(hidden + abs(spots - part.mean(axis=0)).sum(axis=1) / 2)]
        ax.text(
            x,
            y,
            literal(text),
            fontdict={"ha": "center", "va": "center", "size": 11, "weight": "bold", "zorder": 5},
            color=INK if node.is_leaf else MUTED,
            rotation=90 * upright,
            transform=ax.transAxes,
            bbox={"boxstyle": "round,pad=0.12", "fc": "white", "lw": 0, "alpha": 0.75},
            in_layout=False,
        )


def _polygons(ax: Axes, parts: list[Floats], **look: Any) -> None:
    if parts:
        ax.add_collection(PolyCollection(parts, transform=ax.transAxes, **look), autolim=False)
