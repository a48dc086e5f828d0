"""How the class is doing: every student's totals, and a page on each homework."""

from collections import Counter
from typing import Any

import jinja2
import pandas as pd

import trees
from instructor import Problem, pages, read
from instructor.classroom import Classroom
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
    rows = pd.concat(tables)  # by homework and student
    final = rows["total"].where(rows["status"] == "marked").astype(float).unstack(0)
    settled = rows["status"].isin(["marked", "not handed in"]).unstack(0).all(axis=1)
    notes = [
        " ".join(f"{homework}: {look}." for homework, look in row.items() if look)
        for row in rows["look_at"].unstack(0).to_dict("records")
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
    said = [
        (path, cell.id, "No answer." if each.verdict == "blank" else each.hint, each.entry)
        for path in notebooks
        for cell in read(path).cells
        for each in cell.metadata.get("verdicts", [])
        if each.verdict != "right"
    ]
    wrong = pd.DataFrame(said, columns=["student", "task", "hint", "entry"])
    released = {cell.id: cell for cell in room.released(homework).cells}
    tasks = []
    for name, title in pages.task_names(room.released(homework)).items():
        mistakes = [
            (given["student"].nunique(), hint, Counter(filter(None, given["entry"])))
            for hint, given in wrong[wrong["task"] == name].groupby("hint", sort=False)
        ]
        mistakes = sorted(mistakes, key=lambda mistake: -mistake[0])[:MOST_HINTS]
        points, scores = released[name].metadata.nbgrader.points, table[name].dropna()
        tasks.append({"name": title, "points": points, "scores": scores, "mistakes": mistakes})
    return tasks
