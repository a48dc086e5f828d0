"""Three rules for stopping, and what each does to the errors."""

from bisect import bisect
from collections import Counter
from functools import partial
from typing import Any

import numpy as np

from trees.api.cart import grow
from trees.api.folds import pair
from trees.data.arrays import Floats
from trees.data.words import plural, word
from trees.display.palette import ACCENT
from trees.explore import choices
from trees.explore.branches import DOZEN, TreePanel
from trees.explore.controls import slider
from trees.explore.explorer import Stepper, View
from trees.explore.panels import ErrorCurves, Regions, table
from trees.explore.regrowing import Folds
from trees.fast.cart.held_out import node_losses
from trees.model.impurity import TOLERANCE
from trees.model.stopping import LOW_GAIN, MAJORITY, NO_QUESTION, PURE, TOO_FEW
from trees.model.tree import Tree
from trees.plots.errors import SIZE

BETAS = [0, 0.005, 0.01, 0.02, 0.03, 0.04, 0.05, 0.06, 0.08, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4, 0.5]
REASONS = {
    PURE: ("pure", "the cases agree"),
    TOO_FEW: ("too few", "fewer than N_min cases"),
    MAJORITY: ("majority", "the share is exceeded"),
    LOW_GAIN: ("low gain", "the best gain is below β"),
    NO_QUESTION: ("no split", "the cases have equal values"),
}


class Stopping(Stepper):
    """Stop growth by N_min, β or a majority; see each leaf's reason, and both kinds of error.

    Controls: `n_min`, which starts at the least that gives a dozen leaves or fewer; `beta`; and,
    but for regression, `majority`. The honest error comes from `test=(X, y)`, or else from
    ten-fold cross-validation.
    """

    def __init__(self, X: Any, y: Any, test: Any = None, impurity: Any = "gini") -> None:
        target, (X, y, cases) = getattr(y, "name", None), choices.plain(X, y, impurity=impurity)
        self.grow, regression = partial(grow, X, y, impurity), cases.schema.is_regression
        full = self.grow(n_min=2)
        self.own = EarlyStops([(full, full.losses)], len(y))
        if test is None:
            folds = Folds(X, y, choices.n_folds(len(y)), impurity=impurity)
            self.honest = EarlyStops([(tree, loss[0]) for tree, _, loss in folds.grown], len(y))
        else:
            new = full.read(*pair(test))
            losses = node_losses(full, new, np.arange(len(new)), np.ones(len(new)))[0]
            self.honest = EarlyStops([(full, losses)], len(new))
        self.name = "cross-validated" if test is None else "test"
        names = list(cases.schema.position)
        planar = len(names) == 2 or regression and len(names) == 1
        self.regions = Regions(cases, names, target=target) if planar else None
        sizes = list(choices.n_mins(len(y)))
        legible = next(n for _, n in sizes if self.own.leaves(n).sum() <= DOZEN)
        self.n_min = slider("N_min", sizes, legible)
        unit = full.root.error if regression else 1  # a gain in squared error has y's units
        betas = sorted({float(f"{beta * unit:.3g}") for beta in BETAS})
        betas = betas[: bisect(betas, full.root.gain) + 1]  # the last one stops at the root
        self.beta = slider("Minimum gain β", [(word(beta), beta) for beta in betas])
        leaves = [self.own.leaves(n).sum() for _, n in sizes]
        own, honest = ([stops.error(n) for _, n in sizes] for stops in (self.own, self.honest))
        self.curves = ErrorCurves(SIZE, leaves, own, honest, self.name, full)
        controls = [self.n_min, self.beta]
        if not regression:
            shares = [(f"{share}%", share / 100) for share in range(40, 101, 5)]
            self.majority = slider("Majority share", shares, 1.0)
            controls.append(self.majority)
        self.start(*controls)

    def view_at(self, n_min: int, beta: float, majority: float | None = None) -> View:
        tree = self.grow(n_min=n_min, beta=beta, majority=majority)
        honest = self.honest.error(n_min, beta, majority or 1)
        n, ax = tree.n_leaves, self.curves.chart.ax
        for error, shape in [(tree.risk, "s"), (honest, "o")]:
            ax.plot(n, error, shape, color=ACCENT, ms=9, mec="white", clip_on=False)
        chart = self.curves.at(n)
        count = Counter(leaf.reason for leaf in tree.leaves)
        possible = [r for r in REASONS if r != MAJORITY or majority]
        rows = [(": ".join(REASONS[reason]), count[reason]) for reason in possible]
        note = "The curves follow N_min alone. The red line and marks are this tree."
        reasons = table("Why the leaves stopped", [("Reason", "Leaves"), *rows], notes=[note])
        settings = [f"N_min = {n_min}", f"β = {word(beta)}"]
        if majority and majority < 1:
            settings.append(f"a stop above {majority:.0%} of one class")
        sentence = (
            f"With {', '.join(settings[:-1])} and {settings[-1]}, the tree has "
            f"{plural(n, 'leaf', 'leaves')}. Training error: {tree.error_text(tree.risk)}. "
            f"{self.name.capitalize()} error: {tree.error_text(honest)}."
        )
        remarks = {leaf.number: REASONS[leaf.reason][0] for leaf in tree.leaves}
        panel = TreePanel(tree, aside=bool(self.regions and self.regions.leads), remarks=remarks)
        if self.regions and self.regions.leads:
            return View(tree, sentence, [self.regions.of(tree)], [panel, chart])
        side = [chart, self.regions.of(tree) if self.regions else reasons]
        return View(tree, sentence, [panel], side)


class EarlyStops:
    """The error of fully grown trees on given cases, had they stopped early.

    Stopping changes no question, so nothing need be regrown: it only decides which nodes are
    leaves. For each node we keep what the rules look at, there and at worst on the way there.
    """

    def __init__(self, trials: list[tuple[Tree, Floats]], n: int) -> None:
        """Each tree comes with what its nodes would lose as leaves. There are n cases in all."""
        here, above, wrong = [], [], [losses for _, losses in trials]
        for tree, _ in trials:
            share = np.zeros(len(tree.sizes)) if tree.is_regression else tree.probabilities.max(1)
            size = np.where(tree.n_children > 0, tree.sizes, 0)  # a leaf stops under any rule
            here.append(np.column_stack([size, tree.gains.clip(min=0), -share]))
            above.append(np.full_like(here[-1], np.inf))
            for level in tree.levels[1:]:
                above[-1][level] = np.minimum(above[-1], here[-1])[tree.parents[level]]
        self.here, self.above, self.wrong = map(np.concatenate, (here, above, wrong))
        self.n = n

    def leaves(self, n_min: int, beta: float = 0, majority: float = 1) -> Any:
        """Which nodes are leaves under these rules."""
        least = np.array([n_min, beta * (1 - 1e-10), -majority - TOLERANCE])
        return (self.above >= least).all(axis=1) & (self.here < least).any(axis=1)

    def error(self, n_min: int, beta: float = 0, majority: float = 1) -> float:
        return float(self.wrong[self.leaves(n_min, beta, majority)].sum() / self.n)
