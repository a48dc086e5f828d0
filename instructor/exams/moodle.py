"""Question banks in Moodle XML. They follow Moodle's importer, question/format/xml/format.php."""

import base64
import html
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from instructor.exams.documents import pandoc, with_pictures
from instructor.exams.questions import ADVICE, Drawn, Figure, OwnQuestion, Part, literal
from trees.solutions.board import Block
from trees.solutions.problem import ROUNDING

TABLE = '<table class="table table-sm table-bordered w-auto">'  # the classes of Moodle's themes
SEPARATOR = "Type the decimal separator of Moodle's language: in English a point, not a comma."
PERCENTAGE = "Give a percentage, without the sign %."


def write(title: str, bank: Mapping[str, Sequence[Drawn | OwnQuestion]], path: Path) -> None:
    """A category for each name in the bank that has questions. A drawn question is a cloze."""
    quiz = Element("quiz")
    for name in filter(bank.get, bank):
        add_category(quiz, title, name)
        for number, question in enumerate(bank[name], 1):
            if isinstance(question, OwnQuestion):
                add_own(quiz, question)
            else:
                add_cloze(quiz, f"{name}, variant {number}", question)
    indent(quiz)
    ElementTree(quiz).write(path, encoding="UTF-8", xml_declaration=True)


def add_category(quiz: Element, *names: str) -> None:
    """The questions that follow go into it."""
    # In the path, a slash within a name is doubled, and kept apart from those between names.
    steps = (html.escape(name, quote=False).replace("/", "//") for name in names)
    path = "/".join(re.sub("^/", " /", re.sub("/$", "/ ", step)) for step in steps)
    add_text(SubElement(quiz, "question", type="category"), "category", f"$course$/top/{path}")


def add_cloze(quiz: Element, name: str, question: Drawn) -> None:
    cloze = SubElement(quiz, "question", type="cloze")
    add_text(cloze, "name", name)
    # Moodle takes only whole weights. The quiz scales their sum to the question's marks.
    scale = 1 if all(part.marks % 1 == 0 for part in question.parts) else 10 / question.marks
    fields = [literal(field(part, round(part.marks * scale))) for part in question.parts]
    add_page(cloze, "questiontext", [*question.with_blanks(fields), ADVICE, SEPARATOR])
    add_page(cloze, "generalfeedback", [ROUNDING, *question.solution])


def field(part: Part, weight: int) -> str:
    """The box or menu for a part, in Moodle's syntax for embedded answers."""
    if part.choices:
        options = "~".join("=" * (choice == part.answer) + choice for choice in part.choices)
        return f"{{{weight}:MULTICHOICE:{options}}}"
    return f"{{{weight}:NUMERICAL:={part.printed}:{part.tolerance}}}"


def add_own(quiz: Element, question: OwnQuestion) -> None:
    kind = "multichoice" if question.options else "numerical" if question.value else "essay"
    element = SubElement(quiz, "question", type=kind)
    name = pandoc(f"# {question.title}", "plain", "--quiet").strip()
    add_text(element, "name", html.escape(name, quote=False))
    advice = [SEPARATOR, PERCENTAGE * ("%" in question.value[0])] if question.value else []
    add_page(element, "questiontext", [*question.statement, *advice])
    add_page(element, "generalfeedback", question.solution)
    SubElement(element, "defaultgrade").text = f"{question.marks:g}"
    if question.options:
        for tag, value in {"single": "true", "shuffleanswers": "0"}.items():
            SubElement(element, tag).text = value
        for k, option in enumerate(question.options):
            # After a word, an option such as "1." or "> 5" is no list or quotation.
            page = pandoc(f"Option {option}", "html", "--mathjax").replace("Option ", "", 1)
            answer = add_text(element, "answer", page, format="html")
            answer.set("fraction", "100" if k == question.right else "0")
            if question.reasons:
                add_text(answer, "feedback", html.escape(question.reasons[k]), format="html")
    elif question.value:
        answer = add_text(element, "answer", question.value[0].rstrip("%"), fraction="100")
        SubElement(answer, "tolerance").text = question.value[1]
    else:
        add_page(element, "graderinfo", question.solution)


def add_text(parent: Element, tag: str, words: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = words
    return element


def add_page(question: Element, tag: str, blocks: Iterable[Block | Figure]) -> None:
    """HTML with formulas for Moodle's MathJax filter, followed by its pictures."""
    markdown, pictures = with_pictures(blocks, "@@PLUGINFILE@@", "picture")
    page = pandoc(markdown, "html", "--mathjax") if markdown.strip() else ""
    element = add_text(question, tag, page.replace("<table>", TABLE), format="html")
    for name, png in pictures.items():
        file = SubElement(element, "file", name=name, path="/", encoding="base64")
        file.text = base64.b64encode(png).decode()
