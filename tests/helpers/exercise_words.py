"""What an exercise's words ask for, and answers that keep just that much, or a digit less."""

import re
from decimal import ROUND_HALF_UP, Decimal

from lesson_text import cells

from trees.exercises.closeness import AnyOf, first_place, pattern

COUNTS = ["no", "one", "two", "three", "four", "five", "six"]
COUNT = "|".join(COUNTS)
ON_THE_WAY = rf"(?i)keep (?:at least )?(?:{COUNT}) [a-z ]+ (?:on the way|in each \w+)"


def asked(name):
    """("exact", 0), ("decimals", 3) or ("digits", 2), from the text that leads to the check."""
    lesson = "\n".join("".join(cell["source"]) for cell in cells(int(name.split(".")[0])))
    text = re.search(rf'(?s)### Exercise {re.escape(name)}\b(.*?)check\("', lesson)[1]
    text = re.sub(ON_THE_WAY, "", " ".join(text.split()))
    if re.search(r"(?i)do not round|no rounding|exact (?:value|answer|number)", text):
        return "exact", 0
    if found := re.search(rf"({COUNT}) significant", text):
        return "digits", COUNTS.index(found[1])
    if found := re.search(rf"({COUNT}) decimal|(?:give|result to) ({COUNT})(?:\.| in)", text):
        return "decimals", COUNTS.index(found[1] or found[2])
    return "digits", 2


def first(value):
    """The value with the first of each set of tied answers."""
    if isinstance(value, AnyOf):
        return first(value.options[0])
    if isinstance(value, dict):
        return {key: first(entry) for key, entry in value.items()}
    return list(map(first, value)) if isinstance(value, list | tuple) else value


def as_asked(name, value, fewer=0):
    """The value, rounded as the exercise's words allow, or to `fewer` places than that."""
    kind, count = asked(name)

    def rounded(number):
        exact = Decimal(f"{number:.10g}")
        if abs(number) < 1e-12:
            return 0.0
        places = {
            "exact": -exact.normalize().as_tuple().exponent,
            "decimals": count,
            "digits": first_place(number) + count - 1,
        }[kind]
        return float(exact.quantize(Decimal(10) ** (fewer - places), ROUND_HALF_UP))

    return first(pattern(value, rounded))
