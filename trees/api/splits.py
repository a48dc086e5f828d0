"""The table of splits at one node: every candidate split, scored."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from trees.api import progress
from trees.api.id3 import value_questions
from trees.data.arrays import Floats
from trees.data.options import choose
from trees.data.sample import Sample, encode
from trees.data.words import class_name
from trees.fast.criteria import impurity_function
from trees.fast.splits import runs, scores
from trees.learners.candidates import equality_questions, standard_questions
from trees.learners.textbook import first_best
from trees.model.assignment import assignment
from trees.model.impurity import entropy
from trees.model.questions import Question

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
        for run, counts in runs(candidates, cases):
            branches += worded(run, counts, cases)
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


def worded(run: list[Question], counts: Floats, cases: Sample) -> list[str]:
    """Each split's branches in words, such as 'no (a: 3, b: 0) | yes (a: 1, b: 4)'."""
    tally = ", ".join(class_name(c).replace("%", "%%") + ": %d" for c in cases.schema.classes)
    layout, cells = " | ".join([f"%s ({tally})"] * counts.shape[1]), []
    for b, said in enumerate(zip(*(question.answers for question in run), strict=True)):
        cells += [said, *counts[:, b].tolist()]
    return [layout % row for row in zip(*cells, strict=True)]
