"""Reading ARFF files."""

import io

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from trees.files import read_table

ARFF = r"""% A comment
@RELATION 'all kinds'
@attribute 'the size'	REAL % in cm
@attribute grade{3, 1, 2}
@attribute note string
@attribute day date "dd/MM/yyyy HH:mm"
@attribute windy {TRUE, FALSE}
@attribute n integer
@data
1.234, 1, 'it\'s 5%, {ok}', "01/02/2024 10:30", FALSE, 9007199254740993 % the first case
?,?,'?',?,TRUE,2
{2 007, 3 ?}
"""


def test_arff():
    expected = {
        "the size": [1.234, None, 0],
        "grade": pd.Categorical(["1", None, "3"], categories=["3", "1", "2"]),
        "note": ["it's 5%, {ok}", "?", "007"],
        "day": pd.to_datetime(["2024-02-01 10:30", None, None]).as_unit("us"),
        "windy": [False, True, True],
        "n": [2**53 + 1, 2, 0],
    }
    table = read_table(io.BytesIO(ARFF.encode()))
    assert_frame_equal(table, pd.DataFrame(expected), check_exact=True)


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("1.234, 1,", "1.234, 4,", "'grade': '4' does not fit"),
        ("1.234", "big", "'the size': 'big' does not fit"),
        ("01/02", "31/02", "'day': '31/02/2024 10:30' does not fit"),
        ("TRUE,2", "TRUE", "Line 11 does not have one value"),
        ("3 ?}", "3 ?, 6 1}", "Line 12 does not have one value"),
        ("TRUE,2", "TRUE,2,{5}", "weight"),
        ("dd/MM/yyyy", "dd/MM/yyyy G", "date format .* has 'G'"),
        ("n integer", "note integer", "duplicate"),
        ("note string", "note relational", "relational"),
    ],
)
def test_arff_refusals(old, new, message):
    with pytest.raises(ValueError, match=message):
        read_table(io.BytesIO(ARFF.replace(old, new).encode()))


def test_arff_with_weekdays_and_an_attribute_weight():
    text = """@relation r
@attribute seen date "EEE, d MMM yyyy"
@attribute kind {a,'b c'} {2}
@data
'Mon, 5 Jan 2026',a
?, 'b c'
"""
    table = read_table(io.BytesIO(text.encode()))
    assert table["seen"][0] == pd.Timestamp("2026-01-05")
    assert table["kind"].tolist() == table["kind"].cat.categories.tolist() == ["a", "b c"]
    assert "weight" in table.attrs["notes"][0]
