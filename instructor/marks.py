"""The table of marks, with what the lecturer should know about each."""

import shlex
from collections.abc import Iterator
from typing import Any

import pandas as pd
from nbgrader.utils import is_grade, is_solution

from instructor.classroom import Classroom, read
from instructor.collecting import Work
from instructor.elsewhere import as_text
from instructor.marking import unacceptable
from instructor.running import STOPPED, is_given, is_test
from instructor.runs import Run, runs

FIRST = ["id", "name", "status", "total", "out_of", "automatic", "written"]
LAST = ["file", "notes", "late", "automatic_on_typed_id", "look_at"]


def marks(room: Classroom, homework: str, works: list[Work]) -> pd.DataFrame:
    """A row for each student. A mark not yet given is left empty."""
    tasks = {cell.id: cell for cell in read(room.released(homework)).cells if is_grade(cell)}
    written = {name for name in tasks if is_solution(tasks[name])}
    rows = [_row(run, works, written) for run in runs(room, homework, works)]
    out_of = sum(cell.metadata.nbgrader.points for cell in tasks.values())
    return pd.DataFrame(rows, columns=[*FIRST, *tasks, *LAST]).assign(out_of=out_of)


def _row(run: Run, works: list[Work], written: set[str]) -> dict[str, Any]:
    work, notes, looks = run.work, list(run.work.notes), list(_facts(run))
    row: dict[str, Any] = {"id": run.student.id, "name": run.student.name, "file": work.file}
    if run.notebook:
        with run.grades() as grades:
            row |= _scores(grades, written)
            if doubtful := [grade.name for grade in grades if _to_recheck(grade)]:
                notes.append(f"Read again, then change or resolve: {', '.join(doubtful)}.")
        row["automatic_on_typed_id"] = run.record.get("typed")
        notes += _typed_id_notes(run, works, row) + _mishaps(run.notebook)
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
    if work.same_answer_as:
        notes.append(f"The same written answer as {', '.join(work.same_answer_as)}.")
    row["look_at"] = "; ".join(look for look in [row["status"], *looks] if look != "marked")
    return row | {"notes": " ".join(notes), "late": "yes" if work.late else None}


def _facts(run: Run) -> Iterator[str]:
    """What the lecturer may want to look into. None of it changes a mark."""
    work = run.work
    if work.late:
        yield "late"
    if work.typed_id not in ("", run.id):
        owners = [student.id for student in run.room.students if student.plain == work.typed_id]
        yield f"holds the id of {owners[0]}" if owners else f"holds the id {work.typed_id[:40]}"
    if work.same_answer_as:
        yield f"the same written answer as {', '.join(work.same_answer_as)}"


def _is_hidden(work: Work, ran: Any) -> bool:
    """Whether the release that ran this notebook left out some of what the student wrote."""
    shown = as_text("\n".join(cell.source for cell in ran.cells))
    return any(line.strip() not in shown for line in as_text("\n".join(work.elsewhere)).split("\n"))


def _typed_id_notes(run: Run, works: list[Work], row: dict[str, Any]) -> list[str]:
    if (typed := row["automatic_on_typed_id"]) is None:
        return []
    both = f"The automatic mark is {row['automatic']:g}, and would be {typed:g} on the typed id."
    if why := unacceptable(run):
        return [both, why]
    others = [w.student.id for w in works if w.student and w.typed_id == run.work.typed_id]
    shared = [f"It is typed by {' and '.join(others)}."] * (len(others) > 1)
    return [both, *shared, f"To allow it, run: accept {run.homework} {shlex.quote(row['id'])}"]


def _scores(grades: list[Any], written: set[str]) -> dict[Any, Any]:
    scores = pd.Series({g.name: g.score for g in grades}, dtype=float)
    scores[[g.name for g in grades if g.auto_score is None and g.manual_score is None]] = None
    is_written = scores.index.isin(written)
    status = "recheck" if any(map(_to_recheck, grades)) else "marked"
    return scores.to_dict() | {
        "status": "written pending" if scores.isna().any() else status,
        "automatic": round(scores[~is_written].sum(), 6),
        "written": scores[is_written].sum(skipna=False),
        "total": round(scores.sum(skipna=False), 6),
    }


def _to_recheck(grade: Any) -> bool:
    return grade.needs_manual_grade and (grade.manual_score, grade.auto_score) != (None, None)


def _mishaps(ran: Any) -> list[str]:
    notes = []
    for cell in ran.cells:
        for output in cell.get("outputs", []):
            if output.output_type != "error":
                continue
            if output.ename == STOPPED:
                notes.append(f"The cell {cell.id} was stopped. {output.evalue[:100]}")
            elif is_given(cell):
                notes.append(f"The student's changes made the cell {cell.id} fail.")
            elif is_test(cell) and output.ename not in ("NoMarks", "AssertionError", "Raised"):
                notes.append(f"The test {cell.id} raised {output.ename}, and gave no points.")
    return notes
