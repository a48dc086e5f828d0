"""Data frames of polars and Arrow. Needs the dependency group `partners`."""

import pandas as pd
import pytest

import trees
from trees.estimator import CARTClassifier

pytestmark = pytest.mark.slow

polars, pyarrow = pytest.importorskip("polars"), pytest.importorskip("pyarrow")


@pytest.mark.parametrize("convert", [polars.from_pandas, pyarrow.Table.from_pandas])
@pytest.mark.parametrize("name", ["iris", "credit", "votes"])
def test_they_are_matched_by_name(convert, name):
    X, y = getattr(trees.datasets, name)()
    if convert is polars.from_pandas:  # which forgets the order of categories
        X = X.select_dtypes(exclude="category")
    labels = convert(y.to_frame())[y.name]
    tree, turned = trees.grow(convert(X), labels), convert(X.iloc[:, ::-1])
    assert tree == trees.grow(X, y)
    assert tree.error(turned, labels) == tree.error(X, y)
    model = CARTClassifier(alpha=0).fit(convert(X), labels)
    assert model.score(turned, labels) == pytest.approx(1 - tree.error(X, y))


def test_an_arrow_dictionary_is_nominal():
    X, y = trees.datasets.votes()
    packed = X.astype(pd.ArrowDtype(pyarrow.dictionary(pyarrow.int8(), pyarrow.string())))
    assert trees.grow(packed, y) == trees.grow(X, y)
    assert trees.grow(X, y).error(packed, y) == trees.grow(X, y).error(X, y)


@pytest.mark.parametrize("convert", [polars.from_pandas, pyarrow.Table.from_pandas])
def test_zones_categories_and_large_integers_mean_what_they_mean_in_pandas(convert):
    X = pd.DataFrame({"when": pd.date_range("2024-03-25", periods=12, tz="Europe/Warsaw")})
    X["name"] = pd.Categorical(list("abcdefghijkl"))
    assert trees.encode(convert(X), [0, 1] * 6).schema == trees.encode(X, [0, 1] * 6).schema
    large = pd.DataFrame({"x": pd.array([None, 2**60, 2**60 + 1], dtype="Int64")})
    with pytest.raises(ValueError, match="too large to compare"):
        trees.grow(convert(large), list("aab"))


def test_an_enum_keeps_its_order():
    X = polars.DataFrame({"size": polars.Series(list("LSM"), dtype=polars.Enum(list("SML")))})
    column = trees.encode(X, list("baa")).schema["size"]
    assert (column.kind, column.values) == ("ordered", ("S", "M", "L"))
