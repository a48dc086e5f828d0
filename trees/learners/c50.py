"""C5.0, Quinlan's successor to C4.5: grouped values, rule sets and boosting.

Written from published descriptions. docs/comparison.md says where it differs from the program.
"""

from functools import partial
from typing import Any

from trees.api import progress
from trees.api.textbook import deep_recursion
from trees.data.options import check_flag, check_number
from trees.data.sample import Sample, encode
from trees.learners import c45, pessimistic
from trees.learners.boosting import Boosted, boost
from trees.learners.fractional import weights_of
from trees.learners.grouping import grouped_offers, join_leaves
from trees.learners.ruleset import RuleSet, rule_set
from trees.model.routing import FRACTIONS
from trees.model.tree import Tree


def c50(
    X: Any,
    y: Any,
    rules: bool = False,
    trials: int = 1,
    confidence: float = 0.25,
    min_cases: int = 2,
) -> Tree | RuleSet | Boosted:
    """The C5.0 tree, or with `rules` its rule set. With more `trials`, that many, boosted.

    `confidence` and `min_cases` are as in `c45`.
    """
    check_flag("rules", rules)
    check_number("trials", trials, 1, whole=True)
    check_number("confidence", confidence, 1e-9, 0.5)
    check_number("min_cases", min_cases, 1, whole=True)
    cases = encode(X, y)
    work = len(cases) * trials * (2 if rules else 1)
    with deep_recursion(len(cases)), progress.task(work) as advance:
        learn = partial(
            one_trial, rules=rules, confidence=confidence, min_cases=min_cases, advance=advance
        )
        model = learn(cases) if trials == 1 else boost(cases, learn, trials)
        advance(work)  # boosting may have stopped early
    return model


def one_trial(
    cases: Sample, rules: bool, confidence: float, min_cases: int, advance: progress.Advance
) -> Tree | RuleSet:
    """C4.5's pruned tree, grown with grouped values; or the rule set made from it."""
    training = c45.Training(cases, least_weight(cases, min_cases), advance)
    root, _ = pessimistic.prune(c45.grow(cases, training, grouped_offers), cases, confidence)
    join_leaves(root)
    tree = Tree.from_draft(root, cases.schema, fallback=FRACTIONS)
    return rule_set(tree, cases, confidence, advance) if rules else tree


def least_weight(cases: Sample, min_cases: int) -> float:
    """What a branch must weigh. In a large table, one case made heavy by boosting is not enough.

    In a small table it has to be, since a whole class may weigh little more.
    """
    most = min(0.005 * cases.n / len(cases.counts), 25)
    return max(min_cases, min(min_cases * float(weights_of(cases).max()), most))
