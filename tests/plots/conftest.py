"""What the tests of plots share."""

import pytest

import trees


@pytest.fixture
def figures(monkeypatch):
    """The matplotlib figures that become Pictures during the test."""
    made, of = [], trees.Picture.of
    monkeypatch.setattr(trees.Picture, "of", lambda fig, alt: made.append(fig) or of(fig, alt))
    return made
