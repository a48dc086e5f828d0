"""Question banks in Moodle XML. They follow Moodle's importer, question/format/xml/format.php."""

import base64
import html
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from instructor.exams.documents import Exam, pandoc, with_pictures
from instructor.exams.questions import ADVICE, Figure, OwnQuestion, Part, Question, literal
from trees.solutions.board import Block
from trees.solutions.problem import ROUNDING

TABLE = '<table class="table table-sm table-bordered w-auto">'  # the classes of Moodle's themes


def write_exam(exam: Exam, path: Path) -> None:
    """A category for each topic, with a cloze for each variant, and one for the lecturer's own."""
    quiz, top = Element("quiz"), f"{exam.title} (seed {exam.variants[0].seed})"
    for topic in exam.variants[0].questions:
        add_category(quiz, top, topic)
        for variant in exam.variants:
            add_cloze(quiz, f"{topic}, variant {variant.number}", variant.questions[topic])
    if exam.own:
        add_category(quiz, top, "Own questions")
    for question in exam.own:
        add_own(quiz, question)
    save(quiz, path)


def write_quiz(title: str, lessons: Mapping[str, Sequence[OwnQuestion]], path: Path) -> None:
    quiz = Element("quiz")
    for lesson, questions in lessons.items():
        add_category(quiz, title, lesson)
        for question in questions:
            add_own(quiz, question)
    save(quiz, path)


def save(quiz: Element, path: Path) -> None:
    indent(quiz)
    ElementTree(quiz).write(path, encoding="UTF-8", xml_declaration=True)


def add_category(quiz: Element, *names: str) -> None:
    """The questions that follow go into it."""
    # In the path, a slash within a name is doubled, and kept apart from those between names.
    steps = (html.escape(name, quote=False).replace("/", "//") for name in names)
    path = "/".join(re.sub("^/", " /", re.sub("/$", "/ ", step)) for step in steps)
    add_text(SubElement(quiz, "question", type="category"), "category", f"$course$/top/{path}")


def add_cloze(quiz: Element, name: str, question: Question) -> None:
    cloze = SubElement(quiz, "question", type="cloze")
    add_text(cloze, "name", name)
    # Moodle takes only whole weights. The quiz scales their sum to the question's marks.
    scale = 1 if all(part.marks % 1 == 0 for part in question.parts) else 10 / question.marks
    fields = [literal(field(part, round(part.marks * scale))) for part in question.parts]
    add_page(cloze, "questiontext", [*question.with_blanks(fields), ADVICE])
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
    add_page(element, "questiontext", question.statement)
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
        answer = add_text(element, "answer", question.value[0], fraction="100")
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
