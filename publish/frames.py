"""Explorers with no kernel: their frames are computed now, and static/player.js shows them."""

import base64
import gzip
import hashlib
import json
import math
from functools import cache
from itertools import compress
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from bs4 import BeautifulSoup
from IPython.core.getipython import get_ipython
from IPython.display import display

from trees.data.sample import Sample
from trees.data.words import tally
from trees.explore import choices
from trees.explore.be_the_algorithm import BeTheAlgorithm
from trees.explore.explorer import Explorer
from trees.plots.gains import Candidates

MOST_FRAMES = 400
MOST_CASES = 16  # in a tree built by hand, since every set of them that can be a node is stored
# The values that these sliders keep, besides the one that they start at.
ROUND: dict[str, set[float]] = {
    "N_min": {2, 5, 10, 20, 50, 100, 200},
    "Majority share": {0.6, 0.8, 1},
    "Its prior π": {0.05, 0.1, 0.3, 0.5, 0.7, 0.9},
}


def record_explorers(folder: str) -> None:
    """From now on, this kernel displays an explorer by writing its frames to the folder."""

    def show(explorer: Explorer) -> None:
        words = repr(explorer)
        display({"text/plain": words, "text/html": player(explorer, Path(folder))}, raw=True)

    shell: Any = get_ipython()
    shell.display_formatter.ipython_display_formatter.for_type(Explorer, show)


def player(explorer: Explorer, folder: Path) -> str:
    """The still picture, for paper, in an element that names the file of its data."""
    still = BeautifulSoup(explorer._repr_html_(), "html.parser")
    note = still.select("b")[0]
    if not isinstance(explorer, BeTheAlgorithm):
        named = f'data-plan="{store(plan(explorer, folder), folder)}"'
    elif len(explorer.cases) <= MOST_CASES:
        named = f'data-nodes="{store(nodes(explorer.cases), folder)}"'
    else:
        named = ""
    note.string = "" if named else "A still picture. For the controls, run the lesson in Jupyter."
    return f'<div class="trees-player" {named}>{still}</div>'


def plan(explorer: Explorer, folder: Path) -> dict[str, Any]:
    """The controls, and a frame for every combination of their settings.

    `frames` lists the first control's settings as [label, rest]. Each `rest` lists the second
    control's in the same way, since they may depend on the first. The last `rest` is a frame.
    """
    controls = explorer.controls
    sizes = [len(_stops(control, MOST_FRAMES)) for control in controls]
    most = MOST_FRAMES
    while most > 1 and math.prod(min(size, most) for size in sizes) > MOST_FRAMES:
        most -= 1

    def sweep(control: Any = None, *others: Any) -> Any:
        if control is None:
            frame = explorer.screen.frame
            panels = {c: [store(p, folder) for p in frame[c]] for c in ("main", "side")}
            return {"sentence": frame["sentence"], **panels}
        start, found = control.index, []
        for index in _stops(control, most):
            control.index = index
            found.append([control.label, sweep(*others)])
        control.index = start
        return found

    kinds = ["menu" if isinstance(control, widgets.Dropdown) else "slider" for control in controls]
    described = [
        {"name": control.description, "kind": kind, "start": control.label}
        for control, kind in zip(controls, kinds, strict=True)
    ]
    return {"controls": described, "frames": sweep(*controls)}


def _stops(control: Any, most: int) -> list[int]:
    """The present position, and an even spread of the others that are kept."""
    kept = ROUND.get(control.name)
    found = [k for k, (_, value) in enumerate(control.options) if kept is None or value in kept]
    if len(found) > most:
        found = [found[k * (len(found) - 1) // max(1, most - 2)] for k in range(most - 1)]
    return sorted({*found, control.index})


def nodes(cases: Sample) -> list[dict[str, Any]]:
    """Every node that a tree for these cases can have, with its splits. The root comes first."""
    found: list[dict[str, Any]] = []

    @cache
    def number(rows: tuple[int, ...]) -> int:
        here, splits = cases.take(list(rows)), list[Any]()
        counts = dict(zip(cases.schema.classes, here.counts, strict=True))
        pure = bool(max(here.counts) == len(here))
        found.append({"counts": tally(counts), "pure": pure, "splits": splits})
        own = len(found) - 1
        for _, name in [] if pure else choices.attributes(here):
            candidates = Candidates(here, name)
            for _, k in choices.questions(candidates):
                question = candidates.question(k)
                branches = question.answer(here)
                sides = [tuple(compress(rows, branches == side)) for side in (0, 1)]
                splits.append([f"{question} (gain {candidates.gains[k]:.3f})", *map(number, sides)])
        return own

    number(tuple(range(len(cases))))
    return found


def store(data: Any, folder: Path, name: str = "") -> str:
    """The name of a file that holds the data, as gzipped JSON. Equal data share a file.

    It is a script, since a page that is opened from a disk may not fetch JSON.
    """
    packed = base64.b64encode(gzip.compress(json.dumps(data).encode(), 6, mtime=0))
    name = name or hashlib.sha256(packed).hexdigest()[:16]
    (folder / f"{name}.js").write_bytes(b'document.currentScript.data="%s"' % packed)
    return name
