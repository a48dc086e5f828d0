"""The kinds of task, all judged by the lessons' checkers: a value, several, or a function."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from trees.data.words import some
from trees.exercises.calls import brief, in_full
from trees.exercises.checking import BLANK, NO_FUNCTION, Exercise, Feedback, find_fault, is_blank
from trees.exercises.closeness import respelt
from trees.homework.watching import Watched

Random = np.random.RandomState
Trial = tuple[Any, ...]  # the arguments, the right result, then the result of each misconception

EXAMPLES = 8  # trials in a visible check
MORE = 40  # trials in marking


@dataclass(frozen=True, repr=False)
class Parts:
    """A task whose answer is a dict. Each entry is an exercise, and earns an equal share."""

    parts: Mapping[Any, Exercise]
    praise: str = ""

    def check(self, answer: Any) -> Feedback:
        answer = answer.to_dict() if isinstance(answer, pd.Series) else answer
        if answer is ...:
            return BLANK
        if not isinstance(answer, Mapping) or respelt(set(answer), self.parts) != set(self.parts):
            return Feedback("wrong", f"Give a dict with the keys {list(self.parts)}.")
        verdicts = self.verdicts(answer)
        blank = [key for key in verdicts if verdicts[key].verdict == "blank"]
        wrong: dict[str, list[Any]] = {}
        for key, feedback in verdicts.items():
            if feedback.verdict == "wrong":
                wrong.setdefault(feedback.message, []).append(key)
        to_do = [f"Still to do: {some(blank, len(blank))}."] if blank else []
        if wrong:
            said = [f"Look again at {some(keys, len(keys))}. {why}" for why, keys in wrong.items()]
            return Feedback("wrong", " ".join(said + to_do))
        if len(blank) == len(self.parts):
            return BLANK
        if blank:
            return Feedback("blank", f"Right so far. {to_do[0]}")
        return Feedback("right", self.praise)

    def verdicts(self, answer: Any) -> dict[Any, Feedback]:
        """The verdict on each entry. One that is not there is blank."""
        given = dict(answer) if isinstance(answer, Mapping | pd.Series) else {}
        given = {k: v.to_numpy() if isinstance(v, pd.DataFrame) else v for k, v in given.items()}
        given = {respelt(key, self.parts): entry for key, entry in given.items()}
        return {key: part.check(given.get(key, ...)) for key, part in self.parts.items()}


@dataclass(frozen=True, repr=False)
class Function:
    """A function to write, with no help from the package beyond `may_call`.

    draw      makes a Trial, whose results the package calculates
    hint      what to say when a result is wrong
    mistakes  what to say to each misconception, in the order of a Trial's results
    """

    draw: Callable[[Random], Trial]
    hint: str
    mistakes: Sequence[str] = ()
    may_call: Sequence[Callable[..., Any]] = ()

    def check(self, answer: Any) -> Feedback:
        """The verdict on a few examples, with the first that fails shown."""
        fault = self._fault(answer, self.examples(), brief)
        passed = Feedback("right", "It passes these examples. Marking tries other inputs too.")
        return passed if fault is None else fault

    def examples(self) -> list[Trial]:
        """The trials of the visible check, from the shortest, which is the easiest to follow."""
        return sorted(_trials(self.draw, 0, EXAMPLES), key=_length)

    def examine(self, answer: Any, seed: int, more: Sequence[Trial]) -> Feedback:
        """The verdict on other inputs, with the shortest that fails shown."""
        trials = sorted([*more, *_trials(self.draw, seed, MORE)], key=_length)
        if (fault := self._fault(answer, trials, in_full)) is None:
            return Feedback("right")
        said = "It passes the examples, but not other inputs."
        return Feedback("wrong", f"{said} {fault.message}", f"{said} {fault.cause}")

    def _fault(
        self, answer: Any, trials: Sequence[Trial], show: Callable[[Any], str]
    ) -> Feedback | None:
        if not callable(answer):
            return BLANK if is_blank(answer) else NO_FUNCTION
        watched = answer if isinstance(answer, Watched) else Watched(answer)
        inputs, right, *wrong = zip(*trials, strict=False)  # a trial may have no mistakes
        results = watched.results(inputs, [function.__qualname__ for function in self.may_call])
        if watched.complaint:
            return Feedback("wrong", watched.complaint)
        known = zip(wrong, self.mistakes, strict=False)
        return find_fault(inputs, results, right, known, self.hint, show=show)


Task = Exercise | Parts | Function


@lru_cache(maxsize=64)
def _trials(draw: Callable[[Random], Trial], seed: int, count: int) -> list[Trial]:
    random = np.random.RandomState(seed)
    return [draw(random) for _ in range(count)]


def _length(trial: Trial) -> int:
    return len(repr(trial[0]))
