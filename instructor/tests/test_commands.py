"""Release, collect, autograde, feedback and marks, through the command line and the sandbox."""

import json
import re
import shutil
import socket
import subprocess
import sys
from copy import deepcopy

import nbformat
import pytest
from courses import Course, changed, copied_from, with_cell
from nbformat.v4 import new_code_cell
from pupils import cell, handout, master, role, save, submission
from traitlets.config.loader import PyFileConfigLoader

import trees
from instructor import HANDOUTS, MASTERS, homeworks, releasing, running, sandbox
from instructor.__main__ import main
from instructor.student_copy.online import first_cells

pytestmark = pytest.mark.slow

TIMEOUT = 15  # seconds: room for a cell on a busy machine
UNRULY = ["looper", "printer", "crasher", "quitter", "asker", "noisy", "Untitled"]


def from_colab(notebook):
    """The handout of the students' copy as Colab saves it: format 4.0, with ids of its own."""
    notebook.cells[:0] = first_cells("ana/trees", "notebooks/homework/hw2.ipynb")
    notebook.update(nbformat_minor=0, metadata={"colab": {"provenance": []}})
    for number, each in enumerate(notebook.cells):
        each.metadata = {"id": f"x7Kq{number}", "colab": {"base_uri": "https://localhost:8080/"}}
        del each["id"]
    return notebook


def hand_ins():
    edited = submission("hw2", "edited", "1")
    cell(edited, "hw2-2").source = "pass"
    cell(edited, "hw2-3").metadata.tags = ["skip-execution"]
    cell(edited, "hw2-4").metadata.nbgrader.update(points=100, solution=True)
    cell(edited, "hw2-5").cell_type = "raw"
    cell(edited, "hw2-setup").source = "hw = None"

    untidy = submission("hw2", "untidy", written=True)
    untidy.cells = [c for c in untidy.cells if role(c) != "test" and c.id != "hw2-setup"]
    moved = cell(untidy, "hw2-3-answer")
    moved.id, moved.metadata = "new", {}
    untidy.cells += [deepcopy(cell(handout("hw2"), name)) for name in ("hw2-1-answer", "hw2-6")]

    noisy = submission("hw2", "noisy")
    answer = cell(noisy, "hw2-4-answer")
    spy = "import sys; print('spied' + 'on', labels, file=sys.stderr); display(0)\n    "
    answer.source = answer.source.replace("from math", spy + "from math")
    noisy.cells += [new_code_cell("print(In)"), new_code_cell("raise ValueError(In)")]
    noisy.cells += [new_code_cell("%%html\n<script>go()</script><p onclick='go()'>Hi</p>")]

    pasted = submission("hw2", "pasted", "1235")
    copy = deepcopy(cell(pasted, "hw2-1-answer"))
    copy.source = cell(submission("hw2", ""), "hw2-4-answer").source
    pasted.cells.insert(pasted.cells.index(cell(pasted, "hw2-4")), copy)

    renamed = submission("hw2", "renamed")  # right under another name, in a check of their own
    answer = cell(renamed, "hw2-5-answer")
    answer.source = answer.source.replace("def best_threshold", "def mine")
    cell(renamed, "hw2-3-answer").source += '\nhw.check("2.3", ratios)\nratios = None'
    renamed.cells.insert(-2, new_code_cell('hw.check("2.5", mine)'))

    bare = submission("hw2", "bare")
    for each in bare.cells:
        each.metadata = {}
        del each["id"]

    slipped = submission("hw2", "slipped")
    cell(slipped, "hw2-2-answer").source += "\nnext_node['cases'] = [1]"

    breaker = submission("hw2", "breaker", "45")
    breaker.cells.insert(3, new_code_cell("del hw.X"))

    loop = """def best_threshold(values, labels):
    import time
    while True:
        try:
            time.sleep(1)
        except BaseException:
            pass"""
    return {
        "hw2_José Núñez": submission("hw2", "jose nunez", written=True),
        "7": changed("", "hw2-id", "STUDENT_ID = 007"),
        "blank": handout("hw2"),
        "half": submission("hw2", "half", "123"),
        "copier": copied_from("half"),
        "looper": changed("looper", "hw2-5-answer", loop),
        "printer": with_cell("printer", "while True:\n    print('again' * 20)"),
        "crasher": with_cell("crasher", "import os\nos._exit(1)"),
        "quitter": with_cell("quitter", "exit()"),
        "asker": with_cell("asker", "input()"),
        "pasted": pasted,
        "renamed": renamed,
        "bare": bare,
        "colab": from_colab(submission("hw2", "colab", written=True)),
        "slipped": slipped,
        "breaker": breaker,
        "edited": edited,
        "untidy": untidy,
        "noisy": noisy,
        "muddled": submission("hw3", "muddled"),
        "Untitled": submission("hw2", "nameless"),
    }


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    notebooks = hand_ins()
    ids = ["José Núñez", "007", *list(notebooks)[2:-1], "corrupt", "nameless", "=1+2"]
    course = Course(tmp_path_factory.mktemp("flow"), "hw2", ids, sandbox=True)
    path = save(submission("hw2", "corrupt"), course.folder / "download" / "corrupt.ipynb")
    path.write_bytes(path.read_bytes()[:3000])
    course.hand_in({name: notebooks[name] for name in UNRULY}, "--timeout", TIMEOUT)
    course.sandbox = False
    course.table = course.hand_in(notebooks)
    course("feedback")
    return course


@pytest.mark.parametrize(
    ("student", "status", "automatic", "note"),
    [
        ("José Núñez", "written pending", 16, "The same written answer as"),
        ("007", "marked", 16, ""),
        ("blank", "marked", 0, "has a blank id"),
        ("half", "marked", 8, ""),
        ("copier", "marked", 9.71, "would be 16 on the typed id. It is a classmate's."),
        ("looper", "marked", 11, "hw2-5 was stopped. It did not finish"),
        ("printer", "marked", 16, "printed too much"),
        ("crasher", "marked", 16, "kernel died"),
        ("quitter", "marked", 16, "kernel died"),
        ("asker", "marked", 16, ""),
        ("pasted", "marked", 16, "Copied cells"),
        ("renamed", "marked", 16, ""),
        ("bare", "marked", 16, ""),
        ("colab", "written pending", 16, "The same written answer as"),
        ("slipped", "marked", 15.57, ""),
        ("breaker", "marked", 8, "The student's changes made the cell hw2-table fail."),
        ("edited", "marked", 3, "were restored"),
        ("untidy", "written pending", 16, "Deleted cells were put back"),
        ("noisy", "written pending", 16, ""),
    ],
)
def test_each_submission_gets_its_mark(course, student, status, automatic, note):
    row = course.table.loc[student]
    assert (row["status"], row["automatic"], row["out_of"]) == (status, automatic, 20)
    assert note in row["notes"] if note else not row["notes"]
    if status == "marked":
        assert (row["written"], row["total"]) == (0, automatic)
    else:
        assert row[["written", "total", "hw2-6"]].isna().all()


@pytest.mark.parametrize(
    ("student", "status", "note"),
    [
        ("corrupt", "not marked", "is damaged"),
        ("muddled", "not marked", "none of this homework's cells"),
        ("nameless", "not handed in", ""),
        ("'=1+2", "not handed in", ""),
    ],
)
def test_the_others_get_a_reason_and_no_zero(course, student, status, note):
    row = course.table.loc[student]
    assert row["status"] == status and note in row["notes"]
    assert row[["total", "automatic", "written"]].isna().all()


def test_a_file_with_no_owner_is_reported_and_has_no_row(course, capsys):
    assert course.marks().index.notna().all()
    assert "No owner: 001/Untitled.ipynb" in capsys.readouterr().out


def test_every_file_is_kept_as_it_came(course):
    for path in (course.folder / "download").iterdir():
        (kept,) = course.root.glob(f"received/hw2/00[12]/{path.name}")
        assert kept.read_bytes() == path.read_bytes()


def test_feedback_has_verdicts_and_no_secret(course):
    pages = {path.name: course.page(path.name) for path in (course.root / "feedback").iterdir()}
    assert len(pages) == course.table["automatic"].count()
    texts = {key: re.sub(r"<[^>]*>", "", page) for key, page in pages.items()}
    seeds = re.findall(r"seed=(\d+)", json.dumps(master("hw2")))
    for key, text in texts.items():
        assert not re.search(rf"HIDDEN|\.require\(|spiedon|seed=({'|'.join(seeds)})", text), key
    assert "gain_of" not in texts["blank"] and "Exclusive or" not in texts["blank"]
    assert "Score: 8.0 / 20.0" in texts["half"] and "Task 2.4. No answer." in texts["half"]
    assert "Look again at" in texts["copier"] and "holds the id half" in texts["copier"]
    assert "did not finish" in texts["looper"]
    assert "Not marked yet" in texts["josenunez"]


def test_no_script_reaches_the_marker(course):
    notebook = nbformat.read(course.root / "autograded/noisy/hw2/hw2.ipynb", as_version=4)
    html = notebook.cells[-1].outputs[0].data["text/html"].strip()
    assert html == "&lt;script>go()&lt;/script><p>Hi</p>"


def test_manual_marks_outlast_reruns_and_resubmissions(tmp_path, capsys):
    course = Course(tmp_path, "hw2", ["ana"])
    course.hand_in({"ana": submission("hw2", "ana", "1", written=True)})
    course.give("ana", 3)
    capsys.readouterr()
    course("release", "--to", tmp_path / "handouts")
    course("autograde")
    assert "Ran" not in capsys.readouterr().out
    course("autograde", "--again")
    assert course.marks().loc["ana", ["status", "total"]].tolist() == ["marked", 6]

    better = submission("hw2", "ana", written=True)
    save(better, tmp_path / "download" / "ana.ipynb")
    course("collect", tmp_path / "download")
    assert course.marks().loc["ana", "notes"].startswith("Run autograde.")
    assert course.hand_in({}).loc["ana", ["status", "total"]].tolist() == ["marked", 19]

    cell(better, "hw2-6").source = "Second thoughts."
    assert course.hand_in({"ana": better}).loc["ana", ["status", "total"]].tolist() == [
        "recheck",
        19,
    ]


def test_work_that_cannot_be_run_is_reported_and_the_batch_goes_on(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "MOST_STOPS", 0)
    course = Course(tmp_path, "hw2", ["ana", "bo"])
    table = course.hand_in({"ana": with_cell("ana", "exit()"), "bo": submission("hw2", "bo")})
    assert table["status"].tolist() == ["not marked", "marked"]
    assert "had to be stopped" in table.loc["ana", "notes"]


def test_a_mended_master_marks_again_but_may_not_lose_a_cell(tmp_path, monkeypatch):
    monkeypatch.setattr(releasing, "MASTERS", shutil.copytree(MASTERS, tmp_path / "masters"))
    course = Course(tmp_path, "hw2", ["ana"])
    assert course.hand_in({"ana": submission("hw2", "ana", "1")}).loc["ana", "total"] == 3
    notebook = master("hw2")
    cell(notebook, "hw2-4").source = "pass"
    save(notebook, tmp_path / "masters" / "hw2.ipynb")
    course("release", "--to", tmp_path / "handouts")
    assert course.hand_in({}).loc["ana", "total"] == 6
    del notebook.cells[-1]
    save(notebook, tmp_path / "masters" / "hw2.ipynb")
    with pytest.raises(SystemExit, match="cannot be added or removed"):
        course("release", "--to", tmp_path / "handouts")


def test_the_sandbox_keeps_a_notebook_from_our_files_variables_and_network(tmp_path, monkeypatch):
    monkeypatch.setenv("TREES_TEST_VARIABLE", "set")
    course = Course(tmp_path, "hw2", ["ana"], sandbox=True)
    with socket.create_server(("127.0.0.1", 0)) as ours:
        probe = f"""import os, socket
print(
    os.path.exists({str(course.root / "students.csv")!r}),
    os.path.exists({str(MASTERS)!r}),
    os.access({trees.__file__!r}, os.W_OK),
    "TREES_TEST_VARIABLE" in os.environ,
    socket.socket().connect_ex({ours.getsockname()!r}) == 0,
)"""
        seen = []
        for options in [], ["--again", "--no-sandbox"]:
            course.hand_in({"ana": with_cell("ana", probe)}, *options)
            notebook = nbformat.read(course.root / "autograded/ana/hw2/hw2.ipynb", as_version=4)
            seen.append("".join(output.text for output in notebook.cells[3].outputs).split())
    assert seen == [["False"] * 5, ["True"] * 5]


def test_the_sandbox_caps_processes_and_files(tmp_path):
    probe = """import os, sys, time

def filled(folder):
    megabytes = 0
    try:
        while megabytes < 150:
            with open(f"{folder}/{megabytes}", "wb") as file:
                file.write(bytes(2**20))
            megabytes += 1
    except OSError:
        pass
    for k in range(megabytes):
        os.remove(f"{folder}/{k}")
    return megabytes

children = []
try:
    while len(children) < 100:
        children.append(os.posix_spawn("/bin/sleep", ["sleep", "60"], {}))
except OSError:
    pass
for child in children:
    os.kill(child, 9), os.waitpid(child, 0)
sockets = os.path.dirname(get_ipython().kernel.parent.connection_file)
print(len(children), *map(filled, ["/tmp", "/dev/shm", "/", "/dev", sockets]))"""
    course = Course(tmp_path, "hw2", ["ana"], sandbox=True)
    assert course.hand_in({"ana": with_cell("ana", probe)}).loc["ana", "total"] == 16
    notebook = nbformat.read(course.root / "autograded/ana/hw2/hw2.ipynb", as_version=4)
    processes, tmp, shm, *others = map(int, notebook.cells[3].outputs[0].text.split())
    assert 30 < processes < 64 and 90 < tmp <= 100 and 90 < shm <= 100 and others == [0, 0, 0]


def test_the_sandbox_ends_with_the_process_that_started_it():
    words = [*sandbox.command(), "sh", "-c", "echo started; sleep 5; echo survived"]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"started\n"
        process.kill()
        assert process.stdout.read() == b""


def test_a_mistyped_id_shows_both_marks_and_can_be_accepted(tmp_path):
    course = Course(tmp_path, "hw2", ["318045127", "22", "33"])
    notebooks = {"318045127": copied_from("318045172"), "22": copied_from("33")}
    row = course.hand_in(notebooks | {"33": handout("hw2")}).loc["318045127"]
    assert (row["automatic"], row["automatic_on_typed_id"]) == (9.29, 16)
    assert "accept hw2 318045127" in row["notes"]
    for listed, why in ("22", "classmate's"), ("33", "blank"), ("44", "not on the class list"):
        with pytest.raises(SystemExit, match=why):
            course("accept", listed)
    course("accept", "318045127")
    assert course.marks().loc["318045127", "status"] == "not marked"
    assert course.hand_in({})["total"].tolist() == [16, 9.29, 0]
    course("accept", "318045127", "--undo")
    assert course.hand_in({})["total"].tolist() == [9.29, 9.29, 0]


def test_ids_that_collide_are_each_marked_on_the_tables_that_they_had(tmp_path):
    ids = ["ada.q@x.example", "ad.aq@x.example"]
    course = Course(tmp_path, "hw2", ids[:1])
    (course.root / "students.csv").write_text(f"id,folder\n{ids[0]},\n{ids[1]},second\n", "utf-8")
    table = course.hand_in({ids[0]: submission("hw2", ids[0], "1"), ids[1]: copied_from(ids[1])})
    assert table[["total", "notes"]].to_numpy().tolist() == [[3, ""], [16, ""]]


def test_the_formgrader_gets_the_sandbox_or_finds_nothing_to_run(tmp_path, monkeypatch):
    course = Course(tmp_path, "hw2", ["ana"])

    def loaded():
        return PyFileConfigLoader(str(course.root / "nbgrader_config.py")).load_config()

    monkeypatch.setattr(sys, "path", list(sys.path))
    assert loaded().Execute.kernel_manager_class is sandbox.SandboxedKernel
    monkeypatch.setitem(sys.modules, "instructor.settings", None)
    assert loaded().CourseDirectory.submitted_directory.startswith("hidden")


def test_without_bubblewrap_nothing_is_run(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SystemExit, match="Install bubblewrap"):
        main(["autograde", "hw2", "--class", str(tmp_path)])


@pytest.mark.parametrize("homework", homeworks())
def test_each_homework_in_a_real_kernel(tmp_path, homework, capfd):
    course = Course(tmp_path, homework, ["ana", "bo"], sandbox=True)
    name = f"{homework}.ipynb"
    assert (tmp_path / "handouts" / name).read_text("utf-8") == (HANDOUTS / name).read_text("utf-8")
    course.hand_in({"ana": from_colab(submission(homework, "ana"))})
    course.sandbox = False  # a blank copy needs no file or library that a full one does not
    table = course.hand_in({"bo": handout(homework)})
    assert table.loc["ana", "notes"] == ""
    assert "kernel" not in capfd.readouterr().out.replace(str(tmp_path), "")
    tests = [c.metadata.nbgrader.points for c in master(homework).cells if role(c) == "test"]
    assert table["total"].tolist() == [sum(tests), 0]
    blank = nbformat.read(course.root / "autograded" / "bo" / homework / name, as_version=4)
    outputs = [
        o
        for c in blank.cells
        if not c.metadata.get("nbgrader", {}).get("grade")
        for o in c.get("outputs", [])
    ]
    assert [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"] == []
