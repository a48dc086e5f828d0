"""The table of splits at one node: every candidate split, scored."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import Any

import numpy as np
import pandas as pd

from trees.api import progress
from trees.api.id3 import value_questions
from trees.data.arrays import Floats
from trees.data.options import choose
from trees.data.sample import Sample, encode
from trees.data.words import class_name
from trees.fast.criteria import PURITIES, Criterion, impurity_function
from trees.learners.candidates import equality_questions, standard_questions
from trees.learners.textbook import first_best
from trees.model.assignment import assignment
from trees.model.impurity import Impurity, entropy
from trees.model.questions import Nominal, Threshold

DIGITS = 13  # beyond these, scores that should be equal differ by rounding


def splits(
    X: Any,
    y: Any,
    impurity: Any = "gini",
    questions: Any = "standard",
    score: str = "gain",
    priors: Any = None,
    costs: Any = None,
) -> pd.DataFrame:
    """A row for each split that could be made of these cases, with the winner marked.

    `questions` is "standard" (CART's subsets and thresholds), "values" (ID3's branch per
    value), "equality", or a function like `standard_questions`. With score="gain_ratio"
    the table also has the split information, and the best ratio wins.
    """
    cases = encode(X, y)
    by_ratio = choose("score", score, {"gain": False, "gain_ratio": True})
    measure = entropy if by_ratio and impurity == "gini" else impurity_function(impurity)
    if not callable(questions):
        values = partial(value_questions, impurity="entropy" if measure is entropy else "gini")
        kinds = {"standard": standard_questions, "values": values, "equality": equality_questions}
        questions = choose("questions", questions, kinds)
    weights = assignment(cases.schema.classes, priors, costs).growing_weights(cases.counts)

    candidates, branches, scored = list(questions(cases)), [], [np.empty((3, 0))]
    with progress.task(len(candidates)) as advance:
        for answers, counts in runs(candidates, cases):
            branches += worded(answers, counts, cases)
            weighted = counts * (1.0 if weights is None else weights[:, None, None])
            scored.append(scores(weighted, len(cases), measure))
            advance(counts.shape[2])
    left, gain, split_info = np.hstack(scored)

    table = pd.DataFrame({"attribute": [question.attribute for question in candidates]})
    table = table.assign(question=pd.Series(candidates, dtype=object), branches=branches)
    if measure:
        table["impurity"] = left.round(DIGITS) + 0.0
    table["gain"] = gain.round(DIGITS) + 0.0
    if by_ratio:
        table["split_info"] = split_info.round(DIGITS) + 0.0
        table["gain_ratio"] = (pd.Series(gain) / split_info).round(DIGITS) + 0.0
    return table.assign(best=table.index == (first_best(table[score].tolist()) if branches else -1))


def runs(candidates: list[Any], cases: Sample) -> Iterator[tuple[list[Any], Any]]:
    """For each run of similar splits: answers[branch][split], counts[class, branch, split]."""
    for (kind, name), group in groupby(candidates, attrgetter("__class__", "attribute")):
        if kind is Threshold:
            yield threshold_run(list(group), cases)
            continue
        alike = tallied(cases, name) if issubclass(kind, Nominal) else cases
        for _, same_shape in groupby(group, lambda question: len(question.answers)):
            run = list(same_shape)
            answers = list(zip(*(question.answers for question in run), strict=True))
            yield answers, np.array([question.counts(alike) for question in run]).T


def threshold_run(thresholds: list[Threshold], cases: Sample) -> tuple[list[Any], Any]:
    """The answers and counts of thresholds on one attribute, all from one sort."""
    values, counts = cases.by_value(thresholds[0].attribute)
    below = np.vstack([0 * cases.counts, counts]).cumsum(axis=0).T
    left = below[:, values.searchsorted([each.limit(cases) for each in thresholds], "right")]
    answers = list(zip(*(each.answers for each in thresholds), strict=True))
    return answers, np.stack([left, below[:, -1:] - left], axis=1)


def tallied(cases: Sample, name: Any) -> Sample:
    """One weighted case for all those with the same class and the same value of the attribute."""
    kinds = np.nan_to_num(cases[name], nan=-1) * len(cases.counts) + cases.y
    _, first, many = np.unique(kinds, return_index=True, return_counts=True)
    return cases.take(first).with_weights(many.astype(float))


def scores(counts: Floats, n: int, measure: Impurity | None) -> Floats:
    """The impurity left, the gain and the split information of each split of n cases."""
    criterion, sizes = Criterion(measure or "twoing"), counts.sum(axis=0)
    known = sizes.sum(axis=0).clip(min=1e-300)
    split_info = -PURITIES["entropy"](sizes) / known
    if measure is None:
        if counts.shape[1] != 2:
            raise ValueError(
                f"Twoing compares two branches, not {counts.shape[1]}. Use gain instead."
            )
        return np.array([np.nan * known, criterion.merit(counts) / n, split_info])
    assert criterion.purity is not None
    nodes = counts.sum(axis=1)  # the cases that can answer; the same for most splits of a run
    fall = criterion.purity(counts).sum(axis=0) - criterion.purity(nodes)
    is_new = np.append(True, abs(np.diff(nodes)).max(axis=0) > 1e-9)
    before = np.array([measure(node) if any(node) else 0 for node in nodes.T[is_new].tolist()])
    return np.array([before[is_new.cumsum() - 1] - fall / known, fall / n, split_info])


def worded(answers: list[Any], counts: Any, cases: Sample) -> list[str]:
    """Each split's branches in words, such as 'no (a: 3, b: 0) | yes (a: 1, b: 4)'."""
    tally = ", ".join(class_name(c).replace("%", "%%") + ": %d" for c in cases.schema.classes)
    layout, cells = " | ".join([f"%s ({tally})"] * counts.shape[1]), []
    for b, said in enumerate(answers):
        cells += [said, *counts[:, b].tolist()]
    return [layout % row for row in zip(*cells, strict=True)]
