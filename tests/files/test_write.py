"""Writing CSV files."""

import csv
import io

import pandas as pd
import pytest

from trees.files import read_table, write_csv


@pytest.mark.parametrize(
    "content",
    [
        "id;edad;nota;turno\r\n00401;18-25;1;mañana\r\n00402;26-35;-2,5;\r\n".encode("cp1252"),
        "\ufeffid\tage\tmark\r\n00401\t18-25\t1\r\n00402\t+\t\r\n".encode(),
    ],
)
def test_a_table_goes_back_in_the_dialect_of_its_file(content):
    table = read_table(io.BytesIO(content), encoding="cp1252" if b";" in content else None)
    assert written(table, like=table).getvalue() == content


def test_cells_kept_as_text_go_back_as_they_came():
    content = (
        "\ufeffday;price;ok\r\n31/01/2024;-1.234,50 €;VERDADERO\r\n1/2/2024;?;FALSO\r\n".encode()
    )
    table = read_table(io.BytesIO(content), text=True)
    assert written(table, like=table).getvalue() == content


def test_a_letter_that_the_encoding_lacks_is_not_lost():
    first = read_table(io.BytesIO("a;b\nñ;1\n".encode("cp1252")), encoding="cp1252")
    assert read_table(written(first.assign(a="ł"), like=first))["a"][0] == "ł"


def written(table, **options):
    file = io.BytesIO()
    write_csv(table, file, **options)
    return file


@pytest.mark.parametrize("text", ["=1+1", "+x", "-x", "@x", "\tx", "\rx", " =x", "'=x", "-1+2"])
@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_text_stays_text_and_numbers_stay_numbers(text, dtype):
    table = pd.DataFrame({text: pd.Series([text], dtype=dtype), "n": [-1.5], "plain": ["ł"]})
    content = written(table).getvalue().decode()
    assert content[0] == "\ufeff"
    rows = list(csv.reader(io.StringIO(content[1:], newline="")))
    assert rows == [["'" + text, "n", "plain"], ["'" + text, "-1.5", "ł"]]


def test_a_series_with_a_meaningful_index(tmp_path):
    series = pd.Series([1.5, None], index=pd.Index(["=a", "b"], name="case"), name="p")
    write_csv(series, tmp_path / "out.csv", decimal=",")
    lines = (tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()
    assert lines == ["case;p", "'=a;1,5", "b;"]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("word", "encoding"), [("no", "ascii"), ("ñ", "utf-8"), ("ñ", "utf-8-sig")]
)
def test_a_file_written_like_another_has_its_line_ends_and_byte_order_mark(word, encoding, end):
    data = f"a;b{end}1,5;{word}{end}2;x{end}".encode(encoding)
    table = read_table(io.BytesIO(data))
    write_csv(table, file := io.BytesIO(), like=table)
    assert file.getvalue() == data
