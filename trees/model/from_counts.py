"""A tree typed in as nested counts: checking it, and finding its attributes."""

from collections.abc import Hashable, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from trees.data.columns import Column
from trees.data.sample import Schema
from trees.data.words import in_order, some
from trees.model.assignment import leading
from trees.model.impurity import gain, gini
from trees.model.node import Draft
from trees.model.questions import EachValue, Equality, Intervals, Nominal, Question
from trees.model.routing import LARGER_CHILD, STAY


def read_typed(root: Any, classes: Sequence[Any]) -> tuple[Draft, Schema, str]:
    """The tree, its attributes and classes, and what it does with a case that cannot answer."""
    listed = pd.Series(classes).tolist() if pd.api.types.is_list_like(classes) else []
    if not listed or len(set(listed)) < len(listed):
        raise ValueError(f"classes must list each class once, like ['a', 'b'], not {classes!r}.")
    questions: list[Any] = []
    draft = _draft(root, listed, questions)
    if not draft.counts.any():
        raise ValueError("The tree has no cases. Give its leaves their counts.")
    names = dict.fromkeys(name for question in questions for name in question.attributes)
    columns = tuple(_column(name, [q for q in questions if name in q.attributes]) for name in names)
    fallback = STAY if any(isinstance(q, EachValue) for q in questions) else LARGER_CHILD
    return draft, Schema(columns, tuple(in_order(listed)), names=()), fallback


def _draft(node: Any, classes: list[Any], questions: list[Any]) -> Draft:
    if not (isinstance(node, tuple | list) and node and isinstance(node[0], Question)):
        return Draft.leaf(_counts(node, classes), "given as a leaf")
    question, *branches = node
    if len(branches) != len(question.answers) or len(branches) < 2:
        raise ValueError(
            f"The split '{question}' has {len(question.answers)} branches, but "
            f"{len(branches)} follow it. Give one child for each of at least two answers."
        )
    questions.append(question)
    children = [_draft(branch, classes, questions) for branch in branches]
    table = np.array([child.counts for child in children])
    if not table.any():
        raise ValueError(f"No case reaches the split '{question}'. Make that node a leaf.")
    counts = table.sum(axis=0)
    return Draft(counts, int(leading(counts)), question, children, gain(table, gini))


def _counts(leaf: Any, classes: list[Any]) -> np.ndarray:
    """A leaf's counts, in the sorted order of the classes."""
    if isinstance(leaf, Mapping) and set(leaf) <= set(classes):
        counts = [leaf.get(label, 0) for label in classes]
    else:
        counts = list(leaf) if isinstance(leaf, list | tuple | np.ndarray) else []
    valid = [
        isinstance(c, Real) and not isinstance(c, bool) and 0 <= float(c) < 1e18 for c in counts
    ]
    if len(counts) != len(classes) or not all(valid):
        raise ValueError(
            f"A leaf must be {len(classes)} counts, none negative, one for each of the classes "
            f"{some(classes, 10)}; and a node must be (question, child, child). Found {leaf!r}."
        )
    return np.array([counts[classes.index(label)] for label in in_order(classes)])


def _column(name: Hashable, questions: list[Any]) -> Column:
    """The attribute, as the questions about it show it to be."""
    if not any(isinstance(question, Nominal) for question in questions):
        for question in questions:
            cuts = question.thresholds if isinstance(question, Intervals) else [question.threshold]
            if not all(isinstance(c, Real) and c == c for c in cuts) or sorted(cuts) != list(cuts):
                raise ValueError(f"The thresholds of '{question}' must be rising numbers.")
        return Column(name)
    values = set()
    for question in questions:
        if not isinstance(question, Nominal):
            raise ValueError(
                f"{name!r} is split by its values and by a threshold. Use only one of the two."
            )
        listed = [value for group in question.groups for value in group]
        if len(set(listed)) < len(listed) or any(isinstance(g, str) for g in question.groups):
            raise ValueError(f"'{question}' must list its values, each for one branch only.")
        values |= set(listed) - {None}
    complete = not any(isinstance(question, Equality) for question in questions)
    return Column(name, "nominal", tuple(in_order(values)), complete=complete)
