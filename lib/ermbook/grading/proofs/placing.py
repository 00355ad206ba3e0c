"""Finding the written answers, wherever in the notebook they were typed."""

import re
from collections import defaultdict
from dataclasses import dataclass

from ermbook._i18n import LANGUAGES
from ermbook.grading.intake.notebooks import Typed
from ermbook.grading.sets import handouts
from ermbook.grading.sets.masters import Master

MARKER = re.compile(r"<!--\s*answer:\s*(\w+)\s*-->")
OWN_HEADING = re.compile(
    r"[#*\s]*(?:question|problem|proof|exercise|q|第|问题|习题)\s*(\d{1,3})\s*(?:题|[.:：)*]|$)",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True)
class Written:
    """`stray` marks text from elsewhere in the notebook, offered because no answer was found."""

    text: str
    pictures: tuple[str, ...]
    stray: bool = False

    def __bool__(self) -> bool:
        return bool(self.text or self.pictures)


class Reader:
    """Knows the handout in every language, to tell its words from the student's."""

    def __init__(self, master: Master) -> None:
        self.proofs = [proof.name for proof in master.proofs]
        self.numbers = {part.number: part.name for part in master.marked}
        self.headings = {
            handouts.heading(master, part, language): part.name
            for language in LANGUAGES
            for part in master.marked
        }
        self.printed: dict[str, list[list[str]]] = defaultdict(list)
        self.blanks: set[str] = set()
        self.code: set[str] = set()
        for language in LANGUAGES:
            for cell in handouts.notebook(master, language).cells:
                if cell.cell_type == "code":
                    self.code.add(cell.source)
                elif MARKER.match(cell.source):
                    self.blanks.add(MARKER.sub("", cell.source).strip("\n*"))
                else:
                    self.printed[cell.id].append(cell.source.split("\n\n"))

    def read(self, cells: list[Typed]) -> dict[str, Written]:
        prose: dict[str, list[Typed]] = defaultdict(list)
        code: dict[str, list[Typed]] = defaultdict(list)
        section = ""
        answered: set[str] = set()
        cells = [piece for whole in cells for piece in self._by_heading(whole)]
        has_prompts = any(map(self._heading, cells))
        for cell in cells:
            heading = self._heading(cell)
            claimed = self._claimed(cell)
            if not heading and not claimed and (match := OWN_HEADING.match(cell.text)):
                # Under the handout's own headings, "Proof 1." is a step and not question 1.
                named = self.numbers.get(int(match[1]), "")
                heading = named if named in self.proofs or not has_prompts else ""
            # A copy of an earlier answer cell, pasted under another proof, answers that proof.
            if claimed and not (claimed in answered and section in self.proofs):
                section = claimed
            section = heading or section
            answered.add(claimed)
            if cell.text in self.code:
                continue
            own = Typed(cell.is_code, self._own_words(cell), (), cell.pictures)
            found = code if cell.is_code and not claimed else prose
            if (own.text or own.pictures) and own not in found[section]:
                found[section].append(own)
        elsewhere = [cell for name in prose if name not in self.proofs for cell in prose[name]]
        return {
            name: _join(prose[name] + code[name]) or _join(elsewhere, stray=True)
            for name in self.proofs
        }

    def _by_heading(self, cell: Typed) -> list[Typed]:
        """A cell that several were merged into, cut before each question."""
        headings = "|".join(map(re.escape, self.headings))
        first, *rest = re.split(rf"\n(?=#* *(?:{headings}))", cell.text)
        whole = Typed(cell.is_code, first, cell.labels, cell.pictures)
        return [whole, *(Typed(cell.is_code, text) for text in rest)]

    def _claimed(self, cell: Typed) -> str:
        """The proof whose answer cell this is, if any."""
        names = [label.removesuffix("-answer") for label in cell.labels if "-answer" in label]
        return next((name for name in MARKER.findall(cell.text) + names if name in self.proofs), "")

    def _heading(self, cell: Typed) -> str:
        """The question that this cell opens, if any."""
        opening = cell.text.lstrip("# \n")
        for heading, name in self.headings.items():
            if opening.startswith(heading) or f"{name}-prompt" in cell.labels:
                return name
        return ""

    def _own_words(self, cell: Typed) -> str:
        text = cell.text
        for label, editions in self.printed.items():
            # One edition only, or a formula that the student repeats would be removed twice.
            paragraphs = max(
                editions, key=lambda edition: sum(part in cell.text for part in edition)
            )
            if label in cell.labels or paragraphs[0].lstrip("# ") in cell.text:
                for paragraph in (*paragraphs, paragraphs[0].lstrip("# ")):
                    text = text.replace(paragraph, "", 1)
        for blank in self.blanks:
            text = re.sub(rf"\*?{re.escape(blank)}\*?", "", text)
        return re.sub(r"\n\s*\n", "\n\n", MARKER.sub("", text)).strip()


def _join(cells: list[Typed], *, stray: bool = False) -> Written:
    pictures = tuple(picture for cell in cells for picture in cell.pictures)
    return Written("\n\n".join(cell.text for cell in cells).strip(), pictures, stray)
