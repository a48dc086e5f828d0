"""The topics, and the drawing of an exam's variants from a seed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from instructor.exams import on_numbers, on_tables, on_trees
from instructor.exams.questions import Question

MOST_VARIANTS = 30


@dataclass(frozen=True)
class Topic:
    title: str
    attempt: Callable[[Random], Question | None]


TOPICS = {
    "id3": Topic("ID3", on_tables.id3),
    "threshold": Topic("A numeric threshold", on_tables.threshold),
    "one-rule": Topic("1R", on_tables.one_rule),
    "naive-bayes": Topic("Naive Bayes", on_tables.naive_bayes),
    "costs": Topic("Class assignment with costs", on_trees.costs),
    "pruning": Topic("The pruning sequence", on_trees.pruning),
    "one-se": Topic("The 1-SE rule", on_trees.one_se),
    "c45": Topic("The error estimate of C4.5", on_trees.c45),
    "regression": Topic("A regression tree", on_numbers.regression),
    "boosting": Topic("A round of boosting", on_numbers.boosting),
}
USUAL = list(TOPICS)[:8]  # the topics of classification


@dataclass(frozen=True)
class Variant:
    seed: int
    number: int
    questions: dict[str, Question]  # by the title of the topic


def variants(
    topics: Sequence[str], count: int, seed: int, marks: Mapping[str, int] | None = None
) -> list[Variant]:
    """The papers of one exam. Asking for more papers or other topics changes no question."""
    streams = {
        TOPICS[topic].title: fresh_questions(topic, seed, (marks or {}).get(topic, 10))
        for topic in topics
    }
    return [
        Variant(seed, number, {title: next(stream) for title, stream in streams.items()})
        for number in range(1, count + 1)
    ]


def fresh_questions(topic: str, seed: int, marks: int) -> Iterator[Question]:
    """Questions on a topic. No two have the same numbers as their answers."""
    random, seen = Random(f"{topic} {seed}"), set()
    while True:
        if question := TOPICS[topic].attempt(random):
            numbers = tuple(part.printed for part in question.parts if not part.choices)
            if numbers not in seen:
                seen.add(numbers)
                yield question.worth(marks)
