"""Impurities and the scores of a split, against values worked by hand."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import trees


@pytest.mark.parametrize("counts", [[-1, 2], ["yes", "no"], [np.nan, 1], 3, [[1, 2], [3, 4]]])
def test_impurity_takes_counts(counts):
    with pytest.raises(ValueError, match="number of cases in each class"):
        trees.entropy(counts)


def test_impurities():
    assert trees.gini([1, 2]) == approx(4 / 9)
    assert trees.entropy({"yes": 9, "no": 5}) == approx(0.940286, abs=1e-6)
    assert trees.misclassification(pd.Series([9, 5])) == approx(5 / 14)
    assert trees.entropy([0, 0]) == trees.gini([7, 0]) == trees.misclassification([]) == 0


def test_scores_of_a_split():
    outlook = [[2, 3], [4, 0], [3, 2]]
    assert trees.gain(outlook) == approx(0.246750, abs=1e-6)
    assert trees.split_information(outlook) == approx(1.577406, abs=1e-6)
    assert trees.gain_ratio(outlook) == approx(0.156428, abs=1e-6)
    assert trees.twoing([[4, 0], [0, 4]]) == approx(0.25)
    assert trees.gain([{"a": 2}, {"b": 2, "a": 0}]) == 1
