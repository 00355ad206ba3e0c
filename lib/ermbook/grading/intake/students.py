"""The students in an archive, each under a name that never passes to anyone else."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from ermbook.grading.intake import layouts
from ermbook.grading.intake.files import File
from ermbook.grading.intake.platforms import Claim, stem

BACKUP = re.compile(r"(~|\.(bak|orig|tmp)|-checkpoint\.ipynb)$", re.IGNORECASE)


@dataclass
class Student:
    """`notebooks` are in order of preference; `others` are the student's remaining files."""

    name: str
    number: str
    claims: dict[File, Claim]
    notebooks: list[File]
    others: list[File]


@dataclass(frozen=True)
class Roll:
    """`ignored` are the files that are nobody's."""

    layout: str
    students: list[Student]
    ignored: list[File]


def gather(files: list[File], layout: str | None = None, *, zipped: bool) -> Roll:
    notebooks = {file for file in files if _looks_like_notebook(file)}
    layout, claims = layouts.choose(files, notebooks, layout, zipped=zipped)
    owned: dict[tuple[str, str], dict[File, Claim]] = defaultdict(dict)
    for file, claim in claims.items():
        owned[claim.owner][file] = claim
    students = []
    for own in owned.values():
        latest_first = sorted(own, key=lambda file: _recency(file, own[file]), reverse=True)
        claim = own[latest_first[0]]
        name = " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", claim.name).split()) or "unnamed"
        others = sorted(own.keys() - notebooks, key=lambda file: (own[file].is_receipt, file.path))
        tried = [file for file in latest_first if file in notebooks]
        students.append(Student(name, claim.number, own, tried, others))
    students.sort(key=lambda student: (student.name.casefold(), student.name, student.number))
    return Roll(layout, students, [file for file in files if file not in claims])


def settle_names(
    students: list[Student], names: dict[str, str], graded: dict[str, str]
) -> dict[str, Student]:
    """Give each student the name that their marks hang on, and return the retired names.

    `names` holds those given in earlier runs, by "name/number", and gains the new ones. `graded`
    is the file last graded under each. A name is retired when that file turns out to be another
    student's, who is returned with it.
    """
    owners = {file.path: student for student in students for file in student.claims}
    earlier = {names[key]: key.rpartition("/") for key in sorted(names, key=len)}

    def could_be(student: Student, label: str) -> bool:
        """One who sent a file by hand and later through the platform is one student."""
        name, _slash, number = earlier[label]
        return name == student.name and len({number, student.number} - {""}) < 2

    retired = {
        label: owners[path]
        for label, path in graded.items()
        if label in earlier and path in owners and not could_be(owners[path], label)
    }
    bearers = Counter(student.name for student in students)
    free = [label for label in earlier if label not in retired]
    taken = set(earlier)
    keys = [f"{student.name}/{student.number}" for student in students]
    holders = {names[key]: key for key in sorted(keys, key=len) if names.get(key) in free}
    known = {key: label for label, key in holders.items()}
    free = [label for label in free if label not in known.values()]
    for student, key in zip(students, keys, strict=True):
        alone = bearers[student.name] == 1
        label = known.pop(key, "") or next((x for x in free if alone and could_be(student, x)), "")
        if not label:
            label = (
                student.name if alone or not student.number else _numbered(student.name, student)
            )
            while label in taken:
                label = _numbered(label, student)
        free = [other for other in free if other != label]
        taken.add(label)
        if names.get(key) in retired:  # The record must go on showing that the name is taken.
            names[f"{names[key]}/retired"] = names[key]
        names[key] = student.name = label
    students.sort(key=lambda student: (student.name.casefold(), student.name))
    return retired


def _numbered(label: str, student: Student) -> str:
    return f"{label} ({student.number or 'by file name'})"


def _looks_like_notebook(file: File) -> bool:
    if re.search(r"\.ipynb(?!.*\.(pdf|html|zip|py)$)", file.parts[-1], re.IGNORECASE):
        return True
    head = file.head().replace(b"\0", b"")
    return bool(re.match(rb'(?s)[\s\x80-\xff]*\{.*"(cells|nbformat|worksheets|kernelspec)"', head))


def _recency(file: File, claim: Claim) -> tuple[bool, float, float, str, str]:
    numbered = re.sub(r"\d+", lambda digits: digits[0].zfill(12), stem(file.parts[-1]))
    return not BACKUP.search(file.path), claim.order, file.saved, numbered, file.path
