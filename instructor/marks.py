"""The marks that a class has, whether each still holds, and what the lecturer should know of it."""

import json
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import pandas as pd
from nbgrader.utils import is_grade, is_locked, is_solution

from instructor import Problem, keys, read
from instructor.classroom import Classroom, Work
from instructor.elsewhere import HEADING, as_text, is_written, show
from instructor.judging import tasks_of
from instructor.roster import Student
from instructor.running import STOPPED, errors, is_given, is_test
from instructor.settings import gradebook
from trees.data.words import printable

FIRST = ["id", "name", "status", "total", "out_of", "automatic", "written"]
LAST = ["file", "notes", "late", "automatic_on_typed_id", "look_at"]


class Run:
    """`record` has the run's files, id, key, checkers and failure, and the typed id's points."""

    def __init__(self, room: Classroom, homework: str, student: Student, work: Work) -> None:
        self.room, self.homework, self.student, self.work = room, homework, student, work
        self.id = room.decisions(homework).accepted.get(student.key, student.plain)
        self.path = room.root / "runs" / homework / f"{student.key}.json"
        self.record = json.loads(self.path.read_bytes()) if self.path.exists() else {}

    @cached_property
    def notebook(self) -> Any:
        """The notebook as it was marked, or None if this very work has not been."""
        path = self.room.notebook("autograded", self.homework, self.student)
        if not (self.work.notebook and self.record and path.exists()) or self.record.get("failure"):
            return None
        if "files" in self.record:
            is_same = self.record["files"] == self.work.files
        else:  # earlier releases did not note them, and showed no text from elsewhere
            show(ran := read(path), self.work.elsewhere)
            is_same = answers(ran) == answers(self.work.notebook)
        is_same &= self.record.get("id", self.student.plain) == self.id
        return read(path) if is_same else None

    def todays_key(self) -> str:
        try:
            tasks = tasks_of(int(self.homework.removeprefix("hw")), self.id)
        except Problem:  # the homework's module fails
            return ""
        return keys.of_tasks(tasks, self.notebook)

    @contextmanager
    def grades(self) -> Iterator[list[Any]]:
        """The gradebook's row for each task. Changes to them are saved."""
        with gradebook(self.room) as book:
            found = book.student_submissions(self.student.key)
            notebooks = [n for each in found for n in each.notebooks if n.name == self.homework]
            yield notebooks[0].grades if notebooks else []
            book.db.commit()

    def unacceptable(self) -> str:
        """Why the work may not be marked on the id that is typed in it, or "" if it may."""
        if not self.work.notebook:
            return "No notebook has been collected."
        if not (typed := self.work.typed_id):
            return "The id is blank, and everyone has the same practice numbers."
        if self.student.plain == typed:
            return "It is right."
        return "It is a classmate's." * any(s.plain == typed for s in self.room.students)


def runs(room: Classroom, homework: str, works: list[Work]) -> list[Run]:
    """One for each student on the list."""
    return [Run(room, homework, work.student, work) for work in works if work.student]


def answers(notebook: Any) -> dict[str, Any]:
    """For each task, its points and what it is marked on: its own text, or all the code."""
    own = [cell for cell in notebook.cells if not is_locked(cell)]
    code = [c.source for c in own if c.cell_type == "code" or c.source.startswith(HEADING)]
    written = {cell.id: cell.source for cell in own if is_written(cell)}
    tasks = filter(is_grade, notebook.cells)
    return {c.id: (c.metadata.nbgrader.points, written.get(c.id, code)) for c in tasks}


def report(room: Classroom, homework: str, works: list[Work]) -> pd.DataFrame:
    """The table of marks, after printing what needs attention."""
    table = marks(room, homework, works)
    for row in table[table["notes"] != ""].to_dict("records"):
        print(printable(f"{row['id']} ({row['status']}): {row['notes']}"))
    for work in works:
        if not work.student:
            print(printable(f"No owner: {work.file}. {work.notes[0]}"))
    if table["automatic"].count() and not room.decisions(homework).tables:
        print("An earlier release gave these marks. For today's rules, run autograde --again.")
    print(", ".join(f"{n} {status}" for status, n in table["status"].value_counts().items()))
    return table


def marks(room: Classroom, homework: str, works: list[Work]) -> pd.DataFrame:
    """A row for each student. A mark not yet given is left empty."""
    tasks = {cell.id: cell for cell in room.released(homework).cells if is_grade(cell)}
    written = {name for name in tasks if is_solution(tasks[name])}
    rows = [_row(run, works, written) for run in runs(room, homework, works)]
    out_of = sum(cell.metadata.nbgrader.points for cell in tasks.values())
    return pd.DataFrame(rows, columns=[*FIRST, *tasks, *LAST]).assign(out_of=out_of)


def _row(run: Run, works: list[Work], written: set[str]) -> dict[str, Any]:
    work, notes = run.work, list(run.work.notes)
    looks = ["late"] if work.late else []  # for the lecturer to look into. None changes a mark
    if work.typed_id not in ("", run.id):
        owners = [student.id for student in run.room.students if student.plain == work.typed_id]
        whose = f"of {owners[0]}" if owners else work.typed_id[:40]
        looks.append(f"holds the id {whose}")
    row: dict[str, Any] = {"id": run.student.id, "name": run.student.name, "file": work.file}
    if run.notebook:
        with run.grades() as grades:
            row |= _scores(grades, written)
            if doubtful := [grade.name for grade in grades if _to_recheck(grade)]:
                notes.append(f"Read again, then change or resolve: {', '.join(doubtful)}.")
        row["automatic_on_typed_id"] = run.record.get("typed")
        notes += [*_typed_id_notes(run, works, row), *_mishaps(run.notebook)]
        if "key" not in run.record and _is_hidden(work, run.notebook):
            row["status"] = row["status"].replace("marked", "recheck")
            notes.append("The marker has not seen that text. Run autograde --again.")
        elif "key" in run.record and run.record["key"] != run.todays_key():
            notes.append("The key has changed since this was marked. Run autograde.")
            looks.append("marked by a former key")
    else:
        row["status"] = "not marked" if work.file else "not handed in"
        failure = run.record.get("failure") if run.record.get("files") == work.files else ""
        notes = [failure or "Run autograde."] * bool(work.notebook) + notes
    classmates = [other for other in works if other is not work and other.written & work.written]
    if alike := ", ".join(other.student.id for other in classmates if other.student):
        notes.append(f"The same written answer as {alike}.")
        looks.append(f"the same written answer as {alike}")
    row["look_at"] = "; ".join(look for look in [row["status"], *looks] if look != "marked")
    return row | {"notes": " ".join(notes), "late": "yes" if work.late else None}


def _is_hidden(work: Work, ran: Any) -> bool:
    """Whether the release that ran this notebook left out some of what the student wrote."""
    shown = as_text("\n".join(cell.source for cell in ran.cells))
    lines = [line for _, text in work.elsewhere for line in as_text(text).split("\n")]
    return any(line.strip() not in shown for line in lines)


def _typed_id_notes(run: Run, works: list[Work], row: dict[str, Any]) -> list[str]:
    if (typed := row["automatic_on_typed_id"]) is None:
        return []
    both = f"The automatic mark is {row['automatic']:g}, and would be {typed:g} on the typed id."
    if why := run.unacceptable():
        return [both, why]
    others = [w.student.id for w in works if w.student and w.typed_id == run.work.typed_id]
    shared = [f"It is typed by {' and '.join(others)}."] * (len(others) > 1)
    return [both, *shared, f"To allow it, run: accept {run.homework} {shlex.quote(row['id'])}"]


def _scores(grades: list[Any], written: set[str]) -> dict[Any, Any]:
    scores = pd.Series({g.name: g.score for g in grades}, dtype=float)
    scores[[g.name for g in grades if g.auto_score is None and g.manual_score is None]] = None
    by_hand = scores.index.isin(written)
    status = "recheck" if any(map(_to_recheck, grades)) else "marked"
    return scores.to_dict() | {
        "status": "written pending" if scores.isna().any() else status,
        "automatic": round(scores[~by_hand].sum(), 6),
        "written": scores[by_hand].sum(skipna=False),
        "total": round(scores.sum(skipna=False), 6),
    }


def _to_recheck(grade: Any) -> bool:
    return grade.needs_manual_grade and (grade.manual_score, grade.auto_score) != (None, None)


def _mishaps(ran: Any) -> Iterator[str]:
    for cell in ran.cells:
        for output in errors(cell):
            if output.ename == STOPPED:
                yield f"The cell {cell.id} was stopped. {output.evalue[:100]}"
            elif is_given(cell):
                yield f"The student's changes made the cell {cell.id} fail."
            elif is_test(cell) and output.ename not in ("NoMarks", "AssertionError", "Raised"):
                yield f"The test {cell.id} raised {output.ename}, and gave no points."
