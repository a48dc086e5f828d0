"""A tree whose splits the reader chooses."""

from dataclasses import replace
from functools import cache
from typing import Any

import ipywidgets as widgets
import numpy as np

from trees.api.cart import grow
from trees.data.sample import Sample, encode
from trees.data.words import plural, tally
from trees.explore import choices
from trees.explore.branches import TreePanel
from trees.explore.controls import menu, offer, slider
from trees.explore.explorer import Explorer, View
from trees.explore.growth import reaching
from trees.explore.panels import SIDE, Regions
from trees.learners.textbook import gini_gain, goodness, majority_label
from trees.model.node import Draft, Node
from trees.model.questions import Question
from trees.model.tree import Tree
from trees.plots.gains import Candidates
from trees.plots.regions import choose_axes

Path = tuple[int, ...]  # the branches that lead to a node


class BeTheAlgorithm(Explorer):
    """Choose every split yourself, then compare your tree with the greedy one.

    Controls: `leaf`, `attribute`, `threshold`, `beside`, and the buttons `split` and `undo`.
    """

    def __init__(self, X: Any, y: Any) -> None:
        self.cases, self.greedy = encode(X, y), grow(X, y, n_min=2, surrogates=False)
        self.mine: Tree
        self.asked: dict[Path, Question] = {}
        self.axes = choose_axes(self.cases, None, self.greedy)
        self._regions = cache(lambda *names: Regions(self.cases, names, SIDE, 380))
        self.leaf, self.attribute = menu("Leaf to split", []), menu("Attribute", [])
        self.threshold = slider("Threshold or subset", [])
        self.beside = menu("Beside your tree", [("the cases", False), ("the greedy tree", True)])
        self.split = widgets.Button(description="Split the leaf")
        self.undo = widgets.Button(description="Undo the last split")
        self.follow(None)
        self.start(self.leaf, self.attribute, self.beside, self.threshold, self.split, self.undo)

    def follow(self, moved: Any) -> None:
        if moved is self.threshold or moved is self.beside:
            return
        leaf, name, undone = None, self.attribute.value, None
        if moved is self.split:
            self.asked = self._proposed()
        elif moved is self.undo and self.asked:  # the controls go back to before that split
            path, undone = self.asked.popitem()
            leaf = next(t.number for t in self.mine.nodes if _path(t) == path)
            name = undone.attribute
        if moved is not self.leaf and moved is not self.attribute:
            self.mine = self._tree(self.asked)
            mixed = (t for t in self.mine.nodes if t.is_leaf and max(t.counts.values()) < t.n)
            open_ = (t for t in mixed if choices.attributes(self._cases(t.number)))
            offer(self.leaf, [(f"#{t.number} ({tally(t.counts)})", t.number) for t in open_], leaf)
        here = self._cases(self.leaf.value) if self.leaf.value else None
        offer(self.attribute, choices.attributes(here) if here else [], name)
        options = []
        if here:
            self.found = Candidates(here, self.attribute.value)
            options = list(choices.questions(self.found))
        # A threshold starts in the middle of its range, and a subset at the first.
        ranged = here and not here.schema[self.attribute.value].nominal
        start = options[len(options) // 2][1] if ranged else None
        if undone:
            start = next(k for _, k in options if self.found.question(k) == undone)
        offer(self.threshold, options, start)
        self.split.disabled, self.undo.disabled = not here, not self.asked

    def view(self) -> View:
        mine, number, k = self.mine, self.leaf.value, self.threshold.value
        sentence, names, here = "No leaf is left to split: your tree is finished.", self.axes, None
        if number:
            name, here = self.attribute.value, reaching(mine.node(number), self.cases)
            names = names if name in names else [names[0], name]
            counts = (dict(zip(mine.classes, c, strict=True)) for c in self.found.counts[k])
            left, right = map(tally, counts)
            sentence = f"At node {number}, the split {self.found.question(k)} would gain "
            sentence += f"{self.found.gains[k]:.4f} (Gini). Left child: ({left}). Right: ({right})."
        proposed = self._tree(self._proposed())
        yours = TreePanel(proposed, _score("Your tree", mine), mark=[number], grey=[number])
        if self.beside.value:
            greedy = TreePanel(self.greedy, _score("The greedy tree", self.greedy))
            return View(mine, sentence, [yours], [greedy])
        return View(mine, sentence, [yours], [self._regions(*names).of(proposed, number, here)])

    def _cases(self, number: int) -> Sample:
        return self.cases.take(reaching(self.mine.node(number), self.cases))

    def _proposed(self) -> dict[Path, Question]:
        """The questions asked so far, and the one that the controls describe."""
        if not self.leaf.value:
            return self.asked
        path = _path(self.mine.node(self.leaf.value))
        return self.asked | {path: self.found.question(self.threshold.value)}

    def _tree(self, asked: dict[Path, Question]) -> Tree:
        def build(cases: Sample, path: Path) -> Draft:
            counts, label = cases.counts, majority_label(cases.counts)
            if path not in asked:
                return Draft(counts, label, reason="not split yet")
            parts = [build(part, (*path, b)) for b, part in enumerate(asked[path].split(cases))]
            return Draft(counts, label, asked[path], parts, goodness(asked[path], cases, gini_gain))

        # Nodes are numbered as they are made, so that a split never renumbers the others.
        tree = Tree.from_draft(build(self.cases, ()), self.cases.schema)
        made = [(), *((*path, branch) for path in asked for branch in (0, 1))]
        return replace(tree, numbers=np.array([made.index(_path(t)) + 1 for t in tree.nodes]))


def _score(name: str, tree: Tree) -> str:
    leaves, wrong = plural(tree.n_leaves, "leaf", "leaves"), round(tree.risk * tree.root.n)
    size = f"{leaves}, depth {tree.depth}, {plural(wrong, 'error')}"
    return f"{name}: {size}, I(T) = {tree.impurity():.3f}"


def _path(node: Node) -> Path:
    return tuple(step.branch for step in node.path[1:])
