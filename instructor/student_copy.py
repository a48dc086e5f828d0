"""The course as students may have it: the last commit, without anything for instructors."""

import argparse
import io
import re
import subprocess
import zipfile
from collections.abc import Callable
from pathlib import Path

from instructor import COURSE, Problem

PAGES = ["instructors", "marking", "platforms", "assignments", "publishing", "exams"]  # in docs/
LEFT_OUT = ("instructor/", *(f"docs/{page}.md" for page in PAGES))
MENTION = re.compile(rf"\binstructor/|\b({'|'.join(PAGES)})\.md|-m instructor\b")
SECRET = re.compile(rb"BEGIN (SOLUTION|HIDDEN TESTS)")
BLOCK = re.compile(
    r"^(?= *(?:[-*] |[|#]|\d+\. |$))|(?<=\n\n)", re.MULTILINE
)  # item, row, paragraph


def add_commands(command: Callable[..., argparse.ArgumentParser]) -> None:
    sub = command("student-copy", run, "write the course as students may have it")
    sub.add_argument("folder", type=Path)


def run(args: argparse.Namespace) -> None:
    print(f"Wrote {student_copy(COURSE, args.folder)} files of the last commit to {args.folder}.")
    if names := uncommitted(COURSE):
        print("These changes are not committed, so the copy lacks them:", *names, sep="\n    ")


def student_copy(course: Path, folder: Path) -> int:
    """How many files were written to the folder, which must be new or empty."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Problem(f"{folder} is not an empty folder. Name a new one; nothing is overwritten.")
    if folder.resolve().is_relative_to(course.resolve()):
        raise Problem(f"{folder} is inside the course, whose history holds the masters.")
    run = subprocess.run(
        ["git", "archive", "--format=zip", "HEAD"], cwd=course, capture_output=True
    )
    if run.returncode:
        raise Problem(f"The copy is made from the last commit, but git says: {run.stderr.decode()}")
    archive = zipfile.ZipFile(io.BytesIO(run.stdout))
    files = [
        f for f in archive.infolist() if not f.is_dir() and not f.filename.startswith(LEFT_OUT)
    ]
    for file in files:
        if file.filename.endswith(".ipynb") and SECRET.search(archive.read(file)):
            raise Problem(f"{file.filename} holds a solution or test. Move it into instructor/.")
    for file in files:
        path = folder / file.filename
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_for_students(file.filename, archive.read(file)))
        if file.external_attr >> 16 & 0o100:
            path.chmod(0o755)
    return len(files)


def uncommitted(course: Path) -> list[str]:
    """The files for students that differ from the last commit, or are not in it."""
    status = ["git", "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"]
    lines = subprocess.check_output(status, cwd=course).decode(errors="replace").split("\0")
    return [line[3:] for line in lines if line and not line[3:].startswith(LEFT_OUT)]


def _for_students(name: str, content: bytes) -> bytes:
    """The file without the parts that point to what is left out."""
    if name == "pyproject.toml":
        return re.sub(rb', "instructor(/[^"]*)?"|"instructor(/[^"]*)?", ', b"", content)
    if name.startswith(".ci/"):
        return _without(content.decode().splitlines(keepends=True)).encode()
    if name.endswith(".md"):
        # Fenced code loses single lines; prose loses whole items, rows and paragraphs.
        pieces = re.split(r"(^```.*?^```\n?)", content.decode(), flags=re.MULTILINE | re.DOTALL)
        parts = (p.splitlines(True) if p.startswith("```") else BLOCK.split(p) for p in pieces)
        return "".join(map(_without, parts)).encode()
    return content


def _without(parts: list[str]) -> str:
    return "".join(part for part in parts if not MENTION.search(part))
