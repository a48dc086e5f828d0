"""An exam question, and its text for the paper and for the key."""

import re
from dataclasses import dataclass
from string import ascii_lowercase

from trees.data.words import amount, plural
from trees.solutions.board import Block, table, text

ADVICE = "You may use a calculator. Keep four decimals while you calculate. The data are invented."
BLANK = "\\_" * 20
MOST_MARKS = 100


def literal(words: str) -> str:
    """Markdown that shows a line as typed. Unlike `text`, it keeps Persian's invisible joiners."""
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", words)


@dataclass(frozen=True)
class Figure:
    alt: str
    png: bytes


@dataclass(frozen=True)
class Part:
    """One thing that is asked: a number with a tolerance, or one of some choices."""

    prompt: str
    marks: float
    answer: float | str
    decimals: int = 0  # to which the number is asked for
    tolerance: float = 0
    choices: tuple[str, ...] = ()

    @property
    def printed(self) -> str:
        return self.answer if isinstance(self.answer, str) else f"{self.answer:.{self.decimals}f}"

    @property
    def within(self) -> str:
        return f"±{self.tolerance:.10g}" if self.tolerance else ""

    @property
    def asked(self) -> str:
        form = f"{plural(self.decimals, 'decimal')}; " if self.tolerance else ""
        return f"{self.prompt} ({form}{plural(self.marks, 'mark')})"


def rate(prompt: str, marks: int, answer: float) -> Part:
    """An impurity, gain or error rate. Rounding each step to three decimals is forgiven."""
    return Part(prompt, marks, answer, decimals=3, tolerance=0.002)


@dataclass(frozen=True)
class Drawn:
    """A question on a topic, with data drawn at random."""

    statement: tuple[Block, ...]
    parts: tuple[Part, ...]
    solution: tuple[Block, ...]

    @property
    def marks(self) -> float:
        return round(sum(part.marks for part in self.parts), 6)

    def with_blanks(self, blanks: list[str]) -> list[Block]:
        """The question, with one of the blanks after each part."""
        lines = zip(ascii_lowercase, self.parts, blanks, strict=False)
        return [*self.statement, *(f"**({c})** {part.asked} {blank}" for c, part, blank in lines)]

    def on_paper(self) -> list[Block]:
        return self.with_blanks([f"\\\nAnswer: {BLANK}"] * len(self.parts))

    def in_key(self) -> list[Block]:
        rows = (
            [f"({c})", text(p.printed), p.within or "exact", amount(p.marks)]
            for c, p in zip(ascii_lowercase, self.parts, strict=False)
        )
        answers = table(["Part", "Answer", "Tolerance", "Marks"], rows)
        asked = self.with_blanks([""] * len(self.parts))
        return [*asked, "## Answers", answers, "## Solution", *self.solution]


@dataclass(frozen=True)
class OwnQuestion:
    """A question that a person wrote, the same on every paper: a choice, a number or an essay."""

    title: str
    marks: float
    statement: tuple[str | Figure, ...]
    solution: tuple[str | Figure, ...] = ()
    options: tuple[str, ...] = ()
    right: int = 0  # the position of the right option
    value: tuple[str, str] | None = None  # a number, which may end in %, and its tolerance
    reasons: tuple[str, ...] = ()  # for each option, in plain text

    @property
    def parts(self) -> tuple[Part]:
        """Its one row on the page of answers."""
        answer, tolerance = self.value or ("see key", "0")
        answer = f"({ascii_lowercase[self.right]})" if self.options else answer
        return (Part("", self.marks, answer, tolerance=float(tolerance)),)

    def on_paper(self) -> list[str | Figure]:
        options = zip(ascii_lowercase, self.options, strict=False)
        return [*self.statement, *(f"**({c})** {option}" for c, option in options)]

    def in_key(self) -> list[str | Figure]:
        right = f"**{self.parts[0].printed}**" if self.options else ""
        return [*self.on_paper(), "## Answer", right, *self.solution]
