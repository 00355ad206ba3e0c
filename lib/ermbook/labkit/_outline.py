"""SVG path data, to a tenth of a unit and as short as is simple."""

from collections.abc import Iterator

import numpy as np
from matplotlib.path import Path

_PER_PIECE = 24
_LETTERS = {int(Path.MOVETO): "M", int(Path.LINETO): "L", int(Path.CURVE3): "Q", 4: "C"}


def in_pieces(commands: list[str]) -> list[str]:
    return ["".join(commands[at : at + _PER_PIECE]) for at in range(0, len(commands), _PER_PIECE)]


def _segments(path: Path) -> Iterator[tuple[str, list[int], int, int]]:
    """Each letter of a cleaned path, with its coordinates and the pen before it, in tenths."""
    points = np.rint(np.asarray(path.vertices) * 10).astype(int).tolist()
    pen = start = (0, 0)
    pending: list[int] = []
    for (x, y), code in zip(points, np.asarray(path.codes).tolist(), strict=True):
        if code == Path.CLOSEPOLY:
            yield "z", [], *pen
            pen = start
        elif code != Path.STOP:
            pending += x, y
            if len(pending) == 2 * Path.NUM_VERTICES_FOR_CODE[code]:
                yield _LETTERS[code], pending, *pen
                pen, pending = (x, y), []
                start = pen if code == Path.MOVETO else start


def _numbers(tenths: list[int]) -> str:
    return "".join(f" {value / 10:g}" for value in tenths).replace(" 0.", " .").replace("-0.", "-.")


def _command(letter: str, tenths: list[int]) -> str:
    numbers = _numbers(tenths).replace(" -", "-")
    return letter + numbers.lstrip() if letter else numbers


def outline_of(path: Path) -> list[str]:
    """Lines are relative, which compresses well. A piece starts absolute, so it can be shared."""
    commands: list[str] = []
    last = ""
    for letter, tenths, x, y in _segments(path):
        if letter == "L" and len(commands) % _PER_PIECE:
            across, down = tenths[0] - x, tenths[1] - y
            letter = "h" if down == 0 else "v" if across == 0 else "l"
            tenths = {"h": [across], "v": [down], "l": [across, down]}[letter]
        commands.append(_command("" if letter == last == "l" else letter, tenths))
        last = letter
    return in_pieces(commands)


def stamp_of(path: Path) -> str:
    """A marker's shape, to be drawn from wherever the pen is."""
    return "".join(
        _command(letter.lower(), [value - (x, y)[n % 2] for n, value in enumerate(tenths)])
        for letter, tenths, x, y in _segments(path)
    )
