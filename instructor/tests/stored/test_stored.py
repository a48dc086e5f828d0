"""A class folder and handouts from earlier releases still open, and get the same marks."""

import json
import shutil
import tarfile
from pathlib import Path

import pandas as pd
import pytest
from courses import Course
from nbgrader.api import Gradebook

from instructor.__main__ import main

pytestmark = pytest.mark.slow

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


def test_the_class_keeps_its_totals_marks_and_comments(root, tmp_path, capsys):
    before = marks(root, "hw2")
    assert before["total"].tolist()[:3] == [19.5, 13, 8]
    for steps in [], [["autograde"]]:
        for command, *options in [*steps, ["marks"]]:
            main([command, "hw2", *options, "--class", str(root)])
        assert capsys.readouterr().out.count("Ran ") == 3 * bool(steps)
        pd.testing.assert_frame_equal(marks(root, "hw2"), before)
    main(["feedback", "hw2", "--class", str(root)])
    with Gradebook(f"sqlite:///{root}/gradebook.db", "trees") as book:
        for (name, key), comment in COMMENTS.items():
            assert book.find_comment(name, "hw2", "hw2", key).manual_comment == comment
            assert comment in (root / f"feedback/{key}/hw2/hw2.html").read_text("utf-8")
    assert repr(str(root)) in (root / "nbgrader_config.py").read_text("utf-8")


def test_totals_stay_until_a_new_release_which_gives_shares_and_takes_nothing_away(tmp_path):
    root = unpacked("d3b9454", tmp_path)

    def after(homework, *commands):
        for command, *options in [*commands, ["marks"]]:
            main([command, homework, *options, "--class", str(root)])
        return marks(root, homework)

    for homework in "hw2", "hw7":
        before = marks(root, homework)
        pd.testing.assert_frame_equal(after(homework), before)
        pd.testing.assert_frame_equal(after(homework, ["autograde", "--again"]), before)
    assert marks(root, "hw2")["total"].tolist() == [19.5, 15, 6]
    again = after("hw2", ["release", "--to", str(tmp_path)], ["autograde"])
    assert again["total"].tolist() == [19.5, 17.57, 6] and set(again["status"]) == {"marked"}

    course = Course(tmp_path, "hw2", ["007"])  # a new class asks for roundings
    course("collect", root / "received/hw2/001/007.ipynb")
    course("autograde")
    assert course.marks().loc["007", "hw2-1"] < 3


@pytest.mark.parametrize("homework", RELEASED)
def test_a_filled_in_handout_is_marked_in_its_own_class_and_in_a_new_one(root, tmp_path, homework):
    before = marks(root, homework)
    for command in "autograde", "marks":
        main([command, homework, "--class", str(root)])
    pd.testing.assert_frame_equal(marks(root, homework), before)

    course = Course(tmp_path, homework, ["007", "0007x"])
    (download := tmp_path / "download").mkdir()
    handout = shutil.copy(root / f"received/{homework}/001/007.ipynb", download)
    bare = json.loads(Path(handout).read_bytes())
    bare["cells"] = [{key: c[key] for key in ("cell_type", "source")} for c in bare["cells"]]
    (download / "0007x.ipynb").write_text(json.dumps(bare))
    table = course.hand_in({})
    assert table.loc["007", ["automatic", "notes"]].tolist() == [before["automatic"][0], ""]
    assert table.loc["0007x", "automatic_on_typed_id"] == before["automatic"][0]
