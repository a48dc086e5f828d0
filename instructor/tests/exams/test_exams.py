"""Exam questions, and what the command refuses."""

import sys

import pytest
from exam_checks import check, paper

from instructor import exams
from instructor.__main__ import main
from instructor.exams.variants import TOPICS, USUAL, variants


def papers(topics, count, seed):
    return [list(map(paper, v.values())) for v in variants(topics, count, seed)]


@pytest.mark.parametrize("topic", TOPICS)
def test_the_key_is_right(topic):
    for variant in variants([topic], 2, seed=1000):
        check(topic, *variant.values())


def test_a_seed_gives_the_same_questions_whatever_else_is_asked_for():
    few, more = papers(["c45"], 2, seed=5), papers(["one-se", "c45"], 3, seed=5)
    assert few == [questions[1:] for questions in more[:2]]
    assert few != papers(["c45"], 2, seed=6)


def test_a_seed_keeps_its_questions_from_release_to_release():
    (variant,) = variants(USUAL, 1, seed=1)
    assert [" ".join(p.printed for p in q.parts) for q in variant.values()] == [
        "0.980 0.043 0.075 0.521 size carrier yes",
        "5 0.480 0.030 38 0.163",
        "4 3 6 pot 0.214 no",
        "0.571 0.125 0.0262 0.1016 0.795 yes",
        "bad bad good 0.685 0.471 B",
        "0.155 0.0638 2 0.0200 0.0475 0.1400 4",
        "0.110 0.0221 0.1321 18",
        "3.22 13.22 2.34 17.57 prune",
    ]


def test_other_marks_are_shared_among_the_same_parts():
    (variant,) = variants(["one-se", "c45"], 1, seed=1, marks={"one-se": 7})
    changed, other = variant.values()
    assert (changed.marks, other.marks) == (7, 10)
    assert [part.marks for part in changed.parts] == [1.4, 2.1, 1.4, 2.1]
    assert [part.printed for part in changed.parts] == ["0.110", "0.0221", "0.1321", "18"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--variants", "0"], "from 1 to 30"),
        (["--variants", "31"], "from 1 to 30"),
        (["--topics", "id3", "id3"], "twice"),
        (["--title", " "], "empty"),
        (["--topics"], "paper is empty"),
        (["--duration", "0"], "minutes or words"),
        (["--marks", "15"], "TOPIC=N"),
        (["--marks", "boosting=15"], "this paper's topics"),
        (["--marks", "id3=0"], "from 1 to 100"),
        (["--questions", "nowhere.md"], "no file nowhere.md"),
        (["--to", __file__], "is a file"),
    ],
)
def test_bad_options(tmp_path, options, message):
    with pytest.raises(SystemExit, match=message):
        main(["exam", "--seed", "1", "--to", str(tmp_path), *options])
    assert list(tmp_path.iterdir()) == []


def test_an_exam_is_never_written_over(tmp_path):
    (tmp_path / "papers").mkdir()
    with pytest.raises(SystemExit, match="already has papers"):
        main(["exam", "--seed", "1", "--to", str(tmp_path)])


def test_a_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "typst", None)
    monkeypatch.delitem(sys.modules, "instructor.exams.documents", raising=False)
    monkeypatch.delattr(exams, "documents", raising=False)
    with pytest.raises(SystemExit, match="--extra lecturer"):
        main(["exam", "--seed", "1", "--to", str(tmp_path)])
