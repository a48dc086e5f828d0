"""Finding a lecture's number, with `look_up` or by searching the text of lesson 11."""

import re

import pytest
from lesson_text import cells, prose

from trees.lectures import look_up
from trees.lectures.looking_up import NUMBER, by_section
from trees_course.lesson11 import section


def found(what):
    return set(look_up(what).table.index)


@pytest.mark.parametrize(
    ("what", "claim"),
    [
        ("0.246", "kotowski.gain.outlook"),
        (" 0,246 ", "kotowski.gain.outlook"),
        (".246", "kotowski.gain.outlook"),
        (0.2467, "quintana.gain.outlook"),  # a student's own result
        (0.20, "quintana.gain.rainy.humidity"),
        ("1.557", "quintana.splitinfo.temperature"),  # the right value of an erratum
        ("0.42379", "quintana.hair.term.a"),
        ("9/14", "kotowski.share.yes"),
        (82.5, "quintana.oner.numeric.humidity"),
        (72, "quintana.cut.temperature.4"),
        ("Humidity GAIN", "quintana.gain.humidity"),
        ("t7", "allende.ex2.choice"),
    ],
)
def test_look_up_finds(what, claim):
    assert claim in found(what) and len(found(what)) < 10


@pytest.mark.parametrize("what", ["0.123456", "1/0", "(unknown", "nan"])
def test_look_up_says_when_nothing_matches(what):
    assert found(what) == set() and "No value" in repr(look_up(what))


def test_errata_are_highlighted_and_exact_values_are_not():
    rows = section("Quintana: gain ratio and Gini")._repr_html_().split("<tr>")
    highlighted = [row for row in rows if "background-color" in row]
    assert len(highlighted) == 2 and highlighted == [row for row in rows if "erratum" in row]


def test_a_rule_stays_text_in_html():
    assert "&lt;=77.5" in look_up("77.5")._repr_html_()


def test_an_unknown_section_is_refused():
    with pytest.raises(ValueError, match="Allende: growing"):
        section("growing")


@pytest.mark.parametrize("heading", by_section()["section"].unique())
def test_the_text_of_each_section_has_its_printed_numbers(heading):
    text = prose(11).split(f"### {heading}\n")[1].split("\n##")[0]
    numbers = {n for value in section(heading).table["printed"] for n in NUMBER.findall(value)}
    assert {n for n in numbers if re.search("[./]", n)} <= set(NUMBER.findall(text))
    assert [f'section("{heading}")'] in [cell["source"] for cell in cells(11)]
