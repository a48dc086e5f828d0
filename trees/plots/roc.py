"""How well a classifier's probabilities rank the cases: the ROC curve and the area under it."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from trees.data.arrays import Bools, Floats
from trees.data.words import class_name, some
from trees.display.palette import ACCENT, GREY, INK, colour
from trees.display.picture import Picture
from trees.model.assignment import assignment, leading
from trees.model.base import Model
from trees.plots.canvas import BLUE, MOST_IN_KEY, classifier, figure, footnote, key, literal

RATES = ["false positive rate", "true positive rate"]


def roc(model: Any, X: Any, y: Any, positive: Any = None, costs: Any = None) -> Picture:
    """The ROC curve on these cases, its area, and a star where the model's decisions lie.

    positive  the class to detect. By default the second of two; of more, each against the rest
    costs     {(true, predicted): cost}, to star the decisions that these costs would choose
    """
    model = classifier(model, "An ROC curve")
    cases = model.read_judged(X, y)
    probabilities = model._probabilities(cases)
    if costs is None:
        decided = model._labels(cases)
    else:
        decided = leading(-probabilities @ assignment(model.classes, costs=costs).costs)
    several = positive is None and len(model.classes) > 2
    positives = _present(model, cases.y) if several else [_position(model, positive)]

    fig, ax = figure(5, 5 if several else 4.6)
    ax.plot([0, 1], [0, 1], ls="--", color=GREY, lw=1)
    curves, names, findings = [], [], []
    for j in positives:
        name, is_positive = class_name(model.classes[j]), _is_positive(model, cases.y, j)
        table = _corners(probabilities, j, is_positive)
        point = (decided[~is_positive] == j).mean(), (decided[is_positive] == j).mean()
        curves.append(_draw(ax, table, point, colour(j) if several else None))
        names.append(f"{literal(name, 24)}, area {_area(table):.3f}")
        findings.append(
            f"With {name} as the positive class, the area is {_area(table):.3f}; the decisions "
            f"have a false positive rate of {point[0]:.3f} and a true positive rate of "
            f"{point[1]:.3f}."
        )
    ax.set(xlabel="False positive rate", ylabel="True positive rate")
    ax.set(xlim=(-0.02, 1.02), ylim=(-0.02, 1.02))
    key(ax, curves, names if several else [f"Positive: {names[0]}"])
    whose = "the model's own decisions" if costs is None else "the decisions at these costs"
    notes = [f"★ marks {whose}. Dashed: guessing.", *["Each class against the rest."] * several]
    footnote(fig, notes)
    return Picture.of(fig, " ".join(["ROC curve.", *findings]))


def roc_table(model: Any, X: Any, y: Any, positive: Any = None) -> pd.DataFrame:
    """The corners of the ROC curve: the two rates when p(positive) >= threshold means positive."""
    model = classifier(model, "An ROC curve")
    cases = model.read_judged(X, y)
    j = _position(model, positive)
    return _corners(model._probabilities(cases), j, _is_positive(model, cases.y, j))


def roc_area(model: Any, X: Any, y: Any, positive: Any = None) -> float:
    """AUC: the chance that a positive case is ranked above a negative one. A tie counts half."""
    return _area(roc_table(model, X, y, positive))


def _corners(probabilities: Floats, j: int, is_positive: Bools) -> pd.DataFrame:
    """Lower the threshold step by step. Cases with one probability cross it together."""
    # Odds rank as probabilities do, but stay apart where the probabilities round to 1.
    with np.errstate(divide="ignore", over="ignore"):
        odds = probabilities[:, j] / np.delete(probabilities, j, axis=1).sum(axis=1)
    order = np.argsort(-odds)
    odds, is_positive = odds[order], is_positive[order]
    last = np.append(odds[1:] < odds[:-1] * (1 - 1e-11), True)  # 1/3 and 2/6 may round apart
    table = {"threshold": np.append(np.inf, probabilities[order, j][last])}
    for name, among in zip(RATES, (~is_positive, is_positive), strict=True):
        table[name] = np.append(0, among.cumsum()[last]) / among.sum()
    return pd.DataFrame(table)


def _area(table: pd.DataFrame) -> float:
    x, y = table[RATES].to_numpy().T
    return float(np.diff(x) @ (y[:-1] + y[1:]) / 2)


def _draw(ax: Axes, table: pd.DataFrame, point: Any, shade: str | None) -> Any:
    """Draw a curve and its star: in a class's colour among others, or alone over its area."""
    x, y = table[RATES].to_numpy().T
    if shade is None:
        ax.fill_between(x, y, color=BLUE, alpha=0.1, lw=0)
    (curve,) = ax.plot(x, y, color=shade or BLUE, lw=2, marker="o" if len(x) < 30 else "", ms=4)
    ax.plot(*point, "*", ms=17, color=shade or ACCENT, mec=INK, mew=0.6, zorder=4, clip_on=False)
    return curve


def _position(model: Model, positive: Any) -> int:
    """Where the positive class is among the model's classes."""
    if positive is None and len(model.classes) <= 2:
        return len(model.classes) - 1
    if positive not in model.classes:
        raise ValueError(
            f"positive must name the class to detect, one of {some(model.classes, 10)}, "
            f"not {positive!r}."
        )
    return model.classes.index(positive)


def _present(model: Model, true: Any) -> list[int]:
    """The classes that each get a curve: those that the cases have."""
    present = np.intersect1d(true, range(len(model.classes))).tolist()
    if len(present) > MOST_IN_KEY:
        raise ValueError(
            f"{len(present)} curves, one for each class, would hide each other. "
            f"Choose a class, as in positive={model.classes[0]!r}."
        )
    return present or [0]


def _is_positive(model: Model, true: Any, j: int) -> Bools:
    is_positive = true == j
    if is_positive.all() or not is_positive.any():
        how_many = "every" if is_positive.all() else "no"
        raise ValueError(
            f"An ROC curve needs positive and negative cases, but {how_many} case in y has "
            f"the class {model.classes[j]!r}. Pass cases of both kinds."
        )
    return is_positive
