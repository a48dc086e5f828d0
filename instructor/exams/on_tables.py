"""Questions on a table of cases: ID3, a threshold, 1R and Naive Bayes.

Each function makes one try, and returns None if the table has a tie or near tie, or would take
more or less work than the others.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from random import Random

import pandas as pd

import trees
from instructor.exams.questions import Drawn, Part, rate
from trees.solutions import worked
from trees.solutions.board import Solution, answer, counted, formula, listed
from trees.solutions.problem import data_table
from trees.solutions.scoring import Scoring

Case = dict[str, str]  # the value of each attribute, and the "class"

CLASSES = ("no", "yes")
MARGIN = 0.02  # between a gain and the next: ten times the tolerance
PARCELS = {
    "carrier": ("air", "rail", "road"),
    "region": ("east", "north", "south"),
    "size": ("large", "medium", "small"),
}
PLANTS = {
    "soil": ("clay", "loam", "sand"),
    "pot": ("metal", "plastic", "wood"),
    "window": ("east", "west"),
}
VISITS = {
    "device": ("laptop", "phone", "tablet"),
    "visit": ("first", "repeat"),
    "day": ("weekday", "weekend"),
}


def id3(random: Random) -> Drawn | None:
    """The root has one mixed child, and one more split makes that pure."""
    first, second, third = random.sample(list(PARCELS), 3)
    mixed, *pure = random.sample(PARCELS[first], 3)
    labels = dict(zip(pure, random.sample(CLASSES, 2), strict=True))
    labels |= {value: random.choice(CLASSES) for value in PARCELS[second]}
    cases = some_cases(random, PARCELS, 12)
    for case in cases:
        case["class"] = labels[case[second] if case[first] == mixed else case[first]]
    child = [case for case in cases if case[first] == mixed]
    at_root = {name: branches(cases, name, PARCELS[name]) for name in PARCELS}
    at_child = {name: branches(child, name, PARCELS[name]) for name in (second, third)}
    shape = [n_mixed(at_root[name]) for name in (first, second, third)], n_mixed(at_child[third])
    if shape != ([1, 3, 3], 2) or not all(map(any, [*at_root[first], *at_child[second]])):
        return None
    gains = {name: trees.gain(split) for name, split in at_root.items()}
    if max(gains, key=gains.__getitem__) != first or not apart([0, *gains.values()], MARGIN):
        return None
    solution = worked(*as_table(cases), "id3")
    new = some_cases(random, PARCELS, 1)[0] | {first: mixed}
    explanation = solution.model.explain(new)
    parts = (
        rate("What is the entropy of the root, in bits?", 1, trees.entropy(totals(cases))),
        *(rate(f"What is the gain of {name} at the root?", 2, gains[name]) for name in PARCELS),
        Part("On which attribute is the root split?", 1, first, choices=tuple(PARCELS)),
        Part(
            "One child of the root is not pure. On which attribute is it split?",
            1,
            second,
            choices=tuple(PARCELS),
        ),
        Part(
            f"Which class does the tree give to {worded(new)}?",
            1,
            explanation.prediction,
            choices=CLASSES,
        ),
    )
    story = "The class says whether a parcel was late. Grow the ID3 tree, by information gain."
    way = (
        f"The new case visits nodes {listed(explanation.path)}, and gets {explanation.prediction}."
    )
    return question(story, solution, parts, way)


def threshold(random: Random) -> Drawn | None:
    """Ten cases with six different values, so five thresholds. Two of the ten sides are pure."""
    values = random.sample(range(10, 61, 2), 6)
    ages = random.sample(values + random.choices(values, k=4), 10)
    X, y = pd.DataFrame({"age": ages}), random.choices(CLASSES, k=10)
    cases, scoring = trees.encode(X, y), Scoring("gini")
    cuts = list(trees.standard_questions(cases))
    mixed = {cut: n_mixed(cut.counts(cases)) for cut in cuts}
    if min(map(y.count, CLASSES)) < 3 or sum(mixed.values()) != 8:
        return None
    gains = {cut: scoring.gain(cut, cases) for cut in cuts}
    if not apart(sorted(gains.values())[-2:], MARGIN) or min(gains.values()) < 0.005:
        return None
    root = trees.grow(X, y, max_depth=1).root
    other = random.choice([cut for cut in cuts if mixed[cut] == 2 and cut != root.question])
    parts = (
        Part("How many thresholds must be tried?", 1, len(cuts)),
        rate("What is the Gini impurity of the root?", 2, trees.gini(root.counts)),
        rate(f"What is the gain of the split {answer(other, 0)}?", 2, gains[other]),
        Part("Which threshold has the largest gain?", 3, root.question.threshold),
        rate("What is that gain?", 2, root.gain),
    )
    story = (
        "The table gives the age of some machines in months. The class says whether a machine "
        "needed repair. Find CART's best split of the root, by Gini impurity. A threshold lies "
        "halfway between two neighbouring values."
    )
    solution = [
        *scoring.definitions(),
        f"The root has {counted(root.counts)}.",
        formula("i(t)", *scoring.sides(cases.counts.tolist())),
        f"The different ages are {listed(sorted(values))}, so there are {len(cuts)} thresholds.",
    ]
    for cut in cuts:
        solution += [f"### Split {answer(cut, 0)}", *scoring.in_full(cut, cases)]
    solution.append(f"**Choice.** The split {answer(root.question, 0)} has the largest gain.")
    return Drawn((story, data_table(X, cases)), parts, tuple(solution))


def one_rule(random: Random) -> Drawn | None:
    """No value has a tie between the classes, and no two attributes make equally many errors."""
    cases = [case | {"class": random.choice(CLASSES)} for case in some_cases(random, PLANTS, 14)]
    splits = [branches(cases, name, values) for name, values in PLANTS.items()]
    errors = [sum(map(min, split)) for split in splits]
    if any(no == yes for split in splits for no, yes in split) or not apart([0, *errors], 1):
        return None
    solution = worked(*as_table(cases), "one_rule")
    model, new = solution.model, some_cases(random, PLANTS, 1)[0]
    kept, label = model.root.question.attribute, model.explain(new).prediction
    parts = (
        *(
            Part(f"How many errors do the rules on {name} make?", 2, model.errors[name])
            for name in PLANTS
        ),
        Part("Which attribute does 1R keep?", 1, kept, choices=tuple(PLANTS)),
        rate("What is its training error, as a proportion?", 1, model.risk),
        Part(f"Which class does 1R give to {worded(new)}?", 2, label, choices=CLASSES),
    )
    story = "The class says whether a plant flowered. Find the 1R classifier."
    return question(
        story, solution, parts, f"The new case has {kept} = {new[kept]}, so it gets {label}."
    )


def naive_bayes(random: Random) -> Drawn | None:
    """Exactly one count for the new case is 0, so that smoothing matters."""
    cases = [case | {"class": random.choice(CLASSES)} for case in some_cases(random, VISITS, 12)]
    new = some_cases(random, VISITS, 1)[0]
    own = [count for name in VISITS for count in branches(cases, name, [new[name]])[0]]
    present = all(all(map(any, branches(cases, *attribute))) for attribute in VISITS.items())
    if min(totals(cases)) not in (4, 5) or own.count(0) != 1 or not present:
        return None
    solution = worked(*as_table(cases), "naive_bayes", case=new)
    explanation = solution.model.explain(new)
    factors, chance = explanation.table, explanation.probabilities["yes"]
    if not 0.05 < abs(chance - 0.5) < 0.4 or factors.loc["product"].min() < 0.01:
        return None
    device, product = f"device = {new['device']}", "What is the product of the prior and the three"
    parts = (
        rate("What is the prior of class yes?", 1, factors.loc["prior", "yes"]),
        rate(f"What is the probability of {device}, given class no?", 2, factors.loc[device, "no"]),
        *(
            Part(f"{product} factors for class {c}?", 2, factors.loc["product", c], 4, 0.0005)
            for c in CLASSES
        ),
        Part("What is the probability that the case has class yes?", 2, chance, 3, 0.005),
        Part("Which class is predicted?", 1, explanation.prediction, choices=CLASSES),
    )
    story = (
        "The class says whether a visitor to a web shop bought something. Use Naive Bayes to "
        f"classify {worded(new)}. Smooth by adding 1 to every count, for the priors too."
    )
    return question(story, solution, parts)


def question(story: str, solution: Solution, parts: tuple[Part, ...], *end: str) -> Drawn:
    return Drawn((story, solution.problem[-1]), parts, (*solution.steps, *end))


def some_cases(random: Random, attributes: Mapping[str, Sequence[str]], n: int) -> list[Case]:
    return [{name: random.choice(values) for name, values in attributes.items()} for _ in range(n)]


def as_table(cases: list[Case]) -> tuple[pd.DataFrame, pd.Series]:
    X = pd.DataFrame(cases)
    return X, X.pop("class")


def totals(cases: list[Case]) -> list[int]:
    return [sum(case["class"] == label for case in cases) for label in CLASSES]


def branches(cases: list[Case], name: str, values: Iterable[str]) -> list[list[int]]:
    """The class counts at each value. Most tries fail on these, before any learner has run."""
    return [totals([case for case in cases if case[name] == value]) for value in values]


def n_mixed(split: Iterable[Iterable[int]]) -> int:
    """The branches that are not pure. Each costs one calculation of impurity."""
    return sum(map(all, split))


def apart(numbers: Iterable[float], margin: float) -> bool:
    return all(high - low >= margin for low, high in pairwise(sorted(numbers)))


def worded(case: Case) -> str:
    return "a case with " + listed(f"{name} = {value}" for name, value in case.items())
