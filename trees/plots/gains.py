"""Impurity against the class share, and gain against the threshold."""

from collections.abc import Hashable
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from trees.data.arrays import Floats
from trees.data.sample import Sample
from trees.data.words import figure as rounded
from trees.data.words import short, title
from trees.display.palette import ACCENT, COLOURS, FAINT, INK, tint
from trees.display.picture import Picture
from trees.fast.criteria import Criterion, impurity_function
from trees.fast.splits import both_sides
from trees.learners.candidates import subsets
from trees.learners.textbook import first_best
from trees.model.grow_options import SQUARED_ERROR, Growth
from trees.model.impurity import entropy, gini, misclassification
from trees.model.questions import Question, threshold_between
from trees.plots.canvas import BLUE, figure, footnote, key, literal, styled, target_name
from trees.plots.plane import Plane
from trees.plots.scale import Scale


class Candidates:
    """CART's questions about one attribute: `counts[k, branch, class]` and `gains[k]`.

    For regression the impurity is the squared error, and `counts[k, branch]` begins with the
    branch's weight and its sum of y.
    """

    def __init__(
        self, cases: Sample, name: Hashable, impurity: Any = "gini", weights: Floats | None = None
    ) -> None:
        self.column = cases.schema[name]
        self.values, by_value = cases.by_value(name)
        if self.column.nominal:
            self.subsets = subsets(cases, self.column)
            codes = [[self.column.codes[value] for value in q.values] for q in self.subsets]
            left = np.array([by_value[self.values.searchsorted(c)].sum(axis=0) for c in codes])
            left = left.reshape(-1, by_value.shape[1])
            self.counts = np.stack([left, by_value.sum(axis=0) - left], axis=1)
        else:
            self.counts = both_sides(by_value)[1:-1]
        sides, unit = self.counts.T.astype(float), 1.0
        if cases.schema.is_regression:  # measure y from its mean, and gains by its variance
            _, total, squares = cases.counts
            impurity, unit = SQUARED_ERROR, squares / cases.n or 1.0
            sides[1] -= sides[0] * total / cases.n
        criterion = Criterion(impurity, weights)
        mass = cases.n if weights is None else cases.counts @ weights
        worth = criterion.worth(sides, criterion.merit(sides)) if len(self) else np.zeros(0)
        self.gains = np.where(abs(worth / mass) < 1e-13 * unit, 0.0, worth / mass)
        self.relative = self.gains / unit
        self.best = first_best(self.relative.tolist()) if len(self) else 0
        self.best_gain = float(self.gains[self.best]) if len(self) else -np.inf

    def __len__(self) -> int:
        return len(self.counts)

    def question(self, k: int) -> Question:
        if self.column.nominal:
            return self.subsets[k]
        return threshold_between(self.column, *self.values[k : k + 2].tolist())

    @cached_property
    def order(self) -> list[int]:
        """The questions as they are drawn: thresholds rising, subsets from the best down."""
        by_gain = np.argsort(-self.relative.round(11), kind="stable").tolist()
        return by_gain if self.column.nominal else list(range(len(self)))

    def draw(self, ax: Axes, scale: Scale) -> None:
        """Draw the gain of every question, with a star on the best."""
        x, y = self._points(scale)
        span = min(0, self.gains.min()), self.best_gain * 1.15 or 0.1
        if self.column.nominal:
            named = self.order if len(self) <= 8 else []
            ax.hlines(y, 0, x, tint(1, 0.4), lw=float(np.clip(90 / len(x), 1, 18)))
            for k in named:
                subset = literal(f"{{{self.subsets[k].answers[0]}}}", 44)
                ax.text(span[1] / 60, y[k], subset, va="center", size=11)
            ax.set(
                xlabel="Gain Δi", xlim=span, ylabel="Subsets", ylim=(len(x) - 0.4, -0.6), yticks=[]
            )
            ax.locator_params("x", nbins=5)
        else:
            ax.fill_between(x, y, color=BLUE, alpha=0.12, lw=0)
            ax.plot(x, y, color=BLUE, lw=2, marker="o" if len(x) < 50 else "", ms=4)
            ax.set(ylabel="Gain Δi", ylim=span)
            scale.mark(ax.xaxis)
        ax.plot(x[self.best], y[self.best], "*", ms=15, color=INK, mec="white", clip_on=False)

    def point_at(self, k: int, above: Axes, ax: Axes, scale: Scale) -> None:
        """Mark one question among the cases above, and on the gains below."""
        x, y = self._points(scale)
        ax.plot(x[k], y[k], "o", ms=15, mfc="none", mec=ACCENT, mew=2, clip_on=False)
        if self.column.nominal:
            left = [self.column.codes[value] for value in self.subsets[k].values]
            whole_height = above.get_xaxis_transform()
            above.bar(left, 1, 0.9, color=ACCENT, alpha=0.12, zorder=0, transform=whole_height)
        else:
            above.axvspan(scale.low, x[k], color=ACCENT, alpha=0.07, lw=0, zorder=0)
            for axes in (above, ax):
                axes.axvline(x[k], color=ACCENT, ls="--")

    def draw_means(self, k: int, above: Axes, scale: Scale) -> None:
        """Draw, among the cases, the mean of y on each side of one question."""
        means = self.counts[k, :, 1] / self.counts[k, :, 0]
        if self.column.nominal:
            sides = np.array(self.subsets[k].branches(self.column))[self.values.astype(int)]
            means, starts, ends = means[sides], self.values - 0.45, self.values + 0.45
        else:
            cut = self._points(scale)[0][k]
            starts, ends = np.array([scale.low, cut]), np.array([cut, scale.high])
        above.hlines(means, starts, ends, ACCENT, lw=3, zorder=4)

    def _points(self, scale: Scale) -> tuple[Any, Any]:
        if self.column.nominal:
            return self.gains, np.argsort(self.order)
        drawn = self.values.clip(*scale.ends)
        return (drawn[:-1] + drawn[1:]) / 2, self.gains


def strip_and_curve(
    plane: Plane, found: Candidates, width: float, height: float
) -> tuple[Any, Axes, Axes]:
    """A figure, with the cases along one attribute above the gain of each question about it."""
    rows = float(np.clip(0.3 * len(plane.classes), 1.1, 3)) if plane.classes else 2.4
    fig = Figure((width, height), layout="constrained")
    above, ax = map(styled, fig.subplots(2, height_ratios=[rows, 2]))
    above.tick_params(labelbottom=found.column.nominal)
    plane.frame(above)
    above.set_xlabel("")
    plane.scatter(above)
    found.draw(ax, plane.scales[0])
    return fig, above, ax


def gain_curve(X: Any, y: Any, attribute: Hashable, impurity: Any = "gini") -> Picture:
    """The cases along an attribute, above the gain of each threshold on it (or each subset).

    With impurity="squared_error", y holds numbers, and the best split's two means are drawn too.
    """
    cases = Growth(impurity).encode(X, y)
    found, plane = Candidates(cases, attribute, impurity), Plane(cases, [attribute], target_name(y))
    if not found:
        raise ValueError(f"{attribute!r} has one value only, so it cannot split. Choose another.")
    fig, above, ax = strip_and_curve(plane, found, 6, 4 if 0 < len(plane.classes) < 6 else 5)
    found.point_at(found.best, above, ax, plane.scales[0])
    gain = f"{found.best_gain:.3f}" if plane.classes else rounded(found.best_gain)
    best = f"{short(str(found.question(found.best)), 40)}, gain {gain}"
    if not plane.classes:
        found.draw_means(found.best, above, plane.scales[0])
    above.set_title(literal(f"★ Best: {best}"), loc="left", color=INK)
    footnote(fig, plane.notes)
    return Picture.of(fig, f"The gain of every split on {title(attribute)}. The best is {best}.")


def impurity_curves(*functions: Any) -> Picture:
    """Each impurity function against the share p of one of two classes; by default, all three."""
    fig, ax = figure()
    p, names = np.linspace(0, 1, 201), []
    ax.axvline(0.5, color=FAINT, lw=1)
    for i, given in enumerate(functions or (entropy, gini, misclassification)):
        if isinstance(given, str) and given == SQUARED_ERROR:
            raise ValueError("Squared error measures numbers, not class shares. Use gain_curve.")
        function = impurity_function(given)
        if function is None:
            raise ValueError("Twoing scores a split, not a node, so it has no impurity curve.")
        name = given if isinstance(given, str) else getattr(given, "__name__", "<lambda>")
        name = {"gini": "Gini", "<lambda>": f"function {i + 1}"}.get(name, name)
        values = [function([k, 200 - k]) for k in range(201)]
        style = ["-", (0, (2.2, 1.2)), ":", "-."][i % 4]  # two of those dashes fit in the key
        ax.plot(p, values, ls=style, color=COLOURS[[1, 5, 2, 3, 7][i % 5]], lw=2.5)
        names.append((name, f"{name} peaks at {max(values):.3g}"))
    ax.set(xlabel="p, the share of the first class", ylabel="Impurity i(t)", xlim=(0, 1))
    ax.set_ylim(bottom=min(0, ax.dataLim.ymin))
    key(ax, ax.lines[1:], [literal(name, 30) for name, _ in names])
    peaks = "; ".join(peak for _, peak in names)
    return Picture.of(fig, f"Impurity against the share of one of two classes: {peaks}.")
