"""Homework from release to marks, on nbgrader. See docs/instructors.md."""

from pathlib import Path

import nbformat

COURSE = Path(__file__).resolve().parent.parent
MASTERS = COURSE / "instructor" / "masters"
HANDOUTS = COURSE / "notebooks" / "homework"


class Problem(Exception):
    """Something for the instructor to mend. The message says what and how."""


def read(path: Path) -> nbformat.NotebookNode:
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, nbformat.ValidationError) as error:
        raise Problem(f"{path} is damaged. Open it in JupyterLab to see where.") from error


def homeworks() -> list[str]:
    """The names of the masters: hw1, hw2..."""
    return sorted((path.stem for path in MASTERS.glob("hw*.ipynb")), key=lambda s: (len(s), s))
