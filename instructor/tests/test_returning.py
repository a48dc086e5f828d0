"""From a platform's zip to the files that it takes back, read by the rules of its importer."""

import csv
import io
import re
import zipfile

import nbformat
import pytest
from courses import Course
from pupils import submission, zipped

pytestmark = pytest.mark.slow

IDS = ["318045127", "00417", "12.345.678-K", "99"]
NAMES = ["Marta Olmedo", "Iker Salas", "Ana Ruiz", "Never Came"]
FILES = {
    "moodle": [
        "Marta Olmedo_55121_assignsubmission_file/hw2.ipynb",
        "Salas Iker_55122_assignsubmission_file_/hw2.zip",
        "Ana Ruiz_55123_assignsubmission_file_hw2.ipynb",
    ],
    "canvas": [
        "olmedomarta_LATE_48211_9912034_hw2.ipynb",
        "salasiker_48212_9912035_hw2.zip",
        "ruizana_48213_9912036_hw2.ipynb",
    ],
}


@pytest.fixture(scope="module", params=FILES)
def course(request, tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("p"), "hw2", IDS, NAMES, name="spring [2027] #2?")
    course.platform = request.param
    notebooks = [submission("hw2", IDS[0]), zipped({"hw2.ipynb": submission("hw2", IDS[1], "1")})]
    notebooks += [submission("hw2", IDS[2], written=True)]
    files = dict(zip(FILES[course.platform], notebooks, strict=True)) | {"stray.ipynb": "{}"}
    (download := course.folder / "download.zip").write_bytes(zipped(files))
    course("collect", download)
    course("autograde")
    return course


def test_the_marks_file_has_the_listed_ids_and_only_final_marks(course):
    course("marks", "--for", course.platform, "--column", "Homework 2")
    text = (course.root / f"hw2_marks_{course.platform}.csv").read_text("utf-8")
    expected = {
        "moodle": [["id", "Homework 2"], ["318045127", "16"], ["00417", "3"]],
        "canvas": [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Homework 2"],
            ["Points Possible", "", "", "", "", "20"],
            ["Marta Olmedo", "48211", "318045127", "318045127", "", "16"],
            ["Iker Salas", "48212", "00417", "00417", "", "3"],
        ],
    }
    assert list(csv.reader(io.StringIO(text))) == expected[course.platform]
    table = course.marks()
    assert table.index.tolist() == IDS
    assert (table["late"] == "yes").tolist() == [course.platform == "canvas", False, False, False]


def test_the_feedback_zip_is_named_as_the_platform_expects(course):
    course("feedback", "--for", course.platform)
    with zipfile.ZipFile(course.root / f"hw2_feedback_{course.platform}.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    marta, iker, _ = files.values()
    if course.platform == "moodle":
        parts = [name.split("_", 4) for name in files]
        assert [p[1] for p in parts] == ["55121", "55122", "55123"]
        assert {tuple(p[2:]) for p in parts} == {("assignsubmission", "file", "/hw2_feedback.html")}
        assert b"Score: 16.0 / 20.0" in marta and b"Score: 3.0 / 20.0" in iker
    else:
        assert list(files) == FILES["canvas"]
        nbformat.validate(notebook := nbformat.reads(marta.decode(), as_version=4))
        assert notebook.cells[0].source == "**Score: 16 / 20**"
        assert b"Score: 3.0 / 20.0" in zipfile.ZipFile(io.BytesIO(iker)).read("hw2_feedback.html")
    assert not re.search(rb"HIDDEN|\.require\(|seed=", marta)


def test_feedback_for_the_other_platform_is_refused(course):
    with pytest.raises(SystemExit, match="No marked work came from"):
        course("feedback", "--for", "canvas" if course.platform == "moodle" else "moodle")
