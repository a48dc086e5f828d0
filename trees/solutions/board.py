"""The parts of a solution, in Markdown: text, numbers, formulas, tables and trees.

Names and values from a table pass through `text`, and never stand in a formula or at the
start of a line. So they stay text in whatever the Markdown is turned into.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import isclose
from typing import Any

from trees.data.words import plural, printable, tally, title, word
from trees.model.node import Node
from trees.model.questions import Nominal, Question
from trees.model.tree import Tree

Block = str | Tree  # a paragraph, heading, formula or table; or a tree to show

MARKUP = re.compile(
    r"""[`*\[\]{}|#&~^"']           # always markup
    | (?<![^\W_])_ | _(?![^\W_])    # emphasis, unless inside a word
    | <(?![= ]) | <(?=\S*>)         # a tag
    | :(?!\ ) | (?<=www)\.          # a link or an emoji
    | -(?=-) | \.(?=\.)             # a dash or an ellipsis
    """,
    re.VERBOSE,
)
MOST_FRACTIONS = 8  # in a displayed formula; a longer one is set in the text, where it can wrap


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """A worked solution. In a notebook it shows itself, with its trees drawn."""

    title: str
    problem: tuple[Block, ...]
    steps: tuple[Block, ...]
    model: Any  # what the learner returned, or the tree that was pruned

    @property
    def markdown(self) -> str:
        """The solution as text, with formulas between dollar signs and trees as nested lists."""
        return self._written(outline)

    def __repr__(self) -> str:
        return self.markdown

    def _repr_markdown_(self) -> str:
        return self._written(lambda tree: printable(tree.draw().html))

    def _written(self, show: Callable[[Tree], str]) -> str:
        return join([f"## {self.title}", *self.problem, *self.steps], show)


def join(blocks: Iterable[Block], show: Callable[[Tree], str]) -> str:
    """The blocks as one text, with each tree as `show` writes it."""
    return "\n\n".join(b if isinstance(b, str) else show(b) for b in blocks if b != "") + "\n"


def text(words: object) -> str:
    """Markdown that shows these words literally."""

    def literal(piece: str) -> str:
        # Jupyter looks for formulas again after it has undone the escapes, but not across a tag.
        if piece in ("$", "\\", "@"):
            return f"<span>\\{piece}</span>"
        return MARKUP.sub(r"\\\g<0>", piece)

    return "".join(map(literal, re.split(r"([$\\@])", printable(str(words)))))


def name(attribute: Any) -> str:
    return text(title(attribute))


def value(cell: Any) -> str:
    return text(word(cell))


def counted(counts: Mapping[Any, float]) -> str:
    """'5 cases (no: 3, yes: 2)'."""
    return f"{plural(sum(counts.values()), 'case')} ({text(tally(counts))})"


def listed(items: Iterable[object]) -> str:
    """'a, b and c'."""
    *most, last = map(str, items)
    return f"{', '.join(most)} and {last}" if most else last


def answer(question: Question, branch: int) -> str:
    """What is true of the cases on a branch: 'outlook = sunny'."""
    said = text(question.answers[branch])
    if not isinstance(question, Nominal):
        said = said.replace("≤ ", r"$\le$ ") if said[0] in "≤>" else f"is {said}"
    elif said[0] == "≠" and branch == len(question.groups):
        said = rf"$\ne$ {said[2:]}"
    else:
        group = question.groups[branch]
        said = f"= {value(group[0])}" if len(group) == 1 else rf"in \{{{said}\}}"
    return f"{name(question.attribute)} {said}"


def number(x: float, decimals: int = 3, digits: int = 1) -> str:
    """A number for a formula, with more decimals if it needs them to show so many digits."""
    if x == 0 or abs(x - round(x)) < 1e-12 * abs(x) < 1e-3:
        return str(round(x))
    leading, power = f"{x:.{max(digits, 3) - 1}e}".split("e")
    if not -6 < int(power) < 9:
        return rf"{leading} \times 10^{{{int(power)}}}"
    return f"{x:.{max(decimals, digits - 1 - int(power))}f}"


def precise(x: float) -> str:
    """A number that will be multiplied or divided, so that its first three digits matter."""
    return number(x, decimals=3 if abs(x) < 100 else 1, digits=3)


def up_to(digits: int, x: float) -> str:
    """A number with so many digits, or with fewer if they show it exactly."""
    exact = (d for d in range(3, digits) if isclose(_read(number(x, 3, d)), x, rel_tol=1e-14))
    return number(x, 3, next(exact, digits))


def enough(
    calculate: Callable[..., float],
    inputs: Sequence[float],
    result: float,
    show: Callable[[float], str] = precise,
) -> list[str]:
    """The inputs of a formula, with digits enough that it gives the result as it is shown."""
    figures, _, power = show(result).partition(r" \times 10^")
    last_place = 10.0 ** (int(power.strip("{}") or 0) - (len(figures.partition(".")[2]) or 3))
    shown = _read(show(result))
    halfway = isclose(abs(result - shown), last_place / 2)  # so it may round either way
    for digits in range(3, 18):
        texts = [up_to(digits, x) for x in inputs]
        found = calculate(*map(_read, texts))
        if abs(found - shown) <= last_place * (0.51 if halfway else 0.5):
            break
    return texts


def _read(printed: str) -> float:
    return float(printed.replace(r" \times 10^{", "e").rstrip("}"))


def fraction(above: float | str, below: float | str) -> str:
    top, bottom = (x if isinstance(x, str) else f"{x:.10g}" for x in (above, below))
    return rf"\frac{{{top}}}{{{bottom}}}"


def inline(*sides: str) -> str:
    """An equation within a sentence or a table."""
    return f"${' = '.join(dict.fromkeys(sides))}$"


def formula(*sides: str) -> str:
    """An equation on a line of its own."""
    equation = inline(*sides)
    return equation if equation.count(r"\frac") > MOST_FRACTIONS else f"${equation}$"


def table(head: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """A table whose cells are Markdown already."""
    cells = [list(map(str, line)) for line in [head, *rows]]
    # Pandoc shares the page among the columns in proportion to their dashes.
    widths = (max(map(_printed_length, column)) for column in zip(*cells, strict=True))
    cells.insert(1, [":--" + "-" * width for width in widths])
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def _printed_length(cell: str) -> int:
    """Roughly: a fraction is as long as its top, and markup takes no room."""
    return len(re.sub(r"\}\{[^}]*|\\[a-z]+|[\\${}^_]", "", cell))


def outline(tree: Tree) -> str:
    """The tree as a nested list."""
    return "\n".join("  " * node.depth + f"- {_line(node)}" for node in tree.walk())


def _line(node: Node) -> str:
    way = f", {answer(node.parent.question, node.branch)}" if node.parent else ""
    leaf = f"; a leaf that predicts {text(node.prediction)}" if node.is_leaf else ""
    return f"Node {node.number}{way}: {plural(node.n, 'case')} ({text(node.contents)}){leaf}"
