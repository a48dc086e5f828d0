"""Long fits show a bar, and can be interrupted."""

import sys

import pytest
import tqdm
from learners import each

import trees
from trees.api import progress


class Bar:
    """Stands in for tqdm's bar, and records how far it got."""

    made = []

    def __init__(self, total, initial, **_):
        self.total, self.n, self.closed = total, initial, False
        self.made.append(self)

    def update(self, amount):
        assert amount >= 0
        self.n += amount

    def close(self):
        self.closed = True


@pytest.fixture
def bars(monkeypatch):
    monkeypatch.setattr(tqdm, "tqdm", Bar)
    monkeypatch.setattr(Bar, "made", [])
    monkeypatch.setattr(progress, "PATIENCE", -1)
    return Bar.made


@each(but=("naive_bayes",))  # which only counts, in one pass
def test_a_slow_fit_fills_one_bar(learn, bars):
    learn(*trees.datasets.weather_numeric())
    assert [(bar.n / bar.total, bar.closed) for bar in bars] == [(pytest.approx(1), True)]


def test_the_bar_starts_no_thread_since_a_browser_has_none(monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE", -1)
    monkeypatch.setattr(tqdm.tqdm, "monitor_interval", 10)
    monkeypatch.setattr(tqdm.tqdm, "monitor", None)
    trees.grow(*trees.datasets.weather())
    assert tqdm.tqdm.monitor is None


def test_the_folds_share_one_bar_and_a_quick_fit_has_none(bars, monkeypatch):
    trees.cart(*trees.datasets.iris())
    monkeypatch.setattr(progress, "PATIENCE", float("inf"))
    trees.cart(*trees.datasets.iris())
    assert [bar.n / bar.total for bar in bars] == [pytest.approx(1)]


@pytest.mark.parametrize("learn", [trees.cart, trees.id3, trees.c45])
def test_an_interrupted_fit_leaves_nothing_behind(learn, bars, monkeypatch):
    X, y = trees.datasets.iris()
    expected, limit = repr(learn(X, y)), sys.getrecursionlimit()

    def interrupt(self, amount):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Bar, "update", interrupt)
        learn(X, y)
    assert bars[-1].closed and sys.getrecursionlimit() == limit
    assert repr(learn(X, y)) == expected
