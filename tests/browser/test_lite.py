"""The course in the browser. TREES_PYODIDE must name a folder with Pyodide."""

import inspect
import json
import os
import re
from collections import Counter
from html import unescape
from pathlib import Path

import nbformat
import pytest
from courses import Course
from lab import (
    CONNECTED,
    PATIENCE,
    PICTURES,
    command,
    errors,
    new_frame,
    position,
    press,
    scrolled_to,
)
from lite import execute, fill_with, served, shown, visit
from playwright.sync_api import expect, sync_playwright
from pupils import handout, submission

from instructor import COURSE, keys
from instructor.student_copy import student_copy
from instructor.student_copy.part import choose
from publish import lite

PYODIDE = os.environ.get("TREES_PYODIDE")
LESSONS = sorted(path.name for path in COURSE.glob("notebooks/*.ipynb"))
IDS = int(os.environ.get("TREES_IDS", 12))
BYTES = {
    "windows.csv": "año;precio\r\nñu;1,5\r\n".encode("cp1252"),
    "excel.csv": "año\r\nñu\r\n".encode("utf-8-sig"),
    "tree.json": b'{"a": 1.0,  "b": 9007199254740993}',
    "empty.txt": b"",
}
pytestmark = pytest.mark.skipif(not PYODIDE, reason="TREES_PYODIDE is not set")
expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    host = tmp_path_factory.mktemp("host")
    student_copy(COURSE, host / "trees", choose(COURSE), "owner/course")
    (host / "trees" / "notebooks" / "published.csv").write_bytes(BYTES["windows.csv"])
    lite.build(host / "trees", host / "course" / "run", Path(PYODIDE))
    return host / "course" / "run"


@pytest.fixture(scope="module")
def server(folder):
    with served(folder) as address_and_sent:
        yield address_and_sent


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def page(playwright, server, tmp_path_factory):
    with visit(playwright, tmp_path_factory.mktemp("profile"), server[0], LESSONS[0]) as opened:
        yield opened


def run_all(page):
    page.wait_for_function(CONNECTED)
    command(page, "notebook:run-all-cells")
    page.wait_for_function(CONNECTED)


def printed(notebook):
    """The words and numbers of each cell's outputs. A picture's words are its description."""
    found = []
    for cell in nbformat.reads(json.dumps(notebook), 4).cells:
        outputs = cell.get("outputs", [])
        text = "".join(output.get("text", output.get("evalue", "")) for output in outputs)
        for data in (output.get("data", {}) for output in outputs):
            text += data.get("text/plain", "") + data.get("text/markdown", "")
            text += unescape(re.sub(r"(?s)<style.*?</style>|<.*?>", "", data.get("text/html", "")))
        found.append(text)
    return found


def reveal(page, words):
    """Scroll to the first cell that holds the words."""
    return scrolled_to(page, [words in source for source in sources(page)].index(True))


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value


def test_a_first_visit_says_what_happens_and_loads_only_what_is_imported(page, server):
    expect(page.get_by_text("saved in this browser only")).to_be_in_viewport()
    expect(page.get_by_role("status").filter(has_text="Loading pandas")).to_be_in_viewport()
    assert execute(page, "import sys; print(sys.maxsize == 2**31 - 1)") == "True\n"
    expect(page.locator("#trees-status")).to_have_text("")
    sent = " ".join(server[1])
    assert "pandas-" in sent and not re.search("matplotlib-|scipy|scikit", sent)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_prints_what_is_stored_and_its_explorers_move(page, lesson):
    fill_with(page, lesson)
    run_all(page)
    before = shown(page)
    assert printed(before) == printed(nbformat.read(COURSE / "notebooks" / lesson, 4))
    for cell in before["cells"]:
        if "[Explorer." in json.dumps(cell.get("outputs")):
            use(reveal(page, cell["source"]).locator(".trees-explorer"))
    assert errors(page) == []
    assert shown(page)["cells"] == before["cells"], "a key edited the notebook"


def use(explorer):
    """Every slider by a key and by the mouse, every menu by a key, and the notebook's shortcuts."""
    expect(explorer.locator(".trees-says")).not_to_have_text("")
    pictures = {str(explorer.evaluate(PICTURES))}
    for control in explorer.locator(".trees-slider, .trees-menu").all():
        step, last = position(control)
        if last > 0:
            press(explorer, control, "Home" if step > last / 2 else "End")
            pictures.add(str(explorer.evaluate(PICTURES)))
    for slider in explorer.locator(".trees-slider").all():
        step, last = position(slider)
        if last > 1:
            press(explorer, slider, "ArrowLeft" if step else "ArrowRight")
            assert position(slider)[0] == step + (-1 if step else 1)
            handle = slider.locator("input")
            with new_frame(explorer):
                x = 2 if step else handle.bounding_box()["width"] - 2
                x = handle.bounding_box()["width"] - x if step in (0, last) else x
                handle.click(position={"x": x, "y": 5})
            for key in "abxddm1":
                handle.press(key)
    assert len(pictures) > 1


def test_a_file_is_uploaded_and_results_are_downloaded(page, tmp_path):
    fill_with(page, "10_your_data.ipynb")
    run_all(page)
    (tmp_path / "mine.csv").write_bytes(
        content := "año;precio\nñu;1,5\nleón;2,5\n".encode("utf-16")
    )
    with page.expect_file_chooser() as chooser:
        reveal(page, "Upload()").get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(tmp_path / "mine.csv")
    page.get_by_text("uploads/mine.csv").wait_for()
    assert execute(page, "print(open('uploads/mine.csv', 'rb').read())") == f"{content}\n"
    read = "print(trees.read_table('uploads/mine.csv', quiet=True).to_dict('list'))"
    assert execute(page, read) == "{'año': ['ñu', 'león'], 'precio': [1.5, 2.5]}\n"
    excel = "X.to_excel('a.xlsx', index=False); print(len(trees.read_table('a.xlsx', quiet=True)))"
    assert execute(page, excel) == "990\n"

    links = reveal(page, "Download(saved")
    assert b"<svg" in downloaded(page, links.get_by_text("Download tree.svg")).path().read_bytes()
    with pytest.raises(Exception, match=r"cannot be saved as PNG. End the name in \.svg"):
        execute(page, "tree.draw().save('tree.png')")
    command(page, "notebook:interrupt-kernel")
    expect(page.get_by_text("cannot be interrupted")).to_be_visible()


def test_files_keep_their_bytes(page, tmp_path):
    """Those that Python writes, that a student puts in the list of files, or that the site has."""
    for name, content in BYTES.items():
        (tmp_path / f"dropped_{name}").write_bytes(content)
    (tmp_path / "dropped_large.csv").write_bytes(large := BYTES["windows.csv"] * 70_000)
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload Files").click()
    chooser.value.set_files(sorted(tmp_path.iterdir()))
    size = """jupyterapp.serviceManager.contents.get("notebooks/dropped_large.csv")
        .then(file => file.size, () => 0)"""
    assert any(page.wait_for_timeout(200) or page.evaluate(size) == len(large) for _ in range(300))
    code = f"""from pathlib import Path
for name, content in {BYTES}.items():
    Path(name).write_bytes(b"[1, 2, 3]" + b" " * 99)
    Path(name).write_bytes(content)
    assert Path(name).read_bytes() == content, name
    assert Path("dropped_" + name).read_bytes() == content, "dropped " + name
assert Path("dropped_large.csv").read_bytes() == Path("windows.csv").read_bytes() * 70_000
print(Path("published.csv").read_bytes())"""
    assert execute(page, code) == f"{BYTES['windows.csv']}\n"


def test_the_homework_has_the_same_tables_and_answers(page):
    """The fingerprints are those by which marking knows a class's tables and key."""
    source = inspect.getsource(keys)
    code = "\n".join(re.findall(r"(?m)^(?:import|from (?!instructor|nb)).*", source)) + "\n"
    code += "".join(map(inspect.getsource, [keys.fingerprint, keys._accepted, keys._plain]))
    code += f"""
from trees.homework import Homework, _module, numbers
found = {{}}
for n in numbers():
    for student in ["Ñandú 7", *map(str, range(2027001, 2027000 + {IDS}))]:
        tasks = [Homework(n, student)._task(name) for name in _module(n).TASKS]
        parts = [vars(Homework(n, student)), *(_accepted(task, 0) for task in tasks)]
        found[f"{{n}} {{student}}"] = list(map(fingerprint, parts))
"""
    exec(code, here := {})
    there = json.loads(execute(page, f"{code}import json; print(json.dumps(found))"))
    assert there == here["found"] and len({f[0] for f in there.values()}) == 7 * IDS


def test_homework_done_here_gets_its_marks_and_nothing_is_fetched_twice(page, server, tmp_path):
    fill_with(page, "03_impurity.ipynb")
    reveal(page, "Homework 2").get_by_role("link", name="Homework 2").click()
    page.get_by_role("heading", name="Homework 2").wait_for()
    page.wait_for_function(CONNECTED)
    done = submission("hw2", "ana", written=True)
    page.evaluate(
        "sources => [...jupyterapp.shell.currentWidget.model.cells]"
        ".forEach((cell, k) => cell.sharedModel.setSource(sources[k]))",
        [cell.source for cell in done.cells],
    )
    command(page, "notebook:clear-all-cell-outputs")
    page.evaluate("() => { jupyterapp.commands.execute('notebook:restart-run-all') }")
    page.get_by_role("button", name="Restart", exact=False).filter(has_text="Restart").click()
    expect(page.get_by_role("status").filter(has_text="Loading")).to_be_visible()
    checks = [k for k, cell in enumerate(done.cells) if "hw.check" in cell.source]
    page.wait_for_function(
        "k => jupyterapp.shell.currentWidget.model.cells.get(k).outputs.length", arg=checks[-1]
    )
    cells = printed(shown(page))
    assert all("Right" in cells[k] for k in checks), cells

    file = downloaded(page, page.get_by_role("button", name="Download a copy"))
    assert file.suggested_filename == "hw2.ipynb"
    course = Course(tmp_path, "hw2", ["ana", "bo"])
    file.save_as(tmp_path / "download" / "ana.ipynb")
    marks = course.hand_in({"bo": submission("hw2", "bo")})
    assert marks.loc["ana", "automatic"] == marks.loc["bo", "automatic"] > 0
    assert marks.loc["ana", ["status", "notes"]].tolist() == ["written pending", ""]
    twice = {name for name, times in Counter(server[1]).items() if times > 1}
    assert twice <= {"lab/index.html"}  # JupyterLite reads its own page again, 4 kB


def type_into(page, words, text):
    reveal(page, words).locator(".cm-content").click()
    page.keyboard.press("Control+A")
    page.keyboard.type(text)


def sources(page):
    return [cell["source"] for cell in shown(page)["cells"]]


def test_work_outlives_the_browser_and_a_correction(playwright, folder, server, tmp_path):
    name, cells = "homework/hw3.ipynb", handout("hw3").cells
    answer, other = (cell for cell in cells if cell.id in ("hw3-1-answer", "hw3-2-answer"))
    with visit(playwright, tmp_path / "laptop", server[0], name) as page:
        type_into(page, 'STUDENT_ID = ""', "STUDENT_ID = 7")
        type_into(page, answer.source, "mine = 1")
        type_into(page, other.source, "mine = 2")
        for key in "Escape", "b", "Enter", "3":
            page.keyboard.press(key)
        page.wait_for_function("() => !jupyterapp.shell.currentWidget.model.dirty")  # by itself
        mine = sources(page)
        expect(page.get_by_text("has been corrected")).to_be_hidden()
        downloaded(page, page.get_by_text("Download a copy")).save_as(tmp_path / "hw3 (1).ipynb")
    assert {"STUDENT_ID = 7", "mine = 1", "mine = 2", "3"} < set(mine)

    corrected = nbformat.read(path := folder / "files" / "notebooks" / name, 4)
    corrected.cells[0].source += "\n\nThe deadline is Friday."
    corrected.cells[cells.index(other)].source = "better = ..."
    corrected.cells.insert(1, nbformat.v4.new_markdown_cell("A new hint."))
    nbformat.write(corrected, path)
    lite._prepare(path, f"notebooks/{name}")

    with visit(playwright, tmp_path / "laptop", server[0], name) as page:
        assert sources(page) == mine
        page.get_by_role("button", name="Get the correction").click()
        page.get_by_text('kept as "hw3 (copy).ipynb"').wait_for()
        page.get_by_text("A new hint.").last.wait_for()
        now = sources(page)
        note = now.pop(now.index("mine = 2") - 1)
        assert now == [corrected.cells[0].source, "A new hint.", *mine[1:]]
        assert "better = ..." in note
        expect(page.get_by_text("has been corrected")).to_be_hidden()

        type_into(page, "mine = 1", "mine = 11")
        page.wait_for_function("() => !jupyterapp.shell.currentWidget.model.dirty")
        second = page.context.new_page()
        second.goto(page.url)
        page.get_by_text("is now open in another tab").wait_for()
        expect(page.locator(".jp-Notebook")).to_have_count(0)
        second.get_by_text("A new hint.").last.wait_for()
        assert "mine = 11" in sources(second)

    with visit(playwright, tmp_path / "another", server[0], name) as page:
        page.wait_for_url(re.compile("path=notebooks%2F"))
        page.reload()  # comes back to the notebook
        page.get_by_role("heading", name="Homework 3").wait_for()
        (tmp_path / "essay.ipynb").write_text("No notebook.")
        for file, said in ("essay", "is not a notebook"), ("hw3 (1)", "has been corrected"):
            with page.expect_file_chooser() as chooser:
                page.get_by_role("button", name="Bring a copy back").click()
            chooser.value.set_files(tmp_path / f"{file}.ipynb")
            page.get_by_text(said).wait_for()
        assert sources(page) == mine


def test_python_comes_from_another_host_or_the_page_says_that_it_cannot(
    playwright, folder, server, tmp_path
):
    """A second server stands in for the CDN."""
    config = (path := folder / "jupyter-lite.json").read_text()
    with served(folder) as (cdn, sent):
        path.write_text(config.replace('"./pyodide/"', f'"{cdn}pyodide/"'))
        with visit(playwright, tmp_path / "online", server[0], "homework/hw1.ipynb") as page:
            assert execute(page, "import trees; print(len(trees.datasets.iris()[0]))") == "150\n"
        assert "pyodide/pyodide.asm.wasm" in sent
    with visit(playwright, tmp_path / "offline", server[0], "homework/hw1.ipynb") as page:
        expect(page.get_by_text("Python could not be loaded")).to_be_in_viewport()
    path.write_text(config)
