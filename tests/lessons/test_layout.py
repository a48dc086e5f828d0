"""Every lesson has its line of links and its recap questions, and the start page lists it."""

import re
from pathlib import Path

import nbformat
import pytest

from trees.exercises import check, recap

# A lecturer's own lessons, from 21 on, need not keep to this layout.
NOTEBOOKS = (Path(__file__).parents[2] / "notebooks").glob("[0-9]*.ipynb")
START, *LESSONS = sorted(path for path in NOTEBOOKS if path.name < "21")
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)


def cells(path):
    return [cell.source for cell in nbformat.read(path, as_version=nbformat.NO_CONVERT).cells]


@each_lesson
def test_a_lesson_begins_and_ends_with_its_links(lesson):
    first, *_, links = cells(lesson)
    ring = [START, *LESSONS, START]
    place = ring.index(lesson)
    targets = re.findall(r"\]\((.*?)\)", links)
    assert first.split("\n\n")[1] == links
    assert targets[:2] == [ring[place - 1].name, ring[place + 1].name]
    assert targets[-1] == "glossary.md"
    assert f"]({lesson.name})" in "".join(cells(START))


@each_lesson
def test_recap_questions_have_a_reason_for_each_printed_option(lesson):
    sources = cells(lesson)
    questions = {n: q for n, q in recap().items() if n.startswith(f"{int(lesson.stem[:2])}.")}
    assert len(questions) in (3, 4)
    assert len({question.right for question in questions.values()}) > 1
    for name, question in questions.items():
        text = sources[sources.index(f'check("{name}", ...)') - 1]
        letters = re.findall(r"(?m)^- \((\w)\) ", text)
        assert f"**{name}**" in text and letters == sorted(question.reasons)
        assert [letter for letter in letters if check(name, letter)] == [question.right]


@pytest.mark.parametrize(
    ("answer", "verdict", "words"),
    [
        ("a", "right", "one rule for each leaf"),
        (" (A) ", "right", "one rule for each leaf"),
        ("b", "wrong", "conditions of a rule"),
        ("e", "wrong", 'one of the letters "a", "b", "c"'),
        (["a", "b"], "wrong", "one of the letters"),
        (..., "blank", "a letter in quotes"),
    ],
)
def test_the_forms_of_a_recap_answer(answer, verdict, words):
    feedback = check("1.A", answer)
    assert feedback.verdict == verdict and words in feedback.message


def test_the_start_page_s_exercise_answers_as_its_solution_says():
    assert check("0.1", 0.33) and "a count" in check("0.1", 50).message
    assert "percentage" in check("0.1", 33).message
    assert "two significant digits" in check("0.1", 0.3).message
