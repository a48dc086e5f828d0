"""From a lesson to slides and a page. tests/browser/test_site.py looks at them."""

import base64
import gzip
import json
import re
from copy import deepcopy

import nbformat
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import trees
from instructor import COURSE, Problem
from publish import frames, pages, questions, running, slides, terms
from publish.__main__ import main

RUN = "../run/lab/index.html?path=notebooks/"


def showing(source, **data):
    data = {f"text/{kind}": text for kind, text in data.items()}
    return new_code_cell(source, outputs=[new_output("display_data", data)])


def on(cell, kind, **more):
    cell.metadata.slideshow = {"slide_type": kind, **more}
    return cell


def test_a_deck_shows_what_the_metadata_name_and_nothing_else():
    cells = [
        on(new_markdown_cell("# 1. Long title\n\nProse."), "slide", title="Gain", text="Why?"),
        new_markdown_cell("A **bold** word:\n\n$$a$$"),
        on(new_markdown_cell("## Heading\n\nSee [this](02.ipynb)."), "slide", title="One"),
        on(showing("x + 1", plain="3"), "-", text="A sum.", code=True),
        on(showing("explore(X)", plain="[Explorer. α: 0]", html="still"), "slide", title="Two"),
        new_code_cell("slow()"),
    ]
    lesson = new_notebook(cells=cells)
    deck = slides.read("01_a", lesson)
    page = BeautifulSoup(slides.page("01_a", deck), "html.parser")
    shown = [" ".join(slide.text.split()) for slide in page.select("section > div")]
    assert shown == ["1. Gain Why?", "One See this. A sum. x + 1 3", "Two still"]
    assert "Prose." in page.select("aside")[0].text
    made = slides.notebook(deck, lesson)
    nbformat.validate(made)
    code = [cell.source.split("\n")[-1] for cell in made.cells if cell.cell_type == "code"]
    assert code[1:] == ["x + 1", "explore(X)"]


def test_a_slide_needs_a_title():
    lesson = new_notebook(cells=[new_code_cell(), on(new_markdown_cell("Words"), "slide")])
    with pytest.raises(Problem, match='01_a.ipynb, cell 2 .* "title"'):
        slides.read("01_a", lesson)


def test_a_slide_gives_a_table_plain_names():
    html = pd.DataFrame({"hr": ["hr 8", "dry"]})._repr_html_()
    cell = on(showing("", html=html), "slide", title="T", names={"hr": "hour", "dry": "<clear>"})
    page = slides.page("01_a", slides.read("01_a", new_notebook(cells=[cell])))
    shown = [cell.text for cell in BeautifulSoup(page, "html.parser").select("th, td")]
    assert shown == ["", "hour", "0", "hr 8", "1", "<clear>"]


def test_a_table_s_text_stays_text_on_a_slide():
    texts = ["$a$", "<b>", "*c* `d`", "[e](f)"]
    cell = on(showing("", html=pd.DataFrame({"x": texts})._repr_html_()), "slide", title="T")
    page = slides.page("01_a", slides.read("01_a", new_notebook(cells=[cell])))
    assert [cell.text for cell in BeautifulSoup(page, "html.parser").select("td")] == texts


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[a](b.ipynb#Errata-2:-0.20)", "[a](b.ipynb#errata-2-020)"),
        ("[a](#Here) [c](d.csv)", "[a](#here) [c](path:d.csv)"),
        (
            "[c](hw.ipynb)",
            f'c (<a href="{RUN}homework/hw.ipynb">Run here</a> or [download](path:hw.ipynb))',
        ),
        ("[marks](../docs/marking.md#x)", "marks"),
        ("`f[0](x)` [a](https://example.org)", "`f[0](x)` [a](https://example.org)"),
        ("| $|T|$ | size |", r"| $\vert T\vert $ | size |"),
    ],
)
def test_links_and_tables_on_the_site(text, expected):
    own, other, homework = (COURSE.resolve() / f"{name}.ipynb" for name in ("a", "b", "hw"))
    assert pages.markdown(text, own, {own, other}, {homework, own.with_name("d.csv")}) == expected


def test_a_page_has_forms_and_links_to_colab_on_request():
    cells = [
        new_markdown_cell("# One"),
        new_code_cell('leaves = [..., ..., ...]\ncheck("1.1", leaves)'),
        new_markdown_cell(
            "## Recap\n**1.A** Which?\n\n- (a) This,\n  in two lines.\n- (b) That.\n- (c) It."
        ),
        new_code_cell('check("1.A", ...)'),
    ]
    lesson = new_notebook(cells=cells)
    top, exercise, recap = pages.lesson_page("01_a", lesson, True, "me/course").cells
    assert "github/me/course/blob/main/notebooks/01_a.ipynb" in top.source
    assert exercise.source.count("<input") == 3 and "<span>leaves 3<" in exercise.source
    buttons = BeautifulSoup(recap.source, "html.parser").select("form button")
    assert [button.text for button in buttons] == [
        "(a) This, in two lines.",
        "(b) That.",
        "(c) It.",
    ]
    assert recap.source.index("## Recap") < recap.source.index("<form")
    top = pages.lesson_page("01_a", lesson, False, None).cells[0].source
    assert re.findall('href="(.*?)"', top) == [f"{RUN}01_a.ipynb"]


@pytest.mark.parametrize(
    ("code", "tags", "is_needed"),
    [
        ('a, b = ..., ...  # two\ncheck("2.1", [a, b])', [], False),
        ('check("2.1", ...)', ["needs-python"], True),
        ('given = 3\ncheck("2.1", ...)', [], True),
        ('def f(): ...\ncheck("2.4", f)', [], True),
    ],
)
def test_an_exercise_says_first_whether_it_needs_python(code, tags, is_needed):
    cells = [
        new_markdown_cell("## Part\n\n### Exercise 2.1: `f` of α\n\nWords"),
        new_code_cell(code, metadata={"tags": tags}),
    ]
    note = questions.with_forms(cells, "lesson", "run")[1].source
    assert 'href="run#Exercise-2.1%3A-f-of-%CE%B1">Run here' in note
    assert ("needs Python" in note) == is_needed == ("<form" not in note)


def test_the_code_before_the_first_picture_is_one_folded_cell():
    cells = [new_markdown_cell("# One"), new_code_cell("import a"), *map(showing, ["b", "c"])]
    _, first, second = pages.lesson_page("01_a", new_notebook(cells=cells), False, None).cells
    assert first.source == "import a\n\nb" and first.outputs
    assert first.metadata.tags == ["hide-input"] and not second.metadata


@pytest.mark.slow
def test_a_cell_that_is_not_rerun_keeps_its_output_and_no_solution_may_need_it(tmp_path):
    slow = showing("x = 2", plain="stored")
    slow.metadata.tags = ["no-rerun"]
    solution = new_markdown_cell("<summary>Solution</summary>\n```python\nprint(x)\n```")
    lesson = new_notebook(cells=[new_code_cell("x = 1"), slow, deepcopy(solution)])
    running.run("01_a", lesson, tmp_path, tmp_path)
    assert slow.outputs[0].data["text/plain"] == "stored"
    assert lesson.cells[-2].outputs[0].text == "1\n"
    with pytest.raises(Problem, match='(?s)01_a.ipynb does not run .* "no-rerun".*NameError'):
        running.run("01_a", new_notebook(cells=[slow, solution]), tmp_path, tmp_path)


def test_stored_frames_are_the_explorer_s_own_for_all_its_controls_together(tmp_path, monkeypatch):
    monkeypatch.setattr(frames, "MOST_FRAMES", 9)
    X, y = trees.datasets.weather()
    explorer = trees.explore.classify(X, y, trees.id3(X, y))
    start, plan = explorer.settings, frames.plan(explorer, tmp_path)
    assert explorer.settings == start

    def compare(stored, control=None, *others):
        if control is None:
            packed = (tmp_path / f"{stored['main'][0]}.js").read_text("ascii").split('"')[1]
            panel = json.loads(gzip.decompress(base64.b64decode(packed)))
            assert panel["svg"] == explorer.frame()["main"][0]["svg"]
            assert stored["sentence"] == explorer.frame()["sentence"]
            return 1
        return sum(compare(rest, *others) for control.label, rest in stored)

    assert compare(plan["frames"], *explorer.controls) == 8  # two settings of each of three


def test_a_term_is_indexed_where_it_is_defined_and_not_where_it_is_first_named():
    texts = [
        "## Gain ratios",
        "<details>**gain ratio**</details>",
        "The **gain ratio** is",
        "Folds",
    ]
    cells = list(map(new_markdown_cell, texts))
    glossary = "| Term | Meaning |\n| --- | --- |\n| fold, v (held-out part) | A part |\n"
    terms.add_index([new_notebook(cells=cells)], glossary)
    found = [cell.metadata.get("terms") for cell in cells]
    assert found == [None, None, ["gain ratio"], ["fold", "held out part", "held-out part"]]


def test_the_command_overwrites_nothing_and_checks_the_repository(tmp_path, capsys):
    (tmp_path / "mine.txt").write_text("kept")
    with pytest.raises(SystemExit, match="not an empty folder"):
        main(["slides", str(tmp_path)])
    with pytest.raises(SystemExit):
        main(["site", str(tmp_path / "new"), "--repository", 'a/b"><script>'])
    assert "OWNER/NAME of a repository" in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["mine.txt"]
