"""Merging the instructor's marks for the proofs, so that none is lost or moves in silence."""

import itertools
from pathlib import Path

from ermbook.grading._store import Record
from ermbook.grading._submission import Submission
from ermbook.grading._tables import number
from ermbook.grading.proofs.sheet import Mark, MarkSheet
from ermbook.grading.sets.masters import Master


def merge(
    path: Path,
    master: Master,
    submissions: list[Submission],
    record: Record,
    heirs: dict[str, Submission],
) -> list[str]:
    """Fill in each submission's proof marks, and return a warning for each mark left unused.

    A row that has gone missing is put back. `heirs` are the submissions whose graded file went
    under another name before: such a mark follows the answer that it was given for.
    """
    sheet = MarkSheet(path, master, record.names.values())
    rows: dict[tuple[str, str], Mark] = {}
    for proof in master.proofs:
        remembered = record.marks.setdefault(proof.name, {})
        rows |= {(work.name, proof.name): Mark() for work in submissions}
        rows |= {(student, proof.name): Mark(*entry[:2]) for student, entry in remembered.items()}

    warnings = []
    present = {work.name for work in submissions}
    for (student, question), mark in (rows | sheet.marks).items():
        if student in present or mark == Mark():
            continue
        heir, entry = heirs.get(student), record.marks[question].get(student)
        if heir and (not entry or entry[2] == heir.written.get(question, "")):
            if (heir.name, question) not in sheet.marks and rows[heir.name, question] == Mark():
                rows[heir.name, question] = mark
                print(
                    f"{student!r} is now {heir.name!r}, with the same {question} answer and mark."
                )
                continue
            if (rows | sheet.marks)[heir.name, question] == mark:
                continue
        warnings.append(
            f"{path.name}: {student!r} has no submission, so the {question} mark "
            f"{number(mark.points)} is unused. If it still holds, copy it to the right row."
        )
    sheet.add(rows)

    for proof, work in itertools.product(master.proofs, submissions):
        _take(work, proof.name, sheet.marks[work.name, proof.name], record)
    return warnings


def _take(work: Submission, proof: str, mark: Mark, record: Record) -> None:
    answer, remembered = work.written.get(proof, ""), record.marks[proof]
    entry = remembered.get(work.name, [])
    if mark.points is None and entry and entry[0] is not None:
        work.notes.append(f"{proof}: the mark {number(entry[0])} was withdrawn")
    if mark == Mark():
        remembered.pop(work.name, None)
    elif entry[:2] != [mark.points, mark.comment]:
        remembered[work.name] = [mark.points, mark.comment, answer]
    elif entry[2] != answer:
        work.notes.append(f"{proof}: the answer has changed since it was marked")
    if mark.points is None and not (answer or work.problem or work.documents):
        mark = Mark(0, mark.comment)
        work.notes += [f"{proof}: no answer"] if work.answered or work.written else []
    if mark.points is not None or not work.problem:
        work.proofs[proof] = mark
