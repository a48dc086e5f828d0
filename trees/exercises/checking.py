"""Judging an answer. Lessons and homework share these checkers.

An exercise knows a right answer, and the wrong ones that common misconceptions produce.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from html import escape
from typing import Any

from trees.exercises import closeness, slips
from trees.exercises.calls import attempt, brief, raised
from trees.exercises.closeness import USUAL, AnyOf, Precision, contents, matches, pattern

OF_FUNCTIONS = Precision(digits=2, decimals=3)  # what a function that rounds its result must keep
LOOKS = {
    "right": ("✔ Right.", "#009E73"),
    "wrong": ("✘ Not yet.", "#D55E00"),
    "blank": ("○ Not answered yet.", "#999999"),
}


@dataclass(frozen=True, repr=False)
class Feedback:
    """A verdict ("right", "wrong" or "blank"), and a message for the student."""

    verdict: str
    message: str = ""
    cause: str = field(default="", compare=False)  # the message without one student's particulars

    def __bool__(self) -> bool:
        return self.verdict == "right"

    def __repr__(self) -> str:
        return f"{LOOKS[self.verdict][0]} {self.message}".strip()

    def _repr_html_(self) -> str:
        head, colour = LOOKS[self.verdict]
        style = f"border-left:5px solid {colour};padding:0.4em 0.8em"
        return f'<div style="{style}"><b>{head}</b> {escape(self.message)}</div>'


BLANK = Feedback("blank", "Replace the ... with your answer and run the cell again.")
NO_RESULT = Feedback("blank", "The function does not return anything yet.")
NO_FUNCTION = Feedback("wrong", "Pass the function itself, with no brackets after its name.")


@dataclass(frozen=True)
class Exercise(Precision):
    """An exercise whose answer is a number, a name, or a list, set or dict of those.

    right     the answer. A float may be rounded to two significant digits or more; an int is exact
    hint      what to say to a wrong answer that is not among the mistakes
    mistakes  pairs of a wrong answer and what to say about it
    praise    what to say to a right answer
    slack     a further error to allow in each float. The course's own exercises allow none

    If its words ask for more, say so: `decimals=3`, `digits=4` (significant) or `exact=True`.
    """

    right: Any
    hint: str
    mistakes: Sequence[tuple[Any, str]] = ()
    praise: str = ""
    slack: float = 0.0

    def check(self, answer: Any) -> Feedback:
        if is_blank(answer):
            return BLANK
        known = contents([self.right, [value for value, _ in self.mistakes]])
        answer = closeness.respelt(answer, known)
        for fitting, feedback in self.foreseen():
            if matches(answer, fitting):
                return feedback
        if slip := slips.of_form(answer, self.right):
            return Feedback("wrong", slip)
        return next(feedback for fitting, feedback in self.others() if matches(answer, fitting))

    def accepted(self) -> Any:
        """The pattern of the right answer. 0.305 does not go down to 0.3 if that is a mistake."""
        taken = list(filter(closeness.is_float, contents([value for value, _ in self.mistakes])))
        roundings = partial(closeness.roundings, margin=self.slack, keep=self, taken=taken)
        return pattern(self.right, roundings)

    def foreseen(self) -> Iterator[tuple[Any, Feedback]]:
        yield self.accepted(), Feedback("right", self.praise)
        for value, message in self.mistakes:
            yield pattern(value), Feedback("wrong", message)

    def others(self) -> Iterator[tuple[Any, Feedback]]:
        for fitting, message in slips.of_value(self.right, self.accepted(), self.hint, self):
            yield fitting, Feedback("wrong", message)


@dataclass(frozen=True)
class FunctionExercise(Exercise):
    """A function to write. `right` and the mistakes are functions, tried on each of `trials`."""

    trials: Sequence[tuple[Any, ...]] = ()

    def check(self, answer: Any) -> Feedback:
        if is_blank(answer):
            return BLANK
        if not callable(answer):
            return NO_FUNCTION

        def results(function: Callable[..., Any]) -> list[Any]:
            return [attempt(function, arguments) for arguments in self.trials]

        right = [self.right(*deepcopy(arguments)) for arguments in self.trials]
        mistakes = ((results(function), message) for function, message in self.mistakes)
        keep = OF_FUNCTIONS if self.wanted() == USUAL.wanted() else self
        fault = find_fault(self.trials, results(answer), right, mistakes, self.hint, keep)
        return Feedback("right", self.praise) if fault is None else fault


def find_fault(
    inputs: Sequence[tuple[Any, ...]],
    results: Sequence[Any],
    right: Sequence[Any],
    mistakes: Iterable[tuple[Sequence[Any], str]],
    hint: str,
    keep: Precision = USUAL,
    show: Callable[[Any], str] = brief,
) -> Feedback | None:
    """What is wrong with a function's results, if anything. Each mistake has its own results."""

    def agrees(result: Any, expected: Any) -> bool:
        if isinstance(expected, Exception) or isinstance(result, Exception):
            return type(result) is type(expected)
        return matches(result, pattern(expected, partial(closeness.computed, keep=keep)))

    pairs = list(zip(results, right, strict=True))  # too few results must never pass
    failed = next((i for i, pair in enumerate(pairs) if not agrees(*pair)), None)
    if failed is None:
        return None
    if all(is_blank(r) or r is None or isinstance(r, NotImplementedError) for r in results):
        return NO_RESULT
    known = next((said for wrong, said in mistakes if all(map(agrees, results, wrong))), "")
    result, expected = results[failed], right[failed]
    call = ", ".join(map(show, inputs[failed]))
    if isinstance(result, Exception):
        message = f"Your code raises {raised(result)}. The check called it with ({call}). {known}"
        return Feedback("wrong", message.strip(), known or "The function raises an error.")
    expected = expected.options[0] if isinstance(expected, AnyOf) else expected
    shown = f"For ({call}) your function gives {brief(result)}, but should give {brief(expected)}."
    return Feedback("wrong", known or f"{shown} {hint}", known or hint)


class Choice:
    """A multiple-choice question: the right letter, and why each option is right or wrong."""

    def __init__(self, right: str, **reasons: str) -> None:
        self.right, self.reasons = right, reasons

    def check(self, answer: Any) -> Feedback:
        if is_blank(answer):
            return Feedback("blank", 'Replace the ... with a letter in quotes, such as "a".')
        letter = str(answer).strip(" ().").lower()
        if letter not in self.reasons:
            letters = ", ".join(f'"{option}"' for option in self.reasons)
            return Feedback("wrong", f"Give one of the letters {letters}.")
        return Feedback("right" if letter == self.right else "wrong", self.reasons[letter])


def is_blank(answer: Any) -> bool:
    """Whether the answer, or a part of it, is still the ... that the exercise came with."""
    return any(part is ... for part in contents(answer))
