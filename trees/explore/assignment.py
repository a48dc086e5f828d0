"""The same questions under other priors and costs."""

from typing import Any

from trees.api.cart import grow
from trees.data.sample import encode
from trees.data.words import class_name, plural, word
from trees.explore.branches import TreePanel
from trees.explore.controls import menu, offer, slider
from trees.explore.explorer import Explorer, View
from trees.explore.panels import Regions, table
from trees.plots.plane import Plane
from trees.plots.regions import choose_axes

COSTS = [0.05, 0.1, 0.2, 0.5, 1, 1.5, 2, 3, 4, 5, 7, 10, 20, 50, 100]


class Assignment(Explorer):
    """Move one class's prior and the cost of misclassifying it; labels, regions and errors follow.

    Controls: `target`, `prior`, `cost`. The other classes share the rest of the probability as
    they do in the sample, and other errors cost 1. The options are those of `trees.grow`.
    """

    def __init__(self, X: Any, y: Any, **grow_options: Any) -> None:
        self.plain = grow(X, y, **grow_options).relabel()
        self.X, self.y, cases = X, y, encode(X, y)
        self.shares = shares = self.plain.root.probabilities
        names = choose_axes(cases, None, self.plain)
        seen = {t.number: t.share for t, *_ in Plane(cases, names).regions(self.plain) if t.is_leaf}
        self.regions = Regions(cases, names) if sum(seen.values()) > 0.5 else None
        rarest = min(shares, key=shares.__getitem__)
        self.target = menu("Class", [(word(label), label) for label in shares], rarest)
        self.prior = slider("Its prior π", [])
        self.cost = slider("Cost of misclassifying it", [(f"{cost:g}", cost) for cost in COSTS], 1)
        self.follow(self.target)
        self.start(self.target, self.prior, self.cost)

    def follow(self, moved: Any) -> None:
        if moved is self.target:
            share = self.shares[moved.value]
            steps = [0.01, 0.02, *(k / 20 for k in range(1, 20)), 0.98, 0.99] if share < 1 else []
            priors = sorted([share, *(prior for prior in steps if abs(prior - share) > 1e-3)])
            offer(self.prior, [(f"{prior:.3g}", prior) for prior in priors], share)

    def view(self) -> View:
        target, prior, cost = self.target.value, self.prior.value, self.cost.value
        share = self.shares[target]
        others = {j: p * (1 - prior) / (1 - share) for j, p in self.shares.items() if j != target}
        priors = None if prior == share else others | {target: prior}
        tree = self.plain.relabel(
            priors, None if cost == 1 else {(target, j): cost for j in others}
        )
        changed = [t.number for t in tree.leaves if t.label != self.plain.node(t.number).label]
        confusion, name = tree.confusion(self.X, self.y), class_name(target)
        rows = [["True ↓ Predicted →", *map(word, tree.classes)]]
        rows += [[word(j), *row] for j, row in zip(tree.classes, confusion.to_numpy(), strict=True)]
        right = [(j, j) for j in range(1, len(rows))]
        given = sum(leaf.label == target for leaf in tree.leaves)
        sentence = (
            f"With a prior of {prior:.3g} (its share is {share:.3g}) and a cost of {cost:g} for "
            f"misclassifying it, {name} gets {given} of {plural(tree.n_leaves, 'leaf', 'leaves')}. "
            f"R(T) = {tree.risk:.3f}."
        )
        sentence += " A leaf outlined in red does not predict its majority class." * bool(changed)
        matrix = table("The training cases, by true and predicted class", rows, right)
        side = [self.regions.of(tree), matrix] if self.regions else [matrix]
        return View(tree, sentence, [TreePanel(tree, mark=changed)], side)
