"""Finding the lessons, and telling their kinds of cell apart."""

import shutil
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from trees.exercises.checking import LOOKS
from trees.explore.outputs import WIDGET


def read_all(course: Path) -> dict[str, NotebookNode]:
    """The lessons by name, such as "06_pruning", without outputs that need a kernel or a reply."""
    lessons = {}
    for path in sorted(course.glob("notebooks/[0-9][0-9]_*.ipynb")):
        lesson = lessons[path.stem] = nbformat.read(path, as_version=4)
        lesson.metadata.pop("widgets", None)
        for cell in lesson.cells:
            if cell.cell_type == "code":
                cell.outputs = list(filter(_stands_alone, cell.outputs))
    return lessons


def _stands_alone(output: NotebookNode) -> bool:
    data = output.get("data", {})
    return WIDGET not in data and not data.get("text/plain", "").startswith(LOOKS["blank"][0])


def is_explorer(cell: NotebookNode) -> bool:
    texts = (output.get("data", {}).get("text/plain", "") for output in cell.get("outputs", []))
    return any(text.startswith("[Explorer.") for text in texts)


def needed_by_explorers(cells: list[NotebookNode]) -> list[NotebookNode]:
    """The code cells up to the last explorer."""
    end = max((i + 1 for i, cell in enumerate(cells) if is_explorer(cell)), default=0)
    return [cell for cell in cells[:end] if cell.cell_type == "code"]


def copy_data(course: Path, folder: Path) -> None:
    """Put the files that lessons read where a kernel started in the folder finds them."""
    shutil.copytree(course / "notebooks" / "data", folder / "data")
