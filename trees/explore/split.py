"""One split at one node."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any

import numpy as np

from trees.data.sample import encode
from trees.data.words import class_name, plural
from trees.explore import choices
from trees.explore.controls import NOTHING, menu, offer, slider
from trees.explore.explorer import Explorer, View
from trees.explore.panels import HEIGHT, MAIN, Chart, Panel, table
from trees.fast.criteria import IMPURITIES
from trees.model.node import Draft
from trees.model.tree import Tree
from trees.plots.canvas import footnote
from trees.plots.gains import Candidates, strip_and_curve
from trees.plots.plane import Plane


class Split(Explorer):
    """Move a threshold over the cases, above its gain curve, and watch the arithmetic.

    Controls: `attribute`, `impurity`, `threshold` (which steps through subsets, if nominal).
    """

    def __init__(self, X: Any, y: Any, attribute: Hashable = None) -> None:
        self.cases = cases = encode(X, y)
        options = list(choices.attributes(cases))
        names = [name for _, name in options]
        if attribute is None:
            gains = {name: round(Candidates(cases, name).best_gain, 10) for name in names}
            attribute = max(names, key=gains.__getitem__, default=None)
        elif cases.schema[attribute].name not in names:
            raise ValueError(
                f"{attribute!r} has one value only, so it cannot split. Choose another."
            )
        self._chart = lru_cache(16)(self._draw)
        self.attribute = menu("Attribute", options, attribute)
        measures = ["Gini", "entropy", "misclassification"]
        self.impurity = menu("Impurity", [(name, name.lower()) for name in measures])
        self.threshold = slider("Threshold or subset", [])
        self.follow(self.attribute)
        self.start(self.attribute, self.impurity, self.threshold)

    def follow(self, moved: Any) -> None:
        if moved is self.attribute and moved.value != NOTHING:
            options = list(choices.questions(Candidates(self.cases, moved.value)))
            offer(self.threshold, options, options[len(options) // 3][1])

    def view(self) -> View:
        cases, k = self.cases, self.threshold.value
        root = Draft.leaf(cases.counts)
        if k == NOTHING:
            return View(Tree.from_draft(root, cases.schema), "No split separates these cases.", [])
        found, plane, chart = self._chart(self.attribute.value, self.impurity.value)
        question, gain = found.question(k), found.gains[k]
        found.point_at(k, chart.ax, chart.figure.axes[1], plane.scales[0])
        sides = [Draft.leaf(part.counts) for part in question.split(cases)]
        stump = Draft(root.counts, root.label, question, sides, gain)
        best = f"The best on this attribute (★) is {found.question(found.best)}, with "
        best += f"{found.best_gain:.4f}."
        if k == found.best:
            best = "None on this attribute gains more."
        picture = chart.snap(f"The cases by {plane}, above the gain of each split on it.")
        return View(
            Tree.from_draft(stump, cases.schema),
            f"The split {question} gains {gain:.4f}. {best}",
            [picture],
            [self._calculation(found.counts[k], gain)],
        )

    def _draw(self, name: Hashable, impurity: str) -> tuple[Candidates, Plane, Chart]:
        found, plane = Candidates(self.cases, name, impurity), Plane(self.cases, [name])
        fig, _, _ = strip_and_curve(plane, found, MAIN / 96, HEIGHT / 96)
        footnote(fig, plane.notes)
        return found, plane, Chart(fig)

    def _calculation(self, sides: Any, gain: float) -> Panel:
        counts, measure = np.array([sides.sum(axis=0), *sides]), IMPURITIES[self.impurity.value]
        (n, left, right), i = counts.sum(axis=1), [f"{measure(c):.4f}" for c in counts]  # type: ignore[misc]
        classes = zip(map(class_name, self.cases.schema.classes), *counts, strict=True)
        rows = [("", "node", "left (shaded)", "right"), *classes, ("cases", n, left, right)]
        fall, missing = f"{i[0]} − {left}/{n} × {i[1]} − {right}/{n} × {i[2]}", len(self.cases) - n
        notes = ["Δi = i(node) − p(left) i(left) − p(right) i(right)"]
        notes += [f"= {n}/{n + missing} × ({fall})" if missing else f"= {fall}", f"= {gain:.4f}"]
        if missing:
            notes.append(f"The gain is scaled down for {plural(missing, 'case')} with no value.")
        rows.append(("impurity i", *i))
        return table("The calculation", rows, [len(rows) - 1], notes)
