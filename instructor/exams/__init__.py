"""Exam papers in variants, with worked keys and a Moodle question bank. See docs/exams.md."""

import argparse
import secrets
import shutil
import tempfile
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from instructor import Problem
from instructor.exams.variants import MOST_VARIANTS, TOPICS, variants

WRITTEN = ("papers", "keys", "moodle.xml")


def add_commands(command: Callable[..., argparse.ArgumentParser]) -> None:
    parser = command("exam", run, "write exam papers, keys and a Moodle bank")
    parser.add_argument("--to", type=Path, required=True, metavar="FOLDER", help="where to write")
    parser.add_argument("--variants", type=int, default=4, help="how many papers (default: 4)")
    parser.add_argument("--seed", type=int, help="fixes the questions (default: a random number)")
    parser.add_argument(
        "--topics",
        nargs="+",
        choices=TOPICS,
        default=list(TOPICS),
        metavar="TOPIC",
        help=f"a question on each, in this order (default: {' '.join(TOPICS)})",
    )
    parser.add_argument("--title", default="Classification trees", help="heads each paper")


def run(args: argparse.Namespace) -> None:
    check(args)
    from instructor.exams import documents, moodle

    seed = secrets.randbelow(10**9) if args.seed is None else args.seed
    exam = variants(args.topics, args.variants, seed)
    with tempfile.TemporaryDirectory() as scratch:  # so that a failure leaves no half an exam
        folder = Path(scratch)
        for variant in exam:
            documents.write(variant, args.title, folder)
        moodle.write(exam, args.title, folder / "moodle.xml")
        args.to.mkdir(parents=True, exist_ok=True)
        for name in WRITTEN:
            shutil.move(folder / name, args.to / name)
    print(f"Wrote papers/, keys/ and moodle.xml in {args.to}, with seed {seed}.")
    print("Only papers/ is for students.")


def check(args: argparse.Namespace) -> None:
    if not 1 <= args.variants <= MOST_VARIANTS:
        raise Problem(f"--variants must be from 1 to {MOST_VARIANTS}, not {args.variants}.")
    if len(set(args.topics)) < len(args.topics):
        raise Problem("--topics names a topic twice. A paper has one question on each.")
    if not args.title.strip():
        raise Problem("--title is empty. Give the exam a name, or leave the option out.")
    if args.to.is_file():
        raise Problem(f"{args.to} is a file. Give --to a folder.")
    if present := [name for name in WRITTEN if (args.to / name).exists()]:
        raise Problem(
            f"{args.to} already has {', '.join(present)}, which you may have edited. "
            "Give --to another folder, or delete them first."
        )
    if not (find_spec("pypandoc") and find_spec("typst")):
        raise Problem(
            "Exams need pandoc and Typst, which are in the extra 'lecturer'. "
            "Run: uv run --extra lecturer python -m instructor exam ..."
        )
