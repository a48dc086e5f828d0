"""Trees whose first split is given, to compare with the learner's own choice."""

from collections.abc import Iterator
from typing import Any

from trees import Stopping, Tree, grow_textbook, standard_questions
from trees.data.sample import Sample
from trees.learners.candidates import Questions
from trees.model.questions import Question


def starting_with(
    first: Question,
    X: Any,
    y: Any,
    max_depth: int | None = None,
    then: Questions = standard_questions,
) -> Tree:
    """The tree with this split at its root, and below it the largest Gini gains among `then`."""

    def questions(cases: Sample) -> Iterator[Question]:
        return iter([first]) if len(cases) == len(X) else then(cases)

    return grow_textbook(X, y, questions, stop=Stopping(max_depth=max_depth))
