"""Trees typed in from their counts."""

import pandas as pd
import pytest
from hypothesis import given
from pytest import approx
from strategies import tables

import trees
from trees import EachValue, Equality, Subset, Threshold, Tree

AGE = Threshold("age", 30)


def test_a_tree_from_a_book_is_scored_pruned_and_drawn():
    right = (Threshold("X1", 17.9), [12, 25, 8], [18, 13, 63])
    tree = Tree.from_counts((Threshold("X8", 3.2), [70, 62, 29], right), classes=[1, 2, 3])
    assert tree.root.counts == {1: 100, 2: 100, 3: 100}
    assert tree.risk == approx((91 + 20 + 31) / 300)
    assert tree.links().g[3] == approx((68 - 51) / 300)
    assert [t.n_leaves for t in tree.pruning_sequence()] == [3, 2, 1]
    assert tree.predict(pd.DataFrame({"X1": [0, 0, 20], "X8": [3, 4, 4]})).tolist() == [1, 2, 3]
    assert "X8" in tree.to_svg()


def test_counts_follow_the_classes_as_they_were_listed():
    tree = Tree.from_counts((AGE, [9, 1], {"no": 4}), classes=["yes", "no"])
    assert [leaf.counts for leaf in tree.leaves] == [{"no": 1, "yes": 9}, {"no": 4, "yes": 0}]


@given(tables(kinds=["real", "few", "text"], gaps=False))
def test_a_grown_tree_can_be_typed_in_again(table):
    def typed(node):
        return node.counts if node.is_leaf else (node.question, *map(typed, node.children))

    for tree in trees.grow(*table), trees.id3(*table):
        again = Tree.from_counts(typed(tree.root), tree.classes)
        assert again == tree
        assert (again.predict(table[0]) == tree.predict(table[0])).all()


@pytest.mark.filterwarnings("error")
def test_rules_hold_for_values_and_thresholds_that_no_grower_would_give():
    others = (
        Equality("colour", "blue"),
        [0, 3],
        (AGE, (Threshold("age", 40), [2, 0], [0, 0]), [1, 2]),
    )
    tree = Tree.from_counts((Equality("colour", "red"), [5, 0], others), classes=["a", "b"])
    rule = tree.rules()[2]
    assert rule.premise == "colour not in {red, blue} and age <= 30"
    new = pd.DataFrame({"colour": ["green", "green", "blue"], "age": [20, 35, 20]})
    assert rule.covers(new).tolist() == [True, False, False]
    assert tree.predict(new).tolist() == ["a", "b", "b"]


def test_an_array_does_not_say_which_column_is_which():
    with pytest.raises(ValueError, match="needs the column 'age'"):
        Tree.from_counts((AGE, [1, 0], [0, 1]), classes=["a", "b"]).predict([[1]])


@pytest.mark.parametrize(
    "root, message",
    [
        ((AGE, [1, 2, 3], [1, 2]), r"must be 2 counts.*Found \[1, 2, 3\]"),
        ((AGE, [1, -2], [1, 2]), "none negative"),
        ((AGE, [1, float("nan")], [1, 2]), "must be 2 counts"),
        ((AGE, {"c": 1}, [1, 2]), "must be 2 counts"),
        (("age <= 30", [1, 2], [1, 2]), r"must be \(question, child, child\)"),
        ((AGE, [1, 2]), "has 2 branches, but 1 follow"),
        ((EachValue("c", ("x", "y", "z")), [1, 2], [2, 1]), "has 3 branches"),
        ((AGE, [0, 0], [0, 0]), "No case reaches"),
        ([0, 0], "no cases"),
        ((Threshold("age", "30"), [1, 2], [2, 1]), "must be rising numbers"),
        ((Subset("c", ("x",), ("x", "y")), [1, 2], [2, 1]), "one branch only"),
        ((Subset("c", "red", "blu"), [1, 2], [2, 1]), "must list its values"),
        ((AGE, (Equality("age", 3), [1, 0], [0, 1]), [1, 2]), "only one of the two"),
    ],
)
def test_bad_counts(root, message):
    with pytest.raises(ValueError, match=message):
        Tree.from_counts(root, classes=["a", "b"])


@pytest.mark.parametrize("classes", [["a", "a"], "ab", 2])
def test_bad_classes(classes):
    with pytest.raises(ValueError, match="each class once"):
        Tree.from_counts([1, 2], classes)
