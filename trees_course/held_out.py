"""Cross-validation of any learner, for the lessons and their exercises."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

import trees
from trees.data.arrays import Bools, Ints
from trees.learners.validation import each_fold


@dataclass(frozen=True, eq=False)
class HeldOut:
    """What a cross-validation found."""

    models: list[Any]  # models[v] was trained without fold v
    wrong: Bools  # for each case, whether the model that did not see it misclassifies it

    @property
    def error(self) -> float:
        return float(self.wrong.mean())

    @property
    def se(self) -> float:
        return (self.error * (1 - self.error) / len(self.wrong)) ** 0.5


def cross_validate(
    learn: Callable[..., Any], X: pd.DataFrame, y: pd.Series, folds: int | Ints = 10, **options: Any
) -> HeldOut:
    """Cross-validate `learn(X, y, **options)` on a number of folds, or on a fold for each case."""
    fold = trees.make_folds(y, folds) if isinstance(folds, int) else folds
    models = []
    wrong = np.zeros(len(y), dtype=bool)
    for model, held_out in each_fold(fold, lambda rows: learn(X[rows], y[rows], **options)):
        models.append(model)
        wrong[held_out] = model.predict(X[held_out]) != y[held_out]
    return HeldOut(models, wrong)
