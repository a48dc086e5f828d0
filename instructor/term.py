"""How the class is doing: every student's totals, and a page on each homework."""

from collections import Counter
from typing import Any

import jinja2
import nbformat
import pandas as pd

import trees
from instructor import Problem, pages
from instructor.classroom import Classroom, read
from instructor.collecting import survey
from instructor.marks import marks
from trees.data.words import printable

MOST_HINTS = 4  # for one task


def write_term(room: Classroom, decimal: str) -> None:
    """Write the table, the front page, and each homework's page."""
    collected = sorted((room.root / "received").glob("hw*"), key=lambda p: (len(p.name), p.name))
    works = {path.name: survey(room, path.name) for path in collected}
    tables = {homework: marks(room, homework, works[homework]) for homework in works}
    if not tables:
        raise Problem(f"No homework has been collected in {room.root}. Run collect and autograde.")
    (folder := room.root / "term").mkdir(exist_ok=True)
    table = totals(tables)
    strays = [f"{name}/{work.file}" for name in works for work in works[name] if not work.student]
    for stray in strays:
        print(printable(f"No owner: {stray}"))
    trees.write_csv(table, folder / "totals.csv", decimal=decimal)
    print("Wrote", folder / "totals.csv")
    facts = {"index": ("term.html", {"totals": table, "tables": tables, "strays": strays})}
    for homework, table in tables.items():
        tasks = _tasks(room, homework, table)
        facts[homework] = "homework.html", {"homework": homework, "table": table, "tasks": tasks}
    templates = jinja2.Environment(loader=jinja2.FileSystemLoader(pages.FOLDER), autoescape=True)
    templates.filters["points"] = lambda points: "" if pd.isna(points) else f"{round(points, 2):g}"
    for name, (template, values) in facts.items():
        page = templates.get_template(template).render(values)
        (folder / f"{name}.html").write_text(page, encoding="utf-8")
        print("Wrote", folder / f"{name}.html")


def totals(tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    """A row for each student. The sum is empty until all the work that was handed in is marked."""
    status = pd.DataFrame({homework: table["status"] for homework, table in tables.items()})
    final = pd.DataFrame({homework: table["total"] for homework, table in tables.items()})
    final = final.where(status == "marked").astype(float)
    settled = status.isin(["marked", "not handed in"]).all(axis=1)
    looks = pd.DataFrame({homework: table["look_at"] for homework, table in tables.items()})
    notes = [
        " ".join(f"{homework}: {look}." for homework, look in row.items() if look)
        for row in looks.to_dict("records")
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
    cells = [cell for path in notebooks for cell in read(path).cells]
    released = {cell.id: cell for cell in read(room.released(homework)).cells}
    tasks = []
    for name, title in pages.task_names(room, homework).items():
        said = [_hints(cell) for cell in cells if cell.id == name]
        commonest = Counter(hint for student in said for hint in student).most_common(MOST_HINTS)
        mistakes = [
            (count, hint, Counter(key for student in said for key in student.get(hint, [])))
            for hint, count in commonest
        ]
        points, scores = released[name].metadata.nbgrader.points, table[name].dropna()
        tasks.append({"name": title, "points": points, "scores": scores, "mistakes": mistakes})
    return tasks


def _hints(test: nbformat.NotebookNode) -> dict[str, list[str]]:
    """Each hint that a student was given in a test, and the entries that it was given for."""
    found: dict[str, list[str]] = {}
    for said in test.metadata.get("verdicts", []):
        if said.verdict != "right":
            hint = "No answer." if said.verdict == "blank" else said.hint
            found.setdefault(hint, []).extend(filter(None, [said.entry]))
    return found
