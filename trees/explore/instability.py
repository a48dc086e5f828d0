"""How much the chosen tree owes to chance."""

import warnings
from functools import cache
from typing import Any

import numpy as np

from trees.data.words import plural, short
from trees.display.palette import FAINT, MUTED
from trees.explore import choices
from trees.explore.branches import TreePanel
from trees.explore.controls import menu, slider
from trees.explore.explorer import Stepper, View
from trees.explore.panels import table
from trees.explore.pruning import ErrorChart
from trees.model.fit import Fit

DRAWS, ROWS = 20, 7


class Instability(Stepper):
    """Leave out a random tenth of the cases, or deal the folds again, and see the choice move.

    Controls: `draw` (0 is the table as given), `vary`. The options are those of `trees.cart`.
    """

    def __init__(self, X: Any, y: Any, **cart_options: Any) -> None:
        self.X, self.y, self.cases = choices.plain(X, y, **cart_options)
        self.options, self._fit = cart_options, cache(self._refit)
        self.errors = ErrorChart(self._fit(0, ""))
        dealt = cart_options.get("test") is None and np.ndim(cart_options.get("folds", 0)) == 0
        kinds = [("the cases: a tenth left out", "cases"), ("the folds only", "folds")]
        self.vary = menu("What changes", kinds[: 1 + dealt])
        self.draw = slider("Draw", [(str(k), k) for k in range(DRAWS + 1)], 1)
        self.start(self.draw, self.vary)

    @property
    def fit(self) -> Fit:
        """What `cart` found in the present draw."""
        return self._fit(self.draw.value, self.vary.value if self.draw.value else "")

    def view_at(self, k: int, vary: str) -> View:
        fits = [self._fit(i, vary if i else "") for i in range(k + 1)]
        fit, ax = fits[-1], self.errors.ax
        for earlier in fits[:-1]:
            ax.plot(earlier.table["leaves"], earlier.errors, color=FAINT, lw=1, zorder=0)
            ax.plot(earlier.tree.n_leaves, earlier.errors[earlier.row()], "*", color=MUTED, ms=8)
        roots = [short(str(f.tree.root.question or "none"), 26) for f in fits]
        sizes = [f.tree.n_leaves for f in fits]
        errors = [f.error_text(f.errors[f.row()]) for f in fits]
        rows = list(zip(range(k + 1), roots, sizes, errors, strict=True))[-ROWS:]
        header = ("Draw", "Split at the root", "Leaves", "Error")
        history = table("The 1-SE choice in each draw", [header, *rows], [len(rows)])
        sentence = f"Draw {k}, on {plural(fit.t_max.root.n, 'case')}. {fit.summary}"
        if k and not fit.is_regression:
            with warnings.catch_warnings(action="ignore"):  # a draw may miss a rare category
                differ = np.mean(fit.predict(self.X) != fits[0].predict(self.X))
            sentence += f" This tree and draw 0's disagree on {differ:.1%} of the cases."
        if min(sizes) < max(sizes):
            sentence += f" So far the choice has had from {min(sizes)} to {max(sizes)} leaves."
        sentence += " Earlier draws are in grey." * bool(k)
        side = [self.errors.of(fit, fit.tree), history]
        return View(fit.tree, sentence, [TreePanel(fit.tree)], side)

    def _refit(self, k: int, vary: str) -> Fit:
        options, n = dict(self.options), len(self.y)
        kept = np.ones(n, dtype=bool)
        if vary == "folds":
            options["seed"] = (options.get("seed", 0) + k) % 2**32
        elif vary == "cases":
            # Not a bootstrap: copies of one case in two folds would flatter large trees.
            kept = ~choices.left_out(self.cases, min(max(1, n // 10), n - 2), k)
            if options.get("weights") is not None:
                options["weights"] = self.cases.weights[kept]  # type: ignore[index]
            if np.ndim(options.get("folds", 0)):
                options["folds"] = np.asarray(options["folds"])[kept]
            elif options.get("folds", 0) > kept.sum():
                options["folds"] = int(kept.sum())
        return choices.fitted(self.X[kept], self.y[kept], **options)
