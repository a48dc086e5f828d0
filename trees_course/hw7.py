"""Homework 7: C4.5, regression trees and ensembles."""

from collections import Counter
from math import comb
from statistics import NormalDist, mean, pvariance, variance
from types import SimpleNamespace as Given
from typing import Any

import pandas as pd

import trees
from trees.exercises.checking import Exercise
from trees.exercises.closeness import AnyOf
from trees.homework.tasks import Function, Parts, Random, Trial
from trees_course.samples import labels, trips

Z_CONFIDENCE = NormalDist().cdf(-0.674)  # the homework's z is rounded, and the package's is not
SUM = "That is the sum of the squared errors. Divide it by the number of cases."
UNWEIGHTED = "Weight the error of each side by its share of the cases."
MIDWAY = "The threshold lies midway between two neighbouring values, not on one."


def tables(random: Random) -> Given:
    return Given(
        trips=_trips(random),
        leaves=_leaves(random),
        journeys=_journeys(random),
        n=int(random.randint(6, 41)),
        p=int(random.randint(15, 41)) / 100,
    )


def _trips(random: Random) -> pd.DataFrame:
    """Trips of which a few have no value of sky. Among the others, sky has a clear gain."""
    while True:
        X, y = trips(random, int(random.randint(17, 25)), 1)
        missing = random.permutation(len(y)) < random.randint(3, 6)
        table = X.mask(missing[:, None]).join(y)
        branches = _branches(table)
        if len(branches) == 3 and min(map(sum, branches)) >= 2 and trees.gain(branches) > 0.15:
            return table


def _leaves(random: Random) -> pd.DataFrame:
    """A pure leaf and two others. Whether to prune them does not depend on rounding."""
    prune = random.rand() < 0.5
    while True:
        few = random.randint(1, 5, size=2)
        many = few + random.randint(1, 9, size=2)
        counts = [[random.randint(2, 10), 0], [many[0], few[0]], [few[1], many[1]]]
        leaves = pd.DataFrame(counts, pd.Index(["a", "b", "c"], name="leaf"), ["no", "yes"])
        saving = sum(map(_estimate, counts)) - _estimate(leaves.sum().tolist())
        if saving > 0.2 if prune else saving < -0.4:
            return leaves


def _journeys(random: Random) -> pd.DataFrame:
    """Six journeys with even distances, and one threshold that is clearly the best."""
    while True:
        km = sorted((2 * random.permutation(15)[:6] + 2).tolist())
        minutes = (random.randint(3, 16, size=6) + km).tolist()
        best, second = sorted(_split_errors(km, minutes).values())[:2]
        if second > 1.1 * best:
            return pd.DataFrame({"km": km, "minutes": minutes}, pd.RangeIndex(1, 7))


def missing_values(given: Given) -> Parts:
    branches, n = _branches(given.trips), len(given.trips)
    sizes = [sum(branch) for branch in branches]
    known, raw = sum(sizes), trees.gain(branches)
    gain, divisor = raw * known / n, trees.entropy([*sizes, n - known])
    unscaled = "Multiply the gain by the share of the trips whose sky is known."
    three = "In the split information, the missing values count as a fourth branch."
    parts = {
        "gain": Exercise(
            gain,
            "Calculate the gain among the trips whose sky is known, then multiply by their share.",
            [(raw, unscaled)],
        ),
        "split information": Exercise(
            divisor,
            "Calculate the entropy of the branch sizes, whatever the classes.",
            [(trees.entropy(sizes), three)],
        ),
        "gain ratio": Exercise(
            gain / divisor,
            "Divide the gain by the split information.",
            [(raw / divisor, unscaled), (gain / trees.entropy(sizes), three)],
        ),
        "weight in dry": Exercise(
            sizes[0] / known,
            "What share of the trips whose sky is known take the branch dry?",
            [(sizes[0] / n, "Divide by the number of trips whose sky is known, not by all.")],
        ),
    }
    return Parts(parts, "C4.5 keeps the trips with a missing value, and guesses no value for them.")


def pruning(given: Given) -> Parts:
    def estimate(counts: list[int], hint: str) -> Exercise:
        mistakes = [
            (_estimate(counts) / sum(counts), "That is the error rate U. Multiply it by N."),
            (min(counts), "That is the number of training errors. The estimate is higher."),
        ]
        by_hand = _estimate(counts, Z_CONFIDENCE) if min(counts) else _estimate(counts)
        return Exercise(AnyOf([_estimate(counts), by_hand]), hint, mistakes)

    hint = "E is the smaller count of the leaf. Use the formula for E = 0 only at a pure leaf."
    parts = {name: estimate(row.tolist(), hint) for name, row in given.leaves.iterrows()}
    together = given.leaves.sum().tolist()
    merged = estimate(together, "Add up each class first, then find N and E.")
    prune = _estimate(together) < sum(map(_estimate, given.leaves.to_numpy().tolist()))
    compare = "Compare the estimate for one leaf with the sum of the three estimates."
    return Parts(parts | {"one leaf": merged, "prune": Exercise("yes" if prune else "no", compare)})


def regression(given: Given) -> Parts:
    km, minutes = given.journeys["km"].tolist(), given.journeys["minutes"].tolist()
    errors = _split_errors(km, minutes)
    cut = min(errors, key=errors.__getitem__)
    sides = _sides(km, minutes, cut)
    before = float(pvariance(minutes))
    parts = {
        "error before": Exercise(
            before,
            "The root predicts the mean of all six times. Give the mean of the squared errors.",
            [(6 * before, SUM), (float(variance(minutes)), "Divide by 6, not by 5.")],
        ),
        "threshold": Exercise(
            cut,
            "Try all five thresholds, and take the one that leaves the smallest squared error.",
            [(max(x for x in km if x < cut), MIDWAY)],
        ),
        "predictions": Exercise(
            [float(mean(side)) for side in sides],
            "Each leaf predicts the mean time of its own journeys. Give the left leaf first.",
        ),
        "error after": Exercise(
            errors[cut],
            "Add up the squared errors of both leaves, and divide by 6.",
            [(6 * errors[cut], SUM), (float(mean(map(pvariance, sides))), UNWEIGHTED)],
        ),
    }
    return Parts(parts)


def voting(given: Given) -> Parts:
    out, p = (1 - 1 / given.n) ** given.n, given.p
    wrong = [comb(5, k) * p**k * (1 - p) ** (5 - k) for k in range(6)]
    parts = {
        "different cases": Exercise(
            given.n * (1 - out),
            "One draw misses a given case with probability 1 − 1/N, and there are N draws.",
            [
                (given.n * out, "That is the number of cases that are left out."),
                (1 - out, "That is a share of the cases. Multiply it by N."),
            ],
        ),
        "vote error": Exercise(
            sum(wrong[3:]),
            "The vote is wrong when 3, 4 or 5 trees are wrong. Use the binomial distribution.",
            [
                (wrong[3], "That is for exactly 3 wrong trees. Add the terms for 4 and 5."),
                (sum(wrong[:3]), "That is the probability that the vote is right."),
            ],
        ),
    }
    return Parts(parts, "Real trees are not independent: task 7.7 asks about that.")


def split_trial(random: Random) -> Trial:
    n = int(random.randint(6, 12))
    values = (2 * random.permutation([0, 9, *random.randint(10, size=n - 2)])).tolist()
    targets = random.randint(-5, 15, size=n).tolist()
    errors = _split_errors(values, targets)
    plain = {cut: float(mean(map(pvariance, _sides(values, targets, cut)))) for cut in errors}
    lower = {max(x for x in values if x < cut): error for cut, error in errors.items()}
    sums = {cut: n * error for cut, error in errors.items()}

    def best(scores: dict[int, float]) -> AnyOf:
        return AnyOf([pair for pair in scores.items() if pair[1] < min(scores.values()) + 1e-9])

    return (values, targets), *map(best, (errors, sums, plain, lower))


def oob_trial(random: Random) -> Trial:
    n, n_trees = int(random.randint(5, 9)), int(random.randint(3, 6))
    true = labels(random, n)
    samples = random.randint(n - 1, size=(n_trees, n)).tolist()  # the last case is in no sample
    predictions = [labels(random, n) for _ in samples]

    def wrong_votes(out_of_bag: bool) -> list[bool]:
        pairs = list(zip(samples, predictions, strict=True))
        votes = [[p[i] for s, p in pairs if not (out_of_bag and i in s)] for i in range(n)]
        winners = {i: Counter(sorted(v)).most_common(1)[0][0] for i, v in enumerate(votes) if v}
        return [winner != true[i] for i, winner in winners.items()]

    wrong = wrong_votes(out_of_bag=True)
    results = sum(wrong) / len(wrong), sum(wrong_votes(out_of_bag=False)) / n, sum(wrong) / n
    return (samples, predictions, true), *results


def _branches(table: pd.DataFrame) -> list[list[int]]:
    return pd.crosstab(table["sky"], table["late"]).to_numpy().tolist()


def _estimate(counts: Any, confidence: float = 0.25) -> float:
    return trees.pessimistic_errors(sum(counts), min(counts), confidence)


def _sides(values: list[int], targets: list[int], cut: int) -> list[list[int]]:
    pairs = list(zip(values, targets, strict=True))
    return [[y for x, y in pairs if x <= cut], [y for x, y in pairs if x > cut]]


def _split_errors(values: list[int], targets: list[int]) -> dict[int, float]:
    """The mean squared error that is left by each threshold between these even values."""
    distinct = sorted(set(values))
    cuts = [(a + b) // 2 for a, b in zip(distinct, distinct[1:], strict=False)]
    return {
        cut: sum(len(s) * pvariance(s) for s in _sides(values, targets, cut)) / len(values)
        for cut in cuts
    }


TASKS = {
    "7.1": missing_values,
    "7.2": pruning,
    "7.3": regression,
    "7.4": lambda _: Function(
        split_trial,
        "Try the midpoints between distinct values only. The error may be 0, or may not fall.",
        [SUM, UNWEIGHTED, MIDWAY],
    ),
    "7.5": voting,
    "7.6": lambda _: Function(
        oob_trial,
        "A tree votes on a case only if its sample does not hold it. Check your rule for ties.",
        [
            "Every tree has voted. Count only the trees whose sample does not hold the case.",
            "Divide by the number of cases that got a vote, not by all the cases.",
        ],
    ),
}
