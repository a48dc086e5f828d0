"""The plots: what they draw is true, and they take any table."""

import io
import subprocess
import sys
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_rgb
from matplotlib.path import Path
from odd_tables import ODD_CLASSES, ODD_NAMES, ONE_QUICK, TABLES, mixed, odd_text
from PIL import Image

import trees
from trees import datasets, plots
from trees.display.palette import tint
from trees.plots.errors import draw_costs
from trees.plots.gains import Candidates
from trees.plots.plane import Plane

pytestmark = pytest.mark.filterwarnings("error")


def every_plot(X, y):
    fit, first = trees.cart(X, y, folds=3, n_min=2), trees.encode(X, y).columns[0].name
    yield plots.cases(X, y)
    yield plots.partition(fit.t_max, X, y)
    yield plots.partition(trees.naive_bayes(X, y), X, y)
    yield plots.error_curve(fit, test=(X, y))
    yield plots.cost_lines(fit.t_max)
    yield plots.importance(fit.t_max)
    yield plots.confusion(fit, X, y)
    if first != "constant":
        yield plots.gain_curve(X, y, first)


def check_every_plot(X, y):
    for picture in every_plot(X, y):
        assert len(Image.open(io.BytesIO(picture.render("png"))).getcolors(2**24)) > 20
        assert len(picture.alt) > 30 and "nan" not in picture.alt.split()


@pytest.mark.parametrize(
    ("table", "learn", "names"),
    [
        (datasets.plane(), trees.grow, ["X1", "X2"]),
        (datasets.plane(), lambda X, y: trees.grow(X, y, oblique=True), ["X2", "X1"]),
        (datasets.plane(), trees.c45, ["X1", "X2"]),
        (datasets.iris(), trees.one_rule, ["petalwidth"]),
        (datasets.weather(), trees.id3, ["outlook", "windy"]),
        (datasets.credit(), trees.grow, ["checking_status", "duration"]),
        (datasets.digits(), trees.grow, ["upper_left", "lower_right"]),
        (mixed("day", "size"), trees.grow, ["day", "size"]),
        (mixed("ratio", "wait"), trees.grow, ["ratio", "wait"]),
    ],
)
def test_each_case_is_drawn_in_the_region_of_a_node_that_it_reaches(table, learn, names):
    tree, plane = learn(*table), Plane(trees.encode(*table), names)
    regions = [(node, part) for node, part, whole in plane.regions(tree) if whole]
    area = sum(x @ np.roll(y, -1) - y @ np.roll(x, -1) for x, y in (p.T for _, p in regions)) / 2
    assert len(regions) > 1 and area == pytest.approx(1)
    points = np.column_stack([plane.scales[i].share(plane.points[:, i]) for i in (0, 1)])
    ends = tree.apply(table[0])
    for i in plane.known[:200]:
        around = {
            node for node, part in regions if Path(part).contains_point(points[i], radius=1e-9)
        }
        assert around & set(tree.node(ends[i]).path)


@pytest.mark.slow
@pytest.mark.parametrize("learn", [trees.grow, trees.naive_bayes])
def test_the_colour_at_a_point_is_that_of_the_prediction(learn, figures):
    X, y = datasets.plane()
    model = learn(X, y)
    plots.partition(model, X, y)
    ax = figures[0].axes[0]
    ax.figure.set_dpi(100)
    ax.figure.savefig(file := io.BytesIO(), format="png", dpi=100)
    pixels = np.asarray(Image.open(file))[::-1, :, :3] / 255
    probes = pd.DataFrame(np.random.RandomState(0).uniform(0.5, 9.3, (300, 2)), columns=X.columns)
    across, up = ax.transData.transform(probes).astype(int).T
    wanted = np.array([to_rgb(tint(label - 1, 0.28)) for label in model.predict(probes)])
    # The rest lie under a case, a border or a label.
    assert (abs(pixels[up, across] - wanted).max(axis=1) < 0.01).mean() > 0.8


@pytest.mark.slow
def test_a_partition_says_when_the_model_uses_other_attributes():
    X, y = datasets.iris()
    two = X[["petallength", "petalwidth"]]
    assert "Hatched" in plots.partition(trees.grow(X, y), X, y, list(X)[:2]).alt
    assert "Hatched" not in plots.partition(trees.grow(two, y), X, y).alt
    assert "A slice" in plots.partition(trees.naive_bayes(X, y), X, y).alt
    assert "A slice" not in plots.partition(trees.naive_bayes(two, y), X, y).alt


@pytest.mark.slow
def test_a_partition_has_its_title_and_its_rarest_class_on_top(figures):
    X, y = datasets.credit()
    X = X.select_dtypes("number").iloc[:, :2]
    plots.partition(trees.one_rule(X, y), X, y, title="$1R$")
    assert figures[-1].get_suptitle() == r"\$1R\$"
    drawn = [len(c.get_offsets()) for c in figures[-1].axes[0].collections if c.zorder == 3]
    assert drawn[-2:] == [700, 300]


@pytest.mark.slow
def test_a_slice_of_a_wide_table_asks_about_few_cases():
    X = pd.DataFrame(np.random.RandomState(0).rand(20, 1000))
    asked = []

    class Foreign:
        def predict(self, grid):
            asked.append(grid)
            return np.where(grid[3] > 0.5, "a", "b")

    plots.partition(Foreign(), X, ["a", "b"] * 10, [3, 4])
    assert asked[0].size <= 8e6 and asked[0][3].nunique() > 50
    assert asked[0][7].unique().tolist() == [X[7].quantile(interpolation="lower")]


@pytest.mark.slow
def test_a_tree_on_many_categories_is_coloured_cell_by_cell(figures):
    values = [f"v{i:02}" for i in range(60)]
    X = pd.DataFrame({"a": np.repeat(values, 60), "b": values * 60})
    y = (X["a"].str[-1] < "5") & (X["b"].str[-1] < "3")
    plots.partition(trees.grow(X, y.to_numpy()), X, y)
    drawn = figures[0].axes[0].collections[0].get_array()
    assert np.array_equal(drawn.T.ravel(), y)


def test_the_confusion_matrix_names_classes_in_full(figures):
    X, y = datasets.glass()
    plots.confusion(trees.grow(X, y), X, y)
    assert [text.get_text() for text in figures[0].axes[0].get_yticklabels()] == sorted(set(y))


@pytest.mark.slow
def test_classes_keep_their_markers_when_some_are_absent(figures):
    X, y = datasets.iris()
    plots.partition(trees.grow(X, y), X, y)
    plots.partition(trees.grow(X, y), X[100:], y[100:])
    everyone, some = (fig.axes[0].collections[-1] for fig in figures)
    assert np.array_equal(everyone.get_facecolor()[0], some.get_facecolor()[0])
    shapes = {c.get_paths()[0].vertices.tobytes() for c in figures[0].axes[0].collections[-3:]}
    assert len(shapes) == 3


@pytest.mark.slow
def test_cases_are_spread_out_only_if_they_would_hide_each_other():
    X, y = pd.DataFrame({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1]}), list("xyyx")
    assert np.array_equal(Plane(trees.encode(X, y), ["a", "b"]).points, X)
    twice = Plane(trees.encode(pd.concat([X, X]), y * 2), ["a", "b"])
    assert len(np.unique(twice.points, axis=0)) == 8


@pytest.mark.slow
def test_cases_left_out_are_counted(figures):
    X, y = mixed("ratio", "day")
    plots.cases(X, y)
    assert f"Not shown: {X['ratio'].isna().sum()} case" in figures[0].get_supxlabel()
    assert sum(len(c.get_offsets()) for c in figures[0].axes[0].collections) == X["ratio"].count()


@pytest.mark.parametrize("impurity", ["gini", "entropy", "twoing", lambda c: min(c) / sum(c)])
def test_the_gains_drawn_are_those_of_splits(impurity):
    X, y = mixed("day", "size", "ratio", "flag")
    table, cases = trees.splits(X, y, impurity), trees.encode(X, y)
    for name, rows in table.groupby("attribute"):
        found = Candidates(cases, name, impurity)
        assert [found.question(k) for k in range(len(found))] == rows["question"].tolist()
        assert found.gains == pytest.approx(rows["gain"].to_numpy(), abs=1e-12)


def test_the_error_curve_shows_the_fit_and_the_test_error(figures):
    fit, test = trees.cart(*datasets.digits()), datasets.digits(300, seed=1)
    plots.error_curve(fit, test)
    drawn = {line.get_label(): line.get_ydata() for line in figures[0].axes[0].lines}
    assert drawn["training"] == pytest.approx(fit.table["error"].to_numpy())
    assert drawn["cross-validated"] == pytest.approx(fit.errors)
    assert drawn["test"] == pytest.approx([t.error(*test) for t in fit.t_max.pruning_sequence()])
    assert drawn["1-SE choice"] == pytest.approx([fit.errors[fit.row()]])


@pytest.mark.slow
def test_the_test_error_is_weighed_as_cart_weighs_it(figures):
    test, rule = (
        datasets.waveform(90, 1),
        {"priors": {1: 0.6, 2: 0.2, 3: 0.2}, "costs": {(1, 2): 3}},
    )
    fit = trees.cart(*datasets.waveform(90), test=test, **rule)
    plots.error_curve(fit, test)
    (drawn,) = (line for line in figures[-1].axes[0].lines if line.get_label() == "second test")
    assert drawn.get_ydata() == pytest.approx(fit.errors)


@pytest.mark.slow
def test_under_priors_a_test_set_that_lacks_a_class_is_refused():
    X, y = datasets.iris()
    fit = trees.cart(X, y, priors=dict(zip(y.unique(), [0.2, 0.3, 0.5], strict=True)))
    with pytest.raises(ValueError, match="must have every class"):
        plots.error_curve(fit, test=(X[:100], y[:100]))


def test_the_thick_cost_line_is_the_least_cost(figures):
    tree = trees.grow(*datasets.wine())
    plots.cost_lines(tree)
    for alpha, cost in figures[0].axes[0].lines[0].get_xydata():
        assert cost == pytest.approx(
            min(t.risk + alpha * t.n_leaves for t in tree.pruning_sequence())
        )


def test_alternative_texts_give_the_findings():
    X, y = datasets.weather()
    stump = trees.id3(X[["outlook"]], y)
    assert "outlook in {overcast}, gain 0.226" in plots.gain_curve(X, y, "outlook", "entropy").alt
    assert "10 of 14 cases are right" in plots.confusion(stump, X, y).alt
    assert "outlook 100%" in plots.importance(stump).alt
    assert "entropy peaks at 1; Gini peaks at 0.5" in plots.impurity_curves().alt


@pytest.mark.slow
def test_a_forest_is_plotted_like_any_model(figures):
    X, y = datasets.iris()
    forest = trees.forest(X, y, n_trees=5)
    plots.importance(forest)
    assert [bar.get_width() for bar in figures[0].axes[0].patches] == forest.importance().tolist()
    assert "out-of-bag" in figures[0].axes[0].get_xlabel()
    assert "A slice" in plots.partition(forest, X, y).alt


@pytest.mark.slow
def test_users_text_is_literal():
    X, y = odd_text()
    tree = trees.grow(X, y)
    for picture, texts in [
        (plots.partition(tree, X, y), ODD_NAMES + ODD_CLASSES),
        (plots.gain_curve(X, y, ODD_NAMES[0]), ODD_NAMES[:1] + ODD_CLASSES),
        (plots.importance(tree), ODD_NAMES),
        (plots.confusion(tree, X, y), ODD_CLASSES),
    ]:
        with matplotlib.rc_context({"svg.fonttype": "none"}):
            written = set(ElementTree.fromstring(picture.render("svg")).itertext())
        assert set(texts) <= written


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda X, y: plots.cases(X, y, ["X1", "X9"]), "no attribute 'X9'"),
        (lambda X, y: plots.partition(trees.grow(X, y), X, y, ["X1", "X1"]), "two different"),
        (lambda X, y: plots.gain_curve(X.assign(X1=0), y, "X1"), "one value only"),
        (lambda X, y: plots.error_curve(trees.grow(X, y)), "trees.cart"),
        (lambda X, y: plots.error_curve(trees.cart(X, y), X), "must be a pair"),
        (lambda X, y: plots.importance(trees.naive_bayes(X, y)), "Expected a tree"),
        (lambda X, y: plots.impurity_curves("twoing"), "no impurity curve"),
    ],
)
def test_a_wrong_call_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call(*datasets.plane())


@pytest.mark.slow
def test_plotting_leaves_matplotlib_as_it_was():
    script = """
import sys, matplotlib, trees
before = matplotlib.rcParams.copy()
trees.plots.impurity_curves().html, trees.explore.split(*trees.datasets.weather())
assert dict.__eq__(before, matplotlib.rcParams) and "matplotlib.pyplot" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.slow
@pytest.mark.parametrize("letter", "iW")
def test_a_legend_stays_inside_its_picture(figures, letter):
    X, y = datasets.wine()
    plots.error_curve(trees.cart(X, y, folds=3), test=(X, y))
    plots.cases(X, y.astype(str).str[-1] + letter * 12)
    for fig in figures:
        fig.draw_without_rendering()
        assert fig.axes[0].get_legend().get_window_extent().x1 <= fig.bbox.x1


@pytest.mark.slow
def test_the_names_of_the_cost_lines_do_not_overlap():
    fig, ax = plots.figure(4.2, 3)
    draw_costs(ax, trees.grow(*datasets.credit()))
    fig.draw_without_rendering()
    boxes = [name.get_window_extent() for name in ax.texts]
    assert len(boxes) > 1 and all(box.count_overlaps(boxes) == 1 for box in boxes)


@pytest.mark.parametrize("table", ONE_QUICK)
def test_plots(table):
    check_every_plot(*TABLES[table]())


@pytest.mark.slow
def test_plots_of_a_large_table():
    check_every_plot(*datasets.waveform(20_000))
