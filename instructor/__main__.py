"""The instructor's commands. Run them from the top of the course; see docs/instructors.md."""

import argparse
import sys
from dataclasses import replace
from datetime import date, datetime, time
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import trees
from instructor import COURSE, HANDOUTS, Problem, exams, homeworks, student_copy
from instructor.classroom import Classroom
from instructor.collecting import collect, survey
from trees.data.words import printable

PLATFORMS = ["moodle", "canvas"]


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="python -m instructor", description=__doc__)
    commands = top.add_subparsers(dest="command", required=True)

    def command(name: str, run: Any, help: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=help, description=help)
        sub.set_defaults(run=run)
        return sub

    def in_class(name: str, run: Any, help: str) -> argparse.ArgumentParser:
        sub = command(name, run, help)
        where = "the class's folder (default: instructor/class)"
        default = str(COURSE / "instructor" / "class")
        sub.add_argument(
            "--class", dest="room", type=_classroom, default=default, metavar="FOLDER", help=where
        )
        return sub

    def step(name: str, run: Any, help: str, *choices: str) -> argparse.ArgumentParser:
        sub = in_class(name, run, help)
        sub.add_argument("homework", choices=[*homeworks(), *choices])
        return sub

    sub = step("release", run_release, "try a master, and write its handout", "all")
    sub.add_argument("--to", type=Path, default=HANDOUTS, help="default: notebooks/homework")
    sub.add_argument("--new-tables", action="store_true", help="though the students' tables change")

    sub = step("collect", run_collect, "take in a learning platform's zip, or a folder")
    sub.add_argument("download", type=Path)
    sub.add_argument("--late", action="store_true", help="report all that is new in it as late")
    sub.add_argument("--due", type=deadline, help='for Blackboard\'s times: "2027-03-01 23:59"')

    sub = step("autograde", run_autograde, "run and mark the work that is new or has changed")
    sub.add_argument("--again", action="store_true", help="run all of it")
    sub.add_argument("--timeout", type=int, default=30, help="seconds for a cell (default: 30)")
    sub.add_argument("--no-sandbox", action="store_true", help="run it with your own rights")

    sub = step("accept", run_accept, "mark a student's work on the id that is typed in it")
    sub.add_argument("id", help="the student's id on the class list")
    sub.add_argument("--undo", action="store_true", help="go back to the listed id")

    sub = step("feedback", run_feedback, "write a page for each student")
    sub.add_argument("--for", dest="platform", choices=PLATFORMS, help="also one zip to upload")

    sub = step("marks", run_marks, "write the table of marks")
    sub.add_argument("--decimal", choices=".,", default=".", help="a comma also parts cells by ;")
    sub.add_argument("--for", dest="platform", choices=PLATFORMS, help="also a file to import")
    sub.add_argument("--column", help="the assignment's name on the platform (default: as hw2)")

    sub = in_class("term", run_term, "write every student's totals, and how each homework went")
    sub.add_argument("--decimal", choices=".,", default=".", help="a comma also parts cells by ;")

    exams.add_commands(command)
    student_copy.add_commands(command)
    return top


def _classroom(folder: str) -> Classroom:
    if not find_spec("nbgrader"):
        raise Problem("This needs nbgrader. Run it with: uv run --extra instructor python -m ...")
    return Classroom(Path(folder).resolve())


def deadline(text: str) -> str:
    """The last moment that is on time. A day, or a minute, counts to its end."""
    try:
        return datetime.combine(date.fromisoformat(text), time(23, 59, 59)).isoformat()
    except ValueError:
        return datetime.fromisoformat(text).replace(second=59, tzinfo=None).isoformat()


def run_release(args: argparse.Namespace) -> None:
    from instructor.releasing import release

    for name in homeworks() if args.homework == "all" else [args.homework]:
        print("Wrote", release(args.room, name, args.to, args.new_tables))


def run_collect(args: argparse.Namespace) -> None:
    room, homework = args.room, args.homework
    print(f"New files: {collect(room, homework, args.download, args.late)}")
    if args.due:
        room.decide(homework, replace(room.decisions(homework), due=args.due))
    for work in (works := survey(room, homework)):
        who = work.student.id if work.student else "?"
        lines = [f"{who}: {work.file or 'not handed in'}", *work.notes]
        print(*map(printable, lines), sep="\n    ")
    if args.due and not any(work.origin.time for work in works):
        print(
            "--due has no effect, since only Blackboard's file names have a time. Canvas marks "
            "late files itself. For others, collect at the deadline, and later with --late."
        )


def run_autograde(args: argparse.Namespace) -> None:
    from instructor import marking, sandbox

    if args.timeout < 1:
        raise Problem("--timeout must be at least 1 second.")
    if not args.no_sandbox:
        sandbox.check()
    how = {"sandbox": not args.no_sandbox, "timeout": args.timeout}
    for line in marking.autograde(args.room, args.homework, args.again, **how):
        print(printable(line), flush=True)
    _report(args)


def run_accept(args: argparse.Namespace) -> None:
    from instructor.marking import accept

    numbers = accept(args.room, args.homework, args.id, args.undo)
    print(f"{args.id} will be marked on the numbers of {numbers}. Run: autograde {args.homework}")


def run_feedback(args: argparse.Namespace) -> None:
    from instructor.returning import feedback, feedback_zip

    works = survey(args.room, args.homework)
    pages = feedback(args.room, args.homework, works)
    print(f"Wrote {len(pages)} pages in {args.room.root / 'feedback'}")
    if args.platform:
        print("Wrote", feedback_zip(args.room, args.homework, works, pages, args.platform))


def run_marks(args: argparse.Namespace) -> None:
    from instructor.returning import write_marks

    table, works = _report(args)
    trees.write_csv(
        table, path := args.room.root / f"{args.homework}_marks.csv", decimal=args.decimal
    )
    print("Wrote", path)
    if args.platform:
        path = args.room.root / f"{args.homework}_marks_{args.platform}.csv"
        count = write_marks(table, works, args.platform, args.column or args.homework, path)
        print(f"Wrote {path}, with the {count} of {len(table)} students whose mark is final.")


def run_term(args: argparse.Namespace) -> None:
    from instructor.term import write_term

    for path in write_term(args.room, args.decimal):
        print("Wrote", path)


def _report(args: argparse.Namespace) -> Any:
    """The table of marks and the work behind it, after printing what needs attention."""
    from instructor.marks import marks

    works = survey(args.room, args.homework)
    table = marks(args.room, args.homework, works)
    for row in table[table["notes"] != ""].to_dict("records"):
        print(printable(f"{row['id']} ({row['status']}): {row['notes']}"))
    for work in works:
        if not work.student:
            print(printable(f"No owner: {work.file}. {work.notes[0]}"))
    if table["automatic"].count() and not args.room.decisions(args.homework).tables:
        print("An earlier release gave these marks. For today's rules, run autograde --again.")
    print(", ".join(f"{n} {status}" for status, n in table["status"].value_counts().items()))
    return table, works


def main(arguments: list[str] | None = None) -> None:
    try:
        args = parser().parse_args(arguments)
        args.run(args)
    except (Problem, OSError) as problem:
        sys.exit(str(problem))


if __name__ == "__main__":
    main()
