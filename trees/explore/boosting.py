"""Gradient boosting, round by round, at one learning rate after another."""

import warnings
from dataclasses import replace
from functools import cache, partial
from typing import Any

import numpy as np

from trees.api.folds import pair
from trees.api.gradient_boosting import FOR_NUMBERS, gradient_boosting
from trees.data.sample import Sums, encode
from trees.data.words import plural, word
from trees.explore import choices
from trees.explore.branches import TreePanel
from trees.explore.controls import slider
from trees.explore.explorer import Explorer, View
from trees.explore.panels import ErrorCurves, Slice
from trees.model.gradient_boosted import GradientBoosted
from trees.model.grow_options import SQUARED_ERROR
from trees.model.tree import Tree

ROUNDS = [1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700]
RATES = [0.01, 0.03, 0.1, 0.3, 1]


class Boosting(Explorer):
    """Add rounds of gradient boosting, and change its learning rate; watch the fit and the errors.

    Controls: `n_trees`, up to the option of that name, and `learning_rate`. The test error comes
    from `test=(X, y)`, or else from a third of the cases, held out. The other options are those of
    `trees.gradient_boosting`. `.model` is the model so far, and `.tree` its last tree.
    """

    def __init__(
        self, X: Any, y: Any, attributes: Any = None, test: Any = None, **options: Any
    ) -> None:
        regression = options.get("loss") == SQUARED_ERROR
        given = encode(X, y, options.pop("weights", None), regression, FOR_NUMBERS)
        table, values, cases = choices.plain(X, y, impurity=SQUARED_ERROR if regression else "gini")
        self.weights = given.each_weight
        if test is None:
            out = choices.left_out(cases, len(cases) // 3, options.get("seed", 0))
            if not out.any():
                raise ValueError("There are too few cases to hold some out. Pass test=(X, y).")
            self.test = table[out], values[out], self.weights[out]
            table, values, self.weights = table[~out], values[~out], self.weights[~out]
        else:
            self.test = pair(test)
        self.training = table, values
        rate = options.pop("learning_rate", 0.1)
        self._boost = partial(gradient_boosting, table, values, weights=self.weights, **options)
        self._fit = cache(self._at)
        model = self._fit(rate)[0]
        learnt = model.schema.encode(table, list(model.schema.position), values)
        self.slice = Slice(learnt, table, attributes, y)
        sizes = [size for size in ROUNDS if size < model.rounds] + [model.rounds]
        self.n_trees = slider("Rounds", [(str(k), k) for k in sizes], min(10, model.rounds))
        rates = [(word(value), value) for value in sorted({*RATES, rate})]
        self.learning_rate = slider("Learning rate", rates, rate)
        self.start(self.n_trees, self.learning_rate)

    def view(self) -> View:
        k, (whole, curves) = self.n_trees.value, self._fit(self.learning_rate.value)
        self.model = model = whole.first(k)
        best, rounds = int(curves.honest.argmin()), plural(k, "round")
        own, honest, least = (
            model.error_text(error * (error > 1e-20 * curves.own[0]))  # not 3e-34
            for error in (curves.own[k - 1], curves.honest[k - 1], curves.honest[best])
        )
        sentence = (
            f"After {rounds} at a learning rate of {self.learning_rate.label}, the training "
            f"{curves.kind} is {own} and the test {curves.kind} is {honest}. At this rate the "
            f"test {curves.kind} is lowest, {least}, after {plural(best + 1, 'round')}."
        )
        whose = f", for {word(model.classes[-1])}" if model.classes else ""
        last = TreePanel(_tidied(model), f"The tree of round {k}{whose}", aside=True)
        fit = self.slice.of(model.predict(self.slice.grid), rounds)
        return View(model.trees[-1], sentence, [fit], [curves.at(k), last])

    def _at(self, rate: float) -> tuple[GradientBoosted, ErrorCurves]:
        model, y = self._boost(learning_rate=rate), self.training[1]
        with warnings.catch_warnings(action="ignore"):  # training may miss a rare category
            own, honest = model.errors(*self.training, self.weights), model.errors(*self.test)
        constant = y.var() if model.is_regression else 1 - y.value_counts(normalize=True).max()
        rounds = np.arange(1, model.rounds + 1)  # the constant's error keeps the axis still
        return model, ErrorCurves(
            "Number of rounds", rounds, own, honest, "test", model, top=constant
        )


def _tidied(model: GradientBoosted) -> Tree:
    """The last tree, with 0 for what is mere rounding beside the first residuals, as -8e-18 is."""
    tree = model.trees[-1]
    least = 1e-12 * model.trees[0].root.error ** 0.5
    labels = np.where(abs(tree.labels) > least, tree.labels, 0)
    counts = np.where(abs(tree.counts) > Sums(0, least, least**2), tree.counts, 0)
    return replace(tree, labels=labels, counts=counts, gains=tree.gains * (tree.gains > least**2))
