"""Weakest-link pruning, as Breiman et al. state it (section 3.3).

`Tree.pruning_sequence` finds the same trees in one pass, and a test holds the two together.
"""

from math import isclose

from trees.model.node import Node
from trees.model.tree import Tree


def strength(t: Node) -> float:
    """g(t): the error that the subtree below t saves, for each leaf that it adds."""
    saved = t.risk - sum(leaf.risk for leaf in t.leaves)  # R(t) - R(T_t)
    return saved / (len(t.leaves) - 1)


def weakest_links(tree: Tree) -> tuple[float, list[int]]:
    """The least g(t) in the tree, and the numbers of the nodes that have it."""
    g = {t.number: strength(t) for t in tree.nodes if not t.is_leaf}
    least = min(g.values())
    return least, [number for number in g if same(g[number], least, tree)]


def weakest_link_sequence(t_max: Tree) -> list[tuple[float, Tree]]:
    """The pruned trees from T1 down to the root, each with the alpha at which it begins."""
    sequence = []
    alpha, tree = 0.0, t_max
    while not tree.root.is_leaf:
        least, nodes = weakest_links(tree)
        if not same(least, alpha, tree):  # a link that saves nothing is cut before T1
            sequence.append((alpha, tree))
            alpha = least
        tree = tree.collapse(nodes)
    return [*sequence, (alpha, tree)]


def same(a: float, b: float, tree: Tree) -> bool:
    """Whether two strengths in this tree differ only by rounding."""
    # Near 0 no relative test works, so a gap that is tiny beside the root's risk is also rounding.
    return isclose(a, b, rel_tol=1e-10, abs_tol=1e-14 * tree.root.risk)
