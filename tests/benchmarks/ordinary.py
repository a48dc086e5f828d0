"""Our speed on tables with categories, scales and missing values. See docs/speed.md.

Name sections to run only those: forests, single, boosting, small, scaling, saving.
scikit-learn gets one-hot columns, made before its clock starts.
"""

import os

os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "TQDM_DISABLE": "1"}

import tempfile
from copy import deepcopy
from functools import partial
from pathlib import Path

import pandas as pd
from peers_timed import in_turns, run_sections, seconds, sklearn_tree
from sklearn import ensemble
from survey import survey

import trees
from trees import datasets

NUMBER = {"impurity": "squared_error"}
SINGLE = ["grow", "id3", "c45", "c50", "one_rule", "prism", "naive_bayes"]


def bikes():
    X, y = datasets.bikes()
    return X[["mnth", "hr", "workingday", "weathersit", "temp", "hum", "windspeed"]], y


def fits(work, learn, peer, X, y, name="scikit-learn", **options):
    theirs = partial(peer.fit, pd.get_dummies(X), y)
    in_turns(work, partial(learn, X, y, **options), theirs, name)


def forests():
    peer = ensemble.RandomForestClassifier(oob_score=True, random_state=0)
    for name, table in {
        "credit": datasets.credit(),
        "votes, with missing values": datasets.votes(),
        "wine": datasets.wine(),
        "digits, 8,000 × 24": datasets.digits(8000, noise_bits=17),
        "waveform, 10,000 × 21": datasets.waveform(10_000),
        "full survey, four classes": survey(5000, 4, missing=0),
        "full survey": survey(5000, missing=0),
        "survey": survey(5000),
    }.items():
        fits(f"Forest, {name}", trees.forest, peer, *table)
    X, y = survey(5000)
    fits("The same, with `surrogates=True`", trees.forest, peer, X, y, surrogates=True)
    jobs = partial(trees.forest(X, y).predict, X), partial(peer.predict, pd.get_dummies(X))
    in_turns("Forest, predicting the survey", *jobs)
    peer = ensemble.RandomForestRegressor(max_features=1 / 3, oob_score=True, random_state=0)
    for name, table in {"full survey": survey(5000, 0, missing=0), "bikes": bikes()}.items():
        fits(f"Regression forest, {name}", trees.forest, peer, *table, **NUMBER)


def single():
    fits("`grow`, credit", trees.grow, sklearn_tree(), *datasets.credit())
    fits("`grow`, survey of 50,000", trees.grow, sklearn_tree(), *survey(50_000))
    for name in SINGLE:
        fits(f"`{name}`, survey", getattr(trees, name), sklearn_tree(), *survey(5000))


def boosting():
    for work, table, kind, options in [
        ("waveform, 8,000 × 21", datasets.waveform(8000), "Classifier", {}),
        ("full survey", survey(5000, missing=0), "Classifier", {}),
        ("bikes", bikes(), "Regressor", {"loss": "squared_error"}),
        ("diabetes", datasets.diabetes(), "Regressor", {"loss": "squared_error"}),
    ]:
        for name, how in [("GradientBoosting", {}), ("HistGradientBoosting", {"max_depth": 3})]:
            peer = getattr(ensemble, name + kind)(**how)
            fits(f"Boosting, {work}", trees.gradient_boosting, peer, *table, f"`{name}`", **options)


def predict_once(models, X):
    next(models).predict(X)


def small():
    """Boosting on the tables that students have. The peer takes no missing values."""
    for name, (X, y) in {
        "glass": datasets.glass(),
        "survey of 150, six classes": survey(150, 6),
        "survey of 600, six classes": survey(600, 6),
        "digits, 3,000 rows": datasets.digits(3000),
        "credit": datasets.credit(),
        "votes": datasets.votes(),
        "survey of 300": survey(300),
        "its first four columns": (survey(300)[0].iloc[:, :4], survey(300)[1]),
    }.items():
        numbers, peer = pd.get_dummies(X).fillna(0), ensemble.GradientBoostingClassifier()
        jobs = partial(trees.gradient_boosting, X, y), partial(peer.fit, numbers, y)
        in_turns(f"Boosting, {name}", *jobs)
        model, theirs = trees.gradient_boosting(X, y), partial(peer.predict, numbers)
        fresh = [deepcopy(model) for _ in range(3)]
        in_turns("The same, first prediction", partial(predict_once, iter(fresh), X), theirs)
        in_turns("The same, later ones", partial(model.predict, X), theirs)


def scaling():
    small, large = survey(2000), survey(20_000)
    for name in [*SINGLE, "cart", "forest", "gradient_boosting"]:
        jobs = (partial(getattr(trees, name), *table) for table in (large, small))
        in_turns(f"`{name}`, survey of 20,000", *jobs, "our 2,000", runs=2)


def saving():
    with tempfile.TemporaryDirectory() as folder:
        for file in (Path(folder) / "forest.json", Path(folder) / "forest.json.gz"):
            save = seconds(partial(trees.forest(*survey(10_000)).save, file), 1)
            load, size = seconds(partial(trees.load, file), 1), file.stat().st_size / 1e6
            print(f"{file.name}: {size:.1f} MB, saved in {save:.1f} s, loaded in {load:.1f} s")


if __name__ == "__main__":
    run_sections(forests, single, boosting, small, scaling, saving)
