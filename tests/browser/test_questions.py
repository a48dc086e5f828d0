"""How the site's forms read what is typed, in Chromium, which refuses storage to a blank page."""

import shutil

import pytest
from nbformat.v4 import new_code_cell
from playwright.sync_api import sync_playwright

from instructor import COURSE
from publish.questions import with_forms
from trees import exercises
from trees.exercises.checking import Exercise
from trees.exercises.closeness import AnyOf

UNREAD = "is not a number"


@pytest.fixture(scope="module")
def page():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()


@pytest.mark.parametrize(
    ("exercise", "verdicts"),
    [
        (
            Exercise(106 / 300, "hint", decimals=3),
            {
                "Right": ["0,353", "0.353", ",353", " 106 / 300", "10,6/30", "3,533e-1"],
                "3 decimals": ["0,35"],
                "percentage": ["35,3"],
                UNREAD: ["0,3,53", "1/0", "1/", "0x1", "<b>"],
            },
        ),
        (Exercise(-3.125, "hint", exact=True), {"Right": ["−3,125"], "exact": ["-3,13"]}),
        (Exercise(1250, "hint"), {"Right": ["1250", "1,250"], "hint": ["1,25", "12,50"]}),
        (
            Exercise({"A", "D"}, "hint", [({"A"}, "One more")]),
            {
                "Right": ["A D", "d,a", "A; D", "{'A', 'D'}", "a  d ,"],
                "One more": ["A"],
                "hint": ["A B D", "A B"],
            },
        ),
        (
            Exercise({"Viña del Mar", "Arica"}, "hint"),
            {"Right": ["vina del mar arica", "Arica, Viña del Mar"], "hint": ["Arica Mar"]},
        ),
        (Exercise({1, 12}, "hint"), {"Right": ["1,12", "12 1"], "hint": ["1 1 2"]}),
        (Exercise("Łódź", "hint"), {"Right": ["lodz", '"Łódź"'], "hint": ["odz"]}),
        (
            Exercise("peña", "hint", [("pena", "Sorrow")]),
            {"Right": ["PEÑA"], "Sorrow": ["pena"], "hint": ["péna"]},
        ),
        (
            Exercise({"región": "Sí", "n": 0.25}, "hint", [([1], "Cannot be typed")]),
            {"Right": ["si|0,25"], "Still wrong: 'n'": ["Sí|3"], UNREAD: ["si|x"]},
        ),
        (
            Exercise(AnyOf([["a", 0.5], ["b", 2]]), "hint"),
            {"Right": ["a|0,5", "B|2"], "hint": ["a|2"]},
        ),
    ],
)
def test_what_is_typed_is_read_as_it_is_meant(page, monkeypatch, exercise, verdicts):
    monkeypatch.setattr(exercises, "exercise", lambda name: exercise)
    (form,) = with_forms([new_code_cell('check("0.1", ...)')], "lesson", "elsewhere")
    page.set_content(form.source)
    page.add_script_tag(path=COURSE / "publish/static/questions.js")
    for said, answers in verdicts.items():
        for typed in answers:
            for box, text in zip(page.locator("input").all(), typed.split("|"), strict=True):
                box.fill(text)
            page.keyboard.press("Enter")
            assert said in page.get_by_role("status").text_content(), typed
