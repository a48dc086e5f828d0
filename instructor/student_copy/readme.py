"""The students' README, from the pages in `templates`."""

from pathlib import Path
from string import Template
from urllib.parse import quote

from instructor.student_copy import online
from instructor.student_copy.part import START, Part, read_public

TEMPLATES = Path(__file__).with_name("templates")


def readme(course: Path, part: Part, repository: str | None, zip_name: str) -> str:
    if repository:
        ways = _filled("with_repository.md", binder=online.binder(repository, START))
        download = f"[the zip file](https://github.com/{repository}/archive/HEAD.zip)"
    else:
        ways = _filled("with_zip.md", zip=zip_name, cell=online.INSTALL.format(source="course.zip"))
        download = f"`{zip_name}` from your course's page"
    items = "\n".join(_item(course, path, repository) for path in part.notebooks)
    return _filled("README.md", online=ways.strip(), download=download, notebooks=items)


def _filled(name: str, **values: str) -> str:
    return Template((TEMPLATES / name).read_text(encoding="utf-8")).substitute(values)


def _item(course: Path, path: Path, repository: str | None) -> str:
    lines = (line for cell in read_public(path).cells[:1] for line in cell.source.splitlines())
    title = next((line[2:] for line in lines if line.startswith("# ")), path.stem)
    file = path.relative_to(course).as_posix()
    item = f"- [{title}]({quote(file)})"
    return f"{item} · [Colab]({online.colab(repository, file)})" if repository else item
