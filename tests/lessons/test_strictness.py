"""Each checker is as strict as its exercise's words. tests/browser/test_site.py types them in."""

import pytest
from checkers import built
from exercise_words import as_asked, asked

from trees import exercises
from trees.exercises.closeness import contents, is_float


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[] if name in ("4.1", "9.6") else pytest.mark.slow)
        for name in exercises.names()
    ],
)
def test_a_checker_asks_for_the_digits_that_its_words_ask_for(name):
    exercise = built(name)
    if callable(exercise.right):
        assert asked(name) == ("digits", 2) or getattr(exercise, asked(name)[0])
        return
    enough, too_few = (as_asked(name, exercise.right, fewer) for fewer in (0, 1))
    assert exercise.check(enough)
    assert bool(exercise.check(too_few)) == (too_few == enough)
    if not any(map(is_float, contents(exercise.right))):
        assert asked(name)[0] != "decimals"
