"""Reading text files: separators, layout, and the types of columns."""

import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from trees.files import read_table
from trees.files.limits import LIMITS

CLEAN = """\
día,ciudad,importe,activo,clase
2024-01-15,Logroño,1234.5,true,yes
2024-02-03,Málaga,-20.75,false,no
2024-03-28,Cádiz,,true,yes
2024-04-01,Málaga,15000,false,no
"""
SPANISH = """\
día;ciudad;importe;activo;clase
15/01/2024;Logroño;1.234,50 €;VERDADERO;yes
03/02/2024;Málaga;-20,75 €;FALSO;no
28/03/2024;Cádiz;#¡DIV/0!;VERDADERO;yes
01/04/2024;Málaga;15.000 €;FALSO;no
"""
HEAD, BODY = CLEAN.split("\n", 1)


def read(content, written_in="utf-8", **options):
    return read_table(io.BytesIO(content.encode(written_in)), **options)


def column(cells, **options):
    """The column that these cells give in a file with semicolons."""
    return read("x;y\n" + "".join(f"{cell};k\n" for cell in cells), header=True, **options)["x"]


def values(series):
    return [None if pd.isna(value) else value for value in series]


def test_a_clean_file_from_a_path_or_an_upload(tmp_path):
    path = tmp_path / "cases.CSV"
    path.write_text(CLEAN, encoding="utf-8")
    table = read_table(path)
    assert [dtype.kind for dtype in table.dtypes] == ["M", "O", "f", "b", "O"]
    assert values(table["importe"]) == [1234.5, -20.75, None, 15000]
    assert table["clase"].tolist() == ["yes", "no", "yes", "no"]
    assert table.attrs["notes"] == []
    upload = io.BytesIO(path.read_bytes())
    for _ in range(2):
        assert_frame_equal(read_table(upload, name="cases.csv"), table)


FORMS = {
    "spanish": SPANISH,
    "sep line": "sep=;\n" + SPANISH,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "padding": CLEAN.replace(",", " ,\xa0"),
    "padded quotes": CLEAN.replace("Málaga", ' "Málaga" '),
    "title": "Ventas, 2024\n\n" + CLEAN,
    "padded title": "Ventas;;;;\n;;;;\n" + SPANISH,
    "group names": "where,,what,,why\n" + CLEAN,
    "units": f"{HEAD}\n-,,[€],,\n{BODY}",
    "total": CLEAN + "Total,,16213.75,,\n",
    "named total": CLEAN + "Total ventas,,16213.75,,\n",
    "bare total": CLEAN + ",,16213.75,,\n",
    "mean": CLEAN + "\nMedia,,5404.58,,\n",
    "subtotals": CLEAN.replace("2024-03", "Subtotal,,1213.75,,\n2024-03") + "Suma,,16213.75,,\n",
    "lines in one cell": "".join(f'"{line}"\n' for line in CLEAN.splitlines()),
    "footer": CLEAN + "\nFuente: INE, 2024\nProvisional data\n",
    "empty rows": CLEAN.replace("no\n", "no\n,,,,\n \n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "joined files": CLEAN.replace("2024-03", HEAD + "\n2024-03"),
    "question mark": CLEAN.replace(",,", ",?,"),
    "split accents": CLEAN.replace("á", "a\u0301", 1),
    "letter case": CLEAN.replace("yes", "YES ", 1).replace("true", "True", 1),
}


@pytest.mark.parametrize("form", FORMS)
def test_other_forms_give_the_clean_table(form):
    assert_frame_equal(read(FORMS[form]), read(CLEAN))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_unicode_encodings(encoding):
    assert_frame_equal(read(SPANISH, encoding), read(CLEAN))


def test_spanish_excel():
    assert_frame_equal(read(SPANISH, "cp1252", encoding="cp1252"), read(CLEAN))


def test_polish_excel():
    text = "pogoda;cena;gra\nsłoneczna;1\xa0234,5 zł;PRAWDA\ndeszcz;7 zł;FAŁSZ\n"
    expected = {"pogoda": ["słoneczna", "deszcz"], "cena": [1234.5, 7], "gra": [True, False]}
    assert read(text, "cp1250").to_dict("list") == expected


def test_a_late_accent_and_a_named_encoding():
    assert read("x,y\n" + "1,no\n" * 50_000 + "2,niño\n")["y"].iloc[-1] == "niño"
    assert read("имя\nИван\n", "cp1251", encoding="cp1251").to_dict("list") == {"имя": ["Иван"]}


@pytest.mark.parametrize(
    "cells, expected",
    [
        (["1.5", "NA", "?", "2"], [1.5, None, None, 2]),
        (["1,5", "", "2"], [1.5, None, 2]),
        (["−3", "+4", "(20,5)", "7,5-"], [-3, 4, -20.5, -7.5]),
        (["7%", "12,5 %"], [0.07, 0.125]),
        (["$1,234.50", "-$2"], [1234.5, -2]),
        (["1.234", "1.234.567"], [1234, 1234567]),
        (["1.234", "0.5"], [1.234, 0.5]),
        (["1 234", "5\u202f678"], [1234, 5678]),
        (["inf", "-Inf", "1e3"], [np.inf, -np.inf, 1000]),
        ([2**53 + 1, "?", 1], [2**53 + 1, None, 1]),
        ([2**70 + 1, 1], [str(2**70 + 1), "1"]),
        (["007", "120"], ["007", "120"]),
        (["None", "Some", "Many"], ["None", "Some", "Many"]),
        (["NA", "EU", "AS"], ["NA", "EU", "AS"]),
        (["AA", "Aa", "aa"], ["AA", "Aa", "aa"]),
        (["Yes", "yes ", "YES", "yes", "no"], ["yes"] * 4 + ["no"]),
        (["2", "4", "more"] * 2, ["2", "4", "more"] * 2),
        (["TRUE", "fałsz", "?"], [True, False, None]),
        (["hid", "hId", "hid"], ["hid", "hId", "hid"]),
        (["y", "n", "NA"], ["y", "n", "NA"]),
        (["(1995)", "(2001)"], ["(1995)", "(2001)"]),
        (["+34600111222", "+48500111222"], None),
        (["(12)", "(34)"], ["(12)", "(34)"]),
        (["Vigo", "VIGO", "vigo.", "Vigo"], ["Vigo"] * 4),
        (["AABBCC", "AABBCC", "aabbcc"], None),
        (["AABBCC", "aabbcc", "AaBbCc"], ["AABBCC", "aabbcc", "AaBbCc"]),
        (["a  b", "'007"], ["a  b", "'007"]),
        (['"he said ""hi"" ; ok"', '"Great" film'], ['he said "hi" ; ok', '"Great" film']),
        (["A/5 21171", "PC 17599", "PP 9549", *range(100, 117)], None),
        ([2**53 + 1, "0.5"], [str(2**53 + 1), "0.5"]),
        (["red", "NaN", "n/a", "-"], ["red", "NaN", "n/a", "-"]),
        (["Sí", "Sí", "si", "No", "No", "N"], ["Sí"] * 3 + ["No"] * 3),
        (["TRUE", "0", "yes"], [True, False, True]),
        (["05", "1,5"], [5, 1.5]),
        ([" -   € ", "12,50 €"], [0, 12.5]),
        (["US$ 5", "US$ 7"], [5, 7]),
        (["1,5 kg", "12 kg"], [1.5, 12]),
        (["10²", "10³"], ["10²", "10³"]),
        (["1.2.10", "1.3.11"], ["1.2.10", "1.3.11"]),
    ],
)
def test_cells(cells, expected):
    assert values(column(cells)) == (expected or list(map(str, cells)))


@pytest.mark.parametrize(
    "cell",
    [
        "2024/02/13 15:04",
        "13/2/24 15:04",
        "2/13/2024 3:04 PM",
        "13.02.2024 15:04:00",
        "13-Feb-24 15:04",
        "13 de febrero de 2024 15:04",
        "13 lutego 2024 15:04",
        "Feb 13, 2024 15:04",
        "Tuesday, February 13, 2024 15:04",
        "martes, 13 de febrero de 2024 15:04",
        "13 luty 2024 15:04",
        "13.02.2024 r. 15:04",
        "2024-02-13T16:04:00+01:00",
    ],
)
def test_dates(cell):
    assert values(column([cell, "?"])) == [pd.Timestamp("2024-02-13 15:04"), None]


@pytest.mark.parametrize(
    "cells, option, expected",
    [
        (["1.234", "5"], {"decimal": ","}, 1234),
        (["1,234", "5"], {"decimal": ","}, 1.234),
        (["01/02/2024"], {"dayfirst": True}, pd.Timestamp("2024-02-01")),
        (["01/02/2024"], {"dayfirst": False}, pd.Timestamp("2024-01-02")),
        (["24-01-15", "23-12-01"], {"dayfirst": True}, pd.Timestamp("2015-01-24")),
        (["31/02/2024", "13/01/2024"], {"missing": ["31/02/2024"]}, None),
        (["broken", "1.5", "2.5"], {"missing": ["broken"]}, None),
        (["broken", "1", "2"], {"skip": [2]}, 1),
        (["4-", "3", "5"], {"text": ["x"]}, "4-"),
        (["5 €", "$6"], {"text": "x"}, "5 €"),
        (["50%", "30"], {"text": ["x"]}, "50%"),
        (["3.10", "3.1", "3.9"], {"text": ["x"]}, "3.10"),
        (["3.10", "3.9", "3.11"], {"decimal": "."}, 3.1),
        (["24/01/15", "24/02/20", "23/12/05"], {"yearfirst": True}, pd.Timestamp("2024-01-15")),
        (["24.01.15", "23.12.05"], {"dayfirst": True}, pd.Timestamp("2015-01-24")),
    ],
)
def test_a_doubt_names_the_column_the_value_and_the_option(cells, option, expected):
    with pytest.raises(ValueError) as error:
        column(cells)
    assert all(part in str(error.value) for part in ("'x'", cells[0], f"{next(iter(option))}="))
    assert values(column(cells, **option))[0] == expected


def test_the_rest_of_the_file_settles_a_doubt():
    assert read("a,b\n1.234,x\n")["a"][0] == 1.234
    assert read("a;b\n1.234;1.000,5\n")["a"][0] == 1234
    assert read("a;b\n1.234;0,5\n990;1,5\n")["a"][0] == 1234
    assert read("a;b\n1,234;0,5\n")["a"][0] == 1.234
    assert read("a,b\n01/02/2024,31/03/2024\n")["a"][0] == pd.Timestamp("2024-02-01")


@pytest.mark.parametrize(
    "text, name, shape",
    [
        ("5.1,3.5,setosa\n4.9,3.0,setosa\n", "iris.csv", (2, 3)),
        ("x,s,n\nx,y,w\nb,s,n\n", "mushroom.csv", (3, 3)),
        ("|1x3 Cross validator\n25, Private, ?\n38, Private, US\n", "adult.test", (2, 3)),
        ("1,2,3\n4,5,6\n", "small.data", (2, 3)),
        ('18.0   8   307.0\t"chevy malibu"\n15.0   8   350.0\t"buick"\n', "mpg.data", (2, 4)),
        ("1,5;2,5\n3,5;4,5\n", "spanish.csv", (2, 2)),
    ],
)
def test_a_file_without_names_keeps_its_first_case(text, name, shape):
    table = read(text, name=name)
    assert (table.shape, table.columns[0]) == (shape, "x1")


@pytest.mark.parametrize(
    "text, names",
    [
        ("a,b\nred,big\nblue,big\n", ["a", "b"]),
        ("id,2019,2020\n1,5,6\n2,7,8\n", ["id", "2019", "2020"]),
        (",a,b\n0,5,x\n1,6,y\n", ["a", "b"]),
        (",a,b\n0.5,5,x\n1.5,6,y\n", ["x1", "a", "b"]),
        ("full name\nAnn Lee\nBob Ray\n", ["full name"]),
        ("Source,INE\n\na,b\n1,x\n2,y\n", ["a", "b"]),
    ],
)
def test_names(text, names):
    table = read(text, name="cases.csv")
    assert (list(table), len(table)) == (names, 2)


def test_one_column_with_decimal_commas():
    assert read("x\n1,5\n2,5\n3\n")["x"].tolist() == [1.5, 2.5, 3]


def test_a_sparse_last_case_is_no_footer():
    assert len(read("a,b,c\nvery hot,1,x\ncold,2,y\nvery hot,,\n")) == 3
    assert len(read("name,age\nAnn Lee,1\nBob Ray,2\nCy Dee,\n")) == 3
    assert len(read("a,b,c\npartial,1,x\ntotal,2,y\n")) == 2
    assert len(read("a,b,c,d\n10:30,1,2,x\n11:30,2,3,y\n12:30,,,x\n")) == 3
    assert len(read("a,b,c,d\n2024-01-05 10:30,1,2,x\n\n2024-01-05 12:30,,,x\n")) == 2
    assert len(read("film,year,seen\nUp,2009,y\nHer,2013,n\nTotal Recall,1990,\n")) == 3
    assert len(read("a,b,c\n1,2,x\n2,4,y\n3,6,y\n2,4,\n")) == 4


@pytest.mark.parametrize("index", [[0, 1, 2, 3], [7, 2, 30, 4], ["Fiat", "Seat", "Kia", "Audi"]])
def test_the_index_that_pandas_writes_is_no_attribute(index):
    table = read(CLEAN).set_axis(index)
    assert_frame_equal(read(table.to_csv()), table, check_names=False, check_index_type=False)


def test_the_row_numbers_that_r_writes_are_no_attribute():
    table = read('"a" "b"\n"1" 2.5 "x"\n"2" NA "y"\n"3" 1.5 NA\n', name="cases.txt")
    assert [values(table[name]) for name in table] == [[2.5, None, 1.5], ["x", "y", None]]


@pytest.mark.parametrize(
    "cells, note",
    [
        ([f"{hour}:30" for hour in range(12)], "have no order"),
        (["1,5", "2,5", "lost", "broken", "late"], "'lost' among numbers"),
        (["M", "F", "m"], "kept 'M', 'm' apart"),
        (["y", "n", "NA"], "kept 'NA' as text in 1 cell"),
    ],
)
def test_a_column_that_may_mislead_has_a_note(cells, note):
    (found,) = read("x;y\n" + "".join(f"{cell};k\n" for cell in cells)).attrs["notes"]
    assert "'x'" in found and note in found


def test_a_first_case_with_bounds_is_no_row_of_units():
    with pytest.raises(ValueError, match="'<5' on line 2"):
        read("a;b\n<5;>10\n7;2\n8;4\n9;5\n")


@pytest.mark.parametrize(
    "first, second, expected",
    [
        (["007", "120"], ["7", "120"], ["007", "120"]),
        (["1.10", "2.a", "3.b"], ["1.10"], ["1.10"]),
        (["2", "4", "more"] * 2, ["2,0", "4"], ["2", "4"]),
        (["Madrid", "Vigo"], ["MADRID", "vigo", "NA"], ["Madrid", "Vigo", None]),
        (["sí", "no"], ["VERDADERO", "0"], ["sí", "no"]),
        (["TRUE", "FALSE"], ["tak", "nie", "?", "-"], [True, False, None, None]),
        (["new car", "tv"], ["new  car", "new\xa0car"], ["new car"] * 2),
        (["NA", "EU"], ["NA"], ["NA"]),
        (["N", "S", "E"], ["NO"], ["NO"]),
        (["AA", "Aa"], ["aa", "Aa"], ["aa", "Aa"]),
        (["5", "-999"], ["-999", "5"], [None, 5]),
    ],
)
def test_new_cases_are_spelt_as_the_first_table(first, second, expected):
    like = column(first, missing=["-999"]).to_frame()
    new = read("Y;X\n" + "".join(f"k;{cell}\n" for cell in second), like=like.assign(y="k"))
    assert values(new["x"]) == expected


def test_what_is_new_in_a_second_file_is_noted():
    first = read("town;rate\nVigo;10%\nLugo;30%\n")
    town, rate = read("town;rate\nVgo;25\n", like=first).attrs["notes"]
    assert "'town'" in town and "'Vgo'" in town
    assert "'rate'" in rate and "0.1 to 0.3" in rate


def test_a_second_file_without_names_cannot_shift_its_columns():
    first = read("1,14.2,1.7\n2,12.3,0.9\n", name="wine.data")
    assert read("?,13.1,1.2\n", like=first)["x2"].tolist() == [13.1]
    with pytest.raises(ValueError, match="2 columns with no names"):
        read("13.1,1.2\n", like=first)


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "empty"),
        ("a,b\n", "no cases"),
        ("a,b,c\n1,2,3\n4,5\n6,7,8\n", "Line 3 has 2 cells"),
        ("a,b\n1,2\n3,4,5\n6,7\n", "Line 3 has 3 cells"),
        ("a,b\n1,2,3\n4,5,6\n7,8,9\n", "Line 2 has 3 cells"),
        ("a,b,a\n1,2,3\n", r"duplicate column names: \['a'\]"),
        ('a,b\n1,"x\n2,y\n', "Line 2 has a stray quotation mark"),
        ("country,2019,2020\nSpain,5,6\nPoland,7,8\n", "(?s)header=True.*header=False"),
        ("1,,,\n2,3,4,5\n6,7,8,9\n", "(?s)header=True.*header=False"),
        ("\x00\x01\x02\x03" * 9, "not text"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


@pytest.mark.parametrize("what", ["bytes", "cells", "rows", "columns"])
def test_limits(what, monkeypatch):
    monkeypatch.setitem(LIMITS, what, 3)
    with pytest.raises(ValueError, match=f"limit of 3 {what}"):
        read(CLEAN)


def test_a_url_is_refused():
    with pytest.raises(ValueError, match="URL"):
        read_table("file:///cases.csv")


def test_reader_libraries_load_on_first_use():
    code = "import sys, trees.files; print({'chardet', 'openpyxl'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_plain_ascii_needs_no_note():
    assert read("outlook,play\nsunny,no\nrainy,yes\n").attrs["notes"] == []


def test_na_among_words_is_missing_only_where_it_is_so_among_numbers():
    regions = "region,size\nEurope,1\nNA,2\nAsia,{}\n"
    assert values(read(regions.format(3))["region"]) == ["Europe", "NA", "Asia"]
    assert values(read(regions.format("NA"))["region"]) == ["Europe", None, "Asia"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("TA,big,1\nNA,NA,2\nGd,big,NA", None),
        ("OK,big,1\nNA,NA,2\nBAD,big,NA", None),
        ("TA,big,1\nNA,big,2\nGd,NA,NA", None),
        ("ZA,big,1\nNA,big,2\nUS,NA,NA", "NA"),
    ],
)
def test_na_is_a_category_only_beside_codes_and_in_rows_of_its_own(cells, expected):
    assert values(read(f"grade,garage,size\n{cells}\n")["grade"])[1] == expected


def test_padded_amounts_get_a_notice_with_the_option_that_makes_them_numbers():
    text = "amount,k\n" + "".join(f"{i % 170 + 202:05},a\n" for i in range(400))
    assert "numbers=['amount']" in read(text).attrs["notes"][0]
    first = read(text, numbers=["amount"])
    assert first["amount"].tolist() == [i % 170 + 202 for i in range(400)]
    assert read("amount,k\n00300,a\n", like=first)["amount"].tolist() == [300]
    with pytest.raises(ValueError, match="numbers= names"):
        read(text, numbers="price")
    with pytest.raises(ValueError, match="'hours', but that column holds '7-8'"):
        read("hours,y\n7-8,a\n6 or so,b\n5,a\n", numbers=["hours"])


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("'20-29','left'\n'30-39','right'", ["20-29", "30-39"]),
        ("'a, b',left\n'\\'(1-2]\\'',right", ["a, b", "'(1-2]'"]),
        ("'tis,left\nthe boys',right", ["'tis", "the boys'"]),
        ("'a',left\nO'Hara,right", ["'a'", "O'Hara"]),
    ],
)
def test_apostrophes_are_quotation_marks_only_as_weka_writes_them(rows, expected):
    assert read(f"band,side\n{rows}\n")["band"].tolist() == expected


@pytest.mark.parametrize("words", ["mañana", "Viña así Málaga teléfono Pérez", "año 5€ ¿sí?"])
def test_spanish_is_read_or_is_the_first_of_printable_choices(words):
    text = "tipo;n\n" + "".join(f"{word};1\n" for word in [*words.split(), "alto", "bajo"])
    try:
        table = read(text, "cp1252")
    except ValueError as doubt:
        assert all(map(str.isprintable, doubt.choices))
        table = read(text, "cp1252", **next(iter(doubt.choices.values())))
    assert_frame_equal(table, read(text))


def test_a_second_file_s_codes_keep_their_capitals():
    first = read("gene,n\nAA,1\nBb,2\n")
    assert read("gene,n\naa,1\n", like=first)["gene"].tolist() == ["aa"]


@pytest.mark.parametrize("rows", [3, 400])
@pytest.mark.parametrize("label", ["All", "Gesamt"])
def test_a_last_row_of_sums_is_asked_about_whatever_its_label(label, rows):
    cases = pd.DataFrame({"shop": [f"s{i}" for i in range(rows)], "a": range(111, 111 + rows)})
    content = cases.assign(b=cases.a * 7).to_csv(index=False)
    total = int(cases.a.sum())
    with pytest.raises(ValueError, match=rf"skip=\[{rows + 2}\]"):
        read(f"{content}{label},{total},{7 * total}\n")
    assert len(read(f"{content}{label},{total},{7 * total}\n", keep=[rows + 2])) == rows + 1
    assert len(read(f"{content}{label},{total},{9 * total}\n")) == rows + 1


@pytest.mark.parametrize("cell", ["192.168.100.200", "600 111 222", "1.234,5"])
def test_marks_between_thousands_are_not_taken_out_in_silence(cell, capsys):
    column([cell, cell])
    assert f"read {cell!r} as" in capsys.readouterr().err


@pytest.mark.parametrize("text", [False, True])
def test_a_last_row_of_negative_sums_is_asked_about_in_a_long_file_too(text):
    rows = "".join(f"s{i},{-i}\n" for i in range(1, 401))
    with pytest.raises(ValueError, match=r"skip=\[402\]"):
        read(f"shop,loss\n{rows}All,-80200\n", text=text)
