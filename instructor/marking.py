"""Autograde, through nbgrader: all the work that is new, and all that had another key."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import nbformat
from nbgrader.converters import Autograde
from nbgrader.utils import determine_grade, is_locked

from instructor import Problem, keys
from instructor.classroom import Classroom, read
from instructor.collecting import survey
from instructor.elsewhere import HEADING, written_answers
from instructor.running import is_test
from instructor.runs import Run, runs
from instructor.settings import configure_formgrader, convert, gradebook, runner
from instructor.tables import checked_tables
from trees.homework.ids import plain_id


def autograde(room: Classroom, homework: str, again: bool = False, **how: Any) -> Iterator[str]:
    """What to report, as the work is marked."""
    decisions, checkers = room.decisions(homework), keys.of_checkers(homework)
    handed_in = [run for run in runs(room, homework, survey(room, homework)) if run.work.notebook]
    if due := [run for run in handed_in if again or _is_due(run)]:
        # No work is judged by other code than a classmate's was.
        due = [run for run in handed_in if run in due or run.record.get("checkers") != checkers]
    if due or decisions.tables:
        room.decide(homework, replace(decisions, tables=checked_tables(room, homework)))
    configure_formgrader(room)
    with gradebook(room) as book:
        for student in room.students:
            # The Formgrader shows "last, first", and a name cannot be split without a guess.
            name = student.name or "(no name)"
            book.update_or_create_student(student.key, last_name=name, first_name=student.id)
    for run in due:  # first, so that an interruption leaves no mark of the former key
        run.path.unlink(missing_ok=True)
    for run in due:
        before = _total(run)
        _mark(run, checkers, **how)
        yield f"Ran {run.student.id}"
        if before is not None and before != (after := _total(run)):
            yield f"    The total of {run.student.id} moves from {before:g} to {after:g}."


def _is_due(run: Run) -> bool:
    if run.notebook and "key" not in run.record:  # an earlier release's mark waits for `release`
        return bool(run.room.decisions(run.homework).tables)
    return not run.notebook or run.record["key"] != run.todays_key()


def _total(run: Run) -> float | None:
    with run.grades() as grades:
        return round(sum(grade.score for grade in grades), 6) if grades else None


def _mark(run: Run, checkers: str, **how: Any) -> None:
    work, path = run.work, run.room.notebook("submitted", run.homework, run.student)
    before, after = _answers(read(path)) if path.exists() else {}, _answers(work.notebook)
    # With no written answer to hold it, text from elsewhere holds back the last task's mark.
    handout = read(run.room.released(run.homework))
    unread = list(after)[-1:] if work.elsewhere and not written_answers(handout) else []
    with run.grades() as grades:
        # nbgrader keeps manual marks, but asks for all to be looked at again. Those whose
        # answer and points have not changed need no second look.
        for grade in grades:
            grade.needs_manual_grade |= before.get(grade.name) != after[grade.name]
        settled = [grade.name for grade in grades if not grade.needs_manual_grade]
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(work.notebook, path)
    failure = convert(Autograde, run.room, run.homework, run.student.key, student_id=run.id, **how)
    with run.grades() as grades:
        for grade in grades:
            if grade.manual_score is not None or grade.name in unread:
                grade.needs_manual_grade = grade.name not in settled
    record = {"files": work.files, "id": run.id, "checkers": checkers, "failure": failure}
    if not failure:
        run.notebook = read(run.room.notebook("autograded", run.homework, run.student))
        record["key"] = run.todays_key()
        if work.typed_id not in ("", run.id):
            record["typed"] = _points_on_typed_id(run, **how)
    run.path.parent.mkdir(parents=True, exist_ok=True)
    run.path.write_text(json.dumps(record), encoding="utf-8")


def _answers(notebook: Any) -> dict[str, Any]:
    """For each task, its points and what it is marked on: its own text, or all the code."""
    own = [cell for cell in notebook.cells if not is_locked(cell)]
    code = [c.source for c in own if c.cell_type == "code" or c.source.startswith(HEADING)]
    written = {cell.id: cell.source for cell in written_answers(notebook)}
    tasks = [cell for cell in notebook.cells if "points" in cell.metadata.get("nbgrader", {})]
    return {c.id: (c.metadata.nbgrader.points, written.get(c.id, code)) for c in tasks}


def _points_on_typed_id(run: Run, **how: Any) -> Any:
    """The automatic points on that id's tables, or None if the run cannot be finished."""
    try:
        cells = runner(run.room, **how).run(run.notebook, run.homework, run.work.typed_id).cells
    except Exception:  # as in the first run, a notebook must not end the marking of others
        return None
    return round(sum(determine_grade(cell)[0] for cell in cells if is_test(cell)), 6)


def accept(room: Classroom, homework: str, listed_id: str, undo: bool = False) -> str:
    """The id that this student's homework will now be marked on: the typed one, or the listed."""
    everyone, decisions = runs(room, homework, survey(room, homework)), room.decisions(homework)
    fitting = [run for run in everyone if run.student.plain == plain_id(listed_id)]
    if not (run := max(fitting, key=lambda run: run.student.id == listed_id, default=None)):
        raise Problem(f"{listed_id} is not on the class list. Give the id as it is listed.")
    if undo:
        decisions.accepted.pop(run.student.key, None)
    elif why := unacceptable(run):
        raise Problem(f"There is no id to accept for {listed_id}. {why}")
    else:
        decisions.accepted[run.student.key] = run.work.typed_id
    room.decide(homework, decisions)
    return decisions.accepted.get(run.student.key, listed_id)


def unacceptable(run: Run) -> str:
    """Why the work may not be marked on the id that is typed in it, or "" if it may."""
    if not run.work.notebook:
        return "No notebook has been collected."
    if not run.work.typed_id:
        return "The id is blank, and everyone has the same practice numbers."
    if run.student.plain == run.work.typed_id:
        return "It is right."
    return "It is a classmate's." * any(s.plain == run.work.typed_id for s in run.room.students)
