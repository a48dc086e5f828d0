"""A tree as an indented list in SVG, where a deep tree keeps its type large."""

from collections.abc import Collection
from html import escape

from trees.data.words import amount, printable, short, title
from trees.display.boxes import colours
from trees.display.drawing import FONTS, Options
from trees.display.palette import ACCENT, GREY, INK, MUTED
from trees.model.node import Node

ROW, INDENT, LETTER = 14, 11, 5.2  # in points; the last is the mean width of a letter
LONGEST = 110  # letters in a row, which can still be read in a laptop's panel


def outline(nodes: list[Node], how: Options, path: Collection[int], pruned: Collection[int]) -> str:
    """A row for each node of a whole tree: the answer that leads to it, then its split or class."""
    at = {
        node.number: (8 + INDENT * node.depth, ROW * row + 9)
        for row, node in enumerate(nodes[0].tree.walk())
    }
    edges, rows, widest = [], [], 0.0
    for node in nodes:
        number, (x, y), answer = node.number, at[node.number], ""
        if parent := node.parent:
            answer = parent.question.answers[node.branch]
            line = "M{},{}V{}H{}".format(*at[parent.number], y, x)
            look = f'fill="none" stroke="{ACCENT if number in path else GREY}"'
            edges.append(f'<g id="e{number}" class="edge"><path d="{line}" {look}/></g>')
        head = node.prediction if node.is_leaf else f"{title(node.question.attribute)}?"
        remark = how.remarks.get(number, "pruned" * (number in pruned))
        words = [short(head, 60), f"#{number} · {amount(node.n)}", remark]
        words.insert(0, answer and f"{short(answer, max(30, LONGEST - len(' '.join(words))))}:")
        width = 20 + LETTER * len(" ".join(words))
        answer, head, size, remark = (escape(printable(text)) for text in words)
        fill, ink = colours(node) if node.is_leaf else ("white", MUTED)
        edge = ACCENT if number in how.mark or number in path else "none"
        rows.append(
            f'<g id="n{number}" class="node"><rect x="{x}" y="{y - 6.5}" width="{width:.0f}" '
            f'height="13" rx="4" fill="{fill}" stroke="{edge}"/>'
            f'<circle cx="{x}" cy="{y}" r="{2 + 2 * node.is_leaf}" fill="{ink}"/>'
            f'<text x="{x + 7}" y="{y + 3.5}">{answer} <tspan font-weight="bold">{head}</tspan> '
            f'<tspan fill="{MUTED}">{size} <tspan font-style="italic">{remark}</tspan></tspan>'
            "</text></g>"
        )
        widest = max(widest, x + width)
    width, height = round(widest) + 4, ROW * len(nodes) + 4
    return (
        f'<svg width="{width}pt" height="{height}pt" viewBox="0 0 {width} {height}" fill="{INK}" '
        f'font-family="{FONTS}" font-size="10.5" xmlns="http://www.w3.org/2000/svg">'
        f"{''.join(edges + rows)}</svg>"
    )
