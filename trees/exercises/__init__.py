"""The lessons' exercises and recap questions, checked on the spot: `check("3.1", answer)`.

Lesson 3's are in `trees_course/lesson03.py`. Its dict EXERCISES leads from a name such as "3.1" to
a function that builds the exercise, and its dict RECAP from "3.A" to a `Choice`.
"""

import pkgutil
from collections.abc import Callable
from importlib import import_module
from typing import Any

from trees.exercises.checking import BLANK, Choice, Exercise, Feedback, is_blank


def _of_all_lessons(table: str) -> dict[str, Any]:
    found = pkgutil.iter_modules(import_module("trees_course").__path__)
    modules = [import_module(f"trees_course.{m.name}") for m in found if "lesson" in m.name]
    return {name: item for module in modules for name, item in getattr(module, table, {}).items()}


def names() -> list[str]:
    """The names of all the exercises."""
    return list(_of_all_lessons("EXERCISES"))


def recap() -> dict[str, Choice]:
    """All the recap questions, by name."""
    return _of_all_lessons("RECAP")


def exercise(name: str) -> Exercise:
    """The exercise with this name, such as "3.1"."""
    builders: dict[str, Callable[[], Exercise]] = _of_all_lessons("EXERCISES")
    if str(name) not in builders:
        raise ValueError(f"There is no exercise {name!r}. Use the name in its heading, like '3.1'.")
    return builders[str(name)]()


def check(name: str, answer: Any) -> Feedback:
    """Whether the answer is right, and if not, what may have gone wrong."""
    if question := recap().get(str(name).upper()):
        return question.check(answer)
    return BLANK if is_blank(answer) and name in names() else exercise(name).check(answer)
