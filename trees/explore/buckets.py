"""1R's intervals on one numeric attribute, as the buckets grow."""

from collections.abc import Hashable
from typing import Any

import numpy as np

from trees.api.folds import make_folds
from trees.api.one_rule import one_rule
from trees.data.sample import encode
from trees.data.words import plural, some
from trees.explore import choices
from trees.explore.branches import TreePanel
from trees.explore.controls import slider
from trees.explore.explorer import Stepper, View
from trees.explore.panels import HALF, MAIN, ErrorCurves, Regions, table
from trees.learners.validation import each_fold

SIZES = [1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 100, 200, 500]


class Buckets(Stepper):
    """Change 1R's minimum bucket size, and watch the intervals and both kinds of error.

    Control: `min_bucket`. The attribute is by default the numeric one that 1R likes best.
    """

    def __init__(self, X: Any, y: Any, attribute: Hashable = None) -> None:
        X, y, cases = choices.plain(X, y)
        numeric = [name for _, name in choices.attributes(cases) if not cases.schema[name].nominal]
        if attribute is None and numeric:
            attribute = one_rule(X[numeric], y).errors.idxmin()
        if attribute not in numeric:
            mend = f"Choose from {some(numeric)}." if numeric else "This table has none."
            raise ValueError(f"1R makes buckets on a numeric attribute that varies. {mend}")
        X = X[[attribute]]
        sizes = [size for size in SIZES if size <= max(3, 0.8 * cases.counts.max())]
        self.trees = [one_rule(X, y, size) for size in sizes]
        self.honest = [_cross_validated(X, y, size) for size in sizes]
        errors = [tree.risk for tree in self.trees], self.honest
        self.curves = ErrorCurves("Bucket size", sizes, *errors, "cross-validated", self.trees[0])
        self.regions = Regions(encode(X, y), [attribute], MAIN)
        self.min_bucket = slider("Minimum bucket size", [(str(size), size) for size in sizes], 3)
        self.start(self.min_bucket)

    def view_at(self, size: int) -> View:
        k = SIZES.index(size)
        tree = self.trees[k]
        first = max(0, min(k - 3, len(self.trees) - 7))
        rows: list[tuple] = [("Bucket size", "Intervals", "Training", "CV")]
        for i, each in list(enumerate(self.trees))[first : first + 7]:
            rows.append((SIZES[i], each.n_leaves, f"{each.risk:.3f}", f"{self.honest[i]:.3f}"))
        sentence = (
            f"Each bucket needs {plural(size, 'case')} of its majority class. Neighbours with the "
            f"same class are merged, which leaves {plural(tree.n_leaves, 'interval')}. "
            f"Training error: {tree.risk:.3f}. Cross-validated error: {self.honest[k]:.3f}."
        )
        side = [self.curves.at(size), table("The errors at each size", rows, [k - first + 1])]
        return View(tree, sentence, [self.regions.of(tree), TreePanel(tree, height=HALF)], side)


def _cross_validated(X: Any, y: Any, size: int) -> float:
    fold = make_folds(y, choices.n_folds(len(y)))
    fits = each_fold(fold, lambda rows: one_rule(X[rows], y[rows], size))
    return sum(int(np.sum(one.predict(X[out]) != y[out].to_numpy())) for one, out in fits) / len(y)
