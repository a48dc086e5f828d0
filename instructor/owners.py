"""Whose a file is, from its name. The part that a learning platform wrote decides."""

import os
import re
from pathlib import Path

from instructor.classroom import Origin
from instructor.restoring import typed_id
from instructor.roster import Student
from trees.homework.ids import plain_id, words

STAMP = r"\d{4}(?:-\d\d){5}"
NOISE = rf"\.ipynb|\(\d\d?\)|{STAMP}"  # the ending, a browser's "(1)", a date and time
PATTERNS = {  # their groups are the fields of an Origin
    "moodle": r"(?P<who>[^_]+)_(?P<account>\d+)_assignsubmission_[a-z]+_?",
    "canvas": r"(?P<who>[^_ A-Z]+)(?P<late>_(?:LATE|late))?_(?P<account>\d+)_(?:(?P<upload>\d+)_|"
    r"(?:text|link)\.html$)",
    "blackboard": rf"(?P<account>(?P<who>.+?_.+?))_[^\W\d_]+_(?P<time>{STAMP})"
    r"(?:_|(?P<receipt>\.txt$))",
}


def identify(
    batch: Path, name: Path, homework: str, students: list[Student]
) -> tuple[Origin, list[Student]]:
    """What the name says, and the students whom it fits. Only a single one is an owner."""
    for depth, part in enumerate(name.parts):
        path = "/".join(name.parts[depth:])
        origins = [
            Origin(path[match.end() :], platform, match[0], **match.groupdict(""))
            for platform, pattern in PATTERNS.items()
            if (match := re.match(pattern, part))
            and not re.fullmatch(_own_name(homework), match["who"].lower())
        ]
        if origins:
            # The platform's part comes first, so a student cannot pass a file off as another's.
            # A Blackboard title may look like such a part, but then there is a receipt.
            folder = batch.joinpath(*name.parts[:depth])
            origin = min(origins, key=lambda o: (not _receipt(o, folder), len(o.prefix)))
            found = _by_platform(origin, folder, batch / name, homework, students)
            break
    else:
        origin, found = Origin(name.as_posix()), _by_words(name.as_posix(), homework, students)
    if len({student.plain for student in found}) == 1:  # only the id as it is listed tells
        found = [s for s in found if s.id.lower() in name.as_posix().lower()] or found
    elif found and set.intersection(*(_spellings(student.name) for student in found)):
        # Of namesakes, the one whose id is in the file's name, or else in the notebook.
        for ids in _spans(origin.rest, homework), [typed_id(batch / name)]:
            found = [student for student in found if student.plain in ids] or found
    return origin, found


def _by_platform(
    origin: Origin, folder: Path, file: Path, homework: str, students: list[Student]
) -> list[Student]:
    name, handles = origin.who, [origin.who]
    if line := re.match(r"[^:]+: *(.+) \((.+)\)", _receipt(origin, folder)):
        name, handles = line[1], [line[2]]
    elif origin.platform == "blackboard":  # the username is whatever follows the title
        name, handles = "", [name[k + 1 :] for k, letter in enumerate(name) if letter == "_"]
    if told := [s for s in students if plain_id(s.platform) == plain_id(origin.account) != ""]:
        return told
    for handle in filter(None, map(plain_id, handles)):
        if listed := [s for s in students if handle in (s.plain, plain_id(s.platform))]:
            return listed
    names = _spellings(name) if name else set(map(plain_id, handles))
    if named := [student for student in students if names & _spellings(student.name)]:
        return named
    # The name does not settle it. An id does, if the name does not speak against it.
    number = origin.account if origin.platform == "canvas" else ""
    possible = [student for student in students if _may_be(student, name)]
    for ids in [plain_id(number)], _spans(f"{name} {origin.rest}", homework):
        if in_name := [student for student in possible if student.plain in ids]:
            return in_name
    similar = [student for student in possible if name and student.name]
    return similar if len(similar) == 1 and similar[0].plain == typed_id(file) else []


def _receipt(origin: Origin, folder: Path) -> str:
    """The line with the name and username on Blackboard's receipt, if there is one."""
    path = folder / f"{origin.prefix.removesuffix('.txt').removesuffix('_')}.txt"
    if origin.platform != "blackboard" or not os.path.isfile(path):
        return ""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.readline(500)


def _may_be(student: Student, name: str) -> bool:
    """Whether the platform's name shares two words with the listed one, or either is unknown."""
    listed = words(student.name)
    return not name or sum(word in plain_id(name) for word in listed) >= min(2, len(listed))


def _by_words(text: str, homework: str, students: list[Student]) -> list[Student]:
    """The students whose id or name is in the text, as whole words."""
    spans = _spans(text, homework)
    found = [
        (student, set(span))
        for student in students
        for spelling in (student.plain, *_spellings(student.name))
        for span in spans.get(spelling, [])
    ]
    # "Ana Ruiz" inside "Ana Ruiz Soto" is not a match of its own.
    whole = [student for student, span in found if not any(span < other for _, other in found)]
    return list(dict.fromkeys(whole))


def _spans(text: str, homework: str) -> dict[str, list[range]]:
    """Each run of whole words, as a plain id, and where it stands."""
    text = text.lower().replace("_", " ")
    parts = words(re.sub(f"{_own_name(homework)}|{NOISE}", " ", text))[:60]
    spans: dict[str, list[range]] = {}
    for start in range(len(parts)):
        for stop in range(start + 1, len(parts) + 1):
            spans.setdefault(plain_id("".join(parts[start:stop])), []).append(range(start, stop))
    return spans


def _spellings(name: str) -> set[str]:
    """The name as a plain id, with the given names first or last."""
    parts = words(name)
    return {"".join(parts[k:] + parts[:k]) for k in range(len(parts))}


def _own_name(homework: str) -> str:
    return rf"\b(hw|homework)[ -]?0?{homework.removeprefix('hw')}\b"
