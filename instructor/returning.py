"""Feedback and marks, in the forms that Moodle and Canvas take back."""

import csv
import io
import zipfile
from pathlib import Path
from typing import Any

import nbformat
import pandas as pd
from nbformat.v4 import new_markdown_cell
from nbgrader.converters import GenerateFeedback
from nbgrader.preprocessors import ClearHiddenTests

from instructor import Problem
from instructor.classroom import Classroom, read
from instructor.collecting import Work
from instructor.pages import ForTheStudent
from instructor.roster import Student
from instructor.runs import runs
from instructor.settings import convert, settings
from trees.data.words import printable

NO_MARK = "The work is not marked."


def feedback(room: Classroom, homework: str, works: list[Work]) -> dict[Student, Path]:
    """A page for each student whose work is marked."""
    pages = {}
    for run in runs(room, homework, works):
        page = room.notebook("feedback", homework, run.student).with_suffix(".html")
        page.unlink(missing_ok=True)
        if not run.work.file:
            continue
        why = (
            convert(GenerateFeedback, room, homework, run.student.key) if run.notebook else NO_MARK
        )
        if why:
            print(printable(f"No feedback for {run.student.id}. {why}"))
        else:
            pages[run.student] = page
    return pages


def feedback_zip(
    room: Classroom, homework: str, works: list[Work], pages: dict[Student, Path], platform: str
) -> Path:
    """The pages, named as the platform named each student's file, since it knows them by that."""
    path, files = room.root / f"{homework}_feedback_{platform}.zip", {}
    path.unlink(missing_ok=True)
    for work in works:
        if not work.student or work.student not in pages:
            continue
        origin, page = work.origin, pages[work.student].read_bytes()
        if origin.platform != platform:
            print(f"Left out {work.student.id}: the work did not come from {platform.title()}.")
        elif platform == "moodle":
            folder = f"{origin.who}_{origin.account}_assignsubmission_file_"
            files[f"{folder}/{homework}_feedback.html"] = page
        # Canvas shows the file under the name of the student's own, so it must be of that kind.
        elif origin.rest.lower().endswith(".zip"):
            files[origin.prefix + origin.rest] = _zipped({f"{homework}_feedback.html": page})
        else:
            files[origin.prefix + origin.rest] = _as_notebook(room, homework, work.student)
    if not files:
        raise Problem(f"No marked work came from {platform.title()}. Collect its own download.")
    path.write_bytes(_zipped(files))
    return path


def _zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def _as_notebook(room: Classroom, homework: str, student: Student) -> bytes:
    """What the page shows, as a notebook: the scores and comments are cells of their own."""
    notebook = read(room.notebook("autograded", homework, student))
    facts: dict[str, Any] = {"notebook": homework, "assignment": homework, "student": student.key}
    facts["db_url"] = settings(room.root).CourseDirectory.db_url
    for step in ForTheStudent(), ClearHiddenTests():
        step.preprocess(notebook, {"nbgrader": facts})
    cells = [new_markdown_cell(f"**Score: {facts['score']:g} / {facts['max_score']:g}**")]
    for cell in notebook.cells:
        marks = cell.metadata.get("nbgrader", {})
        cell.metadata = {}  # the verdicts there name the hidden inputs' seed
        said = [f"**{marks['score']:g} / {marks['points']:g} points.**"] if "score" in marks else []
        said += filter(None, [marks.get("comment")])
        cells += [cell, new_markdown_cell("\n\n".join(said))] if said else [cell]
    notebook.cells = cells
    return nbformat.writes(notebook).encode()


def write_marks(
    table: pd.DataFrame, works: list[Work], platform: str, column: str, path: Path
) -> int:
    """How many marks were written. Only final ones are, since a blank would erase a mark."""
    final = table[table["status"] == "marked"].to_dict("records")
    if platform == "moodle":
        rows = [["id", column], *([row["id"], f"{row['total']:g}"] for row in final)]
    else:
        # Canvas tries its own number, then the SIS id, then the login.
        numbers = {
            work.student.id: work.origin.account
            for work in works
            if work.student and work.origin.platform == "canvas"
        }
        rows = [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", column]]
        rows += [["Points Possible", "", "", "", "", f"{table['out_of'].max():g}"]]
        rows += [
            [r["name"], numbers.get(r["id"], ""), r["id"], r["id"], "", f"{r['total']:g}"]
            for r in final
        ]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return len(final)
