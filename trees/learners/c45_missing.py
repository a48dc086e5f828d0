"""C4.5's answer to missing values: a case that cannot answer goes down every branch, in parts.

So each case has a weight, and the counts at a node need not be whole numbers.
"""

import numpy as np

from trees.data.sample import Sample
from trees.model.questions import NO_ANSWER, Question

SMALL = 1e-6  # weights and gains closer than this are equal


def divide(cases: Sample, question: Question) -> list[Sample]:
    """The cases of each branch. One with a missing value is shared as the other cases divide."""
    branch = question.answer(cases)
    branches = range(len(question.answers))
    missing = branch == NO_ANSWER
    if not missing.any():
        return [cases.take(branch == b) for b in branches]

    weights = cases.each_weight
    sizes = np.bincount(branch[~missing], weights[~missing], len(branches))  # each branch's weight
    parts = []
    for b, share in enumerate(sizes / sizes.sum()):
        here = weights * np.where(missing, share, branch == b)  # a share, or else all or none
        parts.append(cases.with_weights(here).take(here > 0))
    return parts
