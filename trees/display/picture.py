"""A picture that shows in any notebook, even one that is not trusted and has not been run."""

import base64
import io
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from trees.data.options import choose

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MEDIA = {"svg": "image/svg+xml", "png": "image/png", "pdf": "application/pdf"}
DPI = 144  # plots are made sharper than a screen's 96 dots per inch, and shown at true size
ROW = 1300  # the most pixels to shrink into one row
NODE = 50  # about how many a node adds to a tree


@dataclass(frozen=True, repr=False)
class Picture:
    """`render("svg")` gives the bytes in a format; `alt` says in words what they show."""

    render: Callable[[str], bytes]
    alt: str
    format: str = "svg"  # the one for the screen
    width: int | None = None  # on the screen, in pixels

    @classmethod
    def of(cls, figure: "Figure", alt: str) -> "Picture":
        """A matplotlib figure as a Picture."""

        def render(format: str) -> bytes:
            figure.savefig(file := io.BytesIO(), format=format, dpi=DPI, facecolor="white")
            return file.getvalue()

        return cls(render, alt, "png", round(figure.get_figwidth() * 96))

    @cached_property
    def _shown(self) -> bytes:
        return self.render(self.format)

    @property
    def rough_width(self) -> int:
        """About how many pixels wide it is. The true width depends on the machine's fonts."""
        return self.width or NODE * (1 + self._shown.count(b'class="node"'))

    @cached_property
    def html(self) -> str:
        """An <img> with the picture inside it. It has its own white ground, for dark themes."""
        data = base64.b64encode(self._shown).decode()
        width = f' width="{self.width}"' if self.width else ""
        return (
            f'<img alt="{escape(self.alt)}"{width} style="max-width:100%;height:auto" '
            f'src="data:{MEDIA[self.format]};base64,{data}">'
        )

    def save(self, path: str | Path) -> None:
        """Write the picture to a file whose name ends in .svg, .png or .pdf."""
        format = Path(path).suffix.lower().lstrip(".")
        choose("The ending of the file's name", format, MEDIA)
        Path(path).write_bytes(self.render(format))

    def __repr__(self) -> str:
        return f"[Picture: {self.alt}]"

    def _repr_html_(self) -> str:
        return self.html


@dataclass(frozen=True, repr=False)
class Output:
    """What a cell shows: the HTML or, where that cannot be shown, the text."""

    text: str
    html: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


def beside(*things: Any) -> Output:
    """Pictures and trees side by side."""
    pictures = [thing if isinstance(thing, Picture) else thing.draw() for thing in things]
    rows: list[list[Picture]] = [[]]
    for picture in pictures:
        if rows[-1] and sum(p.rough_width for p in [*rows[-1], picture]) > ROW:
            rows.append([])
        rows[-1].append(picture)
    # JupyterLab strips flex layout from untrusted output, but keeps tables.
    # The browser shrinks the cells of a table alike, so the HTML needs no widths.
    cell = '<div style="display:table-cell;vertical-align:top;padding-right:20px">{}</div>'
    lines = ("".join(cell.format(picture.html) for picture in row) for row in rows)
    html = "".join(f'<div style="display:table">{line}</div>' for line in lines)
    return Output("\n".join(map(repr, pictures)), html)
