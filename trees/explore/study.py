"""Growing and pruning together."""

from functools import cache
from typing import Any

from trees.api.folds import errors_on
from trees.explore import choices
from trees.explore.controls import neighbours, offer, slider
from trees.explore.explorer import Explorer, View
from trees.explore.panels import Panel, table
from trees.explore.pruning import ErrorChart, pruned, steps, stops
from trees.explore.regrowing import Folds
from trees.model.fit import Fit

ROWS = 7


class Study(Explorer):
    """Grow with N_min and prune with α, and compare the errors along the sequence.

    Controls: `n_min`, and `alpha`, which starts at the 1-SE choice. The choice is made by
    cross-validation; `test=(X, y)` adds an error that had no part in it. The other options are
    those of `trees.cart`.
    """

    def __init__(self, X: Any, y: Any, test: Any = None, **cart_options: Any) -> None:
        folds = Folds(X, y, **{"folds": choices.n_folds(len(X))} | cart_options)

        @cache
        def fit(n_min: int) -> tuple[Fit, Any]:
            found = folds.fit(n_min)
            return found, None if test is None else errors_on(found.t_max, test)[0]

        start = cart_options.get("n_min", 5)
        self._fit, (self.fit, self.tested) = fit, fit(start)
        self._wanted = self.fit.table["alpha"][self.fit.row()]
        self.errors = ErrorChart(*fit(2))  # the largest tree sets the axes
        self.steps = steps(X, y, **cart_options)
        self.n_min = slider("N_min", choices.n_mins(len(X), start), start)
        self.alpha = slider("α", stops(self.fit), self._wanted)
        self.start(self.n_min, self.alpha)

    def follow(self, moved: Any) -> None:
        if moved is self.alpha:
            self._wanted = moved.value
            return
        self.fit, self.tested = self._fit(moved.value)
        offer(self.alpha, stops(self.fit), self._nearest(self.fit))

    def prepare(self, moved: Any) -> None:
        for value in neighbours(moved):
            fit = self.fit if moved is self.alpha else self._fit(value)[0]
            pruned(fit, value if moved is self.alpha else self._nearest(fit), bool(self.steps))

    def _nearest(self, fit: Fit) -> float:
        """Another T_max has other breakpoints: this is the one whose range holds the reader's α."""
        return max(alpha for _, alpha in stops(fit) if alpha <= self._wanted * (1 + 1e-9))

    def view(self) -> View:
        view = pruned(self.fit, self.alpha.value, bool(self.steps))
        errors = self.errors.of(self.fit, view.tree, self.tested)
        if self.steps:
            return view._replace(main=[self.steps.of(view.tree)], side=[*view.main, errors])
        return view._replace(side=[errors, self._sequence()])

    def _sequence(self) -> Panel:
        """The trees around the present one. The 1-SE choice is always among them."""
        fit, tested, chosen = self.fit, self.tested, self.fit.row()
        alphas = choices.alphas(fit.t_max)
        k = [start for _, start in alphas].index(self.alpha.value)
        near = sorted(sorted(range(len(alphas)), key=lambda i: (i != chosen, abs(i - k)))[:ROWS])
        rows = [["Tree", "Leaves", "α", "R(T)", "CV ± SE", *["Test"] * (tested is not None)]]
        for i, n, _, own, *_ in fit.table.iloc[near].itertuples():
            name = f"T{i + 1}" + "★" * (i == chosen)
            rows.append([name, n, alphas[i][0], fit.error_text(own), fit.estimate_text(i)])
            rows[-1] += [] if tested is None else [fit.error_text(tested[i])]
        heading = f"The pruning sequence with N_min = {self.n_min.value}"
        return table(heading, rows, [near.index(k) + 1])
