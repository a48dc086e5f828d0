"""Autograde, through nbgrader, and the table of marks."""

import hashlib
import json
import logging
import shlex
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import nbformat
import pandas as pd
from nbgrader.api import Gradebook, MissingEntry
from nbgrader.converters import Autograde, NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.utils import determine_grade, is_grade, is_locked, is_solution

from instructor import COURSE, Problem
from instructor.classroom import Classroom
from instructor.collecting import Work, survey
from instructor.roster import Student
from instructor.running import STOPPED, RunAndJudge, is_given, is_test
from instructor.settings import settings
from trees.homework.ids import plain_id

CODE = "all the code"
CONFIG = """import sys
import traceback

sys.path.insert(0, {course!r})
try:
    from instructor.settings import settings

    get_config().merge(settings({root!r}))
except Exception:
    # Without our settings, the Autograde button would run students' code outside the sandbox.
    traceback.print_exc()
    get_config().CourseDirectory.submitted_directory = "hidden until autograde is run"
"""


def autograde(room: Classroom, homework: str, again: bool = False, **how: Any) -> Iterator[Student]:
    """Each student, once marked. Work is left alone if neither it nor the master has changed."""
    works = survey(room, homework)
    configure_formgrader(room)
    with _gradebook(room) as book:
        for student in room.students:
            # The Formgrader shows "last, first", and a name cannot be split without a guess.
            name = student.name or "(no name)"
            book.update_or_create_student(student.key, last_name=name, first_name=student.id)
    for work in works:
        if work.student and work.notebook:
            ran_on = _record(room, homework, work.student).get("id")
            fresh = ran_on == _marked_on(room, homework, work.student)
            if again or not fresh or outcome(room, homework, work) != "":
                _mark(room, homework, work, work.student, **how)
                yield work.student


def accept(room: Classroom, homework: str, listed_id: str, undo: bool = False) -> str:
    """The id that this student's homework will now be marked on: the typed one, or the listed."""
    key, decisions = plain_id(listed_id), room.decisions(homework)
    work = next((w for w in survey(room, homework) if w.student and w.student.key == key), None)
    if work is None:
        raise Problem(f"{listed_id} is not on the class list. Give the id as it is listed.")
    if undo:
        decisions.accepted.pop(key, None)
    elif why := _unacceptable(room, work):
        raise Problem(f"There is no id to accept for {listed_id}. {why}")
    else:
        decisions.accepted[key] = work.typed_id
    room.decide(homework, decisions)
    return decisions.accepted.get(key, listed_id)


def _unacceptable(room: Classroom, work: Work) -> str:
    """Why the work may not be marked on the id that is typed in it, or "" if it may."""
    if not work.notebook:
        return "No notebook has been collected."
    if not work.typed_id:
        return "The id is blank, and everyone has the same practice numbers."
    for student in room.students:
        if student.key == work.typed_id:
            return "It is right." if student == work.student else "It is a classmate's."
    return ""


def marks(room: Classroom, homework: str, works: list[Work]) -> pd.DataFrame:
    """A row for each student. A mark not yet given is left empty."""
    cells = nbformat.read(room.released(homework), as_version=4).cells
    tasks = {cell.id: cell for cell in cells if is_grade(cell)}
    out_of = sum(cell.metadata.nbgrader.points for cell in tasks.values())
    rows = []
    with _gradebook(room) as book:
        for work in works:
            if not (student := work.student):
                continue
            row: dict[str, Any] = {"id": student.id, "name": student.name, "out_of": out_of}
            failure, notes = outcome(room, homework, work), work.notes
            if failure == "":
                grades = book.find_submission_notebook(homework, homework, student.key).grades
                row |= _scores(grades, {name for name in tasks if is_solution(tasks[name])})
                record = _record(room, homework, student)
                row["automatic_on_typed_id"] = record.get("typed")
                if "id" not in record:
                    notes = [*notes, "The notebook's own process gave this mark. Run autograde."]
                notes = notes + _typed_id_notes(room, homework, work, works, row)
                notes += _mishaps(room.notebook("autograded", homework, student))
                if doubtful := [g.name for g in grades if _to_recheck(g)]:
                    notes.append(f"Marked by hand on an earlier version: {', '.join(doubtful)}.")
            else:
                row["status"] = "not marked" if work.file else "not handed in"
                notes = [failure or "Run autograde."] * bool(work.notebook) + notes
            late = "yes" if work.late else None
            rows.append(row | {"file": work.file, "notes": " ".join(notes), "late": late})
    columns = ["id", "name", "status", "total", "out_of", "automatic", "written", *tasks]
    return pd.DataFrame(rows, columns=[*columns, "file", "notes", "late", "automatic_on_typed_id"])


def _typed_id_notes(
    room: Classroom, homework: str, work: Work, works: list[Work], row: dict[str, Any]
) -> list[str]:
    if (typed := row["automatic_on_typed_id"]) is None:
        return []
    both = f"The automatic mark is {row['automatic']:g}, and would be {typed:g} on the typed id."
    if why := _unacceptable(room, work):
        return [both, why]
    others = [w.student.id for w in works if w.student and w.typed_id == work.typed_id]
    shared = [f"It is typed by {' and '.join(others)}."] * (len(others) > 1)
    return [both, *shared, f"To allow it, run: accept {homework} {shlex.quote(row['id'])}"]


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
    return grade.needs_manual_grade and grade.manual_score is not None


def _mishaps(path: Path) -> list[str]:
    notes = []
    for cell in nbformat.read(path, as_version=4).cells:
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


def _mark(room: Classroom, homework: str, work: Work, student: Student, **how: Any) -> None:
    path = room.notebook("submitted", homework, student)
    before = _answers(nbformat.read(path, as_version=4)) if path.exists() else {}
    after = _answers(work.notebook)
    with _gradebook(room) as book:
        # nbgrader keeps manual marks, but asks for all to be looked at again. Those whose
        # answer has not changed need no second look.
        settled = [
            grade.id
            for grade in _grades(book, homework, student)
            if grade.manual_score is not None and not grade.needs_manual_grade
            if before.get(name := grade.name if grade.name in after else CODE) == after[name]
        ]
    _record_path(room, homework, student).unlink(missing_ok=True)
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(work.notebook, path)
    failure = convert(Autograde, room, homework, student, **how)
    with _gradebook(room) as book:
        for grade in _grades(book, homework, student):
            if grade.manual_score is not None:
                grade.needs_manual_grade = grade.id not in settled
        book.db.commit()
    record = {_digest(room, homework, work): failure, "id": _marked_on(room, homework, student)}
    if not failure and work.typed_id not in ("", record["id"]):
        record["typed"] = _points_on(work.typed_id, room, homework, student, **how)
    _record_path(room, homework, student).parent.mkdir(parents=True, exist_ok=True)
    _record_path(room, homework, student).write_text(json.dumps(record), encoding="utf-8")


def _answers(notebook: Any) -> dict[str, Any]:
    """Each written answer, by name, and under CODE all the student's code, on which tests rest."""
    own = [cell for cell in notebook.cells if not is_locked(cell)]
    written = {cell.id: cell.source for cell in own if is_grade(cell) and cell.cell_type != "code"}
    return written | {CODE: [cell.source for cell in own if cell.cell_type == "code"]}


def _points_on(typed_id: str, room: Classroom, homework: str, student: Student, **how: Any) -> Any:
    """The automatic points on another id's tables, or None if that run cannot be finished."""
    notebook = nbformat.read(room.notebook("autograded", homework, student), as_version=4)
    try:
        cells = (
            runner(room, **how).run(notebook, homework, typed_id, room.decisions(homework)).cells
        )
    except Exception:  # as in the first run, a notebook must not end the marking of others
        return None
    return round(sum(determine_grade(cell)[0] for cell in cells if is_test(cell)), 6)


def runner(room: Classroom, **how: Any) -> RunAndJudge:
    """What marks a notebook without storing anything."""
    return RunAndJudge(config=settings(room.root, **how), log=logging.Logger("quiet", 100))


def _marked_on(room: Classroom, homework: str, student: Student) -> str:
    return room.decisions(homework).accepted.get(student.key, student.key)


def outcome(room: Classroom, homework: str, work: Work) -> str | None:
    """Why this very work could not be marked, or "" if it was, or None if it has not been run."""
    if not (work.student and work.notebook):
        return None
    failure = _record(room, homework, work.student).get(_digest(room, homework, work))
    was_run = room.notebook("autograded", homework, work.student).exists()
    return failure if failure or was_run else None


def _record(room: Classroom, homework: str, student: Student) -> dict[str, Any]:
    """The last run: its failure under the work's digest, its id, and the typed id's points."""
    path = _record_path(room, homework, student)
    return json.loads(path.read_bytes()) if path.exists() else {}


def _record_path(room: Classroom, homework: str, student: Student) -> Path:
    return room.root / "runs" / homework / f"{student.key}.json"


def configure_formgrader(room: Classroom) -> None:
    (room.root / "exchange").mkdir(exist_ok=True)
    config = CONFIG.format(course=str(COURSE), root=str(room.root))
    (room.root / "nbgrader_config.py").write_text(config, encoding="utf-8")


def _digest(room: Classroom, homework: str, work: Work) -> str:
    master = room.notebook("source", homework).read_bytes()
    master += b"shares" if room.decisions(homework).shares else b""
    return hashlib.sha256(master + json.dumps(_texts(work.notebook)).encode()).hexdigest()


def _texts(notebook: Any) -> dict[str, str]:
    return {cell.id: cell.source for cell in notebook.cells}


def _gradebook(room: Classroom) -> Gradebook:
    course = CourseDirectory(config=settings(room.root))
    return Gradebook(course.db_url, course.course_id)


def _grades(book: Gradebook, homework: str, student: Student) -> list[Any]:
    try:
        return book.find_submission_notebook(homework, homework, student.key).grades
    except MissingEntry:
        return []


def convert(
    step: Any, room: Classroom, homework: str, student: Student | None = None, **how: Any
) -> str:
    """Why one of nbgrader's converters failed, or "" if it did not. Its log goes to a file."""
    config = settings(room.root, **how)
    config.CourseDirectory.assignment_id = homework
    config.CourseDirectory.student_id = student.key if student else "*"
    log = logging.Logger("nbgrader", logging.INFO)
    log.addHandler(file := logging.FileHandler(room.root / "nbgrader.log", encoding="utf-8"))
    causes = []

    def note_cause(record: logging.LogRecord) -> bool:
        causes.append(sys.exception())  # nbgrader logs the real error, and raises a general one
        return True

    log.addFilter(note_cause)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="nbgrader")  # on its own use of SQLAlchemy
            course = CourseDirectory(config=config)
            step(coursedir=course, config=config, log=log, force=True).start()
    except NbGraderException as error:
        return f"{next(filter(None, reversed(causes)), error)} See nbgrader.log."
    finally:
        file.close()
    return ""
