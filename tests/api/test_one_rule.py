"""1R."""

import trees
from trees import datasets
from trees.learners.one_rule import intervals


def test_larger_buckets_give_1r_fewer_rules_and_more_training_errors():
    X, y = datasets.wine()
    small, usual, large = (trees.one_rule(X[["alcohol"]], y, size) for size in (1, 3, 20))
    assert small.n_leaves > usual.n_leaves > large.n_leaves
    assert small.risk < usual.risk < large.risk


def test_one_rules_intervals_on_the_weather_tables_temperatures():
    """64 65 68 69 70 | 71 72 72 75 75 | 80 81 83 85, of which the first two both say yes."""
    _, counts = trees.encode(*trees.datasets.weather_numeric()).by_value("temperature")
    assert intervals(counts, 3) == [0, 8]
    assert intervals(counts, 1) == [0, 1, 2, 5, 7, 8, 9, 11]
    assert intervals(counts, 6) == [0, 8]
    assert intervals(counts, 8) == [0, 11]
