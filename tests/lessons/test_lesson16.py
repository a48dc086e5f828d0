"""Lesson 16's checkers, and its conclusions with other seeds and other weeks."""

import pandas as pd
import pytest
from checkers import accepts, names_the_mistake, refuses_variants
from lesson_text import cells, solution
from sklearn.base import clone
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

import trees
from trees.estimator import BoostingClassifier, CARTClassifier
from trees_course import bike_hire, lesson16
from trees_course.lesson10 import LOANS

pytestmark = pytest.mark.filterwarnings("ignore:Column .* holds")

test_right_answers = accepts(
    [("16.1", ["A", "B"]), ("16.3", [-0.02, 0.02]), ("16.3", [-0.02, 0.01995])]
)

test_mistakes = names_the_mistake(
    [
        ("16.1", ["A", "A"], "Divide"),
        ("16.1", ["A", "C"], "still counts"),
        ("16.2", 0.22, "still help"),
        ("16.3", [0.02, 0.02], "other order"),
        ("16.3", [-0.02, 0.282], "number of cases"),
        ("16.3", [-0.02, 0.037], "independent"),
        ("16.5", {"A", "C"}, "Thursday"),
        ("16.5", {"A", "E"}, "whole year"),
    ]
)

test_split = refuses_variants(
    "16.4",
    solution("16.4").partition("print(")[0],
    [("w < week", "w <= week"), ("w < week", "w != week"), ("w == week", "w >= week")],
)


def run(scope, name, until="\0", edit=("", "")):
    """Run the lesson's cell with this id, as far as the text `until`, after one replacement."""
    (source,) = ("".join(cell["source"]) for cell in cells(16) if cell["id"] == name)
    assert edit[0] in source
    exec(source.partition(until)[0].replace(*edit), scope)


@pytest.fixture
def lesson():
    """The lesson's own methods and functions, with nothing fitted."""
    scope = {"clone": clone}
    run(scope, "colleague", until="shuffled =")
    run(scope, "pipeline")
    run(scope, "methods")
    run(scope, "errors", until="wrong = {name: mistakes")
    run(scope, "careless-errors", until="found =")
    run(scope, "differences", until="lesson16.")
    return scope


def test_a_week_runs_from_monday_to_sunday():
    hours, _ = lesson16.bicycles()
    weekday = trees.datasets.bikes()[0]["weekday"].set_axis(hours.index)
    assert weekday.loc[37].unique().tolist() == [1, 2, 3, 4, 5, 6, 0]


def test_it_rained_on_the_quiet_thursday_evening():
    hours, rented = (part.loc[37] for part in lesson16.bicycles())
    at_five = hours[hours["hour"] == 17].assign(rented=rented[hours["hour"] == 17])
    thursday = at_five.iloc[3]
    assert "rain" in thursday["weather"] and thursday["rented"] == at_five["rented"].min()


def test_the_naive_forecast_has_the_report_s_errors_in_other_weeks(lesson):
    run(lesson, "fit-weeks", until="weeks =")
    run(lesson, "on-the-future", until="results =")
    errors = []
    for first in 23, 24, 25:
        weeks = list(range(first, 53, 4))
        naive = pd.concat(lesson["recent_mean"](lesson["rented"], lesson["slot"], w) for w in weeks)
        errors.append(round(((naive - lesson["rented"].loc[weeks]) ** 2).mean() ** 0.5))
    assert (min(errors), max(errors)) == (60, 68)


def test_selection_outside_the_folds_finds_a_pattern_in_other_noise():
    X, y = lesson16.noise(seed=1)
    outside = cross_val_score(LogisticRegression(), SelectKBest(k=20).fit_transform(X, y), y)
    inside = cross_val_score(make_pipeline(SelectKBest(k=20), LogisticRegression()), X, y)
    assert outside.mean() > 0.7 and inside.mean() == pytest.approx(0.5, abs=0.12)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("table", "rival", "careless"),
    [
        ("wine", "neighbours", "neighbours, not scaled"),
        ("glass", "logistic", "logistic, no splines"),
    ],
)
def test_preparation_matters_on_other_folds(lesson, table, rival, careless):
    both = {"good": lesson["methods"][rival], "poor": lesson["careless"][careless]}
    errors = lesson["mistakes"](*lesson["tables"][table], both, seed=1).mean()
    assert errors["poor"] > errors["good"] + 0.07


@pytest.mark.slow
def test_other_folds_take_away_the_forest_s_lead_and_the_tree_s_luck(lesson):
    methods = {name: m for name, m in lesson["methods"].items() if name != "boosting"}
    wine, glass = (lesson["mistakes"](*lesson["tables"][t], methods, 1) for t in ("wine", "glass"))
    for rival in "logistic", "neighbours":
        lead, loss = glass[rival] - glass["forest"], wine["tree"] - wine[rival]
        assert 0 < lead.mean() < 2 * lead.sem() and loss.mean() > 2 * loss.sem()


@pytest.mark.slow
def test_the_standard_error_is_below_the_spread_over_new_tables(lesson):
    two = {"tree": CARTClassifier(alpha=0.01), "neighbours": KNeighborsClassifier()}
    wrong = [lesson["mistakes"](*lesson16.simulated("rules", 100, s), two) for s in range(20)]
    d = pd.DataFrame([w["tree"] - w["neighbours"] for w in wrong]).T
    assert d.mean().std() > 1.15 * d.sem().mean()


@pytest.mark.slow
@pytest.mark.parametrize("truth", ["a sum", "rules"])
def test_who_wins_the_simulated_problems_and_why(lesson, truth):
    (X, y), (new, true) = lesson16.simulated(truth, 300, 1), lesson16.simulated(truth, 2000, 2)

    def error(name, columns=X.columns):
        return 1 - clone(lesson["methods"][name]).fit(X[columns], y).score(new[columns], true)

    ours = [error(name) for name in ("tree", "forest", "boosting")]
    if truth == "a sum":
        assert error("logistic") < min(ours) - 0.03
        stumps = BoostingClassifier(n_trees=300, learning_rate=0.4, max_depth=1).fit(X, y)
        closed = (ours[2] - 1 + stumps.score(new, true)) / (ours[2] - error("logistic"))
        assert 0.35 < closed < 0.7
    else:
        assert min(error("logistic"), error("neighbours")) > max(ours) + 0.1
        assert error("neighbours", ["X0", "X1"]) < 0.06


@pytest.mark.slow
def test_the_project_s_code_takes_an_untidy_file(lesson, tmp_path, monkeypatch):
    table = trees.read_table(LOANS, quiet=True).head(150)
    table["class"] = ["rare"] * 3 + [None] + table.pop("outcome").tolist()[4:]
    monkeypatch.chdir(tmp_path)
    table.rename(columns={"loan": "id"}).to_csv("my_table.csv", index=False)
    (project,) = (text for cell in cells(16) if "my_table" in (text := "".join(cell["source"])))
    shown = []
    exec(project.split("```")[1].removeprefix("python"), lesson | {"display": shown.append})
    errors, differences, by_class = shown
    assert errors.between(0.15, 0.5).all() and (differences["SE"] > 0).all()
    assert (by_class.loc["rare"] > 0.5).all()


@pytest.mark.slow
def test_both_leaks_flatter_the_bicycles_in_other_weeks(lesson):
    run(lesson, "colleague", until="print(", edit=("random_state=0", "random_state=1"))
    run(lesson, "fit-weeks", edit=("range(22, 51, 4)", "range(23, 52, 4)"))
    run(lesson, "on-the-future", until="bike_hire.")
    run(lesson, "without-leak", until="bike_hire.")
    true = lesson["rented"].loc[lesson["weeks"]]
    told = bike_hire.compare(lesson["results"], true, against="boosting")
    assert told["RMSE"]["boosting"] > 1.2 * told["RMSE"]["boosting, shuffled hours"]
    assert abs(told["difference"]["Poisson"]) < 2 * told["SE"]["Poisson"]
    fair = bike_hire.compare(lesson["fair"], true, against="naive")
    assert (fair["difference"] >= -fair["SE"]).all()
    assert fair["RMSE"]["boosting"] > 1.1 * told["RMSE"]["boosting"]
