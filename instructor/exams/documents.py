"""Papers and keys: Markdown goes through pandoc to Word, LaTeX and Typst, and on to PDF."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from string import ascii_lowercase

import pypandoc
import typst
from PIL import Image

from instructor.exams.questions import ADVICE, BLANK, Drawn, Figure, OwnQuestion, literal
from trees import Tree
from trees.data.words import amount, plural
from trees.solutions.board import Block, table
from trees.solutions.problem import ROUNDING

HERE = Path(__file__).parent
MARKDOWN = "commonmark+pipe_tables+tex_math_dollars+fancy_lists"
LATEX = ["--standalone", "-Vpapersize=a4", "-Vgeometry=margin=2cm", "-Vfontsize=11pt"]
ROOMY_LATEX = r"-Vheader-includes=\renewcommand{\arraystretch}{1.3}"  # for fractions
SMALL_LATEX = r"-Vheader-includes=\AtBeginEnvironment{longtable}{\scriptsize}"
TYPST = """\
#set page(paper: "a4", margin: 2cm, numbering: "1 / 1")
#set text(size: 11pt, lang: "en", hyphenate: false)
#set smartquote(enabled: false)
#set table(inset: (x: 6pt, y: 5.5pt), stroke: 0.4pt + gray)
#show figure: set block(breakable: true)
#show heading: set block(above: 1.3em, below: 0.9em)
#let horizontalrule = line(length: 100%)
"""
SMALL_TYPST = "#set table(inset: (x: 4pt, y: 2.5pt))\n#show table: set text(size: 8pt)\n"
PIXELS_PER_CM, LARGEST_CM = 60, 15
VARIANTS_ACROSS = 10  # in one table of answers
Paper = Sequence[tuple[str, Drawn | OwnQuestion]]  # a variant's questions, with their titles


def write(exam: str, when: str, seed: int, papers: Sequence[Paper], folder: Path) -> None:
    """Write each variant's paper and key, and the page of answers, in every format."""
    for k, questions in enumerate(papers, 1):
        head = f"# {literal(exam)}: variant {k}"
        total = plural(sum(question.marks for _, question in questions), "mark")
        advice = ADVICE if any(isinstance(q, Drawn) for _, q in questions) else ""
        paper = [
            head,
            literal(when),
            f"Name and student id: {BLANK * 2}",
            f"The paper has {total}. Show your calculation below each question, or on the "
            f"back of the page. {advice}",
        ]
        key = [f"{head}, key", literal(when), f"Made with seed {seed}. {ROUNDING}"]
        for number, (title, question) in enumerate(questions, 1):
            heading = f"# {number}\\. {title} ({plural(question.marks, 'mark')})"
            paper += [heading, *question.on_paper()]
            key += [heading, *question.in_key()]
        convert(paper, folder / "papers", f"paper-{k}")
        convert(key, folder / "keys", f"key-{k}")
    top = f"## {literal(exam)}: all the answers (seed {seed})"
    convert([top, *answers(papers)], folder / "keys", "answers", small=True)


def answers(papers: Sequence[Paper]) -> Iterator[str]:
    """Tables with a row for each part of each question, and a column for each variant."""
    for start in range(0, len(papers), VARIANTS_ACROSS):
        some, rows = papers[start : start + VARIANTS_ACROSS], []
        for number, same in enumerate(zip(*some, strict=True), 1):
            title = "**{}\\. {}**".format(number, same[0][0].replace("|", "\\|"))
            each = zip(*(question.parts for _, question in same), strict=True)
            for letter, parts in zip(ascii_lowercase, each, strict=False):
                rows.append([title, letter, amount(parts[0].marks), parts[0].within])
                rows[-1] += [literal(part.printed) for part in parts]
                title = ""
        columns = (f"Var. {k}" for k, _ in enumerate(some, start + 1))
        yield table(["Question", "Part", "Marks", "Within", *columns], rows)


def convert(blocks: Iterable[Block | Figure], folder: Path, stem: str, small: bool = False) -> None:
    """Write stem.pdf, stem.docx and stem.tex, and the pictures that the last one needs."""
    markdown, pictures = with_pictures(blocks, "pictures", stem)
    (folder / "pictures" if pictures else folder).mkdir(parents=True, exist_ok=True)
    for name, png in pictures.items():
        (folder / "pictures" / name).write_bytes(png)
    word = f"--resource-path={folder}", f"--reference-doc={HERE / 'styles.docx'}"
    pandoc(markdown, "docx", *word, *["-Msmall"] * small, file=folder / f"{stem}.docx")
    latex = *LATEX, SMALL_LATEX if small else ROOMY_LATEX
    pandoc(markdown, "latex", *latex, file=folder / f"{stem}.tex")
    source = TYPST + SMALL_TYPST * small + pandoc(markdown, "typst")
    typst.compile(source.encode(), folder / f"{stem}.pdf", root=folder)  # type: ignore[type-var]


def with_pictures(
    blocks: Iterable[Block | Figure], place: str, stem: str
) -> tuple[str, dict[str, bytes]]:
    """The blocks as Markdown that looks for its pictures in `place`, and those, by name."""
    pictures: dict[str, bytes] = {}

    def show(figure: Tree | Figure) -> str:
        if isinstance(figure, Tree):
            figure = Figure((drawn := figure.draw()).alt, drawn.render("png"))
        pictures[name := f"{stem}-{len(pictures) + 1}.png"] = figure.png
        size = Image.open(io.BytesIO(figure.png)).size
        width = size[0] / max(PIXELS_PER_CM, max(size) / LARGEST_CM)
        return f'![{literal(figure.alt)}]({place}/{name} "{width:.1f}cm")'

    pieces = (block if isinstance(block, str) else show(block) for block in blocks)
    return "\n\n".join(pieces), pictures


def pandoc(markdown: str, format: str, *options: str, file: Path | None = None) -> str:
    markdown = re.sub(r"<span>(\\.)</span>", r"\1", markdown)  # which `text` adds for Jupyter
    arguments = ["--wrap=none", f"--lua-filter={HERE / 'pages.lua'}", *options]
    return pypandoc.convert_text(
        markdown, format, MARKDOWN, arguments, outputfile=file, verify_format=False
    )


def flaw(markdown: str) -> tuple[str, str] | None:
    """A piece of a lecturer's text that would not print as written, and how to mend it."""
    if "<img" in pandoc(markdown, "html", "--quiet"):
        return "![", "Put the picture on a line of its own, as in: ![A tree](tree.png)"
    try:  # under PDF/A, Typst refuses a character that it would print as an empty box
        source = TYPST + pandoc(markdown, "typst", "--fail-if-warnings")
        typst.compile(source.encode(), pdf_standards=["a-2b"], timestamp=0)
    except RuntimeError as error:
        if tex := re.search(r"convert TeX math\s+(.*?)(?:, rendering as|$)", str(error), re.M):
            mend = "Mend its LaTeX, or write \\$ for a dollar sign."
            return tex[1].strip(), f"Cannot read the formula {tex[1]}. {mend}"
        if not (lacking := re.search(r'"(.+?)".* could not be displayed', str(error))):
            return "", f"Typst cannot set the text from here on: {error}. Use plainer Markdown."
        letter = re.sub(r"\\u\{(\w+)\}", lambda code: chr(int(code[1], 16)), lacking[1])
        return letter, f"No font on this computer has {letter}. Install one, such as Noto."
    return None
