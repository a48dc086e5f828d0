"""How the class is doing: every student's totals, and a page on each homework."""

import re
from collections import Counter
from pathlib import Path
from typing import Any

import jinja2
import nbformat
import pandas as pd

import trees
from instructor import Problem, pages
from instructor.classroom import Classroom
from instructor.collecting import survey
from instructor.marking import marks

MOST_HINTS = 4  # for one task
# What differs from student to student in a checker's message, and what to put in its place.
PARTICULARS = {
    r"For \(.*\) your function .*?, but should give .*?\. ": "A wrong result. ",
    r"Your code raises (\w+).*": r"The function raises \1.",
    r"Still wrong: .*?\. |For entry \d+: |Right so far\. ": "",
    r"Still to do: (.*)\.": r"Look again at \1. No answer.",
}


def write_term(room: Classroom, decimal: str = ".") -> list[Path]:
    """The files that were written: the table, the front page, and each homework's page."""
    collected = sorted((room.root / "received").glob("hw*"), key=lambda p: (len(p.name), p.name))
    tables = {p.name: marks(room, p.name, survey(room, p.name)) for p in collected}
    if not tables:
        raise Problem(f"No homework has been collected in {room.root}. Run collect and autograde.")
    (folder := room.root / "term").mkdir(exist_ok=True)
    table = totals(tables)
    trees.write_csv(table, folder / "totals.csv", decimal=decimal)
    facts = {"index": ("term.html", {"totals": table, "tables": tables})}
    for homework, table in tables.items():
        tasks = _tasks(room, homework, table)
        facts[homework] = "homework.html", {"homework": homework, "table": table, "tasks": tasks}
    templates = jinja2.Environment(loader=jinja2.FileSystemLoader(pages.FOLDER), autoescape=True)
    templates.filters["points"] = lambda points: "" if pd.isna(points) else f"{round(points, 2):g}"
    for name, (template, values) in facts.items():
        page = templates.get_template(template).render(values)
        (folder / f"{name}.html").write_text(page, encoding="utf-8")
    return [folder / "totals.csv", *(folder / f"{name}.html" for name in facts)]


def totals(tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """A row for each student. The sum is empty until all the work that was handed in is marked."""
    status = pd.DataFrame({homework: table["status"] for homework, table in tables.items()})
    final = pd.DataFrame({homework: table["total"] for homework, table in tables.items()})
    final = final.where(status == "marked").astype(float)
    settled = status.isin(["marked", "not handed in"]).all(axis=1)
    notes = [
        " ".join(f"{homework}: {state}." for homework, state in row.items() if state != "marked")
        for row in status.to_dict("records")
    ]
    students = next(iter(tables.values()))[["id", "name"]]
    return students.join(final).assign(
        total=final.sum(axis=1).round(2).where(settled),
        out_of=sum(table["out_of"].max() for table in tables.values()),
        notes=notes,
    )


def _tasks(room: Classroom, homework: str, table: pd.DataFrame) -> list[dict[str, Any]]:
    """Each task's name, points and scores, and its commonest hints with their entries."""
    was_run = table.set_index("id")["automatic"].notna()
    notebooks = [room.notebook("autograded", homework, s) for s in room.students if was_run[s.id]]
    cells = [cell for path in notebooks for cell in nbformat.read(path, as_version=4).cells]
    released = {cell.id: cell for cell in nbformat.read(room.released(homework), 4).cells}
    tasks = []
    for name, title in pages.task_names(room, homework).items():
        outputs = [out for cell in cells if cell.id == name for out in cell.get("outputs", [])]
        said = [hints(pages.reason(out)) for out in outputs if out.output_type == "error"]
        commonest = Counter(hint for student in said for hint in student).most_common(MOST_HINTS)
        mistakes = [
            (count, hint, Counter(key for student in said for key in student.get(hint, [])))
            for hint, count in commonest
        ]
        points, scores = released[name].metadata.nbgrader.points, table[name].dropna()
        tasks.append({"name": title, "points": points, "scores": scores, "mistakes": mistakes})
    return tasks


def hints(message: str) -> dict[str, list[str]]:
    """Each hint in what a student was told of a task, and the entries that it was given for."""
    found: dict[str, list[str]] = {}
    for text in filter(None, re.split(r"(?:^|\s)Task \S+\. ", message)):
        for particular, general in PARTICULARS.items():
            text = re.sub(particular, general, text)
        whole, *pieces = re.split(r"Look again at (.*?)\. ", text)
        for keys, hint in [("", whole), *zip(pieces[::2], pieces[1::2], strict=True)]:
            if hint.strip():
                found.setdefault(hint.strip(), []).extend(filter(None, keys.split(", ")))
    return found
