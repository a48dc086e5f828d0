"""1R and PRISM, rule by rule."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from trees.api.one_rule import one_rule
from trees.api.prism import prism
from trees.data.sample import Sample
from trees.data.words import plural
from trees.model.rules import Rule
from trees.model.tree import Tree
from trees.solutions import board
from trees.solutions.board import Block, Solution, formula, fraction, inline, number
from trees.solutions.problem import case_numbers, check_size, class_heads, small_sample, statement


def by_one_rule(X: Any, y: Any, min_bucket: int = 3) -> Solution:
    cases, model = small_sample(X, y), one_rule(X, y, min_bucket)
    steps: list[Block] = [
        "For each attribute, 1R gives every value its majority class and counts the errors. "
        "It keeps the attribute with the fewest."
    ]
    for attribute, stump in model.stumps.items():
        steps.append(f"### Attribute {board.name(attribute)}")
        if not cases.schema[attribute].nominal:
            steps += _intervals(cases, attribute, min_bucket)
        steps += _errors(stump, cases)
    steps.append("### The final rules")
    errors = dict(zip(model.stumps, model.errors.tolist(), strict=True))
    if errors:
        tied = [attribute for attribute in errors if errors[attribute] == min(errors.values())]
        why = "the first of those that tie for" if len(tied) > 1 else "which makes"
        each = board.listed(
            f"{count} for {board.name(attribute)}" for attribute, count in errors.items()
        )
        kept = model.root.question.attribute if model.root.question else tied[0]
        steps.append(f"The errors are {each}. We keep {board.name(kept)}, {why} the fewest.")
    steps += ["\n".join(f"- {_worded(rule)}" for rule in model.rules()), model]
    return Solution("1R", statement(X, cases, model), tuple(steps), model)


def _intervals(cases: Sample, attribute: Any, min_bucket: int) -> list[str]:
    column, (values, counts) = cases.schema[attribute], cases.by_value(attribute)
    rows = ([board.value(column.value(x)), *row] for x, row in zip(values, counts, strict=True))
    return [
        "Go through the values in rising order. Close an interval when its majority class has "
        f"at least {plural(min_bucket, 'case')} and the next value has another majority class. "
        "Then join neighbouring intervals that predict the same class.",
        board.table(["Value", *class_heads(cases)], rows),
    ]


def _errors(stump: Tree, cases: Sample) -> Iterator[str]:
    """One attribute's rules, and the sum of their errors."""
    rows, wrong = [], []
    for leaf in stump.leaves:
        counts, right = list(leaf.counts.values()), leaf.counts[leaf.label]
        tie = " (a tie)" if leaf.n and counts.count(right) > 1 else ""
        premise = board.answer(stump.root.question, leaf.branch) if leaf.parent else "any value"
        rows.append([premise, *counts, board.value(leaf.label) + tie, leaf.n - right])
        wrong.append(leaf.n - right)
    total = fraction(" + ".join(map(str, wrong)), len(cases)), fraction(sum(wrong), len(cases))
    yield board.table(["If", *class_heads(cases), "Then", "Errors"], rows)
    yield formula(r"\text{training error}", *total, number(stump.risk))


def by_prism(X: Any, y: Any) -> Solution:
    cases, model = small_sample(X, y), prism(X, y)
    rules = model.rules()
    searches = [model.steps(k + 1) for k in range(len(rules))]
    check_size("candidates to score", sum(map(len, searches)), "Use fewer rows or columns.")
    steps = [
        "PRISM takes one class at a time, and builds each rule one condition at a time. "
        "A candidate leaves the rule covering $t$ cases, of which $p$ have the class. "
        "The largest $p/t$ wins, and among equals the largest $p$."
    ]
    for j, label in enumerate(model.classes):
        called = board.value(label)
        left = np.ones(len(cases), dtype=bool)  # each class starts from the whole table
        for k in (k for k, rule in enumerate(rules) if rule.label == label):
            wanted = case_numbers(np.flatnonzero(left & (cases.y == j)))
            covered = left & rules[k].covers(X)
            steps += [
                f"### Rule {k + 1}, for class {called}",
                f"Of the {plural(left.sum(), 'case')} in the table, we must cover {wanted}.",
                *_conditions(searches[k]),
                _finished(rules[k], covered, pure=bool((cases.y[covered] == j).all())),
            ]
            left &= ~covered
        steps.append(f"Every case of class {called} is now covered. We put all cases back.")
    final = "\n".join(f"{k}. {_worded(rule)}" for k, rule in enumerate(rules, 1))
    order = " ".join(["The first rule that a case meets decides.", *map(board.text, rules.notes)])
    steps += ["### The final rules", final, order]
    return Solution("PRISM", statement(X, cases, model), tuple(steps), model)


def _conditions(search: pd.DataFrame) -> Iterator[str]:
    """Each step in the growth of a rule: the candidates, and the one that is added."""
    for step, candidates in search.groupby("step"):
        rows = candidates.to_dict("records")
        best = next(row for row in rows if row["best"])
        level = [row for row in rows if row["p"] * best["t"] == best["p"] * row["t"]]
        why = "It has the largest $p/t$."
        if len(level) > 1:
            tie = sum(row["p"] == best["p"] for row in level) > 1
            how = "is the first with" if tie else "has"
            why = f"Of the {len(level)} with the largest $p/t$, it {how} the largest $p$."
        shares = (inline(fraction(row["p"], row["t"]), number(row["p/t"])) for row in rows)
        conditions = (board.text(row["condition"]) for row in rows)
        yield board.table([f"Condition {step}", "$p/t$"], zip(conditions, shares, strict=True))
        yield f"We add {board.text(best['condition'])}. {why}"


def _finished(rule: Rule, covered: np.ndarray, pure: bool) -> str:
    why = "It covers no other class" if pure else "No condition is left to add"
    removed = case_numbers(np.flatnonzero(covered))
    return f"**Rule.** {_worded(rule)} {why}, so it is finished. We remove {removed}."


def _worded(rule: Rule) -> str:
    start = f"If {board.text(rule.premise)}, then" if rule.conditions else "Always"
    return f"{start} predict {board.value(rule.label)}."
