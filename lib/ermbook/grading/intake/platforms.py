"""How Canvas, Moodle, Blackboard and Brightspace name the files in a download."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from ermbook.grading.intake.files import File, common_folders, shared_start

CANVAS = re.compile(
    r"(?:(?:LATE_)?anon_(?P<anonymous>[A-Za-z0-9]+)|(?P<name>[^\WA-Z]*?)(?:_LATE|_late)?"
    r"_(?P<number>[1-9]\d*))_(?:(?P<upload>[1-9]\d*)_.+|(?:text|link)\.html)"
)
MOODLE = re.compile(
    r"(?P<prefix>(?P<name>.+?)_(?P<number>\d+)_assignsubmission_[a-z]+)_?(?P<rest>.*)"
)
BLACKBOARD = re.compile(r"(?P<who>.+?_.+?)_attempt_(?P<when>\d{4}(?:-\d\d){5})(?P<rest>.*)")
BRIGHTSPACE = re.compile(
    r"(?P<number>\d+)-\d+ - (?P<name>.+?) - (?P<day>(?:(?! - ).)*?\d{4}),?\s+"
    r"(?P<hour>\d\d?)[:_]?(?P<minute>\d\d)\s*(?P<half>[AP]M)?.*",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Claim:
    """What a file's name says of it.

    `number` tells students apart: the platform's, where there is one. A later upload has a higher
    `order`, and `reply` is the name under which the platform takes feedback.
    """

    name: str
    number: str = ""
    order: float = 0
    reply: str = ""
    late: bool = False
    is_receipt: bool = False

    @property
    def owner(self) -> tuple[str, str]:
        return ("", self.number) if self.number else (self.name, "")


Claims = dict[File, Claim]


def stem(name: str) -> str:
    return re.sub(r"(?i)((-checkpoint)?\.ipynb.*|\.[a-z0-9]{1,4})$", "", name) or name


def _matches(
    files: Sequence[File], pattern: re.Pattern[str]
) -> Iterator[tuple[File, re.Match[str]]]:
    for file in files:
        if match := next(filter(None, map(pattern.fullmatch, file.parts)), None):
            yield file, match


def _canvas(files: Sequence[File]) -> Claims:
    """Canvas names files and never folders, but a student's file may be a zip."""
    found = defaultdict(list)
    for file in files:
        for depth, part in enumerate(file.parts):
            is_file = part == file.parts[-1] or part.lower().endswith(".zip")
            if is_file and (match := CANVAS.fullmatch(part)):
                found[file.parts[:depth]].append((file, match))
    claims: Claims = {}
    # A zip around the whole class may look like an upload, but holds more names than one.
    for matches in sorted(found.values(), key=lambda ms: -len({m["name"] for _file, m in ms})):
        for file, match in matches:
            number = match["number"] or f"anon_{match['anonymous']}"
            name, upload = match["name"] or number, match["upload"] or ""
            # Canvas takes the first two numbers in a name for the student and the upload.
            start = "_".join(word for word in name.split("_") if not word.isdigit())
            start = f"{start or 'student'}_{number}" if match["number"] else number
            late = bool(re.search("(?i)(^|_)late_", match.string[: match.start("upload")]))
            reply = upload and f"{start}_{upload}_feedback.html"
            claims.setdefault(file, Claim(name, number, int(upload or 0), reply, late))
    return claims


def as_canvas_writes(claims: Claims, work: set[File]) -> Claims:
    """Without the names that only resemble Canvas's.

    Canvas gives each upload its own number and each student one name, in one flat folder.
    """
    uploads, names, neighbours = defaultdict(set), defaultdict(set), defaultdict(set)
    folders = {}
    for file, claim in claims.items():
        depth = next(i for i, part in enumerate(file.parts) if f"_{claim.number}_" in f"_{part}")
        folders[file] = folder = file.parts[:depth]
        uploads[claim.order].add(claim.order and (*folder, stem(file.parts[depth])))
        names[claim.number].add(claim.name)
        neighbours[folder].add(claim.name)
    common = common_folders(work)
    downloads = {f for f in neighbours if len(neighbours[f]) > 1 or common[: len(f)] == f}
    return {
        file: claim
        for file, claim in claims.items()
        if len(uploads[claim.order]) == len(names[claim.number]) == 1 and folders[file] in downloads
    }


def _moodle(files: Sequence[File]) -> Claims:
    claims = {}
    for file, match in _matches(files, MOODLE):
        start = f"{match['prefix']}_" if match["rest"] else f"{match.string}/"
        claims[file] = Claim(match["name"], match["number"], reply=f"{start}feedback.html")
    return claims


def _blackboard(files: Sequence[File]) -> Claims:
    matches = dict(_matches(files, BLACKBOARD))
    # Titles and logins may both hold underscores, so the title is what all names share.
    title = shared_start(match["who"].split("_")[:-1] for match in matches.values())
    return {
        file: Claim(
            match["who"].split("_", len(title))[-1],
            match["who"],
            int(match["when"].replace("-", "")),
            is_receipt=match["rest"] == ".txt",
        )
        for file, match in matches.items()
    }


def _brightspace(files: Sequence[File]) -> Claims:
    claims = {}
    for file, match in _matches(files, BRIGHTSPACE):
        hour = int(match["hour"])
        if match["half"]:
            hour = hour % 12 + 12 * (match["half"].upper() == "PM")
        # A month in another language leaves the order to the files' own times.
        order = 0
        day = re.sub(r"([^\W\d]{3})[^\W\d]*\.?|,", r"\1", match["day"])
        for form in ("%b %d %Y", "%d %b %Y"):
            with suppress(ValueError):
                order = (datetime.strptime(day, form).toordinal() * 24 + hour) * 60
                order += int(match["minute"])
        claims[file] = Claim(match["name"], match["number"], order)
    dated = all(claim.order for claim in claims.values())
    return claims if dated else {file: replace(claim, order=0) for file, claim in claims.items()}


PLATFORMS: dict[str, Callable[[Sequence[File]], Claims]] = {
    "moodle": _moodle,
    "blackboard": _blackboard,
    "brightspace": _brightspace,
    "canvas": _canvas,
}
