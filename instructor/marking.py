"""Autograde, through nbgrader: all the work that is new, and all that had another key."""

import json
from typing import Any

import nbformat
from nbgrader.converters import Autograde
from nbgrader.utils import determine_grade

from instructor import Problem, keys, read, sandbox
from instructor.classroom import Classroom
from instructor.collecting import survey
from instructor.elsewhere import is_written
from instructor.marks import Run, answers, report, runs
from instructor.running import is_test
from instructor.settings import configure_formgrader, convert, gradebook, runner
from trees.data.words import printable
from trees.homework.ids import plain_id


def autograde(room: Classroom, homework: str, again: bool, timeout: int, no_sandbox: bool) -> None:
    if timeout < 1:
        raise Problem("--timeout must be at least 1 second.")
    if not no_sandbox and (fault := sandbox.fault()):
        raise Problem(
            f"{fault}\nInstall bubblewrap 0.8 or later (Linux only), or pass --no-sandbox to run "
            "the students' code with all your own rights."
        )
    works, checkers = survey(room, homework), keys.of_checkers(homework)
    handed_in = [run for run in runs(room, homework, works) if run.work.notebook]
    if due := [run for run in handed_in if again or _is_due(run)]:
        # No work is judged by other code than a classmate's was.
        due = [run for run in handed_in if run in due or run.record.get("checkers") != checkers]
    if due or room.decisions(homework).tables:
        room.decide(homework, tables=keys.of_tables(room, homework))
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
        _mark(run, checkers, sandbox=not no_sandbox, timeout=timeout)
        print("Ran", who := printable(run.student.id), flush=True)
        if before is not None and before != (after := _total(run)):
            print(f"    The total of {who} moves from {before:g} to {after:g}.")
    report(room, homework, works)


def _is_due(run: Run) -> bool:
    if run.notebook and "key" not in run.record:  # an earlier release's mark waits for `release`
        return bool(run.room.decisions(run.homework).tables)
    return not run.notebook or run.record["key"] != run.todays_key()


def _total(run: Run) -> float | None:
    with run.grades() as grades:
        return round(sum(grade.score for grade in grades), 6) if grades else None


def _mark(run: Run, checkers: str, **how: Any) -> None:
    work, path = run.work, run.room.notebook("submitted", run.homework, run.student)
    before, after = answers(read(path)) if path.exists() else {}, answers(work.notebook)
    # With no written answer to hold it, text from elsewhere holds back the last task's mark.
    has_written = any(map(is_written, run.room.released(run.homework).cells))
    unread = list(after)[-1:] if work.elsewhere and not has_written else []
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


def _points_on_typed_id(run: Run, **how: Any) -> Any:
    """The automatic points on that id's tables, or None if the run cannot be finished."""
    try:
        cells = runner(run.room, **how).run(run.notebook, run.homework, run.work.typed_id).cells
    except Exception:  # as in the first run, a notebook must not end the marking of others
        return None
    return round(sum(determine_grade(cell)[0] for cell in cells if is_test(cell)), 6)


def accept(room: Classroom, homework: str, listed_id: str, undo: bool) -> None:
    """Let this student's homework be marked on the typed id, or on the listed one again."""
    everyone = runs(room, homework, survey(room, homework))
    fitting = [run for run in everyone if run.student.plain == plain_id(listed_id)]
    if not (run := max(fitting, key=lambda run: run.student.id == listed_id, default=None)):
        raise Problem(f"{listed_id} is not on the class list. Give the id as it is listed.")
    accepted = room.decisions(homework).accepted
    if undo:
        accepted.pop(run.student.key, None)
    elif why := run.unacceptable():
        raise Problem(f"There is no id to accept for {listed_id}. {why}")
    else:
        accepted[run.student.key] = run.work.typed_id
    room.decide(homework, accepted=accepted)
    numbers = accepted.get(run.student.key, listed_id)
    print(f"{listed_id} will be marked on the numbers of {numbers}. Run: autograde {homework}")
