"""A student's own file: read with questions, and saved with new columns."""

from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from lesson_text import cells

import trees
from trees.explore.reading import OwnFile
from trees.explore.uploading import keep
from trees_course.lesson10 import forget


@pytest.fixture
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def press(file, label):
    (button,) = (b for b in file.widget.children[1].children if b.description == label)
    button.click()


def test_buttons_settle_each_question_and_are_remembered(in_a_new_folder):
    Path("a.csv").write_text("price;<b>\n12.990;01/02/2024\n990;03/04/2024\n")
    own = OwnFile("a.csv")
    with pytest.raises(ValueError, match="Answer the question on a.csv"):
        _ = own.table
    press(own, "12 thousand and 990")
    assert "&lt;b&gt;" in own.html()
    press(own, "day first")
    assert own.table.iloc[0].tolist() == [12990, pd.Timestamp("2024-02-01")]
    assert "<th>&lt;b&gt;</th>" in own.html()
    pd.testing.assert_frame_equal(OwnFile("a.csv").table, own.table)
    press(own, "Forget my answers")
    assert "ambiguous" in OwnFile("a.csv").html()


def test_predictions_come_back_in_the_form_of_their_file(in_a_new_folder):
    lines = ["id;edad;turno;pago;día", "00401;18-25;mañana;12.990;31/01/2024", "7;?;TARDE;1;"]
    Path("old.csv").write_text("\n".join(lines).replace("TARDE", "tarde"), "cp1252")
    Path("new.csv").write_text("\n".join(lines), "cp1252")
    new = OwnFile("new.csv", like=OwnFile("old.csv", encoding="cp1252", decimal=","))
    path = new.save_with(pd.DataFrame({"predicted": ["sí", "=no"], "p": [0.25, 1.0]}))
    added = [";predicted;p", ";sí;0,25", ";'=no;1"]
    assert Path(path).read_text("cp1252").splitlines() == list(map(str.__add__, lines, added))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "Loans\r\n\r\ny;x\r\na; 1500,50 \r\n\r\nb;2000\r\nTotal;3500,5",
            "Loans\r\n\r\ny;x;predicted\r\na; 1500,50 ;p\r\n\r\nb;2000;q\r\nTotal;3500,5;",
        ),
        ('x,predicted\n1,"a\nb"\n2,c', 'x,predicted,predicted_2\n1,"a\nb",p\n2,c,q'),
        ('"x" "y"\n"1" 5 "a"\n"2" 6 "b"\n', '"x" "y" predicted\n"1" 5 "a" p\n"2" 6 "b" q\n'),
        ("x,y\n1,5\nx,y\n2,6", "x,y,predicted\n1,5,p\nx,y,predicted\n2,6,q"),
        ("\ufeffsep=;\n1;a\n2;a\n", "\ufeffsep=;\n1;a;p\n2;a;q\n"),
        ("x,y\n7,5,\n9,6,\n", "x,y,,predicted\n7,5,,p\n9,6,,q\n"),
        ('"x,y,z"\n"1,a,b"\n"2,a,c"\n', "x,y,z,predicted\n1,a,b,p\n2,a,c,q\n"),
    ],
)
def test_a_text_file_comes_back_as_it_was(in_a_new_folder, before, after):
    Path("a.csv").write_bytes(before.encode())
    path = OwnFile("a.csv").save_with(pd.DataFrame({"predicted": ["p", "q"]}))
    assert Path(path).read_bytes() == after.encode()


def test_a_workbook_comes_back_as_it_was(in_a_new_folder):
    book = openpyxl.Workbook()
    book.active.title = "Casos"
    for row in [["Title"], [], ["age", "paid"], [20, 0.25], ["?", 0.5]]:
        book.active.append(row)
    book.active["B4"].number_format = "0%"
    book.create_sheet("Notes")["A1"] = "a note"
    book.save("a.xlsx")
    new = pd.DataFrame({"predicted": ["=1+1", "<a&b>"], "p": [0.5, 1], "sure": [False, True]})
    path = OwnFile("a.xlsx").save_with(new)
    book = openpyxl.load_workbook(path)
    assert book.sheetnames == ["Casos", "Notes"] and book["Casos"]["B4"].number_format == "0%"
    assert book["Casos"]["A1"].value == "Title" and book["Casos"]["C4"].data_type == "s"
    assert [cell.value for cell in book["Casos"][5]] == ["?", 0.5, "<a&b>", 1, True]
    pd.testing.assert_frame_equal(trees.read_table(path)[list(new)], new)


@pytest.mark.parametrize(("no", "yes"), [("FALSO", "VERDADERO"), ("0", "1")])
def test_classes_are_written_as_the_first_file_has_them(in_a_new_folder, no, yes):
    Path("a.csv").write_text("x;y\n" + f"1;{no}\n2;{yes}\n" * 3 + "3;\n")
    Path("b.csv").write_text("x;k\n2;a\n")
    own = OwnFile("a.csv")
    tree, new = trees.grow(own.table[:6][["x"]], own.table["y"][:6]), OwnFile("b.csv", like=own)
    saved = Path(new.save_with(new.predict(tree))).read_text()
    assert saved == f"x;k;predicted;p({no});p({yes})\n2;a;{yes};0;1\n"
    pd.DataFrame({"x": [2], "k": ["a"]}).to_excel("b.xlsx", index=False)
    new = OwnFile("b.xlsx", like=own)
    assert str(openpyxl.load_workbook(new.save_with(new.predict(tree))).active["C2"].value) == yes


def test_predictions_are_never_saved_under_another_file_s_name(in_a_new_folder):
    X, y = trees.datasets.weather()
    X.to_csv("a.csv", index=False)
    X.drop(columns="outlook").to_csv("b.csv", index=False)
    first = OwnFile("a.csv")
    predictions, second = first.predict(trees.id3(X, y)), OwnFile("b.csv", like=first)
    assert "lacks 'outlook'" in second.lines()[1]
    with pytest.raises(ValueError, match="not the cases of b.csv"):
        second.save_with(predictions)
    assert not Path("results").exists()


def test_a_chosen_encoding_holds_for_later_files_until_it_is_forgotten(in_a_new_folder):
    for name, word in ("a", "mañana"), ("b", "señal"):
        Path(f"{name}.csv").write_text(f"k;n\n{word};1\nx;2\n", "cp1252", newline="\n")
    Path("c.csv").write_text("k;n\nniño;1\n", "utf-8")
    press(OwnFile("a.csv"), "mañana (cp1252)")
    assert [OwnFile(name).table["k"][0] for name in ("b.csv", "c.csv")] == ["señal", "niño"]
    press(later := OwnFile("b.csv"), "Forget my answers")
    assert "Which spelling" in later.lines()[0]


def test_a_wrong_name_is_answered_with_those_of_the_uploaded_files(in_a_new_folder):
    keep(b"x", "train.csv", Path("uploads"))
    with pytest.raises(ValueError, match=r"no file 'train.csv'.*\['uploads/train.csv'\]"):
        OwnFile("train.csv")


def test_a_column_that_numbers_the_rows_may_be_named_in_leave_out(in_a_new_folder):
    pd.DataFrame({"id": range(1, 13), "x": 0.5, "y": ["a", "b"] * 6}).to_csv("a.csv", index=False)
    (code,) = (text for c in cells(10) if "labelled =" in (text := "".join(c["source"])))
    scope = {"table": OwnFile("a.csv").table, "CLASS": "y", "LEAVE_OUT": ["id"], "forget": forget}
    exec(code, scope)
    assert list(scope["X"]) == ["x"]
    with pytest.raises(AssertionError, match="'X'.*'x'"):
        exec(code, scope | {"LEAVE_OUT": ["X"]})


def test_saving_never_replaces_the_file_that_was_learned_from(in_a_new_folder):
    for name in ("a.csv", "a_predictions.csv"):
        Path(name).write_text("x,y\n1,a\n")
    new = OwnFile("a.csv", like=OwnFile("a_predictions.csv"))
    with pytest.raises(ValueError, match="that you learned from"):
        new.save_with(pd.DataFrame({"predicted": ["a"]}), folder=".")
