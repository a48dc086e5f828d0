"""A class that is driven through the command line, and notebooks to hand in to it."""

import json
from unittest.mock import patch

import pandas as pd
import pytest
from nbformat.v4 import new_code_cell
from pupils import cell, run, save, submission

import trees
from instructor.__main__ import main

Gradebook = pytest.importorskip("nbgrader.api").Gradebook


class Course:
    """A class in a folder of its own.

    To save time, `release` does not try the master, and the sandbox is used only if asked for.
    """

    def __init__(self, folder, homework, ids, names=None, name="class", sandbox=False):
        self.sandbox = sandbox
        self.folder, self.root, self.homework = folder, folder / name, homework
        self("release", "--to", folder / "handouts")
        trees.write_csv(pd.DataFrame({"id": ids, "name": names}), self.root / "students.csv")

    def __call__(self, command, *words):
        if command == "autograde" and not self.sandbox:
            words += ("--no-sandbox",)
        with patch("instructor.releasing.rehearse"):
            main([command, self.homework, *map(str, words), "--class", str(self.root)])

    def hand_in(self, notebooks, *options):
        for name, notebook in notebooks.items():
            save(notebook, self.folder / "download" / f"{name}.ipynb")
        self("collect", self.folder / "download")
        self("autograde", *options)
        return self.marks()

    def marks(self):
        self("marks")
        table = pd.read_csv(
            self.root / f"{self.homework}_marks.csv", dtype={"id": str, "notes": str}
        )
        return table.fillna({"notes": ""}).set_index("id")

    def page(self, key):
        return (self.root / "feedback" / key / "hw2" / "hw2.html").read_text(encoding="utf-8")

    def give(self, key, points, name="hw2-6"):
        """Mark the written answer, as the Formgrader does."""
        with Gradebook(f"sqlite:///{self.root}/gradebook.db", "trees") as book:
            grade = book.find_grade(name, "hw2", "hw2", key)
            grade.manual_score, grade.needs_manual_grade = points, False
            book.db.commit()


def changed(student_id, name, source):
    notebook = submission("hw2", student_id)
    cell(notebook, name).source = source
    return notebook


def with_cell(student_id, source, tasks=None):
    notebook = submission("hw2", student_id, tasks)
    notebook.cells.insert(3, new_code_cell(source))
    return notebook


def copied_from(student_id):
    """That student's notebook, with the pencil answers written out as numbers."""
    notebook = submission("hw2", student_id)
    names = run(notebook)
    for task, name in enumerate(["gains", "next_node", "ratios"], 1):
        numbers = json.dumps(names[name], default=lambda value: value.tolist())
        cell(notebook, f"hw2-{task}-answer").source += f"\n{name} = {numbers}"
    return notebook
