"""Homework 8: the apples."""

from pathlib import Path
from types import SimpleNamespace

import trees
from trees.exercises.checking import Exercise
from trees.homework.tasks import Function, Parts, Random, Trial

APPLES = trees.read_table(Path(__file__).with_name("apples.csv"), quiet=True)


def tables(random: Random) -> SimpleNamespace:
    """What one student is given: here `hw.apples`. The student's id seeds `random`."""
    return SimpleNamespace(apples=APPLES.sample(random.randint(15, 25), random_state=random))


def impurity(given: SimpleNamespace) -> Parts:
    counts = given.apples["use"].value_counts()
    gini = trees.gini(counts)
    return Parts(
        {
            "juice": Exercise(int(counts.get("juice", 0)), "Count the rows whose use is juice."),
            "gini": Exercise(
                gini,
                "Square each class's share, add the squares, and subtract from 1.",
                mistakes=[(1 - gini, "That is the sum of the squares. Subtract it from 1.")],
            ),
        }
    )


def error_trial(random: Random) -> Trial:
    """The arguments, the right result, and the result of each mistake."""
    counts = random.randint(1, 20, size=random.randint(2, 5)).tolist()
    accuracy = max(counts) / sum(counts)
    return (counts,), 1 - accuracy, accuracy


def error(given: SimpleNamespace) -> Function:
    hint = "Every case outside the largest class is an error."
    return Function(error_trial, hint, mistakes=["That is the accuracy."])


TASKS = {"8.1": impurity, "8.2": error}
