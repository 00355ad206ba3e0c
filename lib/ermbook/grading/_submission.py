"""One student's work: choosing the notebook that counts, and all that becomes known about it."""

import re
import sys
from dataclasses import dataclass, field

from ermbook.grading.intake import notebooks
from ermbook.grading.intake.files import Unusable
from ermbook.grading.intake.students import BACKUP, Roll, Student
from ermbook.grading.proofs.placing import Reader, Writing
from ermbook.grading.proofs.sheet import Mark
from ermbook.grading.run.chances import Marks
from ermbook.grading.run.script import Given, Script
from ermbook.grading.sets.handouts import variant
from ermbook.grading.sets.masters import Master

MOST_TRIED = 20
# Any other file beside a notebook could hold a proof.
DATA = re.compile(r"(\.(csv|tsv|json|np[yz]|pkl|pyc?|ya?ml|toml|lock)|/)$", re.IGNORECASE)


@dataclass
class Submission:
    """`problem` says why there are no automatic marks.

    `written` has a digest of what the marker is shown for each proof, `documents` are the other
    files that could hold a proof, and `passed_over` the other notebooks that hold other work.
    `python` is the newer version that the notebook may need.
    """

    student: Student
    file: str = ""
    problem: str = ""
    answered: bool = False
    python: str = ""
    notes: list[str] = field(default_factory=list)
    written: dict[str, str] = field(default_factory=dict)
    documents: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    code: Marks = field(default_factory=Marks)
    proofs: dict[str, Mark] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.student.name

    @property
    def points(self) -> dict[str, float | None]:
        """By question. A proof that waits for its mark has None."""
        automatic = {name: result.points for name, result in self.code.results.items()}
        return automatic | {name: mark.points for name, mark in self.proofs.items()}

    @property
    def total(self) -> float:
        return sum(filter(None, self.points.values()))


@dataclass(frozen=True)
class Contents:
    notebook: notebooks.Notebook
    script: Script
    writing: Writing

    @property
    def has_code(self) -> bool:
        return any(self.script.homes.values())

    @property
    def work(self) -> tuple[list[str], list[notebooks.Typed]]:
        return [part.source for part in self.script.own], [cell for _, cell in self.writing.cells]


class Chooser:
    def __init__(self, master: Master, roll: Roll) -> None:
        unsure = [each for each in roll.students if not each.notebooks and not each.number]
        self.orphans = roll.ignored + [file for each in unsure for file in each.others]
        self.given, self.reader, self.variant = Given(master), Reader(master), variant(master)

    def choose(self, student: Student) -> tuple[Submission, Contents | None]:
        """The latest notebook that holds an answer, or failing that the latest that can be read."""
        read: dict[str, Contents] = {}
        reasons: dict[str, str] = {}
        for file in student.notebooks[:MOST_TRIED]:
            try:
                notebook = notebooks.parse(file.read())
                script = Script(self.given, notebook.cells)
                read[file.path] = Contents(notebook, script, self.reader.read(notebook.cells))
            except Unusable as error:
                reasons[file.path] = str(error)
        answered = [path for path, each in read.items() if each.has_code or each.writing.is_placed]
        reasons |= {path: "superseded" if path in answered else "no answers" for path in read}
        first = (student.notebooks or student.others)[0]
        work = Submission(student, next(iter(answered or read), first.path))
        others = [file for file in student.others if not student.claims[file].is_receipt]
        # A file that is nobody's, but bears this student's name, keeps a proof open too.
        named = re.compile(rf"(?i)(?<![^\W_]){re.escape(student.name)}(?![^\W_])")
        beside = others + [f for f in self.orphans if f not in others and named.search(f.path)]
        work.documents = [file.path for file in beside if not DATA.search(file.path)]
        work.passed_over = [file.path for file in student.notebooks[MOST_TRIED:]]
        if contents := read.get(work.file):
            self._describe(work, contents, read)
        else:
            work.problem = reasons.get(first.path) or first.problem or "no notebook among the files"
        # A later upload that cannot be read may be the one that was meant to count.
        paths = [file.path for file in student.notebooks]
        later = paths[: paths.index(work.file)] if contents else []
        work.passed_over += [path for path in later if path not in read]

        unused = [(f.path, reasons.get(f.path, "superseded")) for f in student.notebooks]
        unused += [(f.path, f.problem or "not a notebook") for f in others if f.parts[-1]]
        if listed := [f"{path} ({reason})" for path, reason in unused if path != work.file]:
            more = f" and {len(listed) - 5} more" if len(listed) > 5 else ""
            work.notes.append(f"used {work.file}, not {', '.join(listed[:5])}{more}")
        return work, contents

    def _describe(self, work: Submission, contents: Contents, read: dict[str, Contents]) -> None:
        work.answered, work.written = contents.has_code, contents.writing.digests()
        for path, other in read.items():
            # Without a platform's number, even the same work may be another student's.
            is_copy = other.work == contents.work and (work.student.number or BACKUP.search(path))
            if path != work.file and (other.has_code or other.writing.cells) and not is_copy:
                work.passed_over.append(path)
                if other.writing.digests().keys() - work.written.keys():
                    work.documents.append(path)
        python = contents.notebook.python
        if python > sys.version_info[:2] and any(part.error for part in contents.script.own):
            work.python = ".".join(map(str, python))
        if any(claim.late for file, claim in work.student.claims.items() if file.path == work.file):
            work.notes.append("late, according to Canvas")
        if contents.notebook.variant not in ("", self.variant):
            work.notes.append("handout of another problem set or variant")
