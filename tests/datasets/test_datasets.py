"""The shipped tables say what is true, and homework 6 keeps its answers under the true labels."""

import numpy as np
import peers
import pytest
from pytest import approx

import trees
from trees import datasets
from trees.data.sample import encode
from trees.homework import Homework
from trees_course import hw6

# The cross-validated errors, then costs, of each pruned tree, for ids at which ties decide.
RELEASED = {
    "s20": [
        [222, 216, 206, 199, 199, 182, 177, 176, 168, 172, 174, 190],
        [534, 521, 514, 507, 472, 442, 443, 443, 434, 436, 401, 401, 408, 392, 469],
    ],
    "s31": [
        [213, 213, 213, 211, 205, 202, 201, 202, 183, 186, 187, 222],
        [593, 594, 556, 512, 481, 481, 468, 468, 468, 473, 474, 476, 481, 466, 438, 420, 432, 505],
    ],
    "s39": [
        [215, 213, 212, 210, 191, 192, 199, 200, 204],
        [562, 562, 550, 508, 490, 490, 479, 465, 466, 436, 451, 451, 428, 429, 401, 442, 447],
    ],
}


@pytest.mark.parametrize(
    ("name", "value", "cases", "bad"),
    [
        ("checking_status", "no account", 274, 135),
        ("checking_status", "200+ or salary", 394, 46),
        ("credit_history", "paid late", 40, 25),
        ("credit_history", "all paid here", 293, 50),
        ("purpose", "new car", 103, 17),
        ("savings_status", "none/unknown", 603, 217),
        ("personal_status", "single woman", 92, 25),
        ("property_magnitude", "real estate", 154, 67),
        ("housing", "rent", 713, 186),
        ("foreign_worker", "yes", 37, 4),
        ("installment_commitment", "under 20%", 476, 159),
    ],
)
def test_the_loans_have_the_counts_of_groemping_s_labels(name, value, cases, bad):
    X, y = trees.datasets.credit()
    outcomes = y[X[name] == value]
    assert (len(outcomes), (outcomes == "bad").sum()) == (cases, bad)


def test_the_loans_ranges_are_in_rising_order():
    X, _ = trees.datasets.credit()
    assert X["installment_commitment"].max() == "35% or more" and not X.isna().any().any()


def test_homework_6_has_true_labels_and_is_encoded_as_it_was_released():
    (X, y), true = hw6.loans(), trees.datasets.credit()[0]
    assert (encode(X, y).data == encode(*peers.table("credit_g")).data).all()
    assert all(X[name].tolist() == true[name].tolist() for name in hw6.TIE_ORDER)


@pytest.mark.parametrize("student", RELEASED)
def test_homework_6_settles_ties_as_it_did(student):
    hw = Homework(6, student)
    fits = (trees.cart(hw.X, hw.y, hw.folds, n_min=20, costs=costs) for costs in (None, hw.costs))
    assert [[round(e * len(hw.y)) for e in fit.errors] for fit in fits] == RELEASED[student]


def test_the_bikes_have_no_column_that_adds_up_to_y():
    X, y = trees.datasets.bikes()
    assert X.shape == (8645, 12) and y.sum() == 1_243_103
    assert "day" in X and not {"casual", "registered"} & set(X)


@pytest.mark.parametrize(
    "name, shape, counts",
    [
        ("plane", (46, 2), [26, 20]),
        ("three_classes", (300, 25), [100, 100, 100]),
        ("votes", (435, 16), [267, 168]),
        ("credit", (1000, 20), [700, 300]),
        ("contact_lenses", (24, 4), [15, 5, 4]),
    ],
)
def test_data_sets(name, shape, counts):
    X, y = getattr(datasets, name)()
    assert (X.shape, y.value_counts().tolist()) == (shape, counts)


def test_generators_have_the_published_bayes_errors():
    X, y = datasets.waveform(20_000)
    assert np.mean(datasets.waveform_bayes(X) != y) == approx(0.1329, abs=0.006)
    X, y = datasets.digits(20_000, noise_bits=17)
    assert X.shape[1] == 24 and X.noise1.mean() == approx(0.5, abs=0.01)
    assert X.lower_left[y == 9].mean() == approx(0.1, abs=0.02)
    assert datasets.digits_bayes_error() == approx(0.259978, abs=1e-6)
