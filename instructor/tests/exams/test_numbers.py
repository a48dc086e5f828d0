"""The number on the first line of an own question's answer."""

from pathlib import Path

import pytest

from instructor import Problem

pytest.importorskip("pypandoc")
pytest.importorskip("typst")

from instructor.exams.own import Line, number_in


def read(text):
    return number_in(Line(Path("mine.md"), 1, text))


@pytest.mark.parametrize(
    ("value", "spellings"),
    [
        (("0.5", "0"), ["0,5", ".5", "+0.5", "0.5.", "$0.5$", "$$0{,}5$$", "**0.5**", "`0.5`"]),
        (("-0.125", "0"), ["−0,125", "$-0.125$.", "**$-0.125$**"]),
        (("25%", "0"), ["25 %", "25%", "25\u202f%", r"$25\,\%$", "$25$ %"]),
        (("25%", "1"), ["25 % ± 1 %", "25% +- 1"]),
        (("0.001", "0.0001"), ["1e-3 ± 1e-4", r"$1 \times 10^{-3} \pm 0.0001$", "1E-3 +/- 1e-4"]),
        (("1.023", "0.001"), ["1.023 ± 0.001", "1,023 ± 0,001"]),
        (("1.0230", "0"), ["1.0230", "1,0230"]),
        (("1023", "0"), ["1023", "1.023e3"]),
        (("12345678901234567890.5", "0"), ["12345678901234567890,5"]),
        (None, ["1/2", "2*3", "3, 5", "1 023", "1,023.5", "0.5 bits", "1. Grow", "- 5", "$2^3$"]),
    ],
)
def test_a_number_is_read_however_it_is_written_and_nothing_else_is(value, spellings):
    assert {text: read(text) for text in spellings} == dict.fromkeys(spellings, value)


@pytest.mark.parametrize(
    "text", ["1.023", "-1,023", "$1{,}023$", "1.023 ± 1", "5000 ± 1.000", "5.000 ± 1.000", "8 ± 1%"]
)
def test_a_number_with_two_meanings_is_asked_about(text):
    with pytest.raises(Problem, match="mine.md, line 1: .*(two meanings|a share)"):
        read(text)
