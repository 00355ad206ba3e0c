"""`ermbook grade`: from a folder of submissions to a folder of results."""

import itertools
import os
import sys
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from filelock import FileLock, Timeout
from tqdm import tqdm

from ermbook._errors import UserError
from ermbook.grading._store import Record, digest, write
from ermbook.grading.intake.files import listing
from ermbook.grading.intake.students import Student, gather
from ermbook.grading.proofs.placing import Reader
from ermbook.grading.proofs.sheet import Mark, MarkSheet, number, table
from ermbook.grading.reports.pages import Pages, page_names
from ermbook.grading.run.marker import Marker, Submission, choose
from ermbook.grading.run.watchdog import Limits
from ermbook.grading.sets import masters
from ermbook.grading.sets.masters import Master

FAULTS = {
    "time": "time limit",
    "memory": "memory limit",
    "died": "kernel died",
    "input": "waited for input",
    "syntax": "syntax error",
}


def grade(
    which: str, source: Path, out: Path, language: str, limits: Limits, jobs: int | None
) -> None:
    master = masters.load(which)
    if out.resolve() == source.resolve():
        raise UserError("--out must not be the folder of submissions, which is never changed.")
    with listing(source, skip=out) as files, ExitStack() as stack:
        if not gather(files, {}, zipped=source.is_file())[0]:
            raise UserError(f"{source} holds no submissions.")
        (out / ".ermbook").mkdir(parents=True, exist_ok=True)
        try:
            stack.enter_context(FileLock(out / ".ermbook/lock", timeout=0))
        except Timeout:
            raise UserError(f"Another 'ermbook grade' is writing to {out}.") from None
        record = _record(out, master)
        students, ignored = gather(files, record.names, zipped=source.is_file())
        # Read now so that a slip is reported at once, and again later in case it was edited.
        MarkSheet(out / "proof-marks.csv", master, record.names.values())
        pages = Pages(master, language, out)
        marker = Marker(master, limits, out / ".ermbook/results")
        submissions, rerun = _mark_all(students, marker, pages, jobs or _cores())
        marks = _proof_marks(out / "proof-marks.csv", master, submissions, record)
        names = page_names(record.names.values())
        for submission in submissions:
            pages.feedback(names[submission.student], submission, marks[submission.student])
        pages.copy_mathjax()
        rows = [_row(master, work, marks[work.student]) for work in submissions]
        _write_grades(out / "grades.csv", rows, record)
        record.save(out / ".ermbook/record.json")

    for file in ignored:
        print(f"Ignored {file.path!r}: not a notebook.")
    if absent := sorted(set(record.names.values()) - set(marks)):
        print(f"Graded earlier, but not in {source} and so not in grades.csv: {', '.join(absent)}")
    for row in rows:
        unusual = row["status"] not in ("graded", "proofs to mark")
        if remarks := "; ".join(filter(None, [row["status"] if unusual else "", row["notes"]])):
            print(f"{row['student']}: {''.join(filter(str.isprintable, remarks))}")
    unusable = sum(bool(submission.problem) for submission in submissions)
    print(
        f"Students: {len(rows)} ({rerun} run, {len(rows) - rerun - unusable} with nothing new to "
        f"run, {unusable} not gradable). Marks: {out / 'grades.csv'}"
    )
    if pending := sum(mark.points is None for own in marks.values() for mark in own.values()):
        print(
            f"Proofs to mark: {pending}. Read the pages in {out / 'proofs'}, fill in "
            f"{out / 'proof-marks.csv'} and run this command again."
        )


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _record(out: Path, master: Master) -> Record:
    record = Record.load(out / ".ermbook/record.json")
    title, questions = master.title("en"), [part.name for part in master.marked]
    if record.title not in ("", title) and record.questions != questions:
        raise UserError(f"{out} holds the marks for {record.title!r}. Choose another --out.")
    record.title, record.questions = title, questions
    return record


def _mark_all(
    students: list[Student], marker: Marker, pages: Pages, jobs: int
) -> tuple[list[Submission], int]:
    """Mark the code and write the proof pages. Also counts the students whose code had to run."""
    master = marker.master
    reader = Reader(master)
    submissions = []
    running: list[Future[bool]] = []
    with ExitStack() as stack:
        progress = stack.enter_context(tqdm(total=len(students), desc="Grading", unit="student"))
        # Threads are enough: the work is done in the kernels, which are processes.
        pool = ThreadPoolExecutor(jobs)
        stack.callback(pool.shutdown, cancel_futures=True)
        stack.callback(marker.cancelled.set)
        spools = {
            proof.name: stack.enter_context(tempfile.TemporaryFile("w+", encoding="utf-8"))
            for proof in master.proofs
        }
        key = marker.key()
        key_run = pool.submit(marker.mark, key)
        for student in students:
            submission, written = choose(student, master, reader)
            submissions.append(submission)
            for name, spool in spools.items():
                spool.write(pages.answer(submission, written.get(name)))
            if submission.problem:
                progress.update()
            else:
                running.append(pool.submit(marker.mark, submission))
                running[-1].add_done_callback(lambda _done: progress.update())
        key_run.result()
        marker.check_key(key)
        rerun = sum(future.result() for future in running)
        for proof in master.proofs:
            spools[proof.name].seek(0)
            pages.proof(proof, spools[proof.name])
    return submissions, rerun


def _proof_marks(
    path: Path, master: Master, submissions: list[Submission], record: Record
) -> dict[str, dict[str, Mark]]:
    """Each student's marks for the proofs. A row that has gone missing is put back."""
    sheet = MarkSheet(path, master, record.names.values())
    present = {submission.student for submission in submissions}
    for (student, question), mark in sheet.marks.items():
        if student not in present and mark != Mark():
            print(f"{path.name}: {student!r} has no submission, so the {question} mark is unused.")
    rows: dict[tuple[str, str], Mark] = {}
    for proof in master.proofs:
        remembered = record.marks.setdefault(proof.name, {})
        rows |= {(work.student, proof.name): Mark() for work in submissions}
        rows |= {(student, proof.name): Mark(*entry[:2]) for student, entry in remembered.items()}
    sheet.add(rows)

    marks: dict[str, dict[str, Mark]] = {student: {} for student in present}
    for proof, submission in itertools.product(master.proofs, submissions):
        mark = sheet.marks[submission.student, proof.name]
        answer = submission.written.get(proof.name, "")
        remembered = record.marks[proof.name]
        entry = remembered.get(submission.student, [])
        if mark.points is None and entry and entry[0] is not None:
            submission.notes.append(f"{proof.name}: the mark {number(entry[0])} was withdrawn")
        if mark == Mark():
            remembered.pop(submission.student, None)
        elif entry[:2] != [mark.points, mark.comment]:
            remembered[submission.student] = [mark.points, mark.comment, answer]
        elif entry[2] != answer:
            submission.notes.append(f"{proof.name}: the answer has changed since it was marked")
        if mark.points is None and not (answer or submission.problem or submission.documents):
            mark = Mark(0, mark.comment)
            submission.notes.append(f"{proof.name}: no answer")
        if mark.points is not None or not submission.problem:
            marks[submission.student][proof.name] = mark
    return marks


def _row(master: Master, submission: Submission, marks: dict[str, Mark]) -> dict[str, str]:
    automatic = {name: result.points for name, result in submission.results.items()}
    points = automatic | {name: mark.points for name, mark in marks.items()}
    status = ["proofs to mark" if None in points.values() else "graded"]
    notes = []
    found = any(submission.answers.values()) or submission.written or submission.documents
    if not found and not any(points.values()):
        status = ["no answers found"]
        submission.notes = [note for note in submission.notes if not note.endswith(": no answer")]
    else:
        for question in master.questions if submission.results else ():
            result = submission.results[question.name]
            outcomes = result.tests + result.statements if result.points < question.points else []
            kinds = {outcome.kind for outcome in outcomes}
            status += [f"{question.name}: {FAULTS[kind]}" for kind in FAULTS if kind in kinds]
            if "missing" in kinds:
                notes.append(f"{question.name}: no answer")
            errors = {outcome.detail.partition("\n")[0] for outcome in outcomes}
            imports = sorted(error for error in errors if error.startswith("ModuleNotFoundError"))
            notes += [f"{question.name}: {error}" for error in imports]
    graded = not submission.problem
    return {
        "student": submission.student,
        "score": number(sum(filter(None, points.values())) if graded or marks else None),
        "max_score": number(sum(part.points for part in master.marked)),
        "status": submission.problem or "; ".join(status),
        **{part.name: number(points.get(part.name)) for part in master.marked},
        "automatic": number(sum(automatic.values()) if graded else None),
        "notes": "; ".join(notes + submission.notes),
        "file": submission.file,
    }


def _write_grades(path: Path, rows: list[dict[str, str]], record: Record) -> None:
    text = table([list(rows[0]), *(list(row.values()) for row in rows)])
    # The byte-order mark is what makes Excel read Chinese names correctly.
    written = digest(text.encode("utf-8-sig"))
    if path.exists() and digest(path.read_bytes()) not in (record.grades_digest, written):
        copies = (path.with_name(f"grades-edited-{count}.csv") for count in itertools.count(1))
        kept = path.rename(next(copy for copy in copies if not copy.exists()))
        print(f"{path.name} had been edited. That version is now {kept.name}.")
    write(path, text, "utf-8-sig")
    record.grades_digest = written
