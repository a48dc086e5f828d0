"""Which branch a case takes: at a threshold, and with an unseen or missing value."""

import pytest
from learners import column, each

import trees


def test_the_columns_of_surrogates_may_be_absent():
    X, y = trees.datasets.votes()
    fit = trees.cart(X, y)
    asked = list({question.attribute for question in fit.tree.questions if question})
    emptied = X[asked].reindex(columns=X.columns)
    assert len(asked) < len(fit.attributes)
    assert (fit.predict(X[asked]) == fit.predict(emptied)).all()
    assert str(fit.explain(X[asked].iloc[2])) == str(fit.explain(emptied.iloc[2]))
    with pytest.raises(ValueError, match=f"needs the column '{asked[0]}'"):
        fit.predict(X.drop(columns=asked[0]))


AB = ["a", "a", "a", "b", "b", "b"]


@each(but=["naive_bayes", "c45", "c50"])
@pytest.mark.parametrize("low, high, middle", [(0, 1, 0.5), (0.1, 0.7, 0.4), (0, 0.001, 0.0005)])
def test_the_midpoint_goes_left_in_prediction_explanation_and_rules(learn, low, high, middle):
    model, queries = learn(column([low, high]), ["a", "b"]), column([middle, middle + 1e-9])
    assert model.predict(queries).tolist() == ["a", "b"]
    assert [rule.covers(queries).tolist() for rule in model.rules()] == [[1, 0], [0, 1]]
    assert f"x <= {middle} " in str(model.rules())
    assert f"x <= {middle}" in str(model.explain(queries.iloc[0]))
    assert f"x > {middle}" in str(model.explain(queries.iloc[1]))


def test_an_explanation_prints_more_digits_when_the_short_threshold_would_mislead():
    tree = trees.grow(column([0, 2 / 3]), ["a", "b"], n_min=2)
    assert str(tree.root.question) == "x <= 0.3333"
    assert "x is 0.33332, so x <= 0.3333333333333333" in str(tree.explain({"x": 0.33332}))


COLOURS = column(["red"] * 5 + ["blue"] * 3), ["a"] * 5 + ["b"] * 3


@pytest.mark.parametrize("value, why", [("green", "unseen"), (None, "missing")])
@pytest.mark.parametrize(
    "learn, convention",
    [
        (trees.grow, "larger child"),
        (trees.id3, "majority"),
        (trees.one_rule, "majority"),
        (trees.c45, "fractional"),
        (trees.prism, "majority"),
        (trees.naive_bayes, "skipped"),
    ],
)
def test_an_unseen_or_missing_value_follows_the_named_convention(learn, convention, value, why):
    explanation = learn(*COLOURS).explain({"x": value})
    assert explanation.prediction == "a"
    assert why in str(explanation) and convention in str(explanation)


def test_a_surrogate_decides_before_the_larger_child():
    X, y = COLOURS[0].assign(z=range(8), w=list("pppppqqq")), COLOURS[1]
    tree = trees.grow(X, y, surrogates=True)
    for case in ({"x": None, "z": 7, "w": "p"}, {"x": "green", "z": None, "w": "q"}):
        assert tree.explain(case).prediction == "b" and "surrogate" in str(tree.explain(case))
    assert "larger child" in str(tree.explain(dict.fromkeys(X)))


@each("id3", "one_rule", "prism")
@pytest.mark.parametrize("known", ["p", 1.5])
def test_a_gap_can_be_a_value_of_its_own(learn, known):
    X = column([known] * 3 + [None] * 3)
    model = learn(X, AB)
    assert model.error(X, AB) == 0
    assert "x is missing then b" in str(model.rules())
    assert "value of its own" in str(model.explain(X.iloc[5]))
