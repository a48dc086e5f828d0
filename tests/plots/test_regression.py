"""The plots of a numeric target."""

import io

import numpy as np
import pandas as pd
import pytest
from odd_tables import mixed
from PIL import Image
from sklearn.linear_model import LinearRegression

import trees
from trees import datasets, plots
from trees.plots.gains import Candidates

pytestmark = pytest.mark.filterwarnings("error")

X, y = datasets.diabetes()


def grow(X, y, **options):
    return trees.grow(X, y, "squared_error", **options)


def test_the_steps_are_the_predictions(figures):
    tree = grow(X[["bmi"]], y, max_depth=3)
    plots.partition(tree, X, y)
    ax = figures[0].axes[0]
    treads = np.array(ax.collections[0].get_segments())
    assert len(treads) == tree.n_leaves and ax.get_ylabel() == "progression"
    for share in (0.001, 0.999):
        bmi = np.interp(treads[:, :, 0] @ [1 - share, share], [0, 1], ax.get_xlim())
        assert treads[:, 0, 1] == pytest.approx(tree.predict(pd.DataFrame({"bmi": bmi})))


@pytest.mark.slow
@pytest.mark.parametrize("learn", [lambda X, y: grow(X, y, max_depth=3), LinearRegression().fit])
def test_the_shade_at_a_point_is_that_of_the_prediction(learn, figures):
    two = X[["bmi", "glucose"]]
    model = learn(two, y)
    plots.partition(model, two, y)
    fig, ax = figures[0], figures[0].axes[0]
    fig.savefig(file := io.BytesIO(), format="png", dpi=fig.dpi)
    pixels = np.asarray(Image.open(file))[::-1, :, :3] / 255
    probes = np.random.RandomState(0).uniform(two.min(), two.max(), (300, 2))
    across, up = ax.transData.transform(probes).astype(int).T
    predicted = model.predict(pd.DataFrame(probes, columns=two.columns))
    wanted = plots.plane.SHADES((predicted - y.min()) / (y.max() - y.min()))[:, :3]
    assert (abs(pixels[up, across] - wanted).max(axis=1) < 0.02).mean() > 0.7  # or under a case


@pytest.mark.parametrize("name", ["day", "size", "ratio", "flag"])
@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-9, 0), (1, 1e9)])
def test_the_best_gain_is_that_of_the_grower_in_any_unit(name, scale, shift):
    table = mixed(name)[0]
    target = np.random.RandomState(0).normal(size=len(table))
    root = grow(table, target, max_depth=1).root
    found = Candidates(trees.encode(table, target * scale + shift, regression=True), name)
    assert found.question(found.best) == root.question
    assert found.best_gain / scale**2 == pytest.approx(root.gain, rel=1e-5)


@pytest.mark.slow
@pytest.mark.parametrize("constant", [False, True])
def test_every_plot_takes_a_mixed_table(constant):
    table = mixed("day", "size", "ratio", "flag")[0]
    target = np.full(len(table), 2.5) if constant else np.random.RandomState(0).rand(len(table))
    fit = trees.cart(table, target, impurity="squared_error", folds=2)
    for picture in [
        plots.cases(table, target, regression=True),
        plots.partition(fit.t_max, table, target, "size"),
        plots.gain_curve(table, target, "flag", "squared_error"),
        plots.error_curve(fit, (table, target)),
        plots.cost_lines(fit),
        plots.importance(fit.t_max),
    ]:
        assert picture.render("png") and "nan" not in picture.alt.split()


@pytest.mark.slow
def test_cases_tells_measurements_from_classes():
    assert "progression from 25 to 346" in plots.cases(X, y).alt
    assert "class 1: 235" in plots.cases(X[["bmi"]], X["sex"]).alt
    assert "sex from 1 to 2" in plots.cases(X[["bmi"]], X["sex"], regression=True).alt


@pytest.mark.parametrize("plot", [plots.roc, plots.roc_area, plots.confusion])
def test_a_plot_of_classes_refuses_a_regression_tree(plot):
    with pytest.raises(ValueError, match="needs classes"):
        plot(grow(X, y, max_depth=1), X, y)
