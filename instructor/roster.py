"""The class list: a table of ids and names, or Moodle's or Canvas's own export."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

import trees
from instructor import Problem
from trees.data.words import printable
from trees.files import Doubt
from trees.homework.ids import plain_id

COLUMNS = "a column headed id, and optionally one headed name"

# Headings: ours, Canvas's, and Moodle's in English and Spanish. The first id that a row has counts.
IDS = ["id", "SIS User ID", "SIS Login ID", "ID number", "Número de ID", "Username"]
IDS += ["Nombre de usuario", "Email address", "Dirección de correo", "Dirección Email"]
NAMES = [["name", "surname"], ["name"], ["Student"], ["FirstName", "LastName"], ["Full name"]]
NAMES += [["First name", "Last name"], ["First name", "Surname"], ["Nombre", "Apellido(s)"]]
NAMES += [["Nombre", "Apellidos"], ["Nombre completo"]]
TEST_STUDENT = r"[0-9a-f]{40}"  # the login that Canvas makes up for its Student View


@dataclass(frozen=True)
class Student:
    """A row of students.csv. The `plain` id seeds the tables, and `key` names the folders."""

    id: str
    name: str = ""
    platform: str = ""  # what the learning platform calls the student, if the name will not do
    folder: str = ""  # for one of two students whose plain ids are the same

    @property
    def plain(self) -> str:
        return plain_id(self.id)

    @property
    def key(self) -> str:
        return plain_id(self.folder) or self.plain


def read_students(path: Path, strict: bool = True) -> list[Student]:
    """The students. Unless `strict`, a list whose names cannot be found is only reported."""
    if not path.exists():
        raise Problem(
            f"There is no class list. Save Moodle's or Canvas's export as {path}, "
            f"or write it with {COLUMNS}."
        )
    table = _table(path)
    if not (ids := _id_columns(table)):
        raise Problem(f"{path} needs {COLUMNS}. In line 1, rename the column of the students' ids.")
    if ids != ["id"]:
        print(f"The students' ids are those under {ids[0]!r} in {path.name}.")
    names = next((columns for columns in NAMES if set(columns) <= set(table)), [])
    unread = [str(name) for name in table if name not in [*IDS, "platform", "folder", "ID"]]
    if unread and not names:
        mend = (
            f"{path} has no names that can be read under {', '.join(unread)}. Head their column "
            "name, or their two columns name and surname. If there are none, add an empty name."
        )
        if strict:
            raise Problem(mend)
        print(printable(mend))
    canvas = {"ID", "SIS Login ID"} <= set(table)
    by_key: dict[str, Student] = {}
    for line, row in enumerate(table.to_dict("records"), 2):
        if canvas and (
            not any(row[name] for name in ["ID", *ids])  # "Points Possible", "Manual Posting"
            or re.fullmatch(TEST_STUDENT, row["SIS Login ID"])
        ):
            continue
        column = next((name for name in ids if row[name]), ids[0])
        name = " ".join(row[part] for part in names).strip()
        platform = row["ID"] if canvas else row.get("platform", "")
        student = Student(row[column], name, platform, row.get("folder", ""))
        where = f"In {path}, line {line},"
        if not student.plain:
            raise Problem(f"{where} the row of {name!r} has no id. Fill it in, or delete the row.")
        if other := by_key.get(student.key):
            raise Problem(
                f"{where} {student.id!r} and {other.id!r} above are the same id but for case, "
                "accents, spaces, punctuation or leading zeros. If they are one student, remove a "
                "row. If they are two, add a column headed folder, and give one of them a word "
                "of their own there. Both keep their ids and their tables."
            )
        if column != ids[0]:
            print(printable(f"Line {line}: {name} has none, and so has the id {student.id}."))
        by_key[student.key] = student
    return list(by_key.values())


def _table(path: Path, **options: Any) -> pd.DataFrame:
    """The list as text. Its encoding may be in doubt, as long as no id depends on that."""
    try:
        table = trees.read_table(path, header=True, text=True, quiet=True, **options)
        return table.astype(object).fillna("").astype(str)
    except ValueError as error:
        choices = error.choices.values() if isinstance(error, Doubt) else [{}]
        if options or not all("encoding" in choice for choice in choices):
            raise Problem(f"{path} cannot be read. {getattr(error, 'question', error)}") from error
    readings = [_table(path, **choice) for choice in choices]
    mend = f"The accented letters in {path} can be read in several ways. Save it as CSV UTF-8."
    ids = [table.reindex(columns=_id_columns(readings[0]), fill_value="") for table in readings]
    if not all(table.map(plain_id).equals(ids[0].map(plain_id)) for table in ids):
        raise Problem(mend)
    print(mend)
    return readings[0]


def _id_columns(table: pd.DataFrame) -> list[str]:
    return ["id"] if "id" in table else [name for name in IDS if any(table.get(name, []))]
