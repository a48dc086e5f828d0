"""Feedback and marks, in the forms that Moodle and Canvas take back."""

import csv
import io
import zipfile
from pathlib import Path
from typing import Any

import nbformat
from nbformat.v4 import new_markdown_cell
from nbgrader.converters import GenerateFeedback

import trees
from instructor import Problem
from instructor.classroom import Classroom
from instructor.collecting import survey
from instructor.marks import Run, report, runs
from instructor.pages import ForTheStudent, name_tasks, task_names
from instructor.settings import convert, settings
from trees.data.words import printable


def feedback(room: Classroom, homework: str, platform: str | None) -> None:
    """Write a page for each student whose work is marked."""
    pages = {}
    for run in runs(room, homework, survey(room, homework)):
        page = room.notebook("feedback", homework, run.student).with_suffix(".html")
        page.unlink(missing_ok=True)
        why = "The work is not marked."
        if run.notebook:
            why = convert(GenerateFeedback, room, homework, run.student.key)
        if not why:
            name_tasks(page, task_names(room.released(homework)))
            pages[run] = page
        elif run.work.file:
            print(printable(f"No feedback for {run.student.id}. {why}"))
    print(f"Wrote {len(pages)} pages in {room.root / 'feedback'}")
    if platform:
        print("Wrote", _feedback_zip(room, homework, pages, platform))


def _feedback_zip(room: Classroom, homework: str, pages: dict[Run, Path], platform: str) -> Path:
    """The pages, named as the platform named each student's file, since it knows them by that."""
    path, files = room.root / f"{homework}_feedback_{platform}.zip", {}
    path.unlink(missing_ok=True)
    for run in pages:
        origin, page = run.work.origin, pages[run].read_bytes()
        if origin.platform != platform:
            print(f"Left out {run.student.id}: the work did not come from {platform.title()}.")
        elif platform == "moodle":
            folder = f"{origin.who}_{origin.account}_assignsubmission_file_"
            files[f"{folder}/{homework}_feedback.html"] = page
        # Canvas shows the file under the name of the student's own, so it must be of that kind.
        elif origin.rest.lower().endswith(".zip"):
            files[origin.prefix + origin.rest] = _zipped({f"{homework}_feedback.html": page})
        else:
            files[origin.prefix + origin.rest] = _as_notebook(run)
    if not files:
        raise Problem(f"No marked work came from {platform.title()}. Collect its own download.")
    path.write_bytes(_zipped(files))
    return path


def _zipped(files: dict[str, bytes]) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def _as_notebook(run: Run) -> bytes:
    """What the page shows, as a notebook: the scores and comments are cells of their own."""
    notebook, name = run.notebook, run.homework
    facts: dict[str, Any] = {"notebook": name, "assignment": name, "student": run.student.key}
    facts["db_url"] = settings(run.room.root).CourseDirectory.db_url
    ForTheStudent().preprocess(notebook, {"nbgrader": facts})
    cells = [new_markdown_cell(f"**Score: {facts['score']:g} / {facts['max_score']:g}**")]
    for cell in notebook.cells:
        marks = cell.metadata.get("nbgrader", {})
        cell.metadata = {}  # the verdicts there name the hidden inputs' seed
        said = [f"**{marks['score']:g} / {marks['points']:g} points.**"] if "score" in marks else []
        said += filter(None, [marks.get("comment")])
        cells += [cell, new_markdown_cell("\n\n".join(said))] if said else [cell]
    notebook.cells = cells
    return nbformat.writes(notebook).encode()


def write_marks(room: Classroom, homework: str, decimal: str, platform: str, column: str) -> None:
    """Write the table. A platform's file has only final marks, since a blank would erase a mark."""
    table = report(room, homework, works := survey(room, homework))
    trees.write_csv(table, path := room.root / f"{homework}_marks.csv", decimal=decimal)
    print("Wrote", path)
    if not platform:
        return
    final, column = table[table["status"] == "marked"].to_dict("records"), column or homework
    if platform == "moodle":
        rows = [["id", column], *([row["id"], f"{row['total']:g}"] for row in final)]
    else:
        # Canvas tries its own number, then the SIS id, then the login.
        from_canvas = [work for work in works if work.origin.platform == "canvas"]
        numbers = {work.student.id: work.origin.account for work in from_canvas if work.student}
        rows = [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", column]]
        rows += [["Points Possible", "", "", "", "", f"{table['out_of'].max():g}"]]
        rows += [
            [r["name"], numbers.get(r["id"], ""), r["id"], r["id"], "", f"{r['total']:g}"]
            for r in final
        ]
    path = room.root / f"{homework}_marks_{platform}.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    print(f"Wrote {path}, with the {len(final)} of {len(table)} students whose mark is final.")
