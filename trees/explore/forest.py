"""A forest's vote, as trees are added to it."""

from typing import Any

import numpy as np

from trees.api.forest import forest
from trees.data.words import plural
from trees.explore import choices
from trees.explore.controls import slider
from trees.explore.explorer import Explorer, View
from trees.explore.panels import Chart, ErrorCurves, Slice, blank
from trees.model.votes import Votes
from trees.plots import slices

SIZES = [1, 2, 3, 5, 7, 9, 11, 15, 21, 25, 35, 51, 75, 101, 151, 201, 301, 501]  # odd, for few ties


class Forest(Explorer):
    """Add trees to a forest, and watch its regions and its out-of-bag error settle.

    Control: `n_trees`, up to the option of that name. The options are those of `trees.forest`.
    `.tree` is the last tree added, and `.forest` has them all.
    """

    def __init__(self, X: Any, y: Any, attributes: Any = None, **forest_options: Any) -> None:
        self.forest = forest(X, y, **forest_options)
        table, _, cases = choices.plain(X, y, **forest_options)
        most, self.slice = len(self.forest.trees), Slice(cases, table, attributes, y)
        self.sizes = [size for size in SIZES if size < 0.9 * most] + [most]

        grid = cases.schema.encode(self.slice.grid, list(cases.schema.position))
        on_grid, on_cases = (Votes(some, self.forest.stakes) for some in (grid, cases))
        self.winners, self.training = {}, {}
        for size, tree in enumerate(self.forest.trees, start=1):
            on_grid.add(tree)
            on_cases.add(tree)
            if size in self.sizes:
                self.winners[size], self.training[size] = on_grid.winners(), on_cases.error()
        errors = [*self.training.values()], self.forest.oob_errors[np.subtract(self.sizes, 1)]
        self.curves = ErrorCurves("Number of trees", self.sizes, *errors, "out-of-bag", self.forest)

        fig, ax = blank()
        for scale, axis in zip(self.slice.plane.scales, (ax.xaxis, ax.yaxis), strict=True):
            scale.mark(axis)
        fig.suptitle("The last tree alone", size=12, weight="bold")
        self.last = Chart(fig)
        self.n_trees = slider("Number of trees", [(str(size), size) for size in self.sizes], most)
        self.start(self.n_trees)

    def view(self) -> View:
        size, classes, cut = self.n_trees.value, self.forest.classes, self.slice
        tree, winners = self.forest.trees[size - 1], self.winners[size]
        error, count = "error" if classes else "mean squared error", plural(size, "tree")
        sentence = (
            f"With {count}, the training {error} is {self._text(self.training[size])} and the "
            f"out-of-bag {error} is {self._text(self.forest.oob_errors[size - 1])}. "
            f"Tree {size} has {plural(tree.n_leaves, 'leaf', 'leaves')}."
        )
        main = cut.of([classes[j] for j in winners] if classes else winners, count)
        slices.paint_cells(self.last.ax, cut.plane, cut.edges, tree.predict(cut.grid))
        last = self.last.snap(f"The same plane, with the prediction of tree {size} alone.")
        return View(tree, sentence, [main], [last, self.curves.at(size)])

    def _text(self, error: float) -> str:
        return "not known yet" if np.isnan(error) else self.forest.error_text(error)
