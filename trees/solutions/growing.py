"""The growth of a tree by ID3 or CART, node by node."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from trees.api.cart import grow
from trees.api.id3 import id3, value_questions
from trees.data.arrays import Ints
from trees.data.options import choose
from trees.data.sample import Sample
from trees.data.words import plural
from trees.learners.candidates import standard_questions, thresholds
from trees.learners.id3 import question_on
from trees.model import stopping
from trees.model.impurity import TOLERANCE
from trees.model.node import Node
from trees.model.questions import EachValue, Intervals, Question
from trees.model.tree import Tree
from trees.solutions import board
from trees.solutions.board import Block, Solution, formula, inline, number
from trees.solutions.problem import case_numbers, check_size, small_sample, statement
from trees.solutions.scoring import IMPURITIES, Scoring


def by_id3(X: Any, y: Any, score: str = "gain") -> Solution:
    cases, tree = small_sample(X, y), id3(X, y, score)
    scoring = Scoring("gini" if score == "gini" else "entropy", by_ratio=score == "gain_ratio")
    questions = partial(value_questions, impurity=scoring.impurity)
    choices = Choices(tree, cases, scoring, questions, shortlisted=True)
    plan = "ID3 gives a nominal attribute one branch for each value."
    if not all(column.nominal for column in cases.columns):
        plan += " It splits any other attribute at the threshold with the largest gain."
    if cases.schema.with_missing:
        plan += " Missing values get a branch of their own."
    title = f"ID3, by {'Gini impurity' if score == 'gini' else scoring.name}"
    return Solution(title, statement(X, cases, tree), (plan, *choices.steps(X)), tree)


def by_cart(
    X: Any,
    y: Any,
    impurity: str = "gini",
    n_min: int = 5,
    max_depth: int | None = None,
    majority: float | None = None,
    beta: float = 0.0,
    min_leaf: int = 1,
) -> Solution:
    if impurity == "squared_error":
        raise ValueError(
            "The growth of a regression tree is not written out. Its pruning is: "
            "worked(trees.grow(X, y, impurity='squared_error'))."
        )
    called = choose("impurity", impurity, IMPURITIES)[0]
    cases = small_sample(X, y)
    limits: dict[str, Any] = {"max_depth": max_depth, "majority": majority, "beta": beta}
    tree = grow(X, y, impurity, n_min=n_min, min_leaf=min_leaf, **limits)
    plan = (
        r"CART splits each node in two. We grow the unpruned tree $T_{\max}$. "
        f"A node with fewer than {plural(n_min, 'case')} is not split."
    )
    if min_leaf > 1:
        plan += f" A split that leaves fewer than {min_leaf} cases on a side is not a candidate."
    if used := [f"{option} = {limit}" for option, limit in limits.items() if limit]:
        plan += f" Growth also stops by {board.listed(used)}."

    def allowed(here: Sample) -> Iterator[Question]:
        return (q for q in standard_questions(here) if q.counts(here).sum(axis=1).min() >= min_leaf)

    steps = Choices(tree, cases, Scoring(impurity), allowed).steps(X)
    return Solution(f"CART, by {called}", statement(X, cases, tree), (plan, *steps), tree)


@dataclass(frozen=True)
class Choices:
    """A grown tree, and what it takes to go over its choices again."""

    tree: Tree
    cases: Sample
    scoring: Scoring
    questions: Callable[[Sample], Iterable[Question]]  # the candidates at a node
    shortlisted: bool = False  # whether they hold only the best threshold of each attribute

    def steps(self, X: Any) -> list[Block]:
        paths = [self.tree.node(end).path for end in self.tree.apply(X)]
        rows = {node: np.flatnonzero([node in path for path in paths]) for node in self.tree.nodes}
        searched = [self.cases.take(rows[node]) for node in rows if was_searched(node)]
        work = sum(len(group) for cases in searched for group in self.alternatives(cases))
        check_size("candidates to score", work, "Use fewer rows, columns or different values.")
        nodes = [block for node in rows for block in self.at(node, rows[node])]
        wrong = sum(leaf.n - leaf.counts[leaf.label] for leaf in self.tree.leaves)
        result = (
            f"The tree has {plural(self.tree.n_leaves, 'leaf', 'leaves')}, and misclassifies "
            f"{wrong} of the {plural(len(self.cases), 'training case')}."
        )
        return [*self.scoring.definitions(), *nodes, "### The final tree", result, self.tree]

    def alternatives(self, cases: Sample) -> list[list[Any]]:
        """For each candidate attribute, the splits among which its best is found."""
        offered: dict[Any, list[Any]] = {}
        for question in self.questions(cases):
            offered.setdefault(question.attribute, []).append(question)
        for column in cases.columns:
            if self.shortlisted and not column.nominal and (cuts := thresholds(cases, column)):
                offered[column.name] = [question_on(column, cases, cut) for cut in cuts]
        return list(offered.values())

    def at(self, node: Node, rows: Ints) -> Iterator[str]:
        """All that happens at one node."""
        way = [board.answer(above.question, below.branch) for above, below in pairwise(node.path)]
        yield f"### Node {node.number}: {' and '.join(way) or 'the root'}"
        if not len(rows):
            label = board.value(node.label)
            yield f"No case comes here. The leaf takes its parent's class, {label}."
            return
        holds = f"It has {board.counted(node.counts)}"
        holds += f", namely {case_numbers(rows)}." if node.parent else "."
        if not was_searched(node):
            yield f"{holds} {_leaf(node)}"
            return
        cases = self.cases.take(rows)
        yield holds
        yield formula("i(t)", *self.scoring.sides(cases.counts.tolist()))
        scores = {q: self.scoring.score(q, cases) for q in self.questions(cases)}
        finalists = []
        for group in self.alternatives(cases):
            own = {q: score for q, score in scores.items() if q.attribute == group[0].attribute}
            finalists.append(node.question if node.question in own else _tied(own)[0])
            yield from self.attribute(finalists[-1], group, cases)
        yield self.choice(node, scores, finalists)
        if not node.is_leaf:
            yield from _missing(node, rows[node.question.answer(cases) < 0])

    def attribute(self, best: Question, group: list[Any], cases: Sample) -> Iterator[str]:
        yield f"**Attribute** {board.name(best.attribute)}"
        yield from self.scoring.without_missing(best, cases)
        if len(group) > 1:
            order = board.listed(map(board.value, cases.schema.classes))
            kind = "Its values can be divided in two in these ways."
            if not cases.schema[best.attribute].nominal:
                kind = "Each threshold lies between two neighbouring values."
            yield f"{kind} The counts are of the classes {order}, in that order."
            yield self.scoring.in_brief(group, cases)
            tie = len(_tied({split: self.scoring.gain(split, cases) for split in group})) > 1
            which = "Of those that tie for the largest gain, we take" if tie else "The best is"
            yield f"{which} {board.answer(best, 0)}. In full:"
        yield from self.scoring.in_full(best, cases)

    def choice(self, node: Node, scores: dict[Question, float], finalists: list[Question]) -> str:
        score, tied = self.scoring.name, _tied(scores)
        if node.is_leaf:
            return f"The largest {score} is {inline(number(scores[tied[0]]))}. {_leaf(node)}"
        top, close = scores[node.question], [scores[q] for q in finalists if q not in tied]
        decimals = next(d for d in range(3, 14) if all(top - other > 10**-d for other in close))
        each = board.listed(
            f"{inline(number(scores[q], decimals))} for {_split(q)}" for q in finalists
        )
        why = "which has the largest" if len(scores) > 1 else "the only candidate"
        if len(tied) > 1:
            why = f"the first of {len(tied)} candidates that tie for the largest"
        said = f"**Choice.** The {score} is {each}. We split on {_split(node.question)}, {why}."
        return said + " A gain of 0 does not stop the growth." * (top < TOLERANCE)


def was_searched(node: Node) -> bool:
    """Whether the learner scored splits here."""
    return not node.is_leaf or node.reason == stopping.LOW_GAIN


def _tied(scores: dict[Question, float]) -> list[Question]:
    """The candidates that share the highest score."""
    top = max(scores.values())
    return [question for question, score in scores.items() if score >= top - TOLERANCE]


def _split(question: Question) -> str:
    many = isinstance(question, EachValue | Intervals)
    return board.name(question.attribute) if many else board.answer(question, 0)


def _leaf(node: Node) -> str:
    label = board.value(node.label)
    if node.reason == stopping.PURE:
        return f"It is pure, so it is a leaf that predicts {label}."
    tie = list(node.counts.values()).count(node.counts[node.label]) > 1
    which = "the first of the classes that tie" if tie else "its majority class"
    return f"It is a leaf ({board.text(node.reason)}), and predicts {which}, {label}."


def _missing(node: Node, rows: Ints) -> Iterator[str]:
    """Where CART sends the cases that cannot answer the node's split."""
    if len(rows):
        others = [board.name(surrogate.question.attribute) for surrogate in node.surrogates]
        first = (
            f"a surrogate split (on {board.listed(others)}) if it can, or else " if others else ""
        )
        yield (
            f"The value is missing for {case_numbers(rows)}. "
            f"Such a case follows {first}the larger branch."
        )
