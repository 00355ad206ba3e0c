"""An answer is tested as Run All leaves it, and gets a second chance if other code spoilt it.

Its best total counts: in place, where its check stands; at the end of the notebook; protected, in
a run where given names keep their values; again, if statements were denied their time; or alone,
after only the imports and its own cells.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from ermbook.grading.run.kernel import Outcome
from ermbook.grading.run.script import Script
from ermbook.grading.run.session import STOPPED, Session
from ermbook.grading.run.statements import Statement
from ermbook.grading.sets.masters import Question

# How many time limits the statements may use between them: the notebook's, and an answer's alone.
BUDGET, BUDGET_ALONE = 6, 2


@dataclass
class Result:
    """`statements` are failures that may explain the tests'. `chance` names a second chance."""

    points: float
    tests: list[Outcome]
    statements: list[Outcome]
    chance: str = ""


@dataclass
class Marks:
    """`hurried` says that the statements ran past their budget, and `stopped` how many were cut."""

    results: dict[str, Result] = field(default_factory=dict)
    hurried: bool = False
    stopped: int = 0


class Examination:
    """`shared` are the tests that hand the answer their own inputs, and not copies."""

    def __init__(self, script: Script, session: Session, shared: Collection[str]) -> None:
        self.script, self.session, self.shared = script, session, shared
        self.results: dict[str, Result] = {}

    def mark(self, questions: Sequence[Question]) -> Marks:
        script, session = self.script, self.session
        session.allow(BUDGET)
        self._run(script.statements, script.places, questions, "")
        stopped = sum(outcome.kind in STOPPED for outcome in session.outcomes.values())
        marks = Marks(self.results, session.spent >= session.budget, stopped)
        # Calls of an answer that never ends may have used the time that other code needed.
        cut = [q for q in questions if any(t.kind in STOPPED for t in self.results[q.name].tests)]
        endless = {name for question in cut for name in question.names}
        calls = {part for part in session.excused if part.uses & endless}
        if session.excused - calls:
            session.excused -= calls
            session.allow(BUDGET)
            self._run(script.statements, script.places, questions, "again")
        for question in self._short(questions):
            if script.homes[question.name]:
                session.allow(BUDGET_ALONE)
                alone = script.alone(question)
                self._run(alone, {question.name: len(alone)}, [question], "alone")
        return marks

    def _short(self, questions: Sequence[Question]) -> list[Question]:
        results = self.results
        return [q for q in questions if q.name not in results or results[q.name].points < q.points]

    def _run(
        self, code: list[Statement], places: dict[str, int], asked: Sequence[Question], chance: str
    ) -> None:
        def attempt(left_out: list[Statement], point: str) -> None:
            self.session.begin(self.script.guarded, protect=bool(point))
            stops = sorted(((places[q.name], q) for q in asked), key=lambda stop: stop[0])
            stops += [(len(code), q) for q in asked if places[q.name] < len(code)]
            start = 0
            for stop, question in stops:
                if self._short([question]):
                    statements = [part for part in code[start:stop] if part not in left_out]
                    end = "end" if stop > places[question.name] else ""
                    self._test(question, statements, chance or point or end)
                    start = stop

        attempt([], "")
        if self.session.disturbed:
            attempt([], "protected")
        if namesakes := [part for part in self.script.namesakes if part in code]:
            attempt(namesakes, "protected")

    def _test(self, question: Question, statements: list[Statement], chance: str) -> None:
        best = self.results.get(question.name)
        calls, kept = [], {}
        # A test that had to be stopped is dear, so it is tried again only on other code.
        is_new = chance == "alone" or (chance == "end" and self.script.is_corrected(question))
        for index, test in enumerate(question.tests):
            if best and best.tests[index].kind in STOPPED and not is_new:
                kept[index] = best.tests[index]
            else:
                # A function left blank costs only the tests that call it.
                needed = [name for name in question.names if name in test.uses]
                copies = test.name not in self.shared
                calls.append(("test", (test.code, question.names, needed, copies)))
        fresh = iter(self.session.test(statements, calls))
        tests = [kept.get(index) or next(fresh) for index in range(len(question.tests))]
        earned = zip(question.tests, tests, strict=True)
        points = sum(test.points for test, outcome in earned if outcome.kind == "passed")
        if not best or (points, -_undefined(tests)) > (best.points, -_undefined(best.tests)):
            failures = list(self._failures(question, tests))[:20]
            if _undefined(tests) == len(tests) and all(f.kind == "syntax" for f in failures):
                tests, failures = [[Outcome("missing"), *failures][-1]] * len(tests), []
            self.results[question.name] = Result(points, tests, failures, chance if points else "")

    def _failures(self, question: Question, tests: list[Outcome]) -> Iterator[Outcome]:
        """Those in the answer's own cells, and those that left it short of a name."""
        errors = " ".join(outcome.detail for outcome in tests)
        lacking = re.findall(r"NameError: name '(\w+)'", errors)
        for part in self.script.own:
            outcome = self.session.outcomes.get(part, Outcome("syntax", part.error))
            has_failed = outcome.kind != "passed" and (part.error or part in self.session.outcomes)
            is_needed = lacking and part.binds.intersection([*lacking, "*"])
            if has_failed and (is_needed or part.cell in self.script.homes[question.name]):
                yield replace(outcome, detail=outcome.detail or part.source[:200])


def _undefined(tests: list[Outcome]) -> int:
    return sum(outcome.kind in ("undefined", "syntax", "missing") for outcome in tests)
