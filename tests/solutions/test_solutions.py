"""Worked solutions: the lectures' numbers, sums that add up, and text that stays text."""

import html
import re

import mistune
import numpy as np
import pandas as pd
import pytest
from boards import FORMULA, equations, wrong_sums

import trees
from trees import datasets, worked
from trees.solutions.board import number, text

WAYS = [
    ("id3", {}),
    ("id3", {"score": "gain_ratio"}),
    ("id3", {"score": "gini"}),
    ("cart", {"n_min": 2}),
    ("cart", {"impurity": "entropy", "beta": 0.2}),
    ("cart", {"impurity": "misclassification", "max_depth": 2, "min_leaf": 2}),
    ("one_rule", {}),
    ("prism", {}),
    ("naive_bayes", {}),
    ("naive_bayes", {"smoothing": 0}),
    ("pruning", {}),
]
ODD = [
    *["$15k_$35k", r"\(x\)", r"C:\new", "a|b", "<b>&amp;</b>", "*a* _b_ `c`", "[a](b) ![c]"],
    *["@@0@@", "~~a~~ ^b^", 'it\'s "so" -- ...', "www.a.org http://b.org", "{#c} 50%", "<=a>"],
]


def random_table(seed, n=10):
    """Nominal, numeric and ordinal attributes, with ties and, for odd seeds, missing values."""
    random = np.random.RandomState(seed)
    X = pd.DataFrame(
        {
            "colour": random.choice(["red", "green", "blue"], n),
            "size": random.randint(-3, 4, n) * 1.5,
            "rank": pd.Categorical(random.choice(["low", "high"], n), ["low", "high"], True),
            "flag": random.rand(n) < 0.5,
        }
    )
    if seed % 2:
        X.iloc[:, :3] = X.iloc[:, :3].mask(random.rand(n, 3) < 0.2)
    return X, pd.Series(random.choice(["a", "b", "c"][: 2 + seed % 3 // 2], n))


def solve(X, y, method, options):
    case = {"case": X.iloc[0]} if method == "naive_bayes" else {}
    return worked(X, y, method, **options, **case)


def shown(markdown):
    """The text that a Markdown reader shows, and the tags that it makes."""
    page = mistune.create_markdown(escape=False, plugins=["table", "strikethrough"])(markdown)
    return html.unescape(re.sub(r"<[^>]*>", "", page)), set(re.findall(r"<(\w+)", page))


def test_id3_has_the_numbers_of_the_lecture():
    solution = worked(*datasets.weather(), "id3")
    for line in [
        r"- \frac{5}{14} \log_2 \frac{5}{14} - \frac{9}{14} \log_2 \frac{9}{14} = 0.940",
        r"\frac{4}{14} \times 0 + \frac{5}{14} \times 0.971 + \frac{5}{14} \times 0.971 = 0.694",
        "$0.247$ for outlook, $0.029$ for temperature, $0.152$ for humidity and $0.048$ for windy",
        "We split on outlook, which has the largest.",
        "namely cases 1, 4, 8 and 9.",
        "  - Node 2, outlook = overcast: 4 cases (no: 0, yes: 4); a leaf that predicts yes",
    ]:
        assert line in solution.markdown
    assert solution.model == trees.id3(*datasets.weather())


def test_a_threshold_has_one_gain_when_values_are_missing():
    X, y = pd.DataFrame({"x": [-1, 1.5, 2, 4, 4, 6, 7, None]}), list("aabbabba")
    id3, cart = (worked(X, y, method).markdown for method in ("id3", "cart"))
    assert re.search(r"1.75 \| 2, 0 \| 1, 4 \| 1, 0 \| .* \| \$0.549\$ \|", id3)
    assert r"\text{gain} = 1 - 0.451 = 0.549" in id3
    assert cart.index("Only 7 of the 8 cases") < cart.index("| Split |")


def test_naive_bayes_has_the_numbers_of_the_lecture():
    case = {"outlook": "sunny", "temperature": "cool", "humidity": "high", "windy": True}
    markdown = worked(*datasets.weather(), "naive_bayes", case=case, smoothing=0).markdown
    assert r"$0.357 \times 0.600 \times 0.200 \times 0.800 \times 0.600 = 0.0206$" in markdown
    assert "= 0.795$" in markdown and "We predict no," in markdown


def test_naive_bayes_skips_a_missing_and_an_unseen_value():
    X, y = datasets.weather()
    case = dict(X.iloc[0]) | {"outlook": "foggy", "humidity": None}
    markdown = worked(X, y, "naive_bayes", case=case).markdown
    assert "outlook was not seen in training" in markdown and "humidity is missing" in markdown
    assert wrong_sums(markdown) == []


def test_one_rule_and_prism_name_their_ties():
    markdown = worked(*datasets.weather(), "one_rule").markdown
    assert "We keep outlook, the first of those that tie" in markdown and "(a tie)" in markdown
    markdown = worked(*datasets.contact_lenses(), "prism").markdown
    assert r"\frac{4}{12}" in markdown and "it is the first with the largest $p$" in markdown
    assert markdown.count("### Rule") == len(trees.prism(*datasets.contact_lenses()).rules())


def test_a_tie_between_splits_and_a_gain_of_zero_are_named():
    X = pd.DataFrame({"a": list("xxyy"), "b": list("xyxy")})
    markdown = worked(X, [0, 1, 1, 0], "id3").markdown
    assert "on a, the first of 2 candidates that tie" in markdown and "A gain of 0" in markdown


def test_pruning_gives_every_alpha_of_the_sequence():
    tree = trees.grow(*datasets.plane())
    markdown = worked(tree).markdown
    for k, alpha in enumerate(tree.pruning_sequence().alphas[1:], 2):
        assert rf"\alpha_{{{k}}} = {number(alpha, 4, 3)}$" in markdown
    assert markdown == worked(tree, "pruning").markdown
    assert markdown == worked(*datasets.plane(), "pruning", tree=tree).markdown
    costly = worked(tree.relabel(costs={(1, 2): 3})).markdown
    assert "priors and costs" in costly and wrong_sums(costly) == []


def test_pruning_a_typed_tree_with_a_useless_split_and_two_weakest_links():
    a, b, c, d = (trees.Threshold(name, 1) for name in "abcd")
    typed = (a, (b, (d, [20, 1], [20, 1]), [1, 3]), (c, [2, 50], [2, 0]))
    markdown = worked(trees.Tree.from_counts(typed, classes=["no", "yes"])).markdown
    assert "We prune at node 4, where $g(t) = 0$" in markdown
    assert r"\alpha_{2} = 0.0200$. We prune at nodes 2 and 3." in markdown
    assert wrong_sums(markdown) == []


def test_pruning_a_regression_tree():
    tree = trees.grow(*datasets.diabetes(), impurity="squared_error", max_depth=2)
    markdown = worked(tree).markdown
    assert "squared errors" in markdown and wrong_sums(markdown) == []
    assert f"= {tree.root.error:.4f}$" in markdown


@pytest.mark.parametrize("seed", range(4))
def test_every_sum_adds_up(seed):
    for method, options in WAYS:
        markdown = solve(*random_table(seed), method, options).markdown
        assert list(equations(markdown)) and wrong_sums(markdown) == []


def test_a_wrong_sum_is_noticed():
    markdown = worked(*datasets.weather(), "id3").markdown
    assert len(wrong_sums(markdown.replace("= 0.247", "= 0.257"))) == 1


@pytest.mark.parametrize("seed", range(4))
def test_the_gains_shown_are_those_with_which_the_splits_won(seed):
    for method, options in WAYS[:6]:
        solution = solve(*random_table(seed), method, options)
        for node in solution.model.nodes:
            section = solution.markdown.split(f"### Node {node.number}:")[1].split("###")[0]
            assert node.is_leaf or f"= {number(node.gain)}$" in section


@pytest.mark.parametrize("odd", ODD)
def test_text_is_shown_as_it_is(odd):
    words, tags = shown(f"| a |\n| :-- |\n| {text(odd)} |\n\nSo {text(odd)}.")
    assert words.count(odd) == 2
    assert tags <= {"table", "thead", "tbody", "tr", "th", "td", "p", "span"}


@pytest.mark.parametrize(("method", "options"), WAYS)
def test_names_and_values_stay_out_of_markup_and_formulas(method, options):
    X, y = random_table(0)
    X = X.assign(colour="<i>$Q " + X["colour"]).add_prefix("<i>$Q\n")
    markdown = solve(X, "<i>$Q " + y, method, options).markdown
    assert "<i>$Q a" in shown(markdown)[0] and "i" not in shown(markdown)[1]
    assert not any("Q" in formula for formula in FORMULA.findall(markdown))


@pytest.mark.parametrize(("method", "options"), WAYS)
def test_tables_with_nothing_to_learn(method, options):
    X = pd.DataFrame({"same": ["a"] * 4, "constant": 7})
    assert wrong_sums(solve(X, list("abab"), method, options).markdown) == []
    assert wrong_sums(solve(random_table(0)[0], ["a"] * 10, method, options).markdown) == []


def test_a_notebook_gets_the_tree_as_a_picture():
    solution = worked(*datasets.hair_eyes(), "id3")
    assert "<img" in solution._repr_markdown_() and "<img" not in solution.markdown


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: worked(*datasets.iris(), "id3"), "by hand: it has 150 cases"),
        (lambda: worked(np.eye(12), [0, 1] * 6, "prism"), "by hand: it has 12 attributes"),
        (lambda: worked(np.arange(500).reshape(50, 10), [0, 1] * 25, "cart"), "candidates"),
        (lambda: worked(trees.grow(*datasets.glass())), "leaves, and the limit"),
        (lambda: worked(*datasets.weather(), "c45"), "method must be one of 'id3'"),
        (lambda: worked(*datasets.weather(), "cart", costs={}), "no option 'costs'"),
        (lambda: worked(*datasets.weather(), "cart", impurity="squared_error"), "regression"),
        (lambda: worked(trees.id3(*datasets.weather()), method="id3"), "pass the table"),
        (lambda: worked(trees.prism(*datasets.weather())), "pruning of a tree"),
    ],
)
def test_refusals(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


@pytest.mark.parametrize("depth, wrong", [(0, 5), (2, 2), (None, 0)])
def test_the_final_tree_misclassifies_as_many_cases_as_it_says(depth, wrong):
    X, y = datasets.weather()
    solution = worked(X, y, "cart", n_min=2, max_depth=depth)
    assert (solution.model.predict(X) != y).sum() == wrong
    assert f"misclassifies {wrong} of the 14 training cases" in solution.markdown


def last_digit(side):
    """What one unit in a printed number's last place is worth."""
    digits, _, power = side.partition(r" \times 10^")
    return 10.0 ** (int(power.strip("{}") or 0) - len(digits.partition(".")[2]))


@pytest.mark.parametrize("centre, spread", [(0.997, 1e-3), (0, 1), (-1e6, 0.1), (5e-8, 1e-9)])
@pytest.mark.parametrize("seed", range(4))
def test_each_formula_of_naive_bayes_gives_its_printed_result(centre, spread, seed):
    densities = [0.9978, 0.9968, 0.9970, 0.9980, 0.9964, 0.9946, 0.9975]
    x = centre + spread * np.random.RandomState(seed).randn(7).round(2) if seed else densities
    X = pd.DataFrame({"d": x, "e": [1, 1, 1, 2, 5, 7, 1.1], "c": list("aabbbca")})
    markdown = worked(X[:6], list("pppqqq"), "naive_bayes", case=X.iloc[6]).markdown
    assert sum(r"\exp" in equation for equation, _ in equations(markdown)) == 4
    for equation, values in equations(markdown):
        assert abs(values[-2] - values[-1]) <= 0.51 * last_digit(equation.split(" = ")[-1])


@pytest.mark.parametrize(
    "columns, y, gain",
    [
        ({"b": list("yxzwyx"), "a": [2, 1, 1, 1, 2, 2]}, "qqqpqq", 1 / 9),
        ({"b": list("abbbc")}, "ppqqq", 1 / 75),
    ],
)
def test_min_leaf_may_leave_a_subset_that_is_no_cut_as_the_best(columns, y, gain):
    solution = worked(pd.DataFrame(columns), list(y), "cart", min_leaf=2, n_min=2)
    assert solution.model.root.gain == pytest.approx(gain)
    assert f"= {number(gain)}$" in solution.markdown and wrong_sums(solution.markdown) == []


def test_any_min_leaf_can_be_worked():
    for seed in range(30):
        random = np.random.RandomState(seed)
        X = pd.DataFrame({"b": random.choice(list("vwxyz"), 9), "a": random.randint(3, size=9)})
        X = X.mask(random.rand(9, 2) < 0.15 * (seed % 2))
        worked_out = worked(X, random.randint(2, size=9), "cart", min_leaf=2 + seed % 3, n_min=2)
        assert wrong_sums(worked_out.markdown) == []
