"""Questions on a numeric target: a regression tree, and a round of gradient boosting.

Each function makes one try, as in `on_tables`.
"""

from collections.abc import Sequence
from itertools import pairwise
from random import Random
from statistics import fmean

from instructor.exams.on_tables import apart
from instructor.exams.questions import Drawn, Part
from trees.solutions.board import formula, fraction, inline, number, table

Numbers = Sequence[float]

N = 6
RATE = 0.5


def regression(random: Random) -> Drawn | None:
    """Six cases with a whole mean. The best of five thresholds leaves two or more on each side."""
    x, y = sorted(random.sample(range(20, 91, 2), N)), some_targets(random)
    if sum(y) % N or not (k := clear_cut(y)):
        return None
    cuts, before = thresholds(x), squares(y) / N
    other = random.choice([j for j in (2, 3, 4) if j != k])
    gains = {j: before - error / N for j, error in errors(y).items()}
    new = random.choice([area for area in range(21, 90, 2) if area not in cuts.values()])
    predicted = means(y, k)[new > cuts[k]]
    if gains[other] < 0.1:
        return None
    parts = (
        decimal("What is the impurity of the root, its mean squared error?", 2, before),
        decimal(rf"What is the gain of the split $x \le {cuts[other]}$?", 2, gains[other]),
        Part("Which threshold has the largest gain?", 3, cuts[k]),
        decimal("What is the training MSE after that split?", 2, before - gains[k]),
        decimal(f"What does the tree predict at $x = {new}$?", 1, predicted),
    )
    statement = (
        "The table gives the area $x$ and the rent $y$ of six flats. Grow a regression tree with "
        "one split, by squared error. The gain is the fall in the mean squared error (MSE). A "
        "threshold lies halfway between two neighbouring values.",
        table(["Case", "$x$", "$y$"], zip(range(1, N + 1), x, y, strict=True)),
    )
    deviations = " + ".join(f"({target} - {fmean(y):g})^2" for target in y)
    mse = {j: fraction(number(error), N) for j, error in errors(y).items()}
    written = {j: inline(f"{number(before)} - {mse[j]}", number(gains[j])) for j in (other, k)}
    solution = (
        f"The mean rent is {inline(fraction(sum(y), N), number(fmean(y)))}.",
        formula("i(t)", fraction(deviations, N), number(before)),
        *search(x, y, "rents"),
        *(f"The split at {cuts[j]} has the gain {gain}." for j, gain in written.items()),
        f"The training MSE is {inline(mse[k], number(before - gains[k]))}. "
        f"A flat with $x = {new}$ goes {'left' if new <= cuts[k] else 'right'}, and gets the mean "
        f"of that leaf, {inline(number(predicted))}.",
    )
    return Drawn(statement, parts, solution)


def boosting(random: Random) -> Drawn | None:
    """The second round, which splits elsewhere than the first. The first gave whole numbers."""
    x, y = sorted(random.sample(range(2, 31, 2), N)), some_targets(random)
    if not (first := clear_cut(y)):
        return None
    before = stepped([fmean(y)] * N, [target - fmean(y) for target in y], first)
    r = [target - f for target, f in zip(y, before, strict=True)]
    k, case = clear_cut(r), random.randrange(N)
    if any(f % 1 for f in before) or k in (0, first) or r[case] == 0:
        return None
    cut, (left, right), after = thresholds(x)[k], means(r, k), stepped(before, r, k)
    left_over = [target - f for target, f in zip(y, after, strict=True)]
    mse = fmean(e**2 for e in left_over)
    parts = (
        Part(f"What is the residual of case {case + 1} after the first round?", 1, r[case]),
        Part("Which threshold does the second tree choose?", 3, cut),
        decimal("What does its left leaf predict, before the learning rate?", 2, left),
        decimal(f"What is $F_2(x)$ for case {case + 1}?", 2, after[case]),
        decimal("What is the training MSE of $F_2$?", 2, mse),
    )
    statement = (
        "The table gives the temperature $x$ and the bikes rented, $y$, on six mornings. Gradient "
        f"boosting with squared error has a learning rate of {RATE}, and each tree has one split. "
        "After the first round it predicts $F_1(x)$. Do the second round, which gives $F_2(x)$. "
        "A threshold lies halfway between two neighbouring values.",
        table(
            ["Case", "$x$", "$y$", "$F_1(x)$"],
            zip(range(1, N + 1), x, y, map(number, before), strict=True),
        ),
    )
    steps = (
        inline(rf"{f:g} + {RATE} \times ({number(left if i < k else right)})", number(after[i]))
        for i, f in enumerate(before)
    )
    terms = " + ".join(f"{number(abs(e))}^2" for e in left_over)
    solution = (
        f"The second tree is fitted to the residuals $y - F_1(x)$: ${', '.join(map(number, r))}$.",
        *search(x, r, "residuals"),
        "Each case moves by the learning rate times the mean residual in its leaf.",
        table(
            ["Case", "$F_2(x)$", "$y - F_2(x)$"],
            zip(range(1, N + 1), steps, (inline(number(e)) for e in left_over), strict=True),
        ),
        formula(r"\text{MSE}", fraction(terms, N), number(mse)),
    )
    return Drawn(statement, parts, solution)


def decimal(prompt: str, marks: int, answer: float) -> Part:
    return Part(prompt, marks, answer, decimals=2, tolerance=0.02)


def some_targets(random: Random) -> list[int]:
    """Whole numbers that rise, roughly."""
    return [random.randint(2, 14) + 2 * i for i in range(N)]


def thresholds(x: Sequence[int]) -> dict[int, int]:
    """Each threshold, by the number of cases on its left. The values are even."""
    return {k: (low + high) // 2 for k, (low, high) in enumerate(pairwise(x), 1)}


def means(y: Numbers, k: int) -> tuple[float, float]:
    return fmean(y[:k]), fmean(y[k:])


def squares(y: Numbers) -> float:
    return sum((target - fmean(y)) ** 2 for target in y)


def errors(y: Numbers) -> dict[int, float]:
    """The sum of squared errors, by the number of cases on the left."""
    return {k: squares(y[:k]) + squares(y[k:]) for k in range(1, N)}


def clear_cut(y: Numbers) -> int:
    """The cases left of the best threshold; 0 if it is nearly a tie, or leaves a case alone."""
    sums = errors(y)
    k = min(sums, key=sums.__getitem__)
    return k if 1 < k < N - 1 and apart([0, *sorted(sums.values())[:2]], 2) else 0


def stepped(predictions: Numbers, residuals: Numbers, k: int) -> list[float]:
    """The predictions after a round whose tree has k cases on its left."""
    return [f + RATE * means(residuals, k)[i >= k] for i, f in enumerate(predictions)]


def search(x: Sequence[int], y: Numbers, targets: str) -> tuple[str, ...]:
    rows = (
        [
            cut,
            *(inline(fraction(sum(s), len(s)), number(fmean(s))) for s in (y[:k], y[k:])),
            inline(f"{number(squares(y[:k]))} + {number(squares(y[k:]))}", number(errors(y)[k])),
        ]
        for k, cut in thresholds(x).items()
    )
    return (
        f"Each side predicts the mean of its {targets}. Add the squared differences from it.",
        table(["Threshold", "Left mean", "Right mean", "Squared errors, left and right"], rows),
        f"**Choice.** The threshold {thresholds(x)[clear_cut(y)]} leaves the least squared error.",
    )
