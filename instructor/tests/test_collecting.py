"""What is kept of a download, and which file is marked. None of this needs nbgrader."""

import io
import os
import shutil
import subprocess
import zipfile

import pytest
from pupils import handout, save, submission, zipped

from instructor import Problem, archives
from instructor.__main__ import deadline
from instructor.classroom import Classroom
from instructor.collecting import collect, collect_and_list, survey
from instructor.roster import Student


@pytest.fixture
def room(tmp_path):
    room = Classroom(tmp_path / "class")
    room.create()
    save(handout("hw2"), room.notebook("release", "hw2"))
    (room.root / "students.csv").write_bytes("id;name\nana;Ana Muñoz\n007;Bo\n".encode("cp1252"))
    return room


def test_the_class_list_keeps_ids_as_written(room):
    assert room.students == [Student("ana", "Ana Muñoz"), Student("007", "Bo")]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("id\n007\n7\n", "same id"),
        ("id,name\n,Bo\nana,Ana\n", "no id"),
        ("who\nana\n", "headed id"),
    ],
)
def test_a_faulty_class_list_is_refused(room, text, words):
    (room.root / "students.csv").write_text(text, encoding="utf-8")
    with pytest.raises(Problem, match=words):
        survey(room, "hw2")


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_sees_nothing_of_a_class(room):
    subprocess.run(["git", "init", "-q"], cwd=room.root.parent, check=True)
    assert subprocess.check_output(["git", "status", "--short"], cwd=room.root.parent) == b""


def test_a_project_s_own_gitignore_is_not_overwritten(tmp_path):
    (tmp_path / ".gitignore").write_text("dist/\n", encoding="utf-8")
    with pytest.raises(Problem, match="new folder"):
        Classroom(tmp_path).create()


def test_the_latest_readable_file_is_marked_and_all_are_kept(room, tmp_path):
    os.utime(save(submission("hw2", "ana", "1"), tmp_path / "a" / "ana z.ipynb"), (1, 1))
    save(submission("hw2", "ana", "12"), tmp_path / "a" / "ana.ipynb")
    assert collect(room, "hw2", tmp_path / "a") == 2
    assert survey(room, "hw2")[0].file == "001/ana.ipynb"
    save(submission("hw2", "ana", "123"), tmp_path / "b" / "ana.ipynb")
    collect(room, "hw2", tmp_path / "b")
    assert collect(room, "hw2", tmp_path / "a") == 0  # an old download undoes nothing
    (tmp_path / "b" / "ana.ipynb").write_text('{"cells": [{"cell_', encoding="utf-8")
    collect(room, "hw2", tmp_path / "b")
    ana, bo = survey(room, "hw2")
    assert ana.file == "002/ana.ipynb"
    assert ana.notes[0] == "003/ana.ipynb is damaged, or is not a notebook."
    assert len(list(room.root.glob("received/**/*.ipynb"))) == 4
    assert (bo.file, bo.notebook) == ("", None)


def test_a_file_with_no_owner_is_listed_until_it_is_renamed(room, tmp_path):
    path = save(submission("hw2", "7"), tmp_path / "in" / "Untitled.ipynb")
    collect(room, "hw2", path.parent)
    assert "no one on the class list" in survey(room, "hw2")[2].notes[0]
    path.rename(path.with_name("7.txt"))
    collect(room, "hw2", path.parent)
    assert [(work.file, work.notes) for work in survey(room, "hw2")] == [
        ("", []),
        ("002/7.txt", []),
    ]


@pytest.mark.parametrize("content", [b"", b"%PDF\xff", b"[]", b'{"cells": [1]}', b"[" * 10**5])
def test_what_is_not_a_notebook_is_reported(room, tmp_path, content):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "ana.ipynb").write_bytes(content)
    collect(room, "hw2", tmp_path / "in")
    assert survey(room, "hw2")[0].notes == ["001/ana.ipynb is damaged, or is not a notebook."]


def test_the_wrong_folder_is_refused(room, tmp_path):
    for folder, words in (tmp_path, "holds the class"), (tmp_path / "x.zip", "There is no"):
        with pytest.raises(Problem, match=words):
            collect(room, "hw2", folder)


def download(room, files, **options):
    """Each student's work and the strays, after collecting a zip of these files or bytes."""
    path = room.root.parent / "download.zip"
    path.write_bytes(files if isinstance(files, bytes) else zipped(files))
    collect(room, "hw2", path, **options)
    return survey(room, "hw2")


ANA, BO = submission("hw2", "ana"), submission("hw2", "7")


def test_ids_are_read_exactly_as_listed(room):
    ids = ["007", "318045127", "12.345.678-K", "1e5", "NA", "None", "3.10"]
    (room.root / "students.csv").write_text("\n".join(["id", *ids]), encoding="utf-8")
    assert [student.id for student in room.students] == ids


def test_a_doubtful_encoding_is_refused_only_if_an_id_depends_on_it(room):
    (room.root / "students.csv").write_bytes("id;name\n1;Nuño\n".encode("cp1252"))
    assert [student.id for student in Classroom(room.root).students] == ["1"]
    (room.root / "students.csv").write_bytes(b"id;name\nn\xe8;a\n")  # nè or nč
    with pytest.raises(Problem, match="CSV UTF-8"):
        survey(Classroom(room.root), "hw2")


def test_a_canvas_zip_with_late_work_and_a_student_s_own_zip(room):
    own = zipped({"t/hw2.ipynb": BO, "t/.ipynb_checkpoints/a.ipynb": BO})
    ana, bo = download(room, {"muñozana_LATE_11_901_Bo.ipynb": ANA, "bo_12_902_t.zip": own})
    assert (ana.file, ana.late, ana.notes) == ("001/muñozana_LATE_11_901_Bo.ipynb", True, ["Late."])
    assert (bo.file, bo.late, bo.notes) == ("001/bo_12_902_t.zip/t/hw2.ipynb", False, [])
    assert bo.notebook and (room.root / "received/hw2/001/bo_12_902_t.zip").read_bytes() == own


def test_utf8_names_are_read_without_their_flag(room):
    content = zipped({"muXXozana_11_901_a.ipynb": ANA}).replace(b"XXoz", "ñoz".encode())
    assert download(room, content)[0].file == "001/muñozana_11_901_a.ipynb"


def test_a_blackboard_zip_has_receipts_and_times(room):
    first, second = (f"Tarea_2_am77_attempt_2027-03-0{day}-23-59-30" for day in (1, 2))
    files = {f"{second}_a.ipynb": ANA, f"{first}_z.ipynb": ANA}
    files |= {f"{p}.txt": "Name: Ana Muñoz (am77)\nAssignment: Tarea_2\n" for p in (first, second)}
    for due, late in ("2027-03-02", False), ("2027-03-02 23:59", False), ("2027-03-01", True):
        room.decide("hw2", due=deadline(due))
        ana, _ = download(room, files)
        assert (ana.file, ana.late) == (f"001/{second}_a.ipynb", late)
        assert ana.notes[late:] == [f"Also received, and not marked: 001/{first}_z.ipynb."]


@pytest.mark.parametrize("late", [False, True])
def test_a_renamed_file_is_as_late_as_when_it_first_came(room, late):
    download(room, {"Anita_5_assignsubmission_file/a.ipynb": ANA}, late=late)
    ana, _ = download(room, {"ana.ipynb": ANA}, late=not late)
    assert (ana.file, ana.late) == ("002/ana.ipynb", late)


def test_a_file_sent_by_email_keeps_the_student_s_place_on_the_platform(room):
    download(room, {"muñozana_LATE_11_901_a.ipynb": submission("hw2", "ana", "1")})
    ana, _ = download(room, {"ana.ipynb": ANA})
    assert (ana.file, ana.origin.account, ana.late) == ("002/ana.ipynb", "11", False)


def test_a_deadline_that_cannot_be_applied_is_reported(room, tmp_path, capsys):
    path = save(ANA, tmp_path / "ana.ipynb")
    collect_and_list(room, "hw2", path, late=False, due="2027-03-01")
    assert "--due has no effect" in capsys.readouterr().out


def test_what_is_new_in_a_late_download_is_late(room):
    files = {"Muñoz Ana_5_assignsubmission_file/a.ipynb": ANA}
    download(room, files)
    works = download(room, files | {"Bo_6_assignsubmission_file/a.ipynb": BO}, late=True)
    assert [work.late for work in works] == [False, True]


def test_a_blank_handout_does_not_hide_the_answers_beside_it(room):
    folder = "Bo_6_assignsubmission_file"
    _, bo = download(room, {f"{folder}/a.ipynb": BO, f"{folder}/hw2.ipynb": handout("hw2")})
    assert bo.file.endswith("a.ipynb")


def test_two_people_of_one_name_wait_for_the_instructor(room, tmp_path):
    works = download(room, {"bo_12_902_a.ipynb": BO, "bo_LATE_13_903_a.ipynb": ANA})
    assert [(w.student, w.notebook) for w in works[1:]] == [(room.students[1], None)] + [
        (None, None)
    ] * 2
    assert "Two people" in works[2].notes[0]
    collect(room, "hw2", save(ANA, tmp_path / "ana.ipynb"))
    ana = survey(room, "hw2")[0]
    assert (ana.file, ana.late, ana.origin.account) == ("002/ana.ipynb", True, "13")
    (room.root / "students.csv").write_text(
        "id,name,platform\nana,Ana,\n007,Bo,12\n", encoding="utf-8"
    )
    works = survey(Classroom(room.root), "hw2")
    assert [work.file for work in works] == ["002/ana.ipynb", "001/bo_12_902_a.ipynb"]


def test_no_path_leaves_the_folder(room, tmp_path, capsys):
    escapes = ["../out.ipynb", "a/../../out.ipynb", "..\\out.ipynb", str(tmp_path / "out.ipynb")]
    (path := tmp_path / "d.zip").write_bytes(zipped(dict.fromkeys(escapes, "x") | {"7.ipynb": BO}))
    archives.unpack(path, tmp_path / "to")
    assert capsys.readouterr().out.count("Left out") == 4
    assert collect(room, "hw2", path) == 1
    assert capsys.readouterr().out.count("leads out") == 4 and not list(tmp_path.rglob("out*"))


def test_a_link_is_not_followed(room, tmp_path):
    save(BO, tmp_path / "in" / "7.ipynb")
    (tmp_path / "in" / "ana.ipynb").symlink_to(save(ANA, tmp_path / "master.ipynb"))
    assert collect(room, "hw2", tmp_path / "in") == 1


def test_a_file_that_swells_costs_only_its_owner(room, monkeypatch):
    monkeypatch.setattr(archives, "MEGABYTES", 1)
    large = " " * 2**21
    for name, content in ("ana.ipynb", large), ("ana.zip", zipped({"a.ipynb": large})):
        ana, bo = download(room, {name: content, "7.ipynb": BO})
        assert bo.notebook and not ana.notebook and "is larger than" in ana.notes[0]
    assert sum(p.stat().st_size for p in room.root.rglob("*")) < 2**20
    monkeypatch.setattr(archives, "TOTAL_MEGABYTES", 1)
    with pytest.raises(Problem, match="holds more than"):
        download(room, {f"{k}.ipynb": large[: 2**19] for k in range(3)})


def test_a_size_that_lies_is_not_believed():
    with zipfile.ZipFile(io.BytesIO(zipped({"a": " " * 2**21}))) as archive:
        (info,) = archive.infolist()
        info.file_size = 10
        with pytest.raises(archives.Unreadable, match="damaged"):
            archives.read(archive, info)


def test_a_damaged_zip_is_named(room):
    with pytest.raises(Problem, match="damaged"):
        download(room, b"PK not really")
    ana, bo = download(room, {"ana.zip": b"PK not really", "7.zip": zipped({"a.pdf": ""})})
    assert ana.notes + bo.notes == ["001/ana.zip is a damaged zip.", "001/7.zip holds no notebook."]
