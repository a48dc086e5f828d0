"""Questions on a given tree: costs, the pruning sequence, the 1-SE rule and C4.5's estimate.

Each function makes one try, as in `on_tables`.
"""

from itertools import pairwise
from math import sqrt
from random import Random
from statistics import NormalDist
from typing import Any

import trees
from instructor.exams.on_tables import CLASSES, apart
from instructor.exams.questions import Drawn, Part, rate
from trees.solutions import worked
from trees.solutions.board import formula, fraction, inline, number, table

LOANS = ("bad", "good")
LETTERS = ("A", "B", "C")
Z = NormalDist().inv_cdf(0.75)  # for C4.5's confidence of 0.25


def costs(random: Random) -> Drawn | None:
    """Three leaves. The costs change the class of one, and the other two differ in class."""
    counts = [[random.randint(2, 30), random.randint(2, 60)] for _ in LETTERS]
    n, accept, refuse = sum(map(sum, counts)), random.randint(3, 8), random.randint(1, 2)
    close = any(
        abs(bad - good) < 2 or abs(accept * bad - refuse * good) < 4 for bad, good in counts
    )
    if n % 10 or close:
        return None
    tree = three_leaves(counts, LOANS)
    majority = {c: leaf.label for c, leaf in zip(LETTERS, tree.leaves, strict=True)}
    tree = tree.relabel(costs={("bad", "good"): accept, ("good", "bad"): refuse})
    leaves = dict(zip(LETTERS, tree.leaves, strict=True))
    kinds = {(majority[c], leaf.label): c for c, leaf in leaves.items()}
    if kinds.keys() != {("bad", "bad"), ("good", "bad"), ("good", "good")}:
        return None
    statement = (
        f"A tree for {n} loans has three leaves, with these training cases. Predicting good for a "
        f"bad loan costs {accept}. Predicting bad for a good loan costs {refuse}. A right "
        "prediction costs nothing. The priors are the shares of the classes in the training set.",
        leaf_table(counts, LOANS),
    )
    asked = random.choice(LETTERS)
    parts = (
        *(
            Part(
                f"Which class has the least expected cost in leaf {c}?",
                1,
                leaves[c].label,
                choices=LOANS,
            )
            for c in LETTERS
        ),
        rate(f"What is that expected cost, $r(t)$, in leaf {asked}?", 2, leaves[asked].error),
        rate("What is the expected cost $R(T)$ of the tree, per case?", 3, tree.risk),
        Part(
            "In which leaf is the cheapest class not the majority class?",
            2,
            kinds["good", "bad"],
            choices=LETTERS,
        ),
    )
    rows = []
    for (letter, leaf), (bad, good) in zip(leaves.items(), counts, strict=True):
        expected = (
            inline(rf"{cost} \times {fraction(wrong, leaf.n)}", number(cost * wrong / leaf.n))
            for cost, wrong in [(refuse, good), (accept, bad)]
        )
        rows.append([letter, *expected, leaf.label, inline(number(leaf.error)), majority[letter]])
    terms = (rf"{fraction(leaf.n, n)} \times {number(leaf.error)}" for leaf in tree.leaves)
    solution = (
        "The expected cost of a prediction is the cost of its error times the share of the other "
        "class in the leaf. The leaf takes the cheaper class, and $r(t)$ is its expected cost.",
        table(["Leaf", "Predict bad", "Predict good", "Class", "$r(t)$", "Majority"], rows),
        "Each leaf counts by its share $p(t)$ of the cases.",
        formula("R(T)", r"\sum_t p(t)\, r(t)", " + ".join(terms), number(tree.risk)),
        f"Only in leaf {parts[-1].answer} do the costs change the class.",
    )
    return Drawn(statement, parts, solution)


def pruning(random: Random) -> Drawn | None:
    """A tree for 200 cases whose sequence has 5, 4, 2 and 1 leaves: eight values of g(t)."""
    ends = [0, *sorted(random.sample(range(10, 191), 4)), 200]
    sizes = [high - low for low, high in pairwise(ends)]
    if min(sizes) < 10:
        return None
    start, nodes = random.randrange(2), list[Any]()
    for position, size in enumerate(sizes, start):  # neighbouring leaves differ in class
        wrong = random.randint(1, size // 3)
        nodes.append([wrong, size - wrong] if position % 2 else [size - wrong, wrong])
    for name in random.sample(["X1", "X2", "X3", "X4"], 4):  # join two neighbours, four times
        k = random.randrange(len(nodes) - 1)
        nodes[k : k + 2] = [(trees.Threshold(name, random.randint(2, 9)), *nodes[k : k + 2])]
    tree = trees.Tree.from_counts(nodes[0], classes=CLASSES)
    sequence = tree.pruning_sequence()
    if [pruned.n_leaves for pruned in sequence] != [5, 4, 2, 1]:
        return None
    class_tie = any(len(set(node.counts.values())) == 1 for node in tree.nodes)
    if class_tie or not all(apart(sequence[k].links()["g"], 0.002) for k in (0, 1)):
        return None
    k = random.choice([1, 2])
    alpha = round((sequence.alphas[k] + sequence.alphas[k + 1]) / 2, 3)
    g = tree.links()["g"].rename(index=str)  # by node
    parts = (
        rate("What is the training error $R(T_1)$?", 1, tree.risk),
        Part("What is $g(t)$ at the root of $T_1$?", 1, g.iloc[0], 4, 0.0002),
        Part("Which node is the first weakest link?", 1, str(g.idxmin()), choices=tuple(g.index)),
        *(Part(rf"What is $\alpha_{j + 1}$?", 2, sequence.alphas[j], 4, 0.0002) for j in (1, 2, 3)),
        Part(
            rf"How many leaves has the best pruned tree at $\alpha = {alpha}$?",
            1,
            tree.prune(alpha).n_leaves,
        ),
    )
    statement = (
        "This tree, $T_1$, was grown on 200 cases. Find its cost-complexity pruning sequence, "
        r"with $R$ as a proportion of the cases. Tree $T_k$ is the best from $\alpha_k$ on, and "
        r"$\alpha_1 = 0$.",
        tree,
    )
    best = (
        rf"Since $\alpha_{k + 1} \le {alpha} < \alpha_{k + 2}$, the best tree there is "
        f"$T_{k + 1}$, with {parts[-1].answer} leaves."
    )
    return Drawn(statement, parts, (*worked(tree).steps, best))


def one_se(random: Random) -> Drawn | None:
    """Seven trees. The rule picks neither the one with the least error nor the root."""
    n = random.choice([200, 250, 400, 500])
    sizes = [*sorted(random.sample(range(2, 25), 6))[::-1], 1]
    least, fewest = random.randint(1, 3), random.randint(n // 10, n // 4)
    wrong = [fewest] * 7
    for k in [*range(least - 1, -1, -1), *range(least + 1, 7)]:  # errors rise on both sides
        wrong[k] = wrong[k + 1 if k < least else k - 1] + random.randint(1, 8)
    wrong[-1] += random.randint(n // 10, n // 5)
    errors = [count / n for count in wrong]
    se = sqrt(errors[least] * (1 - errors[least]) / n)
    chosen, limit = trees.one_se_rule(errors, se), errors[least] + se
    if chosen == least or min(abs(error - limit) for error in errors) < 0.004:
        return None
    names = [f"$T_{k}$" for k in range(1, 8)]
    statement = (
        f"A pruning sequence was cross-validated on $N = {n}$ cases. The table gives the number "
        "of cases that were misclassified when they were held out. Choose a tree by the 1-SE rule.",
        table(["Tree", "Leaves", "Misclassified"], zip(names, sizes, wrong, strict=True)),
    )
    parts = (
        rate("What is the least cross-validated error, as a proportion?", 2, errors[least]),
        Part("What is its standard error?", 3, se, 4, 0.0002),
        Part("What is the largest error that the rule accepts?", 2, limit, 4, 0.0005),
        Part("How many leaves has the tree that the rule chooses?", 3, sizes[chosen]),
    )
    r = number(errors[least], 4)
    shares = (inline(fraction(count, n), number(count / n, 4)) for count in wrong)
    within = ("yes" if error <= limit else "no" for error in errors)
    rows = zip(names, sizes, shares, within, strict=True)
    solution = (
        f"The least error is that of {names[least]}, {inline('R', fraction(fewest, n), r)}.",
        formula(
            r"\text{SE}",
            rf"\sqrt{{{fraction('R (1 - R)', 'N')}}}",
            r"\sqrt{" + fraction(rf"{r} \times (1 - {r})", n) + "}",
            number(se, 4),
        ),
        formula(r"\text{limit}", r"R + \text{SE}", f"{r} + {number(se, 4)}", number(limit, 4)),
        table(["Tree", "Leaves", "Error", "Within the limit"], rows),
        f"The rule chooses the smallest tree within the limit: {names[chosen]}, with "
        f"{sizes[chosen]} leaves.",
    )
    return Drawn(statement, parts, solution)


def c45(random: Random) -> Drawn | None:
    """A node with three leaves. Each has an error, so that one formula serves for all."""
    counts = [[random.randint(1, 20), random.randint(1, 20)] for _ in LETTERS]
    if sum(map(sum, counts)) > 70:  # U is n times a rounded number, so its error grows with n
        return None
    tree = three_leaves(counts, CLASSES)
    nodes = [*tree.leaves, tree.root]
    sizes = [(node.n, node.n - node.counts[node.label]) for node in nodes]
    if any(2 * errors == n for n, errors in sizes) or len(set(sizes)) < 4:
        return None
    *each, as_leaf = [trees.pessimistic_errors(*size) for size in sizes]
    if tree.risk >= tree.root.risk - 1e-9 or not 0.3 < abs(sum(each) - as_leaf) < 1.5:
        return None
    decision = "prune" if as_leaf < sum(each) else "keep"
    statement = (
        "A node of a C4.5 tree has three leaves, with these training cases.",
        leaf_table(counts, CLASSES),
        "For a leaf with $E$ errors among $n$ cases, C4.5 expects $U$ errors. With "
        f"$f = (E + 0.5) / n$, and $z = {Z:.4f}$ for a confidence of 0.25,",
        formula("U", upper_limit("n", "f", "z", "z^2")),
    )
    parts = (
        *(
            Part(f"What is $U$ for leaf {c}?", 2, u, 2, 0.05)
            for c, u in zip(LETTERS, each, strict=True)
        ),
        Part("What is $U$ for the node, if it becomes one leaf?", 2, as_leaf, 2, 0.1),
        Part("Does C4.5 keep the split or prune it?", 2, decision, choices=("keep", "prune")),
    )
    solution = [f"Throughout, $z^2 = {Z**2:.4f}$."]
    names = [*(f"Leaf {c}" for c in LETTERS), "As one leaf, the node"]
    for name, node, (n, errors), u in zip(names, nodes, sizes, [*each, as_leaf], strict=True):
        f = number((errors + 0.5) / n, 4)
        solution += [
            f"{name} predicts {node.label}, with $n = {n:g}$, $E = {errors:g}$ and "
            f"{inline('f', fraction(f'{errors:g} + 0.5', n), f)}.",
            formula("U", upper_limit(f"{n:g}", f, f"{Z:.4f}", f"{Z**2:.4f}"), number(u)),
        ]
    total = inline(" + ".join(map(number, each)), number(sum(each)))
    verdict = "fewer, so C4.5 prunes" if decision == "prune" else "more, so C4.5 keeps"
    solution.append(
        f"The three leaves are expected to make {total} errors. One leaf is expected to make "
        f"{inline(number(as_leaf))}. That is {verdict} the split."
    )
    return Drawn(statement, parts, tuple(solution))


def upper_limit(n: str, f: str, z: str, square: str) -> str:
    """The formula of `trees.pessimistic_errors`, in symbols or in numbers."""
    spread = rf"{f} \times (1 - {f}) / {n} + {square} / (4 \times {n}^2)"
    above = rf"{f} + {square} / (2 \times {n}) + {z} \sqrt{{{spread}}}"
    return rf"{n} \times " + fraction(above, f"1 + {square} / {n}")


def three_leaves(counts: list[list[int]], classes: tuple[str, ...]) -> trees.Tree:
    return trees.Tree.from_counts((trees.EachValue("leaf", LETTERS), *counts), classes=classes)


def leaf_table(counts: list[list[int]], classes: tuple[str, ...]) -> str:
    rows = ([letter, *leaf] for letter, leaf in zip(LETTERS, counts, strict=True))
    return table(["Leaf", *(f"Class {label}" for label in classes)], rows)
