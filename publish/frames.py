"""Explorers with no kernel: their frames are computed now, and static/player.js shows them."""

import base64
import gzip
import hashlib
import io
import json
import math
import re
import subprocess
import tempfile
from collections.abc import Iterator
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import nbformat
from bs4 import BeautifulSoup
from IPython.core.getipython import get_ipython
from IPython.display import display
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from PIL import Image

from instructor import Problem
from publish import lessons
from trees.explore.controls import offer
from trees.explore.explorer import Explorer
from trees.explore.study import Study

MOST_COMBINATIONS = 150  # with more, only one control at a time leaves its starting place
N_MINS = {2, 5, 10, 20, 50, 100}  # in a study, each of which has a whole pruning sequence
PRELUDE = """\
import sys
sys.path.insert(0, {root!r})
from publish.frames import record_explorers
record_explorers({folder!r})"""


def add_players(name: str, lesson: nbformat.NotebookNode, folder: Path) -> None:
    """Run the lesson as far as its last explorer, and make each explorer's output a player."""
    cells = lessons.needed_by_explorers(lesson.cells)
    if not cells:
        return
    prelude = PRELUDE.format(root=str(Path(__file__).parent.parent), folder=str(folder.resolve()))
    copies = [nbformat.v4.new_code_cell(code) for code in [prelude, *(c.source for c in cells)]]
    with tempfile.TemporaryDirectory() as room:
        client = NotebookClient(nbformat.v4.new_notebook(cells=copies), store_widget_state=False)
        try:
            client.execute(cwd=room, stderr=subprocess.DEVNULL)  # the kernel's own log
        except CellExecutionError as error:
            raise Problem(f"{name}.ipynb does not run. {error}") from None
    for cell, copy in zip(cells, copies[1:], strict=True):
        if lessons.is_explorer(cell):
            cell.outputs = [output for output in copy.outputs if output.get("name") != "stderr"]


def record_explorers(folder: str) -> None:
    """From now on, this kernel displays an explorer by writing its frames to the folder."""

    def show(explorer: Explorer) -> None:
        html = player(explorer, Path(folder))
        display({"text/plain": repr(explorer), "text/html": html}, raw=True)

    shell: Any = get_ipython()
    shell.display_formatter.ipython_display_formatter.for_type(Explorer, show)


def player(explorer: Explorer, folder: Path) -> str:
    """The still picture, for paper, in an element that names the file of its `plan`."""
    still = BeautifulSoup(explorer._repr_html_(), "html.parser")
    playable = all(hasattr(control, "options") for control in explorer.controls)  # no buttons
    words = "" if playable else "A still picture. For the controls, run the lesson in Jupyter."
    still.select("b")[0].string = words
    named = f' data-plan="{escape(store(plan(explorer, folder), folder))}"' if playable else ""
    return f'<div class="trees-player"{named}>{still}</div>'


def plan(explorer: Explorer, folder: Path) -> dict[str, Any]:
    """The controls, and for each frame its file and their settings. The first is the start."""
    controls = explorer.controls
    together = math.prod(len(control.options) for control in controls) <= MOST_COMBINATIONS
    if isinstance(explorer, Study):
        n_min, together = explorer.n_min, True
        kept = [option for option in n_min.options if option[1] in N_MINS | {n_min.value}]
        start = explorer.alpha.index
        offer(n_min, kept, n_min.value)
        explorer.alpha.index = start

    def entry(moved: int | None) -> dict[str, Any]:
        frame = explorer.screen.frame
        shown = {"sentence": frame["sentence"]}
        for column in "main", "side":
            shown[column] = [store(_smaller(panel), folder) for panel in frame[column]]
        settings = {"labels": [c.label for c in controls], "positions": [c.index for c in controls]}
        return {**shown, **settings, "moved": moved}

    def sweep() -> Iterator[dict[str, Any]]:
        yield entry(None)
        if together:
            yield from (entry(None) for _ in explorer.frames(*controls))
            return
        starts = [control.index for control in controls]
        for i, control in enumerate(controls):
            yield from (entry(i) for _ in explorer.frames(control))
            for other, start in zip(controls, starts, strict=True):
                other.index = start

    described = [
        {"name": control.description, "menu": isinstance(control, widgets.Dropdown)}
        for control in controls
    ]
    return {"controls": described, "together": together, "frames": list(sweep())}


def store(data: Any, folder: Path, name: str = "") -> str:
    """The name of a file that holds the data, as gzipped JSON. Equal data share a file.

    It is a script, since a page that is opened from a disk may not fetch JSON.
    """
    packed = base64.b64encode(gzip.compress(json.dumps(data).encode(), 6, mtime=0))
    name = name or hashlib.sha256(packed).hexdigest()[:16]
    (folder / f"{name}.js").write_bytes(b'document.currentScript.data="%s"' % packed)
    return name


def _smaller(panel: dict[str, Any]) -> dict[str, Any]:
    if "html" not in panel:
        return panel
    return {"html": re.sub(r'(?<=image/png;base64,)[^"]+', lambda m: _packed(m[0]), panel["html"])}


@cache
def _packed(png: str) -> str:
    """A chart in 256 colours, which takes a quarter of the room."""
    image = Image.open(io.BytesIO(base64.b64decode(png)))
    image.quantize(method=Image.Quantize.MAXCOVERAGE).save(file := io.BytesIO(), "png")
    return base64.b64encode(file.getvalue()).decode()
