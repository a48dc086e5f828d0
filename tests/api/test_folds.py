"""The folds of cross-validation."""

import pandas as pd

import trees
from trees import datasets


def test_folds_are_stratified_and_seeded():
    y = datasets.glass()[1]
    table = pd.crosstab(trees.make_folds(y, 5), y)
    assert (table.max() - table.min()).max() == 1
    assert trees.make_folds(y, 5).tolist() != trees.make_folds(y, 5, seed=1).tolist()
    assert trees.make_folds(list("aabbb"), 2).tolist() == [0, 1, 0, 1, 0]
