"""The instructor's commands. Run them from the top of the course; see docs/instructors.md."""

import sys
from argparse import ArgumentParser
from datetime import datetime
from pathlib import Path
from pkgutil import resolve_name

from instructor import COURSE, HANDOUTS, Problem, homeworks
from instructor.classroom import Classroom
from instructor.exams import TITLE, one_line
from instructor.exams.variants import TOPICS, USUAL
from instructor.student_copy import online, part

PLATFORMS = ["moodle", "canvas"]


def parser() -> ArgumentParser:
    """Each command names a function that takes its options. That is imported only if it is run."""
    top = ArgumentParser(prog="python -m instructor", description=__doc__)
    commands = top.add_subparsers(required=True, metavar="COMMAND")

    in_class = ArgumentParser(add_help=False)
    where = "the class's folder (default: instructor/class)"
    in_class.add_argument("--class", dest="room", metavar="FOLDER", type=classroom, help=where)
    in_class.set_defaults(room=Classroom(COURSE / "instructor" / "class"))

    def command(name: str, run: str, help: str, *parents: ArgumentParser) -> ArgumentParser:
        sub = commands.add_parser(name, help=help, description=help, parents=parents)
        sub.set_defaults(run=f"instructor.{run}")
        return sub

    def step(name: str, run: str, help: str, *choices: str) -> ArgumentParser:
        sub = command(name, run, help, in_class)
        sub.add_argument("homework", choices=[*homeworks(), *choices])
        return sub

    sub = step("release", "releasing:release", "try a master, and write its handout", "all")
    sub.add_argument("--to", type=Path, default=HANDOUTS, help="default: notebooks/homework")
    sub.add_argument("--new-tables", action="store_true", help="though the students' tables change")

    sub = step(
        "collect", "collecting:collect_and_list", "take in a learning platform's zip, or a folder"
    )
    sub.add_argument("download", type=Path)
    sub.add_argument("--late", action="store_true", help="report all that is new in it as late")
    sub.add_argument("--due", type=deadline, help='for Blackboard\'s times: "2027-03-01 23:59"')

    sub = step("autograde", "marking:autograde", "run and mark the work that is new or has changed")
    sub.add_argument("--again", action="store_true", help="run all of it")
    sub.add_argument("--timeout", type=int, default=30, help="seconds for a cell (default: 30)")
    sub.add_argument("--no-sandbox", action="store_true", help="run it with your own rights")

    sub = step("accept", "marking:accept", "mark a student's work on the id that is typed in it")
    sub.add_argument("listed_id", metavar="id", help="the student's id on the class list")
    sub.add_argument("--undo", action="store_true", help="go back to the listed id")

    sub = step("feedback", "returning:feedback", "write a page for each student")
    sub.add_argument("--for", dest="platform", choices=PLATFORMS, help="also one zip to upload")

    sub = step("marks", "returning:write_marks", "write the table of marks")
    sub.add_argument("--decimal", choices=".,", default=".", help="a comma also parts cells by ;")
    sub.add_argument("--for", dest="platform", choices=PLATFORMS, help="also a file to import")
    sub.add_argument("--column", help="the assignment's name on the platform (default: as hw2)")

    sub = command("term", "term:write_term", "write the totals and commonest mistakes", in_class)
    sub.add_argument("--decimal", choices=".,", default=".", help="a comma also parts cells by ;")

    exam = command("exam", "exams:exam", "write exam papers, keys and a Moodle bank")
    quiz = command("quiz", "exams:quiz", "write the recap questions as a Moodle bank")
    for sub in exam, quiz:
        where = "where to write, such as ../midterm"
        sub.add_argument("--to", type=Path, required=True, metavar="FOLDER", help=where)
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

    sub = command("student-copy", "student_copy:run", "write the course for students, and a zip")
    sub.add_argument("folder", type=Path, help="a new or empty folder outside the course")
    sub.add_argument(
        "--repository",
        type=online.repository,
        metavar="OWNER/NAME",
        help="where on GitHub the copy will be, for the links to Colab and Binder",
    )
    part.add_options(sub)
    return top


def classroom(folder: str) -> Classroom:
    return Classroom(Path(folder).resolve())


def deadline(text: str) -> str:
    """The last moment that is on time. A day, or a minute, counts to its end."""
    moment = datetime.fromisoformat(text if ":" in text else f"{text} 23:59")
    return moment.replace(second=59, tzinfo=None).isoformat()


def main(arguments: list[str] | None = None) -> None:
    try:
        options = vars(parser().parse_args(arguments))
        resolve_name(options.pop("run"))(**options)
    except ModuleNotFoundError as error:
        extra = "instructor" if "room" in options else "lecturer"
        sys.exit(f"{error}. Run it with: uv run --extra {extra} python -m instructor ...")
    except (Problem, OSError) as problem:
        sys.exit(str(problem))


if __name__ == "__main__":
    main()
