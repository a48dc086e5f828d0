"""What a model relies on, and what it confuses."""

from typing import Any

import numpy as np

from trees.data.words import plural, title, word
from trees.display.palette import INK
from trees.display.picture import Picture
from trees.model.base import Model
from trees.model.forest import Forest
from trees.plots.canvas import BLUE, classifier, figure, footnote, literal, unwrapped

MOST_BARS = 15


def importance(tree: Any) -> Picture:
    """A bar for each attribute, the largest first: its share of the gain or, for a forest,
    how much the out-of-bag error rises when its values are shuffled."""
    model: Any = unwrapped(tree)
    if not isinstance(model, Model) or not hasattr(model, "importance"):
        raise ValueError(
            f"Expected a tree, a forest or gradient boosting, not a {type(model).__name__}."
        )
    values, is_share = model.importance(), not isinstance(model, Forest)
    number = "{:.0%}".format if is_share else model.error_text
    error = "MSE" if model.is_regression else "error"
    name = "Share of the gain" if is_share else f"Rise in out-of-bag {error} when shuffled"
    shown = values.head(int(np.clip((values > 0).sum(), 6, MOST_BARS)))
    fig, ax = figure(6, 1 + 0.28 * len(shown))
    ax.barh(range(len(shown)), shown, color=BLUE)
    for row, value in enumerate(shown):
        label = ax.annotate(number(value), (max(value, 0), row), (3, 0), textcoords="offset points")
        label.set(size=11, color=INK, va="center_baseline")
    ax.set_yticks(range(len(shown)), [literal(title(name), 36) for name in shown.index])
    ax.set(xlabel=name, xlim=(min([0, *shown]), max([0, *shown]) * 1.18 or 1))
    ax.set(xticks=[], ylim=(len(shown) - 0.4, -0.6))
    if len(rest := values.iloc[len(shown) :]):
        size = f"{rest.sum():.0%} in all" if is_share else f"at most {number(rest.max())} each"
        footnote(fig, [f"Not shown: {plural(len(rest), 'attribute')}, {size}."])
    top = ", ".join(f"{title(name)} {number(v)}" for name, v in shown[shown > 0][:5].items())
    return Picture.of(fig, f"The importance of the attributes: {top or 'the model uses none'}.")


def confusion(model: Any, X: Any, y: Any) -> Picture:
    """How many cases of each true class (row) get each class (column). Right answers are boxed."""
    table = classifier(model, "A confusion matrix").confusion(X, y)
    counts, n = table.to_numpy(), table.shape[1]
    names = [literal(word(label), 40) for label in table.index]
    longest, side = 0.09 * max(map(len, names)), float(np.clip(0.45 * n, 2, 6))
    slant = longest > side / n
    fig, ax = figure(side + longest + 0.7, side + 0.7 + slant * longest * 0.6)
    ax.imshow(counts, cmap="Blues", vmin=0, vmax=counts.max() * 1.1)
    for (i, j), count in np.ndenumerate(counts if n <= 20 else np.zeros((0, 0))):
        ink = "white" if count > 0.62 * counts.max() else INK
        look = {"size": 14 if n < 6 else 11 if n < 13 else 8, "color": ink}
        ax.text(j, i, count if count or n < 6 else "", ha="center", va="center", **look)
    ax.bar(range(n), 1, 1, np.arange(n) - 0.5, fill=False, ec=INK, lw=1.5, clip_on=False)
    every = -(-n // 25)
    tilt = {"rotation": 35, "ha": "right"} if slant else {}
    ax.set_xticks(range(0, n, every), names[:n:every], **tilt)
    ax.set_yticks(range(0, len(names), every), names[::every])
    ax.set(xlabel="Predicted class", ylabel="True class")
    ax.set(xlim=(-0.5, n - 0.5), ylim=(len(names) - 0.5, -0.5))
    wrong = np.triu(counts, 1) + np.tril(counts, -1)
    alt = f"Confusion matrix: {np.trace(counts)} of {plural(counts.sum(), 'case')} are right."
    if wrong.any():
        true, given = divmod(int(wrong.argmax()), n)
        mistake = f"{word(table.index[true])} taken for {word(table.index[given])}"
        alt += f" The commonest mistake is {mistake}: {plural(wrong.max(), 'case')}."
    return Picture.of(fig, alt)
