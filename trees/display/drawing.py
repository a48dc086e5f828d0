"""A tree as a Graphviz drawing. pygraphviz carries its own Graphviz, so no `dot` is needed."""

import os
import sys
import threading
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from typing import Any

import graphviz

from trees.data.options import check_number
from trees.data.words import plural, title
from trees.display import boxes
from trees.display.boxes import Detail
from trees.display.histograms import Histograms
from trees.display.palette import ACCENT, FAINT, GREY, INK
from trees.display.picture import Picture
from trees.model.node import Node
from trees.model.tree import Tree

MOST_NODES = 63  # a larger tree is cut off, unless a depth is asked for
DEEPEST = 12
MOST_BRANCHES = 40
FONTS = "Liberation Sans,Arial,Helvetica,sans-serif"
_ONE_AT_A_TIME = threading.Lock()  # Graphviz is not safe to share between threads


@dataclass
class Options:
    """What every way of drawing a tree accepts. Nodes are given by their numbers."""

    max_depth: int | None = None  # draw this deep; by default, as deep as stays readable
    case: Any = None  # highlight the path of this case, a row or a dict
    grey: Collection[int] = ()  # these nodes are shown as leaves, with their branches greyed
    mark: Collection[int] = ()  # outline these nodes
    remarks: Mapping[int, str] = field(default_factory=dict)  # one more line in these nodes
    reasons: bool = False  # say why each leaf is a leaf
    compact: bool = False  # leave the class counts to the bars and a key
    histograms: tuple[Any, Any] | None = None  # (X, y): show these cases, and the cut, at each node


def draw(tree: Tree, **options: Any) -> Picture:
    """The tree as a Picture."""
    return Picture(partial(lay_out, graph(tree, **options).source), describe(tree))


def lay_out(dot: str, format: str) -> bytes:
    """The graph as SVG, PNG or PDF."""
    if sys.platform == "emscripten":  # in a browser, where the course's site provides Graphviz
        return import_module("viz").lay_out(dot, format)
    with _ONE_AT_A_TIME, open(os.devnull, "w") as nowhere:
        usual = os.dup(2)
        os.dup2(nowhere.fileno(), 2)  # keeps Fontconfig's remarks about fonts out of the notebook
        try:
            graph = import_module("pygraphviz").AGraph(string=dot)
            if format == "png":
                graph.graph_attr.update(dpi="144", size="60,60")
            return graph.draw(format=format, prog="dot")
        finally:
            os.dup2(usual, 2)
            os.close(usual)


def graph(tree: Tree, **options: Any) -> graphviz.Digraph:
    """The tree as a Graphviz graph. See Options."""
    how = Options(**options)
    path = set(tree.explain(how.case).path) if how.case is not None else set()
    nodes, depth = visible(tree, how.max_depth, path)
    levels = Counter(node.depth for node in nodes)
    dot = bare_graph(nodes, how, path, flat=len(levels) > max(4, *levels.values()))
    notes = tree.notes
    if len(nodes) < len(tree.parents):
        cut = f"Cut off at depth {depth}" if depth < tree.depth else "Cut off at the sides"
        more = " For more, use .draw(max_depth=…)." * (how.max_depth is None and depth < tree.depth)
        notes.append(f"{cut}: {len(nodes)} of {len(tree.parents)} nodes are shown.{more}")
    if notes or (how.compact and tree.classes):
        dot.attr(label=boxes.caption(notes, tree.classes if how.compact else ()), labelloc="b")
    return dot


def bare_graph(
    nodes: list[Node], how: Options, path: Collection[int], flat: bool
) -> graphviz.Digraph:
    """These nodes of a tree, given level by level, and their branches, with no caption."""
    looks = _looks(nodes, how, path, flat)
    drawn = [boxes.box(node, look) for node, look in zip(nodes, looks, strict=True)]
    heights: dict[int, list[float]] = {}
    for node, box in zip(nodes, drawn, strict=True):
        heights.setdefault(node.depth, []).append(box.height)
    tallest, broadest = [*map(max, heights.values())], max(map(len, heights.values()))
    apart = min(0.14 + 0.015 * broadest, 0.7)  # or branches would lie flat
    dot = graphviz.Digraph("tree")
    dot.attr(ordering="out", splines="line", nodesep="0.1", ranksep=f"{apart:.2f}", pad="0.06")
    dot.attr(bgcolor="white", fontname=FONTS, fontsize="10", fontcolor=INK)
    dot.attr("node", shape="plain", fontname=FONTS, fontsize="9")
    dot.attr("edge", arrowhead="none", tailport="s", headport="n")
    # The statements are written out, since Digraph.node takes longer than Graphviz's layout.
    for node, look, box in zip(nodes, looks, drawn, strict=True):
        ink = ACCENT if look.on_path else FAINT if look.grey else GREY
        width = round(0.9 + 3.5 * node.n / nodes[0].n)  # shows the share of the cases
        number, label = node.number, box.label(tallest[node.depth], ink, width)
        dot.body.append(f"\t{number} [id=n{number} label={label}]\n")
        if parent := node.parent:
            line = f'color="{ink}" penwidth={width:.1f} style={"dashed" if look.grey else "solid"}'
            dot.body.append(f"\t{parent.number} -> {number} [id=e{number} {line}]\n")
    return dot


def describe(tree: Tree) -> str:
    """What a drawing of the tree shows, for those who cannot see it."""
    if tree.root.is_leaf:
        return f"A tree of one leaf, which predicts {tree.root.prediction}."
    kind = "regression tree" if tree.is_regression else "tree"
    asked = dict.fromkeys(title(q.attribute) for q in tree.questions[:MOST_NODES] if q)
    return (
        f"A {kind} with {tree.n_leaves} leaves and depth {tree.depth}. "
        f"Its root asks {tree.root.question}. Near the top it uses {', '.join(list(asked)[:6])}."
    )


def visible(
    tree: Tree, max_depth: int | None, path: set[int], branches: int = MOST_BRANCHES
) -> tuple[list[Node], int]:
    """The nodes to draw, and the depth at which they stop. A highlighted path goes deeper."""
    if max_depth is None:
        max_depth = min(max(1, sum(level.stop <= MOST_NODES for level in tree.levels) - 1), DEEPEST)
    check_number("max_depth", max_depth, whole=True)
    nodes = [tree.root]
    for node in nodes:  # the list grows as we walk it
        room = branches if node.depth < max_depth else 0
        follow = path if node.depth < 4 * DEEPEST else ()
        nodes += [c for i, c in enumerate(node.children) if i < room or c.number in follow]
    return nodes, min(max_depth, tree.depth)


def _looks(nodes: list[Node], how: Options, path: Collection[int], flat: bool) -> list[boxes.Look]:
    """How each of the nodes is to be drawn."""
    tree = nodes[0].tree
    histograms = Histograms(tree, *how.histograms) if how.histograms else None
    few = len(nodes) <= MOST_NODES or bool(histograms)
    detail = Detail.COUNTS if not how.compact else Detail.BARS if few else Detail.WORDS
    shown = Counter(tree.parents[[node.index for node in nodes]].tolist())
    alone = len(tree.parents) == 1 and not how.remarks  # a bare root says why it is one
    looks, greyed = [], set()
    for node in nodes:
        parent, number = node.parent, node.number
        if parent and (parent.index in greyed or parent.number in how.grey):
            greyed.add(node.index)
        leaf, grey = node.is_leaf or number in how.grey, node.index in greyed
        hidden = int(tree.n_children[node.index]) - shown[node.index]
        remarks = [how.remarks.get(number, "")]
        remarks.append(node.reason if how.reasons or alone else "")
        remarks.append(f"{plural(hidden, 'branch', 'branches')} not shown" if hidden else "")
        chart = histograms.of(node) if histograms and not leaf and not grey else ""
        marked, said = number in how.mark, [remark for remark in remarks if remark]
        looks.append(boxes.Look(detail, flat, leaf, grey, marked, number in path, said, chart))
    return looks
