"""A tree in an explorer: its usual drawing, and what each node says when it is pointed at."""

import math
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from trees.data.words import amount, class_name, figure, plural
from trees.display.drawing import FONTS, Options, bare_graph, describe, lay_out, visible
from trees.display.outline import outline
from trees.display.palette import GREY, colour
from trees.display.text import contents
from trees.explore.panels import HALF, HEIGHT, MAIN, SIDE, image, markup
from trees.model.impurity import entropy, gini
from trees.model.node import Node
from trees.model.tree import Tree

MOST_NODES = 1000  # more would take Graphviz over half a second
MOST_IN_KEY = 10
DOZEN = 12  # a tree with no more leaves is always shown whole
LEGIBLE = 0.55  # the least scale at which a drawing can be read
SMALL = 0.7  # below this scale, a tree of a dozen leaves is shown as an indented list
LOOKS = [(False, False, 11), (True, False, math.inf), (True, True, 63)]  # compact, flat, most nodes
SKETCH = [5, 3, 2, 1]  # the heights of the levels of a pruned subtree, in points


class TreePanel:
    """The tree, to be zoomed and inspected. Nodes are given by their numbers.

    What was pruned from a larger tree, `within`, is sketched under the leaves. `path` is
    highlighted; `mark`, `remarks` and `grey` are the options of `Tree.draw`. `height` is the
    room that it will have, which sets the level of detail; `aside`, it has half of the side column.
    If the whole is too large to read at once, `top` draws the first levels and the path.
    """

    def __init__(
        self,
        tree: Tree,
        title: str = "",
        within: Tree | None = None,
        path: Collection[int] = (),
        height: int = HEIGHT,
        aside: bool = False,
        **options: Any,
    ) -> None:
        self.tree, self.title, self.path = tree, title, path
        self.options = options
        self.width, self.height = (SIDE, HALF) if aside else (MAIN, height)
        depth = max(1, sum(level.stop <= MOST_NODES for level in tree.levels) - 1)
        self.nodes = visible(tree, depth, set(path), MOST_NODES - 1)[0]
        ends = {node.number for node in self.nodes if node.is_leaf}
        gone = (t for t in within.nodes if t.number in ends) if within else ()
        self.pruned = {node.number: node for node in gone if not node.is_leaf}
        self.svg, self.top = self._drawn(self.nodes), ""
        if tree.n_leaves > DOZEN and tree.depth > 2 and self._scale(self.svg) < LEGIBLE:
            self.top = self._drawn(visible(tree, 2, set(path))[0])
        links = tree.links()
        strength = dict(zip(links.index.tolist(), links["g"].tolist(), strict=True))
        nodes = [[t.number, *_reached(t), list(self._facts(t, strength))] for t in self.nodes]
        text = {"alt": describe(tree), "title": title, "key": self._key}
        self.data = {"svg": self.svg, "top": self.top, "nodes": nodes, **text}

    @property
    def words(self) -> str:
        return f"{self.title} {describe(self.tree)}".strip()

    @property
    def html(self) -> str:
        """For a still picture, which cannot be zoomed: a large tree is cut off."""
        svg = self.top or self.svg
        height = self.height - 20 * (1 + bool(self.title))
        picture = image(svg.encode(), "svg", describe(self.tree), height).html
        return f'<div style="padding:0 10px"><b>{markup(self.title)}</b>{picture}{self._key}</div>'

    def _drawn(self, nodes: list[Node]) -> str:
        """The most detailed drawing that fits at nearly full size, or else the best fit."""
        tries, how = [], Options(**self.options)
        for compact, flat, most_nodes in LOOKS:
            if len(nodes) <= most_nodes:
                dot = bare_graph(nodes, replace(how, compact=compact), self.path, flat)
                tries.append(_laid_out(dot.source))
                if self._scale(tries[-1]) >= 0.9:
                    break
        best, whole = max(tries, key=self._scale), len(nodes) == len(self.tree.parents)
        if whole and self._scale(best) < SMALL and self.tree.n_leaves <= DOZEN and not how.grey:
            listed = outline(nodes, how, self.path, self.pruned)
            if self._scale(listed) > self._scale(best):
                return listed
        return _sketched(best, self.pruned)

    def _scale(self, svg: str) -> float:
        """At what scale the drawing fits its panel on a laptop."""
        width, height = (float(n) * 96 / 72 for n in re.findall(r'"(\d+)pt"', svg[:80]))
        return min(self.width / width, (self.height - 28) / height)

    @property
    def _key(self) -> str:
        classes, hidden = self.tree.classes, len(self.tree.parents) - len(self.nodes)
        names = [f"{plural(hidden, 'node')} not drawn."] * bool(hidden)
        names += [
            f'<span style="display:inline-block"><span style="color:{colour(j)}">■</span> '
            f"{markup(class_name(label))}</span>"
            for j, label in enumerate(classes[:MOST_IN_KEY])
        ]
        names += ["Darker leaves predict larger values."] * self.tree.is_regression
        names += ["…"] * (len(classes) > MOST_IN_KEY)
        number, n = self.tree.root.number, amount(self.tree.root.n)
        names.append(f"#{number}&nbsp;·&nbsp;{n} means node&nbsp;{number}, {n}&nbsp;cases.")
        names += [*map(markup, self.tree.notes)]
        return f'<div style="font-size:12px;line-height:14px">{" &nbsp;".join(names)}</div>'

    def _facts(self, node: Node, strength: Mapping[int, float]) -> Iterator[str]:
        """A heading, and then a line for each fact about the node."""
        number, size = node.number, plural(node.n, "case")
        yield (
            f"Leaf {number}: {node.prediction}"
            if node.is_leaf
            else f"Node {number}: {node.question}"
        )
        yield f"{size} ({contents(node)})" if node.n else size
        if node.n and not self.tree.is_regression:
            impurities = _impurities(*self.tree.weighted[node.index].tolist())
            yield f"{impurities}, r(t) = {node.error:.3f}"
        if not node.is_leaf:
            yield f"Gain {figure(node.gain)}, link strength g(t) = {figure(strength[number])}"
        elif number in self.pruned:
            yield f"Why it is a leaf: pruned, where g(t) was {figure(self.pruned[number].alpha)}"
        elif node.reason:
            yield f"Why it is a leaf: {node.reason}"


def _reached(node: Node) -> tuple[int | None, str]:
    """The node's parent, and what is true of the cases that come from there."""
    if parent := node.parent:
        return parent.number, str(parent.question.condition(node.branch, node.tree.schema))
    return None, ""


@lru_cache(1024)
def _impurities(*counts: float) -> str:
    return f"Gini {gini(counts):.3f}, entropy {entropy(counts):.3f}"


@lru_cache(32)
def _laid_out(dot: str) -> str:
    """The SVG element alone, with its font named once, and no titles to pop up as tooltips."""
    font = f' font-family="{FONTS}"'
    svg = lay_out(dot, "svg").decode().replace(font, "").replace(" viewBox=", f"{font} viewBox=", 1)
    return re.sub(r"<!--.*?-->\n|<title>.*?</title>\n", "", svg[svg.index("<svg") :])


def _sketched(svg: str, pruned: Mapping[int, Node]) -> str:
    """The drawing, with the top of each pruned subtree in miniature behind its leaf."""
    if not pruned:
        return svg
    strokes: list[str] = []
    for number, box in re.findall(r'(?s)<g id="n(\d+)".*?(?:<path[^>]* d="(.*?)"|</g>)', svg):
        if int(number) in pruned:
            corners = [*map(float, re.findall(r"-?[\d.]+", box))]
            left, right = min(corners[::2]), max(corners[::2])
            strokes += _twigs(pruned[int(number)], left, right, max(corners[1::2]), SKETCH)
    sketch = f'<path class="pruned" d="{"".join(strokes)}" stroke="{GREY}" stroke-width="0.6"/>'
    height = re.findall(r'height="(\d+)pt"', svg)[0]  # the lowest sketches need more
    taller = int(height) + sum(SKETCH)
    svg = svg.replace(f'height="{height}pt"', f'height="{taller}pt"', 1)
    svg = re.sub(r'(viewBox="[^"]*) [\d.]+"', rf'\1 {taller}"', svg, count=1)
    return svg.replace('<g id="n', sketch + '<g id="n', 1)


def _twigs(node: Node, left: float, right: float, y: float, drops: list[int]) -> Iterator[str]:
    children = node.children if drops else ()
    for i, child in enumerate(children):
        start, end = (left + (right - left) * k / len(children) for k in (i, i + 1))
        yield f"M{(left + right) / 2:.1f},{y:.1f}L{(start + end) / 2:.1f},{y + drops[0]:.1f}"
        yield from _twigs(child, start, end, y + drops[0], drops[1:])
