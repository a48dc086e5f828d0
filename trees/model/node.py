"""A node, as a student meets it, and as a recursive grower writes it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from trees.data.sample import Sums
from trees.data.words import class_name, figure, plural, tally
from trees.model.assignment import leading
from trees.model.questions import Question, Surrogate
from trees.model.stopping import EMPTY, PURE

if TYPE_CHECKING:
    from trees.model.tree import Tree


@dataclass(eq=False, repr=False)
class Draft:
    """A tree by its recursive definition: a leaf, or a question with a subtree for each answer."""

    counts: Any
    label: Any  # the position of the node's class, or its mean
    question: Question | None = None
    children: Sequence["Draft"] = ()
    gain: float = 0.0
    reason: str = ""  # why it is a leaf

    @classmethod
    def leaf(cls, counts: Any, if_mixed: str = "") -> "Draft":
        """A leaf of the majority class. Its reason is that it is empty or pure, or `if_mixed`."""
        present = len(counts.nonzero()[0])
        reason = if_mixed if present > 1 else PURE if present else EMPTY
        return cls(counts, int(leading(counts)), reason=reason)


@dataclass(frozen=True, eq=False, repr=False)
class Node:
    """A view of one node t of a tree."""

    tree: "Tree"
    index: int  # its position in the tree's arrays

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and self.tree is other.tree and self.index == other.index

    def __hash__(self) -> int:
        return hash((id(self.tree), self.index))

    def __repr__(self) -> str:
        role = f"leaf, {self.prediction}" if self.is_leaf else f"asks {self.question}"
        return f"Node {self.number}: {role}; {plural(self.n, 'case')} ({self.contents})"

    @property
    def prediction(self) -> str:
        """The label as text."""
        return figure(self.label) if self.tree.is_regression else class_name(self.label)

    @property
    def contents(self) -> str:
        """The class counts as text or, for regression, the mean and the mean squared error."""
        if self.tree.is_regression:
            mean = Sums(*self.tree.counts[self.index]).total / self.n  # not a boosted tree's label
            return f"mean {figure(mean)}, MSE {figure(self.error)}"
        return tally(self.counts)

    @property
    def number(self) -> int:
        """The root is 1, and so on level by level. Pruning does not renumber."""
        return int(self.tree.numbers[self.index])

    @property
    def question(self) -> Any:
        """What the node asks; None at a leaf."""
        return self.tree.questions[self.index]

    @property
    def surrogates(self) -> tuple[Surrogate, ...]:
        return self.tree.surrogates[self.index]

    @property
    def is_leaf(self) -> bool:
        return not self.tree.n_children[self.index]

    @property
    def reason(self) -> str:
        """Why this node is a leaf."""
        return self.tree.reasons[self.index]

    @property
    def parent(self) -> "Node | None":
        return Node(self.tree, int(self.tree.parents[self.index])) if self.index else None

    @property
    def children(self) -> tuple["Node", ...]:
        first, n = int(self.tree.first_child[self.index]), self.tree.n_children[self.index]
        return tuple(Node(self.tree, first + branch) for branch in range(n))

    @property
    def leaves(self) -> list["Node"]:
        """The leaves of the subtree T_t that starts here, from left to right."""
        return [node for node in self.walk() if node.is_leaf]

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, each followed by its subtrees from left to right."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    @property
    def branch(self) -> int:
        """Which of its parent's answers leads here."""
        return self.index - int(self.tree.first_child[self.tree.parents[self.index]])

    @property
    def larger_child(self) -> int:
        """The branch that most training cases took; the first among equals."""
        return int(self.tree.paths.larger_child[self.index])

    @property
    def path(self) -> list["Node"]:
        """The nodes from the root down to this one."""
        path = [self]
        while parent := path[-1].parent:
            path.append(parent)
        return path[::-1]

    @property
    def depth(self) -> int:
        return int(self.tree.depths[self.index])

    @property
    def counts(self) -> dict[Any, float]:
        """The training cases of each class that reach the node. Empty for regression."""
        return dict(zip(self.tree.classes, self.tree.counts[self.index].tolist(), strict=False))

    @property
    def n(self) -> float:
        """N(t): how many training cases reach the node, each counted by its weight."""
        return self.tree.sizes[self.index].item()

    @property
    def share(self) -> float:
        """p(t): the probability that a case reaches the node."""
        return float(self.tree.mass[self.index] / self.tree.mass[0])

    @property
    def probabilities(self) -> dict[Any, float]:
        """p(j|t): the probability of each class, given the node."""
        shares = self.tree.probabilities[self.index].tolist()
        return dict(zip(self.tree.classes, shares, strict=False))

    @property
    def label(self) -> Any:
        """j(t): the class that the node predicts or, for regression, its mean."""
        label = self.tree.labels[self.index]
        return float(label) if self.tree.is_regression else self.tree.classes[label]

    @property
    def risk(self) -> float:
        """R(t) = p(t) r(t): the node's part of the tree's error, were it a leaf."""
        return float(self.tree.losses[self.index] / self.tree.sizes[0])

    @property
    def error(self) -> float:
        """r(t): the error rate, expected cost or mean squared error of the cases at the node."""
        return self.risk / self.share if self.n else 0.0

    @property
    def gain(self) -> float:
        """The score with which the node's question won."""
        return float(self.tree.gains[self.index])

    @property
    def alpha(self) -> float:
        """The least alpha at which pruning leaves no question here."""
        return float(self.tree.alphas[self.index])
