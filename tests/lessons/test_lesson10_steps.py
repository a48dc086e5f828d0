"""In lesson 10, no download outlives a failed step, even if the student goes on past the error."""

from contextlib import suppress
from pathlib import Path

import nbformat
import pytest
from lesson_text import cells
from nbclient import NotebookClient

import trees

CODE = ["".join(cell["source"]) for cell in cells(10) if cell["cell_type"] == "code"]
IMPORTS = "\n".join(
    line for code in CODE[:2] for line in code.splitlines() if line.startswith(("import", "from"))
)
STEPS = [
    code.replace("= LOANS", '= "old.csv"').replace("= APPLICATIONS", '= "new.csv"')
    for code in CODE
    if code.startswith("forget(")
]
MISTAKES = {
    "a missing file": ('"old.csv"', '"absent.csv"'),
    "a damaged file": ('"old.csv"', '"damaged.xlsx"'),
    "a file with an open question": ('"old.csv"', '"unclear.csv"'),
    "a missing new file": ('"new.csv"', '"absent.csv"'),
    "a damaged new file": ('"new.csv"', '"damaged.xlsx"'),
    "a new file of other columns": ('"new.csv"', '"other.csv"'),
    "a class with no quotes": ('"outcome"', "outcome"),
    "a misspelt class": ('"outcome"', '"result"'),
    "a misspelt column": ("LEAVE_OUT = []", 'LEAVE_OUT = ["z"]'),
    "too few folds": ("make_folds(y, 4)", "make_folds(y, 0)"),
    "a wrong option": ("5, None", '"five", None'),
    "a misspelt model": ("predict(tree)", "predict(tre)"),
}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("old.csv").write_text("x,outcome\n" + "1,a\n5,b\n" * 6)
    Path("new.csv").write_text("x,y\n1,2\n5,2\n")
    Path("other.csv").write_text("u,v\n1,2\n5,2\n")
    Path("unclear.csv").write_text("x;outcome\n12.990;a\n990;b\n")
    Path("damaged.xlsx").write_bytes(b"PK\x03\x04broken")


def go_on_past_errors(steps, variables):
    for code in steps:
        with suppress(Exception):
            exec(code, variables)


@pytest.mark.parametrize(
    "mistake",
    [
        pytest.param(mistake, id=name, marks=[pytest.mark.slow] if k else [])
        for k, (name, mistake) in enumerate(MISTAKES.items())
    ],
)
def test_a_failed_step_withdraws_the_links_and_nothing_is_saved_until_it_is_mended(mistake):
    variables = {}
    go_on_past_errors([IMPORTS, *STEPS], variables)
    links, saved = variables["download"].links, Path(variables["saved"])
    assert "href" in links.value
    saved.unlink()
    first = next(k for k, code in enumerate(STEPS) if mistake[0] in code)
    go_on_past_errors([code.replace(*mistake) for code in STEPS[first:]], variables)
    assert "href" not in links.value and "download" not in variables
    assert list(Path("results").glob("*_predictions*")) == []
    go_on_past_errors(STEPS[first:], variables)
    assert trees.read_table(saved, quiet=True)["predicted"].tolist() == ["a", "b"]


@pytest.mark.slow
def test_a_cell_that_python_cannot_read_is_a_failed_step_too():
    windows = STEPS[0].replace('"old.csv"', r'"C:\Users\old.csv"')
    sources = [IMPORTS, *STEPS, windows, STEPS[-1]]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    NotebookClient(notebook, allow_errors=True).execute()
    errors = [o.ename for cell in notebook.cells for o in cell.outputs if o.output_type == "error"]
    assert errors == ["SyntaxError", "NameError"]
