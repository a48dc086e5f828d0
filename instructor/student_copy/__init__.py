"""The course as students may have it: a folder for a public repository, and a zip of it."""

import zipfile
from pathlib import Path

import nbformat

from instructor import COURSE, Problem
from instructor.student_copy import online
from instructor.student_copy.contents import PACKAGES, contents, files_in
from instructor.student_copy.part import Portion, choose
from instructor.student_copy.readme import readme
from trees.data.words import some


def run(folder: Path, repository: str | None, **chosen: list[str] | None) -> None:
    part = choose(COURSE, **chosen)
    archive = student_copy(COURSE, folder, part, repository)
    print(f"Wrote {folder} and {archive}, with {part}.", *part.warnings(), sep="\n")
    if repository:
        print(f"The links work once the folder is the branch main of {repository}, in public.")
    else:
        print("The notebooks have no links to Colab or Binder: add --repository OWNER/NAME.")
    if names := strays(COURSE):
        print(f"Left out, since no lesson or homework names them: {some(names, 12)}.")


def student_copy(course: Path, folder: Path, part: Portion, repository: str | None = None) -> Path:
    """The zip, which is written beside the folder. A refused copy leaves nothing behind."""
    course, folder = course.resolve(), folder.resolve()
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Problem(f"{folder} is not an empty folder. Name a new one; nothing is overwritten.")
    if folder.is_relative_to(course):
        raise Problem(f"{folder} is inside the course, which holds the masters. Name one outside.")
    archive = folder.with_name(f"{folder.name}.zip")
    if archive.exists():
        raise Problem(f"{archive} exists. Delete it, or name another folder.")

    paths = contents(course, part)
    files = {"README.md": readme(course, part, repository, archive.name).encode()}
    for path in paths:
        name = path.relative_to(course).as_posix()
        if path.suffix == ".ipynb":
            notebook = part.read(path, paths)
            if repository:
                notebook.cells[:0] = online.first_cells(repository, name)
                notebook = nbformat.v4.upgrade(notebook)  # older formats have no ids of cells
            files[name] = f"{nbformat.writes(notebook)}\n".encode()
        elif path.suffix == ".md":
            files[name] = part.relink(path.read_text(encoding="utf-8"), path, paths).encode()
        else:
            files[name] = path.read_bytes()

    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    with zipfile.ZipFile(archive, "x", zipfile.ZIP_DEFLATED) as zipped:
        for name in files:
            zipped.write(folder / name, f"{folder.name}/{name}")
    return archive


def strays(course: Path) -> list[str]:
    """The files that lie among those for students, and that even the whole copy would lack."""
    try:
        left = files_in(course, "notebooks", *PACKAGES) - set(contents(course, choose(course)))
    except Problem:  # with a notebook or module that is not being published yet
        return []
    return sorted(path.relative_to(course).as_posix() for path in left)
