"""Whose a file is, under the names that Moodle, Canvas, Blackboard and people give it."""

from pathlib import Path

import pytest
from pupils import save, submission

from instructor.owners import identify
from instructor.roster import Student

CLASS = [
    Student("00123", "Ana Ruiz"),
    Student("S77", "Ana Ruiz Soto"),
    Student("2", "Łukasz Wójcik"),
    Student("1", "Li Wei"),
    Student("lw9", "Li Wei"),
    Student("j.smith"),
    Student("mo", "Olmedo, Marta"),
    Student("i_salas", "Iker Salas"),
    Student("48211", "Teo Vidal", platform="Teodoro Vidal"),
    Student("p1", "Eva Gil Paz"),
    Student("p2", "Eva Paz Gil"),
    Student("w", "王小明"),
]
BLACKBOARD = "attempt_2026-01-02-10-01-02"


@pytest.mark.parametrize(
    ("name", "ids"),
    [
        ("123.ipynb", ["00123"]),
        ("hw2_s77 (1).ipynb", ["S77"]),
        ("Homework 2/00123/Untitled.ipynb", ["00123"]),
        ("Salas Iker.ipynb", ["i_salas"]),
        ("hw2_123_2027_final.ipynb", ["00123"]),
        ("hw2 Ana Ruiz Soto.ipynb", ["S77"]),
        ("hw2.ipynb", []),
        ("s777_1234.ipynb", []),
        ("Ana Ruiz_5512_assignsubmission_file_/hw2.ipynb", ["00123"]),
        ("Ana Ruiz_5512_assignsubmission_file_/s77.ipynb", ["00123"]),
        ("Ana Ruiz_2_assignsubmission_file_olmedomarta_1_2_a.ipynb", ["00123"]),
        ("Ana Ruiz Soto_657703_assignsubmission_file/Tarea2_AnaRuiz.ipynb", ["S77"]),
        ("course/Salas Iker_55122_assignsubmission_file/hw2.ipynb", ["i_salas"]),
        ("Gil Paz Eva_7_assignsubmission_file/hw2.ipynb", ["p1"]),
        ("小明 王_7_assignsubmission_file/hw2.ipynb", ["w"]),
        ("Teodoro Vidal_7_assignsubmission_file/hw2.ipynb", ["48211"]),
        ("Li Wei_5514_assignsubmission_file_/lw9.ipynb", ["lw9"]),
        ("Li Wei_1_assignsubmission_file_/hw2.ipynb", ["1", "lw9"]),
        ("Jo Smith_9_assignsubmission_file/hw2_jsmith.ipynb", ["j.smith"]),
        ("Iker J. Salas_9_assignsubmission_file/i_salas.ipynb", ["i_salas"]),
        ("S77 Ana Ruiz Soto_9_assignsubmission_file/hw2.ipynb", ["S77"]),
        ("Not Listed_9_assignsubmission_file/i_salas.ipynb", []),
        ("Ana Ruiz Paz_9_assignsubmission_file/Ana Ruiz.ipynb", []),
        ("lukaszwojcik_8812_99120_hw2.ipynb", ["2"]),
        ("wójcikłukasz_8812_99120_hw2.ipynb", ["2"]),
        ("olmedomarta_48211_9912034_hw2.ipynb", ["mo"]),
        ("olmedomarta_LATE_48211_9912034_hw2.ipynb", ["mo"]),
        ("ruizsotoana_3143_207793_Tarea2_AnaRuiz.ipynb", ["S77"]),
        (f"ruizsotoana_3143_207793_x_mo_{BLACKBOARD}_a.ipynb", ["S77"]),
        (f"listednot_3143_207793_x_mo_{BLACKBOARD}_a.ipynb", []),
        ("listednot_123_207793_AnaRuiz.ipynb", []),
        (f"Homework 2_J.Smith_{BLACKBOARD}_hw2.ipynb", ["j.smith"]),
        (f"Tarea_2_2027_i_salas_{BLACKBOARD}_Ana Ruiz.ipynb", ["i_salas"]),
        ("Tarea 1_s77_intento_2026-01-02-10-01-02_123.ipynb", ["S77"]),
    ],
)
def test_owners(tmp_path, name, ids):
    assert [student.id for student in identify(tmp_path, Path(name), "hw2", CLASS)[1]] == ids


@pytest.mark.parametrize(
    ("name", "typed", "ids"),
    [
        ("Li Wei_55_assignsubmission_file/hw2.ipynb", "lw9", ["lw9"]),
        ("liwei_56_901_hw2.ipynb", "1", ["1"]),
        ("Li Wei.ipynb", "1", ["1"]),
        ("Li Wei.ipynb", "mo", ["1", "lw9"]),
        ("Marta Olmedo and Iker Salas.ipynb", "mo", ["mo", "i_salas"]),
    ],
)
def test_the_notebook_s_id_settles_between_namesakes_only(tmp_path, name, typed, ids):
    save(submission("hw2", typed), tmp_path / name)
    assert [student.id for student in identify(tmp_path, Path(name), "hw2", CLASS)[1]] == ids


def test_a_blackboard_receipt_says_whose_a_username_is(tmp_path):
    (tmp_path / f"hw_1_27_ana.ruiz_{BLACKBOARD}.txt").write_text(
        "Name: Ana Ruiz Soto (ana.ruiz)\n", encoding="utf-8"
    )
    name = Path(f"hw_1_27_ana.ruiz_{BLACKBOARD}_hw2.ipynb")
    assert identify(tmp_path, name, "hw2", CLASS)[1] == [CLASS[1]]


@pytest.mark.parametrize(
    ("who", "typed", "ids"),
    [
        ("Iker Salas Mora", "i_salas", ["i_salas"]),
        ("Iker Salas Mora", "mo", []),
        ("Not Listed", "i_salas", []),
        ("Ana Ruiz Soto Paz", "123", []),
    ],
)
def test_the_notebook_s_id_confirms_the_only_similar_name(tmp_path, who, typed, ids):
    name = Path(f"{who}_9_assignsubmission_file/hw2.ipynb")
    save(submission("hw2", typed), tmp_path / name)
    assert [student.id for student in identify(tmp_path, name, "hw2", CLASS)[1]] == ids
