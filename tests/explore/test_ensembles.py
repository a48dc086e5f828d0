"""The explorers of forests and boosting show what a model of that many trees would give."""

import re
from dataclasses import replace

import numpy as np
import pytest
from odd_tables import sweep

import trees
from trees import datasets, explore, plots
from trees.explore.forest import Forest
from trees.plots import slices
from trees_course import lesson14
from trees_course.regression_tables import wave

# ipywidgets 7.7 calls what traitlets has since deprecated.
pytestmark = pytest.mark.filterwarnings(
    "error", "ignore::DeprecationWarning:(ipywidgets|ipykernel|traitlets)"
)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("table", "impurity"), [(lesson14.disc(60), "gini"), (wave(40), "squared_error")]
)
def test_each_step_paints_the_vote_of_the_first_trees(table, impurity, monkeypatch):
    explorer, painted = Forest(*table, n_trees=6, impurity=impurity), []
    monkeypatch.setattr(slices, "paint_cells", lambda *given: painted.append(list(given[-1])))
    for size in sweep(explorer.n_trees):
        first = replace(explorer.forest, trees=explorer.forest.trees[:size])
        assert explorer.tree is first.trees[-1]
        assert painted[-2:] == [
            list(m.predict(explorer.slice.grid)) for m in (first, explorer.tree)
        ]
        assert explorer.training[size] == pytest.approx(first.error(*table))
    assert explorer.sizes == [1, 2, 3, 5, 6]


def test_the_last_step_has_the_forest_s_out_of_bag_error():
    explorer = Forest(*datasets.iris(), ["sepallength", "petalwidth"], n_trees=4)
    assert f"out-of-bag error is {explorer.forest.oob_error:.3f}." in explorer.shown.sentence
    assert "The cases by sepallength and petalwidth" in repr(explorer)


def test_borders_lie_between_cells_of_different_classes():
    plane, (_, ax) = Forest(*lesson14.disc(30), n_trees=1).slice.plane, plots.figure()
    edges = [np.array([0, 1, 2]), np.array([0, 10, 20])]
    slices.paint_cells(ax, plane, edges, ["inside", "outside", "outside", "outside"])
    borders = ax.lines[0].get_xydata().reshape(-1, 3, 2)[:, :2]
    assert borders.tolist() == [[[1, 0], [1, 10]], [[0, 10], [1, 10]]]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("table", "loss"), [(datasets.iris(), "log_loss"), (wave(40), "squared_error")]
)
def test_boosting_shows_the_model_of_those_rounds_and_that_rate(table, loss, monkeypatch):
    explorer, painted = explore.boosting(*table, n_trees=4, max_depth=1, loss=loss), []
    monkeypatch.setattr(slices, "paint_cells", lambda *given: painted.append(list(given[-1])))
    (X, y), test = explorer.training, explorer.test
    assert sorted([*X.index, *test[0].index]) == list(table[0].index)
    assert len(test[1]) == len(table[1]) // 3
    for control in explorer.controls:
        for _ in sweep(control, 2):
            k, rate = explorer.n_trees.value, explorer.learning_rate.value
            model = trees.gradient_boosting(X, y, k, rate, max_depth=1, loss=loss)
            assert painted[-1] == list(model.predict(explorer.slice.grid))
            said = re.findall(r"(?:error|MSE) is ([\d.]*\d)", explorer.shown.sentence)
            wanted = [model.error(X, y), model.error(*test)]
            assert [*map(float, said)] == pytest.approx(wanted, abs=6e-4)


def test_boosting_learns_from_every_case_when_it_is_given_test_cases():
    (X, y), test = lesson14.disc(30), lesson14.disc(50, seed=5)
    explorer = explore.boosting(X, y, test=test, n_trees=2, learning_rate=0.5)
    model = trees.gradient_boosting(X, y, 2, 0.5)
    assert explorer.model.trees == model.trees
    assert f"test error is {model.error(*test):.3f}." in explorer.shown.sentence


@pytest.mark.slow
def test_the_plots_take_a_boosted_model():
    X, y = datasets.iris()
    model = trees.gradient_boosting(X, y, n_trees=3)
    assert "A slice" in plots.partition(model, X, y).alt
    assert f"{round(150 * (1 - model.error(X, y)))} of 150" in plots.confusion(model, X, y).alt
    assert "area" in plots.roc(model, X, y).alt
    name, share = next(model.importance().items())
    assert f"{name} {share:.0%}" in plots.importance(model).alt


def test_boosting_s_weights_follow_their_rows_into_training_and_test():
    X, y = trees.datasets.iris()
    explorer = trees.explore.boosting(X, y, n_trees=2, weights=y != y[0])
    assert y[0] not in explorer.model.predict(X)
    assert explorer.model.errors(*explorer.test)[-1] < 0.2


def test_boosting_draws_rounding_as_zero_and_small_values_as_they_are():
    unit = 2.0**-70
    X, y = wave(100)
    options = {"loss": "squared_error", "learning_rate": 1, "n_trees": 200, "max_depth": 2}
    explorer = explore.boosting(X, y * unit, test=(X, y * unit), **options)
    explorer.n_trees.value = 1
    drawn = explorer.shown.side[1].tree
    assert [t.label for t in drawn.leaves] == [t.label for t in explorer.tree.leaves]
    explorer.n_trees.value = 200
    facts = str(explorer.frame()["side"][1]["nodes"])
    assert "Leaf" in facts and not re.search(r"\de-\d", facts)
