"""A reader's checks on written-out arithmetic: does each side of an equation equal the next?"""

import math
import re

FORMULA = re.compile(r"(?<!\\)\$\$?(.+?)\$\$?")
AS_PYTHON = [
    (r"\\left|\\right", ""),
    (r"\\times", "*"),
    (r"\\pi", "*pi"),
    (r"\\log_2 (\\frac\{\d+\}\{\d+\})", r"*log2(\1)"),
    (r"\\exp", "*exp"),
    (r"(?<=[\d}]) \\sqrt", "*sqrt"),
    (r"\\sqrt", "sqrt"),
    (r"\^", "**"),
    (r"\}\{", ")/("),
    (r"\{", "("),
    (r"\}", ")"),
]


def evaluate(side):
    """The value of one side of an equation; None if it has symbols in it."""
    if re.search(r"[A-Za-z]", re.sub(r"\\(frac|times|log|sqrt|left|right|exp|pi)", "", side)):
        return None
    for pattern, replacement in AS_PYTHON:
        side = re.sub(pattern, replacement, side)
    while (start := side.rfind(r"\frac")) >= 0:  # put each fraction in brackets
        depth, closed, end = 0, 0, start + 5
        while closed < 2:
            depth += {"(": 1, ")": -1}.get(side[end], 0)
            closed += side[end] == ")" and depth == 0
            end += 1
        side = f"{side[:start]}({side[start + 5 : end]}){side[end:]}"
    return eval(side.strip(" ,."), vars(math).copy())


def equations(markdown):
    """Each equation with two or more sides that are plain arithmetic, and their values."""
    for formula in FORMULA.findall(markdown):
        values = [v for v in map(evaluate, formula.split(" = ")) if v is not None]
        if len(values) > 1:
            yield formula, values


def wrong_sums(markdown):
    """The equations whose sides differ by more than the rounding of their numbers explains."""

    def slack(equation, values):
        rough = r"\exp" in equation or "gain ratio" in equation or equation.count("+ 0.")
        return max(0.0021, abs(values[-1]) * (0.03 if rough else 0.001))

    return [(e, v) for e, v in equations(markdown) if max(v) - min(v) > slack(e, v)]
