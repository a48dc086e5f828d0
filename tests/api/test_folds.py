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


def test_the_1_se_rule_takes_the_standard_error_of_the_best_tree():
    errors = [0.30, 0.20, 0.24, 0.28]
    assert trees.one_se_rule(errors, [0.09, 0.05, 0.09, 0.09]) == 2
    assert trees.one_se_rule(errors, [0.09, 0.01, 0.09, 0.09]) == 1
