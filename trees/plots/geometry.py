"""The part of a plane that each node of a tree gets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product
from typing import Any

import numpy as np

from trees.data.arrays import Floats
from trees.data.sample import Sample
from trees.model.node import Node
from trees.model.questions import NO_ANSWER, Intervals, Linear, Nominal, Threshold
from trees.model.routing import LARGER_CHILD
from trees.plots.scale import Scale

Span = tuple[float, float]


@dataclass(frozen=True)
class Region:
    """The points that lie in one of the `spans` of each axis, and on one side of each slope."""

    scales: Sequence[Scale]
    spans: Sequence[list[Span]]
    slopes: tuple[tuple[Floats, float], ...] = ()  # (normal, limit): normal · point <= limit

    @classmethod
    def whole(cls, scales: Sequence[Scale]) -> "Region":
        """The whole plane. Along an axis of categories, each has a span of its own."""
        edges = [np.linspace(s.low, s.high, (len(s.column.values) or 1) + 1) for s in scales]
        return cls(scales, [list(pairwise(along.tolist())) for along in edges])

    def divide(self, node: Node, cases: Sample) -> Iterator[tuple[int, "Region"]]:
        """The part that takes each branch of the node, or NO_ANSWER."""
        question, names = node.question, [scale.column.name for scale in self.scales]
        if isinstance(question, Linear):
            normal = np.array([dict(question.weights).get(name, 0.0) for name in names])
            for branch, sign in enumerate((1, -1)):
                slope = sign * normal, sign * question.threshold
                yield branch, replace(self, slopes=(*self.slopes, slope))
            return
        axis = names.index(question.attribute)
        parts: dict[int, list[Span]] = {}
        for branch, span in _branches(node, cases, self.scales[axis], self.spans[axis]):
            parts.setdefault(branch, []).append(span)
        for branch, spans in parts.items():
            both = (spans, self.spans[1]) if axis == 0 else (self.spans[0], spans)
            yield branch, Region(self.scales, both, self.slopes)

    def pieces(self) -> Iterator[Floats]:
        """The region as convex polygons, with the plane scaled to the unit square."""
        corner = [scale.low for scale in self.scales]
        size = [scale.high - scale.low for scale in self.scales]
        for (left, right), (bottom, top) in product(*map(_joined, self.spans)):
            polygon = np.array([[left, bottom], [right, bottom], [right, top], [left, top]])
            for normal, limit in self.slopes:
                polygon = _clip(polygon, normal, limit)
            if len(polygon) > 2:
                yield (polygon - corner) / size


def _branches(node: Node, cases: Sample, scale: Scale, spans: list[Span]) -> list[tuple[int, Span]]:
    """The spans, cut where the node's answer changes, each with its branch."""
    question = node.question
    if isinstance(question, Nominal):
        answers = question.branches(scale.column)
        answered = [(answers[round((low + high) / 2)], (low, high)) for low, high in spans]
        if node.tree.fallback != LARGER_CHILD or node.surrogates:
            return answered
        usual = node.larger_child
        return [(usual if branch == NO_ANSWER else branch, span) for branch, span in answered]
    asked: Any = question.cuts if isinstance(question, Intervals) else [question]
    shift = 0.5 if scale.column.values else 0  # an ordered value is cut just after itself
    edges = [-np.inf, *(Threshold.limit(cut, cases) + shift for cut in asked), np.inf]
    return [
        (branch, (max(low, start), min(high, end)))
        for branch, (start, end) in enumerate(pairwise(edges))
        for low, high in spans
        if max(low, start) < min(high, end)
    ]


def _joined(spans: list[Span]) -> list[Span]:
    """The same spans, with those that touch made one."""
    joined = spans[:1]
    for low, high in spans[1:]:
        joined.append((joined.pop()[0] if joined[-1][1] == low else low, high))
    return joined


def _clip(polygon: Floats, normal: Floats, limit: float) -> Floats:
    """The part of a convex polygon where normal · x <= limit (Sutherland and Hodgman, 1974)."""
    over, kept = (polygon @ normal - limit).tolist(), []
    for i, corner in enumerate(polygon):
        if over[i - 1] * over[i] < 0:
            kept.append(corner + (polygon[i - 1] - corner) * over[i] / (over[i] - over[i - 1]))
        if over[i] <= 0:
            kept.append(corner)
    return np.array(kept).reshape(-1, 2)
