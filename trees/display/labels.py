"""Graphviz's HTML-like labels. All text passes through `lines`, so that it stays text."""

import textwrap
from functools import lru_cache
from html import escape

from trees.data.words import printable, short

BREAK, SPACE = "<br/>", "&#160;"
LONGEST_WORD = 60


@lru_cache(4096)
def lines(text: str, width: int = 34, most: int = 6) -> str:
    """The text, wrapped, and escaped so that Graphviz shows it literally."""
    text = printable(text[: 100 * width])
    wrapped = textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
    kept = [short(line, max(width, LONGEST_WORD)) for line in wrapped[:most]]
    kept += ["…"] * (len(wrapped) > most)
    return BREAK.join(escape(line).replace("\\", "\\\\") for line in kept) or SPACE


def font(markup: str, size: int, ink: str) -> str:
    return f'<font point-size="{size}" color="{ink}">{markup}</font>'


def table(rows: str, size: str = "", spacing: int = 0) -> str:
    return f'<table border="0" cellspacing="{spacing}" cellpadding="0"{size}>{rows}</table>'


def block(width: int, height: int, fill: str | None) -> str:
    """A cell of one colour."""
    paint = f' bgcolor="{fill}"' if fill else ""
    return f'<td fixedsize="true" width="{width}" height="{height}"{paint}></td>'


def strip(parts: list[tuple[int, str]], height: int) -> str:
    """Blocks of these widths and colours, side by side."""
    cells = "".join(block(width, height, fill) for width, fill in parts)
    size = f' fixedsize="true" width="{sum(width for width, _ in parts)}" height="{height}"'
    return table(f"<tr>{cells}</tr>", size)
