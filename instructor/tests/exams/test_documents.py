"""The files of an exam, read back. These tests need the extra `lecturer`."""

import base64
import html
import json
import re
import shutil
import subprocess
import sys
import zipfile
from unittest.mock import Mock
from xml.etree import ElementTree

import pandas as pd
import pytest

from instructor import COURSE
from instructor.__main__ import main
from instructor.exams.variants import TOPICS, variants
from trees import worked
from trees.solutions.board import text

pypandoc = pytest.importorskip("pypandoc")
typst = pytest.importorskip("typst")

from instructor.exams import documents  # noqa: E402

pytestmark = pytest.mark.slow

TITLE = r"""$5_$ <b> #1 a/b &amp; słoneczna 50% \input{x} *it's* "@me" {1:NM:=2} ~ ^ --"""
# An embedded answer, by the grammar in Moodle's question/type/multianswer/questiontype.php.
FIELD = re.compile(r"\{(\d*):(NUMERICAL|MULTICHOICE):([^}]+)\}")
NUMERICAL = re.compile(r"=(-?\d+\.?\d*):(\d+\.?\d*)")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """An exam, made by the real command where nbgrader cannot be imported."""
    to = tmp_path_factory.mktemp("exam") / "a folder"
    code = "import runpy, sys; sys.modules['nbgrader'] = None; runpy.run_module('instructor', run_name='__main__')"  # noqa: E501
    options = ["--variants", "2", "--seed", "1", "--to", to, "--title", TITLE]
    options += ["--topics", *TOPICS]
    done = subprocess.run(
        [sys.executable, "-c", code, "exam", *options], cwd=COURSE, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    return to


def n_pages(pdf):
    return len(re.findall(rb"/Type ?/Page\b", pdf.read_bytes()))


def read_back(path):
    return pypandoc.convert_file(path, "plain", extra_args=["--wrap=none"])


def test_every_variant_has_a_paper_and_a_key_in_each_format(folder):
    assert {p.relative_to(folder).as_posix() for p in folder.glob("*/*.*")} == {
        f"{kind}s/{kind}-{number}.{ending}"
        for kind in ("paper", "key")
        for number in (1, 2)
        for ending in ("pdf", "docx", "tex")
    } | {"keys/answers.pdf", "keys/answers.docx", "keys/answers.tex"}
    assert n_pages(folder / "papers/paper-1.pdf") == len(TOPICS)


def test_one_page_has_the_answers_of_all_the_variants(folder):
    assert n_pages(folder / "keys/answers.pdf") == 1
    page = pypandoc.convert_file(folder / "keys/answers.docx", "html")
    rows = [row.findall("td") for row in ElementTree.fromstring(f"<a>{page}</a>").iter("tr")][1:]
    for number, variant in enumerate(variants(list(TOPICS), 2, seed=1), 1):
        printed = [part.printed for q in variant.values() for part in q.parts]
        assert ["".join(row[3 + number].itertext()).strip() for row in rows] == printed


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_word_has_as_many_pages_as_the_pdf(folder, tmp_path):
    names, profile = ["papers/paper-1", "keys/answers"], (tmp_path / "profile").as_uri()
    command = ["soffice", f"-env:UserInstallation={profile}", "--convert-to", "pdf"]
    subprocess.run([*command, *(folder / f"{n}.docx" for n in names)], cwd=tmp_path, check=True)
    assert [n_pages(tmp_path / name) for name in ("paper-1.pdf", "answers.pdf")] == [len(TOPICS), 1]


def test_an_interrupted_exam_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(typst, "compile", Mock(side_effect=KeyboardInterrupt))
    monkeypatch.setattr(documents, "flaw", lambda markdown: None)
    with pytest.raises(KeyboardInterrupt):  # by then, the first paper is in Word and LaTeX
        main(["exam", "--topics", "c45", "--variants", "1", "--to", str(tmp_path)])
    assert list(tmp_path.iterdir()) == []


def test_papers_give_nothing_away(folder):
    for name in ("paper-1.docx", "paper-1.tex"):
        assert not re.search("Solution|Tolerance|seed", read_back(folder / "papers" / name))
    assert len(list((folder / "papers/pictures").iterdir())) == 2  # each variant's tree to prune


def test_word_has_the_title_real_formulas_and_the_trees(folder):
    assert TITLE in read_back(folder / "papers/paper-2.docx")
    with zipfile.ZipFile(folder / "keys/key-1.docx") as file:
        body = file.read("word/document.xml").decode()
        assert "<m:oMath>" in body and r"\frac" not in body
        assert 'w:w="11906"' in body and 'w:h="16838"' in body  # A4
        # A break that is a character of its own leaves a blank page after a full one.
        assert body.count("<w:pageBreakBefore") == len(TOPICS) - 1 and '"page"' not in body
        assert sum(name.endswith(".png") for name in file.namelist()) == 3


def test_latex_has_the_title_as_text_and_its_pictures(folder):
    source = (folder / "keys/key-1.tex").read_text(encoding="utf-8")
    assert r"\textbackslash input\{x\}" in source and r"\$5\_\$" in source
    pictures = re.findall(r"\{(pictures/[^}]+)\}", source)
    assert len(pictures) == 3 and all((folder / "keys" / name).exists() for name in pictures)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.parametrize("name", ["key-1.tex", "answers.tex"])
def test_latex_compiles(folder, tmp_path, name):
    command = ["pdflatex", "-halt-on-error", f"-output-directory={tmp_path}", name]
    done = subprocess.run(command, cwd=folder / "keys", capture_output=True, input=b"")
    assert done.returncode == 0 and b"Overfull" not in done.stdout


def test_a_decimal_comma_in_a_formula_has_no_space_after_it(tmp_path):
    markdown = r"$0{,}5 + 12{,}25^2 + \frac{1{,}5}{2} + \text{0{,}1} + f(1,2)$"
    documents.convert([markdown], tmp_path, "comma")
    with zipfile.ZipFile(tmp_path / "comma.docx") as file:
        runs = re.findall("<m:t>(.*?)<", file.read("word/document.xml").decode())
    typeset = re.findall('"(.*?)"', documents.pandoc(markdown, "typst"))
    assert [*typeset, ","] == [run for run in runs if "," in run]
    assert typeset == ["0,5", "12,25", "1,5", "0,1"]
    # TeX and MathJax know the braces.
    assert markdown[1:-1] in (tmp_path / "comma.tex").read_text(encoding="utf-8")
    assert markdown[1:-1] in documents.pandoc(markdown, "html", "--mathjax")


def test_typst_takes_the_title_for_text(tmp_path):
    (source := tmp_path / "title.typ").write_text(
        documents.pandoc(f"# So {text(TITLE)}", "typst"), encoding="utf-8"
    )
    (body,) = json.loads(typst.query(source, "heading", field="body"))
    assert {piece["func"] for piece in body["children"]} <= {"text", "space", "symbol"}
    assert "".join(piece.get("text", " ") for piece in body["children"]) == f"So {TITLE}"


@pytest.mark.parametrize("method", ["id3", "cart", "one_rule", "prism", "naive_bayes", "pruning"])
def test_a_worked_solution_keeps_odd_text_through_pandoc(method, tmp_path):
    X = pd.DataFrame({TITLE: [TITLE, "a|b"] * 3, "x_$": [1, 2, 3, 4, 5, 7]})
    markdown = worked(X, ["<i>", "_no_"] * 3, method).markdown
    documents.convert([markdown], tmp_path, "odd")
    shown = html.unescape(re.sub("<[^>]*>", "", documents.pandoc(markdown, "html", "--mathjax")))
    assert TITLE in shown and "a|b" in shown and "_no_" in shown
    assert "<i>" in read_back(tmp_path / "odd.docx")


def test_the_bank_has_a_category_for_each_topic(folder):
    assert (folder / "moodle.xml").read_bytes().startswith(b"<?xml")
    quiz = ElementTree.parse(folder / "moodle.xml").getroot()
    assert quiz.tag == "quiz"
    assert [q.get("type") for q in quiz] == ["category", "cloze", "cloze"] * len(TOPICS)
    for category, topic in zip(quiz[::3], TOPICS.values(), strict=True):
        path = re.split("(?<!/)/(?!/)", category.findtext("category/text"))
        names = [html.unescape(name.replace("//", "/")) for name in path]
        assert names == ["$course$", "top", f"{TITLE} (seed 1)", topic[0]]


def test_the_bank_has_the_answers_and_tolerances_of_the_keys(folder):
    quiz = ElementTree.parse(folder / "moodle.xml").getroot()
    bank = {q.findtext("name/text"): q for q in quiz}
    for number, variant in enumerate(variants(list(TOPICS), 2, seed=1), 1):
        for topic, question in variant.items():
            page = bank[f"{topic}, variant {number}"].findtext("questiontext/text")
            assert "decimal separator of Moodle" in page
            for (marks, kind, body), part in zip(FIELD.findall(page), question.parts, strict=True):
                assert int(marks) == part.marks
                if kind == "NUMERICAL":
                    answer, tolerance = map(float, NUMERICAL.fullmatch(body).groups())
                    assert (
                        tolerance == part.tolerance and abs(answer - part.answer) <= tolerance / 2
                    )
                else:
                    assert [o for o in body.split("~") if o[0] == "="] == [f"={part.answer}"]
                    assert tuple(body.replace("=", "").split("~")) == part.choices


def test_the_bank_carries_its_pictures(folder):
    quiz, pictures = ElementTree.parse(folder / "moodle.xml").getroot(), 0
    for page in [*quiz.iter("questiontext"), *quiz.iter("generalfeedback")]:
        assert page.get("format") == "html" and "$" not in page.findtext("text")
        files = {f"@@PLUGINFILE@@{f.get('path')}{f.get('name')}": f.text for f in page.iter("file")}
        assert re.findall('src="([^"]*)"', page.findtext("text")) == list(files)
        assert all(base64.b64decode(data).startswith(b"\x89PNG") for data in files.values())
        pictures += len(files)
    assert pictures == 6
