"""What lesson 10 concludes from one test set and one set of folds holds for others."""

import numpy as np

import trees
from trees_course.lesson10 import LOANS


def test_the_tree_gains_little_and_costs_more_than_refusing_everyone():
    table = trees.read_table(LOANS, quiet=True)
    X, y, results = table.drop(columns="outcome"), table["outcome"], []
    for seed in range(12):
        test = trees.make_folds(y, 4, seed) == 0
        fit = trees.cart(X[~test], y[~test], seed=seed)
        (_, accepted), (refused, _) = fit.confusion(X[test], y[test]).to_numpy()
        assert 5 * accepted + refused > (y[test] == "good").sum()
        results.append([(accepted + refused) / test.sum(), fit.errors[0], fit.errors.min()])
    error, largest, best = np.mean(results, axis=0)
    assert 0.24 < error < 0.3 and largest > 0.29 and largest > best + 0.03
