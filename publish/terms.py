"""Where each term is taught, so that the site's search can put that place first."""

import re
from collections.abc import Iterator

from nbformat import NotebookNode

FOLDED = re.compile(r"(?s)<details>.*?(</details>|\Z)")
NAME = re.compile(r"\w[\w .'-]*\w")
SIGNS = [  # of the cell that teaches a term, from the surest to the least sure
    r"\*\*{}\*\*",
    r"^# .*{}",
    r"\*\*([\w$-]+ )?{}( [\w-]+)?\*\*",
    r"^##+ (?!exercise).*{}",
    r"{}",
]


def add_index(lessons: list[NotebookNode], glossary: str) -> None:
    """List in each cell's metadata the terms that it teaches: the glossary's, and any in bold."""
    cells = [c for lesson in lessons for c in lesson.cells if c.cell_type == "markdown"]
    texts = [FOLDED.sub("", cell.source).lower() for cell in cells]
    listed = list(_entries(glossary))
    bold = {term for text in texts for term in text.split("**")[1::2] if term.count(" ") < 3}
    words = {word for names in listed for word in names[0].split() if len(word) > 2}
    others = set(filter(NAME.fullmatch, bold | words)).difference(*listed)
    for names in [*listed, *([term] for term in sorted(others))]:
        term = rf"\b{re.escape(names[0].removesuffix('s'))}s?\b"
        signs = (re.compile(sign.format(term), re.MULTILINE) for sign in SIGNS)
        places = (i for sign in signs for i, text in enumerate(texts) if sign.search(text))
        if (i := next(places, None)) is not None:
            spellings = {form for name in names for form in (name, name.replace("-", " "))}
            cells[i].metadata.setdefault("terms", []).extend(sorted(spellings))


def _entries(glossary: str) -> Iterator[list[str]]:
    """Each entry's term and its synonyms. "case, x (example, instance)" has three names."""
    for entry in re.findall(r"(?m)^\| ([^|]+) \|(?!.*\n\| -)", glossary.lower()):
        main, _, rest = entry.partition(" (")
        synonyms = [name.rpartition(": ")[2] for name in re.split("[,;] ", rest.partition(")")[0])]
        if names := list(filter(NAME.fullmatch, [main.split(",")[0], *synonyms])):
            yield names
