"""ID3: one branch for each value of the most informative attribute (Quinlan, 1986).

The tree is grown by `textbook.build`. This file says which split a node makes.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from trees.api.textbook import grow_textbook
from trees.data.options import choose
from trees.data.sample import Sample
from trees.learners.scan import Candidate, candidates
from trees.learners.textbook import Score, first_best
from trees.model.impurity import gain, gain_ratio, gini
from trees.model.questions import EachValue, Intervals, Question, Threshold, threshold_between
from trees.model.routing import STAY
from trees.model.stopping import Stopping
from trees.model.tree import Tree

SCORES: dict[str, Score] = {
    "gain": gain,
    "gain_ratio": gain_ratio,
    "gini": partial(gain, impurity=gini),
}
MOST_EMPTY = 20  # a node that would have more empty branches than this gets none


def id3(X: Any, y: Any, score: str = "gain") -> Tree:
    """The ID3 tree, grown until each leaf is pure or no attribute tells its cases apart.

    `score` is "gain" (information gain), "gain_ratio" or "gini".
    """
    goodness = choose("score", score, SCORES)
    questions = partial(most_informative, score=score)
    return grow_textbook(X, y, questions, goodness, Stopping(), fallback=STAY)


def most_informative(cases: Sample, score: str = "gain") -> Iterator[Question]:
    """The split on the attribute with the best score; nothing if none tells the cases apart."""
    splits = useful_splits(cases, "gini" if score == "gini" else "entropy")
    if score == "gain_ratio":
        scores = [split.gain_with_missing / split.split_info for split in splits]
    else:
        scores = [split.gain_with_missing for split in splits]
    if splits:
        yield question_for(splits[first_best(scores)], cases)


def value_questions(cases: Sample, impurity: str = "entropy") -> Iterator[Question]:
    """One split for each attribute: by its value if it is nominal, or else its best threshold."""
    for split in useful_splits(cases, impurity):
        yield question_for(split, cases)


def useful_splits(cases: Sample, impurity: str) -> list[Candidate]:
    """Each attribute's split, unless it would send all the cases down one branch."""
    return [split for split in candidates(cases, impurity) if split.split_info > 0]


def question_for(split: Candidate, cases: Sample) -> Question:
    """The question that makes this split. Missing values have a branch of their own."""
    column = split.column
    if column.nominal:
        return each_value(cases, column.name)
    cuts = [threshold_between(column, *split.between)] if split.cuts else []
    return cut_at(cases, column.name, cuts)


def cut_at(cases: Sample, name: Any, cuts: list[Threshold]) -> Question:
    """The split at a threshold, with one more branch if some values are missing."""
    return Intervals(name, tuple(cuts), True) if np.isnan(cases[name]).any() else cuts[0]


def each_value(cases: Sample, name: Any) -> EachValue:
    """A branch for each value, or just for those present if very many branches would be empty.

    The predictions are the same either way: a case with an absent value gets the node's class.
    """
    column, present = cases.schema[name], np.unique(cases[name])
    values = column.values + ((None,) if name in cases.schema.with_missing else ())
    if len(values) - len(present) > MOST_EMPTY:
        values = tuple(map(column.value, present.tolist()))
    return EachValue(name, values)
