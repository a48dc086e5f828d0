"""What every model can do: predict, measure its error and explain itself."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from trees.data.arrays import Floats, ReadOnly
from trees.data.frames import case_weights
from trees.data.sample import Sample, Schema
from trees.data.words import figure, some, word
from trees.model.assignment import assignment, leading


@dataclass(frozen=True, eq=False, repr=False)
class Explanation:
    """Why a model gave one case its prediction: a sentence for each step."""

    steps: tuple[str, ...]
    prediction: Any
    probabilities: dict[Any, float]
    path: tuple[int, ...] = ()  # the numbers of the tree nodes that the case visited
    table: pd.DataFrame | None = None  # the calculation, where there is arithmetic to check

    def __repr__(self) -> str:
        prediction = word(self.prediction) if self.probabilities else figure(self.prediction)
        return "\n".join([*self.steps, f"Prediction: {prediction}"])


class Model(ReadOnly):
    """A subclass gives its trees or its attributes; probabilities or labels; and reasons."""

    schema: Schema

    @property
    def classes(self) -> tuple[Any, ...]:
        """The classes, in sorted order."""
        return self.schema.classes

    @cached_property
    def attributes(self) -> tuple[Hashable, ...]:
        """The columns that a prediction may read."""
        used = self.optional.union(*(tree.questions.names for tree in self._trees()))
        return tuple(column.name for column in self.schema.columns if column.name in used)

    @cached_property
    def optional(self) -> frozenset[Hashable]:
        """The attributes that new cases may lack, since only surrogates read them."""
        found = frozenset().union(*(tree.surrogates.questions.names for tree in self._trees()))
        return found.difference(*(tree.questions.names for tree in self._trees()))

    @property
    def is_regression(self) -> bool:
        """Whether the model predicts a number. It then has no classes."""
        return self.schema.is_regression

    @property
    def notes(self) -> list[str]:
        """What a display of the model has to mention."""
        notes = []
        if left_out := some(self.schema.left_out, 10):
            notes.append(f"Left out as an identifier (most values are different): {left_out}.")
        if used := some(name for name in self.schema.numbering if name in self.attributes):
            notes.append(f"The model uses {used}, which may only number the rows. If so, drop it.")
        return notes

    def predict(self, X: Any) -> np.ndarray:
        """The class of each row of X or, for regression, its number."""
        labels = self._labels(self.read(X))
        if self.is_regression:
            return labels
        plain = {type(label) for label in self.classes} in ({int}, {float}, {bool})
        return pd.Series(self.classes, dtype=None if plain else object).to_numpy().take(labels)

    def predict_proba(self, X: Any) -> Floats:
        """The probability of each class (in the order of `classes`) for each row of X."""
        self.need_classes("predict_proba")
        return self._probabilities(self.read(X))

    def error(self, X: Any, y: Any, weights: Any = None) -> float:
        """The share of these cases that the model gets wrong, or the mean squared error."""
        cases = self.read_judged(X, y, weights)
        losses = assignment(self.classes).case_losses(cases.y, self._labels(cases))
        return float(np.average(losses, weights=cases.weights))

    def confusion(self, X: Any, y: Any) -> pd.DataFrame:
        """How many cases of each true class (row) are given each class (column)."""
        self.need_classes("confusion")
        cases, n = self.read_judged(X, y), len(self.classes)
        cells = np.bincount(cases.y * n + self._labels(cases), minlength=(n + 1) * n)
        true = pd.Index([*self.classes, "(other)"], name="true", tupleize_cols=False)
        table = pd.DataFrame(cells.reshape(-1, n), true, true[:n].rename("predicted"))
        return table if table.iloc[-1].any() else table.iloc[:-1]

    def explain(self, case: Any) -> Explanation:
        """How the model classifies one case, given as a row such as X.iloc[0], or a dict."""
        flat = not isinstance(case, pd.Series | Mapping) and np.ndim(case) == 1
        table = self.schema.frame([case] if flat else case)
        if len(table) != 1:
            raise ValueError(f"explain takes one case, not {len(table)}. Pass X.iloc[0].")
        cases = self.schema.encode(table, self.attributes, optional=self.optional)
        cells = dict.fromkeys(self.attributes)
        cells |= {name: table[name].tolist()[0] for name in cells if name in table}
        label, reasons = self._labels(cases)[0].item(), self._reasons(cases, cells)
        if self.is_regression:
            return Explanation(prediction=label, probabilities={}, **reasons)
        shares = dict(zip(self.classes, self._probabilities(cases)[0].tolist(), strict=True))
        return Explanation(prediction=self.classes[label], probabilities=shares, **reasons)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the model to a JSON file, which `trees.load` reads."""
        from trees.saving import save

        save(self, path)

    def read(self, X: Any, y: Any = None) -> Sample:
        """New cases, encoded for this model, with a warning if it never saw their categories."""
        cases = self.schema.encode(X, self.attributes, y, self.optional)
        cases.warn_of_unseen(X, (name for name in self.attributes if name not in self.optional))
        return cases

    def read_judged(self, X: Any, y: Any, weights: Any = None) -> Sample:
        """The same for cases whose true values are to judge the model."""
        if y is None:
            raise ValueError("y must hold the true value for each row of X, not None.")
        cases = self.read(X, y)
        rows = X if isinstance(X, pd.DataFrame) else cases
        return cases.with_weights(case_weights(weights, rows))

    def error_text(self, error: float) -> str:
        """An error rate to three decimals, or a mean squared error to four figures."""
        return figure(error) if self.is_regression else f"{error:.3f}"

    def need_classes(self, what: str) -> None:
        if self.is_regression:
            raise ValueError(f"{what} needs classes, but this model predicts a number.")

    def _trees(self) -> Sequence[Any]:
        return ()

    def _probabilities(self, cases: Sample) -> Floats:
        raise NotImplementedError

    def _labels(self, cases: Sample) -> Any:
        """The position of each case's predicted class or, for regression, its number."""
        return leading(self._probabilities(cases))

    def _reasons(self, case: Sample, cells: dict[Hashable, Any]) -> dict[str, Any]:
        """The `steps` of one case's Explanation, and its `path` or `table` if it has one."""
        raise NotImplementedError
