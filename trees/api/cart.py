"""CART: grow a tree that is too large, prune it, and choose among the pruned trees."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from trees.api import progress
from trees.api.folds import errors_on, fold_numbers, pair
from trees.api.progress import Advance
from trees.data.arrays import Bools, Ints
from trees.data.sample import Sample
from trees.fast.cart.grower import Grower
from trees.fast.cart.held_out import case_factors, mean_and_se, pruned_losses
from trees.fast.cart.oblique import best_hyperplane
from trees.fast.cart.search import Search
from trees.learners.validation import each_fold, typical_alphas
from trees.model.fit import Fit
from trees.model.grow_options import Growth
from trees.model.tree import Tree


def grow(
    X: Any,
    y: Any,
    impurity: Any = Growth.impurity,
    n_min: int = Growth.n_min,
    max_depth: int | None = Growth.max_depth,
    majority: float | None = Growth.majority,
    beta: float = Growth.beta,
    priors: Any = Growth.priors,
    costs: Any = Growth.costs,
    surrogates: bool | None = Growth.surrogates,
    oblique: bool = Growth.oblique,
    min_leaf: int = Growth.min_leaf,
    weights: Any = Growth.weights,
) -> Tree:
    """Tmax: the binary CART tree, unpruned.

    impurity    "gini", "entropy", "misclassification", "twoing", or a function of class counts;
                "squared_error" grows a regression tree, which predicts a number
    n_min       a node with fewer rows is not split
    max_depth   no path has more splits
    majority    stop where the leading class has more than this share
    beta        stop where the best fall in impurity is below this
    priors      {class: probability}; by default the shares in y
    costs       {(true, predicted): cost}; other errors cost 1
    surrogates  whether to look for them; by default, when X has missing values
    oblique     whether to try linear combinations of the numeric attributes too
    min_leaf    no split may leave a child with fewer rows
    weights     how much each row counts; a row of weight 0 takes no part
    """
    options = Growth(**{name: value for name, value in locals().items() if name not in ("X", "y")})
    return _grow(options, taking_part(options.encode(X, y))[0])


def cart(X: Any, y: Any, folds: Any = 10, seed: int = 0, test: Any = None, **options: Any) -> Fit:
    """Tmax, its pruned trees with an honest error for each, and the one that the 1-SE rule picks.

    The errors come from cross-validation on `folds` (a count, or a label for each row), or from
    `test=(X_test, y_test)`. The other options are those of `grow`.
    """
    growth = Growth.of(options)
    given = growth.encode(X, y)
    cases, rows = taking_part(given)
    if test is None:
        return _cross_validate(growth, cases, fold_numbers(folds, X, given, rows, seed))
    pair(test)
    t_max = _grow(growth, cases)
    return Fit(t_max, "test", *errors_on(t_max, test))


def _grow(options: Growth, cases: Sample) -> Tree:
    grower, rows = grower_for(options, cases), np.arange(len(cases))
    with progress.task(len(cases)) as advance:
        return grower.grow(Search.of(cases, options.max_depth), rows, cases.weights, advance)[0]


def _cross_validate(options: Growth, cases: Sample, fold: Ints) -> Fit:
    """Regrow without each fold, and let its cases judge that tree pruned at the same alphas."""
    with progress.task(len(cases) * (int(fold.max()) + 1)) as advance:
        grow_on = subset_grower(options, cases, advance)
        t_max = grow_on(np.ones(len(cases), dtype=bool))
        alphas = np.array(typical_alphas(t_max.pruning_sequence().alphas))
        sums, factors = np.zeros((2, len(alphas))), case_factors(t_max, cases)
        for tree, held_out in each_fold(fold, grow_on):
            sums += pruned_losses(tree, alphas, cases, held_out.nonzero()[0], factors)
    return Fit(t_max, "cv", *mean_and_se(sums, len(cases)))


def subset_grower(options: Growth, cases: Sample, advance: Advance) -> Callable[[Bools], Tree]:
    """A function that grows the tree of some of the cases. The table is sorted only once."""
    grower, search = grower_for(options, cases), Search.of(cases, options.max_depth)

    def grow_on(chosen: Bools) -> Tree:
        weights = None if cases.weights is None else cases.weights[chosen]
        return grower.grow(search.among(chosen), chosen.nonzero()[0], weights, advance)[0]

    return grow_on


def grower_for(options: Growth, cases: Sample) -> Grower:
    hyperplanes = partial(best_hyperplane, impurity=options.impurity, min_leaf=options.min_leaf)
    return Grower(options, options.assignment(cases), hyperplanes if options.oblique else None)


def taking_part(cases: Sample) -> tuple[Sample, Ints]:
    """The cases whose weight is not 0, and their rows."""
    if cases.weights is None:
        return cases, np.arange(len(cases))
    rows = np.flatnonzero(cases.weights)
    return cases.take(rows), rows
