"""Each student's homework tables, and the checks that go with them: `Homework(2, "my id")`.

Homework 2 is in `trees_course/hw2.py`. Its `tables` draws what a student is given, and its `TASKS`
maps the name of a task to a function that builds the task's checker from those tables.
"""

import hashlib
import pkgutil
import re
from collections.abc import Sequence
from copy import deepcopy
from functools import lru_cache
from html import escape
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np

from trees.exercises.checking import BLANK, NO_RESULT, Feedback
from trees.homework.ids import plain_id
from trees.homework.tasks import Function, Task, Trial

NO_ID = "STUDENT_ID is blank, so these are practice numbers. Fill it in and run every cell again."


class NoMarks(AssertionError):
    """An answer that is not right. The message is fit for the student to read."""

    feedback = BLANK


class Homework:
    """One student's homework. Its tables are attributes, such as `hw.X` and `hw.y`."""

    def __init__(self, number: int, student_id: str | int) -> None:
        if number not in numbers():
            raise ValueError(f"There is no homework {number!r}. The numbers are {numbers()}.")
        self.number, self.student = number, plain_id(student_id)
        # A copy, so that changing a table does not change what the checks expect.
        vars(self).update(deepcopy(vars(tables(number, self.student))))

    def __repr__(self) -> str:
        if not self.student:
            return NO_ID
        return f"Homework {self.number} for the id {self.student}."

    def _repr_html_(self) -> str:
        return f"<b>{escape(repr(self))}</b>"

    def _task(self, name: str) -> Task:
        """The checker of the task with this name, such as "2.1"."""
        tasks = _module(self.number).TASKS
        if name not in tasks:
            raise ValueError(f"There is no task {name!r} here. The tasks are {list(tasks)}.")
        return tasks[name](tables(self.number, self.student))

    def check(self, name: str, answer: Any) -> Feedback:
        """Whether the answer is right, and if not, what may have gone wrong."""
        task = self._task(name)
        feedback = task.check(answer)
        if self.student or feedback.verdict == "blank" or isinstance(task, Function):
            return feedback
        return Feedback(feedback.verdict, f"{feedback.message} {NO_ID}".strip())

    def examples(self, name: str) -> list[tuple[Any, ...]]:
        """The arguments that the check of a function tries: `f(*hw.examples("2.4")[0])`."""
        task = self._task(name)
        if not isinstance(task, Function):
            raise ValueError(f"Task {name} asks for no function, so it has no examples.")
        return deepcopy([trial[0] for trial in task.examples()])

    def require(self, name: str, answer: Any, seed: int = 0, trials: Sequence[Trial] = ()) -> None:
        """Nothing if the answer is right; otherwise raises NoMarks.

        A function must also pass these trials, and many more that are drawn with this seed.
        Marking calls this outside the notebook, on a copy of the answer.
        """
        task = self._task(name)
        feedback = task.check(answer)
        if feedback and isinstance(task, Function):
            feedback = task.examine(answer, seed, trials)
        if not feedback:
            reason = "No answer." if feedback in (BLANK, NO_RESULT) else feedback.message
            refusal = NoMarks(f"Task {name}. {reason}")
            refusal.feedback = feedback
            raise refusal


def numbers() -> list[int]:
    """The numbers of all the homeworks."""
    names = (module.name for module in pkgutil.iter_modules(import_module("trees_course").__path__))
    return sorted(int(name[2:]) for name in names if re.fullmatch(r"hw\d+", name))


@lru_cache(maxsize=16)
def tables(number: int, student: str) -> Any:
    """What this student is given. SHA-256 and RandomState are the same on every machine."""
    digest = hashlib.sha256(f"homework {number} for {student}".encode()).digest()
    return _module(number).tables(np.random.RandomState(np.frombuffer(digest, "<u4")))


def _module(number: int) -> ModuleType:
    return import_module(f"trees_course.hw{number}")
