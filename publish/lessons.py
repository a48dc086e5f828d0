"""Finding the lessons, and telling their kinds of cell apart."""

import re
import shutil
from collections.abc import Collection
from pathlib import Path
from urllib.parse import quote

from nbformat import NotebookNode

from instructor.student_copy.contents import contents
from instructor.student_copy.part import Portion
from trees.exercises.checking import LOOKS
from trees.explore.outputs import WIDGET


def read_all(part: Portion, others: Collection[Path] = ()) -> dict[str, NotebookNode]:
    """The lessons by name, such as "06_pruning", without outputs that need a kernel or a reply."""
    lessons = {}
    for path in part.lessons.values():
        lesson = lessons[path.stem] = part.read(path, others)
        lesson.metadata.pop("widgets", None)
        for cell in lesson.cells:
            if cell.cell_type == "code":
                cell.outputs = list(filter(stands_alone, cell.outputs))
    return lessons


def files_beside(course: Path, part: Portion) -> list[Path]:
    """The data and pictures that a lecturer's own lessons may read, show or link to."""
    found = (path for path in contents(course, part) if path.suffix not in (".ipynb", ".md"))
    return [path for path in found if path.is_relative_to(course / "notebooks")]


def copy(paths: Collection[Path], old: Path, new: Path) -> None:
    """Copy files from anywhere under one folder to the same places under another."""
    for path in paths:
        target = new / path.relative_to(old)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, target)


def run_here(file: str) -> str:
    """From the site's root, the address that runs a file such as "notebooks/00_start.ipynb"."""
    return f"run/lab/index.html?path={quote(file)}"


def stands_alone(output: NotebookNode) -> bool:
    data = output.get("data", {})
    return WIDGET not in data and not data.get("text/plain", "").startswith(LOOKS["blank"][0])


def is_explorer(cell: NotebookNode) -> bool:
    texts = (output.get("data", {}).get("text/plain", "") for output in cell.get("outputs", []))
    return any(text.startswith("[Explorer.") for text in texts)


def without_bars(markdown: str) -> str:
    """Outside Jupyter, a | in a formula would end a table's cell."""

    def bars(row: re.Match[str]) -> str:
        return re.sub(r"\$\S[^$]*\$", lambda math: math[0].replace("|", r"\vert "), row[0])

    return re.sub(r"(?m)^\|.*", bars, markdown)
