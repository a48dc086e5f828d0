"""The folder that holds one class: its list of students, their work and their marks."""

import json
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import nbformat

from instructor import Problem, read
from instructor.roster import Student, read_students


@dataclass(frozen=True)
class Origin:
    """What a file's name says. With no platform, it says only `rest`."""

    rest: str  # the part of the path that the student chose
    platform: str = ""
    prefix: str = ""  # the part that the platform wrote
    who: str = ""  # a name; for Blackboard, the assignment's title and the username
    account: str = ""  # the platform's own number for the student, or its username
    late: str = ""  # Canvas's word for it, or ours
    upload: str = ""  # Canvas's number for the file, which is higher for a later one
    time: str = ""  # Blackboard's, as 2027-03-01-23-59-30
    receipt: str = ""  # the ending of a file that Blackboard wrote


@dataclass
class Work:
    """A file that was handed in, and what was read of it. With no notebook, `notes` say why."""

    student: Student | None = None
    file: str = ""  # in received/. It begins with the three digits of its collection
    origin: Origin = Origin("")
    notebook: nbformat.NotebookNode | None = None
    notes: list[str] = field(default_factory=list)  # what the instructor should know
    typed_id: str = ""
    answers: int = 0  # how many answer cells are filled in
    elsewhere: list[tuple[str, str]] = field(default_factory=list)  # each other place and its text
    written: set[str] = field(default_factory=set)  # each written answer's words, or those texts'
    late: bool = False
    files: list[str] = field(default_factory=list)  # all that was received of this student

    @property
    def batch(self) -> str:
        return self.file[:3]


@dataclass
class Decisions:
    """What the instructor has said about one homework."""

    due: str = ""  # as 2027-03-01T23:59:00
    late: list[str] = field(default_factory=list)  # the collections that came after the deadline
    accepted: dict[str, str] = field(default_factory=dict)  # from a student's key to a typed id
    tables: dict[str, str] = field(default_factory=dict)  # a fingerprint of what each id was given


@dataclass(frozen=True)
class Classroom:
    """nbgrader's course folder, with `received/` and `students.csv` beside its own folders."""

    root: Path

    def create(self) -> None:
        """Make the folder, and hide all of it from git."""
        ignore = self.root / ".gitignore"
        if ignore.exists() and ignore.read_text("utf-8").strip() != "*":
            raise Problem(f"{self.root} has a .gitignore of its own. Give the class a new folder.")
        self.root.mkdir(parents=True, exist_ok=True)
        ignore.write_text("*\n", encoding="utf-8")

    def notebook(self, step: str, homework: str, student: Student | None = None) -> Path:
        """Where nbgrader keeps a notebook at this step, such as "release" or "submitted"."""
        return self.root / step / (student.key if student else "") / homework / f"{homework}.ipynb"

    def released(self, homework: str) -> nbformat.NotebookNode:
        """The copy that this class was given."""
        if not (path := self.notebook("release", homework)).exists():
            raise Problem(f"{homework} has not been released. Run: release {homework}")
        return read(path)

    def decisions(self, homework: str) -> Decisions:
        path = self.root / "decisions" / f"{homework}.json"
        stored = json.loads(path.read_bytes()) if path.exists() else {}
        return Decisions(**{name: stored[name] for name in stored.keys() & vars(Decisions())})

    def decide(self, homework: str, **changes: Any) -> None:
        (self.root / "decisions").mkdir(exist_ok=True)
        path = self.root / "decisions" / f"{homework}.json"
        path.write_text(json.dumps(asdict(self.decisions(homework)) | changes), encoding="utf-8")

    @cached_property
    def students(self) -> list[Student]:
        """A class that already has marks opens even if its names cannot be found."""
        return read_students(self.root / "students.csv", not (self.root / "runs").exists())
