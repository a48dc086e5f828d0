"""A lecturer's own questions, and the quiz of recap questions. They need the extra `lecturer`."""

import re
from xml.etree import ElementTree

import pytest
from PIL import Image

from instructor import COURSE, Problem
from instructor.__main__ import main
from trees import exercises
from trees.exercises import check, recap
from trees.exercises.checking import Choice

pypandoc = pytest.importorskip("pypandoc")
pytest.importorskip("typst")

from instructor.exams import own  # noqa: E402

pytestmark = pytest.mark.slow

MANUAL = (COURSE / "docs" / "exams.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"(?s)```markdown\n(.*?)```", MANUAL)[1]
ODD = r'If x1<x2 and x2>40, w*h is not 2*w: $5 or $10, {a=1} {1:NM:=2} <b> C:\new @me "ż" -- & #1'
MORE = f"""
# ID3 (3)
{ODD} <!-- SECRET -->

![A picture](asked.png)

```python
# no question
## no answer
```
## Ответ
SECRET

![](secret.png)
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    home = tmp_path_factory.mktemp("own")
    for name in ("asked.png", "secret.png"):
        Image.new("RGB", (60, 30)).save(home / name)
    (home / "mine.md").write_text(EXAMPLE + MORE, encoding="utf-8-sig", newline="\r\n")
    options = ["--topics", "id3", "--marks", "id3=5", "--date", "1. März", "--duration", "90"]
    options += ["--variants", "1", "--questions", str(home / "mine.md")]
    main(["exam", "--to", str(home / "exam"), *options])
    return home / "exam"


def words(page):
    return "".join(ElementTree.fromstring(f"<a>{page}</a>").itertext()).strip()


def read_back(path):
    return pypandoc.convert_file(path, "plain", extra_args=["--wrap=none"])


def test_the_paper_has_the_questions_as_typed_and_no_answer(folder):
    paper, key = (read_back(folder / name) for name in ("papers/paper-1.docx", "keys/key-1.docx"))
    for expected in [ODD, "1. März · 90 minutes", "1. ID3 (5 marks)", "4. Liść (1.5 marks)"]:
        assert expected in paper and expected in key
    assert "has 15.5 marks" in paper and "## no answer" in paper and "(b) 1" in paper
    for secret in ["SECRET", "fitted the noise", "0,55", "Answer\n\n(a)"]:
        assert secret in key
        assert secret not in paper + (folder / "papers/paper-1.tex").read_text(encoding="utf-8")
    assert [len(list(folder.glob(f"{name}/pictures/*"))) for name in ("papers", "keys")] == [1, 3]


def test_the_bank_has_each_kind_of_question_with_its_answer_and_marks(folder):
    _, cloze, _, *mine = ElementTree.parse(folder / "moodle.xml").getroot()
    assert [(q.get("type"), q.findtext("name/text"), q.findtext("defaultgrade")) for q in mine] == [
        ("essay", "Why prune?", "4"),
        ("numerical", "Coste y complejidad", "2"),
        ("multichoice", "Liść", "1.5"),
        ("essay", "ID3", "3"),
    ]
    essay, number, choice, odd = mine
    assert "fitted the noise" in essay.findtext("graderinfo/text")
    assert [element.text for element in number.find("answer")] == ["0.55", "0.01"]
    options = [(words(a.findtext("text")), a.get("fraction")) for a in choice.iter("answer")]
    assert options == [("0", "100"), ("1", "0")]
    assert ODD in words(odd.findtext("questiontext/text"))
    assert len(odd.findall("questiontext/file")) == 1
    # The parts have 0.5 marks or 1, and Moodle takes only whole weights.
    assert re.findall(r"\{([^:{]*):[NM]", cloze.findtext("questiontext/text")) == list("1222111")


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("", "1: Begin the file"),
        ("\nMy exam\n# A (1)", "2: Begin the file"),
        ("# A\nWhy?\n## Answer\nSo.", "1: .*title and marks"),
        ("# A (0)\nWhy?\n## Answer\nSo.", "1: Give marks above 0"),
        ("# A (1)\n## Answer\nSo.", "1: .*no text"),
        ("<!--\n-->\n# A (1)\nWhy?\nAnswer: so.", "3: .*no answer"),
        ("# A (1)\nWhy?\n## Part b\nHow?\n## Answer\nSo.", "5: .*line 3"),
        ("# A (1)\nWhich?\n- [ ] a\n- [ ] b", "3: .*exactly one"),
        ("# A (1)\nWhich?\n- [x] a\n- [X] b", "3: .*exactly one"),
        ("# A (1)\nWhich?\n- [x] a\n- [ ] b\nSince a.", "5: The options end"),
        ("# A (1)\nHow many?\n## Answer\n\n1,250", "5: .*1250 or 1,2500"),
        ("# A (1)\nWhy?\n```\n## Answer\nSo.", "3: .*never ends"),
        ("# A (1)\nWhy?\n![](none.png)\n## Answer\nSo.", "3: .*picture none.png"),
        ("# A (1)\nWhy?\nSee ![](a.png) here\n## Answer\nSo.", "3: .*line of its own"),
        ("# A (1)\nWhy?\n## Answer\n$x$\n$\\fraq{1}{2}$", "5: Cannot read the formula"),
        ("# A (1)\nWhy?\nSee \U0010fffd\n## Answer\nSo.", "3: No font"),
        ("# A (1)\nPor qué".encode("cp1252"), "2: .*UTF-8"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, lines, message):
    (path := tmp_path / "mine.md").write_bytes(lines.encode() if isinstance(lines, str) else lines)
    with pytest.raises(Problem, match=f"mine.md, line {message}"):
        own.read(path)


def test_the_quiz_marks_and_explains_each_option_as_the_lessons_do(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(exercises, "recap", lambda: recap() | {"21.A": Choice("a", a="Yes.")})
    main(["quiz", "--to", str(tmp_path)])
    assert capsys.readouterr().out.endswith("begins with them: 21.A.\n")
    names = []
    for question in ElementTree.parse(tmp_path / "recap.xml").getroot():
        if question.get("type") == "category":
            lesson = int(re.search(r"recap/(\d\d)\. ", question.findtext("category/text"))[1])
            continue
        names.append(name := question.findtext("name/text"))
        assert name.startswith(f"{lesson}.") and words(question.findtext("questiontext/text"))
        for letter, option in zip(recap()[name].reasons, question.iter("answer"), strict=True):
            assert option.get("fraction") == ("100" if check(name, letter) else "0")
            assert words(option.findtext("feedback/text")) == check(name, letter).message
    assert sorted(names) == sorted(recap())


def test_the_command_names_the_essays_and_moodle_says_how_to_type(tmp_path, capsys):
    answers = {"Share": "$25\\,\\%$", "Half": "1/2", "Small": "1e-3 ± 1e-4"}
    text = "".join(f"# {title} (1)\nWhat?\n## Answer\n{a}\n" for title, a in answers.items())
    (tmp_path / "mine.md").write_text(text, encoding="utf-8")
    options = ["--variants", "1", "--topics", "--questions", str(tmp_path / "mine.md")]
    main(["exam", "--to", str(tmp_path), *options])
    assert capsys.readouterr().out.partition("Essays")[2].split("\n    ")[1:] == ["Half\n"]
    _, *bank = ElementTree.parse(tmp_path / "moodle.xml").getroot()
    assert [question.findtext("answer/text") for question in bank] == ["25", None, "0.001"]
    pages = [question.findtext("questiontext/text") for question in bank]
    assert ["decimal separator" in page for page in pages] == [True, False, True]
    assert ["percentage" in page for page in pages] == [True, False, False]
    assert "25%" in read_back(tmp_path / "keys/answers.docx")
