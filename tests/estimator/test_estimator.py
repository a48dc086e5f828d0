"""The estimators: scikit-learn's contract, its tools, and the package's own guarantees."""

import inspect
import pickle

import joblib
import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.ensemble import AdaBoostClassifier, AdaBoostRegressor
from sklearn.exceptions import NotFittedError
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV, PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_estimator

import trees
from trees.estimator import CARTClassifier, CARTRegressor


class OnMeasurements(CARTClassifier):
    """Under the tag `categorical` the checks round their data. This gets it unrounded."""

    def __sklearn_tags__(self):
        tags = super().__sklearn_tags__()
        tags.input_tags.categorical = False
        return tags


def full(X, y, **options):
    return CARTClassifier(**{"n_min": 2, "alpha": 0} | options).fit(X, y)


def column(*values):
    return pd.DataFrame({"x": values})


@pytest.fixture(scope="module")
def loans():
    X, y = (part[:200] for part in trees.datasets.credit())
    return X.mask(np.random.RandomState(0).rand(*X.shape) < 0.05), y


@pytest.mark.slow
@pytest.mark.parametrize(
    "model",
    [CARTClassifier(), OnMeasurements(n_min=2, alpha=0.01), CARTRegressor(n_min=2, alpha=0.01)],
    ids=repr,
)
def test_scikit_learn_checks(model):
    # Weights are not repeated rows where n_min counts rows, or where rows are dealt into folds.
    unequal = {"check_sample_weight_equivalence_on_dense_data": "rows"} if model.n_min > 2 else {}
    results = check_estimator(model, on_skip=None, expected_failed_checks=unequal)
    assert len(results) > 40
    # That one runs only when SciPy is started in a special mode.
    assert {r["check_name"] for r in results if r["status"] != "passed"} <= {
        "check_array_api_input",
        *unequal,
    }


def test_it_has_every_option_of_grow_with_its_default():
    options = list(inspect.signature(trees.grow).parameters.values())[2:-1]  # not weights
    assert {p.name: p.default for p in options}.items() <= CARTClassifier().get_params().items()


@pytest.mark.parametrize(
    "options",
    [
        {"impurity": "entropy"},
        {"n_min": 40},
        {"min_leaf": 20},
        {"max_depth": 1},
        {"majority": 0.6},
        {"beta": 0.2},
        {"priors": {"cultivar_1": 0.1, "cultivar_2": 0.1, "cultivar_3": 0.8}},
        {"costs": {("cultivar_2", "cultivar_1"): 20}},
        {"oblique": True},
    ],
    ids=lambda options: next(iter(options)),
)
def test_options_reach_the_tree(options):
    X, y = trees.datasets.wine()
    tree = clone(CARTClassifier(alpha=0.005, **options)).fit(X, y).tree_
    assert tree == trees.grow(X, y, **options).prune(0.005) != trees.grow(X, y).prune(0.005)


@pytest.mark.slow
def test_cross_validation_chooses_by_default():
    X, y = trees.datasets.glass()
    found = []
    for how, se in [({}, 1), ({}, 0), ({"folds": 3, "seed": 4}, 1), ({"folds": X.index % 2}, 1)]:
        found.append(CARTClassifier(se=se, **how).fit(X, y).tree_)
        assert found[-1] == trees.cart(X, y, **how).select(se)
    assert len(set(found)) > 2


@pytest.mark.parametrize("rows", [1, 2, 3, 9])
def test_the_default_works_on_few_rows(rows):
    X, y = (part[:rows] for part in trees.datasets.weather())
    assert CARTClassifier().fit(X, y).predict_proba(X).sum(axis=1) == pytest.approx(1)


def test_fitted_attributes_follow_the_columns():
    X, y = trees.datasets.iris()
    X.insert(0, "code", [f"f{i}" for i in X.index])
    model = CARTClassifier().fit(X, y)
    assert list(model.feature_names_in_) == list(X) and model.n_features_in_ == 5
    assert list(model.classes_) == sorted(set(y))
    shares = dict(zip(X, model.feature_importances_, strict=True))
    assert shares == {"code": 0, **model.tree_.importance()}
    assert not hasattr(model.fit(X.to_numpy(), y), "feature_names_in_")


def test_nothing_is_known_before_fitting():
    with pytest.raises(NotFittedError):
        _ = CARTClassifier().feature_importances_


def test_columns_are_matched_by_name(loans):
    X, y = loans
    model = full(X, y)
    assert (model.predict(X.iloc[:, ::-1].assign(extra=1)) == model.predict(X)).all()
    asked = model.tree_.root.question.attribute
    with pytest.raises(ValueError, match=asked):
        model.predict(X.drop(columns=asked))


def test_search_in_two_threads_agrees_with_the_package(loans):
    X, y = loans
    fold = trees.make_folds(y, 3)
    X = X.assign(purpose=X["purpose"].mask(X.index == 7, "seen in one fold only"))
    before = X.copy()

    def accuracy(v, alpha):
        tree = trees.grow(X[fold != v], y[fold != v]).prune(alpha)
        return 1 - tree.error(X[fold == v], y[fold == v])

    expected = np.array([[accuracy(v, alpha) for v in range(3)] for alpha in (0, 0.03)])
    how = {"cv": PredefinedSplit(fold), "n_jobs": 2, "error_score": "raise"}
    grid = {"cartclassifier__alpha": [0, 0.03]}
    with joblib.parallel_config(backend="threading"):
        assert cross_val_score(CARTClassifier(alpha=0), X, y, **how) == pytest.approx(expected[0])
        search = GridSearchCV(make_pipeline(CARTClassifier()), grid, **how).fit(X, y)
    assert search.cv_results_["mean_test_score"] == pytest.approx(expected.mean(axis=1))
    pd.testing.assert_frame_equal(X, before)


@pytest.mark.parametrize("output", ["default", "pandas"])
def test_after_a_transformer(loans, output):
    X, y = loans
    fill = make_column_transformer((SimpleImputer(), ["age"]), ("passthrough", ["purpose"]))
    pipeline = make_pipeline(fill.set_output(transform=output), CARTClassifier(alpha=0)).fit(X, y)
    filled = X[["age", "purpose"]].fillna({"age": X["age"].mean()})
    assert (pipeline.predict(X) == trees.grow(filled, y).prune(0).predict(filled)).all()


@pytest.mark.slow
@pytest.mark.parametrize("scoring", ["roc_auc", "neg_log_loss", "f1_macro"])
def test_scorers(scoring):
    X, y = trees.datasets.votes()
    model = CARTClassifier(alpha=0.02)
    scores = cross_val_score(model, X, y, cv=2, scoring=scoring, error_score="raise")
    assert scores.min() > (-0.5 if scoring == "neg_log_loss" else 0.9)


@pytest.mark.parametrize("wrap", [list, np.array, pd.DataFrame])
@pytest.mark.parametrize(
    "values", [(0, 1e-7), (1, 1 + 1e-9), (1, np.nextafter(1, 2)), (-np.inf, np.inf), ("a", "b")]
)
def test_close_and_extreme_values_are_told_apart(values, wrap):
    X = wrap([[value] for value in values])
    assert list(full(X, ["p", "q"]).predict(X)) == ["p", "q"]


def test_a_list_keeps_its_numbers_beside_text():
    model = full([["k", 1], ["k", 2], ["k", 10], ["k", 11]], list("aabb"))
    assert model.tree_.root.question.threshold == 6
    assert list(model.predict([["k", 6], ["new", 6 + 1e-9]])) == ["a", "b"]


@pytest.mark.parametrize("dtype", [int, bool, float, str, "category", "Int64", "boolean"])
def test_classes_keep_their_values(dtype):
    X, y = column(1, 2, 3), pd.Series([1, 0, 0]).astype(dtype)
    model = full(X, y)
    assert repr(model.predict(X).tolist()) == repr(y.tolist())
    assert model.classes_.dtype == model.predict(X).dtype
    assert model.classes_[model.predict_proba(X).argmax(axis=1)].tolist() == y.tolist()
    assert model.score(X, y) == 1


@pytest.mark.parametrize(
    "X, y, options, leaves",
    [
        (column(0, 0, 0, 0, 1, 1, 1, 1), "aaaaaaab", {}, 1),
        ([[0, 0], [0, 1], [1, 0], [1, 1]], "abba", {}, 4),
        (column(*range(6)), "aabbaa", {}, 3),
        (column(*range(7)), "abbbbbb", {"n_min": 5}, 2),
        (column(1, 2), "aa", {}, 1),
        (column(1, 1), "ab", {}, 1),
        (column(*range(12)), "a" * 11 + "b", {"alpha": None}, 1),
    ],
)
def test_small_trees(X, y, options, leaves):
    assert full(X, list(y), **options).tree_.n_leaves == leaves


def test_an_unseen_category_goes_to_the_larger_child():
    model = pickle.loads(pickle.dumps(full(column("u", "v", "v"), list("abb"))))
    assert list(model.predict(column("w", None, "u"))) == ["b", "b", "a"]
    assert "unseen" in str(model.tree_.explain({"x": "w"}))


TEN, AB = column(*range(10)), pd.Series(list("ab" * 5), name="kind")


@pytest.mark.parametrize(
    "X, y, options, message",
    [
        (TEN, AB.mask(AB.index == 3), {}, "no value in rows 3"),
        (TEN[:0], AB[:0], {}, "no rows"),
        (TEN, AB[:9], {}, "10 rows but y has 9"),
        (TEN, AB[::-1], {}, "different indexes"),
        (TEN, AB[::-1].to_frame(), {}, "different indexes"),
        (TEN[["x", "x"]], AB, {}, "more than one column named 'x'"),
        (TEN, np.linspace(0, 1, 10), {}, "measurements"),
        (TEN, list("abcdefghij"), {}, "different value in every row"),
        (TEN.assign(kind=AB), AB, {}, "still in X"),
        (TEN, "kind", {}, "Pass the column itself"),
        (column(1, "a"), AB[:2], {}, "not all numbers"),
        ([[2**53], [2**53 + 1]], AB[:2], {}, "too large"),
        (TEN, AB, {"folds": 11}, "11 folds but only 10"),
        (TEN, AB, {"alpha": -1}, "alpha must be"),
        (TEN, AB, {"se": -1}, "se must be"),
        (TEN, AB, {"priors": {"a": 1}}, "miss the class 'b'"),
    ],
)
def test_bad_input_gets_the_message_of_the_package(X, y, options, message):
    with pytest.raises(ValueError, match=message):
        CARTClassifier(**options).fit(X, y)


def test_score_refuses_rows_that_do_not_belong_together():
    with pytest.raises(ValueError, match="different indexes"):
        full(TEN, AB).score(TEN, AB[::-1])


@pytest.mark.slow
def test_adaboost_gives_what_it_gives_on_scikit_learns_stumps():
    X, y = trees.datasets.waveform(200)
    stumps = CARTClassifier(max_depth=1, alpha=0), DecisionTreeClassifier(max_depth=1)
    ours, theirs = (AdaBoostClassifier(stump, n_estimators=10).fit(X, y) for stump in stumps)
    assert ours.estimator_errors_ == pytest.approx(theirs.estimator_errors_)


def test_the_regressor_is_the_tree_of_cart():
    X, y = trees.datasets.diabetes()
    weights = np.arange(len(y)) % 3
    model = CARTRegressor(min_leaf=10, folds=3).fit(X, y, weights)
    fit = trees.cart(X, y, 3, impurity="squared_error", min_leaf=10, weights=weights)
    assert model.tree_ == fit.tree and model.tree_.n_leaves > 1
    assert model.score(X, y) == pytest.approx(1 - fit.error(X, y) / y.var(ddof=0))
    boosted = AdaBoostRegressor(CARTRegressor(max_depth=3, alpha=0), n_estimators=5, random_state=0)
    assert boosted.fit(X, y).score(X, y) > model.score(X, y)


@pytest.mark.slow
def test_two_processes_give_what_one_gives():
    X, y = (part[:300] for part in trees.datasets.credit())
    X = X.mask(np.random.RandomState(0).rand(*X.shape) < 0.05)
    X.loc[7, "purpose"] = "seen in one fold only"
    grid = {"cartclassifier__alpha": [None, 0, 0.01], "cartclassifier__n_min": [5, 40]}

    def scores(n_jobs):
        how = {"cv": 3, "n_jobs": n_jobs, "error_score": "raise"}
        search = GridSearchCV(make_pipeline(CARTClassifier(folds=3)), grid, **how).fit(X, y)
        single = cross_val_score(CARTClassifier(), X, y, **how)
        return [*search.cv_results_["mean_test_score"], *single]

    alone = scores(1)
    assert scores(2) == alone and len(set(alone)) > 3


def test_only_a_column_that_was_left_out_gets_advice_on_converting_it():
    X = pd.DataFrame({"name": [f"n{k}" for k in range(30)], "place": range(30), "x": 1.5})
    y = [0] * 15 + [1] * 15
    for table, advised in [(X, [True, False]), (X.drop(columns="name"), [False])]:
        with pytest.warns(UserWarning) as told:
            CARTClassifier(alpha=0).fit(table, y)
        assert ["To use it, convert" in str(each.message) for each in told] == advised
