"""The instructor's commands. Run them from the top of the course; see docs/instructors.md."""

import argparse
import sys
from datetime import date, datetime, time
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from instructor import COURSE, HANDOUTS, Problem, exams, homeworks, student_copy
from instructor.classroom import Classroom

PLATFORMS = ["moodle", "canvas"]


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="python -m instructor", description=__doc__)
    commands = top.add_subparsers(dest="command", required=True)

    def command(name: str, run: Any, help: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=help, description=help)
        sub.set_defaults(run=run)
        return sub

    def in_class(name: str, run: str, help: str) -> argparse.ArgumentParser:
        sub = command(name, partial(_run, run), help)
        where = "the class's folder (default: instructor/class)"
        default = COURSE / "instructor" / "class"
        sub.add_argument("--class", dest="folder", type=Path, default=default, help=where)
        return sub

    def step(name: str, run: str, help: str, *choices: str) -> argparse.ArgumentParser:
        sub = in_class(name, run, help)
        sub.add_argument("homework", choices=[*homeworks(), *choices])
        return sub

    sub = step("release", "releasing.release", "try a master, and write its handout", "all")
    sub.add_argument("--to", type=Path, default=HANDOUTS, help="default: notebooks/homework")
    sub.add_argument("--new-tables", action="store_true", help="though the students' tables change")

    sub = step(
        "collect", "collecting.collect_and_list", "take in a learning platform's zip, or a folder"
    )
    sub.add_argument("download", type=Path)
    sub.add_argument("--late", action="store_true", help="report all that is new in it as late")
    sub.add_argument("--due", type=deadline, help='for Blackboard\'s times: "2027-03-01 23:59"')

    sub = step("autograde", "marking.autograde", "run and mark the work that is new or has changed")
    sub.add_argument("--again", action="store_true", help="run all of it")
    sub.add_argument("--timeout", type=int, default=30, help="seconds for a cell (default: 30)")
    sub.add_argument("--no-sandbox", action="store_true", help="run it with your own rights")

    sub = step("accept", "marking.accept", "mark a student's work on the id that is typed in it")
    sub.add_argument("listed_id", metavar="id", help="the student's id on the class list")
    sub.add_argument("--undo", action="store_true", help="go back to the listed id")

    sub = step("feedback", "returning.feedback", "write a page for each student")
    sub.add_argument("--for", dest="platform", choices=PLATFORMS, help="also one zip to upload")

    sub = step("marks", "returning.write_marks", "write the table of marks")
    sub.add_argument("--decimal", choices=".,", default=".", help="a comma also parts cells by ;")
    sub.add_argument("--for", dest="platform", choices=PLATFORMS, help="also a file to import")
    sub.add_argument("--column", help="the assignment's name on the platform (default: as hw2)")

    sub = in_class(
        "term", "term.write_term", "write every student's totals, and how each homework went"
    )
    sub.add_argument("--decimal", choices=".,", default=".", help="a comma also parts cells by ;")

    exams.add_commands(command)
    student_copy.add_commands(command)
    return top


def _run(function: str, args: argparse.Namespace) -> None:
    """Call it with the command's options. It is imported late, since exams need no nbgrader."""
    if not find_spec("nbgrader"):
        raise Problem("This needs nbgrader. Run it with: uv run --extra instructor python -m ...")
    options = {k: v for k, v in vars(args).items() if k not in ("command", "run", "folder")}
    resolve_name(f"instructor.{function}")(Classroom(args.folder.resolve()), **options)


def deadline(text: str) -> str:
    """The last moment that is on time. A day, or a minute, counts to its end."""
    try:
        return datetime.combine(date.fromisoformat(text), time(23, 59, 59)).isoformat()
    except ValueError:
        return datetime.fromisoformat(text).replace(second=59, tzinfo=None).isoformat()


def main(arguments: list[str] | None = None) -> None:
    try:
        args = parser().parse_args(arguments)
        args.run(args)
    except (Problem, OSError) as problem:
        sys.exit(str(problem))


if __name__ == "__main__":
    main()
