"""Every plot and every explorer on every kind of table."""

import numpy as np
import pytest
from odd_tables import TABLES, sweep
from test_explore import check_explorer, drawing
from test_plots import check_every_plot

from trees import datasets, explore

# ipywidgets 7.7 calls what traitlets has since deprecated.
pytestmark = pytest.mark.filterwarnings(
    "error", "ignore::DeprecationWarning:(ipywidgets|ipykernel|traitlets)"
)


@pytest.mark.parametrize("table", TABLES)
def test_plots(table):
    check_every_plot(*TABLES[table]())


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("name", explore.__all__)
def test_explorers(name, table):
    check_explorer(name, *TABLES[table](), most=3)


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("name", ["growth", "instability", "pruning", "stopping", "study"])
def test_explorers_of_regression(name, table):
    X, y = TABLES[table]()
    check_explorer(name, X, np.sin(np.arange(len(y))), most=2, impurity="squared_error")


@pytest.mark.parametrize("table", TABLES)
def test_boosting_of_numbers(table):
    X, y = TABLES[table]()
    explorer = explore.boosting(X, np.sin(np.arange(len(y))), n_trees=3, loss="squared_error")
    assert len({explorer.shown.sentence for _ in sweep(explorer.learning_rate, 2)}) == 2


def test_plots_of_a_large_table():
    check_every_plot(*datasets.waveform(20_000))


@pytest.mark.parametrize("name", explore.__all__)
def test_explorers_of_a_large_table(name):
    X, y = datasets.waveform(20_000)
    check_explorer(name, X[["X7", "X11", "X15"]], y, most=1 if name == "instability" else 2)


def test_every_alpha_changes_the_drawing_of_a_large_tree():
    explorer = explore.pruning(*datasets.credit())
    assert len({drawing(explorer) for _ in sweep(explorer.alpha)}) == len(explorer.fit.table)
