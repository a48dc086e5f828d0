"""What a class knows of the last run of a student's work, and whether it still holds."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from nbgrader.api import MissingEntry
from nbgrader.utils import is_grade, is_locked

from instructor import keys
from instructor.classroom import Classroom, read
from instructor.collecting import Work
from instructor.elsewhere import HEADING
from instructor.judging import OurFault, tasks_of
from instructor.roster import Student
from instructor.settings import gradebook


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
        ran = read(path)
        if "files" in self.record:
            is_same = self.record["files"] == self.work.files
        else:  # earlier releases did not note them
            is_same = _as_typed(ran) == _as_typed(self.work.notebook)
        return ran if is_same and self.record.get("id", self.student.plain) == self.id else None

    def todays_key(self) -> str:
        try:
            tasks = tasks_of(int(self.homework.removeprefix("hw")), self.id)
        except OurFault:
            return ""
        return keys.of_tasks(tasks, self.notebook)

    @contextmanager
    def grades(self) -> Iterator[list[Any]]:
        """The gradebook's row for each task. Changes to them are saved."""
        with gradebook(self.room) as book:
            try:
                found = book.find_submission_notebook(
                    self.homework, self.homework, self.student.key
                )
            except MissingEntry:
                found = None
            yield found.grades if found else []
            book.db.commit()


def runs(room: Classroom, homework: str, works: list[Work]) -> list[Run]:
    """One for each student on the list."""
    return [Run(room, homework, work.student, work) for work in works if work.student]


def _as_typed(notebook: Any) -> list[Any]:
    code = [
        cell.source for cell in notebook.cells if cell.cell_type == "code" and not is_locked(cell)
    ]
    return code + [
        (cell.metadata.nbgrader.points, is_locked(cell) or cell.source.partition(HEADING)[0])
        for cell in filter(is_grade, notebook.cells)
    ]
