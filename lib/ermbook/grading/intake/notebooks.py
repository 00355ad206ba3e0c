"""A student's notebook, reduced to what they typed.

nbformat's reader would refuse a notebook over a detail of its metadata or outputs, and neither
matters here.
"""

import json
import re
from dataclasses import dataclass, field
from typing import Any

from ermbook.grading.intake.files import Unusable

MOST_CHARACTERS = 500_000
PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")


@dataclass(frozen=True)
class Typed:
    """One cell. `labels` are its cell id and grade id, if it still has them.

    `pictures` are its attachments by name and `drawn` its output's, both as data addresses.
    """

    is_code: bool
    text: str
    labels: tuple[str, ...] = ()
    pictures: dict[str, str] = field(default_factory=dict)
    drawn: tuple[str, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Notebook:
    """`python` is the version that last ran it, if it says."""

    cells: list[Typed]
    variant: str
    python: tuple[int, ...]


def parse(data: bytes) -> Notebook:
    text = data.decode(json.detect_encoding(data), "replace").strip("\0\x1a \t\r\n")
    if not text:
        raise Unusable("unreadable: the file is empty")
    try:
        document = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        if text.startswith("{"):
            raise Unusable(f"unreadable: the JSON is damaged or cut short ({error})") from None
        kind = {"%": "a PDF", "<": "a web page"}.get(text[0], "not JSON")
        raise Unusable(f"unreadable: not a notebook, the file is {kind}") from None
    cells = _get(document, list, "cells") or [
        cell for sheet in _get(document, list, "worksheets") for cell in _get(sheet, list, "cells")
    ]
    if not cells:
        raise Unusable("unreadable: not a notebook, the JSON has no cells")
    if len(cells) > 5000:
        raise Unusable("too large: more than 5000 cells")
    typed = [_cell(cell) for cell in cells]
    if sum(len(cell.text) for cell in typed) > MOST_CHARACTERS:
        raise Unusable(f"too large: more than {MOST_CHARACTERS} characters of code and text")
    version = _get(document, str, "metadata", "language_info", "version")
    python = tuple(map(int, re.findall(r"\d{1,3}", version)[:2]))
    return Notebook(typed, _get(document, str, "metadata", "ermbook", "variant"), python)


def _get(value: Any, kind: type, *keys: str) -> Any:
    """What the keys lead to if it is of this kind, and otherwise an empty one."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, kind) else kind()


def _joined(value: Any, *keys: str) -> str:
    return str(_get(value, str, *keys) or "".join(map(str, _get(value, list, *keys))))


def _picture(bundle: Any) -> str:
    found = ((kind, _joined(bundle, kind)) for kind in PICTURE_TYPES)
    kind, data = next((pair for pair in found if pair[1]), ("", ""))
    return data and f"data:{kind};base64,{re.sub('[^A-Za-z0-9+/=]', '', data)}"


def _cell(cell: Any) -> Typed:
    text = _joined(cell, "source") or _joined(cell, "input")
    text = re.sub(r"\r\n?", "\n", text).replace("\ufeff", "").encode(errors="replace").decode()
    attached = _get(cell, dict, "attachments")
    pictures = {name: picture for name in attached if (picture := _picture(attached[name]))}

    def attach(picture: re.Match[str]) -> str:
        pictures[name := f"~{len(pictures)}"] = picture[0]
        return f"attachment:{name}"

    is_code = _get(cell, str, "cell_type") == "code"
    if not is_code:
        # Colab keeps a pasted picture in the text itself.
        text = re.sub(rf"data:(?:{'|'.join(PICTURE_TYPES)});base64,[A-Za-z0-9+/=]+", attach, text)
    labels = _get(cell, str, "metadata", "nbgrader", "grade_id"), _get(cell, str, "id")
    drawn = (_picture(_get(output, dict, "data")) for output in _get(cell, list, "outputs"))
    return Typed(is_code, text, tuple(filter(None, labels)), pictures, tuple(filter(None, drawn)))
