"""Along the pruning sequence, with the honest error of each tree."""

from functools import lru_cache
from typing import Any

import numpy as np

from trees.data.words import plural
from trees.display.palette import ACCENT
from trees.explore import choices
from trees.explore.branches import DOZEN, TreePanel
from trees.explore.controls import slider
from trees.explore.explorer import Stepper, View
from trees.explore.panels import Chart, Panel, Regions, blank
from trees.model.fit import Fit
from trees.model.tree import Tree
from trees.plots.errors import HONEST, draw_costs, draw_errors

MOST_TREES = 60  # a longer sequence has too many large trees, all much alike, for a slider


class Pruning(Stepper):
    """Step α through its breakpoints, beside the cost lines, or the step function, and the error.

    Control: `alpha`, which starts at the 1-SE choice. The options are those of `trees.cart`.
    """

    def __init__(self, X: Any, y: Any, **cart_options: Any) -> None:
        self.fit = fit = choices.fitted(X, y, **cart_options)
        self.errors = ErrorChart(fit)
        fig, ax = blank()
        draw_costs(ax, fit.t_max)
        self.costs, self.steps = Chart(fig), steps(X, y, **cart_options)
        self.alpha = slider("α", stops(fit), fit.table["alpha"][fit.row()])
        self.start(self.alpha)

    def view_at(self, alpha: float) -> View:
        fit, ax = self.fit, self.costs.ax
        view = pruned(fit, alpha, bool(self.steps))
        tree, errors = view.tree, self.errors.of(fit, view.tree)
        if self.steps:
            return view._replace(main=[self.steps.of(tree)], side=[*view.main, errors])
        ends = np.array(ax.get_xlim())
        ax.plot(ends, tree.risk + ends * tree.n_leaves, color=ACCENT, lw=2)
        ax.plot(alpha, tree.risk + alpha * tree.n_leaves, "o", color=ACCENT, ms=9, clip_on=False)
        costs = self.costs.snap("The cost-complexity of every pruned tree, this one picked out.")
        return view._replace(side=[costs, errors])


class ErrorChart:
    """Axes of error against leaves, ready for the curves of one fit after another."""

    def __init__(self, fit: Fit, tested: Any = None) -> None:
        fig, self.ax = blank()
        draw_errors(self.ax, fit, tested)
        for curve in [*self.ax.lines, *self.ax.patches]:
            curve.remove()
        self.chart = Chart(fig)

    def of(self, fit: Fit, tree: Tree, tested: Any = None) -> Panel:
        draw_errors(self.ax, fit, tested, frame=False)
        self.ax.axvline(tree.n_leaves, color=ACCENT, lw=1.5, zorder=1)
        return self.chart.snap(f"Error against leaves, with a line at this tree. {fit.summary}")


def steps(X: Any, y: Any, **options: Any) -> Regions | None:
    """For regression on one attribute, the cases that the tree's step function is drawn over."""
    cases = choices.encoded(X, y, **options)
    if cases.schema.is_regression and len(cases.columns) == 1:
        return Regions(cases, [cases.columns[0].name], target=getattr(y, "name", None))
    return None


@lru_cache(8)
def stops(fit: Fit) -> list[tuple[str, float]]:
    """The α of each tree; or, of a long sequence, the small trees, both choices and a spread."""
    alphas, leaves = choices.alphas(fit.t_max), fit.table["leaves"].to_numpy()
    if len(alphas) <= MOST_TREES:
        return alphas
    band = np.log(leaves) // np.log(1.25)
    kept = {fit.row(0), fit.row(), *np.unique(band, return_index=True)[1]}
    return [alpha for k, alpha in enumerate(alphas) if k in kept or leaves[k] <= DOZEN]


@lru_cache(8)
def pruned(fit: Fit, alpha: float, aside: bool) -> View:
    """The tree at this breakpoint, with what has been cut sketched, and the next to go marked."""
    t_max, alphas = fit.t_max, choices.alphas(fit.t_max)
    k = [start for _, start in alphas].index(alpha)
    tree, label = t_max.prune(alpha), alphas[k][0]
    size = f"with {tree.n_leaves} of T_max's {t_max.n_leaves} leaves"
    if tree.n_leaves == t_max.n_leaves:
        size = f"the whole of T_max, with {plural(tree.n_leaves, 'leaf', 'leaves')}"
    sentence = (
        f"At α = {label} the tree is T{k + 1}, {size}. "
        f"Training {'MSE' if fit.is_regression else 'error'} R(T) = {fit.error_text(tree.risk)}; "
        f"{HONEST[fit.estimate]} {fit.estimate_text(k)}. "
    )
    sentence += "It has the lowest error. " * (k == fit.row(0))
    sentence += "It is the 1-SE choice. " * (k == fit.row())
    weakest = []
    if later := [stop for stop in stops(fit) if stop[1] > alpha]:  # the slider's next step
        label, stop = later[0]
        weakest = [t.number for t in t_max.prune(stop).leaves if not tree.node(t.number).is_leaf]
        which = f"{len(weakest)} nodes" if len(weakest) > 4 else ", ".join(f"#{n}" for n in weakest)
        sentence += f"Next to be cut, at α = {label}: {which} (outlined)."
    panel = TreePanel(tree, within=t_max, aside=aside, mark=weakest)
    return View(tree, sentence.strip(), [panel])
