"""Every option of every learner, crossed with every method of its model."""

import inspect
import pickle

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import trees

random = np.random.RandomState(0)
X = pd.DataFrame(random.normal(size=(70, 2)), columns=["u", "v"])
NUMBERS = X.u + X.v + random.normal(size=70) / 4
CLASSES = pd.Series(np.select([NUMBERS > 1.2, NUMBERS > 0], ["rare", "high"], "low"))
X["kind"] = np.where(NUMBERS + random.normal(size=70) > 0, random.choice(list("ab"), 70), "c")
X = X.mask(random.rand(70, 3) < 0.06)
WEIGHTS = random.rand(70) * (random.rand(70) > 0.1)

GROWTH = {
    "impurity": ["entropy", "twoing", "misclassification", trees.gini, "squared_error"],
    "n_min": [12],
    "max_depth": [0, 2],
    "majority": [0.7],
    "beta": [0.05],
    "priors": [{"high": 0.2, "low": 0.2, "rare": 0.6}],
    "costs": [{("rare", "high"): 6}],
    "surrogates": [True, False],
    "oblique": [True],
    "min_leaf": [6],
    "weights": [WEIGHTS],
}
OPTIONS = {
    trees.grow: GROWTH,
    trees.cart: GROWTH | {"folds": [X.index % 2], "seed": [1], "test": [(X, CLASSES)]},
    trees.forest: GROWTH | {"n_trees": [1], "n_attributes": [2, "all"], "seed": [1]},
    trees.gradient_boosting: {
        "n_trees": [1],
        "learning_rate": [2],
        "max_depth": [0, None],
        "min_leaf": [6],
        "loss": ["squared_error"],
        "subsample": [0.5],
        "seed": [1],
        "weights": [WEIGHTS],
    },
    trees.id3: {"score": ["gain_ratio", "gini"]},
    trees.c45: {"prune": [False], "confidence": [0.01], "min_cases": [6]},
    trees.c50: {"rules": [True], "trials": [3], "confidence": [0.01], "min_cases": [6]},
    trees.one_rule: {"min_bucket": [9]},
    trees.prism: {},
    trees.naive_bayes: {"smoothing": [0]},
}
SMALL = {trees.cart: {"folds": 2}, trees.forest: {"n_trees": 2}}
SMALL[trees.gradient_boosting] = {"n_trees": 2}
ARGUMENTS = {
    **dict.fromkeys(["predict", "predict_proba", "apply"], lambda y: [X]),
    **dict.fromkeys(["error", "errors", "losses", "confusion"], lambda y: [X, y]),
    **dict.fromkeys(["first", "node", "collapse"], lambda y: [1]),
    "explain": lambda y: [X.iloc[3]],
    "prune": lambda y: [0.02],
}
FOR_CLASSES = {"predict_proba", "confusion", "relabel"}


def settings():
    """Each option alone. The forest and boosting, with their many methods, are in the quick run."""
    for learn, options in OPTIONS.items():
        marks = [] if learn in (trees.forest, trees.gradient_boosting) else [pytest.mark.slow]
        yield pytest.param(learn, {}, id=learn.__name__, marks=marks)
        for name, values in options.items():
            for k, value in enumerate(values):
                yield pytest.param(
                    learn, {name: value}, id=f"{learn.__name__}-{name}{k}", marks=marks
                )


def results(model, y):
    """What each public method and property gives, as text. `steps` needs the training rows."""
    found = {"repr": repr(model)}
    for name in dir(type(model)):
        if name.startswith("_") or (model.is_regression and name in FOR_CLASSES):
            continue
        if name == "steps" or not inspect.ismethod(member := getattr(model, name)):
            continue
        needed = [p for p in inspect.signature(member).parameters.values() if p.default is p.empty]
        if name in ARGUMENTS or not needed:
            result = member(*ARGUMENTS.get(name, lambda y: [])(y))
            found[name] = repr(list(result) if inspect.isgenerator(result) else result)
    return {name: text for name, text in found.items() if " at 0x" not in text}


def check(learn, options, path):
    y = NUMBERS if "squared_error" in (options.get("impurity"), options.get("loss")) else CLASSES
    model = learn(X, y, **SMALL.get(learn, {}) | options)
    found = results(model, y)
    assert found.keys() > {"predict", "error", "explain"}
    assert model.explain(X.iloc[3]).prediction == approx(model.predict(X)[3])
    if not model.is_regression:
        assert model.predict_proba(X).sum(axis=1) == approx(1)
        assert model.error(X, y) == approx(1 - np.trace(model.confusion(X, y)) / len(y))
    model.save(path)
    assert results(trees.load(path), y) == found == results(pickle.loads(pickle.dumps(model)), y)


def test_no_option_is_missing_from_the_sweep():
    for learn, options in OPTIONS.items():
        assert set(inspect.signature(learn).parameters) - {"X", "y", "options"} <= set(options)


@pytest.mark.parametrize("learn, options", list(settings()))
def test_every_method_works_and_survives_saving(learn, options, tmp_path):
    check(learn, options, tmp_path / "model.json")


@pytest.mark.slow
@pytest.mark.parametrize("learn", [learn for learn in OPTIONS if len(OPTIONS[learn]) > 1])
def test_the_same_under_several_options_at_once(learn, tmp_path):
    for random in map(np.random.RandomState, range(6)):
        chosen = {
            k: v[random.randint(len(v))] for k, v in OPTIONS[learn].items() if random.rand() < 0.5
        }
        if chosen.get("impurity") == "squared_error":
            for name in ("majority", "priors", "costs", "oblique", "test"):
                chosen.pop(name, None)
        check(learn, chosen, tmp_path / "model.json")
