"""C4.5's pruning. It needs no validation set: it takes a pessimistic view of the training error."""

from math import sqrt
from statistics import NormalDist

from trees.data.arrays import Floats
from trees.data.sample import Sample
from trees.learners.c45 import NEAR_ENOUGH, branching, errors, leaf
from trees.learners.c45_missing import SMALL, divide
from trees.model.node import Draft
from trees.model.stopping import EMPTY, PURE

LEEWAY = 0.1  # the simpler tree may be estimated to make this many errors more, and still win
NORMAL = NormalDist()


def pessimistic_errors(n: float, errors: float, confidence: float = 0.25) -> float:
    """The errors to expect of a leaf of n cases: n times U, an upper limit on its error rate."""
    if n < SMALL:
        return 0.0
    if errors < 1:  # the limit is exact for no errors; up to one, interpolate
        with_none = n * (1 - confidence ** (1 / n))
        with_one = pessimistic_errors(n, 1, confidence)
        return with_none + errors * (with_one - with_none)
    if errors + 0.5 >= n:  # the rate f, below, would reach 1
        return max(n, errors)
    z = NORMAL.inv_cdf(1 - confidence)  # standard deviations: 0.67 for a confidence of 0.25
    f = (errors + 0.5) / n  # the error rate; the half corrects for errors being whole numbers
    spread = z * sqrt(f * (1 - f) / n + z**2 / (4 * n**2))
    return n * (f + z**2 / (2 * n) + spread) / (1 + z**2 / n)  # Wilson's limit


def collapse(node: Draft) -> tuple[Draft, float]:
    """The subtree without the splits that save no training errors, and its training errors.

    C4.5 does this even when it is asked not to prune.
    """
    as_leaf = errors(node.counts)
    if node.question is None:
        return node, as_leaf
    children, wrong = zip(*[collapse(child) for child in node.children], strict=True)
    if sum(wrong) >= as_leaf - NEAR_ENOUGH:
        return Draft(node.counts, node.label, reason="splitting saved no errors"), as_leaf
    return Draft(node.counts, node.label, node.question, children, node.gain), sum(wrong)


def prune(node: Draft, cases: Sample, confidence: float) -> tuple[Draft, float]:
    """The pruned subtree, and the errors to expect of it (Quinlan, 1993, chapter 4)."""
    as_leaf = as_a_leaf(cases.counts, confidence)
    if node.question is None:
        return recounted(node, cases), as_leaf

    # 1. Work from the bottom up: prune the children first.
    parts = zip(node.children, divide(cases, node.question), strict=True)
    pruned = [prune(child, part, confidence) for child, part in parts]
    children = [child for child, _ in pruned]
    as_it_is = sum(estimate for _, estimate in pruned)

    # 2. The largest child could be raised into this node's place, and take all its cases.
    largest = max(children, key=size)
    if_raised = expected_errors(largest, cases, confidence)

    # 3. Take the simplest of the three that is not clearly worse.
    if as_leaf <= min(as_it_is, if_raised) + LEEWAY + SMALL:
        return leaf(cases, "pruned"), as_leaf
    if if_raised <= as_it_is + LEEWAY + SMALL:
        return prune(largest, cases, confidence)
    return branching(cases, node.question, children, node.gain), as_it_is


def expected_errors(node: Draft, cases: Sample, confidence: float) -> float:
    """The errors to expect if these cases were all sent down this subtree."""
    if node.question is None:
        return as_a_leaf(cases.counts, confidence)
    if not cases.schema.with_missing and cases.n < size(node) + SMALL:  # it gets no new case
        return as_grown(node, confidence)
    parts = zip(node.children, divide(cases, node.question), strict=True)
    return sum([expected_errors(child, part, confidence) for child, part in parts])


def as_grown(node: Draft, confidence: float) -> float:
    """The errors to expect of the subtree with the cases that it has."""
    below = [as_grown(child, confidence) for child in node.children]
    return sum(below) if below else as_a_leaf(node.counts, confidence)


def as_a_leaf(counts: Floats, confidence: float) -> float:
    """The errors to expect of a leaf with these class counts."""
    return pessimistic_errors(sum(counts.tolist()), errors(counts), confidence)


def recounted(node: Draft, cases: Sample) -> Draft:
    """The leaf with the cases that now reach it, which are more if its subtree was raised."""
    if node.reason in (PURE, EMPTY) and cases.n:
        return leaf(cases, PURE if errors(cases.counts) < SMALL else "its subtree was raised")
    return leaf(cases, node.reason)


def size(node: Draft) -> float:
    """The node's cases, rounded so that equal sums of fractions tie."""
    return round(sum(node.counts.tolist()), 6)
