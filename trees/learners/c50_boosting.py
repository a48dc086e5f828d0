"""C5.0's boosting: each trial gives more weight to the cases that the last one got wrong.

The weights follow Kuhn and Johnson, Applied Predictive Modeling (2013), section 14.6.
"""

from collections.abc import Callable

import numpy as np

from trees.data.arrays import Bools, Floats
from trees.data.sample import Sample
from trees.learners.c45_missing import SMALL
from trees.model.boosted import Boosted
from trees.model.rule_set import RuleSet
from trees.model.tree import Tree

NEARLY_NONE = 0.1  # with less weight than this wrong, there is nothing left to boost
PERFECT = "the last trial made almost no errors"
TOO_WEAK = "a trial was wrong on half of the weight or more"


def boost(cases: Sample, learn: Callable[[Sample], Tree | RuleSet], trials: int) -> Boosted:
    """Up to `trials` models, each learned on the same cases with new weights."""
    models: list[Tree | RuleSet] = []
    errors = []
    weights = np.ones(len(cases))
    reason = ""
    while len(models) < trials and not reason:
        model = learn(cases.with_weights(weights))
        wrong = model._labels(cases) != cases.y
        on_wrong = weights[wrong].sum()  # all the weights always add up to len(cases)
        if on_wrong < NEARLY_NONE:
            reason = PERFECT
        elif on_wrong > len(cases) / 2 - SMALL:
            reason = TOO_WEAK
        if reason != TOO_WEAK or not models:  # a weak trial is dropped, unless it is the only one
            models.append(model)
            errors.append(float(on_wrong / len(cases)))
        if not reason:
            weights = reweighted(weights, wrong)
    stopped_early = reason if len(models) < trials else ""
    return Boosted(cases.schema, tuple(models), tuple(errors), stopped_early)


def reweighted(weights: Floats, wrong: Bools) -> Floats:
    """The weights after moving the wrong cases' total halfway towards half of all the weight."""
    on_right, on_wrong = weights[~wrong].sum(), weights[wrong].sum()
    moved = (on_right - on_wrong) / 4  # half of the way: (total / 2 - on_wrong) / 2
    # Each wrong case gains the same amount, so one that is always wrong does not take over.
    return np.where(wrong, weights + moved / wrong.sum(), weights * (1 - moved / on_right))


def least_weight(cases: Sample, min_cases: int) -> float:
    """What a branch must weigh. In a large table, one case made heavy by boosting is not enough.

    In a small table it has to be, since a whole class may weigh little more.
    """
    # Ask for `min_cases` of the heaviest case, up to 0.5% of an average class and up to 25.
    most = min(0.005 * cases.n / len(cases.counts), 25)
    return max(min_cases, min(min_cases * float(cases.each_weight.max()), most))
