"""A rule's record without each condition, against testing all the others again."""

import numpy as np
from pytest import approx

import trees
from trees.fast.premise import Premise
from trees.model.conditions import Coverage, meets


def test_the_records_are_those_of_the_shorter_rules_after_every_drop():
    X, y = trees.datasets.credit()
    random = np.random.RandomState(0)
    cases = trees.encode(X.mask(random.rand(*X.shape) < 0.1), y, random.rand(len(y)))
    rule = max(trees.c45(X, y).rules(), key=lambda rule: len(rule.conditions))
    wrong = (y != rule.label).to_numpy()

    def record(conditions):
        met = meets(conditions, cases)
        return approx((cases.weights[met].sum(), cases.weights[met & wrong].sum()))

    left = list(rule.conditions)
    premise = Premise(left.copy(), rule.label, Coverage(cases))
    assert len(left) > 5
    while len(left) > 1:
        assert premise.record() == record(left)
        assert premise.without_each() == [record(set(left) - {each}) for each in left]
        premise.drop(k := random.randint(len(left)))
        del left[k]
