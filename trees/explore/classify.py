"""One case on its way down a tree."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from trees.api.cart import grow
from trees.data.sample import Sample
from trees.data.words import class_name, figure, title, word
from trees.explore.branches import TreePanel
from trees.explore.choices import fitted
from trees.explore.controls import NOTHING, menu, slider
from trees.explore.explorer import Explorer, View
from trees.explore.panels import table
from trees.model.questions import Threshold
from trees.model.tree import Tree
from trees.plots.canvas import tree_of

MOST_CONTROLS, MOST_VALUES = 10, 25


class Classify(Explorer):
    """Set a case's values, or leave some missing, and watch its path. It starts as the first row.

    Controls: `values[attribute]`. Without a `tree`, CART's choice is used; or, if that is a
    single leaf, the fully grown tree.
    """

    def __init__(self, X: Any, y: Any, tree: Any = None) -> None:
        if tree is None:
            tree = fitted(X, y).tree
            tree = tree if tree.n_leaves > 1 else grow(X, y, n_min=2)
        self.model: Tree = tree_of(tree)
        cases = self.model.schema.encode(X, self.model.attributes, y)
        self.first = {c.name: c.value(_codes(cases, c.name)[0]) for c in cases.columns}
        asked = [name for q in self.model.questions if q for name in q.attributes]
        names = list(dict.fromkeys([*asked, *self.model.attributes]))[:MOST_CONTROLS]
        self.values = {name: self._control(cases, name) for name in names}
        self.start(*self.values.values())

    @property
    def case(self) -> dict[Hashable, Any]:
        """The case that the controls describe."""
        chosen = {name: control.value for name, control in self.values.items()}
        return self.first | {name: None if v == NOTHING else v for name, v in chosen.items()}

    def view(self) -> View:
        why, fixed = self.model.explain(self.case), len(self.first) - len(self.values)
        listed = {j: p for j, p in why.probabilities.items() if p or len(why.probabilities) == 2}
        shares = ", ".join(f"{class_name(j)} {p:.2f}" for j, p in listed.items())
        if self.model.is_regression:
            sentence = f"The tree predicts {figure(why.prediction)}."
        else:
            sentence = f"The tree predicts {class_name(why.prediction)}. Probabilities: {shares}."
        sentence += " Attributes with no control keep the first row's values." * bool(fixed)
        steps = table("The path", [], notes=why.steps)
        return View(self.model, sentence, [TreePanel(self.model, path=why.path)], [steps])

    def _control(self, cases: Sample, name: Hashable) -> Any:
        """Every category; or a spread of the values, with one on each side of every threshold."""
        column, x = cases.schema[name], _codes(cases, name)
        known = np.unique(x[~np.isnan(x)])
        codes = np.arange(len(column.values), dtype=float) if column.values else known
        asked = [q for q in self.model.questions[:63] if type(q) is Threshold]
        cuts = np.sort([q.limit(cases) for q in asked if q.attribute == name])
        if len(codes) > MOST_VALUES and not column.values:
            above = codes.searchsorted(cuts, "right")
            spread = np.linspace(0, len(codes) - 1, MOST_VALUES).astype(int)
            kept = np.r_[spread, above, above - 1, codes.searchsorted(x[0])]
            codes = codes[np.unique(kept.clip(0, len(codes) - 1))]
        shown = _rounded(codes, cuts) if column.kind == "numeric" else codes
        values = {code: column.value(v) for code, v in zip(codes.tolist(), shown, strict=True)}
        options = [(word(None), NOTHING), *((word(value), value) for value in values.values())]
        return (menu if column.nominal else slider)(title(name), options, values.get(x[0]))


def _rounded(values: Any, cuts: Any) -> Any:
    """The values to as few figures as keep them apart, and each on its side of every cut."""
    sides = cuts.searchsorted(values)
    for figures in range(5, 17):
        short = np.array([float(f"{value:.{figures}g}") for value in values])
        if len(set(short)) == len(values) and np.array_equal(cuts.searchsorted(short), sides):
            return short
    return values


def _codes(cases: Sample, name: Hashable) -> Any:
    """The attribute's encoded values, with NaN for a category that the tree has not seen."""
    known = len(cases.schema[name].values)
    return np.where(cases[name] < known, cases[name], np.nan) if known else cases[name]
