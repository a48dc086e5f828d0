"""C5.0: grouped values, rule sets and boosting."""

import pickle
from contextlib import nullcontext
from functools import partial

import numpy as np
import pandas as pd
import peers
import pytest
from hypothesis import given, settings
from learners import column
from pytest import approx
from strategies import tables

import trees
from trees import c50, datasets
from trees.api import progress
from trees.learners.c50_boosting import reweighted
from trees.learners.c50_groups import groupings
from trees.learners.c50_rules import generalise, useful
from trees.model.conditions import Coverage

KINDS = {"tree": {}, "rules": {"rules": True}, "boosted": {"trials": 3}}
KINDS["boosted rules"] = {"rules": True, "trials": 2}
each_kind = pytest.mark.parametrize(
    "learn", [partial(c50, **options) for options in KINDS.values()], ids=KINDS
)


def either_or():
    """Yes if p and q, or if r and s. A tree has to repeat one of the pairs."""
    X = pd.DataFrame(np.arange(64)[:, None] >> np.arange(4) & 1, columns=list("pqrs")) == 1
    return X, (X.p & X.q | X.r & X.s).map({True: "yes", False: "no"})


def test_values_that_behave_alike_share_a_branch():
    values = list("abcdef") * 10
    y = [{"a": 1, "d": 1, "b": 2, "e": 2}.get(value, 3) for value in values]
    tree = c50(column(values), y)
    assert tree.root.question.groups == (("a", "d"), ("b", "e"), ("c", "f"))
    assert tree.root.gain == approx(np.log2(3) - np.log2(90) / 60)
    assert "if x in {a, d} then class 1" in str(tree.rules())
    assert [groupings(4, groups) for groups in (1, 2, 3, 4)] == [1, 7, 6, 1]


def test_very_many_values_are_grouped_if_they_matter_and_ignored_if_they_do_not():
    random = np.random.RandomState(0)
    signal, noise = random.randint(100, size=(2, 1500))
    X, y = pd.DataFrame({"noise": noise, "signal": signal}).map("v{}".format), signal % 2
    tree = c50(X, y ^ (random.rand(1500) < 0.05))
    assert (tree.attributes, tree.n_leaves, tree.error(X, y)) == (("signal",), 2, 0)


def test_on_numbers_alone_the_tree_is_c45s():
    assert c50(*trees.datasets.glass()) == trees.c45(*trees.datasets.glass())


def test_the_rules_lose_the_conditions_that_the_tree_had_to_repeat():
    X, y = either_or()
    model = c50(X, y, rules=True)
    yes = [{c.attribute for c in rule.conditions} for rule in model.rules() if rule.label == "yes"]
    assert sorted(map(sorted, yes)) == [["p", "q"], ["r", "s"]]
    assert max(len(rule.conditions) for rule in c50(X, y).rules()) == 4
    assert model.error(X, y) == 0


def test_one_end_of_a_range_can_be_dropped_and_so_can_a_rule_that_adds_nothing():
    X, y = column(range(30)), ["a"] * 20 + ["b"] * 10
    shape = trees.id3(X, ["b"] * 10 + ["a"] * 10 + ["b"] * 10)
    narrow, cases = shape.rules()[1], Coverage(trees.encode(X, y))
    wide = generalise(narrow, cases, 0.25)
    assert (narrow.premise, wide.premise, wide.coverage) == ("9.5 < x <= 19.5", "x <= 19.5", 20)
    assert useful([narrow, wide, wide], cases) == [wide]


def test_rules_vote_by_confidence_and_the_default_class_takes_the_rest():
    X, y = trees.datasets.credit()
    model = c50(X[:300], y[:300], rules=True)
    votes = pd.DataFrame(0.0, X.index, model.classes)
    for rule in model.rules():
        assert rule.covers(X[:300]).sum() == rule.coverage
        votes[rule.label] += rule.covers(X) * (rule.correct + 1) / (rule.coverage + 2)
    assert (votes > 0).all(axis=1).any()
    expected = votes.idxmax(axis=1).where(votes.any(axis=1), model.default)
    assert model.predict(X).tolist() == expected.tolist()
    assert "default class" in str(model.explain(dict.fromkeys(X)))
    row = (votes > 0).all(axis=1).idxmax()
    voters = model.explain(X.loc[row]).table
    assert voters.groupby("then").confidence.sum().to_dict() == approx(votes.loc[row].to_dict())


def test_a_round_of_boosting_by_hand():
    """Two of ten are wrong, so (8 - 2) / 4 = 1.5 moves to them."""
    weights = reweighted(np.ones(10), np.arange(10) < 2)
    assert weights == approx([1.75] * 2 + [6.5 / 8] * 8)


def test_boosting_begins_with_the_plain_tree_and_improves_on_it():
    X, y = trees.datasets.waveform(300)
    test = trees.datasets.waveform(1000, seed=1)
    model = c50(X, y, trials=10)
    assert len(model.table) == 10 and model.models[0] == c50(X, y)
    assert model.error(*test) < model.models[0].error(*test) - 0.04
    votes = model.explain(X.iloc[0]).table
    assert votes.idxmax(axis=1).tolist() == [tree.predict(X[:1])[0] for tree in model.models]
    assert (votes.sum() / votes.sum().sum()).tolist() == approx(model.predict_proba(X[:1])[0])


@pytest.mark.parametrize(
    "y, why", [("aaaabbbb", "almost no errors"), ("abcdabcd", "half of the weight")]
)
def test_boosting_stops_early_and_says_why(y, why):
    model = c50(column(list("ppppqqqq")), list(y), trials=5)
    assert len(model.models) == 1 and why in repr(model)


@pytest.mark.parametrize(
    "option",
    [{"trials": 0}, {"trials": 2.5}, {"rules": "yes"}, {"confidence": 2}, {"min_cases": 0}],
)
def test_a_bad_option_is_named(option):
    with pytest.raises(ValueError, match=next(iter(option))):
        c50(*trees.datasets.weather(), **option)


@each_kind
@settings(max_examples=settings().max_examples // 5)
@given(tables())
def test_on_any_table_row_order_is_immaterial_and_explanations_agree(learn, table):
    X, y = table
    model = pickle.loads(pickle.dumps(learn(X, y)))
    probabilities = model.predict_proba(X)
    assert probabilities.sum(axis=1) == approx(1)
    assert learn(X[::-1], y[::-1]).predict_proba(X) == approx(probabilities)
    assert model.explain(X.iloc[0]).prediction == model.predict(X)[0]
    assert len(repr(model).splitlines()) < 45


@each_kind
def test_progress_comes_in_steps_that_add_up_to_the_whole(learn, monkeypatch):
    steps = []
    monkeypatch.setattr(
        progress, "task", lambda total: nullcontext(lambda amount: steps.append(amount / total))
    )
    learn(*trees.datasets.iris())
    assert len(steps) > 5 and sum(steps[:-1]) == approx(1)


def test_on_the_shipped_tables_the_errors_are_near_c50s():
    for kind, options in [("tree", {}), ("rules", {"rules": True})]:
        found = [peers.beside_c50(name, kind, 1, **options) for name in ("iris", "vote", "wine")]
        excess, size = np.mean(found, axis=0)
        assert excess < 0.02 and size < 1.3


def test_a_trial_votes_with_the_probability_of_the_class_that_it_predicts():
    X, y = trees.datasets.credit()
    model = c50(X[:200], y[:200], trials=3, min_cases=10)
    each = np.array([trial.predict_proba(X[:200]) for trial in model.models])
    votes = np.where(each == each.max(axis=2, keepdims=True), each, 0).sum(axis=0)
    assert each.max(axis=2).min() < 0.9
    assert model.predict_proba(X[:200]) == approx(votes / votes.sum(axis=1, keepdims=True))


def halves(X, y):
    return (X[::2], y[::2]), (X[1::2], y[1::2])


@pytest.mark.parametrize("kind", [{"rules": True}, {"trials": 2}], ids=str)
def test_confidence_and_min_cases_also_shrink_rule_sets_and_boosted_trees(kind):
    def size(**options):
        model = trees.c50(*datasets.glass(), **kind, **options)
        return model.table["leaves"].sum() if "trials" in kind else len(model.table)

    assert max(size(confidence=0.001), size(min_cases=15)) < size()


def test_c50s_rules_are_fewer_than_its_leaves_and_trials_lower_its_error():
    train, test = halves(*datasets.credit())
    tree = trees.c50(*train)
    assert len(trees.c50(*train, rules=True).rules()) < tree.n_leaves
    assert trees.c50(*train, trials=10).error(*test) < tree.error(*test)
