"""The reader's laws: a clean table comes back, a row is a case, and what is unclear is asked."""

import io
from datetime import date

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from trees.files import Doubt, read_table, write_csv

WORDS = ["Media", "Total", "Average", "Suma", "Subtotal", "Mean", "STD", "Básica", "None", "NA"]
WORDS += ["Mission: Impossible", "New York", "a, b", "x; y", 'say "hi" , ok', '"Great" film']
WORDS += ["two\nlines", "# 1", "Madrid", "AaBb", "AABB", "słońce", "=x", "18-25", "it's", "C:\\new"]


def read(content, written_in="utf-8", **options):
    return read_table(io.BytesIO(content.replace("⏎", "\n").encode(written_in)), **options)


def values(series):
    return [None if pd.isna(value) else value for value in series]


def random_table(seed):
    """Columns of every kind in any order, with missing values and a run of unlabelled rows."""
    rng = np.random.default_rng(seed)
    n = int(rng.choice([4, 8, 30, 200]))
    words = [word for word in WORDS if word != "NA" or seed % 2]
    kinds = {
        "level": lambda: rng.choice(rng.choice(words, 4), n),
        "grade": lambda: rng.choice(["Media", "Total", "Average", "Alta"], n),
        "children": lambda: rng.integers(0, 4, n),
        "Total": lambda: rng.integers(-500, 90_000, n),
        "mark": lambda: rng.normal(5, 2, n).round(rng.integers(1, 3)),
        "exact": lambda: rng.normal(size=n) * 10.0 ** rng.integers(-8, 8),
        "code": lambda: [f"{code:05}" for code in rng.integers(0, 9999, n)],
        "ok": lambda: rng.random(n) < 0.5,
        "day": lambda: pd.Timestamp("1990") + pd.to_timedelta(rng.integers(0, 9999, n), "D"),
    }
    names = rng.choice(list(kinds), rng.integers(1, 6), replace=False).tolist()
    table = pd.DataFrame({name: kinds[name]() for name in names}).astype(object)
    table["class"] = rng.choice(["good", "bad"], n)
    table = table.mask(rng.random(table.shape) < rng.choice([0, 0.1, 0.4]))
    table.iloc[slice(*sorted(rng.integers(0, n + 1, 2))), -1] = None
    table = table.iloc[:, -1:] if seed % 20 == 0 else table.dropna(how="all")
    return table.reset_index(drop=True).infer_objects()


def like_r(table, sep, mark=".", corner=True, quote='""'):
    """The text of R's write.csv, write.csv2 or write.table."""

    def cell(value):
        if isinstance(value, str):
            return '"' + value.replace('"', quote) + '"'
        if pd.isna(value):
            return "NA"
        text = str(value).removesuffix(" 00:00:00").removesuffix(".0").replace(".", mark)
        return text.upper() if isinstance(value, bool) else text

    rows = [[str(i + 1), *row] for i, *row in table.astype(object).itertuples()]
    return "".join(sep.join(map(cell, row)) + "\n" for row in [[""] * corner + [*table], *rows])


def ours(table, **options):
    write_csv(table, file := io.BytesIO(), **options)
    return file.getvalue().decode()


WRITERS = {
    "pandas": lambda table: table.to_csv(index=False),
    "pandas with its index": lambda table: table.to_csv(),
    "pandas with tabs": lambda table: table.to_csv(index=False, sep="\t"),
    "pandas with semicolons": lambda table: table.to_csv(index=False, sep=";", decimal=","),
    "write.csv": lambda table: like_r(table, ","),
    "write.csv2": lambda table: like_r(table, ";", ","),
    "write.table": lambda table: like_r(table, " ", corner=False, quote='\\"'),
    "write_csv": ours,
    "write_csv with commas": lambda table: ours(table, decimal=","),
}


def comes_back(seed, writer):
    table = random_table(seed)
    back = read(WRITERS[writer](table), quiet=True)
    assert {name: values(back[name]) for name in back} == {n: values(table[n]) for n in table}


@pytest.mark.parametrize("writer", WRITERS)
def test_a_clean_table_comes_back_as_written(writer):
    for seed in range(list(WRITERS).index(writer), 72, len(WRITERS)):
        comes_back(seed, writer)


@pytest.mark.parametrize(
    "late", ["007", "?", "NA", "", "12 kg", "1,5", "1.234", str(2**60 + 1), "word"]
)
@pytest.mark.parametrize("fraction", ["", ".25"])
def test_an_odd_cell_counts_wherever_it_stands(late, fraction):
    """Long columns of plain numbers take a faster way, chosen on a sample of the rows."""

    def outcome(position):
        cells = [f"{i}{fraction}" for i in range(1000, 1600)]
        cells.insert(position, late)
        try:
            table = read("x;y\n" + ";k\n".join(cells) + ";k\n")
        except Doubt as doubt:
            return list(doubt.choices)
        return values(table["x"])[position], table["x"].dtype, len(table.attrs["notes"])

    assert outcome(2) == outcome(3)


def test_codes_stay_text_where_a_long_stretch_of_them_has_no_letters():
    table = read("code,n⏎A1,1⏎" + "007,2⏎" * 270_000)
    assert set(table["code"]) == {"A1", "007"}


@pytest.mark.parametrize(
    "text, rows",
    [
        ("educacion,hijos,edad⏎Básica,1,30⏎Superior,3,41⏎Media,2,⏎Media,0,25", 4),
        ("review,label⏎" + "".join(f"film {i},{'a' * (i < 100)}⏎" for i in range(200)), 200),
        ("film,a,b,c⏎Up,1,2,a⏎Her,2,3,a⏎Mission: Impossible,,,b", 3),
        ("test,a,b⏎HIV,380,86⏎HPV,240,67⏎TB,130,32⏎STD,200,101", 4),
        ("Python,R,SQL,hired⏎Python,,SQL,yes⏎,R,,no", 2),
        ("Python,R⏎Python,⏎,R⏎Python,R", 3),
        ("0,1,2⏎5.1,1.4,7⏎4.2,1.3,8", 2),
        ('film\tmark⏎"Great" film\t1⏎"Open\t2⏎x\t3⏎"So" so\t4', 4),
        ("a,b,c⏎more,more,⏎2,2,x⏎4,4,y⏎2,2,x⏎more,4,y⏎4,more,y", 6),
        ("a,b⏎-,-⏎+,y⏎+,w", 3),
        ('"Title"⏎"a","b"⏎"x",1⏎"z",2', 2),
        ("a b c⏎1  x⏎2 3 y", 2),
    ],
)
def test_a_row_below_the_header_is_a_case(text, rows):
    assert len(read(text)) == rows


def test_unlabelled_cases_are_no_footer():
    first = read("city,cls⏎Madrid,a⏎Vigo,b")
    assert len(read("city,cls⏎Madrid,⏎New York,⏎San Jose,", like=first)) == 3


SALES = "name,a,b⏎p,10,25⏎q,21,30⏎"


@pytest.mark.parametrize(
    "text, names",
    [
        (SALES + "r,32,71⏎Promedio,21,42", "pqr"),
        (SALES + "Subtotal,31,55⏎r,1,2⏎s,3,4⏎Subtotal,4,6⏎Total,35,61", "pqrs"),
        (SALES + "Subtotal,31,55⏎r,1,2⏎Subtotal,1,2⏎Grand total,32,57", "pqr"),
        (SALES + "Media,5,5⏎Total,36,60", ["p", "q", "Media"]),
    ],
)
def test_a_row_whose_figures_prove_it_a_summary_is_left_out(text, names):
    assert read(text)["name"].tolist() == list(names)


@pytest.mark.parametrize(
    "text, question, shapes",
    [
        ("name,a,b⏎p,1,2⏎q,2,3⏎r,3,7⏎Promedio,2,4", "Line 5", [(3, 3), (4, 3)]),
        (SALES + "r,100,1⏎Total,131,7", "Line 5", [(3, 3), (4, 3)]),
        (SALES + "Media,15.5,27.5⏎Desv. típica,7.8,3.5", "Line 5", [(2, 3), (3, 3)]),
        (SALES + ",,⏎Source: INE,,", "Line 5", [(2, 3), (3, 3)]),
        ("400.5,410.5,class⏎5.1,1.4,a⏎4.2,1.3,b", "Line 1", [(2, 3), (3, 3)]),
        ("precio,n⏎$12.990,1⏎$990,2", "'\\$12.990' is ambiguous", [(2, 2)] * 3),
        ('dens,x⏎1.517,"1,25"⏎1.521,"1,3"', "'1.517' is ambiguous", [(2, 2)] * 3),
        ('opts,dens⏎"1,2",1.517⏎"1,3",1.521', "'1,2' may be a number", [(2, 2)] * 2),
        ("opts;dens⏎1,2;1.517⏎1,3;1.521", "'1.517' is ambiguous", [(2, 2)] * 3),
    ],
)
def test_a_doubt_is_asked_and_each_choice_settles_it(text, question, shapes):
    with pytest.raises(Doubt, match=question) as asked:
        read(text)
    assert [read(text, **options).shape for options in asked.value.choices.values()] == shapes


def test_ticked_boxes_are_no_decimals_beside_points():
    table = read('opts,dens⏎"1,2",1.517⏎"1,3",1.52')
    assert table.to_dict("list") == {"opts": ["1,2", "1,3"], "dens": [1.517, 1.52]}


def test_two_digit_years_are_never_put_in_the_future_unasked():
    soon = date.today().year + 1
    births = f"born,n⏎15/3/{soon % 100},1⏎21/7/{(soon + 20) % 100},2"
    with pytest.raises(Doubt, match="century") as asked:
        read(births)
    ways = list(asked.value.choices.values())
    years = [read(births, **way)["born"].dt.year.tolist() for way in ways[:2]]
    assert years == [[soon - 100, soon - 80], [soon, soon + 20]]


@pytest.mark.parametrize(
    "text, encoding",
    [
        ("año;edad;clase⏎1;20;sí⏎2;30;no", "cp1252"),
        ("turno;beca⏎mañana;Sí⏎tarde;No", "cp1252"),
        ("niebo;wilgotność⏎słońce;średnia⏎śnieg;wiejąca", "iso8859-2"),
        ("niebo;wilgotność⏎słońce;średnia⏎śnieg;wiejąca", "cp1250"),
        ("hava;sıcaklık⏎güneşli;hayır⏎yağmurlu;ılık", "cp1254"),
    ],
)
def test_the_letters_are_right_or_asked(text, encoding):
    try:
        table = read(text, encoding)
    except Doubt as doubt:
        (right,) = (
            way for words, way in doubt.choices.items() if words.split()[0].strip(",") in text
        )
        table = read(text, encoding, **right)
    assert_frame_equal(table, read(text))


@pytest.mark.parametrize(
    "first, options, second, expected",
    [
        ("x;y⏎12.990;a⏎990;b", {"decimal": ","}, "x;y⏎12.990;a", 12990),
        ("x;y⏎12.990,5;a⏎990;b", {}, "x⏎12.990", 12990),
        ("x;y⏎12.990,5;a⏎990;b", {}, "x,y⏎12.990,a⏎0.5,b", 12.99),
        ("x;y⏎01/02/2024;a", {"dayfirst": True}, "x;y⏎03/04/2024;a", pd.Timestamp("2024-04-03")),
        ("x;y⏎01/31/2024;a", {}, "x;y⏎03/04/2024;a", pd.Timestamp("2024-03-04")),
        ("x;y⏎24/01/15;a", {"yearfirst": True}, "x;y⏎23/04/05;a", pd.Timestamp("2023-04-05")),
        ("x;y⏎31/1/90;a", {"last_year": 2099}, "x;y⏎3/4/80;a", pd.Timestamp("2080-04-03")),
        ("x:y⏎1:a⏎2:b", {"sep": ":"}, "x:y⏎3:a", 3),
        ("x;y⏎old;new⏎a;b", {"skip": [2]}, "x;y⏎old;new⏎a;b", "a"),
        ("x;y⏎old;new⏎a;b", {"skip": [2]}, "x;y⏎c;d⏎a;b", "c"),
        ("x;y⏎5;a", {"text": ["x"]}, "x;y⏎6;a", "6"),
        ("x;y⏎5;a⏎-999;b", {"missing": ["-999"]}, "x;y⏎-999,0;a", None),
        ("a;b⏎c;d", {"header": False}, "e;f⏎g;h", "e"),
    ],
)
def test_like_carries_every_setting(first, options, second, expected):
    assert values(read(second, like=read(first, **options)).iloc[:, 0])[0] == expected


def test_like_carries_the_encoding_unless_the_bytes_prove_another():
    first = read("turno;n⏎mañana;1⏎tarde;2", "cp1252", encoding="cp1252")
    for encoding in ("cp1252", "utf-8", "utf-16"):
        assert read("turno;n⏎mañana;3", encoding, like=first)["turno"][0] == "mañana"


def test_a_second_file_without_names_may_lack_the_class():
    first = read("sun,20,no⏎rain,12,yes⏎sun,25,no⏎rain,10,yes", name="a.data")
    new = read("sun,22⏎rain,11", name="a.test", like=first)
    assert new.to_dict("list") == {"x1": ["sun", "rain"], "x2": [22, 11]}


@pytest.mark.parametrize(
    "text", ["sky\tgo⏎d\td⏎\tclass⏎sun\tyes⏎rain\tno", "size\tkind⏎c\td⏎\tclass⏎0.5\ta⏎1.5\tb"]
)
def test_the_types_and_roles_of_an_orange_file_are_no_cases(text):
    assert read(text).shape == (2, 2)


@pytest.mark.parametrize("header", [None, True])
def test_one_column_from_r(header):
    assert read('"","hours"⏎"1",3⏎"2",5', header=header).to_dict("list") == {"hours": [3, 5]}


def counted(start, n, others="a,b"):
    return f"day,{others}⏎" + "".join(f"{start + i},{others.upper()}⏎" for i in range(n))


def test_a_first_column_that_counts_the_rows_is_the_index():
    assert [read(counted(start, 10)).index.name for start in (0, 1, 2)] == ["day", "day", None]
    assert "day" in read(counted(1, 9)) and "day" in read(counted(1, 10, "a"))
    assert "day" in read(counted(1, 10), text=["day"])
    assert read(counted(11, 2), like=read(counted(1, 10))).index.tolist() == [11, 12]
    assert "day" in read(counted(1, 10), like=read(counted(1, 9)))


@pytest.mark.parametrize(
    "text, notice",
    [
        ("x,y⏎None,a⏎1,b⏎2,c⏎None,d", "Read 2 cells as missing: 'None' in x"),
        ("A title⏎⏎" + SALES, "Left out 1 row as a title (line 1): A title"),
        (SALES + "Total,31,55", "Left out 1 row as sums or means of the rows above (line 4)"),
        (SALES + "Total,7,7", "Kept line 4, 'Total'"),
        (SALES + ",,⏎,,⏎r,1,2", "Left out 2 rows as empty (lines 4, 5)"),
        (SALES + SALES, "Left out 1 row as the header again (line 4)"),
        ("x,y⏎25%,a⏎50%,b", "read '25%' as 0.25, and so on, in 2 cells"),
        ("x,y⏎yes,a⏎yes,a⏎YES,b⏎no,c", "respelt 'YES' as 'yes' in 1 cell"),
        (counted(1, 10), "'day' only labels the rows"),
    ],
)
def test_what_is_left_out_or_changed_is_seen_each_time(text, notice, capsys):
    for _ in range(2):
        read(text)
        assert notice in capsys.readouterr().err
    assert notice in "".join(read(text, quiet=True).attrs["notes"])
    assert capsys.readouterr() == ("", "")


def test_a_clean_file_is_read_in_silence(capsys):
    read(SALES + '"two⏎⏎lines",,1.5⏎s,1,2')
    assert capsys.readouterr() == ("", "")


@pytest.mark.slow
@pytest.mark.parametrize("writer", WRITERS)
def test_a_clean_table_comes_back_on_many_more_seeds(writer):
    for seed in range(100, 160):
        comes_back(seed, writer)
