"""Whose file is whose, and which of a student's files is the latest."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from ermbook.grading.intake.files import File

MOODLE = re.compile(r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_.*")
# Students' own names for files hold dates, such as _2026_1101_ and _20261101_1530_.
DATE = r"20[23]\d_(0\d|1[0-2])[0-3]\d_|20[23]\d(0\d|1[0-2])[0-3]\d_[0-2]\d([0-5]\d){1,2}_"
CANVAS = re.compile(
    rf"(?P<name>.*?)(?P<late>_(?i:late))?_(?!{DATE})(?P<id>\d{{2,}})_(?P<upload>\d{{3,}})_.+"
)
BACKUP = re.compile(r"(~|\.(bak|orig|tmp)|-checkpoint\.ipynb)$", re.IGNORECASE)
# A loose file of these kinds is somebody's attempt to hand in, and gets a row.
ATTEMPT = re.compile(r"\.(pdf|html?|docx?|py|zip|rar|7z|t?gz|tar)$", re.IGNORECASE)
WRAPPER = re.compile(r"submissions?(\.zip)?|submitted", re.IGNORECASE)


@dataclass(frozen=True)
class Student:
    """`notebooks` are in order of preference; `others` are the student's remaining files."""

    name: str
    notebooks: list[File]
    others: list[File]


def gather(
    files: list[File], names: dict[str, str], *, zipped: bool
) -> tuple[list[Student], list[File]]:
    """The students, and the files that are nobody's.

    `names` holds the names given in earlier runs and gains the new ones. Marks hang on a name,
    so a namesake who turns up later must not change it.
    """
    notebooks = {file for file in files if _looks_like_notebook(file)}
    depth = _wrapper_depth(notebooks or set(files), zipped)
    owned: dict[tuple[str, str], list[File]] = defaultdict(list)
    ignored = []
    for file in files:
        parts = file.parts[depth:] or file.parts
        if match := _platform_name(file):
            owned[_tidy(match["name"]) or match["id"], match["id"]].append(file)
        elif len(parts) > 1:
            zipped_folder = re.sub(r"(?i)(\.ipynb)?(\.zip)?$", "", parts[0])
            owned[_tidy(zipped_folder or parts[0]), ""].append(file)
        elif file in notebooks or ATTEMPT.search(parts[0]):
            owned[_tidy(_stem(parts[0])), ""].append(file)
        else:
            ignored.append(file)

    bearers = Counter(name for name, _number in owned)
    students = []
    for (name, number), own in sorted(owned.items()):
        identity = f"{name}/{number}"
        if identity not in names:
            label = f"{name} ({number})" if number and bearers[name] > 1 else name
            # Someone whose name was given to a file that has gone is that same student.
            present = {names.get(f"{other}/{digits}") for other, digits in owned}
            taken = set(names.values()) if number else present
            if number and names.get(f"{name}/") == label and label not in present:
                taken.discard(label)
            while label in taken:
                label = f"{label} ({number or 'by file name'})"
            names[identity] = label
        latest_first = sorted(set(own) & notebooks, key=_recency, reverse=True)
        others = [file for file in own if file not in notebooks]
        students.append(Student(names[identity], latest_first, others))
    return sorted(students, key=lambda student: (student.name.casefold(), student.name)), ignored


def is_late(file: File) -> bool:
    match = _platform_name(file)
    return bool(match and match.groupdict().get("late"))


def _platform_name(file: File) -> re.Match[str] | None:
    matches = (pattern.fullmatch(part) for pattern in (MOODLE, CANVAS) for part in file.parts)
    return next(filter(None, matches), None)


def _looks_like_notebook(file: File) -> bool:
    if re.search(r"\.ipynb(?!.*\.(pdf|html|zip|py)$)", file.parts[-1], re.IGNORECASE):
        return True
    head = file.head().replace(b"\0", b"")
    return bool(re.match(rb'(?s)[\s\x80-\xff]*\{.*"(cells|nbformat|worksheets|kernelspec)"', head))


def _wrapper_depth(files: set[File], zipped: bool) -> int:
    """How many folders wrap the whole class, as when someone zips the folder of submissions."""
    depth = 0
    while files and all(len(file.parts) > depth + 1 for file in files):
        outer = {file.parts[depth] for file in files}
        if len(outer) > 1:
            break
        inside = {file.parts[depth + 1 :] for file in files}
        subfolders = {parts[0] for parts in inside if len(parts) > 1}
        folder = outer.pop()
        several = len(inside) > 1 and (zipped or folder.lower().endswith(".zip"))
        if not (len(subfolders) > 1 or several or WRAPPER.fullmatch(folder)):
            break
        depth += 1
    return depth


def _stem(name: str) -> str:
    return re.sub(r"(?i)((-checkpoint)?\.ipynb.*|\.[a-z0-9]{1,4})$", "", name) or name


def _tidy(name: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", name).split())


def _recency(file: File) -> tuple[bool, int, float, str, str]:
    match = _platform_name(file)
    upload = int(match.groupdict().get("upload", 0)) if match else 0
    numbered = re.sub(r"\d+", lambda digits: digits[0].zfill(12), _stem(file.parts[-1]))
    return not BACKUP.search(file.path), upload, file.saved, numbered, file.path
