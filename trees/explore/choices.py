"""Values for controls that several explorers have, and the fits behind them."""

from decimal import ROUND_CEILING, Context, Decimal
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from trees.api.cart import cart
from trees.data.frames import as_frame
from trees.data.sample import Sample
from trees.data.words import title, word
from trees.explore.controls import Options
from trees.model.fit import Fit
from trees.model.grow_options import Growth
from trees.model.questions import Threshold
from trees.model.tree import Tree
from trees.plots.gains import Candidates

MOST_STEPS = 300  # a slider has about as many pixels
N_MINS = [2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 150, 200, 300, 500]


def n_mins(n: int, also: int = 2) -> Options:
    """Values of N_min, up to one that stops a sample of n cases at the root."""
    steps = N_MINS + [step * 10**power for power in range(3, 8) for step in (1, 2, 5)]
    steps = [step for step in steps if step <= max(2, 0.8 * n)]  # more would stop every fold's root
    return [(str(v), v) for v in sorted({also, n + 1, *steps})]


def attributes(cases: Sample) -> Options:
    """The attributes on which these cases differ."""
    differ = (name for name in cases.schema.position if len(cases.by_value(name)[0]) > 1)
    return [(title(name), name) for name in differ]


def questions(found: Candidates) -> Options:
    """The positions of the candidates: all, or the best and an even spread of the others."""
    every = -(-len(found) // MOST_STEPS)
    for rank, k in enumerate(found.order):
        if rank % every == 0 or k == found.best:
            asked = found.question(k)
            yield asked.printed if isinstance(asked, Threshold) else f"{{{asked.answers[0]}}}", k


def alphas(t_max: Tree) -> list[tuple[str, float]]:
    """The α at which each pruned tree takes over, with a short α that gives the same tree."""
    starts = t_max.pruning_sequence().alphas.tolist()
    return [(_within(low, high), low) for low, high in pairwise([*starts, np.inf])]


def _within(low: float, high: float) -> str:
    """The lower end of a range, rounded up to three figures, or to as many as keep it inside."""
    exact = Decimal(f"{low:.14g}")  # 0.005000000000000001 is 0.005, for `prune` too
    tries = (float(Context(figures, ROUND_CEILING).plus(exact)) for figures in range(3, 15))
    return word(next((alpha for alpha in tries if alpha < high * (1 - 1e-11)), low))


def plain(X: Any, y: Any, **options: Any) -> tuple[pd.DataFrame, pd.Series, Sample]:
    """The table, checked and ready to have rows taken from it, and the same as a Sample."""
    cases, table = encoded(X, y, **options), as_frame(X)
    classes = pd.Index(cases.schema.classes, tupleize_cols=False)
    values = cases.y if cases.schema.is_regression else pd.Categorical.from_codes(cases.y, classes)
    return table, pd.Series(values, table.index), cases


def encoded(X: Any, y: Any, impurity: Any = "gini", weights: Any = None, **_: Any) -> Sample:
    """The cases as `grow` and `cart` see them under these options."""
    return Growth(impurity, weights=weights).encode(X, y)


def left_out(cases: Sample, size: int, seed: int) -> Any:
    """A mask of so many cases, at random. Every class keeps a case that is not among them."""
    order = np.random.RandomState(seed).permutation(len(cases))
    firsts = np.unique(cases.y[order], return_index=True)[1]
    spare = order if cases.schema.is_regression else np.delete(order, firsts)
    return np.isin(np.arange(len(cases)), spare[:size])


def n_folds(n: int) -> int:
    """Ten folds, or one for each case if there are fewer."""
    return min(max(n, 2), 10)


def fitted(X: Any, y: Any, **options: Any) -> Fit:
    """What `cart` finds, even in a very small table."""
    return cart(X, y, **{"folds": n_folds(len(X))} | options)
