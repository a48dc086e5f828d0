"""A forest's vote, as trees are added to it."""

from typing import Any

import numpy as np
from matplotlib.ticker import NullLocator, StrMethodFormatter

from trees.api.forest import forest
from trees.data.words import plural
from trees.display.palette import ACCENT, MUTED
from trees.explore import choices
from trees.explore.controls import slider
from trees.explore.explorer import Explorer, View
from trees.explore.panels import HALF, HEIGHT, MAIN, SIDE, Chart, blank
from trees.plots import slices
from trees.plots.canvas import BLUE, footnote, key, target_name
from trees.plots.plane import Plane
from trees.plots.regions import choose_axes

SIZES = [1, 2, 3, 5, 7, 9, 11, 15, 21, 25, 35, 51, 75, 101, 151, 201, 301, 501]  # odd, for few ties
CELLS = 100  # along each side of the plane


class Forest(Explorer):
    """Add trees to a forest, and watch its regions and its out-of-bag error settle.

    Control: `n_trees`, up to the option of that name. The options are those of `trees.forest`.
    `.tree` is the last tree added, and `.forest` has them all.
    """

    def __init__(self, X: Any, y: Any, attributes: Any = None, **forest_options: Any) -> None:
        self.forest = forest(X, y, **forest_options)
        table, _, cases = choices.plain(X, y, **forest_options)
        most, names = len(self.forest.trees), set(cases.schema.position)
        self.sizes = [size for size in SIZES if size < 0.9 * most] + [most]
        self.plane = Plane(cases, choose_axes(cases, attributes), target_name(y))
        self.edges = slices.cell_edges(self.plane, names, CELLS)
        self.grid = slices.centres(self.plane, self.edges, table, names)

        on_grid, on_cases = (
            self.forest.ballot(cases.schema.encode(self.grid, names)),
            self.forest.ballot(cases),
        )
        self.winners, self.training = {}, {}
        for size, tree in enumerate(self.forest.trees, start=1):
            on_grid.add(tree)
            on_cases.add(tree)
            if size in self.sizes:
                self.winners[size], self.training[size] = on_grid.winners(), on_cases.error()

        notes = [slices.SLICE] * (len(names) > len(self.plane.names)) + self.plane.notes
        self.all = self._plane("All the trees so far", MAIN, HEIGHT, notes)
        self.last = self._plane("The last tree alone", SIDE, HALF, [])
        self.errors = self._errors()
        self.n_trees = slider("Number of trees", [(str(size), size) for size in self.sizes], most)
        self.start(self.n_trees)

    def view(self) -> View:
        size, classes = self.n_trees.value, self.forest.classes
        tree, winners, grid = self.forest.trees[size - 1], self.winners[size], self.grid
        together = [classes[j] for j in winners] if classes else winners
        slices.paint_cells(self.all.ax, self.plane, self.edges, together)
        self.plane.scatter(self.all.ax)
        slices.paint_cells(self.last.ax, self.plane, self.edges, tree.predict(grid))
        self.errors.ax.axvline(size, color=ACCENT, lw=1.5, clip_on=False)
        error, count = "error" if classes else "mean squared error", plural(size, "tree")
        sentence = (
            f"With {count}, the training {error} is {self._text(self.training[size])} and the "
            f"out-of-bag {error} is {self._text(self.forest.oob_errors[size - 1])}. "
            f"Tree {size} has {plural(tree.n_leaves, 'leaf', 'leaves')}."
        )
        main = self.all.snap(f"The cases by {self.plane}, and the prediction of {count}.")
        side = [
            self.last.snap(f"The same plane, with the prediction of tree {size} alone."),
            self.errors.snap("Both errors against the number of trees, with a line at this one."),
        ]
        return View(tree, sentence, [main], side)

    def _text(self, error: float) -> str:
        return "not known yet" if np.isnan(error) else choices.error_text(error, self.forest)

    def _plane(self, heading: str, width: int, height: int, notes: list[str]) -> Chart:
        fig, ax = blank(width, height)
        if width == MAIN:
            self.plane.frame(ax)
        else:  # the large plane has the key
            self.plane.scales[0].mark(ax.xaxis)
            self.plane.scales[1].mark(ax.yaxis)
        fig.suptitle(heading, size=12, weight="bold")
        footnote(fig, notes)
        return Chart(fig)

    def _errors(self) -> Chart:
        fig, ax = blank()
        unseen = self.forest.oob_errors
        own = list(self.training.values())
        ax.plot(self.sizes, own, "s--", color=MUTED, ms=4, label="training", clip_on=False)
        ax.plot(range(1, len(unseen) + 1), unseen, color=BLUE, lw=2, label="out-of-bag")
        ax.set(xscale="log", xlabel="Number of trees (log scale)", ylabel="Error")
        ax.set_ylim(0, 1.1 * np.nanmax([*own, *unseen]) or 1)
        ax.set_xticks([size for size in (1, 3, 10, 30, 100, 300, 1000) if size <= len(unseen)])
        ax.xaxis.set(major_formatter=StrMethodFormatter("{x:g}"), minor_locator=NullLocator())
        key(ax)
        return Chart(fig)
