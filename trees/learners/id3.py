"""ID3: one branch for each value of the most informative attribute (Quinlan, 1986).

Unlike the original, it also takes numbers, and gives missing values a branch of their own.
"""

from typing import Any

import numpy as np

from trees.data.columns import Column
from trees.data.sample import Sample
from trees.learners.scan import scan
from trees.learners.textbook import Score, first_best, majority_label
from trees.model.impurity import entropy, gain_ratio, mean_impurity
from trees.model.node import Draft
from trees.model.questions import EachValue, Intervals, Question, Threshold
from trees.model.stopping import EMPTY, NO_QUESTION, PURE

MOST_EMPTY = 20  # a node that would have more empty branches than this gets none


def information_gain(branches: Any) -> float:
    """The entropy of a node, less the mean entropy of its branches. Each has its class counts."""
    return entropy(np.sum(branches, axis=0)) - mean_impurity(branches, entropy)


def grow(cases: Sample, score: Score = information_gain) -> Draft:
    """The ID3 tree for these cases."""
    counts, majority = cases.counts, majority_label(cases.counts)
    # 1. Cases of one class make a leaf.
    if entropy(counts) == 0:
        return Draft(counts, majority, reason=PURE)
    # 2. Find the attribute that says most about the class.
    question = most_informative(cases, score)
    if question is None:
        return Draft(counts, majority, reason=NO_QUESTION)
    # 3. Grow a tree for each value. An empty branch gets this node's class.
    children = [
        grow(part, score) if len(part) else Draft(part.counts, majority, reason=EMPTY)
        for part in question.split(cases)
    ]
    return Draft(counts, majority, question, children, score(question.counts(cases)))


def most_informative(cases: Sample, score: Score = information_gain) -> Question | None:
    """The question with the highest score. None if no attribute tells the cases apart."""
    questions = [
        question_on(column, cases, best_threshold(column, cases, score))
        for column in cases.columns
        if len(np.unique(cases[column.name])) > 1  # "missing" counts as one value
    ]
    scores = [score(question.counts(cases)) for question in questions]
    return questions[first_best(scores)] if questions else None


def best_threshold(column: Column, cases: Sample, score: Score) -> Threshold | None:
    """The threshold with the largest gain, if the attribute has any."""
    gain = information_gain if score is gain_ratio else score  # the ratio would favour the ends
    cuts = [] if column.nominal else list(scan(cases, column))
    if not cuts:
        return None
    threshold, _ = cuts[first_best([gain(sides) for _, sides in cuts])]
    return threshold


def question_on(column: Column, cases: Sample, threshold: Threshold | None) -> Question:
    """A branch for each value, or for each side of the threshold, and one for missing values."""
    if column.nominal:
        return EachValue(column.name, branch_values(column, cases))
    if threshold and not np.isnan(cases[column.name]).any():
        return threshold
    # The gap is the branch for missing values. With no threshold, this asks "known or missing?"
    return Intervals(column.name, (threshold,) if threshold else (), gap=True)


def branch_values(column: Column, cases: Sample) -> tuple[Any, ...]:
    """All the attribute's values, or just those present if very many branches would be empty.

    The predictions are the same either way: a case with an absent value gets the node's class.
    """
    values = column.values + ((None,) if column.name in cases.schema.with_missing else ())
    present = np.unique(cases[column.name]).tolist()
    return tuple(map(column.value, present)) if len(values) - len(present) > MOST_EMPTY else values
