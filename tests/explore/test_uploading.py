"""The button that uploads a student's file."""

import pytest

import trees
from trees.explore.uploading import Upload, keep


def send(upload, name, content):
    for start in range(0, len(content), 8):
        upload.receive({"name": name, "start": start, "size": len(content)}, content[start:][:8])


def test_an_upload_is_saved_and_its_name_shown_as_text(tmp_path):
    upload = Upload(tmp_path / "in")
    send(upload, "a&b.csv", b"x;y\n1,5;a\n2,5;b\n")
    assert trees.read_table(tmp_path / "in" / "a&b.csv")["x"].tolist() == [1.5, 2.5]
    send(upload, "new.csv", b"x\n2\n")
    assert "in/a&amp;b.csv" in upload.status.value and "in/new.csv" in upload.status.value


def test_an_upload_that_cannot_be_saved_says_so(tmp_path):
    (tmp_path / "in").write_text("a file, not a folder")
    upload = Upload(tmp_path / "in")
    send(upload, "a.csv", b"x")
    assert "Could not save a.csv" in upload.status.value


def test_an_upload_replaces_no_other_file(tmp_path):
    paths = [keep(content, "a.csv", tmp_path) for content in (b"one", b"two", b"one")]
    assert [path.name for path in paths] == ["a.csv", "a_2.csv", "a.csv"]
    assert [path.read_bytes() for path in paths] == [b"one", b"two", b"one"]


@pytest.mark.parametrize("name", ["../a.csv", "C:\\work\\a.csv"])
def test_an_upload_stays_in_its_folder(tmp_path, name):
    assert keep(b"x", name, tmp_path / "in") == tmp_path / "in" / "a.csv"


def test_an_upload_that_was_cut_off_does_not_spoil_the_next(tmp_path):
    upload = Upload(tmp_path)
    upload.receive({"name": "big.csv", "start": 0, "size": 99}, b"only a part")
    send(upload, "small.csv", b"x")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"small.csv": b"x"}
