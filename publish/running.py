"""Running a lesson for the outputs that it does not store: its solutions', and its explorers'."""

import re
import subprocess
from pathlib import Path

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from instructor import COURSE, Problem
from publish import lessons

SOLUTION = re.compile(r"(?s)(.*?<summary>Solution</summary>.*?)```python\n(.*?)\n```(.*)")
PRELUDE = """\
import sys
sys.path.insert(0, {course!r})
from publish.frames import record_explorers
record_explorers({frames!r})"""


def run(name: str, lesson: NotebookNode, room: Path, frames: Path) -> None:
    """Make each folded solution a cell with outputs, and each explorer a player of its frames."""
    lesson.cells = [part for cell in lesson.cells for part in _opened(cell)]
    code = (cell for cell in lesson.cells if cell.cell_type == "code")
    cells = [cell for cell in code if "no-rerun" not in cell.metadata.get("tags", [])]
    prelude = PRELUDE.format(course=str(COURSE), frames=str(frames.resolve()))
    copies = [new_code_cell(source) for source in [prelude, *(cell.source for cell in cells)]]
    client = NotebookClient(new_notebook(cells=copies), store_widget_state=False)
    try:
        client.execute(cwd=room, stderr=subprocess.DEVNULL)  # the kernel's own log
    except CellExecutionError as error:
        how = 'with its solutions, and without the cells that have the tag "no-rerun"'
        raise Problem(f"{name}.ipynb does not run {how}. {error}") from None
    for cell, copy in zip(cells, copies[1:], strict=True):
        if lessons.is_explorer(cell) or not cell.outputs:
            shown = filter(lessons.stands_alone, copy.outputs)
            cell.outputs = [output for output in shown if output.get("name") != "stderr"]


def _opened(cell: NotebookNode) -> list[NotebookNode]:
    found = cell.cell_type == "markdown" and SOLUTION.fullmatch(cell.source)
    if not found:
        return [cell]
    cell.source = found[1]
    code = new_code_cell(found[2], metadata={"tags": ["solution"]})
    return [cell, code, *_opened(new_markdown_cell(found[3]))]
