"""Access to the stored results of rpart, Weka and C5.0."""

import json
import os
import warnings
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import trees

FOLDER = Path(os.environ.get("TREES_REFERENCE", Path(__file__).parents[1] / "reference"))
SHIPPED_AS = {"vote": "votes", "regression_diabetes": "diabetes"}
PARTS_OF_CREDIT = {  # the class comes last
    "credit_nominal": "checking_status credit_history savings_status housing class",
    "credit_job": "purpose credit_amount employment property_magnitude age own_telephone job",
}


@cache
def results(learner):
    return json.loads((FOLDER / f"{learner}.json").read_text())


def cases(learner, *lists):
    """The stored cases, as parameters for a test."""
    return [
        pytest.param(case, id=f"{name}-{i}-{case['dataset']}")
        for name in lists
        for i, case in enumerate(results(learner)[name])
    ]


def table(name):
    """X and y of a table, as the peers saw it."""
    columns = PARTS_OF_CREDIT.get(name, "").split()
    file = FOLDER / "data" / f"{'credit_g' if columns else name}.csv"
    if not file.exists():
        file = trees.datasets.path(SHIPPED_AS.get(name, name))
    data = pd.read_csv(file, keep_default_na=False, na_values=[""])
    data = data[columns or data.columns]
    return data.iloc[:, :-1], data.iloc[:, -1]


def assert_predictions(model, X, expected):
    """`expected` holds positions among the classes, and None where a tie decides."""
    found = [model.classes.index(label) for label in model.predict(X)]
    assert [None if e is None else f for f, e in zip(found, expected, strict=True)] == expected


def beside_c50(name, kind, repeats, **options):
    """On C5.0's own folds: our cross-validated error less its error, and our size over its size."""
    (X, y), theirs, wrong, sizes = table(name), results("c50")[name], 0, []
    for digits in theirs["folds"][:repeats]:
        folds = np.array(list(digits))
        for fold in np.unique(folds):
            model = trees.c50(X[folds != fold], y[folds != fold], **options)
            with warnings.catch_warnings(action="ignore"):  # a rare value may be in one fold only
                wrong += np.sum(model.predict(X[folds == fold]) != y[folds == fold])
            sizes.append(len(model.rules()) if "size" in theirs[kind] else np.nan)
    error, size = wrong / repeats / len(y), np.mean(sizes)
    return error - theirs[kind]["error"], size / theirs[kind].get("size", 1)
