import numpy as np
from checkers import accepts, names_the_mistake, refuses_variants


def halfway(values):
    values = np.array(list(values))
    return (values[1:] + values[:-1]) / 2


test_right = accepts(
    [
        ("2.1", [7, 4]),
        ("2.2", 0.019973),
        ("2.2", 0.02),
        ("2.2", round(0.9710 - (0.6 * 0.9183 + 0.4), 3)),
        ("2.3", {"A", "D"}),
        ("2.3", ["d", "a"]),
        ("2.4", lambda values: halfway(np.unique(values))),
        ("2.5", ["astigmatism", 0.77]),
    ]
)


test_wrong = names_the_mistake(
    [
        ("2.1", [14, 4], "complement"),
        ("2.1", [14, 6], "complement"),
        ("2.1", [16, 4], "at least one colour"),
        ("2.1", [4, 4], "equality splits"),
        ("2.1", [7, 6], "two equal values"),
        ("2.1", [7, 5], "not the values"),
        ("2.2", 0.971 - 0.918 - 1, "Weight each branch"),
        ("2.2", 0.971 - (0.918 + 1) / 2, "differ in size"),
        ("2.2", 0.019, "not a rounding"),
        ("2.2", 0.0138, "natural logarithms"),
        ("2.2", 0.951, "entropy after the split"),
        ("2.2", 0.940 - 0.951, "not the root's"),
        ("2.2", 0.029, "all 14 days"),
        ("2.2", 0.20, "ten times"),
        ("2.3", {"A", "B", "D"}, "strict"),
        ("2.2", 0.0133, "Gini"),
        ("2.2", -0.02, "sign"),
        ("2.2", 0.971, "node's entropy"),
        ("2.3", {"A"}, "very small node"),
        ("2.3", "A, D", "its own quotes"),
        ("2.3", {"C"}, "not 60 cases"),
        ("2.3", {"B", "C"}, "split again"),
        ("2.4", halfway, "Sort the values first"),
        ("2.4", lambda values: halfway(np.sort(values)), "repeated values"),
        ("2.4", lambda values: halfway(set(values)), "A set has no order"),
        ("2.4", lambda values: np.unique(values)[:-1], "halfway"),
        ("2.5", ["tear_rate", 0.549], "root's split"),
        ("2.5", ["astigmatism", 0.377], "all 24 patients"),
        ("2.5", ["astigmatism", 7 / 24], "Gini"),
        ("2.5", ["astigmatism", 0.534], "natural logarithms"),
        ("2.5", ["age", 0.77], "rows of patients and lenses"),
        ("2.5", ["astigmatism", 0.784], "entropy after the split"),
    ]
)


test_variants_of_thresholds = refuses_variants(
    "2.4",
    """
    def thresholds(values):
        v = sorted(set(values))
        return [(v[i] + v[i + 1]) / 2 for i in range(len(v) - 1)]
    """,
    [
        ("/ 2", "// 2"),
        ("v[i] + v[i + 1]", "v[i + 1] - v[i]"),
        ("(v[i] + v[i + 1]) / 2", "v[i] + 0.5"),
        ("(v[i] + v[i + 1]) / 2", "round((v[i] + v[i + 1]) / 2, 1)"),
        ("(v[i] + v[i + 1]) / 2", "round((v[i] + v[i + 1]) / 2, 2)"),
        ("(v[i] + v[i + 1]) / 2", "abs(v[i] + v[i + 1]) / 2"),
        ("len(v) - 1", "len(v) - 2"),
        ("len(v) - 1", "0, len(v) - 1, 2"),
        ("set(values)", "set(values), key=str"),
        ("set(values)", "set(values), reverse=True"),
        ("set(values)", "{x for x in values if x}"),
    ],
)
