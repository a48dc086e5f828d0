"""Naive Bayes: the tables, and the product for one case."""

from collections.abc import Iterator
from functools import partial
from math import exp, log10, pi, prod, sqrt
from typing import Any

import numpy as np
import pandas as pd

from trees.api.bayes import naive_bayes
from trees.data.arrays import Floats
from trees.data.columns import Column
from trees.data.sample import Sample
from trees.data.words import title, word
from trees.model.bayes import NaiveBayes
from trees.solutions import board
from trees.solutions.board import Solution, enough, formula, fraction, inline, precise, up_to
from trees.solutions.problem import class_heads, small_sample, statement

DEVIATION = r"\sqrt{\frac{\sum (x - \mu)^2}{n - 1}}"


def by_naive_bayes(X: Any, y: Any, case: Any = None, smoothing: float = 1) -> Solution:
    cases, model = small_sample(X, y), naive_bayes(X, y, smoothing)
    plan = "Each probability is a count divided by a total."
    if smoothing:
        plan += f" We smooth by adding {smoothing:g} to every count, for the priors too."
    if cases.schema.with_missing:
        plan += " Missing values are not counted."
    priors = _shares(cases.counts[:, None], model.table.iloc[0].to_numpy()[:, None], smoothing)
    steps = [plan, "### Priors", board.table(class_heads(cases), [[row[0] for row in priors]])]
    for column in cases.columns:
        steps.append(f"### Attribute {board.name(column.name)}")
        if column.name not in model.attributes:
            steps.append("It cannot tell the classes apart, so it is skipped.")
        elif column.values:
            steps += _frequencies(model, cases, column, smoothing)
        else:
            steps += _normal(model, cases, column)
    if case is not None:
        steps += _classify(model, case)
    return Solution("Naive Bayes", statement(X, cases, model), tuple(steps), model)


def _shares(counts: np.ndarray, shares: np.ndarray, smoothing: float) -> list[list[str]]:
    """For each count, its smoothed share of its column's total, written out."""

    def share(count: float, total: float, result: float) -> str:
        if smoothing:
            above = f"{count} + {smoothing:.10g}"
            written = fraction(above, f"{total} + {len(counts) * smoothing:.10g}")
        else:
            written = fraction(count, total) if total else fraction(1, len(counts))
        return inline(written, precise(result))

    totals = counts.sum(axis=0)
    return [list(map(share, row, totals, ps)) for row, ps in zip(counts, shares, strict=True)]


def _parameters(model: NaiveBayes, column: Column, *rows: str) -> np.ndarray:
    return model.table.loc[[(title(column.name), row) for row in rows]].to_numpy()


def _frequencies(model: NaiveBayes, cases: Sample, column: Column, smoothing: float) -> list[str]:
    codes, counts = cases.by_value(column.name)
    values = [column.value(code) for code in codes]
    shares = _shares(counts, _parameters(model, column, *map(word, values)), smoothing)
    rows = ([board.value(v), *row] for v, row in zip(values, shares, strict=True))
    return [
        "The probability of each value, given the class:",
        board.table(["Value", *class_heads(cases)], rows),
    ]


def _normal(model: NaiveBayes, cases: Sample, column: Column) -> Iterator[str]:
    x = cases[column.name]
    if column.kind != "numeric" or np.isinf(x).any():
        raise ValueError(
            f"A mean of {column.name!r} cannot be worked by hand, since it holds dates, times or "
            "infinite values. Turn them into plain numbers, or drop the column."
        )
    yield r"In each class it is normal, with mean $\mu$ and standard deviation $\sigma$."
    means, sds = _parameters(model, column, "mean", "sd")
    for j, (label, mean, sd) in enumerate(zip(model.classes, means, sds, strict=True)):
        own = x[(cases.y == j) & ~np.isnan(x)]
        start = f"Class {board.value(label)} has"
        if not len(own):
            own, start = x[~np.isnan(x)], f"{start} only missing values, so we use"
        yield f"{start} the values {board.listed(map(word, own))}."
        yield from _mean_and_sd(own, np.unique(x[~np.isnan(x)]), mean, sd)


def _mean_and_sd(own: Floats, known: Floats, mean: float, sd: float) -> Iterator[str]:
    """One class's two formulas. The mean gets the decimals that show three digits of the sd."""
    n, decimals = len(own), 2 - int(log10(sd) // 1)
    digits = min(max(3, 1 + decimals + int(log10(abs(mean) or 1) // 1)), 15)
    yield formula(r"\mu", fraction(up_to(digits + 2, own.sum()), n), up_to(digits, mean))
    if own.min() < own.max():
        (squares,) = enough(lambda total: sqrt(total / (n - 1)), [((own - mean) ** 2).sum()], sd)
        root = rf"\sqrt{{{fraction(squares, f'{n} - 1')}}}"
        yield formula(r"\sigma", DEVIATION, root, precise(sd))
    else:
        steps = len(known) - 1
        (span,) = enough(lambda span: span / (6 * steps), [np.ptp(known)], sd)
        yield r"They do not vary, so $\sigma$ is a sixth of the mean step between all values."
        yield formula(r"\sigma", fraction(span, rf"6 \times {steps}"), precise(sd))


def _classify(model: NaiveBayes, case: Any) -> Iterator[str]:
    explanation = model.explain(case)
    assert explanation.table is not None
    flat = not hasattr(case, "keys") and np.ndim(case) == 1
    frame = model.schema.frame([case] if flat else case)
    cells = {a: frame[a].tolist()[0] for a in model.attributes}
    yield "### The new case"
    yield "A number from above has more digits here if the result needs them."
    if cells:
        yield board.table([*map(board.name, cells)], [[*map(board.value, cells.values())]])
    for attribute, cell in cells.items():
        row = f"{title(attribute)} = {word(cell)}"
        if row not in explanation.table.index:
            why = "is missing" if pd.isna(cell) else "was not seen in training"
            yield f"The value of {board.name(attribute)} {why}, so it is skipped."
        elif not model.schema[attribute].values:
            yield from _densities(model, attribute, float(cell), explanation.table.loc[row])
    *factors, products, probabilities = explanation.table.to_numpy()
    yield "Multiply the prior of each class by the factor of each value."
    for label, own, product in zip(model.classes, np.transpose(factors), products, strict=True):
        written = r" \times ".join(enough(lambda *each: prod(each), own, product))
        yield f"Class {board.value(label)}: {inline(written, precise(product))}"
    if products.sum() > 0:
        yield "Divide each product by their sum, to get the probability of the class."
    elif np.transpose(factors).all(axis=1).any():
        yield "The products are too small to print, so they are compared by their logarithms."
    else:
        yield "Every product is 0. The classes with the fewest zero factors compete on the others."
    for j, (label, p) in enumerate(zip(model.classes, probabilities, strict=True)):
        share = [_share(products, j, p)] if products.sum() > 0 else []
        yield f"Class {board.value(label)}: {inline(*share, precise(p))}"
    tie = np.isclose(probabilities, probabilities.max(), rtol=1e-11, atol=0).sum() > 1
    why = "the first of the classes that tie" if tie else "the most probable class"
    yield f"**Prediction.** We predict {board.value(explanation.prediction)}, {why}."


def _share(products: Floats, j: int, probability: float) -> str:
    """Product j over the sum of them all."""
    texts = enough(lambda *each: each[j] / sum(each), products.tolist(), probability)
    return fraction(texts[j], " + ".join(texts))


def _density(x: float, mean: float, sd: float) -> float:
    z = (x - mean) / sd
    return exp(-z * z / 2) / (sd * sqrt(2 * pi))


def _densities(model: NaiveBayes, attribute: Any, x: float, densities: Any) -> Iterator[str]:
    means, sds = _parameters(model, model.schema[attribute], "mean", "sd")
    for label, mean, sd, density in zip(model.classes, means, sds, densities, strict=True):
        mu, sigma = enough(partial(_density, x), [mean, sd], density)
        distance = f"{up_to(15, x)} - {mu}".replace("- -", "+ ")
        power = fraction(f"({distance})^2", rf"2 \times ({sigma})^2")
        height = fraction(1, sigma + r" \sqrt{2 \pi}")
        yield f"The factor of {board.name(attribute)} for class {board.value(label)} is the density"
        yield formula(rf"{height} \exp\left(-{power}\right)", precise(density))
