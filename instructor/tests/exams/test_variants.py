"""Over 200 seeds: fresh tables, no ties, small numbers and the same amount of work."""

import re
from collections import Counter

import pytest
from exam_checks import check, paper, work

from instructor.exams.variants import MOST_VARIANTS, TOPICS, variants

pytestmark = pytest.mark.slow


def questions(topic, count, seed):
    return [q for variant in variants([topic], count, seed) for q in variant.values()]


@pytest.fixture(scope="module", params=TOPICS)
def drawn(request):
    return request.param, [questions(request.param, 1, seed)[0] for seed in range(200)]


def test_keys_are_right_and_have_no_ties(drawn):
    for question in drawn[1]:
        check(drawn[0], question)


def test_no_table_comes_twice_even_in_another_order(drawn):
    def table(question):
        lines = [line for line in paper(question).split("\n") if line.lstrip()[:1] in ("|", "-")]
        return tuple(sorted(re.sub(r"^\| \w+ ", "", line) for line in lines))

    assert len(set(map(table, drawn[1]))) == 200


def test_the_amount_of_work_is_the_same(drawn):
    assert len(set(map(work, drawn[1]))) == 1


def test_numbers_fit_a_calculator(drawn):
    for question in drawn[1]:
        data = [line for line in paper(question).split("\n") if line.lstrip()[:1] in ("|", "-")]
        numbers = re.findall(r"\d+(?:\.\d+)?", "\n".join(data))
        assert numbers and all(n.isdigit() and int(n) <= 500 for n in numbers)
        assert all(0.005 <= abs(part.answer) < 100 for part in question.parts if not part.choices)


def test_no_choice_is_nearly_always_the_right_one(drawn):
    for parts in zip(*(question.parts for question in drawn[1]), strict=True):
        if parts[0].choices:
            assert max(Counter(part.answer for part in parts).values()) <= 150


@pytest.mark.parametrize("topic", TOPICS)
def test_the_variants_of_the_largest_exam_differ_in_answers_but_not_in_work(topic):
    exam = questions(topic, MOST_VARIANTS, seed=1)
    assert len({tuple(p.printed for p in q.parts if not p.choices) for q in exam}) == len(exam)
    assert len(set(map(work, exam))) == 1
