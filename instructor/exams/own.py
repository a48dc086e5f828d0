"""The lecturer's own questions, read from a Markdown file. docs/exams.md gives its form."""

import io
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from instructor import Problem
from instructor.exams.documents import flaw
from instructor.exams.questions import MOST_MARKS, Figure, OwnQuestion

NUMBER = r"\d+(?:[.,]\d+)?"
HEADING = re.compile(rf"# +(\S.*?) *[(（] *({NUMBER})[^\d()]*[)）]")
OPTION = re.compile(r"(?:[-*+]|\d+[.)]) *\[([ xX]?)\] *(.*)")
AMOUNT = r"(?:\d*[.,])?\d+(?:[eE][-+]?\d+)?"
VALUE = re.compile(rf"([-+]?{AMOUNT}) *(%?)(?: *± *({AMOUNT}) *(%?))? *\.?")
DOUBTFUL = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")
PLAINER = {  # what Markdown and LaTeX may make of a number
    r"\{,\}": ",",
    "−": "-",
    r"\\pm|\+/?-": "±",
    r"\\[,;! ]|[~\s]": " ",
    r" *(?:\\times|\\cdot|[×·]) *10\^\{?([-+]?\d+)\}?": r"e\1",
    r"^[*_]+|[*_]+\.?$|[$`]|\\(?=%)": "",
}
PICTURE = re.compile(r"!\[(.*?)\]\(<?(.+?)>?\)")
FENCE = r"^[ \t]*(?P<fence>`{3,}+|~{3,}+)[^`\n]*$"
CODE = rf"{FENCE}(?s:.*?)^[ \t]*(?P=fence).*"
CODE_OR_COMMENT = rf"({CODE}|`[^`\n]+`)|<!--(?s:.*?)-->"


class Line(NamedTuple):
    path: Path
    number: int
    text: str
    markup: str = ""  # the text without its margins, or nothing in a block of code

    @property
    def level(self) -> int:
        """1 for a heading with #, 2 for one with ##, and 0 for other text."""
        hashes = len(self.markup) - len(self.markup.lstrip("#"))
        return 0 if self.text.startswith(("    ", "\t")) else hashes

    def problem(self, words: str) -> Problem:
        return Problem(f"{self.path}, line {self.number}: {words}")


def read(path: Path) -> list[OwnQuestion]:
    lines = list(lines_of(path))
    first = next((line for line in lines if line.text.strip()), Line(path, 1, ""))
    if first.level != 1:
        raise first.problem("Begin the file with a question, such as: # Pruning (4 marks)")
    starts = [k for k, line in enumerate(lines) if line.level == 1]
    return [question(*lines[start:end]) for start, end in pairwise([*starts, len(lines)])]


def lines_of(path: Path) -> Iterator[Line]:
    """The lines without their <!-- comments -->."""
    source = path.read_text(encoding="utf-8-sig", errors="replace")
    source = re.sub(CODE_OR_COMMENT, lambda m: m[1] or "\n" * m[0].count("\n"), source, flags=re.M)
    markup = re.sub(CODE, lambda m: "\n" * m[0].count("\n"), source, flags=re.M).split("\n")
    for k, text in enumerate(source.split("\n")):
        line = Line(path, k + 1, text, markup[k].strip())
        if re.search("[\0-\x08\x0b-\x1f\ufffd]", text):
            raise line.problem("This is not plain text in UTF-8. Save the file as that.")
        if left := re.match(FENCE, line.markup):
            raise line.problem(f"This block of code never ends. Close it with a line of {left[1]}.")
        yield line


def question(head: Line, *lines: Line) -> OwnQuestion:
    if not (heading := HEADING.fullmatch(head.markup)):
        raise head.problem(
            "One # begins a question. Give its title and marks, as in: # Pruning (4 marks)"
        )
    if not 0 < (marks := float(heading[2].replace(",", "."))) <= MOST_MARKS:
        raise head.problem(f"Give marks above 0 and at most {MOST_MARKS}, not {heading[2]}.")
    dividers = [line for line in lines if line.level == 2]
    if len(dividers) > 1:
        raise dividers[1].problem(
            f"The answer began at the ## in line {dividers[0].number}. Use ### for other "
            "headings, and # for a new question."
        )
    cut = lines.index(dividers[0]) if dividers else len(lines)
    statement, options, right = choices(lines[:cut])
    answer = [line for line in lines[cut + 1 :] if line.text.strip()]
    if not any(line.text.strip() for line in statement):
        raise head.problem("This question has no text. Write it below the heading.")
    if not options and not answer:
        raise head.problem("This question has no answer. Write it below a line: ## Answer")
    for part in [head], lines[:cut], lines[cut:]:
        check_markdown(list(part))
    value = None if options else number_in(answer[0])
    solution = blocks(lines[cut + 1 :])
    return OwnQuestion(heading[1], marks, blocks(statement), solution, options, right, value)


def choices(lines: tuple[Line, ...]) -> tuple[tuple[Line, ...], tuple[str, ...], int]:
    """The lines before the options, the options, and the position of the right one."""
    start = next((k for k, line in enumerate(lines) if OPTION.match(line.markup)), len(lines))
    options, right = list[str](), []
    for line in lines[start:]:
        if (option := OPTION.match(line.markup)) and option[2] and not PICTURE.search(option[2]):
            right += [len(options)] * bool(option[1].strip())
            options.append(option[2])
        elif line.text.strip():
            raise line.problem(
                "The options end the question, each as one line of text: - [ ] An option. "
                "Move this above them, or below a line: ## Answer"
            )
    if options and not (len(right) == 1 and 2 <= len(options) <= 26):
        raise lines[start].problem("Give 2 to 26 options, and mark exactly one of them with [x].")
    return lines[:start], tuple(options), sum(right)


def number_in(line: Line) -> tuple[str, str] | None:
    """The value and the tolerance, if the line holds nothing else."""
    text = line.text.strip()
    for written, plain in PLAINER.items():
        text = re.sub(written, plain, text)
    if not (found := VALUE.fullmatch(text.strip())):
        return None
    number, unit, tolerance, its_unit = found.groups("")
    if its_unit and not unit:
        raise line.problem(f"Is ± {tolerance} % a share of {number}? Give it as a number.")
    for one, other in (number, tolerance), (tolerance, number):  # either may settle the other
        if DOUBTFUL.fullmatch(one) and (one[-4] not in other or DOUBTFUL.fullmatch(other)):
            raise line.problem(f"{one} has two meanings. Write {one[:-4]}{one[-3:]} or {one}0.")
    value, within = (Decimal(n.replace(",", ".")) for n in (number, tolerance or "0"))
    return f"{value:f}{unit}", f"{within:f}"


def check_markdown(lines: list[Line]) -> None:
    """Refuse what cannot be printed, and name its line."""
    words = [line for line in lines if not PICTURE.fullmatch(line.markup)]
    if found := flaw("\n".join(line.text for line in words)):
        piece, mend = found
        raise next((line for line in words if piece in line.text), words[0]).problem(mend)


def blocks(lines: tuple[Line, ...]) -> tuple[str | Figure, ...]:
    """Runs of Markdown, and the pictures between them."""
    found: list[str | Figure] = [""]
    for line in lines:
        if picture := PICTURE.fullmatch(line.markup):
            found += [Figure(picture[1], png(line, picture[2])), ""]
        else:
            found[-1] = f"{found[-1]}{line.text}\n"
    return tuple(block for block in found if isinstance(block, Figure) or block.strip())


def png(line: Line, name: str) -> bytes:
    try:
        with Image.open(line.path.parent / name) as picture:
            picture.convert("RGBA").save(file := io.BytesIO(), "png")
    except OSError:
        raise line.problem(
            f"Cannot read the picture {name}. Name a PNG or JPEG file beside {line.path.name}."
        ) from None
    return file.getvalue()
