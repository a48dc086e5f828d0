"""The folder that holds one class: its list of students, their work and their marks."""

import json
from dataclasses import asdict, dataclass, field
from functools import cached_property
from pathlib import Path

import nbformat

from instructor import Problem
from instructor.roster import Student, read_students


def read(path: Path) -> nbformat.NotebookNode:
    return nbformat.read(path, as_version=4)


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

    def released(self, homework: str) -> Path:
        """The copy that this class was given."""
        if not (path := self.notebook("release", homework)).exists():
            raise Problem(f"{homework} has not been released. Run: release {homework}")
        return path

    def decisions(self, homework: str) -> Decisions:
        path = self.root / "decisions" / f"{homework}.json"
        stored = json.loads(path.read_bytes()) if path.exists() else {}
        return Decisions(**{name: stored[name] for name in stored.keys() & vars(Decisions())})

    def decide(self, homework: str, decisions: Decisions) -> None:
        (self.root / "decisions").mkdir(exist_ok=True)
        path = self.root / "decisions" / f"{homework}.json"
        path.write_text(json.dumps(asdict(decisions)), encoding="utf-8")

    def has_list(self) -> bool:
        return (self.root / "students.csv").exists()

    @cached_property
    def students(self) -> list[Student]:
        """A class that already has marks opens even if its names cannot be found."""
        return read_students(self.root / "students.csv", not (self.root / "runs").exists())
