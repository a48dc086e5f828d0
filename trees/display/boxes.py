"""One drawn node: the answer that leads to it, on top of a box with its split or its class.

The answer is part of the node, and its branch ends at it. So it can touch no other branch or
label: Graphviz keeps nodes apart, and the branches run in the space between two levels.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from trees.data.words import amount, class_name, figure, plural, title, word
from trees.display.labels import BREAK, SPACE, font, lines, strip, table
from trees.display.palette import ACCENT, FAINT, INK, MUTED, PALE, colour, tint
from trees.model.node import Node
from trees.model.questions import Intervals, Subset

MOST_CLASSES = 4  # with more, a node names the commonest
MOST_VALUES = 12  # of a subset
HEAD, ANSWER, SMALL = 11, 10, 9  # sizes of type, in points like every length here
LINE, BAR = 1.1, 4  # the height of a line for each point of size, and that of the bar


class Detail(IntEnum):
    """How much a box shows. Graphviz takes twice as long over a box with a bar."""

    WORDS = 0  # the split or the class, and the number of cases
    BARS = 1  # and the class shares
    COUNTS = 2  # and the class counts


class Look(NamedTuple):
    detail: Detail
    flat: bool  # the number of cases goes beside the heading, to save height
    leaf: bool
    grey: bool
    marked: bool
    on_path: bool
    remarks: Sequence[str]
    chart: str


class Box(NamedTuple):
    rows: str
    height: float  # about

    def label(self, height: float, ink: str, width: float) -> str:
        """The node's label, made up to this height by a stem that continues its branch."""
        stem = round(height - self.height)
        top = f"<tr><td>{strip([(round(width), ink)], stem)}</td></tr>" if stem > 2 else ""
        return f"<{table(top + self.rows)}>"


def box(node: Node, look: Look) -> Box:
    """The node's answer and its box."""
    brief, ink = look.detail < Detail.COUNTS, MUTED if look.grey else INK
    width = (24 if look.flat else 16) if brief else 22  # in letters
    head = node.prediction if look.leaf else f"{title(node.question.attribute)}?"
    size = f"#{node.number} · {amount(node.n) if brief else plural(node.n, 'case')}"
    texts = [(f"<b>{_spaced(lines(head, width - 4))}</b>", HEAD, ink), (size, SMALL, MUTED)]
    if not brief and node.n > 0:
        texts.append((_counts(node, look) + SPACE, SMALL, ink))
    said = ACCENT if look.marked else ink
    texts += [(f"<i>{lines(remark, width + 4)}</i>", SMALL, said) for remark in look.remarks]
    height = sum(_height(text, points) for text, points, _ in texts) + 46 * bool(look.chart)
    rows = _frame(node, look, [font(*text) for text in texts])
    if node.parent:
        answer = _answer(node, width)
        height += _height(answer, ANSWER)
        tab = font(_spaced(answer), ANSWER, ACCENT if look.on_path else ink)
        rows = f'<tr><td cellpadding="1" bgcolor="{PALE}">{tab}</td></tr>{rows}'
    return Box(rows, height)


def caption(notes: list[str], classes: Sequence[Any]) -> str:
    """The lines under a drawing: a key to the colours of these classes, then the notes."""
    key = [(j, class_name(label)) for j, label in enumerate(classes[:20])]
    rows = _keyed(key, 90)
    return "<" + BREAK.join(rows + [lines(note, 90) for note in notes]) + ">"


def _height(markup: str, points: int) -> float:
    return (markup.count(BREAK) + 1) * points * LINE


def _spaced(markup: str) -> str:
    """The lines with room at their ends, since browsers set them wider than Graphviz expects."""
    return BREAK.join(SPACE + line + SPACE for line in markup.split(BREAK))


def _answer(node: Node, width: int) -> str:
    """What the branch to the node says. A long subset is wrapped between its values."""
    question = node.parent.question  # type: ignore[union-attr]
    if isinstance(question, Intervals):  # they can be many, so each end gets a line
        return f",{BREAK}".join(map(lines, question.answers[node.branch].split(", ")))
    if not isinstance(question, Subset):
        return lines(question.answers[node.branch], width)
    values = [word(value) for value in question.groups[node.branch]]
    if len(values) > MOST_VALUES + 1:
        values[MOST_VALUES:] = [f"and {len(values) - MOST_VALUES} more"]
    rows = (", ".join(values[i] for i in row) for row in _fill([len(v) + 2 for v in values], width))
    return f",{BREAK}".join(lines(row, width + 8) for row in rows)


def _fill(lengths: list[int], width: int) -> list[list[int]]:
    """The positions of items of these lengths, in rows of about this width."""
    rows: list[list[int]] = []
    for i, length in enumerate(lengths):
        if not rows or length + sum(lengths[k] for k in rows[-1]) > width + 2:
            rows.append([])
        rows[-1].append(i)
    return rows


def _frame(node: Node, look: Look, texts: list[str]) -> str:
    """The box around the texts: rounded and tinted for a leaf. Colour is never the only sign."""
    (pale, strong), outlined = colours(node), look.marked or look.on_path
    fill = PALE if look.grey else pale if look.leaf else "white"
    edge = ACCENT if outlined else FAINT if look.grey else strong if look.leaf else MUTED
    style = ' style="rounded"' if look.leaf else ' style="dashed"' if look.grey else ""
    frame = f'border="{1 + outlined}" color="{edge}" bgcolor="{fill}"{style}'
    if look.detail == Detail.WORDS:
        inside = BREAK.join(texts)
    else:
        head, size, *rest = texts
        top = [table(f"<tr><td>{head}</td><td>{size}{SPACE}</td></tr>")]
        rows = [*(top if look.flat else [head, size]), look.chart or _bar(node, look), *rest]
        inside = table("".join(f"<tr><td>{row}</td></tr>" for row in rows if row), spacing=1)
    padding = 1 + (look.detail != Detail.BARS) - outlined
    return f'<tr><td {frame} cellpadding="{padding}">{inside}</td></tr>'


def colours(node: Node) -> tuple[str, str]:
    """The fill and the edge of a leaf: its class's colour, or a blue that darkens with its mean."""
    tree, j = node.tree, node.tree.labels[node.index]
    if not tree.is_regression:
        return tint(j), colour(j)
    deviations = (j - tree.labels[0]) / (tree.root.error**0.5 or 1)  # the same after pruning
    return tint(1, min(max(0.2 + 0.13 * deviations, 0.02), 0.42)), colour(1)


def _bar(node: Node, look: Look) -> str:
    """The class shares, side by side in the order of the classes."""
    if node.n == 0 or node.tree.is_regression:
        return ""
    total, counts = 72 if look.detail == Detail.COUNTS else 32, node.tree.counts[node.index]
    ends = np.rint(counts.cumsum() / counts.sum() * total).astype(int).tolist()
    widths = [end - start for start, end in zip([0, *ends], ends, strict=False)]
    return strip([(w, tint(j, 0.3 if look.grey else 1)) for j, w in enumerate(widths) if w], BAR)


def _counts(node: Node, look: Look) -> str:
    """The cases of each class, but for absent ones among three or more; or the mean's error."""
    if node.tree.is_regression:
        return f"MSE {figure(node.error)}" if look.leaf else node.contents
    counts = [(j, label, n) for j, (label, n) in enumerate(node.counts.items())]
    counts = [item for item in counts if item[2] or len(counts) <= 2]
    if len(counts) > MOST_CLASSES:
        counts.sort(key=lambda item: -item[2])
    named = [(j, f"{class_name(label)}: {amount(n)}") for j, label, n in counts[:MOST_CLASSES]]
    others = sum(n for _, _, n in counts[MOST_CLASSES:])
    rows = _keyed(named, 36 if look.flat or len(node.tree.classes) == 2 else 24, look.grey)
    return BREAK.join(rows + [f"other classes: {amount(others)}"] * bool(others))


def _keyed(named: list[tuple[int, str]], width: int, grey: bool = False) -> list[str]:
    """Lines of texts, each after the colour of its class."""
    items = [f'<font color="{FAINT if grey else colour(j)}">■</font> {lines(t)}' for j, t in named]
    rows = _fill([len(text) + 3 for _, text in named], width)
    return [(SPACE * 2).join(items[i] for i in row) for row in rows]
