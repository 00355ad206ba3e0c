"""One student's automatic marks: choosing the file, and testing the answers not seen before."""

import importlib.metadata
import json
import re
import sys
import threading
from dataclasses import asdict, dataclass, field
from pathlib import Path

from ermbook._errors import UserError
from ermbook.grading._answers import Answer, find_answers
from ermbook.grading._store import digest, write
from ermbook.grading.intake import notebooks
from ermbook.grading.intake.files import Unusable
from ermbook.grading.intake.students import Student, is_late
from ermbook.grading.proofs.placing import Reader, Written
from ermbook.grading.run.kernel import HARNESS, Outcome, Result, run_answers
from ermbook.grading.run.watchdog import Limits
from ermbook.grading.sets import handouts, syntax
from ermbook.grading.sets.masters import Master

MOST_TRIED = 20
DOCUMENT = re.compile(r"\.(pdf|docx?|odt|pages|rtf|tex|md|txt|html?|png|jpe?g|heic|webp)$", re.I)


@dataclass
class Submission:
    """`problem` says why there are no marks at all. `written` has a digest of each proof found.

    `documents` are the files beside the notebook that could hold a proof.
    """

    student: str
    file: str = ""
    problem: str = ""
    notes: list[str] = field(default_factory=list)
    answers: dict[str, Answer] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)
    results: dict[str, Result] = field(default_factory=dict)
    documents: list[str] = field(default_factory=list)


def choose(
    student: Student, master: Master, reader: Reader
) -> tuple[Submission, dict[str, Written]]:
    """The latest notebook that holds an answer, or failing that the latest that can be read."""
    fallback: tuple[Submission, dict[str, Written]] | None = None
    passed_over: dict[str, str] = {}
    for file in student.notebooks[:MOST_TRIED]:
        try:
            notebook = notebooks.parse(file.read())
            answers = find_answers(master, notebook.cells)
        except Unusable as error:
            passed_over[file.path] = str(error)
            continue
        written = reader.read(notebook.cells)
        digests = {name: digest(text.text, text.pictures) for name, text in written.items() if text}
        submission = Submission(student.name, file.path, answers=answers, written=digests)
        if is_late(file):
            submission.notes.append("late, according to Canvas")
        if notebook.variant not in ("", handouts.variant(master)):
            submission.notes.append("handout of another problem set or variant")
        if any(answers.values()) or any(text and not text.stray for text in written.values()):
            fallback = submission, written
            break
        passed_over[file.path] = "no answers"
        fallback = fallback or (submission, written)

    if fallback is None:
        file = (student.notebooks or student.others)[0]
        problem = passed_over.get(file.path) or file.problem or "no notebook among the files"
        fallback = Submission(student.name, file.path, problem), {}
    submission = fallback[0]
    submission.documents = [file.path for file in student.others if DOCUMENT.search(file.path)]
    unused = [
        f"{file.path} ({passed_over.get(file.path, 'superseded')})"
        for file in student.notebooks
        if file.path != submission.file
    ] + [
        f"{file.path} ({file.problem or 'not a notebook'})"
        for file in student.others
        if file.path != submission.file and file.parts[-1]
    ]
    if unused:
        more = f" and {len(unused) - 5} more" if len(unused) > 5 else ""
        submission.notes.append(f"used {submission.file}, not {', '.join(unused[:5])}{more}")
    return fallback


class Marker:
    """Tests answers, keeping each result under a digest of everything that could change it."""

    def __init__(self, master: Master, limits: Limits, cache: Path) -> None:
        self.master, self.limits, self.cache = master, limits, cache
        self.cancelled = threading.Event()
        # Installing a package that an answer imports must mark that answer again.
        packages = sorted(
            Path(str(getattr(package, "_path", ""))).name
            for package in importlib.metadata.distributions()
        )
        common = HARNESS, sys.version, packages, limits, master.setup
        self.digests = {
            question.name: digest(
                common, question.names, [(test.code, test.points) for test in question.tests]
            )
            for question in master.questions
        }

    def mark(self, submission: Submission) -> bool:
        """Fill in the results, and say whether any code had to run."""
        fresh = {}
        for question in self.master.questions:
            answer = submission.answers.get(question.name, Answer())
            if not answer.statements:
                kind = "syntax" if answer.syntax_error else "missing"
                tests = [Outcome(kind, answer.syntax_error)] * len(question.tests)
                submission.results[question.name] = Result(tests)
            elif result := self._recall(self._path(question.name, answer)):
                submission.results[question.name] = result
            else:
                fresh[question.name] = answer
        for name, result in run_answers(self.master, fresh, self.limits, self.cancelled).items():
            submission.results[name] = result
            write(self._path(name, fresh[name]), json.dumps(asdict(result)))
        return bool(fresh)

    def key(self) -> Submission:
        """The master's own solutions, run whole."""
        answers = {
            question.name: Answer((syntax.without_markers(question.answer),))
            for question in self.master.questions
        }
        return Submission("key", answers=answers)

    def check_key(self, key: Submission) -> None:
        for question in self.master.questions:
            result = key.results[question.name]
            for index, outcome in enumerate(result.tests, 1):
                if outcome.kind != "passed":
                    self._path(question.name, key.answers[question.name]).unlink()
                    cause = (result.statements or [outcome])[0]
                    raise UserError(
                        f"The key fails test {index} of the question {question.name!r} "
                        f"({f'{cause.kind} {cause.detail}'.strip()}), so no marks were written. "
                        "Run the master with Python to see why, or raise the limits."
                    )

    def _path(self, name: str, answer: Answer) -> Path:
        code = answer.statements, answer.guarded, answer.optional
        return self.cache / f"{digest(self.digests[name], code)}.json"

    @staticmethod
    def _recall(path: Path) -> Result | None:
        try:
            stored = json.loads(path.read_bytes())
            return Result(**{part: [Outcome(**item) for item in stored[part]] for part in stored})
        except (OSError, ValueError, TypeError):
            return None
