"""A PNG of the SVG that this package writes, and of no other, painted by matplotlib's Agg."""

import base64
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from xml.etree.ElementTree import Element, fromstring

import numpy as np
from matplotlib._enums import CapStyle, JoinStyle
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties, findfont, fontManager
from matplotlib.ft2font import FT2Font
from matplotlib.image import imread, imsave
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox

from ermbook.labkit import _text

SCALE = 2
_COMMAND = re.compile(r"([A-Za-z])([^A-Za-z]*)")
_NUMBER = re.compile(r"-?[\d.]+")
_CODES = {"m": Path.MOVETO, "l": Path.LINETO, "q": Path.CURVE3, "c": Path.CURVE4}
# The only arcs are the halves of a round marker. This one goes from 0 to 1.
_HALF_CIRCLE = (1 - np.asarray(Path.arc(0, 180).vertices)[1:] @ [1, -1j]) / 2


def _path(data: str) -> Path:
    points: list[complex] = []
    codes = []
    start = 0j
    for letter, numbers in _COMMAND.findall(data):
        values, kind = list(map(float, _NUMBER.findall(numbers))), letter.lower()
        pen = points[-1] if letter.islower() else 0j
        if kind == "z":
            new, code = [start], Path.CLOSEPOLY
        elif kind == "a":
            new, code = list(pen + complex(*values[-2:]) * _HALF_CIRCLE), Path.CURVE4
        elif kind in "hv":
            # Agg drops a stroke of no length, where a browser draws a dot.
            new, code = [pen + (values[0] or 0.01) * (1 if kind == "h" else 1j)], Path.LINETO
        else:
            steps = np.array(values).view(complex)
            new, code = list(pen + (steps.cumsum() if letter == "l" else steps)), _CODES[kind]
        start = new[0] if kind == "m" else start
        points += new
        codes += [code] * len(new)
    return Path(np.array(points).view(float).reshape(-1, 2), codes)


@cache
def _families(characters: frozenset[str]) -> list[str] | None:
    """matplotlib's own font, and installed ones for what it lacks. None if some remain."""

    def lacking(font: str, wanted: frozenset[str]) -> frozenset[str]:
        face = FT2Font(font)
        return frozenset(c for c in wanted if not (c.isspace() or face.get_char_index(ord(c))))

    families = ["DejaVu Sans"]
    missing = lacking(findfont(FontProperties(family=families)), characters)
    plain = {f.name for f in fontManager.ttflist if f.weight == 400 and f.style == "normal"}
    # matplotlib's Last Resort font claims every character, and draws each as a box.
    for name in sorted(plain, key=lambda name: ("SC" not in name, "Sans" not in name, name)):
        if missing and not name.startswith("Last Resort"):
            with suppress(OSError, RuntimeError):  # A font may be gone, or hold only bitmaps.
                left = lacking(findfont(FontProperties(family=[name])), missing)
                families += [name] * (left != missing)
                missing = left
    return None if missing else families


def _runs(text: Element, size: float) -> Iterator[tuple[str, float, float]]:
    """Each stretch of a text, with its size and how far it stands below the line."""
    drop = 0.0
    yield text.text or "", size, drop
    for span in text:
        drop += float(span.attrib["dy"])
        yield span.text or "", float(span.get("font-size", size)), drop
        yield span.tail or "", size, drop


class _Painter:
    def __init__(self, width: int, height: int, families: list[str]) -> None:
        self.agg = RendererAgg(width * SCALE, height * SCALE, 72 * SCALE)
        self._families, self._height = families, height * SCALE

    def paint(
        self, element: Element, style: dict[str, str], to: Affine2D, clip: Bbox | None
    ) -> None:
        style = style | element.attrib
        tag = element.tag.rpartition("}")[2]
        if tag in ("svg", "g"):
            if "transform" in element.attrib:
                shift = map(float, _NUMBER.findall(style.pop("transform")))
                to = Affine2D(to.get_matrix() @ Affine2D().translate(*shift).get_matrix())
            if "x" in element.attrib:
                x, y, width, height = map(float, style["viewBox"].split())
                clip = Bbox(to.transform([(x, y + height), (x + width, y)]))
            for child in element:
                self.paint(child, style, to, clip)
            return
        gc = self.agg.new_gc()
        gc.set_clip_rectangle(clip)
        gc.set_snap(False)
        {"path": self._path, "text": self._text, "image": self._image}[tag](gc, element, style, to)

    def _path(
        self, gc: GraphicsContextBase, _: Element, style: dict[str, str], to: Affine2D
    ) -> None:
        gc.set_foreground(_colour(style, "stroke"), isRGBA=True)
        gc.set_linewidth(float(style.get("stroke-width", 0)))
        cap = style.get("stroke-linecap", "butt")
        gc.set_capstyle(CapStyle(cap.replace("square", "projecting")))
        gc.set_joinstyle(JoinStyle(style["stroke-linejoin"]))
        gc.set_antialiased("shape-rendering" not in style)
        if dashes := list(map(float, style.get("stroke-dasharray", "").split())):
            gc.set_dashes(float(style.get("stroke-dashoffset", 0)), dashes)
        path, face = _path(style["d"]), _colour(style, "fill")
        path.should_simplify = False
        self.agg.draw_path(gc, path, to, face if face[3] else None)

    def _text(
        self, gc: GraphicsContextBase, text: Element, style: dict[str, str], to: Affine2D
    ) -> None:
        gc.set_foreground(_colour(style, "fill"), isRGBA=True)
        angle = -float(_NUMBER.findall(style.get("transform", "0"))[0])
        runs = []
        for words, size, drop in _runs(text, float(style["font-size"])):
            font = FontProperties(family=self._families, size=size)
            font.set_style("italic" if "font-style" in style else "normal")
            font.set_weight(style.get("font-weight", "normal") if words.isascii() else "normal")
            if words:
                runs.append((words, font, _text.width(words, size) * SCALE, drop * SCALE))
        share = {"middle": 0.5, "end": 1}.get(style.get("text-anchor", ""), 0)
        along = -share * sum(width for _words, _font, width, _drop in runs)
        x, y = to.transform((float(style["x"]), float(style["y"])))
        for words, font, width, drop in runs:
            at = complex(x, self._height - y) + complex(along, drop) * 1j ** (-angle / 90)
            self.agg.draw_text(gc, at.real, at.imag, words, font, angle)
            along += width

    def _image(
        self, gc: GraphicsContextBase, _: Element, style: dict[str, str], to: Affine2D
    ) -> None:
        pixels = imread(io.BytesIO(base64.b64decode(style["href"].partition(",")[2])))
        pixels = (pixels[::-1] * 255).round().astype(np.uint8).repeat(SCALE, 0).repeat(SCALE, 1)
        x, y = to.transform((float(style["x"]), float(style["y"]) + float(style["height"])))
        self.agg.draw_image(gc, round(x), round(y), pixels)


def _colour(style: dict[str, str], kind: str) -> tuple[float, float, float, float]:
    return to_rgba(style.get(kind, "none"), float(style.get(f"{kind}-opacity", 1)))


def png(svg: str) -> bytes | None:
    """None if no font on this machine has the picture's characters."""
    root = fromstring(svg)
    if (families := _families(frozenset("".join(root.itertext())))) is None:
        return None
    width, height = int(root.attrib["width"]), int(root.attrib["height"])
    painter = _Painter(width, height, families)
    painter.paint(root, {}, Affine2D().translate(0, -height).scale(SCALE, -SCALE), None)
    file = io.BytesIO()
    imsave(file, np.asarray(painter.agg.buffer_rgba()), format="png", origin="upper")
    return file.getvalue()
