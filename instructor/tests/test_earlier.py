"""Homework that was first released before version 0.3 keeps its tolerance."""

import pytest

from instructor.earlier import RELATIVE, SLACK, lenient
from trees.exercises.checking import Exercise
from trees.homework import Homework
from trees.homework.tasks import Parts


@pytest.mark.parametrize(
    ("task", "key", "right", "accepted", "refused"),
    [
        ("6.2", "R", 0.2987, [0.29, 0.298, 0.3], [0.28, 0.297, 0.2]),
        ("2.1", "sky", 0.2468, [0.244, 0.2497], [0.243, 0.2499]),
        ("3.2", 4, 0.5, [0.5069], [0.5071]),
        ("5.4", "no", 0.006, [0.00609], [0.00611]),
        ("7.1", "weight in dry", 0.3333, [0.33], [0.334]),
    ],
)
def test_what_was_right_stays_right(task, key, right, accepted, refused):
    strict = Parts({key: Exercise(right, "hint")})
    verdicts = [bool(lenient(task, strict).check({key: x})) for x in accepted + refused]
    assert verdicts == [True] * len(accepted) + [False] * len(refused)


@pytest.mark.parametrize("task", SLACK)
def test_each_named_entry_exists(task):
    named = {*SLACK[task], *RELATIVE.get(task, {})} - {...}
    assert named <= set(Homework(int(task[0]), "ana")._task(task).parts)
