"""What a class found hard, in counts that name nobody."""

from collections import Counter
from dataclasses import dataclass

from ermbook.grading._submission import Submission
from ermbook.grading.sets.masters import Master, Proof, Question, Test

MOST_TESTS = 8


@dataclass(frozen=True)
class Spread:
    """`counts` says how many students earned each mark."""

    part: Question | Proof
    counts: dict[float, int]
    mean: float | None
    waiting: int


@dataclass(frozen=True)
class Failure:
    question: Question
    number: int
    test: Test
    failed: int
    tried: int


def spreads(master: Master, submissions: list[Submission]) -> list[Spread]:
    found = []
    for part in master.marked:
        given = [work.points[part.name] for work in submissions if part.name in work.points]
        marks = [round(mark, 6) for mark in given if mark is not None]
        # Every whole mark has a row, so that a gap shows as one.
        steps = range(int(part.points) + 1) if part.points <= 12 else (0, part.points)
        counts = dict.fromkeys(map(float, steps), 0) | Counter(marks)
        mean = sum(marks) / len(marks) if marks else None
        found.append(Spread(part, dict(sorted(counts.items())), mean, len(given) - len(marks)))
    return found


def failures(master: Master, submissions: list[Submission]) -> list[Failure]:
    """The tests that most students failed, among those who answered the question."""
    found = []
    for question in master.questions:
        results = [work.code.results[question.name] for work in submissions if not work.problem]
        for index, test in enumerate(question.tests):
            kinds = Counter(result.tests[index].kind for result in results)
            tried = kinds.total() - kinds["missing"] - kinds["undefined"]
            if failed := tried - kinds["passed"]:
                found.append(Failure(question, index + 1, test, failed, tried))
    return sorted(found, key=lambda failure: -failure.failed)[:MOST_TESTS]
