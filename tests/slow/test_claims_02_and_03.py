"""What lessons 2 and 3 conclude from random draws holds for other seeds too."""

import numpy as np
import pytest

import trees
from trees import datasets
from trees_course.truth_tables import truth_table


@pytest.mark.parametrize("seed", range(1, 11))
def test_noise_gains_more_in_a_small_node_than_a_useful_attribute_at_the_root(seed):
    X, y = datasets.three_classes()
    noise = X.drop(columns=["X1", "X3", "X8"]).sample(frac=1, random_state=seed)

    def best_gain(table):
        return trees.grow(table, y.loc[table.index], max_depth=1).root.gain

    assert best_gain(noise[:10]) > best_gain(X) > best_gain(noise)


@pytest.mark.parametrize("seed", range(1, 6))
def test_small_trees_predict_a_short_formula_better_and_fail_on_parity(seed):
    bits = truth_table("ABCDEFGH").sample(frac=1, random_state=seed)

    def error(truth, score):
        arguments = trees.value_questions, score, trees.Stopping()
        return trees.grow_textbook(bits[:64], truth[:64], *arguments).error(bits[64:], truth[64:])

    formula = (bits["A"] & bits["B"]) | bits["C"]
    assert error(formula, trees.gain) < error(formula, lambda counts: 1 - trees.gain(counts))
    assert error(bits.sum(axis=1) % 2 == 1, trees.gain) > 0.5


@pytest.mark.parametrize("name", ["iris", "wine", "glass", "credit"])
def test_the_training_cases_matter_more_than_gini_or_entropy(name):
    X, y = getattr(datasets, name)()

    def error(impurity, seed):
        train = np.random.RandomState(seed).rand(len(X)) < 2 / 3
        tree = trees.grow(X[train], y[train], impurity=impurity, max_depth=4)
        return tree.error(X[~train], y[~train])

    gini, entropy = ([error(name, seed) for seed in range(10, 40)] for name in ("gini", "entropy"))
    assert abs(np.mean(gini) - np.mean(entropy)) < min(np.std(gini), np.std(entropy))
