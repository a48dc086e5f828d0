"""Every worked solution, run in its place in the lesson, is judged right."""

import re
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from trees import exercises

pytestmark = pytest.mark.slow

WITH_EXERCISES = {int(name.split(".")[0]) for name in exercises.names()}
NOTEBOOKS = sorted((Path(__file__).parents[2] / "notebooks").glob("[0-9]*.ipynb"))
LESSONS = [path for path in NOTEBOOKS if int(path.stem[:2]) in WITH_EXERCISES]
SOLUTION = re.compile(r"(?s)<details>.*?```python\n(.*?check\(\"([\d.]+)\".*?)```")


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_the_solutions_are_right(lesson):
    notebook, solved = nbformat.read(lesson, as_version=4), {}
    for i, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown" and (found := SOLUTION.search(cell.source)):
            notebook.cells[i] = solved[found[2]] = nbformat.v4.new_code_cell(found[1])
    NotebookClient(notebook).execute(cwd=lesson.parent)
    number = int(lesson.stem[:2])
    assert sorted(solved) == sorted(n for n in exercises.names() if n.startswith(f"{number}."))
    for name, cell in solved.items():
        assert cell.outputs[-1].data["text/plain"].startswith("✔"), name
