"""Homework 5: 1R, Naive Bayes and PRISM."""

from types import SimpleNamespace as Given
from typing import Any

import pandas as pd

import trees
from trees.exercises.checking import Exercise
from trees.exercises.closeness import AnyOf
from trees.homework.tasks import Function, Parts, Random, Trial
from trees_course.samples import TRIPS, labels, trips

HITS = "That counts the cases that the rules get right. Count the others."


def tables(random: Random) -> Given:
    """Trips on which PRISM's first rule takes two or three steps, each with one best condition."""
    while True:
        X, y = trips(random, int(random.randint(20, 27)), 4)
        steps = trees.prism(X, y).steps(1)
        best = steps[steps["best"]]
        tie_free = len(steps.merge(best, on=["step", "p", "t"])) == len(best)
        if tie_free and 2 <= len(best) <= 3 and best["p/t"].iloc[-1] == 1:
            break
    case = {name: str(random.choice(values)) for name, values in TRIPS.items()}
    return Given(X=X, y=y, case=case, loads=_loads(random))


def _loads(random: Random) -> pd.DataFrame:
    """Distinct even values, whose intervals do not depend on how class ties are settled."""
    while True:
        values = sorted((2 * random.permutation(40)[:16] + 10).tolist())
        late = pd.Series(random.choice(["no", "yes"], 16))
        X = pd.DataFrame({"passengers": values})
        cuts = _cuts(X, late)
        if len(cuts) >= 2 and cuts == _cuts(X, late == "no"):
            return X.assign(late=late)


def one_rule(X: pd.DataFrame, y: pd.Series) -> Parts:
    errors = trees.one_rule(X, y).errors
    hint = "Give each value its majority class, and add up the cases of the other class."
    parts = {name: Exercise(n, hint, [(len(y) - n, HITS)]) for name, n in errors.items()}
    fewest = AnyOf(list(errors.index[errors == errors.min()]))
    parts["best"] = Exercise(fewest, "1R keeps the attribute with fewest errors.")
    return Parts(parts)


def intervals(X: pd.DataFrame, y: pd.Series) -> Parts:
    mistakes = [
        (_cuts(X, y, 1), "That cuts at every change of class. An interval needs 3 of one class.")
    ]
    hint = "Cut when one class has 3 cases and the next case has another; then merge intervals."
    errors = int(trees.one_rule(X, y).errors.iloc[0])
    count = "Count the cases that are not of their interval's majority class."
    parts = {
        "cuts": Exercise(_cuts(X, y), hint, mistakes),
        "errors": Exercise(errors, count, [(len(y) - errors, HITS)]),
    }
    return Parts(parts)


def bayes(given: Given) -> Parts:
    smoothed, raw = (
        trees.naive_bayes(given.X, given.y, smoothing).explain(given.case).table
        for smoothing in (1, 0)
    )
    assert smoothed is not None and raw is not None
    unsmoothed = "That has no smoothing. Add 1 to every count, and to the total for each value."
    parts = {}
    for label in "no", "yes":
        prior, score = smoothed[label][["prior", "product"]].tolist()
        mistakes = [
            (raw[label]["product"], unsmoothed),
            (score / prior, "Multiply by the class's prior too."),
            (score / prior * raw[label]["prior"], "Smooth the class counts as well."),
        ]
        hint = "Multiply the prior by P(value | class) for each of the four attributes."
        parts[label] = Exercise(score, hint, mistakes)
    mistakes = [
        (raw["yes"]["probability"], unsmoothed),
        (parts["yes"].right, "That is the score. Divide it by the sum of the two scores."),
    ]
    hint = "Scale the two scores so that they add up to 1."
    parts["P(yes)"] = Exercise(smoothed["yes"]["probability"], hint, mistakes)
    return Parts(parts)


def covering(given: Given) -> Parts:
    model = trees.prism(given.X, given.y)
    steps = model.steps(1).query("best")
    parts = {
        "conditions": Exercise(
            [_pair(condition) for condition in steps["condition"]],
            "At each step take the highest p/t. If several are equal, take the largest p.",
        ),
        "p and t": Exercise(
            steps[["p", "t"]].to_numpy().tolist(),
            "Count only the trips that meet every condition so far: p of class no, t in all.",
            [(steps[["t", "p"]].to_numpy().tolist(), "Give p first, then t.")],
        ),
    }
    return Parts(parts, "PRISM would now remove these trips, and cover the rest of the class.")


def errors_trial(random: Random) -> Trial:
    n = int(random.randint(8, 15))
    values, drawn = labels(random, n, "uvw"), labels(random, n)
    errors = int(trees.one_rule(pd.DataFrame({"x": values}), drawn).errors.iloc[0])
    return (values, drawn), errors, n - errors


def condition_trial(random: Random) -> Trial:
    X, y = trips(random, int(random.randint(7, 12)), 3)
    target = str(random.choice(["no", "yes"]))
    first = trees.prism(X, y != target).steps(1).query("step == 1")  # False sorts first

    def best(*columns: str) -> AnyOf:
        rows = first.nlargest(1, list(columns), keep="all")
        return AnyOf([_pair(condition) for condition in rows["condition"]])

    return (X, y, target), best("p/t", "p"), best("p"), best("p/t")


def _cuts(X: pd.DataFrame, y: pd.Series, min_bucket: int = 3) -> list[Any]:
    """The thresholds of 1R, as whole numbers or text so that the checker allows no rounding."""
    question = trees.one_rule(X, y, min_bucket).root.question
    cuts = question.thresholds if question else ()
    return [int(cut) if cut == int(cut) else str(cut) for cut in cuts]


def _pair(condition: Any) -> tuple[str, str]:
    return condition.attribute, condition.values[0]


def _lecture_humidity(_: Given) -> Parts:
    X, y = trees.datasets.weather_numeric()
    return intervals(X[["humidity"]], y)


TASKS = {
    "5.1a": lambda _: one_rule(*trees.datasets.weather()),
    "5.1b": lambda given: one_rule(given.X, given.y),
    "5.2a": _lecture_humidity,
    "5.2b": lambda given: intervals(given.loads[["passengers"]], given.loads["late"]),
    "5.3": lambda _: Function(
        errors_trial,
        "There may be more than two classes: every case outside its value's majority is an error.",
        [HITS],
    ),
    "5.4": bayes,
    "5.5": covering,
    "5.6": lambda _: Function(
        condition_trial,
        "Compare every value of every attribute, first by p/t and then by p.",
        [
            "That takes the largest p. Compare p/t first.",
            "Among conditions with the same p/t, take the one with the largest p.",
        ],
    ),
}
