"""Reading workbooks."""

import io
import zipfile
from datetime import datetime

import openpyxl
import pytest
from pandas.testing import assert_frame_equal

from trees.files import read_table

ROWS = [["town", "size", "ok"], ["Łódź", 1.234, True], ["Cádiz", 2, False], ["Łódź", 3, True]]


def workbook(rows=ROWS):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file


def edited(file, old, new):
    """The workbook with some of its XML replaced."""
    out = io.BytesIO()
    with zipfile.ZipFile(file) as source, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return out


def test_a_workbook_gives_the_table_of_its_csv():
    book = workbook(
        [
            ["A title"],
            [],
            [None, "day", "size", "code", "ok"],
            [None, datetime(2024, 2, 1), 1.234, 7, True],
            [None, "2024-03-01", "2,5", 12, "FALSO"],
            [None, datetime(2024, 4, 1, 9, 30), "#DIV/0!", 120, False],
        ]
    )
    book.active.merge_cells("A1:E1")
    for line in (4, 5, 6):
        book.active[f"D{line}"].number_format = "000"
    clean = b"day,size,code,ok\n2024-02-01,1.234,007,true\n2024-03-01,2.5,012,false\n"
    clean += b"2024-04-01 09:30,,120,false\n"
    assert_frame_equal(read_table(saved(book)), read_table(io.BytesIO(clean)))


def test_sheets():
    book = workbook()
    book.create_sheet("notes", 0).append(["Collected in May"])
    assert len(read_table(saved(book))) == 3
    more = book.create_sheet("more")
    for row in ROWS[:2]:
        more.append(row)
    with pytest.raises(ValueError, match=r"(?s)\['Sheet', 'more'\].*sheet="):
        read_table(saved(book))
    assert len(read_table(saved(book), sheet="more")) == 1
    with pytest.raises(ValueError, match="No sheet is named 'other'"):
        read_table(saved(book), sheet="other")


def test_merged_cells_hold_their_value_throughout():
    book = workbook([["id", "sizes"], [None, "a", "b"], ["x", 1, 2], [None, 3], ["y", 5, 6]])
    for area in ("A1:A2", "B1:C1", "A3:A4", "B4:C4"):
        book.active.merge_cells(area)
    expected = {"id": ["x", "x", "y"], "a": [1, 3, 5], "b": [2, 3, 6]}
    assert read_table(saved(book)).to_dict("list") == expected


def test_a_formula_needs_its_stored_result():
    file = saved(workbook([*ROWS, ["Vigo", "=1+3", True]]))
    with pytest.raises(ValueError, match="cell B5 has no stored result"):
        read_table(file)
    assert read_table(edited(file, b"</f>", b"</f><v>4</v>"))["size"].iloc[-1] == 4


def test_a_far_cell_is_refused_unless_it_is_empty():
    book = workbook()
    book.active["XFD50000"].number_format = "0.0"
    assert read_table(saved(book)).shape == (3, 3)
    book.active["XFD50000"] = 1
    with pytest.raises(ValueError, match="far from the table"):
        read_table(saved(book))


def test_a_workbook_that_swells_or_is_damaged_is_refused():
    with pytest.raises(ValueError, match="unpacked"):
        read_table(edited(saved(workbook()), b"<sheetData>", b"<sheetData>" + b" " * 10**7))
    with pytest.raises(ValueError, match="not a sound xlsx"):
        read_table(io.BytesIO(saved(workbook()).getvalue()[:-99]))


def test_like_remembers_the_sheet():
    book = workbook()
    more = book.create_sheet("more")
    for row in ROWS[:2]:
        more.append(row)
    first = read_table(saved(book), sheet="more")
    assert len(read_table(saved(book), like=first)) == 1
    assert len(read_table(saved(workbook()), like=first)) == 3
