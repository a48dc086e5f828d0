"""The textbook's recursive grower, on a table."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from trees.api import progress
from trees.data.sample import encode
from trees.learners.candidates import Questions, standard_questions
from trees.learners.textbook import Label, Score, Stop, build, gini_gain, majority_label
from trees.model.grow_options import Growth
from trees.model.routing import LARGER_CHILD
from trees.model.stopping import Stopping
from trees.model.tree import Tree

USUAL_STOP = Stopping(n_min=Growth.n_min)


def grow_textbook(
    X: Any,
    y: Any,
    questions: Questions = standard_questions,
    score: Score = gini_gain,
    stop: Stop = USUAL_STOP,
    label: Label = majority_label,
    fallback: str = LARGER_CHILD,
) -> Tree:
    """The tree that `build` grows on a table. By default it is the one that `grow` gives."""
    cases = encode(X, y)
    with deep_recursion(len(cases)), progress.task(len(cases)) as advance:

        def watched(counts: Any, depth: int, *best_gain: float) -> str:
            reason = stop(counts, depth, *best_gain)
            advance(sum(counts) if reason else 0)
            return reason

        root = build(cases, questions, score, watched, label)
    return Tree.from_draft(root, cases.schema, fallback=fallback)


@contextmanager
def deep_recursion(levels: int) -> Iterator[None]:
    """Room for a recursive grower to go that many levels down, past Python's usual limit."""
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(usual + 4 * levels)
    try:
        yield
    finally:
        sys.setrecursionlimit(usual)
