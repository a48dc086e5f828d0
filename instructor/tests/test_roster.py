"""The class list, as Moodle and Canvas export it. The layouts follow their source code."""

import pytest

from instructor import Problem
from instructor.classroom import Classroom
from instructor.roster import Student, read_students

CANVAS = f"""\
Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (77),Current Score,Final Score
,,,,,Manual Posting,,
    Points Possible,,,,,20.00,(read only),(read only)
"Muñoz, Ana",48211,00417,amunoz,A,17.50,87.50,87.50
"Salas, Iker",48212,318045127,isalas,A and B,,,0.00
"Student, Test",48299,,{"3fa9" * 10},A,,,0.00
"""
ANA_AND_IKER = [Student("00417", "Ana Muñoz"), Student("318045127", "Iker Salas")]


@pytest.fixture
def read(tmp_path):
    def students(text):
        (tmp_path / "students.csv").write_text(text, encoding="utf-8")
        return read_students(tmp_path / "students.csv")

    return students


@pytest.mark.parametrize("text", [CANVAS, "\ufeff" + CANVAS.replace(",", ";").replace("; ", ", ")])
def test_canvas_s_gradebook_without_its_other_rows(read, text):
    assert read(text) == [
        Student("00417", "Muñoz, Ana", "48211"),
        Student("318045127", "Salas, Iker", "48212"),
    ]


def test_canvas_with_no_right_to_see_sis_ids_and_with_two_names(read):
    text = "LastName,FirstName,ID,SIS Login ID,Section\n    Points Possible,,,,\nGil,Eva,5,eg,A\n"
    assert read(text) == [Student("eg", "Eva Gil", "5")]


@pytest.mark.parametrize(
    "heading",
    [
        '\ufeff"First name","Last name","ID number","Email address",Groups',
        '"First name",Surname,"ID number","Email address","Assignment: Homework 1 (Real)"',
        'Nombre,Apellido(s),"Número de ID","Dirección de correo",Grupos',
    ],
)
def test_moodle_s_participants_and_grades(read, heading):
    rows = "\nAna,Muñoz,00417,a@example.org,-\nIker,Salas,318045127,i@example.org,\n"
    assert read(heading + rows) == ANA_AND_IKER


def test_a_row_with_no_id_number_has_its_address_and_changes_no_other(read, capsys):
    text = "First name,Last name,ID number,Email address\nA,B,7,a@example.org\nC,D,,c@example.org\n"
    assert [student.id for student in read(text)] == ["7", "c@example.org"]
    assert "Line 3: C D has none" in capsys.readouterr().out


def test_a_column_headed_id_is_the_only_one_that_counts(read):
    with pytest.raises(Problem, match="line 3, the row of 'Bo' has no id"):
        read("id,name,Email address\n1,Ana,a@example.org\n,Bo,b@example.org\n")


def test_names_that_cannot_be_found_are_refused_unless_there_are_marks(read, tmp_path, capsys):
    with pytest.raises(Problem, match=r"under Vorname, Nachname\. Head their column name"):
        read("Vorname,Nachname,id\nAda,Quill,123\n")
    (tmp_path / "runs").mkdir()
    assert Classroom(tmp_path).students == [Student("123")]
    assert "Head their column name" in capsys.readouterr().out
    for heading in "name,surname,id", "Nombre,Apellidos,Número de ID":
        assert read(f"{heading}\nAda,Quill,123\n") == [Student("123", "Ada Quill")]


def test_a_canvas_row_with_a_login_is_a_student(read):
    assert read("Student,ID,SIS Login ID\nEva Gil,,eg\n") == [Student("eg", "Eva Gil")]


def test_a_folder_tells_two_ids_apart_and_changes_no_tables(read):
    with pytest.raises(Problem, match="add a column headed folder"):
        read("id\nada.q@x.example\nad.aq@x.example\n")
    one, two = read("id,folder\nada.q@x.example,\nad.aq@x.example,second\n")
    assert one.key == one.plain == two.plain == "adaqxexample" and two.key == "second"


def test_unknown_headings_are_not_guessed(read):
    with pytest.raises(Problem, match="rename the column"):
        read("Vorname,Nachname,ID-Nummer\nEva,Gil,5\n")
