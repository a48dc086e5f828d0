"""The wider tolerance of homework that a class was first given before version 0.3.

Its checks called a number right if it was cut short, or within a task's slack. Students handed it
in on that word, so in that class it keeps those marks.
"""

import math
from dataclasses import replace
from typing import Any

from trees.exercises.checking import Exercise
from trees.exercises.closeness import ZERO, AnyOf, Near, first_place, pattern, roundings
from trees.homework.tasks import Parts, Task

# For each task, the slack of the named entries, and under ... that of the others.
SLACK: dict[str, dict[Any, float]] = {
    "2.1": {...: 0.003},
    "2.2": {...: 0.003},
    "2.3": {...: 0.003},
    "3.1": {...: 0.001, "R(T)": 0.002},
    "3.2": {...: 0.002},
    "3.5": {"SE_cv": 0.0005, "SE_ts": 0.0005},
    "4.1": {...: 0.0001},
    "4.2": {...: 0.0001},
    "4.3": {...: 0.001},
    "4.5": {"SE": 0.0005, "limit": 0.001},
    "5.4": {"P(yes)": 0.005},
    "6.1": {"SE": 0.0005},
    "7.1": {...: 0.003, "weight in dry": 0},
    "7.2": {...: 0.03},
    "7.3": {"error before": 0.05, "error after": 0.05},
    "7.5": {"vote error": 0.001},
}
# Further slack, as a share of the answer.
RELATIVE: dict[str, dict[Any, float]] = {
    "3.2": {...: 1 / 100},
    "5.4": {"no": 1 / 60, "yes": 1 / 60},
}


class Lenient(Exercise):
    """An exercise that also accepts its answer cut short."""

    def accepted(self) -> Any:
        def numbers(value: float) -> AnyOf:
            first = first_place(value) if abs(value) > ZERO else 0
            scales = [10.0**places for places in range(first + 1, first + 7)]
            cut = [math.trunc(value * scale * (1 + ZERO)) / scale for scale in scales]
            return AnyOf([roundings(value, self.slack), *(Near(c, abs(c) * 1e-6) for c in cut)])

        return pattern(self.right, numbers)


def lenient(name: str, task: Task) -> Task:
    """The task with the tolerance that it had."""

    def widened(key: Any, part: Exercise) -> Exercise:
        slack, share = (
            entries.get(key, entries.get(..., 0))
            for entries in (SLACK.get(name, {}), RELATIVE.get(name, {}))
        )
        slack += share and share * part.right
        return Lenient(part.right, part.hint, part.mistakes, part.praise, slack or part.slack)

    if isinstance(task, Parts):
        return replace(task, parts={key: widened(key, part) for key, part in task.parts.items()})
    return widened(..., task) if isinstance(task, Exercise) else task
