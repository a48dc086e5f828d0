"""ID3 on a table. It gives the tree of `learners.id3.grow`, by the search of `fast/multiway`."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from trees.api import progress
from trees.data.options import choose
from trees.data.sample import Sample, encode
from trees.fast.multiway.grower import Choice, Scores, best_splits, grow_in_batches
from trees.fast.ranked import Ranked
from trees.learners.c45_missing import divide
from trees.learners.id3 import question_on
from trees.model.node import Draft
from trees.model.questions import Question, threshold_between
from trees.model.routing import STAY
from trees.model.stopping import NO_QUESTION
from trees.model.tree import Tree

IMPURITIES = {"gain": "entropy", "gain_ratio": "entropy", "gini": "gini"}


def id3(X: Any, y: Any, score: str = "gain") -> Tree:
    """The ID3 tree, grown until each leaf is pure or no attribute tells its cases apart.

    `score` is "gain" (information gain), "gain_ratio" or "gini".
    """
    impurity = choose("score", score, IMPURITIES)
    cases = encode(X, y)
    ranked = Ranked.of(cases)

    def leaf(part: Sample) -> Draft:
        return Draft.leaf(part.counts)

    def most_informative(nodes: list[Sample]) -> list[Choice]:
        found = best_splits(nodes, ranked, impurity)
        chosen: list[Choice] = [None] * len(nodes)
        for k, (a, top) in found.most_informative(by_ratio=score == "gain_ratio").items():
            chosen[k] = _question(nodes[k], found, k, a), top
        return chosen

    with progress.task(len(cases)) as advance:
        root = grow_in_batches(cases, leaf, most_informative, divide, NO_QUESTION, advance)
    return Tree.from_draft(root, cases.schema, fallback=STAY)


def value_questions(cases: Sample, impurity: str = "entropy") -> Iterator[Question]:
    """One split for each attribute: by its value if it is nominal, or else its best threshold."""
    found = best_splits([cases], Ranked.of(cases), impurity)
    for a in np.flatnonzero(found.split_info[0] > 0).tolist():
        yield _question(cases, found, 0, a)


def _question(cases: Sample, found: Scores, k: int, a: int) -> Question:
    column = cases.columns[a]
    has_cut = not column.nominal and found.allowed[k, a]
    cut = threshold_between(column, *found.between[k, a]) if has_cut else None
    return question_on(column, cases, cut)
