"""The explorers: every value of every slider gives the tree and the numbers that it should."""

import asyncio
import html
import json
import re
import sys
from unittest.mock import Mock
from xml.etree import ElementTree

import numpy as np
import pytest
from odd_tables import ODD_CLASSES, ODD_NAMES, ONE_QUICK, TABLES, odd_text, sweep

import trees
from trees import datasets, explore
from trees.display.drawing import Options
from trees.display.outline import outline
from trees.display.palette import ACCENT
from trees.explore import choices
from trees.explore.branches import TreePanel
from trees.explore.regrowing import Folds
from trees_course.regression_tables import wave

# ipywidgets 7.7 calls what traitlets has since deprecated.
pytestmark = pytest.mark.filterwarnings(
    "error", "ignore::DeprecationWarning:(ipywidgets|ipykernel|traitlets)"
)


def drawing(explorer):
    """The SVG of the tree in the explorer's live picture."""
    frame = explorer.screen.frame
    return next(panel["svg"] for panel in frame["main"] + frame["side"] if "svg" in panel)


def drawn_nodes(svg):
    """The element of each drawn node, by its number."""
    groups = ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}g")
    return {int(g.get("id")[1:]): g for g in groups if g.get("class") == "node"}


def words(element):
    return " ".join("".join(element.itertext()).split())


def check_explorer(name, X, y, most, **options):
    """Move every control. There is always a tree of all the classes, and a frame that shows it."""
    cases = choices.encoded(X, y, **options)
    varied = [cases.schema[name] for _, name in choices.attributes(cases)]
    if name == "buckets" and all(column.nominal for column in varied):
        with pytest.raises(ValueError, match="numeric attribute that varies. This table has none"):
            explore.buckets(X, y)
        return
    if name == "boosting":
        options["n_trees"] = 3
    explorer = getattr(explore, name)(X, y, **options)
    for control in explorer.controls:
        for _ in sweep(control, most) if hasattr(control, "options") else [control.click()]:
            assert json.loads(json.dumps(explorer.screen.frame)) == explorer.frame()
            model = explorer.model if name == "boosting" else explorer.tree
            assert model.classes == cases.schema.classes
            assert not re.search(r"\bnan\b", repr(explorer))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["growth", "instability", "pruning", "stopping", "study"])
def test_regression_on_one_attribute_shows_the_steps(name):
    X, y = (part[:30] for part in datasets.diabetes())
    options = {"impurity": "squared_error"} | (
        {} if name in ("growth", "stopping") else {"folds": 2}
    )
    explorer = getattr(explore, name)(X[["bmi"]], y, **options)
    assert name == "instability" or "The cases by bmi" in explorer.shown.main[0].words
    for _ in sweep(explorer.controls[0], 2):
        drawn = drawn_nodes(drawing(explorer))
        assert all(leaf.prediction in words(drawn[leaf.number]) for leaf in explorer.tree.leaves)


@pytest.mark.slow
def test_stopping_has_the_squared_errors_that_regrowing_gives():
    X, y = datasets.diabetes()
    test = X[40:], y[40:]
    explorer = explore.stopping(X[:40], y[:40], test, impurity="squared_error")
    for control in explorer.controls[::-1]:
        for _ in sweep(control, 4):
            rules = {"n_min": explorer.n_min.value, "beta": explorer.beta.value}
            assert explorer.tree == trees.grow(X[:40], y[:40], "squared_error", **rules)
            assert explorer.shown.sentence.endswith(f"error: {explorer.tree.error(*test):.0f}.")
        control.index = 0


@pytest.mark.slow
def test_growth_compares_the_splits_under_the_weights():
    X, y = datasets.plane()
    explorer = explore.growth(X, y, weights=np.arange(len(y)) % 5)
    for _ in sweep(explorer.step):
        assert "too small" not in repr(explorer)
    assert explorer.tree == trees.grow(X, y, weights=np.arange(len(y)) % 5)


@pytest.mark.slow
def test_split_shows_each_question_with_its_gain():
    X, y = datasets.weather_numeric()
    explorer = explore.split(X, y)
    assert explorer.attribute.value == trees.grow(X, y).root.question.attribute
    for impurity in sweep(explorer.impurity):
        gains = dict(trees.splits(X, y, impurity)[["question", "gain"]].to_numpy())
        for _ in sweep(explorer.attribute) if impurity == "gini" else [None]:
            for _ in sweep(explorer.threshold):
                assert f"\n= {gains.pop(explorer.tree.root.question):.4f}" in repr(explorer)
        assert impurity != "gini" or not gains


def test_split_scales_the_arithmetic_for_missing_values():
    X, y = datasets.votes()
    explorer = explore.split(X, y)
    *_, working, result, _ = repr(explorer).splitlines()
    assert working.startswith(f"= {X[explorer.attribute.value].count()}/{len(X)} × (")
    value = eval(working[1:].replace("×", "*").replace("−", "-"))
    assert value == pytest.approx(float(result[1:]), abs=2e-4)


def test_growth_adds_one_split_a_step_and_lists_the_losers():
    X, y = datasets.weather()
    explorer = explore.growth(X, y, n_min=2, impurity="entropy")
    for step in sweep(explorer.step):
        assert explorer.tree.n_leaves == step + 1
        assert "loses by -" not in repr(explorer)
    assert explorer.tree == trees.grow(X, y, n_min=2, impurity="entropy")
    explorer.step.value = 1
    assert "outlook in {overcast} | 0.2260 | wins\nhumidity in {high} | 0.1518 | loses" in repr(
        explorer
    )


@pytest.mark.slow
def test_choosing_the_greedy_questions_builds_the_greedy_tree():
    X, y = datasets.plane()
    explorer, greedy = explore.be_the_algorithm(X, y), trees.grow(X, y, n_min=2)
    for node in (node for node in greedy.nodes if not node.is_leaf):
        explorer.leaf.value, explorer.attribute.value = node.number, node.question.attribute
        explorer.threshold.label = node.question.printed
        assert f"would gain {node.gain:.4f}" in repr(explorer)
        explorer.split.click()
    assert explorer.tree == greedy and explorer.split.disabled
    assert "The greedy tree" not in repr(explorer)
    explorer.beside.value = True
    (mine,), (other,) = explorer.screen.frame["main"], explorer.screen.frame["side"]
    size = f"{greedy.n_leaves} leaves, depth {greedy.depth}, 0 errors, I(T) = 0.000"
    assert (mine["title"], other["title"]) == (f"Your tree: {size}", f"The greedy tree: {size}")
    explorer.undo.click()
    assert explorer.tree.n_leaves == greedy.n_leaves - 1 and not explorer.split.disabled
    proposed = {explorer.shown.sentence for _ in sweep(explorer.threshold)}
    assert len(proposed) == len(explorer.threshold.options) > 1


def test_subsets_are_named_and_undo_returns_to_the_split_that_it_undoes():
    explorer = explore.be_the_algorithm(*datasets.weather())
    assert explorer.threshold.label == "{overcast}"
    explorer.attribute.value = "humidity"
    explorer.split.click()
    explorer.leaf.value, explorer.attribute.value, explorer.threshold.index = 3, "outlook", 1
    before = explorer.screen.frame
    explorer.split.click()
    assert explorer.leaf.value == 2
    explorer.undo.click()
    assert explorer.leaf.value == 3 and explorer.screen.frame == before


@pytest.mark.slow
def test_assignment_gives_each_leaf_its_cheapest_class():
    X, y = datasets.credit()
    explorer = explore.assignment(X[:200], y[:200], max_depth=3)
    totals, outcomes = explorer.tree.root.counts, set()
    assert explorer.target.value == "bad" and explorer.tree == trees.grow(
        X[:200], y[:200], max_depth=3
    )
    for control in (explorer.cost, explorer.prior):
        for _ in sweep(control):
            prior, cost = explorer.prior.value, explorer.cost.value
            for leaf in explorer.tree.leaves:
                bad, good = (leaf.counts[j] / totals[j] for j in ("bad", "good"))
                assert (leaf.label == "bad") == (cost * prior * bad >= (1 - prior) * good - 1e-12)
            caught = (explorer.tree.predict(X[:200])[y[:200] == "bad"] == "bad").sum()
            assert f"\nbad | {caught} | {totals['bad'] - caught}" in repr(explorer)
            outcomes.add(caught)
    assert len(outcomes) > 2


@pytest.mark.slow
@pytest.mark.parametrize("tested", [False, True])
def test_stopping_has_the_errors_that_regrowing_gives(tested):
    (X, y), test = datasets.waveform(40), datasets.waveform(100, seed=1)
    explorer, fold = explore.stopping(X, y, test if tested else None), trees.make_folds(y)
    for control in explorer.controls:
        start = control.value
        for _ in sweep(control, None if tested else 4):
            rules = {name: getattr(explorer, name).value for name in ("n_min", "beta", "majority")}
            assert explorer.tree == trees.grow(X, y, **rules)
            if tested:
                error = explorer.tree.error(*test)
            else:
                parts = (fold == v for v in range(10))
                error = np.mean(
                    [trees.grow(X[~v], y[~v], **rules).error(X[v], y[v]) for v in parts]
                )
            assert explorer.shown.sentence.endswith(f"error: {error:.3f}.")
        control.value = start
    explorer.n_min.value = 20
    few = sum("n_min" in leaf.reason for leaf in explorer.tree.leaves)
    assert f"cases | {few}" in repr(explorer) and drawing(explorer).count(">too few<") == few > 0


@pytest.mark.slow
def test_pruning_steps_through_the_sequence_and_marks_the_weakest_link():
    X, y = datasets.glass()
    explorer, fit, seen = explore.pruning(X, y), trees.cart(X, y), set()
    assert explorer.tree == fit.tree
    for k, alpha in enumerate(sweep(explorer.alpha)):
        assert alpha == fit.table["alpha"][k] and explorer.tree == fit.t_max.prune(alpha)
        links = explorer.tree.links()
        weakest = set(links.index[links["weakest"]])
        highest = {
            n for n in weakest if not weakest & {t.number for t in fit.t_max.node(n).path[:-1]}
        }
        drawn = drawn_nodes(drawing(explorer))
        assert {n for n, g in drawn.items() if ACCENT in [s.get("stroke") for s in g]} == highest
        assert set(drawn) == set(explorer.tree.numbers)
        assert ("pruned" in drawing(explorer)) == (explorer.tree != fit.t_max)
        assert fit.t_max.prune(float(explorer.alpha.label)) == explorer.tree
        seen.add(drawing(explorer))
    assert len(seen) == len(fit.table)


def test_the_next_cut_is_the_one_that_the_slider_s_next_step_makes(monkeypatch):
    monkeypatch.setattr(sys.modules["trees.explore.pruning"], "MOST_TREES", 5)
    explorer = explore.pruning(*wave(60), impurity="squared_error", n_min=2, folds=2)
    assert len(explorer.alpha.options) < len(explorer.fit.table)
    for index in range(3):
        explorer.alpha.index = index
        before, sentence, drawn = explorer.tree, explorer.shown.sentence, drawing(explorer)
        explorer.alpha.index += 1
        assert f"Next to be cut, at α = {explorer.alpha.label}:" in sentence
        marked = [
            n for n, g in drawn_nodes(drawn).items() if ACCENT in [s.get("stroke") for s in g]
        ]
        assert before.collapse(marked) == explorer.tree


def test_an_indented_tree_cuts_no_condition_that_has_room():
    X, y = datasets.credit()
    tree = trees.grow(X[["purpose"]], y, max_depth=1)
    longest = max(tree.root.question.answers, key=len)
    assert len(longest) > 50 and longest in outline(list(tree.nodes), Options(), (), ())


@pytest.mark.slow
def test_a_long_sequence_gets_a_short_slider_with_both_choices_and_every_small_tree():
    explorer = explore.study(*datasets.diabetes(), impurity="squared_error", folds=2)
    table, offered = explorer.fit.table, [alpha for _, alpha in explorer.alpha.options]
    wanted = [0, explorer.fit.row(0), explorer.fit.row(), *table.index[table["leaves"] <= 12]]
    assert set(table["alpha"][wanted]) <= set(offered) and len(offered) < 30 < 100 < len(table)
    for k in (0, 1):
        explorer.alpha.index = k
        assert explorer.tree == explorer.fit.t_max.prune(offered[k])
        assert f"T{explorer.fit.row() + 1}★" in repr(explorer)


@pytest.mark.slow
@pytest.mark.parametrize("table", ["credit", "waveform", "digits", "votes"])
def test_the_alpha_that_is_shown_gives_that_tree(table):
    t_max = trees.grow(*getattr(datasets, table)(), n_min=2)
    shown = choices.alphas(t_max)
    assert [t_max.prune(float(label)) for label, _ in shown] == list(t_max.pruning_sequence())
    assert max(len(label) for label, _ in shown) <= 9


@pytest.mark.slow
@pytest.mark.parametrize("name", ["study", "stopping"])
def test_an_explorer_opens_on_a_small_tree(name):
    assert 1 < getattr(explore, name)(*datasets.glass()).tree.n_leaves <= 12


@pytest.mark.slow
@pytest.mark.parametrize("table", ["waveform", "digits", "glass", "three_classes", "credit"])
def test_a_dozen_leaves_are_legible_at_once(table):
    t_max = trees.grow(*getattr(datasets, table)())
    tree = next(tree for tree in t_max.pruning_sequence() if tree.n_leaves <= 12)
    panel = TreePanel(tree, within=t_max)
    data = panel.data
    assert not data["top"] and panel._scale(data["svg"]) > 0.68
    for node, drawn in zip(tree.nodes, drawn_nodes(data["svg"]).values(), strict=True):
        head = node.label if node.is_leaf else f"{node.question.attribute}?"
        assert f"{head} #{node.number} · {node.n}" in words(drawn)


@pytest.mark.slow
def test_every_node_of_a_large_tree_has_words_and_facts():
    tree = trees.grow(*datasets.three_classes(), n_min=2)
    data, g = TreePanel(tree).data, tree.links()["g"]
    drawn, top = drawn_nodes(data["svg"]), drawn_nodes(data["top"])
    assert set(top) == {node.number for node in tree.nodes if node.depth <= 2}
    for node, (number, parent, way, facts) in zip(tree.nodes, data["nodes"], strict=True):
        assert f"#{number} · {node.n}" in words(drawn[node.number])
        assert parent == (node.parent and node.parent.number)
        assert not parent or f") {way}: {node.n} case" in str(tree)
        assert facts[1].startswith(f"{node.n} case")
        assert f"Gini {trees.gini(list(node.counts.values())):.3f}" in facts[2]
        assert facts[3].endswith(node.reason if node.is_leaf else f"g(t) = {g[number]:.4g}")


@pytest.mark.slow
def test_the_beta_slider_ends_where_only_the_root_is_left():
    explorer = explore.stopping(*datasets.three_classes())
    sizes = [explorer.tree.n_leaves for _ in sweep(explorer.beta)]
    assert sizes[-2] > sizes[-1] == 1


@pytest.mark.slow
def test_every_branch_of_a_broad_tree_can_be_inspected():
    tree = trees.one_rule(datasets.wine()[0][["alcohol"]], datasets.wine()[1], 1)
    assert len(drawn_nodes(TreePanel(tree).svg)) == len(tree.nodes) == 54


def test_buckets_shows_one_rule_at_each_size():
    X, y = datasets.weather_numeric()
    explorer, fold = explore.buckets(X, y, "temperature"), trees.make_folds(y)
    assert explorer.min_bucket.value == 3
    X = X[["temperature"]]
    for size in sweep(explorer.min_bucket):
        assert explorer.tree == trees.one_rule(X, y, size)
    wrong = [
        trees.one_rule(X[fold != v], y[fold != v], size).predict(X[fold == v]) != y[fold == v]
        for v in range(10)
    ]
    assert explorer.shown.sentence.endswith(f"error: {np.concatenate(wrong).mean():.3f}.")
    with pytest.raises(ValueError, match="Choose from 'temperature', 'humidity'"):
        explore.buckets(*datasets.weather_numeric(), "outlook")


@pytest.mark.slow
@pytest.mark.parametrize(
    "name, moved",
    [("pruning", 0), ("study", 0), ("study", 1), ("stopping", 0), ("growth", 0), ("buckets", 0)],
)
def test_the_next_tree_is_drawn_between_two_moves(name, moved, monkeypatch):
    explorer = getattr(explore, name)(*datasets.plane())
    control = explorer.controls[moved]

    async def move():
        control.index = 0 if control.index else 1
        await asyncio.sleep(0.1)

    asyncio.run(move())
    monkeypatch.setattr(TreePanel, "__init__", None)
    control.index += 1
    assert explorer.screen.frame["positions"][moved] == control.index


@pytest.mark.slow
def test_frames_cover_every_setting_and_leave_the_controls_alone():
    explorer = explore.study(*datasets.weather(), n_min=2, folds=2)
    start, expected = explorer.screen.frame, []
    frames = list(explorer.frames(explorer.n_min, explorer.alpha))
    assert explorer.screen.frame == start
    for i, (_, n_min) in enumerate(explorer.n_min.options):
        sequence = trees.grow(*datasets.weather(), n_min=n_min).pruning_sequence()
        expected += [([i, k], len(tree.nodes)) for k, tree in enumerate(sequence)]
    assert [(f["positions"], len(f["main"][0]["nodes"])) for f in frames] == expected


@pytest.mark.parametrize(
    "table, options",
    [
        ("votes", {"weights": np.arange(90) % 4, "costs": {("democrat", "republican"): 3}}),
        ("credit", {"priors": {"good": 0.5, "bad": 0.5}, "seed": 3, "min_leaf": 2}),
        ("diabetes", {"impurity": "squared_error", "max_depth": 5}),
    ],
)
def test_folds_grown_once_give_what_cart_gives(table, options):
    X, y = (part[:90] for part in getattr(datasets, table)())
    folds = Folds(X, y, 3, **options)
    for n_min in (2, 9, 40, 91):
        ours, theirs = folds.fit(n_min), trees.cart(X, y, 3, n_min=n_min, **options)
        assert ours.t_max == theirs.t_max and np.allclose(ours.table, theirs.table)


def test_study_keeps_alpha_while_n_min_moves():
    (X, y), test = datasets.digits(60), datasets.digits(100, seed=1)
    explorer = explore.study(X, y, test, folds=3)
    for alpha in sweep(explorer.alpha):
        assert explorer.tree == trees.grow(X, y).prune(alpha)
        assert re.search(
            rf"\| {explorer.tree.n_leaves} \|.* {explorer.tree.error(*test):.3f}$",
            repr(explorer),
            re.M,
        )
    explorer.alpha.index = 2
    alpha = explorer.alpha.value
    for n_min in sweep(explorer.n_min):
        assert explorer.tree == trees.grow(X, y, n_min=n_min).prune(alpha)
    assert explorer.tree.n_leaves == 1


@pytest.mark.parametrize("learn", [trees.grow, trees.c45])
def test_classify_follows_the_case(learn):
    X, y = datasets.weather_numeric()
    tree = learn(X, y)
    explorer, predictions = explore.classify(X, y, tree), set()
    assert explorer.case == {name: X[name][0] for name in tree.attributes}
    for name, control in explorer.values.items():
        for _ in sweep(control):
            assert (explorer.case[name] is None) == (control.label == "(missing)")
            why = tree.explain(explorer.case)
            assert "\n".join(why.steps) in repr(explorer)
            predictions.add(why.prediction)
    assert predictions == {"yes", "no"}


@pytest.mark.slow
def test_classify_offers_a_value_between_every_two_thresholds():
    X, y = datasets.waveform(100)
    tree = trees.grow(X[["X7"]], y, max_depth=4)
    values = [value for _, value in explore.classify(X, y, tree).values["X7"].options[1:]]
    assert len(set(tree.apply({"X7": values}))) == tree.n_leaves


@pytest.mark.slow
def test_instability_refits_on_other_cases_or_other_folds():
    X, y = datasets.waveform(50)
    explorer = explore.instability(X, y, folds=3)
    found = [explorer.tree for _ in sweep(explorer.draw)]
    assert found[0] == trees.cart(X, y, folds=3).tree
    assert {tree.root.n for tree in found[1:]} == {45} and len(set(found)) > 3
    explorer.draw.value, explorer.vary.value = 4, "folds"
    assert explorer.fit.table.equals(trees.cart(X, y, folds=3, seed=4).table)


@pytest.mark.slow
def test_instability_keeps_a_rare_class_and_given_folds():
    X, y = TABLES["a rare class"]()
    explorer = explore.instability(X, y, folds=np.arange(14) % 2)
    assert all(explorer.tree.root.counts["rare"] == 1 for _ in sweep(explorer.draw, 3))
    assert len(explorer.vary.options) == 1


def test_the_still_picture_and_the_widget_are_separate_outputs(monkeypatch):
    outputs = []
    monkeypatch.setattr("trees.explore.outputs.display", lambda data, **_: outputs.append(data))
    for _ in range(2):
        explore.pruning(*datasets.weather())._ipython_display_()
    still, widget, again, _ = outputs
    assert list(widget) == ["application/vnd.jupyter.widget-view+json"] and still == again
    assert "1-SE choice" in still["text/plain"] and "run all the cells" in still["text/html"]
    assert len(re.findall(r'<img alt="[^"]{20,}"[^>]* src="data:image', still["text/html"])) == 3


@pytest.mark.slow
def test_on_colab_the_widget_names_the_manager_that_can_load_it(monkeypatch):
    colab, shown = Mock(_widgets=Mock(_installed_url="manager.js")), Mock()
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    monkeypatch.setattr("trees.explore.outputs.display", shown)
    explore.split(*datasets.weather())._ipython_display_()
    (metadata,) = shown.call_args.kwargs["metadata"].values()
    assert metadata == {"colab": {"custom_widget_manager": {"url": "manager.js"}}}


@pytest.mark.parametrize("name", ["growth", "classify"])
def test_users_text_is_literal(name):
    explorer = getattr(explore, name)(*odd_text())
    live = explorer._repr_html_() + "".join(control.description for control in explorer.controls)
    live = re.sub(r'alt="[^"]*"', "", live)
    assert not re.search(r"[$\\]|<i>|<b>sł", live)
    assert all(text in html.unescape(re.sub("<[^>]*>", "", live)) for text in ODD_NAMES)
    drawn = "".join(ElementTree.fromstring(drawing(explorer)).itertext())
    assert all(text in drawn for text in ODD_NAMES + ODD_CLASSES)


def test_an_error_in_a_callback_is_shown_and_raised():
    def fragile(counts):
        if broken:
            raise RuntimeError("no <good>")
        return trees.gini(counts)

    broken = False
    explorer = explore.growth(*datasets.plane(), impurity=fragile)
    broken = True
    with pytest.raises(RuntimeError):
        explorer.step.value = 3
    assert "RuntimeError: no &lt;good&gt;" in explorer.screen.frame["sentence"]
    broken, explorer.step.value = False, 4
    assert "error" not in explorer.screen.frame and explorer.tree.n_leaves == 5


@pytest.mark.slow
def test_the_key_explains_a_box_that_is_in_the_drawing():
    panel = TreePanel(trees.grow(*datasets.three_classes(), n_min=80)).data
    assert "#1 · 300 means node 1, 300 cases." in " ".join(html.unescape(panel["key"]).split())
    assert "#1 · 300" in words(drawn_nodes(panel["svg"])[1])


@pytest.mark.slow
def test_a_losers_margin_is_the_difference_of_the_printed_gains():
    explorer = explore.growth(*datasets.iris(), max_depth=3)
    explorer.step.value = 4
    assert "0.0135 | wins\nsepallength <= 5.95 | 0.0053 | loses by 0.0082" in repr(explorer)


@pytest.mark.slow
def test_assignment_names_the_colour_of_a_changed_leaf():
    explorer = explore.assignment(*datasets.credit(), max_depth=2)
    explorer.cost.value = 100
    assert "outlined in red" in explorer.shown.sentence and ACCENT in drawing(explorer)


@pytest.mark.slow
def test_classify_gives_both_probabilities_of_two_classes():
    X, y = datasets.weather()
    assert "no 0.00, yes 1.00." in explore.classify(X, y, trees.id3(X, y)).shown.sentence


@pytest.mark.parametrize("table", ONE_QUICK)
@pytest.mark.parametrize("name", explore.__all__)
def test_explorers(name, table):
    check_explorer(name, *TABLES[table](), most=3)


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("name", ["growth", "instability", "pruning", "stopping", "study"])
def test_explorers_of_regression(name, table):
    X, y = TABLES[table]()
    check_explorer(name, X, np.sin(np.arange(len(y))), most=2, impurity="squared_error")


@pytest.mark.slow
@pytest.mark.parametrize("table", TABLES)
def test_boosting_of_numbers(table):
    X, y = TABLES[table]()
    explorer = explore.boosting(X, np.sin(np.arange(len(y))), n_trees=3, loss="squared_error")
    assert len({explorer.shown.sentence for _ in sweep(explorer.learning_rate, 2)}) == 2


@pytest.mark.slow
@pytest.mark.parametrize("name", explore.__all__)
def test_explorers_of_a_large_table(name):
    X, y = datasets.waveform(20_000)
    check_explorer(name, X[["X7", "X11", "X15"]], y, most=1 if name == "instability" else 2)


@pytest.mark.slow
def test_every_alpha_changes_the_drawing_of_a_large_tree():
    explorer = explore.pruning(*datasets.credit())
    assert len({drawing(explorer) for _ in sweep(explorer.alpha)}) == len(explorer.fit.table)
