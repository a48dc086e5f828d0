"""Charts of several panels. Each is shown as an image of its own, so a phone can stack them."""

from collections.abc import Collection
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

from trees.display.picture import Picture
from trees.plots.canvas import literal, styled


@dataclass(frozen=True, repr=False)
class Parted(Picture):
    html: str = ""


class Panels:
    """Axes with these titles, each in a panel of this size in inches."""

    def __init__(
        self, titles: Collection[Any], width: float = 3.1, height: float = 3.2, rows: int = 1
    ) -> None:
        self.titles = titles
        columns = -(-len(titles) // rows)
        self.figure = Figure((width * columns, height * rows), layout="constrained")
        self.cells = self.figure.subfigures(rows, columns, squeeze=False, wspace=0, hspace=0)
        for cell, title in zip(self.cells.flat, titles, strict=False):
            cell.suptitle("\n".join(map(literal, str(title).split("\n"))), size=12, weight="bold")
        self.axes = [styled(cell.subplots()) for cell in self.cells.flat[: len(titles)]]

    def picture(self, alt: str) -> Picture:
        """Saved as one picture. On a narrow page its panels shrink a little, and then wrap."""
        whole, (rows, columns) = Picture.of(self.figure, alt), self.cells.shape
        image = Image.open(BytesIO(whole.render("png")))
        width = round(self.figure.get_figwidth() * 96 / columns)
        # JupyterLab strips flex layout from untrusted output, but keeps inline blocks.
        room = f"width:{100 // columns}%;min-width:{0.8 * width:.0f}px;max-width:{width}px"
        lines = [""] * rows
        for k, title in enumerate(self.titles):
            row, column = divmod(k, columns)
            corners = np.array([[column, row], [column + 1, row + 1]]) / [columns, rows]
            image.crop(tuple((corners * image.size).flat)).save(file := BytesIO(), "png")
            words = f"Panel {k + 1}: {title}" if k else alt
            part = Picture({"png": file.getvalue()}.__getitem__, words, "png", width)
            lines[row] += f'<div style="display:inline-block;{room}">{part.html}</div>'
        html = "".join(f'<div class="trees-panels">{line}</div>' for line in lines)
        return Parted(whole.render, alt, "png", whole.width, html)
