"""Our C5.0 beside the program's results, on its own folds. Needs TREES_REFERENCE."""

import os

import numpy as np
import peers
import pytest

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif("TREES_REFERENCE" not in os.environ, reason="no reference folder"),
]


@pytest.mark.parametrize(
    "kind, options", [("tree", {}), ("rules", {"rules": True}), ("boosted", {"trials": 10})]
)
def test_the_mean_error_is_within_a_hundredth_of_c50s(kind, options):
    found = [peers.beside_c50(name, kind, 3, **options) for name in peers.results("c50")]
    excess, size = np.array(found).T
    print(f"{kind}: error {excess.mean():+.4f}, size {np.median(size):.2f}", excess.round(3))
    assert excess.mean() <= 0.01
    assert kind != "rules" or np.median(size) <= 1.3
