"""The figures and exercises of 16_in_practice."""

from collections.abc import Mapping, Sequence
from functools import partial
from operator import eq, ge, le, lt, ne
from typing import Any

import numpy as np
import pandas as pd

from trees import datasets
from trees.data.arrays import Floats
from trees.datasets.shipped import Table
from trees.display.palette import ACCENT, FAINT, INK, MUTED, tint
from trees.display.picture import Picture
from trees.exercises.checking import Choice, Exercise, FunctionExercise
from trees.plots.canvas import BLUE, figure, key
from trees_course.panels import Panels


def bicycles() -> Table:
    """The hours of 2011, with plain names. The index is the week, from Monday to Sunday."""
    X, y = datasets.bikes()
    names = {"day": "day", "hr": "hour", "workingday": "working day", "weathersit": "weather"}
    names |= {"temp": "temperature", "hum": "humidity", "windspeed": "wind"}
    week = pd.Index((X["day"] + 4) // 7, name="week")
    X = X[list(names)].rename(columns=names).astype({"day": float})
    X["hour and kind of day"] = X["hour"] + 24 * X["working day"]
    return X.set_axis(week), y.set_axis(week)


def one_week(rented: pd.Series, predicted: pd.Series) -> Picture:
    """The rentals in each hour from Monday to Sunday, and their predictions."""
    fig, ax = figure(7, 3)
    ax.fill_between(range(len(rented)), rented, step="mid", color=FAINT, label="rented")
    ax.plot(predicted.to_numpy(), color=ACCENT, label="predicted")
    ax.set_xticks(range(12, 168, 24), ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"])
    ax.set(ylabel="bicycles in an hour", xlim=(0, 167), ylim=(0, 660))
    key(ax)
    return Picture.of(fig, "A week of rentals, hour by hour. The predictions follow them closely.")


def differences(found: Mapping[str, pd.DataFrame]) -> Picture:
    """A panel for each table, with each pair's difference in error and two standard errors."""
    panels = Panels(found, 3.3, 3.6)
    for ax, pairs in zip(panels.axes, found.values(), strict=True):
        for row, (mean, se) in enumerate(pairs.to_numpy()):
            fill = BLUE if abs(mean) > 2 * se else "white"
            ax.errorbar(mean, row, xerr=2 * se, fmt="o", ms=8, capsize=4, color=BLUE, mfc=fill)
        ax.axvline(0, color=INK, lw=1)
        ax.set_yticks(range(len(pairs)), pairs.index.str.replace(" − ", "\n− "))
        ax.set(xlim=(-0.17, 0.17), ylim=(len(pairs) - 0.5, -0.5))
        ax.set_xlabel("difference ± 2 SE\n(below 0: trees better)")
    return panels.picture("Each difference in error, with two standard errors on each side.")


def simulated(truth: str, n: int, seed: int) -> Table:
    """Ten attributes from -1 to 1. The class follows "a sum" of all, or "rules" on two."""
    x = np.random.RandomState(seed).uniform(-1, 1, (n, 10))
    y = {"a sum": x.sum(axis=1) > 0, "rules": (x[:, 0] > 0.4) == (x[:, 1] > 0)}[truth]
    return pd.DataFrame(x).add_prefix("X"), pd.Series(y.astype(int))


def regions(models: Mapping[str, Mapping[str, Any]]) -> Picture:
    """A row for each simulated problem: new cases by class, and each model's errors in black."""
    panels = Panels([name for fitted in models.values() for name in fitted], 1.9, 2.1, len(models))
    axes = iter(panels.axes)
    for truth, fitted in models.items():
        X, y = simulated(truth, 3000, seed=100)
        x = X.to_numpy()
        u, v = (x[:, :2] if truth == "rules" else x.reshape(-1, 2, 5).sum(axis=2) / 3).T
        for model, ax in zip(fitted.values(), axes, strict=False):
            wrong = model.predict(X) != y
            ax.scatter(u, v, s=22, c=[tint(j, 0.4) for j in y], lw=0)
            ax.scatter(u[wrong], v[wrong], s=5, c=INK, lw=0)
            ax.set(xticks=[], yticks=[], xlim=(-1, 1), ylim=(-1, 1))
            ax.set_xlabel(f"{truth}: error {wrong.mean():.2f}")
    return panels.picture("The errors of five methods on two simulated problems.")


def dependence(found: Mapping[str, Floats], last_day: int) -> Picture:
    """A result of scikit-learn's `partial_dependence` on the day, and where training ended."""
    fig, ax = figure(6.4, 3)
    ax.step(found["grid_values"][0], found["average"][0], color=BLUE, lw=2, label="boosting")
    ax.axvline(last_day, color=MUTED, ls="--", label="last day of training")
    ax.set(xlabel="day of the year", ylabel="mean prediction", ylim=(100, 220))
    key(ax)
    return Picture.of(fig, "The mean prediction rises in spring, and is constant after training.")


def nearest_customer() -> Exercise:
    customers = pd.DataFrame({"age": [60, 40, 32], "amount": [2000, 2400, 4200]}, list("ABC"))
    apart = customers - [30, 2100]
    raw, scaled = ((apart / sd).abs().sum(axis=1).idxmin() for sd in (1, [10, 1000]))
    return Exercise(
        [raw, scaled],
        "Add the two absolute differences. To scale, divide each difference first.",
        [
            ([raw, raw], "Divide the differences in age by 10, and those in amount by 1,000."),
            ([raw, "C"], "C is nearest in age, but the amount still counts after scaling."),
        ],
        "Without scaling, the amount alone decides.",
    )


def noise(seed: int = 0) -> Table:
    """100 cases in two equal classes, and 1,000 attributes that say nothing about them."""
    x = np.random.RandomState(seed).randn(100, 1000)
    return pd.DataFrame(x), pd.Series([0, 1] * 50)


def selection_inside_the_folds() -> Exercise:
    from sklearn.feature_selection import SelectKBest
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import cross_val_score
    from sklearn.pipeline import make_pipeline

    X, y = noise()
    inside = cross_val_score(make_pipeline(SelectKBest(k=20), LogisticRegression()), X, y)
    outside = cross_val_score(LogisticRegression(), SelectKBest(k=20).fit_transform(X, y), y)
    return Exercise(
        float(1 - inside.mean()),
        "Make one pipeline of the selection and the model, and give it all 1,000 attributes.",
        [
            (float(1 - outside.mean()), "The held-out cases still help to choose the attributes."),
            (float(inside.mean()), "That is the accuracy. The error is 1 minus the accuracy."),
        ],
        "It is near 0.5, as it must be when there is nothing to learn.",
        decimals=2,
    )


def paired_difference() -> Exercise:
    d = pd.Series([1] * 6 + [-1] * 10 + [0] * 184)
    se = float(d.var(ddof=0) / len(d)) ** 0.5
    unpaired = (0.15 * 0.85 / 200 + 0.17 * 0.83 / 200) ** 0.5
    return Exercise(
        [float(d.mean()), se],
        "There are 6 values of +1, 10 of -1, and 184 zeros. The SE is the root of variance / 200.",
        [
            ([-d.mean(), se], "Subtract in the other order: the forest has fewer errors."),
            ([d.mean(), d.std(ddof=0)], "Divide the variance by the number of cases first."),
            ([d.mean(), unpaired], "That treats the errors as independent. Use the differences."),
        ],
        "The difference is only one standard error, so these cases do not show which is better.",
        decimals=3,
    )


def _split(weeks: Sequence[int], week: int, learn: Any = lt, test: Any = eq) -> list[list[int]]:
    return [np.flatnonzero(side(np.array(weeks), week)).tolist() for side in (learn, test)]


def write_split() -> Exercise:
    return FunctionExercise(
        _split,
        "Learn from the rows of earlier weeks, and test on the rows of this week.",
        [
            (partial(_split, learn=ne), "Later weeks are the future: do not learn from them."),
            (partial(_split, learn=le), "The test week must not be among the training rows."),
            (partial(_split, test=ge), "Test on this week only, and not on the later ones."),
        ],
        "A list of such pairs can be the `cv` of GridSearchCV.",
        trials=[([1, 1, 2, 3, 3, 4], 3), ([5, 2, 4, 2, 3, 4], 4)],
    )


def columns_that_leak() -> Exercise:
    return Exercise(
        {"A", "C", "E"},
        "Take the row of next Friday at noon. Which of its values do you know on Sunday night?",
        [
            ({"A", "C"}, "For next Friday, yesterday is next Thursday."),
            ({"A", "E"}, "The mean of the whole year contains the hours that you forecast."),
            ({"A", "C", "D", "E"}, "Holidays are in the calendar long before they come."),
            ({"A", "B", "C", "E"}, "Seven days before any hour of next week is already past."),
        ],
        "Whether a column leaks depends on when the prediction is made.",
    )


EXERCISES = {
    "16.1": nearest_customer,
    "16.2": selection_inside_the_folds,
    "16.3": paired_difference,
    "16.4": write_split,
    "16.5": columns_that_leak,
}

RECAP = {
    "16.A": Choice(
        "c",
        a="A threshold moves with the units, so the tree divides the cases as before.",
        b="Each of its trees divides the cases as before.",
        c="That attribute now decides almost the whole distance.",
    ),
    "16.B": Choice(
        "b",
        a="A difference of one standard error often arises by chance.",
        b="Choose by something else, such as which model people can read.",
        c="The true difference could still be 0.03. The cases are too few to tell.",
    ),
    "16.C": Choice(
        "a",
        a="The test must be like the use: a new patient has no rows in the training set.",
        b="The model could then recognise a patient from their other visits.",
        c="The other visits of that patient would still be in the training set.",
    ),
    "16.D": Choice(
        "c",
        a="The column is filled in for the test rows too, so it helps there just as much.",
        b="An honest attribute can be important too. Importance only says where to look.",
        c="No calculation can answer that. You must know how the table was made.",
    ),
}
