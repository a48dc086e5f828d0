"""The textbook's scheme for growing a tree."""

import trees
from trees import datasets


def test_equality_questions_grow_a_tree_too():
    X, y = datasets.weather()
    tree = trees.grow_textbook(X, y, trees.equality_questions, stop=trees.Stopping())
    assert tree.root.question == trees.Equality("outlook", "overcast")
    assert tree.error(X, y) == 0
    assert "outlook in {rainy, sunny}" in str(tree)
