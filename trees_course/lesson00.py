"""The exercises of 00_start."""

from trees import datasets
from trees.exercises.checking import Exercise


def first_answer() -> Exercise:
    counts = datasets.iris()[1].value_counts()
    setosa, flowers = int(counts.sort_index().iloc[0]), int(counts.sum())
    return Exercise(
        setosa / flowers,
        "Divide the number of setosa flowers by the number of all the flowers.",
        [(setosa, "That is a count. Divide it by the number of all the flowers.")],
        "You are ready for lesson 1.",
    )


EXERCISES = {"0.1": first_answer}
