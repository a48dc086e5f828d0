"""Keep every file that was handed in, and find the one to mark for each student."""

import filecmp
import re
import shutil
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from instructor import Problem, archives, elsewhere
from instructor.archives import Unreadable, is_hidden
from instructor.classroom import Classroom, Origin, Work
from instructor.owners import identify
from instructor.restoring import restore
from instructor.roster import Student
from trees.data.words import printable

MOST_FILES = 10  # that are read from one student's own zip


def collect_and_list(room: Classroom, homework: str, download: Path, late: bool, due: str) -> None:
    print(f"New files: {collect(room, homework, download, late)}")
    if due:
        room.decide(homework, due=due)
    for work in (works := survey(room, homework)):
        who = work.student.id if work.student else "?"
        lines = [f"{who}: {work.file or 'not handed in'}", *work.notes]
        print(*map(printable, lines), sep="\n    ")
    if due and not any(work.origin.time for work in works):
        print(
            "--due has no effect, since only Blackboard's file names have a time. Canvas marks "
            "late files itself. For others, collect at the deadline, and later with --late."
        )


def collect(room: Classroom, homework: str, download: Path, late: bool = False) -> int:
    """How many files of the zip or folder are new. They are copied into a batch of their own."""
    room.released(homework)
    if not download.exists():
        raise Problem(f"There is no {download}. Name the platform's zip, or a folder.")
    if (room.root / "received").resolve().is_relative_to(download.resolve()):
        raise Problem(f"{download} holds the class folder. Name the download's own folder.")
    with TemporaryDirectory() as unpacked:
        folder = download if download.is_dir() else Path(unpacked)
        if download.is_file() and download.suffix.lower() == ".ipynb":
            shutil.copy2(download, folder)
        elif folder != download:
            archives.unpack(download, folder)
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
        room.decide(homework, late=[*room.decisions(homework).late, number])
    return len(new)


def survey(room: Classroom, homework: str) -> list[Work]:
    """The work of each student on the list, then the files that belong to none of them."""
    released, decisions = room.released(homework), room.decisions(homework)
    folder = room.root / "received" / homework
    owned, strays = _sorted_out(room, homework)
    strays = [stray for stray in strays if not _settle(stray, owned, folder)]
    works = []
    for student, files in owned.items():
        accepted = decisions.accepted.get(student.key, "")
        restored = partial(restore, released=released, student_id=student.id, accepted=accepted)
        works.append(replace(_latest(folder, files, restored, decisions.due), student=student))
    return works + strays


def _sorted_out(room: Classroom, homework: str) -> tuple[dict[Student, list[Work]], list[Work]]:
    """Each student's files, and the other files with the reason."""
    owned: dict[Student, list[Work]] = {student: [] for student in room.students}
    strays, late = [], room.decisions(homework).late
    mend = "Rename it <id>.ipynb, and collect that."
    for batch in _batches(room, homework):
        for name in _files(batch):
            origin, found = identify(batch, name, homework, room.students)
            origin = replace(origin, late="late") if batch.name in late else origin
            file = Work(file=f"{batch.name}/{name.as_posix()}", origin=origin)
            if origin.receipt:
                continue
            if len(found) == 1:
                owned[found[0]].append(file)
            else:
                fits = " and ".join(student.id for student in found) or "no one on the class list"
                strays.append(replace(file, notes=[f"The file's name fits {fits}. {mend}"]))
    for student, files in owned.items():
        accounts = {(f.origin.platform, f.origin.account) for f in files if f.origin.platform}
        if len(accounts) > len(dict(accounts)):
            owned[student] = [f for f in files if f.origin.account in ("", student.platform)]
            why = f"Two people on the platform have a name that fits {student.id}. {mend}"
            strays += [replace(file, notes=[why]) for file in files if file not in owned[student]]
    return owned, strays


def _settle(stray: Work, owned: dict[Student, list[Work]], folder: Path) -> bool:
    """Whether the file was collected again under a better name, which then takes its origin."""
    for work in chain(*owned.values()):
        if work.batch > stray.batch and _same(folder / stray.file, folder / work.file):
            work.origin = work.origin if work.origin.platform else stray.origin
            return True
    return False


def _latest(folder: Path, files: list[Work], restored: Callable[[bytes], Work], due: str) -> Work:
    """The newest notebook that can be read. Within a batch, a blank one never hides another."""
    ranked, unread, notes = [], [], []
    for file in reversed(files):
        order = file.origin.time, int(file.origin.upload or 0)
        for name, time, result in _notebooks(folder, file.file, restored):
            if isinstance(result, Unreadable):
                notes.append(f"{name} {result}")
                unread.append(name)
            else:
                rank = (file.batch, result.answers > 0, order, time, result.answers)
                ranked.append((rank, name, replace(result, file=name, origin=file.origin)))
    if not ranked:
        return replace(files[-1], file=unread[0], notes=notes) if files else Work()
    best, *others = (work for *_, work in sorted(ranked, key=lambda r: r[:2], reverse=True))
    best.notes += notes + [f"Also received, and not marked: {other.file}." for other in others]
    # A notebook replaces those of earlier collections, and any that has nothing else to read.
    unread += [other.file for other in others if other.written - best.written]
    unread = [n for n in unread if n > best.batch or not n.endswith(".ipynb")]
    best.elsewhere += [("another file", f"`{other}` in received/") for other in unread]
    if best.notebook and best.elsewhere:
        elsewhere.show(best.notebook, best.elsewhere)
        best.notes.append(f"The student also wrote in {', '.join(dict(best.elsewhere))}.")
    if late := _lateness(best.origin, due):
        best.notes.insert(0, late)
    # Results go back through the platform, even if the newest file came another way.
    origin = next((work.origin for work in [best, *others] if work.origin.platform), best.origin)
    return replace(best, origin=origin, late=bool(late), files=[file.file for file in files])


def _lateness(origin: Origin, due: str) -> str:
    if origin.time and due:
        late = origin.time > re.sub("[T:]", "-", due)
        return "Late: handed in on {}-{}-{} at {}:{}.".format(*origin.time.split("-")) * late
    return "Late." if origin.late else ""


def _notebooks(
    folder: Path, file: str, restored: Callable[[bytes], Work]
) -> Iterator[tuple[str, tuple[float, ...], Work | Unreadable]]:
    """The file itself, or each notebook in a student's own zip: its name, time and reading."""
    path, name = folder / file, file.removesuffix(archives.REFUSED)
    time = path.stat().st_mtime
    try:
        if path.stat().st_size > archives.MEGABYTES * 2**20:
            raise Unreadable(archives.TOO_LARGE)
        content = path.read_bytes()
        if name != file:
            raise Unreadable(content[:200].decode(errors="replace"))
        if not content.startswith(b"PK"):
            yield name, (time,), restored(content)
            return
        with archives.opened(path, Unreadable("is a damaged zip.")) as archive:
            inside = [(n, info) for n, info in archives.members(archive) if not is_hidden(n)]
            if not any(inner.suffix == ".ipynb" for inner, _ in inside):
                raise Unreadable("holds no notebook.")
            inside.sort(key=lambda m: (m[0].suffix != ".ipynb", "hw" not in m[0].name.lower()))
            if more := len(inside[MOST_FILES:]):
                yield name, (time,), Unreadable(f"holds {more} more files, which were not read.")
            for inner, info in inside[:MOST_FILES]:
                member = f"{name}/{inner}"
                try:
                    yield member, (time, *info.date_time), restored(archives.read(archive, info))
                except Unreadable as why:
                    yield member, (time,), why
    except Unreadable as why:
        yield name, (time,), why


def _batches(room: Classroom, homework: str) -> list[Path]:
    return sorted((room.root / "received" / homework).glob("[0-9][0-9][0-9]"))


def _files(folder: Path) -> list[Path]:
    """The paths within the folder, without links or hidden files such as checkpoints."""
    paths = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    return sorted(n for n in (p.relative_to(folder) for p in paths) if not is_hidden(n))


def _same(path: Path, other: Path) -> bool:
    return other.is_file() and filecmp.cmp(path, other, shallow=False)
