"""Laws that hold on every table."""

import pickle
from functools import partial
from itertools import pairwise, product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from learners import LEARNERS, column, each, each_learner, each_tree
from pytest import approx
from strategies import tables

import trees
from trees.learners.pruning import weakest_link_sequence
from trees.learners.validation import cross_validate_pruning

pytestmark = pytest.mark.filterwarnings("ignore:Column .* holds", "ignore:y holds")
few = settings(max_examples=settings().max_examples // 3)


@st.composite
def with_priors_and_costs(draw, **options):
    X, y = draw(tables(**options))
    classes, numbers = sorted(set(y)), st.sampled_from([1, 2, 5])
    shares = np.array([draw(numbers) for _ in classes])
    priors = dict(zip(classes, shares / shares.sum(), strict=True))
    costs = {(a, b): draw(numbers) for a, b in product(classes[:2], classes) if a != b}
    return X, y, draw(st.sampled_from([{"priors": priors, "costs": costs}, {"priors": priors}, {}]))


@each_learner
@few
@given(tables(), st.integers(0, 99))
def test_row_order_changes_nothing_and_inputs_are_left_alone(learn, table, seed):
    X, y = table
    kept, order = (X.copy(), y.copy()), np.random.RandomState(seed).permutation(len(y))
    model, shuffled = learn(X, y), learn(X.iloc[order], y.iloc[order])
    assert shuffled.predict_proba(X) == approx(model.predict_proba(X))
    assert not isinstance(model, trees.Tree) or shuffled == model
    assert X.equals(kept[0]) and y.equals(kept[1])


@each("grow", "id3", "c45", "one_rule")
@few
@given(tables(kinds=["rounded", "few", "text"], gaps=False))
def test_a_monotone_transform_does_not_change_the_partition(learn, table):
    X, y = table
    stretched = X.apply(lambda x: x if x.name.startswith("text") else np.exp(x) - 5)
    before, after = learn(X, y).rules(), learn(stretched, y).rules()
    covered = [rule.covers(X).tolist() for rule in before]
    assert [rule.covers(stretched).tolist() for rule in after] == covered


@each_tree
@few
@given(tables())
def test_the_counts_of_the_children_add_up(learn, table):
    tree = learn(*table)
    assert tree.root.counts == table[1].value_counts().to_dict()
    for node in tree.nodes:
        if not node.is_leaf:
            assert sum(tree.counts[c.index] for c in node.children) == approx(
                tree.counts[node.index]
            )


@each("grow", "oblique", "id3", "one_rule")
@few
@given(tables())
def test_training_cases_are_routed_to_the_leaves_that_counted_them(learn, table):
    tree = learn(*table)
    arrived = pd.Series(tree.apply(table[0])).value_counts().to_dict()
    assert arrived == {leaf.number: leaf.n for leaf in tree.leaves if leaf.n}
    assert tree.error(*table) == approx(tree.risk)


@each_learner
@few
@given(tables())
def test_prediction_explanation_and_rules_agree(learn, table):
    X, y = table
    model = pickle.loads(pickle.dumps(learn(X[::2], y[::2])))
    predicted = model.predict(X)
    assert model.predict_proba(X).sum(axis=1) == approx(1)
    assert [model.explain(X.iloc[i]).prediction for i in range(len(X))[:4]] == list(predicted[:4])
    if isinstance(model, trees.Tree):
        covers = np.array([rule.covers(X) for rule in model.rules()])
        assert covers.sum(axis=0).max() <= 1
        assert covers[:, ::2].any(axis=0)[X[::2].notna().all(axis=1)].all()
        for rule, covered in zip(model.rules(), covers, strict=True):
            assert set(predicted[covered]) <= {rule.label}


@given(tables(kinds=["real", "rounded", "extreme"], gaps=False))
def test_printed_thresholds_route_the_training_cases_as_the_tree_does(table):
    X, y = table
    tree = trees.grow(X, y, n_min=2)
    for rule in tree.rules():
        met = np.ones(len(X), dtype=bool)
        for condition in rule.conditions:
            test = f"[{condition} for {condition.attribute} in x]"
            met &= eval(test, {"inf": np.inf, "x": X[condition.attribute]})
        assert met.tolist() == rule.covers(X).tolist()


def subtrees(node):
    """The risk and the leaves of every subtree that has this root."""
    yield node.risk, (node.number,)
    if not node.is_leaf:
        for parts in product(*map(list, map(subtrees, node.children))):
            yield sum(risk for risk, _ in parts), sum((leaves for _, leaves in parts), ())


@given(with_priors_and_costs(rows=(6, 12, 25, 50)), st.booleans())
def test_each_pruned_tree_is_the_smallest_minimiser_found_by_brute_force(problem, multiway):
    X, y, rule = problem
    t_max = trees.grow(X, y, n_min=2, max_depth=4, **rule)
    if multiway:
        t_max = trees.id3(X, y).relabel(**rule)
        t_max = t_max.collapse(node.number for node in t_max.nodes if node.depth == 2)
    every = list(subtrees(t_max.root))
    alphas = t_max.pruning_sequence().alphas
    for alpha in [*alphas, *alphas * (1 - 1e-5), *alphas * 1.3, 10]:
        least = min(risk + alpha * len(leaves) for risk, leaves in every)
        best = [leaves for risk, leaves in every if risk + alpha * len(leaves) < least + 1e-13]
        assert tuple(leaf.number for leaf in t_max.prune(alpha).leaves) == min(best, key=len)


REGRESSION = {"impurity": "squared_error"}
regressions = tables(numbers=True).map(lambda table: (*table, REGRESSION))


@given(with_priors_and_costs() | regressions)
def test_the_sequence_is_nested_and_is_what_cutting_weakest_links_gives(problem):
    X, y, options = problem
    t_max = trees.grow(X, y, n_min=2, **options)
    table, pruned = t_max.pruning_sequence().table, list(t_max.pruning_sequence())
    alphas, plain = zip(*weakest_link_sequence(t_max), strict=True)
    assert list(plain) == pruned and table.alpha.tolist() == approx(alphas)
    assert table.leaves.tolist() == [tree.n_leaves for tree in pruned]
    assert table.error.tolist() == approx([tree.risk for tree in pruned])
    assert (table.alpha[0], table.leaves.iloc[-1]) == (0, 1)
    for alpha, (larger, smaller) in zip(table.alpha[1:], pairwise(pruned), strict=True):
        links = larger.links()
        assert set(smaller.numbers) < set(larger.numbers)
        assert larger.collapse(links.index[links.weakest]) == smaller
        assert links.g.min() == approx(alpha)


@pytest.mark.parametrize("regression", [False, True])
@few
@given(st.data())
def test_cross_validation_is_regrowing_and_pruning_in_each_fold(regression, data):
    kinds = ["real", "few", "boolean", "ordered"]
    X, y = data.draw(tables(kinds=kinds, rows=(12, 25, 50), numbers=regression))
    options = {"surrogates": True} | (REGRESSION if regression else {})
    fit = trees.cart(X, y, folds=3, **options)
    fold = trees.make_folds(y, 3, regression=regression)
    errors = cross_validate_pruning(partial(trees.grow, **options), X, y, fold)
    assert fit.table.cv_error.tolist() == approx(errors)
    if not regression:
        se = np.sqrt(errors * (1 - errors) / len(y))
        assert fit.table.cv_se.tolist() == approx(se, abs=1e-8)


@few
@given(tables(rows=(12, 25, 50)))
def test_the_test_error_is_each_pruned_trees_error(table):
    X, y = table
    fit = trees.cart(X[::2], y[::2], test=(X[1::2], y[1::2]), n_min=2)
    expected = [tree.error(X[1::2], y[1::2]) for tree in fit.t_max.pruning_sequence()]
    assert fit.table.test_error.tolist() == approx(expected)


@few
@given(tables(kinds=["real", "few", "text"], gaps=False), st.sampled_from(["gini", "twoing"]))
def test_priors_act_like_repeating_cases(table, impurity):
    X, y = table
    repeated = X.index.repeat(np.where(y == "a", 3, 1))
    priors = y[repeated].value_counts(normalize=True)
    weighted = trees.grow(X, y, impurity, n_min=2, priors=priors)
    plain = trees.grow(X.loc[repeated], y[repeated], impurity, n_min=2)
    assert weighted.predict_proba(X) == approx(plain.predict_proba(X))
    assert weighted.root.gain == approx(plain.root.gain)


@pytest.mark.parametrize("name", LEARNERS)
def test_a_model_keeps_its_answers_when_the_training_array_changes(name):
    X, y = np.asfortranarray(np.arange(12.0).reshape(6, 2)), list("aaabbb")
    model = LEARNERS[name](X, y)

    def answers():
        steps = model.steps() if name == "prism" else None
        table = getattr(model, "table", None)
        return repr([model, steps, table, model.explain(queries[0]), model.predict_proba(queries)])

    queries = X.copy()
    before = answers()
    X[:] = 0
    assert model.predict(queries).tolist() == y
    assert answers() == before


AB = ["a", "a", "a", "b", "b", "b"]


@each("grow", "textbook", "id3", "prism")
@pytest.mark.parametrize("no, yes", [(0, 1), (False, True), ("off", "on")])
def test_xor_is_learned(learn, no, yes):
    X, y = column([no, no, yes, yes], z=[no, yes, no, yes]), list("abba")
    model = learn(X, y)
    assert (len(model.rules()), model.error(X, y)) == (4, 0)


@each(but=["naive_bayes"])
@pytest.mark.parametrize("values", [[1, 2, 3, 4, 5, 6], list("pppqqq")])
def test_of_two_identical_columns_the_first_is_asked(learn, values):
    assert learn(pd.DataFrame({"z": values, "a": values}), AB).attributes == ("z",)


@each("grow", "textbook", "id3", "one_rule", "prism")
def test_an_attribute_may_be_asked_twice(learn):
    X, y = column(range(1, 7)), list("aabbaa")
    model = learn(X, y)
    assert model.error(X, y) == 0
    assert "2.5 < x <= 4.5 then b" in str(model.rules())


NOTHING_TO_ASK = {
    "one class": (column([1, 2, 3]), ["a"] * 3),
    "one row": (column([1]), ["a"]),
    "constant": (column([1] * 6, z=["p"] * 6), AB),
    "only gaps": (column([np.nan] * 6, z=[None] * 6), AB),
    "only an identifier": (column([f"id{i}" for i in range(12)]), AB * 2),
}


@each_learner
@pytest.mark.parametrize("X, y", NOTHING_TO_ASK.values(), ids=NOTHING_TO_ASK)
@pytest.mark.filterwarnings("error")
def test_with_nothing_to_ask_there_is_one_leaf_that_says_why(learn, X, y):
    model = learn(X, y)
    assert model.predict(X).tolist() == ["a"] * len(y)
    assert model.explain(X.iloc[0]).prediction == "a"
    if isinstance(model, trees.Tree):
        assert (model.n_leaves, len(model.pruning_sequence()), len(model.rules())) == (1, 1, 1)
        assert f"[{model.root.reason}]" in str(model) and model.root.reason
        assert model.importance().sum() == 0 and model.links().empty
        assert model.root.reason.split()[0] in model.to_svg()


@each("grow")
def test_a_tree_3000_deep_does_everything(learn):
    X, y = column(range(3000)), np.arange(3000) % 2
    tree = learn(X, y)
    assert (tree.depth, tree.error(X, y)) == (2999, 0)
    assert pickle.loads(pickle.dumps(tree)) == tree
    assert tree.prune(0.001).n_leaves == 1
    assert len(str(tree).splitlines()) == 5999 and len(repr(tree).splitlines()) == 41
    assert len(tree.rules()) == 3000
    assert "Cut off at depth" in tree.to_svg()
