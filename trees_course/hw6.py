"""Homework 6: a study of the German credit table."""

from dataclasses import dataclass
from functools import lru_cache
from math import sqrt
from typing import Any

import numpy as np
import pandas as pd

import trees
from trees.exercises.checking import Exercise
from trees.homework.tasks import Function, Parts, Random, Trial
from trees.model.assignment import assignment
from trees_course.samples import fold_seed, labels

COSTS = {("bad", "good"): 5, ("good", "bad"): 1}  # as published with the table
N_MIN = 20
SWAPPED = "The keys of costs are (true, predicted). You have swapped them."
UNCOSTED = "That is the error rate. Weight each error by its cost."
TRAINING = "That is measured on the training set. Use the test set."
SETTINGS = "Check the settings: folds=hw.folds and n_min=20."

# The order of the values settles ties between splits, so each id's answers depend on it.
TIE_ORDER = {
    "checking_status": ["overdrawn", "no account", "0 to 200", "200+ or salary"],
    "credit_history": [
        "critical/other banks",
        "all paid here",
        "paying on time",
        "none or all paid",
        "paid late",
    ],
    "purpose": [
        "retraining",
        "radio/tv",
        "repairs",
        "used car",
        "other",
        "business",
        "furniture",
        "appliances",
        "vacation",
        "new car",
    ],
    "savings_status": ["under 100", "100 to 500", "none/unknown", "500 to 1000", "1000 or more"],
    "employment": ["1 to 4 years", "4 to 7 years", "under 1 year", "7 years or more", "unemployed"],
    "personal_status": [
        "single man/non-single woman",
        "divorced man",
        "single woman",
        "married/widowed man",
    ],
    "property_magnitude": ["savings/insurance", "car/other", "real estate", "none/unknown"],
    "housing": ["own", "rent", "for free"],
    "job": [
        "manager/self-employed",
        "skilled",
        "jobless/unskilled non-resident",
        "unskilled resident",
    ],
    "foreign_worker": ["yes", "no"],
}


@dataclass(frozen=True, eq=False)
class Given:
    """A student's share of the loans. Each is equal only to itself, so that fits can be cached."""

    X: pd.DataFrame
    y: pd.Series
    X_test: pd.DataFrame
    y_test: pd.Series
    folds: np.ndarray
    costs: dict[tuple[str, str], int]


def loans() -> tuple[pd.DataFrame, pd.Series]:
    """The credit table, with Hofmann's codes 1, 2, 3... for its ranges."""
    X, y = trees.datasets.credit()
    for name in X.select_dtypes("category"):
        X[name] = X[name].cat.codes.astype("int64") + 1
    X["installment_commitment"] = 5 - X["installment_commitment"]  # 1 is the highest share
    return X.astype({name: pd.CategoricalDtype(order) for name, order in TIE_ORDER.items()}), y


def tables(random: Random) -> Given:
    X, y = loans()
    order, n = random.permutation(len(y)), int(random.randint(650, 751))
    train, test = np.sort(order[:n]), np.sort(order[n:])
    return Given(
        X=X.iloc[train],
        y=y.iloc[train],
        X_test=X.iloc[test],
        y_test=y.iloc[test],
        folds=trees.make_folds(y.iloc[train], 5, fold_seed(random)),
        costs=dict(COSTS),
    )


def baseline(given: Given) -> Parts:
    n, bad = len(given.y_test), int((given.y_test == "bad").sum())
    error, accuracy = bad / n, "That is the accuracy. Count the errors."
    parts = {
        "errors": Exercise(bad, "Accepting every loan is wrong for each bad test loan."),
        "error": Exercise(error, "Divide by the number of test loans.", [(1 - error, accuracy)]),
        "SE": Exercise(sqrt(error * (1 - error) / n), "Use √(R(1 − R)/N)."),
        "cost of accepting all": Exercise(
            5 * error, "Each bad loan costs 5. Give the mean per loan.", [(error, UNCOSTED)]
        ),
        "cost of refusing all": Exercise(
            1 - error, "Each good loan costs 1.", [(5 * (1 - error), SWAPPED)]
        ),
    }
    return Parts(parts, "A tree is useful only if it does better than these.")


def largest(given: Given) -> Parts:
    fit = _fit(given)
    t_1 = fit.t_max.prune(0)
    errors = {
        "R": t_1.risk,
        "R_cv": float(fit.errors[0]),
        "R_ts": t_1.error(given.X_test, given.y_test),
    }
    names = {"R": "training", "R_cv": "cross-validated", "R_ts": "test"}
    mistakes = [(errors[key], f"That is the {name} error.") for key, name in names.items()]
    t_max = "That is T_max. T_1 lacks the splits that do not lower the training error."
    parts = {"leaves": Exercise(t_1.n_leaves, SETTINGS, [(fit.t_max.n_leaves, t_max)])}
    return Parts(parts | {key: Exercise(e, SETTINGS, mistakes) for key, e in errors.items()})


def chosen(given: Given) -> Parts:
    fit = _fit(given)
    least, test = fit.select(se=0), (given.X_test, given.y_test)
    minimum = "That is the tree with the least error. The 1-SE rule may take a smaller one."
    parts = {
        "least-error leaves": Exercise(least.n_leaves, f"Use fit.select(se=0). {SETTINGS}"),
        "1-SE leaves": Exercise(fit.tree.n_leaves, SETTINGS, [(least.n_leaves, minimum)]),
        "R_cv": Exercise(float(fit.errors[fit.row()]), SETTINGS, [(fit.errors.min(), minimum)]),
        "confusion": Exercise(
            (matrix := fit.confusion(*test).to_numpy()).tolist(),
            "Give the rows [[bad as bad, bad as good], [good as bad, good as good]].",
            [
                (matrix.T.tolist(), "Each row is a true class, and each column a predicted one."),
                (fit.confusion(given.X, given.y).to_numpy().tolist(), TRAINING),
            ],
        ),
    }
    return Parts(parts)


def with_costs(given: Given) -> Parts:
    def cost(fit: trees.Fit) -> Exercise:
        right, swapped, error = _costs(fit.confusion(given.X_test, given.y_test), COSTS)
        training = _costs(fit.confusion(given.X, given.y), COSTS)[0]
        mistakes = [(swapped, SWAPPED), (error, UNCOSTED), (training, TRAINING)]
        return Exercise(right, f"Use the 1-SE tree. {SETTINGS}", mistakes)

    careful = _fit(given, costed=True)
    refused = int((careful.predict(given.X_test) == "bad").sum())
    parts = {
        "cost before": cost(_fit(given)),
        "cost after": cost(careful),
        "refused": Exercise(refused, "Count the test loans that the new tree calls bad."),
    }
    return Parts(parts)


def cost_trial(random: Random) -> Trial:
    true, predicted = (labels(random, 12, "abc") for _ in range(2))
    costs = {("a", "b"): int(random.randint(2, 9)), ("c", "a"): int(random.randint(2, 9))}
    return (true, predicted, costs), *_costs(
        pd.crosstab(np.array(true), np.array(predicted)), costs
    )


@lru_cache(maxsize=4)
def _fit(given: Given, costed: bool = False) -> trees.Fit:
    costs = COSTS if costed else None
    return trees.cart(given.X, given.y, given.folds, n_min=N_MIN, costs=costs)


def _costs(confusion: pd.DataFrame, costs: dict[Any, int]) -> list[float]:
    """The mean cost, the same with the costs read backwards, and the error rate."""
    classes = tuple(sorted({*confusion.index, *confusion.columns, *(j for p in costs for j in p)}))
    shares = confusion.reindex(index=classes, columns=classes, fill_value=0).to_numpy()
    matrix = assignment(classes, costs=costs).cost_matrix(len(classes))
    return [float((shares * m).sum() / shares.sum()) for m in (matrix, matrix.T, matrix > 0)]


TASKS = {
    "6.1": baseline,
    "6.2": largest,
    "6.3": chosen,
    "6.4": lambda _: Function(
        cost_trial,
        "A right prediction costs 0, and an error that is not in costs costs 1.",
        [SWAPPED, UNCOSTED],
    ),
    "6.5": with_costs,
}
