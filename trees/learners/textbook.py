"""Top-down induction, written as the lectures state it. `grow` gives the same tree, faster."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from trees.data.sample import Sample
from trees.learners.candidates import Questions
from trees.model.assignment import leading
from trees.model.impurity import TOLERANCE, gain, gini
from trees.model.node import Draft
from trees.model.questions import NO_ANSWER, Question
from trees.model.stopping import NO_QUESTION

Score = Callable[[Any], float]  # from the class counts of the branches to the goodness of a split
Stop = Callable[..., str]  # from (counts, depth, best_gain) to a reason, or ''
Label = Callable[[Any], Any]  # from class counts to the position of a class


def build(
    cases: Sample, questions: Questions, score: Score, stop: Stop, label: Label, depth: int = 0
) -> Draft:
    """The tree for these cases: a leaf, or the best split with a tree for each answer."""
    counts = cases.counts

    # 1. Should this node be a leaf?
    if reason := stop(counts, depth):
        return Draft(counts, label(counts), reason=reason)

    # 2. Which split is best, and is it good enough?
    candidates = list(questions(cases))
    if not candidates:
        return Draft(counts, label(counts), reason=NO_QUESTION)
    scores = [goodness(question, cases, score) for question in candidates]
    best = first_best(scores, cases.unit)
    if reason := stop(counts, depth, scores[best]):
        return Draft(counts, label(counts), reason=reason)

    # 3. Divide the cases, and do the same for each part.
    parts = candidates[best].split(cases)
    children = [build(part, questions, score, stop, label, depth + 1) for part in parts]
    return Draft(counts, label(counts), candidates[best], children, scores[best])


def goodness(question: Question, cases: Sample, score: Score) -> float:
    """The question's score, scaled down by the share of the cases that cannot answer it."""
    known = np.average(question.answer(cases) != NO_ANSWER, weights=cases.weights)
    return float(known) * score(question.counts(cases))


def first_best(scores: Sequence[float], unit: float = 1) -> int:
    """The position of the highest score. A tie, within rounding, goes to the first."""
    top = max(scores)
    return next(i for i, score in enumerate(scores) if score >= top - TOLERANCE * unit)


def majority_label(counts: Any) -> int:
    """The position of the class with most cases. A tie goes to the first in sorted order."""
    return int(leading(counts))


gini_gain = partial(gain, impurity=gini)
