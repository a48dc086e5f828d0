"""The tests that the exercises of every lesson get."""

import re
from functools import cache
from textwrap import dedent

import pytest

from trees.exercises import exercise

built = cache(exercise)  # some of them cross-validate


def accepts(answers):
    """A test of pairs: an exercise's name and a right answer."""

    @pytest.mark.parametrize(("name", "answer"), answers)
    def test(name, answer):
        assert built(name).check(answer).verdict == "right"

    return test


def names_the_mistake(answers):
    """A test of triples: an exercise's name, a wrong answer, and words of the feedback."""

    @pytest.mark.parametrize(("name", "answer", "words"), answers)
    def test(name, answer, words):
        feedback = built(name).check(answer)
        assert feedback.verdict == "wrong" and words in feedback.message

    return test


def refuses_variants(name, solution, edits, check=None):
    """A test that a solution passes, and fails after each of the edits that a student might make.

    solution  source text, whose last function is the answer
    edits     pairs: a piece of that text, and the wrong text to put in its place
    check     from an answer to its feedback, where `name` is not a lesson's exercise
    """

    def verdict(source):
        scope = {}
        exec(dedent(source), scope)
        answer = scope[re.findall(r"(?m)^def (\w+)", dedent(source))[-1]]
        return (check or built(name).check)(answer).verdict

    def test():
        assert verdict(solution) == "right"
        assert [old for old, _ in edits if old not in solution] == []
        assert [edit for edit in edits if verdict(solution.replace(*edit)) != "wrong"] == []

    return test
