"""What `ermbook grade` prints when it has finished. Warnings come last, where the eye rests."""

import re
from pathlib import Path

from ermbook.grading._submission import Submission
from ermbook.grading.intake.students import Roll
from ermbook.grading.reports.grades import Row


def say(line: str) -> None:
    """Print a line that may hold a student's words, without any codes for the terminal."""
    print("".join(filter(str.isprintable, line)))


def intake_warnings(roll: Roll, submissions: list[Submission]) -> list[str]:
    warnings = [
        f"{work.name}: graded {work.file} and passed over {', '.join(work.passed_over)}"
        for work in submissions
        if work.passed_over
    ]
    if warnings and roll.layout == "folders":
        warnings.append("If a folder holds several students' work, run again with --names files.")
    in_folders = [work.name for work in submissions if f"/{work.name}/" in f"/{work.file}"]
    loose = [
        work for work in submissions if work.name not in in_folders and ".zip" not in work.file
    ]
    if roll.layout == "folders" and in_folders and loose:
        warnings.append(
            f"Beside loose files, these folders count as students: {'; '.join(in_folders)}"
        )
    if unusable := [work.name for work in submissions if work.problem]:
        warnings.append(f"Not gradable, and so without a score: {'; '.join(unusable)}")
    strays = [work.name for work in submissions if not work.student.number]
    if strays and roll.layout not in ("folders", "files"):
        warnings.append(
            f"Not named as {roll.layout.title()} names files, so each is counted as a student of "
            f"its own: {'; '.join(strays)}"
        )
    return warnings


def doubts(rows: list[Row]) -> list[str]:
    """A warning for the final scores that an instructor should look at before uploading."""
    signs = re.compile("no answers found|written on Python|or variant|changed since|NotFoundError")
    names = [row["student"] for row in rows if signs.search(row["status"] + row["notes"])]
    return [f"Read the status and notes of these before you upload: {'; '.join(names)}"] * bool(
        names
    )


def report(
    out: Path, submissions: list[Submission], rows: list[Row], changes: list[str], rerun: int
) -> None:
    for row in rows:
        unusual = row["status"] not in ("graded", "proofs to mark")
        if remarks := "; ".join(filter(None, [row["status"] if unusual else "", row["notes"]])):
            say(f"{row['student']}: {remarks}")
    if changes:
        say("Automatic marks that have changed since the last run:")
        for line in changes:
            say(f"  {line}")
    unusable = sum(bool(work.problem) for work in submissions)
    say(
        f"Students: {len(rows)} ({rerun} run, {len(rows) - rerun - unusable} with nothing new to "
        f"run, {unusable} not gradable). Marks: {out / 'grades.csv'}"
    )
    say(f"To show the class: {out / 'summary.html'}")
    if pending := sum(list(work.points.values()).count(None) for work in submissions):
        say(
            f"Proofs to mark: {pending}. Read the pages in {out / 'proofs'}, fill in "
            f"{out / 'proof-marks.csv'} and run this command again."
        )


def warn(warnings: list[str]) -> None:
    if warnings:
        rule = "!" * 78
        print(f"\n{rule}")
        for warning in warnings:
            say(f"WARNING: {warning}")
        print(rule)
