"""What `cart` finds at one N_min after another, without growing the folds' trees again."""

from functools import partial
from typing import Any

import numpy as np

from trees.api import progress
from trees.api.cart import grow, subset_grower, taking_part
from trees.api.folds import fold_numbers
from trees.data.arrays import Floats, Ints
from trees.fast.cart.held_out import case_factors, mean_and_se, node_losses
from trees.learners.validation import each_fold, typical_alphas
from trees.model.fit import Fit
from trees.model.grow_options import Growth
from trees.model.pruning import sum_over_leaves
from trees.model.routing import route
from trees.model.tree import Tree


class Folds:
    """The fully grown tree of each fold. A larger N_min changes no split: it only stops sooner."""

    def __init__(self, X: Any, y: Any, folds: Any, seed: int = 0, **options: Any) -> None:
        self.grow = partial(grow, X, y, **options)
        growth = Growth.of(options | {"n_min": 2})
        cases, kept = taking_part(given := growth.encode(X, y))
        fold, self.n = fold_numbers(folds, X, given, kept, seed), len(cases)
        factors = case_factors(self.grow(max_depth=0), cases)
        self.grown: list[tuple[Tree, Ints, Floats]] = []  # with each node's rows and held-out loss
        with progress.task(self.n * int(fold.max())) as advance:
            for tree, held_out in each_fold(fold, subset_grower(growth, cases, advance)):
                ends = route(tree, cases, np.flatnonzero(~held_out)).node
                rows = tree.sum_upwards(np.bincount(ends, minlength=len(tree.parents)))
                losses = node_losses(tree, cases, np.flatnonzero(held_out), factors)
                self.grown.append((tree, rows, losses))

    def fit(self, n_min: int) -> Fit:
        """The same as `cart` with this n_min."""
        t_max = self.grow(n_min=n_min)
        alphas = np.array(typical_alphas(t_max.pruning_sequence().alphas))
        sums = np.zeros((2, len(alphas)))
        for full, rows, losses in self.grown:
            tree = full._without(rows < n_min)
            sums += [sum_over_leaves(tree, loss[tree.numbers - 1], alphas) for loss in losses]
        return Fit(t_max, "cv", *mean_and_se(sums, self.n))
