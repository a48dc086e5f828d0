"""Minimal cost-complexity pruning (Breiman et al., section 3.3)."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from trees.data.arrays import Floats

if TYPE_CHECKING:
    from trees.model.tree import Tree

CLOSE = 1e-12  # the relative difference within which two alphas are the same

Link = tuple[float, float, int]  # minus its strength, the errors it saves, its extra leaves


def links(tree: "Tree") -> pd.DataFrame:
    """The strength g(t) of every inner node t, with the weakest marked."""
    is_leaf = tree.n_children == 0
    risk = tree.losses / tree.sizes[0]  # R(t)
    branch_risk = tree.sum_upwards(risk * is_leaf)  # R(T_t)
    leaves = tree.sum_upwards(is_leaf.astype(int))
    table = pd.DataFrame(
        {"R(t)": risk, "R(T_t)": branch_risk, "leaves": leaves},
        index=pd.Index(tree.numbers, name="node"),
    )[~is_leaf]
    saved = table["R(t)"] - table["R(T_t)"]
    g = saved.where(saved > CLOSE * table["R(t)"], 0) / (table["leaves"] - 1)
    return table.assign(g=g, weakest=g <= g.min() * (1 + 1e-9))


def collapse_alphas(tree: "Tree") -> Floats:
    """For each node, the alpha at which it stops asking: what cutting weakest links would give.

    We work upwards, once. A node's link is what its own split saves, per extra leaf. Any
    stronger link below it is still there when this one falls, so the two are merged.
    """
    loss, first, width = tree.losses.tolist(), tree.first_child.tolist(), tree.n_children.tolist()
    strength = [0.0] * len(loss)
    below: dict[int, list[Link]] = {}  # heaps of links, strongest first
    for node in tree.n_children.nonzero()[0][::-1].tolist():
        saved, extra = loss[node], width[node] - 1
        heap: list[Link] = []
        for child in range(first[node], first[node] + width[node]):
            saved -= loss[child]
            other = below.pop(child, [])
            if len(other) > len(heap):
                heap, other = other, heap
            for link in other:
                heapq.heappush(heap, link)
        saved = saved if saved > CLOSE * loss[node] else 0.0
        while heap and -heap[0][0] > saved / extra:
            _, also_saved, also_extra = heapq.heappop(heap)
            saved, extra = saved + also_saved, extra + also_extra
        strength[node] = saved / extra
        heapq.heappush(heap, (-strength[node], saved, extra))
        below[node] = heap
    alphas = np.array(strength) / tree.sizes[0]
    for level in tree.levels[1:]:  # no node outlives its parent
        alphas[level] = np.minimum(alphas[level], alphas[tree.parents[level]])
    # Links that differ only by rounding fall together.
    distinct = np.unique(alphas)
    distinct = distinct[np.r_[True, distinct[1:] > distinct[:-1] * (1 + 1e-10)]]
    return distinct[np.searchsorted(distinct, alphas, side="right") - 1]


def sum_over_leaves(tree: "Tree", values: Floats, alphas: Floats) -> Floats:
    """For each of the rising alphas, the sum of the nodes' values over the leaves of T(alpha)."""
    # A node is a leaf from its own alpha until its parent's.
    begins = np.searchsorted(alphas, tree.alphas * (1 - CLOSE))
    ends = np.r_[len(alphas), begins[tree.parents[1:]]]
    ever = begins < ends
    steps = np.bincount(begins[ever], values[ever], len(alphas) + 1)
    steps -= np.bincount(ends[ever], values[ever], len(alphas) + 1)
    return steps.cumsum()[:-1].clip(min=0)


@dataclass(frozen=True, repr=False)
class PruningSequence(Sequence["Tree"]):
    """The subtrees of `t_max` that some alpha makes best. `sequence[0]` is T1."""

    t_max: "Tree"

    @cached_property
    def alphas(self) -> Floats:
        """Where each tree takes over from the one before."""
        return np.unique(self.t_max.alphas)

    @property
    def table(self) -> pd.DataFrame:
        """A row for each tree, T1 first: its leaves, its alpha and its error R(T)."""
        tree = self.t_max
        leaves = sum_over_leaves(tree, np.ones(len(tree.parents)), self.alphas).astype(int)
        errors = sum_over_leaves(tree, tree.losses, self.alphas) / tree.sizes[0]
        return pd.DataFrame({"leaves": leaves, "alpha": self.alphas, "error": errors})

    def __len__(self) -> int:
        return len(self.alphas)

    def __getitem__(self, k: int) -> "Tree":  # type: ignore[override]
        return self.t_max.prune(self.alphas[k])

    def __repr__(self) -> str:
        return repr(self.table)
