"""C4.5 on a table. It takes the steps of `learners.c45.grow`, with the search of `fast/`."""

from functools import partial
from typing import Any

import pandas as pd

from trees.api import progress
from trees.api.textbook import deep_recursion
from trees.data.options import check_flag, check_number
from trees.data.sample import Sample, encode
from trees.fast.multiway import grower, merging
from trees.fast.ranked import Ranked
from trees.learners import c45_pruning, c50_groups
from trees.learners.c45 import NO_GAIN, Offer, Training, best_ratio, eligible, leaf
from trees.learners.c45_missing import SMALL, divide
from trees.model.node import Draft
from trees.model.routing import FRACTIONS
from trees.model.tree import Tree


def c45(X: Any, y: Any, prune: bool = True, confidence: float = 0.25, min_cases: int = 2) -> Tree:
    """The C4.5 tree. A lower `confidence` prunes harder.

    A split must send at least `min_cases` cases down each of two branches.
    """
    check_flag("prune", prune)
    check_number("confidence", confidence, 1e-9, 0.5)
    check_number("min_cases", min_cases, 1, whole=True)
    cases = encode(X, y)
    with deep_recursion(len(cases)), progress.task(len(cases)) as advance:
        root, _ = c45_pruning.collapse(grow(Training(cases, min_cases), Ranked.of(cases), advance))
        if prune:
            root, _ = c45_pruning.prune(root, cases, confidence)
    return Tree.from_draft(root, cases.schema, fallback=FRACTIONS)


def c45_splits(X: Any, y: Any, min_cases: int = 2) -> pd.DataFrame:
    """The calculation at one node: each usable attribute's offer, and the one that C4.5 takes."""
    check_number("min_cases", min_cases, 1, whole=True)
    cases = encode(X, y)
    training = Training(cases, min_cases)
    (found,) = offers([cases], training, Ranked.of(cases))
    allowed = eligible(found, training)
    names = {offer.column.name for offer in allowed}
    best = best_ratio(allowed)
    scores = ["known", "raw_gain", "penalty", "gain", "split_info", "gain_ratio"]
    columns: dict[str, list[Any]] = {
        "question": [training.question(offer) for offer in found],
        **{score: [getattr(offer, score) for offer in found] for score in scores},
        "eligible": [offer.column.name in names for offer in found],
        "best": [offer is best for offer in found],
    }
    return pd.DataFrame(columns)


def grow(training: Training, ranked: Ranked, advance: progress.Advance) -> Draft:
    """The tree of `learners.c45.grow`."""

    def choice(found: list[Offer]) -> grower.Choice:
        best = best_ratio(eligible(found, training))
        return (training.question(best), best.gain) if best else None

    return grower.grow_in_batches(
        training.cases,
        lambda cases: leaf(cases, training.reason_to_stop(cases)),
        lambda nodes: [choice(found) for found in offers(nodes, training, ranked)],
        divide,
        NO_GAIN,
        advance,
    )


def offers(nodes: list[Sample], training: Training, ranked: Ranked) -> list[list[Offer]]:
    """`learners.c45.offers` at each of these nodes."""
    least = training.min_cases - SMALL
    nominal = partial(grower.each_value, least=least)
    if training.by_category is c50_groups.by_groups:
        nominal = partial(
            merging.best_groups,
            least=least,
            tie=SMALL,
            most_groups=c50_groups.MOST_GROUPS,
            pools=c50_groups.pools,
            groupings=c50_groups.groupings,
        )
    numeric = partial(
        grower.best_threshold,
        tie=SMALL,
        least_side=training.least_side,
        resolution=training.resolution,
    )
    found = grower.best_splits(nodes, ranked, "entropy", nominal, numeric)
    return [list(map(Offer._make, here)) for here in found.offers(training.cases.columns, SMALL)]
