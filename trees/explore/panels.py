"""The tables and charts of an explorer."""

import base64
import io
import re
from collections.abc import Collection, Hashable, Sequence
from html import escape
from typing import Any, NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from trees.data.sample import Sample
from trees.data.words import title
from trees.display.palette import ACCENT, FAINT, INK, MUTED
from trees.display.picture import DPI, MEDIA
from trees.model.base import Model
from trees.model.tree import Tree
from trees.plots import slices
from trees.plots.canvas import BLUE, figure, footnote, key, target_name
from trees.plots.errors import error_axes
from trees.plots.plane import HATCHED, Plane
from trees.plots.regions import choose_axes

MAIN, SIDE, HEIGHT = 580, 350, 420  # the two columns on a laptop, in pixels like every size here
HALF = HEIGHT // 2
UNBROKEN = r"(α|β|R\(T\)) = [\d.e+-]+|\b1-SE\b"
SUBSCRIPT = "vertical-align:sub;font-size:smaller;line-height:0"


class Panel(NamedTuple):
    html: str
    words: str  # the same, for those who cannot see it

    @property
    def data(self) -> dict[str, Any]:
        return {"html": self.html}


def markup(text: str) -> str:
    """The text as HTML. Signs that could open a formula are set apart, to keep MathJax off."""
    html = re.sub(r"[$\\]", lambda sign: f"<span>&#{ord(sign[0])};</span>", escape(text))
    html = re.sub(UNBROKEN, r'<span style="white-space:nowrap">\g<0></span>', html)
    return re.sub(r"\b([NT])_(min|max)\b", rf'\1<span style="{SUBSCRIPT}">\2</span>', html)


def image(data: bytes, format: str, alt: str, height: int) -> Panel:
    """A picture, shrunk to fit."""
    style = f"display:block;margin:0 auto;max-width:100%;max-height:{height}px"
    source = f"data:{MEDIA[format]};base64,{base64.b64encode(data).decode()}"
    return Panel(f'<img alt="{escape(alt)}" style="{style}" src="{source}">', alt)


def table(
    heading: str,
    rows: Sequence[Sequence[Any]],
    bold: Collection[Any] = (),
    notes: Sequence[str] = (),
) -> Panel:
    """A table whose first row names the columns. `bold` holds rows, or (row, column) pairs."""

    size = 14 if len(rows) and len(rows[0]) < 6 else 12.5

    def cell(i: int, j: int) -> str:
        strong = i in bold or (i, j) in bold
        return (
            f'<td style="padding:0 3px;border-bottom:1px solid {FAINT};'
            f"background-color:{'#fff3c4' if strong else 'white'};color:{INK if i else MUTED};"
            f"font-weight:{'bold' if strong else 'normal'};font-size:{size}px;line-height:18px;"
            f'text-align:{"right" if j else "left"}">{markup(str(rows[i][j]))}</td>'
        )

    lines = (f"<tr>{''.join(cell(i, j) for j in range(len(r)))}</tr>" for i, r in enumerate(rows))
    style = "width:100%;margin:2px 0;border-collapse:collapse;table-layout:auto"
    html = f'<b>{markup(heading)}</b><table style="{style}">{"".join(lines)}</table>'
    html += "".join(f'<div style="margin-top:5px">{markup(note)}</div>' for note in notes)
    words = "\n".join([heading, *(" | ".join(map(str, row)) for row in rows), *notes])
    return Panel(
        f'<div style="padding:4px 8px;font-size:14px;line-height:17px">{html}</div>', words
    )


class Chart:
    """A figure that is drawn once. Whatever is added to its axes later lasts for one `snap`.

    Laying out axes takes matplotlib ten times as long as drawing a few marks over them.
    """

    def __init__(self, fig: Figure) -> None:
        fig.set(dpi=DPI, facecolor="white")
        self.figure, self.ax, self.canvas = fig, fig.axes[0], FigureCanvasAgg(fig)
        self.canvas.draw()
        self.ground = self.canvas.copy_from_bbox(fig.bbox)
        self.fixed = {artist for ax in fig.axes for artist in ax.get_children()}
        for ax in fig.axes:
            ax.set_autoscale_on(False)

    def snap(self, alt: str) -> Panel:
        self.canvas.restore_region(self.ground)
        for ax in self.figure.axes:
            for artist in sorted(ax.get_children(), key=lambda artist: artist.zorder):
                if artist not in self.fixed:
                    ax.draw_artist(artist)
                    artist.remove()
        pixels = Image.fromarray(np.asarray(self.canvas.buffer_rgba())).convert("RGB")
        few_colours = pixels.quantize(method=Image.Quantize.FASTOCTREE)  # quicker to save and send
        few_colours.save(file := io.BytesIO(), "png", compress_level=3)
        return image(file.getvalue(), "png", alt, round(self.figure.get_figheight() * 96))


def blank(width: int = SIDE, height: int = HALF) -> tuple[Figure, Any]:
    """An empty figure and its axes. By default it fills half of the side column."""
    return figure(width / 96, height / 96)


class Regions:
    """The cases on a plane, ready to show the regions of one tree after another."""

    def __init__(
        self, cases: Sample, names: Sequence[Hashable], *size: int, target: Hashable = None
    ) -> None:
        self.plane = Plane(cases, names, "y" if target is None else title(target))
        self.leads = self.plane.shows_steps  # a step function says more than its tree
        fig, ax = blank(*((MAIN, HEIGHT) if self.leads else size))
        self.plane.frame(ax)
        room = [" "] * (len(cases.columns) > len(names))  # for HATCHED
        footnote(fig, self.plane.notes + room)
        self.chart = Chart(fig)

    def of(self, tree: Tree, mark: int | None = None, among: Any = None) -> Panel:
        ax, corner = self.chart.ax, self.chart.figure.transFigure
        if HATCHED in self.plane.paint(ax, tree, mark):
            ax.text(0.01, 0.02, HATCHED, size=11, color=MUTED, transform=corner)
        self.plane.scatter(ax, among)
        return self.chart.snap(f"The cases by {self.plane}, and what that tree predicts.")


class Slice:
    """The cases on a plane, ready to show what one model after another predicts for `grid`."""

    def __init__(self, cases: Sample, table: Any, attributes: Any, y: Any) -> None:
        names = set(cases.schema.position)
        self.plane = plane = Plane(cases, choose_axes(cases, attributes), target_name(y))
        self.edges = slices.cell_edges(plane, names, 4000 if plane.shows_steps else 100)
        self.grid = slices.centres(plane, self.edges, table, names)
        fig, ax = blank(MAIN, HEIGHT)
        plane.frame(ax)
        fig.suptitle("All the trees so far", size=12, weight="bold")
        footnote(fig, [slices.SLICE] * (len(names) > len(plane.names)) + plane.notes)
        self.chart = Chart(fig)

    def of(self, predicted: Any, whose: str) -> Panel:
        slices.paint_cells(self.chart.ax, self.plane, self.edges, predicted)
        self.plane.scatter(self.chart.ax)
        return self.chart.snap(f"The cases by {self.plane}, and the prediction of {whose}.")


class ErrorCurves:
    """A model's training error and an honest one, called `name`, against a slider's setting."""

    def __init__(
        self, setting: str, x: Any, own: Any, honest: Any, name: str, model: Model, top: float = 0
    ) -> None:
        self.setting, self.own, self.honest = setting, own, honest
        self.kind, size = "MSE" if model.is_regression else "error", 4 * (len(x) < 30)
        fig, ax = blank()
        ax.plot(x, own, "s--", color=MUTED, ms=size, label="training", clip_on=False)
        ax.plot(x, honest, "o-", color=BLUE, ms=size, lw=2, label=name)
        top = np.nanmax([top, *own, *honest])
        error_axes(ax, max(x), top, regression=model.is_regression, name=setting)
        key(ax)
        self.chart = Chart(fig)

    def at(self, value: float) -> Panel:
        self.chart.ax.axvline(value, color=ACCENT, lw=1.5, clip_on=False)
        return self.chart.snap(f"{self.setting} against both errors, with a line at {value}.")
