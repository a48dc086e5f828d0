"""C5.0 on a table: C4.5's tree with grouped values, its rule set, or several of either, boosted.

Written from published descriptions. docs/comparison.md says where it differs from the program.
"""

from collections.abc import Iterator
from typing import Any

from trees.api import c45, progress
from trees.api.textbook import deep_recursion
from trees.data.options import check_flag, check_number
from trees.data.sample import Sample, encode
from trees.fast.ranked import Ranked
from trees.learners.c45 import Training
from trees.learners.c45_pruning import collapse, prune
from trees.learners.c50_boosting import boost, least_weight
from trees.learners.c50_groups import by_groups, join_leaves
from trees.learners.c50_rules import rule_set
from trees.model.boosted import Boosted
from trees.model.routing import FRACTIONS
from trees.model.rule_set import RuleSet
from trees.model.rules import Rule, Rules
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
    table = encode(X, y)
    ranked = Ranked.of(table)
    work = len(table) * trials * (2 if rules else 1)

    def one_trial(cases: Sample) -> Tree | RuleSet:
        training = Training(cases, least_weight(cases, min_cases), by_groups)
        root, _ = collapse(c45.grow(training, ranked, advance))
        root, _ = prune(root, cases, confidence)
        tree = Tree.from_draft(join_leaves(root), cases.schema, fallback=FRACTIONS)
        return rule_set(watched(tree.rules()), cases, confidence) if rules else tree

    def watched(paths: Rules) -> Iterator[Rule]:
        for rule in paths:
            yield rule
            advance(rule.coverage)

    with deep_recursion(len(table)), progress.task(work) as advance:
        model = one_trial(table) if trials == 1 else boost(table, one_trial, trials)
        advance(work)  # boosting may have stopped early
    return model
