"""A small histogram inside a drawn node: its cases along the attribute, and the threshold."""

from typing import Any

import numpy as np

from trees.data.words import word
from trees.display.labels import block, font, lines, table
from trees.display.palette import ACCENT, MUTED, colour
from trees.model.node import Node
from trees.model.questions import Threshold
from trees.model.routing import route
from trees.model.tree import Tree

BINS, BIN_WIDTH, CHART_HEIGHT = 20, 6, 36


class Histograms:
    """For each threshold question, its cases stacked by class along the attribute, and the cut."""

    def __init__(self, tree: Tree, X: Any, y: Any) -> None:
        self.tree, self.cases = tree, tree.schema.encode(X, tree.attributes, y)
        self.arrivals = route(tree, self.cases)

    def of(self, node: Node) -> str:
        question, tree = node.question, self.tree
        if not isinstance(question, Threshold):
            return ""
        cases = self.cases.take(tree.rows_through(node.index, self.arrivals))
        known = tree.is_regression | (cases.y < len(tree.classes))
        cases = cases.take((abs(question.measure(cases)) < 1e300) & known)
        x, cut = question.measure(cases), question.limit(cases)
        if len(x) == 0 or not x.min() <= cut < x.max():
            return ""
        bins = np.ceil((x - cut) / np.ptp(x) * (BINS - 1)).astype(int)
        bins[x > cut] = bins[x > cut].clip(min=1)  # the cut is the edge between bins 0 and 1
        counts = cases.counts_by(bins - bins.min(), bins.max() - bins.min() + 1)
        if tree.is_regression:
            counts = counts[:, :1] * [0, 1]  # all in the second colour
        heights = np.ceil(counts * (CHART_HEIGHT - 4) / counts.sum(axis=1).max()).astype(int)
        columns = [_stack(column) for column in heights.tolist()]
        columns.insert(1 - bins.min(), block(2, CHART_HEIGHT, ACCENT))
        ends = [self._tick(question, end) for end in (x.min(), x.max())]
        axis = "".join(
            f'<td align="{side}">{font(lines(end), 9, MUTED)}</td>'
            for side, end in zip(("left", "right"), ends, strict=True)
        )
        parts = table(f"<tr>{''.join(columns)}</tr>"), table(f"<tr>{axis}</tr>")
        return table("".join(f"<tr><td>{part}</td></tr>" for part in parts))

    def _tick(self, question: Threshold, number: float) -> str:
        column = self.tree.schema[question.attributes[0]]
        return f"{number:.4g}" if column.kind == "numeric" else word(column.value(number))


def _stack(heights: list[int]) -> str:
    """One bar of a histogram: the first class at the bottom."""
    blocks = [block(BIN_WIDTH, h, colour(j)) for j, h in enumerate(heights) if h][::-1]
    air = block(BIN_WIDTH, max(1, CHART_HEIGHT - sum(heights)), None)
    return f'<td valign="bottom">{table("".join(f"<tr>{b}</tr>" for b in [air, *blocks]))}</td>'
