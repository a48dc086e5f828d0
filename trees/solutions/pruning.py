"""Cost-complexity pruning, one weakest link at a time."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from trees.api.cart import grow
from trees.data.words import amount, plural
from trees.model.tree import Tree
from trees.solutions import board
from trees.solutions.board import Block, Solution, formula, fraction, inline, number
from trees.solutions.problem import ROUNDING, check_size


def by_pruning(X: Any, y: Any, tree: Tree | None = None) -> Solution:
    """The pruning of a tree that was grown on this table."""
    tree = grow(X, y) if tree is None else tree
    if not isinstance(tree, Tree):
        raise ValueError(f"tree must be a Tree, such as fit.t_max, not a {type(tree).__name__}.")
    if len(tree.apply(X)) != round(tree.root.n):
        raise ValueError(
            "A tree is pruned on its own training counts, and this one was not grown on X. "
            "Pass it alone: worked(tree)."
        )
    return of_tree(tree)


def of_tree(tree: Tree) -> Solution:
    check_size("leaves", tree.n_leaves, "Grow it with max_depth=3, or take tree.prune(alpha).")
    sequence = tree.pruning_sequence()
    steps: list[Block] = [*_risks(tree), "### The first tree"]
    if sequence[0].n_leaves < tree.n_leaves:
        steps += [_links(tree), f"{_cut(tree, sequence[0])}, where $g(t) = 0$. That leaves $T_1$."]
    else:
        steps.append(r"No subtree has $g(t) = 0$, so $T_1$ is the whole tree, with $\alpha_1 = 0$.")
    for k, (before, after) in enumerate(pairwise(sequence), 1):
        alpha = inline(rf"\alpha_{{{k + 1}}}", _rate(sequence.alphas[k]))
        steps += [
            f"### From tree {k} to tree {k + 1}",
            _links(before),
            f"The least $g(t)$ is {alpha}. {_cut(before, after)}. "
            f"That leaves $T_{{{k + 1}}}$, with {plural(after.n_leaves, 'leaf', 'leaves')}.",
        ]
    rows = (
        [f"$T_{{{k}}}$", pruned.n_leaves, inline(_rate(alpha)), _over_n(tree, pruned.risk)]
        for k, (pruned, alpha) in enumerate(zip(sequence, sequence.alphas, strict=True), 1)
    )
    steps += [
        "### The pruning sequence",
        board.table(["Tree", "Leaves", r"$\alpha_k$", "$R(T_k)$"], rows),
        r"Each tree is the best from its own $\alpha_k$ up to, but not at, the next.",
    ]
    problem = f"We prune this tree, grown on {plural(tree.root.n, 'case')}. {ROUNDING}"
    return Solution("Cost-complexity pruning", (problem, tree), tuple(steps), tree)


def _risks(tree: Tree) -> Iterator[str]:
    """R(t) for every node, and what it is needed for."""
    loss = "the number of errors"
    if tree.is_regression:
        loss = "the sum of squared errors"
    elif tree.assignment.priors is not None or tree.assignment.costs is not None:
        loss = "the loss, under the tree's priors and costs,"
    n = inline("N", f"{tree.root.n:.10g}")
    yield f"$R(t)$ is {loss} that node $t$ would have as a leaf, divided by {n}."
    rows = (
        [t.number, amount(t.n), board.text(t.prediction), _over_n(tree, t.risk)] for t in tree.nodes
    )
    yield board.table(["Node", "Cases", "Predicts", "$R(t)$"], rows)
    yield (
        "The subtree $T_t$ is node $t$ with all below it, and $R(T_t)$ is the sum of $R$ over its "
        "leaves. The weakest link is the internal node with the least"
    )
    yield formula("g(t)", fraction("R(t) - R(T_t)", r"\left|T_t\right| - 1"))
    yield r"where $\left|T_t\right|$ is the number of those leaves."


def _links(tree: Tree) -> str:
    rows, n = [], f"{tree.root.n:.10g}"
    for node, link in tree.links().iterrows():
        below = tree.node(node).leaves  # type: ignore[arg-type]
        own, kept = _loss(tree, link["R(t)"]), _loss(tree, link["R(T_t)"])
        summed = fraction(" + ".join(_loss(tree, leaf.risk) for leaf in below), n)
        strength = fraction(f"({own} - {kept}) / {n}", f"{len(below)} - 1")
        risks = inline(fraction(own, n)), inline(summed, fraction(kept, n))
        rows.append([node, *risks, len(below), inline(strength, _rate(link["g"]))])
    return board.table(["Node", "$R(t)$", "$R(T_t)$", "Leaves", "$g(t)$"], rows)


def _cut(before: Tree, after: Tree) -> str:
    cut = sorted(leaf.number for leaf in after.leaves if not before.node(leaf.number).is_leaf)
    return f"We prune at node{'s' * (len(cut) > 1)} {board.listed(cut)}"


def _loss(tree: Tree, risk: float) -> str:
    """A risk as a total over the cases: with equal costs, a number of errors."""
    return number(risk * tree.root.n, digits=3)


def _rate(x: float) -> str:
    return number(x, 4, digits=3)


def _over_n(tree: Tree, risk: float) -> str:
    return inline(fraction(_loss(tree, risk), tree.root.n), _rate(risk))
