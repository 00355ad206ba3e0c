"""grades.csv: one row a student, and what has changed since the last."""

import csv
import io
from pathlib import Path

from ermbook.grading._store import Record, write, write_keeping_edits
from ermbook.grading._submission import Submission
from ermbook.grading._tables import find_header, from_text, number, table
from ermbook.grading.sets.masters import Master

FAULTS = {
    "time": "time limit",
    "memory": "memory limit",
    "died": "kernel died",
    "input": "waited for input",
    "syntax": "syntax error",
}

Row = dict[str, str]


class Grades:
    """`earlier` has each student's last row, from a copy that nobody edits."""

    def __init__(self, out: Path, master: Master) -> None:
        self.master, self.path, self.copy = master, out / "grades.csv", out / ".ermbook/grades.csv"
        # The first release kept no copy.
        last = next((path for path in (self.copy, self.path) if path.is_file()), None)
        text = last.read_bytes().decode("utf-8-sig", "replace") if last else ""
        lines = list(io.StringIO(text, newline=""))
        found = find_header(lines, lambda cells: {"student", "file"} <= set(cells))
        start, delimiter = found or (len(lines), ",")
        rows = csv.DictReader(lines[start:], restval="", delimiter=delimiter)
        self.earlier: dict[str, Row] = {
            from_text(row["student"]): {key: from_text(row[key]) for key in row if key}
            for row in rows
        }

    def write(self, submissions: list[Submission], record: Record) -> list[Row]:
        rows = [self._row(work) for work in submissions]
        header = list(rows[0])

        def sheet(rows: list[Row]) -> bytes:
            cells = [[row.get(column, "") for column in header] for row in rows]
            # The byte-order mark is what makes Excel read Chinese names correctly.
            return table([header, *cells]).encode("utf-8-sig")

        record.grades_digest = write_keeping_edits(self.path, sheet(rows), record.grades_digest)
        everyone = self.earlier | {row["student"]: row for row in rows}
        write(self.copy, sheet(list(everyone.values())))
        return rows

    def changes(self, rows: list[Row], former_names: dict[str, str]) -> list[str]:
        """A line for each student whose automatic marks differ from the last run's."""
        lines = []
        for row in rows:
            name = row["student"]
            before = self.earlier.get(name) or self.earlier.get(former_names.get(name, ""), {})
            changed = [
                f"{column} {before[column] or 'none'} -> {row[column] or 'none'}"
                for column in (question.name for question in self.master.questions)
                if before.get(column, row[column]).replace(",", ".") != row[column]
            ]
            lines += [f"{name}: {', '.join(changed)}"] if changed else []
        return lines

    def _row(self, work: Submission) -> Row:
        status, notes = self._remarks(work)
        automatic = sum(result.points for result in work.code.results.values())
        return {
            "student": work.name,
            "score": number(work.total if work.points else None),
            "max_score": number(sum(part.points for part in self.master.marked)),
            "status": work.problem or "; ".join(status),
            **{part.name: number(work.points.get(part.name)) for part in self.master.marked},
            "automatic": "" if work.problem else number(automatic),
            "notes": "; ".join(notes + work.notes),
            "file": work.file,
        }

    def _remarks(self, work: Submission) -> tuple[list[str], list[str]]:
        if not (work.answered or work.written or work.documents or work.total):
            return ["no answers found"], []
        status = ["proofs to mark" if None in work.points.values() else "graded"]
        notes = []
        results = work.code.results
        short = [
            q.name for q in self.master.questions if results and results[q.name].points < q.points
        ]
        for name in short:
            outcomes = results[name].tests + results[name].statements
            kinds = {outcome.kind for outcome in outcomes}
            status += [f"{name}: {FAULTS[kind]}" for kind in FAULTS if kind in kinds]
            if "missing" in kinds:
                notes.append(f"{name}: no answer")
            errors = sorted({outcome.detail.partition("\n")[0] for outcome in outcomes})
            imports = ("ModuleNotFoundError", "ImportError")
            notes += [f"{name}: {error}" for error in errors if error.startswith(imports)]
        if short and work.python:
            status.append(f"written on Python {work.python}")
            notes.append(
                f"a syntax error may be this Python's: grade with Python {work.python} or later"
            )
        # A platform records which upload is the resubmission. Elsewhere it may be another's work.
        if work.passed_over and not work.student.number:
            status.append("work passed over")
        if work.code.hurried:
            notes.append("the notebook's code reached its total time limit")
        elif short and work.code.stopped:
            notes.append(f"statements stopped at a limit: {work.code.stopped}")
        return status, notes
