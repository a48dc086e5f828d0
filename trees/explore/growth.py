"""The construction, one split at a time."""

from dataclasses import replace
from typing import Any

import numpy as np

from trees.api.cart import grow
from trees.data.sample import Sample
from trees.data.words import figure, plural
from trees.explore.branches import TreePanel
from trees.explore.choices import encoded
from trees.explore.controls import slider
from trees.explore.explorer import Stepper, View
from trees.explore.panels import SIDE, Panel, Regions, table
from trees.model.node import Node
from trees.model.routing import route
from trees.plots.gains import Candidates
from trees.plots.regions import choose_axes

MOST_ROWS = 5


class Growth(Stepper):
    """Step through the growth of a tree, beside its partition and the splits that lost.

    Control: `step`. The options are those of `trees.grow`.
    """

    def __init__(self, X: Any, y: Any, **grow_options: Any) -> None:
        self.t_max, self.cases = grow(X, y, **grow_options), encoded(X, y, **grow_options)
        self.impurity = grow_options.get("impurity", "gini")
        self.inner = [node for node in self.t_max.nodes if not node.is_leaf]
        names = choose_axes(self.cases, None, self.t_max)
        self.regions = Regions(self.cases, names, SIDE, 270, target=getattr(y, "name", None))
        steps = [(str(k), k) for k in range(len(self.inner) + 1)]
        self.step = slider("Splits made", steps, min(2, len(self.inner)))
        self.start(self.step)

    def view_at(self, k: int) -> View:
        tree = self.t_max.collapse(later.number for later in self.inner[k:])
        reasons = ("not split yet" if reason == "pruned" else reason for reason in tree.reasons)
        tree = replace(tree, reasons=tuple(reasons))
        node = self.inner[k - 1] if k else self.t_max.root
        here = reaching(node, self.cases)
        if k:
            sentence = f"Split {k} of {len(self.inner)}: node {node.number}, with "
            sentence += f"{plural(node.n, 'case')}, asks {node.question}. "
        else:
            sentence = f"The root holds all {plural(node.n, 'case')}. "
        sentence += f"The tree has {plural(tree.n_leaves, 'leaf', 'leaves')} and "
        sentence += f"R(T) = {tree.error_text(tree.risk)}."
        sentence += " Every leaf has now met a reason to stop." * (k == len(self.inner))
        plane = self.regions.of(tree, node.number, here)
        contest = self._contest(node, here, bool(k))
        drawn = TreePanel(tree, aside=self.regions.leads, mark=[node.number])
        if self.regions.leads:
            return View(tree, sentence, [plane], [drawn, contest])
        return View(tree, sentence, [drawn], [plane, contest])

    def _contest(self, node: Node, here: Any, decided: bool) -> Panel:
        """The winning split, then the best on each other attribute."""
        weights = self.t_max.assignment.growing_weights(self.t_max.counts[0])
        cases = self.cases.take(here)
        every = [Candidates(cases, name, self.impurity, weights) for name in cases.schema.position]
        ranked = sorted(filter(len, every), key=lambda found: -round(found.best_gain, 10))
        text = figure if self.t_max.is_regression else "{:.4f}".format
        rows = [(node.question, text(node.gain), "wins")] if decided else []
        for found in ranked[: MOST_ROWS + 1]:
            if not decided or found.column.name != node.question.attribute:
                tie = np.isclose(node.gain, found.best_gain, 1e-9, 1e-12)
                behind = 0 if tie else node.gain - found.best_gain
                printed = float(text(node.gain)) - float(text(found.best_gain))  # so it adds up
                verdict = f"loses by {text(printed or behind)}" if behind else "ties; later column"
                verdict = "child too small" if behind < 0 else verdict  # for min_leaf
                rows.append((found.question(found.best), text(found.best_gain), verdict * decided))
        heading = f"{plural(sum(map(len, every)), 'candidate')} at node {node.number}"
        header = ("Each attribute's best", "Gain Δi", "")
        return table(heading, [header, *rows[:MOST_ROWS]], [1] * decided)


def reaching(node: Node, cases: Sample) -> Any:
    """Which of the cases pass through the node."""
    return node.tree.rows_through(node.index, route(node.tree, cases))
