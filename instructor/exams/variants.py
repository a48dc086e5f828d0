"""The topics, and the drawing of an exam's variants from a seed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random

from instructor.exams import on_numbers, on_tables, on_trees
from instructor.exams.questions import Drawn

MOST_VARIANTS = 30
TOPICS = {  # the title, and a function that makes one try
    "id3": ("ID3", on_tables.id3),
    "threshold": ("A numeric threshold", on_tables.threshold),
    "one-rule": ("1R", on_tables.one_rule),
    "naive-bayes": ("Naive Bayes", on_tables.naive_bayes),
    "costs": ("Class assignment with costs", on_trees.costs),
    "pruning": ("The pruning sequence", on_trees.pruning),
    "one-se": ("The 1-SE rule", on_trees.one_se),
    "c45": ("The error estimate of C4.5", on_trees.c45),
    "regression": ("A regression tree", on_numbers.regression),
    "boosting": ("A round of boosting", on_numbers.boosting),
}
USUAL = list(TOPICS)[:8]  # the topics of classification


def variants(
    topics: Sequence[str], count: int, seed: int, marks: Mapping[str, int] | None = None
) -> list[dict[str, Drawn]]:
    """Each paper's questions by title. Asking for more papers or other topics changes none."""
    streams = {TOPICS[t][0]: fresh_questions(t, seed, (marks or {}).get(t, 10)) for t in topics}
    return [{title: next(stream) for title, stream in streams.items()} for _ in range(count)]


def fresh_questions(topic: str, seed: int, marks: int) -> Iterator[Drawn]:
    """Questions on a topic, each worth the marks. No two have the same numbers as answers."""
    _, attempt = TOPICS[topic]
    random = Random(f"{topic} {seed}")
    seen = set()
    while True:
        if question := attempt(random):
            numbers = tuple(part.printed for part in question.parts if not part.choices)
            if numbers not in seen:
                seen.add(numbers)
                parts = (replace(p, marks=p.marks * marks / question.marks) for p in question.parts)
                yield replace(question, parts=tuple(parts))
