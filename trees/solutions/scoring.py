"""The score of a split, with its numbers put in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import truediv

from trees.data.sample import Sample
from trees.model import impurity as measures
from trees.model.impurity import Impurity
from trees.model.questions import Question
from trees.solutions.board import answer, enough, formula, fraction, inline, number, table
from trees.solutions.problem import class_heads

Counts = Sequence[float]

# For each function of `model/impurity.py`: what it is called, and its definition.
IMPURITIES = {
    "entropy": ("entropy", r"-\sum_j p_j \log_2 p_j"),
    "gini": ("Gini impurity", r"1 - \sum_j p_j^2"),
    "misclassification": ("misclassification rate", r"1 - \max_j p_j"),
}


@dataclass(frozen=True)
class Scoring:
    """How splits are scored: by the fall in an impurity, or by its ratio to split information."""

    impurity: str
    by_ratio: bool = False

    @property
    def name(self) -> str:
        return "gain ratio" if self.by_ratio else "gain"

    @property
    def measure(self) -> Impurity:
        return getattr(measures, self.impurity)

    def definitions(self) -> list[str]:
        called, definition = IMPURITIES[self.impurity]
        ratio = [
            "The gain ratio is the gain divided by the split information, which is the entropy "
            "of the sizes of the branches."
        ]
        return [
            rf"The impurity $i(t)$ of a node $t$ is its {called}, where $p_j$ is the share "
            "of class $j$ among its $N(t)$ cases. The gain of a split is the impurity of the node "
            "minus the mean impurity of its branches $b$.",
            formula("i(t)", definition),
            formula(r"\text{gain}", rf"i(t) - \sum_b {fraction('N(b)', 'N(t)')}\, i(b)"),
            *(ratio if self.by_ratio else []),
        ]

    def sides(self, counts: Counts) -> list[str]:
        """An impurity: the formula with these counts in it, and its value."""
        shares = [fraction(count, sum(counts)) for count in counts if count]
        if len(shares) < 2:
            return ["0"]
        written = {
            "entropy": " ".join(rf"- {p} \log_2 {p}" for p in shares),
            "gini": " - ".join(["1", *(rf"\left({p}\right)^2" for p in shares)]),
            "misclassification": f"1 - {fraction(max(counts), sum(counts))}",
        }
        return [written[self.impurity], number(self.measure(counts))]

    def gain(self, question: Question, cases: Sample) -> float:
        """The gain, scaled down by the share of the cases that cannot answer."""
        branches = question.counts(cases)
        return measures.gain(branches, self.measure) * float(branches.sum()) / len(cases)

    def score(self, question: Question, cases: Sample) -> float:
        if self.by_ratio:
            return measures.gain_ratio(question.counts(cases))
        return self.gain(question, cases)

    def without_missing(self, question: Question, cases: Sample) -> list[str]:
        """What a gain starts from, if some of the cases cannot answer."""
        known = question.counts(cases).sum(axis=0).tolist()
        said = (
            f"Only {sum(known)} of the {len(cases)} cases have a value. Their impurity, "
            f"{inline(*self.sides(known))}, takes the place of $i(t)$, and the gain is multiplied "
            "by their share."
        )
        return [said] if sum(known) < len(cases) else []

    def in_brief(self, questions: Sequence[Question], cases: Sample) -> str:
        """The splits on one attribute, a row each."""
        rows = []
        for question in questions:
            branches = question.counts(cases)
            counts = (", ".join(map(str, branch)) for branch in branches.tolist())
            mean = self._mean(branches.tolist())
            gain = number(self.gain(question, cases))
            rows.append([answer(question, 0), *counts, inline(*mean), inline(gain)])
        sides = ["Left", "Right", "Missing"][: len(questions[0].answers)]
        return table(["Split", *sides, "Mean impurity", "Gain"], rows)

    def in_full(self, question: Question, cases: Sample) -> Iterator[str]:
        """One split: the impurity of each branch, their mean, and the score."""
        counts = question.counts(cases)
        branches, known = counts.tolist(), counts.sum(axis=0).tolist()
        rows = [
            [answer(question, b), *branch, inline(*self.sides(branch))]
            for b, branch in enumerate(branches)
        ]
        yield table(["Branch", *class_heads(cases), "Impurity"], rows)
        weighted, mean = self._mean(branches)
        yield formula(r"\text{mean impurity}", weighted, mean)
        fall = f"{number(self.measure(known))} - {mean}"
        if sum(known) < len(cases):
            fall = rf"{fraction(sum(known), len(cases))} \times ({fall})"
        gain = self.gain(question, cases)
        yield formula(r"\text{gain}", fall, number(gain))
        if self.by_ratio:
            information = self.sides([sum(branch) for branch in branches])
            score = self.score(question, cases)
            parts = [gain, measures.split_information(branches)]
            ratio = fraction(*enough(truediv, parts, score, number)), number(score)
            yield formula(r"\text{split information}", *information)
            yield formula(r"\text{gain ratio}", *ratio)

    def _mean(self, branches: list[Counts]) -> tuple[str, str]:
        """The mean impurity of the branches: the sum that gives it, and its value."""
        n = sum(map(sum, branches))
        terms = (rf"{fraction(sum(b), n)} \times {self.sides(b)[-1]}" for b in branches if any(b))
        return " + ".join(terms), number(measures.mean_impurity(branches, self.measure))
