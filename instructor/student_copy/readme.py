"""The students' README, from the pages in `templates`."""

from pathlib import Path
from string import Template

from instructor.student_copy import online
from instructor.student_copy.part import START, Portion, item

TEMPLATES = Path(__file__).with_name("templates")


def readme(course: Path, part: Portion, repository: str | None, zip_name: str) -> str:
    if repository:
        ways = _filled("with_repository.md", binder=online.binder(repository, START))
        download = f"[the zip file](https://github.com/{repository}/archive/HEAD.zip)"
    else:
        ways = _filled("with_zip.md", zip=zip_name, cell=online.INSTALL.format(source="course.zip"))
        download = f"`{zip_name}` from your course's page"
    items = ""
    for path in part.notebooks:
        colab = repository and online.colab(repository, path.relative_to(course).as_posix())
        items += item(path, course) + (f" · [Colab]({colab})\n" if colab else "\n")
    return _filled("README.md", online=ways.strip(), download=download, notebooks=items.strip())


def _filled(name: str, **values: str) -> str:
    return Template((TEMPLATES / name).read_text(encoding="utf-8")).substitute(values)
