"""PRISM."""

import trees
from trees import datasets


def test_prism_shows_its_steps():
    steps = trees.prism(*datasets.contact_lenses()).steps(1)
    chosen = steps[steps.best]
    assert chosen[["p", "t"]].values.tolist() == [[4, 12], [4, 6], [3, 3]]
    assert str(chosen.condition.iloc[-1]) == "prescription = myope"
