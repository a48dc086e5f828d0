"""Exam papers with worked keys, and question banks for Moodle. See docs/exams.md."""

import re
import secrets
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from instructor import COURSE, Problem
from instructor.exams.questions import MOST_MARKS, literal
from instructor.exams.variants import MOST_VARIANTS, variants
from instructor.student_copy.part import choose, read_public, title
from trees import exercises

TITLE = "Classification trees"
BANK = "moodle.xml"


def one_line(words: str) -> str:
    if not (line := " ".join(re.sub("[\0-\x1f]", " ", words).split())):
        raise Problem("--title, --date or --duration is empty. Give it words, or leave it out.")
    return line


def exam(**options: Any) -> None:
    check_options(args := Namespace(**options))
    marks = marks_by_topic(args.marks, args.topics)
    check_folder(args.to, ["papers", "keys", BANK])
    from instructor.exams import documents, moodle, own

    for option in "title", "date", "duration":
        if (words := options[option]) and (found := documents.flaw(literal(words))):
            raise Problem(f"--{option}: {found[1]}")
    seed = secrets.randbelow(10**9) if args.seed is None else args.seed
    duration = re.sub(r"^\d+$", r"\g<0> minutes", args.duration or "")
    when = " · ".join(filter(None, [args.date, duration]))
    drawn = variants(args.topics, args.variants, seed, marks)
    mine = own.read(args.questions) if args.questions else []
    papers: list[documents.Paper] = [[*v.items(), *((q.title, q) for q in mine)] for v in drawn]
    bank = {topic: [v[topic] for v in drawn] for topic in drawn[0]} | {"Own questions": mine}
    args.to.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=args.to) as draft:  # so that an interruption leaves nothing
        documents.write(args.title, when, seed, papers, Path(draft))
        moodle.write(f"{args.title} (seed {seed})", bank, Path(draft, BANK))
        for path in list(Path(draft).iterdir()):
            path.rename(args.to / path.name)
    print(f"Wrote papers/, keys/ and moodle.xml in {args.to}, with seed {seed}.")
    print("Only papers/ is for students. keys/answers.pdf has the answers of all the variants.")
    if essays := [q.title for q in mine if not (q.options or q.value)]:
        print("Essays, since the answer's first line is not a number alone:", *essays, sep="\n    ")


def quiz(to: Path) -> None:
    check_folder(to, ["recap.xml"])
    from instructor.exams import moodle, recap

    lessons = {}
    for number, path in choose(COURSE).lessons.items():
        if found := recap.read(read_public(path).cells, str(path)):
            # A 0 before 1 to 9 keeps Moodle's list in order.
            name = f"{number:02}. {title(path).removeprefix(f'{number}. ')}"
            lessons[name] = [question for _, _, question in found]
    to.mkdir(parents=True, exist_ok=True)
    moodle.write(f"{TITLE}: recap", lessons, path := to / "recap.xml")
    print(f"Wrote {sum(map(len, lessons.values()))} questions of {len(lessons)} lessons to {path}.")
    if left := exercises.recap().keys() - {q.title for asked in lessons.values() for q in asked}:
        print(f"Left out, since no line of a lesson begins with them: {', '.join(sorted(left))}.")


def check_options(args: Namespace) -> None:
    if not 1 <= args.variants <= MOST_VARIANTS:
        raise Problem(f"--variants must be from 1 to {MOST_VARIANTS}, not {args.variants}.")
    if len(set(args.topics)) < len(args.topics):
        raise Problem("--topics names a topic twice. A paper has one question on each.")
    if not args.topics and not args.questions:
        raise Problem("The paper is empty. Name some --topics, or give your own --questions.")
    if re.fullmatch(r"0+|-\d+|\d*[.,]\d+", args.duration or ""):
        raise Problem(f'--duration takes minutes or words: 90 or "2 hours", not {args.duration}.')
    if args.questions and not args.questions.is_file():
        raise Problem(f"There is no file {args.questions}. Give --questions a Markdown file.")


def marks_by_topic(settings: Sequence[str], topics: Sequence[str]) -> dict[str, int]:
    marks: dict[str, int] = {}
    for setting in settings:
        topic, _, number = setting.partition("=")
        if topic not in topics or topic in marks:
            raise Problem(
                f"--marks {setting}: write TOPIC=N, once for any of this paper's topics "
                f"({', '.join(topics)}). Your own questions have their marks in their headings."
            )
        if not (number.isdecimal() and 1 <= int(number) <= MOST_MARKS):
            raise Problem(f"--marks {setting}: give a whole number from 1 to {MOST_MARKS}.")
        marks[topic] = int(number)
    return marks


def check_folder(folder: Path, written: Sequence[str]) -> None:
    if folder.is_file():
        raise Problem(f"{folder} is a file. Give --to a folder.")
    if present := [name for name in written if (folder / name).exists()]:
        raise Problem(
            f"{folder} already has {', '.join(present)}, which you may have edited. "
            "Give --to another folder, or delete them first."
        )
