"""A class folder and handouts from earlier releases still open, and get the same marks."""

import json
import shutil
import tarfile
from pathlib import Path

import pandas as pd
import pytest
from courses import Course
from nbgrader.api import Gradebook
from pupils import save, submission

from instructor.__main__ import main

STORED = Path(__file__).parent
RELEASED = [f"hw{n}" for n in range(1, 7)]
COMMENTS = {
    ("hw2-6", "7"): "Clear, but say why gain ratio can fail.",
    ("hw2-5-answer", "s12"): "Right but for the midpoint.",
}


def unpacked(commit, folder):
    with tarfile.open(STORED / f"class-{commit}.tar.xz") as archive:
        archive.extractall(folder / "stored", filter="data")
    return folder / "stored" / "class"


@pytest.fixture
def root(tmp_path):
    return unpacked("b8a4620", tmp_path)


def marks(root, homework):
    table = pd.read_csv(root / f"{homework}_marks.csv", dtype={"id": str})
    numbers = table.loc[:, "total":"file"].drop(columns="file").astype(float)
    return table[["name", "status", "file"]].join(numbers)


def after(root, homework, *commands):
    for command, *options in [*commands, ["marks"]]:
        options += ["--no-sandbox"] * (command == "autograde")  # for speed
        main([command, homework, *options, "--class", str(root)])
    return marks(root, homework)


@pytest.mark.parametrize(
    ("commit", "homework"),
    [("b8a4620", "hw2"), ("d3b9454", "hw2"), ("d3b9454", "hw7"), ("bdd6f97", "hw2")],
)
def test_a_stored_class_opens_with_its_marks_as_they_are(tmp_path, capsys, commit, homework):
    before = marks(root := unpacked(commit, tmp_path), homework)
    if commit == "bdd6f97":
        before.loc[1, "status"] = "recheck"  # nobody has read the answer of s12
    pd.testing.assert_frame_equal(after(root, homework, ["autograde"]), before)
    said = capsys.readouterr().out
    assert "Ran " not in said and "An earlier release gave these marks" in said


@pytest.mark.slow
def test_late_work_brings_a_stored_class_to_one_key(tmp_path, capsys):
    before = marks(root := unpacked("bdd6f97", tmp_path), "hw2")
    late = save(submission("hw2", "eli", "1"), tmp_path / "eli.ipynb")
    table = after(root, "hw2", ["collect", str(late)], ["autograde"])
    said = capsys.readouterr().out
    assert said.count("Ran ") == 5 and "moves" not in said
    assert table["automatic"].tolist() == [*before["automatic"][:4], 3]
    assert table["status"].tolist() == ["marked", "written pending"] * 2 + ["marked"]
    assert table["total"][0] == 19.5
    assert "A new trip has no branch" in (root / "autograded/s12/hw2/hw2.ipynb").read_text("utf-8")


@pytest.mark.slow
def test_changed_tables_are_refused_in_a_class_with_no_fingerprint(tmp_path):
    before = marks(root := unpacked("bdd6f97", tmp_path), "hw2")
    for path in root.glob("autograded/*/hw2/hw2.ipynb"):  # as if they had been given other trips
        path.write_text(path.read_text("utf-8").replace(">7<", ">77<", 1), "utf-8")
    with pytest.raises(SystemExit, match="no longer those that the students were given"):
        after(root, "hw2", ["autograde", "--again"])
    assert after(root, "hw2")["total"].equals(before["total"])


@pytest.mark.slow
def test_the_class_keeps_its_totals_marks_and_comments(root, tmp_path, capsys):
    before = marks(root, "hw2")
    assert before["total"].tolist()[:3] == [19.5, 13, 8]
    assert after(root, "hw2", ["autograde", "--again"])["total"].tolist()[:3] == [19.5, 13, 9.29]
    assert "318045127 moves from 8 to 9.29" in capsys.readouterr().out
    main(["feedback", "hw2", "--class", str(root)])
    with Gradebook(f"sqlite:///{root}/gradebook.db", "trees") as book:
        for (name, key), comment in COMMENTS.items():
            assert book.find_comment(name, "hw2", "hw2", key).manual_comment == comment
            assert comment in (root / f"feedback/{key}/hw2/hw2.html").read_text("utf-8")
    assert repr(str(root)) in (root / "nbgrader_config.py").read_text("utf-8")


@pytest.mark.slow
def test_a_new_release_marks_by_today_s_rules_and_lists_what_moves(tmp_path, capsys):
    before = marks(root := unpacked("d3b9454", tmp_path), "hw2")
    assert before["total"].tolist() == [19.5, 15, 6]
    again = after(root, "hw2", ["release", "--to", str(tmp_path)], ["autograde"])
    assert again["hw2-1"][0] < 3 and again["total"].tolist()[1:] == [17.57, 6]
    assert again["written"].equals(before["written"]) and set(again["status"]) == {"marked"}
    said = capsys.readouterr().out
    assert "s12 moves from 15 to 17.57" in said and "007 moves from 19.5" in said
    assert said.count("moves") == 2


@pytest.mark.slow
@pytest.mark.parametrize("homework", RELEASED)
def test_a_filled_in_handout_is_marked_in_its_own_class_and_in_a_new_one(root, tmp_path, homework):
    before = marks(root, homework)
    again = after(root, homework, ["autograde", "--again"])
    pd.testing.assert_frame_equal(again[:1], before[:1])

    course = Course(tmp_path, homework, ["007", "0007x"])
    (download := tmp_path / "download").mkdir()
    handout = shutil.copy(root / f"received/{homework}/001/007.ipynb", download)
    bare = json.loads(Path(handout).read_bytes())
    bare["cells"] = [{key: c[key] for key in ("cell_type", "source")} for c in bare["cells"]]
    (download / "0007x.ipynb").write_text(json.dumps(bare))
    table, same = course.hand_in({}), "The same written answer as 0007x."
    assert table.loc["007", ["automatic", "notes"]].tolist() == [before["automatic"][0], same]
    assert table.loc["0007x", "automatic_on_typed_id"] == before["automatic"][0]
