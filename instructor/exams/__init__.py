"""Exam papers with worked keys, and question banks for Moodle. See docs/exams.md."""

import argparse
import re
import secrets
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

from instructor import COURSE, Problem
from instructor.exams.questions import MOST_MARKS, literal
from instructor.exams.variants import MOST_VARIANTS, TOPICS, USUAL, variants
from instructor.student_copy.part import choose, read_public, title
from trees import exercises

TITLE = "Classification trees"
BANK = "moodle.xml"


def add_commands(command: Callable[..., argparse.ArgumentParser]) -> None:
    exam = command("exam", run_exam, "write exam papers, keys and a Moodle bank")
    quiz = command("quiz", run_quiz, "write the recap questions as a Moodle bank")
    for parser in exam, quiz:
        where = "where to write, such as ../midterm"
        parser.add_argument("--to", type=Path, required=True, metavar="FOLDER", help=where)
    exam.add_argument("--variants", type=int, default=4, help="how many papers (default: 4)")
    exam.add_argument("--seed", type=int, help="fixes the questions (default: a random number)")
    exam.add_argument(
        "--topics",
        nargs="*",
        choices=TOPICS,
        default=USUAL,
        metavar="TOPIC",
        help=f"a question on each, in this order: {' '.join(TOPICS)} (default: the first eight)",
    )
    exam.add_argument("--questions", type=Path, metavar="FILE", help="your own, in Markdown")
    exam.add_argument(
        "--marks", nargs="+", default=[], metavar="TOPIC=N", help="as id3=15 (default: 10 each)"
    )
    exam.add_argument("--title", type=one_line, default=TITLE, help="heads each paper")
    exam.add_argument("--date", type=one_line, help='printed as you type it: "12 March 2027"')
    exam.add_argument("--duration", type=one_line, help='minutes, or words: "2 hours"')


def one_line(words: str) -> str:
    return " ".join(re.sub("[\0-\x1f]", " ", words).split())


def run_exam(args: argparse.Namespace) -> None:
    check_options(args)
    marks = marks_by_topic(args.marks, args.topics)
    check_folder(args.to, ["papers", "keys", BANK])
    from instructor.exams import documents, moodle, own

    for option in "title", "date", "duration":
        if (words := getattr(args, option)) and (found := documents.flaw(literal(words))):
            raise Problem(f"--{option}: {found[1]}")
    seed = secrets.randbelow(10**9) if args.seed is None else args.seed
    duration = re.sub(r"^\d+$", r"\g<0> minutes", args.duration or "")
    when = " · ".join(filter(None, [args.date, duration]))
    drawn = variants(args.topics, args.variants, seed, marks)
    mine = own.read(args.questions) if args.questions else []
    papers: list[documents.Paper] = [[*v.items(), *((q.title, q) for q in mine)] for v in drawn]
    documents.write(args.title, when, seed, papers, args.to)
    bank = {topic: [variant[topic] for variant in drawn] for topic in drawn[0]}
    moodle.write(f"{args.title} (seed {seed})", {**bank, "Own questions": mine}, args.to / BANK)
    print(f"Wrote papers/, keys/ and moodle.xml in {args.to}, with seed {seed}.")
    print("Only papers/ is for students. keys/answers.pdf has the answers of all the variants.")
    if essays := [q.title for q in mine if not (q.options or q.value)]:
        print("Essays, since the answer's first line is not a number alone:", *essays, sep="\n    ")


def run_quiz(args: argparse.Namespace) -> None:
    check_folder(args.to, ["recap.xml"])
    from instructor.exams import moodle, recap

    lessons = {}
    for number, path in choose(COURSE).lessons.items():
        if found := recap.read(read_public(path).cells, str(path)):
            # A 0 before 1 to 9 keeps Moodle's list in order.
            name = f"{number:02}. {title(path).removeprefix(f'{number}. ')}"
            lessons[name] = [question for _, _, question in found]
    args.to.mkdir(parents=True, exist_ok=True)
    moodle.write(f"{TITLE}: recap", lessons, path := args.to / "recap.xml")
    print(f"Wrote {sum(map(len, lessons.values()))} questions of {len(lessons)} lessons to {path}.")
    if left := exercises.recap().keys() - {q.title for asked in lessons.values() for q in asked}:
        print(f"Left out, since no line of a lesson begins with them: {', '.join(sorted(left))}.")


def check_options(args: argparse.Namespace) -> None:
    if not 1 <= args.variants <= MOST_VARIANTS:
        raise Problem(f"--variants must be from 1 to {MOST_VARIANTS}, not {args.variants}.")
    if len(set(args.topics)) < len(args.topics):
        raise Problem("--topics names a topic twice. A paper has one question on each.")
    if not args.topics and not args.questions:
        raise Problem("The paper is empty. Name some --topics, or give your own --questions.")
    for option in "title", "date", "duration":
        if getattr(args, option) == "":
            raise Problem(f"--{option} is empty. Give it some words, or leave the option out.")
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
    if not (find_spec("pypandoc") and find_spec("typst")):
        raise Problem(
            "This needs pandoc and Typst, which are in the extra 'lecturer'. "
            "Run: uv run --extra lecturer python -m instructor ..."
        )
