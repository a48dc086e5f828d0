"""The one tree type of CART, ID3, C4.5 and 1R."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from trees.data.arrays import Bools, Floats, Ints, cached_array
from trees.data.options import check_number
from trees.data.sample import Sample, Schema
from trees.model import pruning
from trees.model.assignment import Assignment, assignment, leading
from trees.model.base import Model
from trees.model.explanation import explain_path
from trees.model.from_counts import read_typed
from trees.model.impurity import Impurity, gini
from trees.model.node import Draft, Node
from trees.model.question_arrays import QuestionArrays, SurrogateArrays
from trees.model.routing import FRACTIONS, LARGER_CHILD, Arrivals, Paths, route
from trees.model.rules import Rules, rules_of

if TYPE_CHECKING:
    import graphviz

    from trees.display.picture import Picture


@dataclass(frozen=True, eq=False, repr=False)
class Tree(Model):
    """An immutable tree. Walk it from `root`, or look up `node(number)`.

    The fields hold one entry per node, level by level. Unlike nested objects, such flat
    arrays can be compared, pickled and routed through however deep the tree is.
    """

    schema: Schema
    parents: Ints  # -1 for the root
    numbers: Ints
    counts: np.ndarray  # [node, class]; for regression, see MeanAssignment
    labels: np.ndarray  # the position of the class, or the mean
    gains: Floats
    questions: QuestionArrays  # like a tuple of questions, with None at each leaf
    surrogates: SurrogateArrays  # like a tuple of tuples
    reasons: tuple[str, ...]
    assignment: Assignment = field(default_factory=Assignment)
    fallback: str = LARGER_CHILD

    def __post_init__(self) -> None:
        settle = partial(object.__setattr__, self)
        settle("counts", np.asfortranarray(self.counts))  # sums over the classes are then quick
        if isinstance(self.questions, tuple):
            settle("questions", QuestionArrays.of(self.questions, self.schema))
        if isinstance(self.surrogates, tuple):
            settle("surrogates", SurrogateArrays.of(self.surrogates, self.schema))
        super().__post_init__()

    @classmethod
    def from_draft(cls, root: Draft, schema: Schema, **fields: Any) -> "Tree":
        """The tree that a recursive grower drafted. A node with no cases follows its parent."""
        drafts, parents, labels = [root], [-1], [root.label]
        for index, draft in enumerate(drafts):  # the list grows as we walk it
            for child in draft.children:
                drafts.append(child)
                parents.append(index)
                labels.append(child.label if np.any(child.counts) else labels[index])
        return cls(
            schema,
            parents=np.array(parents),
            numbers=np.arange(1, len(drafts) + 1),
            counts=np.array([draft.counts for draft in drafts]),
            labels=np.array(labels),
            gains=np.array([draft.gain for draft in drafts], dtype=float),
            questions=QuestionArrays.of([draft.question for draft in drafts], schema),
            surrogates=SurrogateArrays.of([()] * len(drafts), schema),
            reasons=tuple(draft.reason for draft in drafts),
            **fields,
        )

    @classmethod
    def from_counts(cls, root: Any, classes: Sequence[Any]) -> "Tree":
        """A tree typed in from a book. A leaf is its counts; a node is (question, child, ...).

        >>> Tree.from_counts((Threshold("age", 30), [8, 2], [1, 9]), classes=["no", "yes"])
        """
        draft, schema, fallback = read_typed(root, classes)
        return cls.from_draft(draft, schema, fallback=fallback)

    def __eq__(self, other: object) -> bool:
        """Whether both have the same splits, surrogates, priors, costs and shares of the cases."""
        return (
            isinstance(other, Tree)
            and (self.classes, self.questions) == (other.classes, other.questions)
            and (self.surrogates, self.assignment) == (other.surrogates, other.assignment)
            and _alike(self.labels, other.labels)
            and _alike(self.counts / self.sizes[0], other.counts / other.sizes[0])
        )

    def __hash__(self) -> int:
        return hash((self.classes, self.questions))

    # Nodes

    @property
    def root(self) -> Node:
        return Node(self, 0)

    @property
    def nodes(self) -> list[Node]:
        """Every node, level by level."""
        return [Node(self, index) for index in range(len(self.parents))]

    @property
    def leaves(self) -> list[Node]:
        """The leaves, from left to right."""
        return self.root.leaves

    @property
    def n_leaves(self) -> int:
        return int((self.n_children == 0).sum())

    @property
    def depth(self) -> int:
        """The most questions on any path."""
        return len(self.levels) - 1

    def node(self, number: int) -> Node:
        """The node with this number, as the drawing and the text form show it."""
        found = (self.numbers == number).nonzero()[0]
        if len(found) == 0:
            raise ValueError(f"This tree has no node {number!r}. print(tree) shows the numbers.")
        return Node(self, int(found[0]))

    def walk(self) -> Iterator[Node]:
        """Every node, each followed by its subtrees from left to right."""
        return self.root.walk()

    # What the tree says

    @property
    def risk(self) -> float:
        """R(T): the training error, under the tree's priors and costs."""
        return float(self.losses[self.n_children == 0].sum() / self.sizes[0])

    def impurity(self, impurity: Impurity = gini) -> float:
        """I(T): the impurity of each leaf, weighted by the probability of reaching it."""
        if self.is_regression:
            return self.risk
        leaves = (leaf for leaf in self.leaves if leaf.n > 0)
        return sum(leaf.share * impurity(self.weighted[leaf.index]) for leaf in leaves)

    def importance(self) -> pd.Series:
        """Each attribute's share of the tree's gain, with credit for acting as a surrogate."""
        return ranked_shares(self.credit())

    def credit(self) -> pd.Series:
        """The fall in impurity, times the cases, that each attribute earns."""
        credit = dict.fromkeys(self.schema.position, 0.0)
        weights = self.assignment.growing_weights(self.counts[0])
        falls = self.gains * (self.sizes if weights is None else self.counts @ weights)
        for question, surrogates, fall in zip(self.questions, self.surrogates, falls, strict=True):
            for name in question.attributes if question else ():
                credit[name] += fall / len(question.attributes)  # type: ignore[union-attr]
            for surrogate in surrogates:
                credit[surrogate.question.attribute] += fall * surrogate.adjusted
        return pd.Series(credit, dtype=float)

    def rules(self) -> Rules:
        """One rule for each leaf, with the conditions on one attribute merged."""
        return rules_of(self)

    def apply(self, X: Any) -> Ints:
        """The number of the node where each row of X, or the largest part of it, ends."""
        row, node, weight = route(self, self.read(X))
        order = np.lexsort((node, -weight, row))
        return self.numbers[node[order][np.unique(row[order], return_index=True)[1]]]

    # Text and drawings. Their code is imported on first use, so that `import trees` is quick

    def __str__(self) -> str:
        from trees.display.text import text

        return text(self)

    def __repr__(self) -> str:
        from trees.display.text import text

        return text(self, most=40)

    def to_graphviz(self, **options: Any) -> "graphviz.Digraph":
        """The drawing as a Graphviz graph. `trees.display.drawing.Options` lists the options."""
        from trees.display.drawing import graph

        return graph(self, **options)

    def to_svg(self, **options: Any) -> str:
        """The drawing as SVG text."""
        return self.draw(**options).render("svg").decode()

    def draw(self, **options: Any) -> "Picture":
        """The drawing as a Picture, which shows itself in a notebook and can be saved."""
        from trees.display.drawing import draw

        return draw(self, **options)

    def _repr_html_(self) -> str:
        return self.draw().html

    # Other trees from this one

    def prune(self, alpha: float) -> "Tree":
        """The smallest subtree that minimises R(T) + alpha x leaves."""
        check_number("alpha", alpha)
        return self._without(self.alphas * (1 - pruning.CLOSE) <= alpha)

    def collapse(self, nodes: int | Iterable[int]) -> "Tree":
        """The subtree in which the nodes with these numbers have become leaves."""
        numbers = nodes if isinstance(nodes, Iterable) else [nodes]
        cut = np.zeros(len(self.parents), dtype=bool)
        cut[[self.node(number).index for number in numbers]] = True
        return self._without(cut)

    def links(self) -> pd.DataFrame:
        """For each inner node, g(t): what its branch saves in error per extra leaf."""
        return pruning.links(self)

    def pruning_sequence(self) -> "pruning.PruningSequence":
        """The nested subtrees T1, T2... down to the root, and the alpha at which each begins."""
        return pruning.PruningSequence(self)

    def relabel(self, priors: Any = None, costs: Any = None) -> "Tree":
        """The same questions, with the classes assigned under other priors and costs."""
        self.need_classes("relabel")
        rule = assignment(self.classes, priors, costs)
        labels = rule.labels(self.counts[self._informant], self.counts[0])
        return replace(self, assignment=rule, labels=labels)

    def _without(self, cut: Bools) -> "Tree":
        cut, kept = cut & (self.n_children > 0), np.ones(len(cut), dtype=bool)
        for level in self.levels[1:]:
            kept[level] = kept[self.parents[level]] & ~cut[self.parents[level]]
        parents = (kept.cumsum() - 1)[self.parents[kept]]
        parents[0] = -1
        # The last node is a leaf, so a node that is cut takes its question, which is none.
        like = np.where(cut, len(cut) - 1, np.arange(len(cut)))[kept]
        return replace(
            self,
            parents=parents,
            numbers=self.numbers[kept],
            counts=self.counts[kept],
            labels=self.labels[kept],
            gains=np.where(cut, 0.0, self.gains)[kept],
            questions=self.questions.take(like),
            surrogates=self.surrogates.take(like),
            reasons=tuple(
                "pruned" if cut[i] else self.reasons[i] for i in kept.nonzero()[0].tolist()
            ),
        )

    # Arrays that follow from the fields, one entry per node

    @cached_array
    def n_children(self) -> Ints:
        return np.bincount(self.parents[1:], minlength=len(self.parents))

    @cached_array
    def first_child(self) -> Ints:
        return 1 + self.n_children.cumsum() - self.n_children

    @cached_property
    def paths(self) -> Paths:
        shape = self.n_children, self.first_child, self.sizes
        return Paths(self.questions, self.surrogates, *shape, self.fallback)

    @cached_property
    def levels(self) -> list[slice]:
        """Where the nodes of each depth lie."""
        levels = [slice(0, 1)]
        while (start := levels[-1].stop) < len(self.parents):
            levels.append(slice(start, int(self.parents.searchsorted(start))))
        return levels

    @cached_array
    def depths(self) -> Ints:
        return np.repeat(np.arange(len(self.levels)), [at.stop - at.start for at in self.levels])

    @cached_array
    def sizes(self) -> np.ndarray:
        return self.assignment.sizes(self.counts)

    @cached_array
    def weighted(self) -> Floats:
        """The counts, rescaled so that the classes have their priors."""
        return self.counts * self.assignment.weights(self.counts[0])

    @cached_array
    def mass(self) -> Floats:
        return self.assignment.sizes(self.weighted)

    @cached_array
    def probabilities(self) -> Floats:
        return self.weighted[self._informant] / self.mass[self._informant, None]

    @cached_array
    def losses(self) -> Floats:
        """What each node's label costs on its training cases."""
        return self.assignment.node_losses(self.counts, self.labels)

    @cached_array
    def alphas(self) -> Floats:
        return pruning.collapse_alphas(self)

    @property
    def _informant(self) -> Ints:
        """The node itself, or its parent if no training case reached it."""
        return np.where(self.sizes > 0, np.arange(len(self.parents)), self.parents)

    def rows_through(self, index: int, arrivals: Arrivals) -> Bools:
        """Which rows passed through the node at this position."""
        below = np.arange(len(self.parents)) == index
        for level in self.levels[self.depths[index] + 1 :]:
            below[level] = below[self.parents[level]]
        return np.bincount(arrivals.row, below[arrivals.node]) > 0

    def sum_upwards(self, values: np.ndarray) -> np.ndarray:
        """For each node, the sum of the values over it and all the nodes below it."""
        sums = values.copy()
        for level in reversed(self.levels[1:]):
            np.add.at(sums, self.parents[level], sums[level].copy())
        return sums

    # The Model interface

    def _trees(self) -> list["Tree"]:
        return [self]

    def _probabilities(self, cases: Sample) -> Floats:
        row, node, weight = route(self, cases)
        shares = self.probabilities[node].T * weight
        return np.stack([np.bincount(row, share, len(cases)) for share in shares], axis=1)

    def _labels(self, cases: Sample) -> Any:
        if self.fallback == FRACTIONS:
            costs = self.assignment.cost_matrix(len(self.classes))
            return leading(-self._probabilities(cases) @ costs)
        return self.labels.take(route(self, cases).in_order())

    def _reasons(self, case: Sample, cells: dict[Hashable, Any]) -> dict[str, Any]:
        return explain_path(self, case, cells)


def ranked_shares(credit: pd.Series) -> pd.Series:
    """The amounts as shares of their sum, largest first."""
    shares = credit.rename("importance") / (credit.sum() or 1)
    return shares.iloc[np.argsort(-shares.to_numpy().round(12), kind="stable")]


def _alike(ours: np.ndarray, theirs: np.ndarray) -> bool:
    """Whether the numbers differ only by rounding."""
    return bool((abs(ours - theirs) <= 1e-10 * abs(ours).max(axis=0)).all())
