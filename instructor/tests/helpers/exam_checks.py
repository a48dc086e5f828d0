"""Each exam question solved again from what its paper prints, in plain Python.

A solver returns the answers, and asserts on the way that no choice is a tie or nearly one.
"""

import re
from collections import Counter
from itertools import pairwise
from math import log2, prod, sqrt

from boards import equations, wrong_sums

from instructor.exams.variants import TOPICS
from trees.solutions.board import join, outline


def paper(question):
    return join(question.on_paper(), outline)


def rows(text):
    head, _, *body = [line[2:-2].split(" | ") for line in text.split("\n") if line[:1] == "|"]
    return [dict(zip(head, row, strict=True)) for row in body]


def best(scores, margin):
    """The key of the highest score, which must lead by the margin."""
    first, second = sorted(scores.values(), reverse=True)[:2]
    assert first - second >= margin - 1e-9
    return max(scores, key=scores.get)


def classes(cases):
    return Counter(case["Class"] for case in cases)


def majority(cases):
    return best({"no": 0, "yes": 0} | classes(cases), 1)


def entropy(cases):
    return -sum(n / len(cases) * log2(n / len(cases)) for n in classes(cases).values())


def gini(cases):
    return 1 - sum((n / len(cases)) ** 2 for n in classes(cases).values())


def having(cases, name, value):
    return [case for case in cases if case[name] == value]


def by(cases, name):
    return [having(cases, name, value) for value in {case[name] for case in cases}]


def gain(cases, parts, impurity, step):
    mean = sum(step(len(part) / len(cases) * step(impurity(part))) for part in parts)
    return step(impurity(cases)) - mean


def new_case(text):
    return dict(re.findall(r"(\w+) = (\w+)", re.search(r"a case with ([^.?]*)", text)[1]))


def id3(text, step):
    cases, new = rows(text), new_case(text)
    gains = {name: gain(cases, by(cases, name), entropy, step) for name in new}
    first = best(gains, 0.02)
    (child,) = [part for part in by(cases, first) if len(classes(part)) > 1]
    second = best({name: gain(child, by(child, name), entropy, step) for name in new}, 0.02)
    label = majority(having(having(cases, first, new[first]), second, new[second]))
    return [entropy(cases), *gains.values(), first, second, label]


def threshold(text, step):
    cases, gains = rows(text), {}
    for low, high in pairwise(sorted({int(case["age"]) for case in cases})):
        sides = [[c for c in cases if (int(c["age"]) <= low) == left] for left in (True, False)]
        gains[(low + high) / 2] = gain(cases, sides, gini, step)
    asked, cut = int(re.search(r"\\le\$ (\d+)\?", text)[1]), best(gains, 0.019)
    return [len(gains), gini(cases), gains[asked], cut, gains[cut]]


def one_rule(text, step):
    cases, new = rows(text), new_case(text)
    right = {name: sum(classes(part)[majority(part)] for part in by(cases, name)) for name in new}
    kept, n = best(right, 1), len(cases)
    label = majority(having(cases, kept, new[kept]))
    return [*(n - count for count in right.values()), kept, 1 - right[kept] / n, label]


def naive_bayes(text, step):
    cases, new, factors = rows(text), new_case(text), {}
    for label in ("no", "yes"):
        own = having(cases, "Class", label)
        factors[label] = [(len(own) + 1) / (len(cases) + 2)] + [
            (len(having(own, name, value)) + 1) / (len(own) + len(by(cases, name)))
            for name, value in new.items()
        ]
    no, yes = (step(prod(map(step, own))) for own in factors.values())
    label = best({"no": no / (no + yes), "yes": yes / (no + yes)}, 0.09)
    return [factors["yes"][0], factors["no"][1], no, yes, yes / (no + yes), label]


def costs(text, step):
    accept, refuse = map(int, re.findall(r"loan costs (\d+)", text))
    leaves = {row["Leaf"]: (int(row["Class bad"]), int(row["Class good"])) for row in rows(text)}
    n, labels, r, changed = sum(map(sum, leaves.values())), [], {}, []
    for leaf, (bad, good) in leaves.items():
        labels.append(best({"bad": -refuse * good, "good": -accept * bad}, 4))
        r[leaf] = min(refuse * step(good / (bad + good)), accept * step(bad / (bad + good)))
        changed += [leaf] * (labels[-1] != best({"bad": bad, "good": good}, 2))
    risk = sum(step(sum(leaves[leaf]) / n) * r[leaf] for leaf in leaves)
    return [*labels, r[re.search(r"\$, in leaf (\w)", text)[1]], risk, *changed]


def pruning(text, step):
    nodes = re.findall(r"( *)- Node (\d+).*\(no: (\d+), yes: (\d+)\)", text)
    risk = {node: min(int(no), int(yes)) / 200 for _, node, no, yes in nodes}
    assert all(no != yes for *_, no, yes in nodes)
    children, path = {}, []
    for indent, node, *_ in nodes:
        path = [*path[: len(indent) // 2], node]
        if indent:
            children.setdefault(path[-2], []).append(node)

    def leaves(t):
        return [leaf for c in children[t] for leaf in leaves(c)] if t in children else [t]

    def links(t):
        if t not in children:
            return {}
        g = (risk[t] - sum(map(risk.get, leaves(t)))) / (len(leaves(t)) - 1)
        return {t: g} | {node: g for child in children[t] for node, g in links(child).items()}

    start, cuts, alphas, sizes = [sum(map(risk.get, leaves("1"))), links("1")["1"]], [], [], [5]
    while g := links("1"):
        cuts.append(best({"none": -1} | {node: -strength for node, strength in g.items()}, 0.002))
        del children[cuts[-1]]
        alphas.append(g[cuts[-1]])
        sizes.append(len(leaves("1")))
    asked = float(re.search(r"\\alpha = ([\d.]+)", text)[1])
    assert min(abs(alpha - asked) for alpha in alphas) > 0.0004
    return [*start, cuts[0], *alphas, sizes[sum(alpha <= asked for alpha in alphas)]]


def one_se(text, step):
    n = int(re.search(r"N = (\d+)", text)[1])
    errors = {int(row["Leaves"]): int(row["Misclassified"]) / n for row in rows(text)}
    least = errors[best({size: -error for size, error in errors.items()}, 1 / n)]
    se = step(sqrt(least * (1 - least) / n))
    assert min(abs(error - least - se) for error in errors.values()) > 0.003
    return [least, se, least + se, min(size for size in errors if errors[size] <= least + se)]


def c45(text, step):
    leaves = [(int(row["Class no"]), int(row["Class yes"])) for row in rows(text)]
    z, expected = float(re.search(r"z = ([\d.]+)", text)[1]), []
    for no, yes in [*leaves, map(sum, zip(*leaves, strict=True))]:
        assert no != yes
        n, f = no + yes, step((min(no, yes) + 0.5) / (no + yes))
        root = step(sqrt(step(f * (1 - f) / n) + step(z * z / (4 * n * n))))
        expected.append(n * (f + step(z * z / (2 * n)) + z * root) / (1 + step(z * z / n)))
    return [*expected, best({"keep": -sum(expected[:3]), "prune": -expected[3]}, 0.25)]


def column(text, name):
    return [int(row[name]) for row in rows(text)]


def stumps(x, y, step):
    """For each threshold: the mean squared error that is left, and what each case is given."""
    found = {}
    for cut in [(low + high) / 2 for low, high in pairwise(x)] + [max(x)]:
        sides = ([t for u, t in zip(x, y, strict=True) if (u <= cut) == (v <= cut)] for v in x)
        given = [step(sum(side) / len(side)) for side in sides]
        found[cut] = sum(step((t - g) ** 2) for t, g in zip(y, given, strict=True)) / len(y), given
    return found, best({cut: -error for cut, (error, _) in found.items()}, 0.3)


def regression(text, step):
    x = column(text, "$x$")
    found, cut = stumps(x, column(text, "$y$"), step)
    asked, new = map(int, re.findall(r"\$x (?:\\le|=) (\d+)", text))
    root, (error, given) = found[max(x)][0], found[cut]
    return [root, root - found[asked][0], cut, error, given[0 if new < cut else -1]]


def boosting(text, step):
    x, y, before = (column(text, name) for name in ("$x$", "$y$", "$F_1(x)$"))
    found, cut = stumps(x, y, lambda exact: exact)
    assert before == [(sum(y) / len(y) + given) / 2 for given in found[cut][1]]
    residuals = [t - f for t, f in zip(y, before, strict=True)]
    found, cut = stumps(x, residuals, step)
    after = [f + step(given / 2) for f, given in zip(before, found[cut][1], strict=True)]
    case = int(re.search(r"case (\d)", text)[1]) - 1
    error = sum(step((t - f) ** 2) for t, f in zip(y, after, strict=True)) / len(y)
    return [residuals[case], cut, found[cut][1][0], after[case], error]


SOLVERS = [id3, threshold, one_rule, naive_bayes, costs, pruning, one_se, c45, regression, boosting]
SOLVE = dict(zip(TOPICS, SOLVERS, strict=True))


def check(topic, question):
    """The key is right, and a student who keeps four decimals is within every tolerance."""
    exact = SOLVE[topic](paper(question), lambda x: x)
    rounded = SOLVE[topic](paper(question), lambda x: round(x, 4))
    for part, right, by_hand in zip(question.parts, exact, rounded, strict=True):
        if part.choices:
            assert part.answer == right == by_hand and right in part.choices
        else:
            assert abs(part.answer - right) <= part.tolerance / 50
            assert abs(float(part.printed) - round(by_hand, part.decimals)) <= part.tolerance + 1e-9
            assert abs(right) > 2 * part.tolerance  # so that an answer of 0 earns nothing
    assert wrong_sums(join(question.solution, outline)) == []


def work(question):
    """The amount of work: cells to read, parts to answer, and equations and terms to calculate."""
    key = join(question.solution, outline)
    cells = sum(map(len, rows(paper(question)))) if "\n|" in paper(question) else 0
    terms = key.count(r"\log_2"), key.count("^2")
    return cells, len(question.parts), question.marks, len(list(equations(key))), *terms
