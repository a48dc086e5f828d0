"""What a drawing shows."""

import re
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pygraphviz
import pytest
from hypothesis import given, settings
from learners import each_tree
from strategies import tables

import trees
from trees.display.palette import ACCENT, PALE

SVG = "{http://www.w3.org/2000/svg}"
SHIPPED = ["weather", "weather_numeric", "hair_eyes", "contact_lenses", "iris", "wine", "glass"]
SHIPPED += ["credit", "votes", "digits", "waveform", "xor", "plane", "three_classes"]
AWKWARD = ['it\'s "<b>"', "a&b", r"C:\new", r"\N", "{x|y}", "income_$15k_$35k", "słoneczna", "&lt;"]


def texts(svg):
    found = ElementTree.fromstring(svg).iter(f"{SVG}text")
    return [text.text.strip() for text in found]


@pytest.mark.parametrize("learn", [trees.grow, trees.id3])
@pytest.mark.parametrize("word", AWKWARD)
def test_names_values_and_classes_are_shown_literally(learn, word):
    X = pd.DataFrame({word: [word] * 3 + ["other"] * 3})
    tree = learn(X, [f"{word}!"] * 3 + ["z"] * 3)
    assert {f"{word}?", word, f"{word}!", f"{word}!: 3"} <= set(texts(tree.to_svg()))
    assert f"{word} = {word}" in str(tree)
    assert ElementTree.fromstring(tree.draw().html[:-1] + "/>").get("alt") == tree.draw().alt


def test_control_characters_and_very_long_text_do_not_break_a_drawing():
    X = pd.DataFrame({"a\0b\n\x1bc": ["long " * 9000] * 3 + ["x" * 40_000] * 3})
    assert "a b c?" in [" ".join(t.split()) for t in texts(trees.grow(X, list("aaabbb")).to_svg())]


@each_tree
@settings(max_examples=8)
@given(tables())
def test_every_edge_has_its_answer(learn, table):
    tree = learn(*table)
    drawn = groups(tree.to_svg(histograms=table, max_depth=99))
    for node in tree.nodes[1:]:
        said = "".join("".join(drawn[f"n{node.number}"].itertext()).split())
        answer = "".join(node.parent.question.answers[node.branch].split())
        assert said.startswith(f"{node.number}{answer}") and f"#{node.number}·" in said
        assert f"e{node.number}" in drawn


def groups(svg):
    return {g.get("id"): g for g in ElementTree.fromstring(svg).iter(f"{SVG}g")}


def points(shape):
    numbers = re.findall(r"-?[\d.]+", shape.get("points") or shape.get("d"))
    return np.array(numbers, dtype=float).reshape(-1, 2)


def check_labels(tree, **options):
    """No label touches another node or branch, and its own branch ends just above it."""
    drawn = groups(tree.to_svg(**options))
    numbers = [name[1:] for name in drawn if re.fullmatch(r"e\d+", name)]
    labels, nodes, branches = [], [], []
    for number in numbers:
        shapes = [s for s in drawn[f"n{number}"] if s.get("points") or s.get("d")]
        label = points(next(s for s in shapes if s.get("fill") == PALE))
        whole, line = np.vstack([*map(points, shapes)]), points(drawn[f"e{number}"][1])
        labels.append([label.min(0), label.max(0)])
        nodes.append([whole.min(0), whole.max(0)])
        branches.append(np.linspace(line[0], line[-1], 200))
        assert abs(line[-1] - [np.mean(labels[-1], axis=0)[0], whole[:, 1].min()]).max() < 2
    for k, (low, high) in enumerate(labels):
        others, lines = np.delete(nodes, k, axis=0), np.delete(branches, k, axis=0)
        assert not ((others[:, 0] < high + 3) & (others[:, 1] > low - 3)).all(axis=1).any()
        assert not ((lines > low) & (lines < high)).all(axis=2).any()
    return len(labels)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_label_touches_its_own_branch_and_no_other(name):
    X, y = (part[:300] for part in getattr(trees.datasets, name)())
    assert check_labels(trees.grow(X, y, n_min=2), reasons=True)
    assert check_labels(trees.id3(X, y), compact=True)


def test_the_labels_of_an_identifier_are_kept_apart():
    X, y = trees.datasets.weather()
    assert check_labels(trees.id3(X.assign(code=pd.Categorical(list("abcdefghijklmn"))), y)) == 14


def test_a_long_subset_is_wrapped_between_its_values():
    tree = trees.grow(*trees.datasets.credit(), max_depth=3)
    assert {"critical/other banks,", "paid late"} <= set(texts(tree.to_svg()))


@pytest.mark.parametrize("name", ["plane", "credit", "iris", "waveform"])
def test_six_leaves_fit_a_laptop(name):
    t_max = trees.grow(*getattr(trees.datasets, name)(), n_min=2)
    tree = t_max.collapse([node.number for node in t_max.nodes if not node.is_leaf][5:])
    width, height = (float(n) * 96 / 72 for n in re.findall(r'"(\d+)pt"', tree.to_svg()))
    assert tree.n_leaves == 6 and width <= 900 and height <= 560


def test_pictures_side_by_side_have_the_same_html_under_any_font(monkeypatch):
    X, y = trees.datasets.iris()
    grown, found = [trees.grow(X, y, max_depth=depth) for depth in (1, 2, 9, 9, 9)], []
    for size in (11, 30):
        monkeypatch.setattr("trees.display.boxes.HEAD", size)
        found.append(re.sub('base64,[^"]*', "", trees.beside(*grown).html))
    assert found[0] == found[1] and found[0].count('"display:table"') > 1


def test_edges_are_as_wide_as_their_cases_and_a_path_is_marked():
    X, y = trees.datasets.iris()
    graph = pygraphviz.AGraph(string=trees.grow(X, y).to_graphviz(case=X.iloc[0]).source)
    left, right = graph.get_edge("1", "2").attr, graph.get_edge("1", "3").attr
    assert float(left["penwidth"]) < float(right["penwidth"])
    assert left["color"] == ACCENT != right["color"]


def test_a_histogram_adds_the_range_of_the_attribute():
    X, y = trees.datasets.iris()
    tree = trees.grow(X, y, max_depth=1)
    assert set(texts(tree.to_svg(histograms=(X, y)))) - set(texts(tree.to_svg())) == {"1", "6.9"}


def test_a_large_tree_is_cut_off_with_a_note():
    tree = trees.grow(*trees.datasets.credit())
    assert any(text.startswith("Cut off at depth") for text in texts(tree.to_svg()))
    assert "Cut off" not in tree.to_svg(max_depth=tree.depth)


def test_a_drawing_is_saved_without_dot(tmp_path, monkeypatch, capfd):
    monkeypatch.setenv("PATH", "")
    picture = trees.id3(*trees.datasets.weather()).draw()
    for ending, start in {"svg": b"<?xml", "png": b"\x89PNG", "PDF": b"%PDF"}.items():
        picture.save(file := tmp_path / f"tree.{ending}")
        assert file.read_bytes().startswith(start)
    assert capfd.readouterr() == ("", "")
    with pytest.raises(ValueError, match="'svg', 'png', 'pdf'"):
        picture.save(tmp_path / "tree.docx")


def test_a_histogram_of_the_smallest_numbers_is_drawn():
    X, y = pd.DataFrame({"x": [0.0, 5e-324]}), ["a", "b"]
    assert "4.941e-324" in texts(trees.grow(X, y, n_min=2).to_svg(histograms=(X, y)))


def test_a_drawing_without_some_branches_says_so():
    tree = trees.id3(pd.DataFrame({"x": [f"v{i // 2}" for i in range(100)]}), list("aabb" * 25))
    assert "Cut off at the sides: 41 of 51 nodes are shown." in texts(tree.to_svg())


def test_a_regression_tree_shows_means_and_errors():
    X, y = pd.DataFrame({"x": [1, 2, 3, 4]}), [1.0, 2.0, 10.5, 12.5]
    tree = trees.grow(X, y, "squared_error", n_min=3)
    assert str(tree).splitlines() == [
        "1) root: 4 cases (mean 6.5, MSE 25.62)",
        "    2) x <= 2.5: 2 cases (mean 1.5, MSE 0.25) -> 1.5 [fewer than n_min cases]",
        "    3) x > 2.5: 2 cases (mean 11.5, MSE 1) -> 11.5 [fewer than n_min cases]",
    ]
    shown = {"mean 6.5, MSE 25.62", "1.5", "MSE 0.25", "11.5", "MSE 1"}
    assert shown <= set(texts(tree.to_svg(histograms=(X, y), case=X.iloc[0])))
    assert check_labels(tree, compact=True) == 2


def test_typed_and_weighted_trees_are_drawn():
    typed = trees.Tree.from_counts((trees.Threshold("age", 30), [8, 2], [1, 9]), ["no", "yes"])
    assert {"age?", "≤ 30", "#2 · 10 cases", "yes: 9"} <= set(texts(typed.to_svg(reasons=True)))
    X, y = trees.datasets.weather()
    weighted = trees.grow(X, y, weights=np.full(14, 0.25))
    assert {"#1 · 3.5 cases", "yes: 2.25"} <= set(texts(weighted.to_svg()))
