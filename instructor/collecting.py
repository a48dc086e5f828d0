"""Keep every file that was handed in, and find the one to mark for each student."""

import filecmp
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from instructor import Problem, archives, elsewhere
from instructor.archives import Unreadable
from instructor.classroom import Classroom, Decisions, read
from instructor.owners import Origin, identify
from instructor.restoring import Restored, restore
from instructor.roster import Student

MOST_FILES = 10  # that are read from one student's own zip


@dataclass(frozen=True)
class Received:
    """A file in the class folder. `name` begins with the number of its collection."""

    path: Path
    name: str
    origin: Origin

    @property
    def batch(self) -> str:
        return self.name.split("/")[0]


@dataclass
class Work:
    """What one student handed in, or a file with no owner. With no notebook, `notes` say why."""

    student: Student | None
    file: str = ""
    notebook: nbformat.NotebookNode | None = None
    notes: list[str] = field(default_factory=list)
    typed_id: str = ""
    origin: Origin = Origin("")
    late: bool = False
    files: list[str] = field(default_factory=list)  # all that was received of this student
    elsewhere: list[str] = field(default_factory=list)  # text outside the written answers
    written: set[str] = field(default_factory=set)
    same_answer_as: list[str] = field(default_factory=list)  # classmates' ids


def collect(room: Classroom, homework: str, download: Path, late: bool = False) -> int:
    """How many files of the zip or folder are new. They are copied into a batch of their own."""
    room.released(homework)
    if not download.exists():
        raise Problem(f"There is no {download}. Name the platform's zip, or a folder.")
    if (room.root / "received").resolve().is_relative_to(download.resolve()):
        raise Problem(f"{download} holds the class folder. Name the download's own folder.")
    with TemporaryDirectory() as unpacked:
        folder = download if download.is_dir() else _unpack(download, Path(unpacked))
        if not (files := _files(folder)):
            raise Problem(f"There are no files in {download}.")
        for link in filter(Path.is_symlink, folder.rglob("*")):
            print(f"Left out {str(link)!r}: it is a link.")
        batches = _batches(room, homework)
        number = f"{int(batches[-1].name) + 1 if batches else 1:03}"
        batch = room.root / "received" / homework / number
        new = [n for n in files if not any(_same(folder / n, old / n) for old in batches)]
        for name in new:
            (batch / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(folder / name, batch / name)
    if late and new:
        decisions = room.decisions(homework)
        room.decide(homework, replace(decisions, late=[*decisions.late, number]))
    return len(new)


def _unpack(download: Path, folder: Path) -> Path:
    if download.suffix.lower() == ".ipynb":
        shutil.copy2(download, folder)
        return folder
    try:
        for line in archives.unpack(download, folder):
            print(line)
    except Unreadable as why:
        raise Problem(f"{download} is not a zip, or is damaged. Download it again.") from why
    return folder


def survey(room: Classroom, homework: str) -> list[Work]:
    """The work of each student on the list, then the files that belong to none of them."""
    released = read(room.released(homework))
    owned, strays = _sorted_out(room, homework)
    unsettled = []
    for stray, why in strays:
        if not _settle(stray, owned):
            unsettled.append(Work(None, stray.name, notes=[why], origin=stray.origin))
    decisions = room.decisions(homework)
    works = [_latest(s, files, released, decisions) for s, files in owned.items()]
    for work in works:
        alike = [other for other in works if other is not work and other.written & work.written]
        work.same_answer_as = [other.student.id for other in alike if other.student]
    return works + unsettled


def _sorted_out(
    room: Classroom, homework: str
) -> tuple[dict[Student, list[Received]], list[tuple[Received, str]]]:
    """Each student's files, and the other files with the reason."""
    owned: dict[Student, list[Received]] = {student: [] for student in room.students}
    strays, late = [], room.decisions(homework).late
    mend = "Rename it <id>.ipynb, and collect that."
    for batch in _batches(room, homework):
        for name in _files(batch):
            origin, found = identify(batch, name, homework, room.students)
            origin = replace(origin, late=origin.late or batch.name in late)
            file = Received(batch / name, f"{batch.name}/{name.as_posix()}", origin)
            if origin.is_receipt:
                continue
            if len(found) == 1:
                owned[found[0]].append(file)
            else:
                fits = " and ".join(student.id for student in found) or "no one on the class list"
                strays.append((file, f"The file's name fits {fits}. {mend}"))
    for student, files in owned.items():
        accounts = {(f.origin.platform, f.origin.account) for f in files if f.origin.platform}
        if len(accounts) > len(dict(accounts)):
            owned[student] = [f for f in files if not f.origin.platform or _told(student, f)]
            why = f"Two people on the platform have a name that fits {student.id}. {mend}"
            strays += [(file, why) for file in files if file not in owned[student]]
    return owned, strays


def _told(student: Student, file: Received) -> bool:
    return student.platform == file.origin.account


def _settle(stray: Received, owned: dict[Student, list[Received]]) -> bool:
    """Whether the file was collected again under a better name, which then takes its origin."""
    for files in owned.values():
        for k, file in enumerate(files):
            if file.batch > stray.batch and _same(stray.path, file.path):
                files[k] = file if file.origin.platform else replace(file, origin=stray.origin)
                return True
    return False


def _latest(
    student: Student, files: list[Received], released: nbformat.NotebookNode, decisions: Decisions
) -> Work:
    """The newest notebook that can be read. Within a batch, a blank one never hides another."""
    work, readable, unread = Work(student), [], []
    for file in reversed(files):
        for name, time, result in _notebooks(file, released, student, decisions):
            if isinstance(result, Unreadable):
                work.notes.append(f"{name} {result}")
                unread.append(name)
                work.file, work.origin = work.file or name, file.origin
            else:
                rank = (file.batch, result.answers > 0, file.origin.order, time, result.answers)
                readable.append((rank, name, file, result))
    if not readable:
        return work
    readable.sort(key=lambda entry: entry[:2], reverse=True)
    _, name, file, best = readable[0]
    notes = best.notes + work.notes
    notes += [f"Also received, and not marked: {other}." for _, other, _, _ in readable[1:]]
    # A notebook replaces those of earlier collections, and any that has nothing else to read.
    unread += [other for _, other, _, rest in readable[1:] if rest.written - best.written]
    unread = [n for n in unread if n > file.batch or not n.endswith(".ipynb")]
    found = best.elsewhere + [("another file", f"`{other}` in received/") for other in unread]
    if found:
        elsewhere.show(best.notebook, [f"*In {place}:*\n\n{text}" for place, text in found])
        notes.append(f"The student also wrote in {', '.join(dict(found))}.")
    if late := _lateness(file, decisions):
        notes.insert(0, late)
    # Results go back through the platform, even if the newest file came another way.
    origin = next((f.origin for _, _, f, _ in readable if f.origin.platform), file.origin)
    work = Work(student, name, best.notebook, notes, best.typed_id, origin, bool(late))
    work.files = [file.name for file in files]
    return replace(work, elsewhere=[text for _, text in found], written=best.written)


def _lateness(file: Received, decisions: Decisions) -> str:
    if file.origin.time and decisions.due:
        late = file.origin.time > datetime.fromisoformat(decisions.due)
        return f"Late: handed in on {file.origin.time:%Y-%m-%d at %H:%M}." * late
    return "Late." * file.origin.late


def _notebooks(
    file: Received, released: nbformat.NotebookNode, student: Student, decisions: Decisions
) -> Iterator[tuple[str, tuple[float, ...], Restored | Unreadable]]:
    """The file itself, or each notebook in a student's own zip: its name, time and reading."""
    accepted, time = decisions.accepted.get(student.key, ""), file.path.stat().st_mtime
    name = file.name.removesuffix(archives.REFUSED)
    try:
        if file.path.stat().st_size > archives.MEGABYTES * 2**20:
            raise Unreadable(archives.TOO_LARGE)
        content = file.path.read_bytes()
        if name != file.name:
            raise Unreadable(content[:200].decode(errors="replace"))
        if not content.startswith(b"PK"):
            yield name, (time,), restore(content, released, student.id, accepted)
            return
        with archives.opened(file.path) as archive:
            names = {info: archives.name_of(info) for info in archives.members(archive)}
            inside = [info for info in names if not archives.is_hidden(names[info])]
            if not any(names[info].suffix == ".ipynb" for info in inside):
                raise Unreadable("holds no notebook.")
            inside.sort(
                key=lambda i: (names[i].suffix != ".ipynb", "hw" not in names[i].name.lower())
            )
            if more := len(inside[MOST_FILES:]):
                yield name, (time,), Unreadable(f"holds {more} more files, which were not read.")
            for info in inside[:MOST_FILES]:
                result: Restored | Unreadable
                try:
                    result = restore(archives.read(archive, info), released, student.id, accepted)
                except Unreadable as why:
                    result = why
                yield f"{name}/{names[info]}", (time, *info.date_time), result
    except Unreadable as why:
        yield name, (time,), why


def _batches(room: Classroom, homework: str) -> list[Path]:
    return sorted((room.root / "received" / homework).glob("[0-9][0-9][0-9]"))


def _files(folder: Path) -> list[Path]:
    """The paths within the folder, without links or hidden files such as checkpoints."""
    paths = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    return sorted(n for n in (p.relative_to(folder) for p in paths) if not archives.is_hidden(n))


def _same(path: Path, other: Path) -> bool:
    return other.is_file() and filecmp.cmp(path, other, shallow=False)
