"""Splits on linear combinations: hyperplanes at any angle (after Breiman et al., section 5.2).

Finding the very best hyperplane is too costly, so we search. Starting from a logistic regression
of each class against the rest, we adjust one coefficient at a time while the split improves, and
then drop the attributes that add little. The result is used only if it beats the best plain split.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np

from trees.data.arrays import Floats, Ints
from trees.data.sample import Sample
from trees.data.words import title, word
from trees.fast.criteria import Criterion
from trees.model.questions import Linear, midpoint

STARTS = 5  # the commonest classes, each set against the rest
SWEEPS = 4  # rounds of adjusting every coefficient
PIVOTS = (-1.0, 0.0, 1.0)  # where the plane is tilted, in standard deviations from the mean
MANY_CASES = 1000  # with more, only the best start is adjusted, and about one pivot
MOST_ATTRIBUTES = 64
CASES_PER_TERM = 3  # with fewer, a hyperplane can part any cases, and so says nothing
SLACK = 0.01  # the share of the gain that may be given up to be rid of an attribute
BATCH = 1500  # about so many cases, summed over tilts, are tried in one step


@dataclass(frozen=True)
class Judge:
    """Scores splits of some cases. members[class, case] holds their weights."""

    members: Floats
    criterion: Criterion
    min_leaf: int

    def cuts(self, x: Floats) -> tuple[Floats, Floats, Floats]:
        """For each row of x, the worth of its best threshold and the two values around that."""
        order, each, n = x.argsort(axis=1), np.arange(len(x)), x.shape[1]
        values, left = x[each[:, None], order], self.members.take(order, axis=1).cumsum(axis=2)
        sides = np.stack([left, left[:, :, -1:] - left], axis=1)
        merit = self.merit(sides)
        merit[:, :-1][values[:, :-1] == values[:, 1:]] = -np.inf
        merit[:, : self.min_leaf - 1] = merit[:, max(n - self.min_leaf, 0) :] = -np.inf
        best = merit.argmax(axis=1)
        worth = self.criterion.worth(sides[:, :, each, best], merit[each, best])
        return worth, values[each, best], values[each, best + 1]

    def worth(self, x: Floats) -> float:
        return float(self.cuts(x[None])[0][0])

    def merit(self, sides: Floats) -> Floats:
        """The criterion's merit for sides[class, side, row, position]."""
        return self.criterion.merit(sides.reshape(len(sides), 2, -1)).reshape(sides.shape[2:])


def best_hyperplane(cases: Sample, impurity: Any, min_leaf: int = 1) -> tuple[Linear, float] | None:
    """The best linear split that the search finds for one node's cases, and its gain."""
    numeric = np.array([column.kind == "numeric" for column in cases.columns], dtype=bool)
    if numeric.sum() < 2 or len(cases) < 2 * max(CASES_PER_TERM, min_leaf):
        return None
    # Sums of floats depend on their order, so put the cases in an order and on a scale of our own.
    weights = cases.each_weight / cases.each_weight.max()
    cases = cases.with_weights(weights).take(np.lexsort([weights, cases.y, *cases.data[numeric]]))
    complete, columns = usable_part(cases, numeric)
    if len(columns) < 2:
        return None
    criterion, x, weight = Criterion(impurity), complete.data[columns], complete.weights
    centred = x - np.average(x, axis=1, weights=weight)[:, None]
    spread = np.sqrt(np.average(centred**2, axis=1, weights=weight)).clip(min=1e-150)

    found = search(centred / spread[:, None], judge_for(complete, criterion, min_leaf))
    used = found.nonzero()[0]
    if len(used) < 2:
        return None
    names = [cases.columns[column].name for column in columns[used]]
    coefficients = found[used] / spread[used] / (found[used[0]] / spread[used[0]])
    tries = [rounded(names, coefficients, d, cases, criterion, min_leaf) for d in (2, 3, 4, 6)]
    top = max(gain for _, gain in tries)
    return next(t for t in tries if t[1] >= top - SLACK * abs(top)) if top > -np.inf else None


def usable_part(cases: Sample, numeric: np.ndarray) -> tuple[Sample, Ints]:
    """The numeric attributes that vary and are mostly known, and the cases that have them all."""
    finite = abs(cases.data) < 1e150  # so that squares are finite too
    columns = (numeric & (finite.mean(axis=1) >= 0.8)).nonzero()[0]
    complete = cases.take(finite[columns].all(axis=0))
    if len(complete) < 2 * CASES_PER_TERM:
        return complete, columns[:0]
    x = complete.data[columns]
    return complete, columns[(x.max(axis=1) > x.min(axis=1)) & (x.std(axis=1) > 1e-150)]


def judge_for(cases: Sample, criterion: Criterion, min_leaf: int) -> Judge:
    members = np.zeros((len(cases.counts), len(cases)))
    members[cases.y, np.arange(len(cases))] = cases.weights
    return Judge(members, criterion, min_leaf)


def search(z: Floats, judge: Judge) -> Floats:
    """A coefficient for each row of z, the standardised attributes."""
    totals, weight = judge.members.sum(axis=1), judge.members.sum(axis=0)
    classes = np.argsort(-totals, kind="stable")[:STARTS]
    room = min(MOST_ATTRIBUTES, z.shape[1] // CASES_PER_TERM)
    starts = [logistic(z, judge.members[j] > 0, weight / weight.mean(), room) for j in classes]
    if z.shape[1] > MANY_CASES:
        climbed = [climb(max(starts, key=lambda w: judge.worth(w @ z)), z, judge, (0.0,))]
    else:
        climbed = [climb(start, z, judge, PIVOTS) for start in starts]
    return simplify(max(climbed, key=lambda w: judge.worth(w @ z)), z, judge)


def logistic(z: Floats, wanted: np.ndarray, weight: Floats, room: int) -> Floats:
    """Coefficients that score the wanted cases high, on the `room` most related attributes."""
    kept = np.argsort(-abs(z @ (wanted * weight)), kind="stable")[:room]
    a = np.vstack([z[kept], np.ones(z.shape[1])])
    w, ridge = np.zeros(len(a)), 1e-4
    for _ in range(12):  # Newton's method
        p = (1 + np.tanh(w @ a / 2)) / 2
        curvature = (a * (weight * (p * (1 - p) + 1e-6))) @ a.T + ridge * np.eye(len(a))
        w += np.linalg.solve(curvature, a @ (weight * (wanted - p)) - ridge * w)
    coefficients = np.zeros(len(z))
    coefficients[kept] = w[:-1]
    return coefficients


def climb(w: Floats, z: Floats, judge: Judge, about: tuple[float, ...]) -> Floats:
    """The coefficients after changing each, in turn, by the amount that gives the best split.

    Most tilts do not help, so several are tried at once, and the first that helps is made.
    """
    worth, low, high = (float(a[0]) for a in judge.cuts((w @ z)[None]))
    terms, pivots = w.nonzero()[0].repeat(len(about)), np.tile(about, np.count_nonzero(w))
    tried, in_vain = 0, 0
    while worth > -np.inf and tried < SWEEPS * len(terms) and in_vain < len(terms):
        many = min(1 + BATCH // z.shape[1], len(terms) - in_vain, SWEEPS * len(terms) - tried)
        next_up = np.arange(tried, tried + many) % len(terms)
        levers = z[terms[next_up]] - pivots[next_up, None]
        tilted = np.tile(w, (many, 1))
        tilted[np.arange(many), terms[next_up]] += best_steps(
            midpoint(low, high) - w @ z, levers, judge
        )
        cuts = judge.cuts(tilted @ z)
        if len(helps := np.flatnonzero(cuts[0] > worth + 1e-9)):
            w, (worth, low, high) = tilted[helps[0]], (float(a[helps[0]]) for a in cuts)
            tried, in_vain = tried + helps[0] + 1, 0
        else:
            tried, in_vain = tried + many, in_vain + many
    return w


def best_steps(distance: Floats, levers: Floats, judge: Judge) -> Floats:
    """How far to tilt the plane along each lever. Each case changes sides at one size of step."""
    levers = np.where(abs(levers) < 1e-9, 1e-9, levers)
    steps, each = distance / levers, np.arange(len(levers))
    order = steps.argsort(axis=1)
    flat = order + len(distance) * each[:, None]
    steps, moved = steps.take(flat), judge.members.take(order, axis=1) * np.sign(levers).take(flat)
    left = (judge.members @ (levers > 0).T)[:, :, None] - moved.cumsum(axis=2)
    sides = np.stack([left, judge.members.sum(axis=1)[:, None, None] - left], axis=1)
    merit = judge.merit(sides.clip(min=0))[:, :-1]
    best = np.where(steps[:, :-1] < steps[:, 1:], merit, -np.inf).argmax(axis=1)
    return (steps[each, best] + steps[each, best + 1]) / 2


def simplify(w: Floats, z: Floats, judge: Judge) -> Floats:
    """The coefficients without the attributes that hardly matter, tried smallest first."""
    enough = (1 - SLACK) * judge.worth(w @ z)
    for i in np.argsort(abs(w), kind="stable")[np.count_nonzero(w == 0) :]:
        fewer = np.where(np.arange(len(w)) == i, 0.0, w)
        if judge.worth(fewer @ z) >= enough:
            w = fewer
    return w


def rounded(
    names: list[Hashable], w: Floats, digits: int, cases: Sample, criterion: Criterion, least: int
) -> tuple[Linear, float]:
    """The best split and its gain with rounded coefficients: what is printed is what is asked."""
    terms = tuple(zip(names, (float(f"{c:.{digits}g}") for c in w), strict=True))
    text = title(names[0]) + "".join(
        f" {'-' if c < 0 else '+'} {word(abs(c))} {title(name)}" for name, c in terms[1:]
    )
    x = Linear(text, 0.0, weights=terms).measure(cases)
    known = ~np.isnan(x)
    cuts = judge_for(cases.take(known), criterion, least).cuts(x[None, known])
    worth, low, high = (float(a[0]) for a in cuts)
    return Linear(text, midpoint(low, high), (low, high), terms), worth / cases.n
