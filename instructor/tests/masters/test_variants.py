"""Over 500 ids: each variant can be solved, and another student's answers do not fit it.

The masters work their answers out with pandas, and the checkers with the package.
Run with -s to see how often copying would succeed.
"""

from concurrent.futures import ProcessPoolExecutor
from numbers import Integral, Real
from unittest.mock import patch

import numpy as np
import pytest
from pupils import checked, run, submission

import trees
from instructor import homeworks
from trees.exercises.closeness import matches
from trees.homework.tasks import Parts

pytestmark = pytest.mark.slow

IDS = [f"s{20000 + k}" for k in range(250)] + [str(7 * k + 1) for k in range(250)]


def once_each(cart):
    """`cart`, with a memory: a master and its checker make the same slow calls."""
    fits = {}

    def remembering(X, y, folds=10, seed=0, **options):
        given = sorted((name, value) for name, value in options.items() if value is not None)
        values = [X.to_numpy().tolist(), list(X), list(X.dtypes), y.tolist()]
        key = repr([*values, np.ravel(folds).tolist(), seed, given])
        if key not in fits:
            fits[key] = cart(X, y, folds, seed, **options)
        return fits[key]

    return remembering


def solve(homework, student_id):
    """For each task with numbers of the student's own: its checker, and the master's answer."""
    with patch("trees.cart", once_each(trees.cart)):
        names = run(submission(homework, student_id))
        pairs = {task: (names["hw"]._task(task), names[v]) for task, v in checked(homework).items()}
    return {task: pair for task, pair in pairs.items() if isinstance(pair[0], Parts)}


def rounded(answer):
    """The answer to three significant digits, as the homework asks for it."""
    if isinstance(answer, dict):
        return {key: rounded(value) for key, value in answer.items()}
    if isinstance(answer, list | tuple):
        return [rounded(value) for value in answer]
    if isinstance(answer, Real) and not isinstance(answer, Integral) and answer % 1:
        return float(f"{answer:.3g}")
    return answer


def fits(accepted, answer):
    return accepted.keys() == answer.keys() and all(matches(answer[k], accepted[k]) for k in answer)


@pytest.fixture(scope="module", params=homeworks())
def variants(request):
    with ProcessPoolExecutor(2) as pool:
        return list(pool.map(solve, [request.param] * len(IDS), IDS, chunksize=25))


def test_every_variant_accepts_its_own_answers_exact_rounded_or_tied(variants):
    for student_id, tasks in zip(IDS, variants, strict=True):
        for task, (checker, answer) in tasks.items():
            answers = [answer, rounded(answer)]
            if task == "5.1b":
                errors = {name: n for name, n in answer.items() if name != "best"}
                answers += [
                    answer | {"best": a} for a in errors if errors[a] == min(errors.values())
                ]
            if task == "2.2":
                gains = {a: answer[a] for a in ("sky", "time", "route") if a != answer["root"]}
                answers += [
                    answer | {"asks": a} for a in gains if gains[a] > max(gains.values()) - 1e-9
                ]
            for each in answers:
                assert checker.check(each), (student_id, task, checker.check(each))


def test_another_student_s_answers_seldom_fit(variants):
    pairs, tasks = len(IDS) * (len(IDS) - 1), list(variants[0])
    lucky = {}
    for task in tasks:
        answers = [rounded(variant[task][1]) for variant in variants]
        accepted = [{k: p.accepted() for k, p in v[task][0].parts.items()} for v in variants]
        lucky[task] = {
            (i, k)
            for i, patterns in enumerate(accepted)
            for k, answer in enumerate(answers)
            if i != k and fits(patterns, answer)
        }
    print("\n" + ", ".join(f"{task}: {len(lucky[task]) / pairs:.3%}" for task in tasks))
    assert max(map(len, lucky.values())) / pairs < 0.01
    assert set.intersection(*lucky.values()) == set()
