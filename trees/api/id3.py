"""ID3 on a table. It gives the tree of `learners.id3.grow`, by the search of `fast/multiway`."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from trees.api import progress
from trees.data.options import choose
from trees.data.sample import Sample, encode
from trees.fast.multiway.grower import (
    Choice,
    Scores,
    best_splits,
    best_threshold,
    each_value,
    grow_in_batches,
)
from trees.fast.multiway.tallies import Ranks, numbered
from trees.learners.id3 import question_on
from trees.model.impurity import TOLERANCE
from trees.model.node import Draft
from trees.model.questions import Question, threshold_between
from trees.model.routing import STAY
from trees.model.stopping import EMPTY, NO_QUESTION, PURE
from trees.model.tree import Tree

IMPURITIES = {"gain": "entropy", "gain_ratio": "entropy", "gini": "gini"}


def id3(X: Any, y: Any, score: str = "gain") -> Tree:
    """The ID3 tree, grown until each leaf is pure or no attribute tells its cases apart.

    `score` is "gain" (information gain), "gain_ratio" or "gini".
    """
    impurity, cases = choose("score", score, IMPURITIES), encode(X, y)
    ranks = Ranks(cases)

    def most_informative(nodes: list[Sample]) -> list[Choice]:
        found = best_splits(nodes, ranks, impurity, each_value, best_threshold)
        useful, scores = found.split_info > 0, found.gain_with_missing
        if score == "gain_ratio":
            scores = scores / np.where(useful, found.split_info, 1)
        top = scores.max(axis=1, keepdims=True, where=useful, initial=0)
        chosen: list[Choice] = [None] * len(nodes)
        for k, a in np.argwhere(useful & (scores >= top - TOLERANCE)).tolist():
            chosen[k] = chosen[k] or (_question(nodes[k], found, k, a), scores[k, a])
        return chosen

    with progress.task(len(cases)) as advance:
        root = grow_in_batches(cases, _leaf, most_informative, _parts, NO_QUESTION, advance)
    return Tree.from_draft(root, cases.schema, fallback=STAY)


def value_questions(cases: Sample, impurity: str = "entropy") -> Iterator[Question]:
    """One split for each attribute: by its value if it is nominal, or else its best threshold."""
    found = best_splits([numbered(cases)], Ranks(cases), impurity, each_value, best_threshold)
    for a in np.flatnonzero(found.split_info[0] > 0).tolist():
        yield _question(cases, found, 0, a)


def _question(cases: Sample, found: Scores, k: int, a: int) -> Question:
    column = cases.columns[a]
    has_cut = not column.nominal and found.allowed[k, a]
    cut = threshold_between(column, *found.where[k, a]) if has_cut else None
    return question_on(column, cases, cut)


def _leaf(cases: Sample) -> Draft:
    counts = cases.counts.tolist()
    most = max(counts)
    reason = EMPTY if most == 0 else PURE if most == len(cases) else ""
    return Draft(cases.counts, counts.index(most), reason=reason)


def _parts(cases: Sample, question: Question) -> list[Sample]:
    branch = question.answer(cases)  # every case has one
    return [cases.take(branch == b) for b in range(len(question.answers))]
