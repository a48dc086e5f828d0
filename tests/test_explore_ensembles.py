"""The forest explorer shows, at each step, what a forest of that many trees would give."""

from dataclasses import replace

import numpy as np
import pytest
from odd_tables import sweep

from trees import datasets, plots
from trees.explore.forest import Forest
from trees.plots import slices
from trees_course import lesson13, lesson14

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    ("table", "impurity"), [(lesson14.disc(60), "gini"), (lesson13.wave(40), "squared_error")]
)
def test_each_step_paints_the_vote_of_the_first_trees(table, impurity, monkeypatch):
    explorer, painted = Forest(*table, n_trees=6, impurity=impurity), []
    monkeypatch.setattr(slices, "paint_cells", lambda *given: painted.append(list(given[-1])))
    for size in sweep(explorer.n_trees):
        first = replace(explorer.forest, trees=explorer.forest.trees[:size])
        assert explorer.tree is first.trees[-1]
        assert painted[-2:] == [list(m.predict(explorer.grid)) for m in (first, explorer.tree)]
        assert explorer.training[size] == pytest.approx(first.error(*table))
    assert explorer.sizes == [1, 2, 3, 5, 6]


def test_the_last_step_has_the_forest_s_out_of_bag_error():
    explorer = Forest(*datasets.iris(), ["sepallength", "petalwidth"], n_trees=4)
    assert f"out-of-bag error is {explorer.forest.oob_error:.3f}." in explorer.shown.sentence
    assert "The cases by sepallength and petalwidth" in repr(explorer)


def test_borders_lie_between_cells_of_different_classes():
    plane, (_, ax) = Forest(*lesson14.disc(30), n_trees=1).plane, plots.figure()
    edges = [np.array([0, 1, 2]), np.array([0, 10, 20])]
    slices.paint_cells(ax, plane, edges, ["inside", "outside", "outside", "outside"])
    borders = ax.lines[0].get_xydata().reshape(-1, 3, 2)[:, :2]
    assert borders.tolist() == [[[1, 0], [1, 10]], [[0, 10], [1, 10]]]
