"""A matplotlib renderer that writes SVG fragments fit for swapping in a page.

Unlike matplotlib's own, it uses no ids (so fragments never collide), merges markers of one style
into one path (so a thousand points swap quickly), and measures text without needing its font.
"""

import base64
import io
import math
import re
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.colors import to_hex
from matplotlib.font_manager import FontProperties
from matplotlib.image import imsave
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Transform

from ermbook.labkit import _text

# A fragment is cut into pieces so that the baked player can store a repeated piece once.
Fragment = tuple[str, ...]
_COMMANDS_PER_PIECE = 24
_FAR = 1e5
_TICK_MATH = re.compile(r"\$\\mathdefault\{(.*)\}\$")
_ANCHORS = {"center": ("middle", 0.5), "right": ("end", 1.0)}
_LETTERS = {int(Path.MOVETO): "M", int(Path.LINETO): "L", int(Path.CURVE3): "Q", 4: "C"}


def _plain_ticks(text: str) -> str:
    """Logarithmic axes label their ticks in mathtext, which is simple enough to keep as text."""
    match = _TICK_MATH.fullmatch(text)
    return match[1].replace(r"\times", "×").replace("-", "−") if match else text


def _commands(path: Path, *, relative: bool = False) -> list[str]:
    """SVG commands for a cleaned path. Relative ones start from the origin."""
    points = np.round(np.clip(path.vertices, -_FAR, _FAR), 1).tolist()
    commands, pen, start, pending = [], (0.0, 0.0), (0.0, 0.0), []
    for (x, y), code in zip(points, np.asarray(path.codes).tolist(), strict=True):
        if code == Path.CLOSEPOLY:
            commands.append("z")
            pen = start
        elif code != Path.STOP:
            pending.append(
                f"{round(x - pen[0], 1):g} {round(y - pen[1], 1):g}" if relative else f"{x:g} {y:g}"
            )
            if len(pending) == Path.NUM_VERTICES_FOR_CODE[code]:
                letter = _LETTERS[code]
                commands.append((letter.lower() if relative else letter) + " ".join(pending))
                pen, pending = (x, y), []
                start = pen if code == Path.MOVETO else start
    return commands


def _alpha(colour: Any, gc: GraphicsContextBase) -> float:
    return float(gc.get_alpha() if gc.get_forced_alpha() or len(colour) < 4 else colour[3])


def _paint(kind: str, colour: Any, gc: GraphicsContextBase) -> str:
    alpha = _alpha(colour, gc)
    opacity = f' {kind}-opacity="{alpha:.2g}"' if alpha < 1 else ""
    return f' {kind}="{to_hex(colour[:3])}"{opacity}'


def _style(gc: GraphicsContextBase, face: Any) -> str:
    if gc.get_hatch():
        raise ValueError("a lab cannot draw hatching: use a colour, a marker or a line style")
    style = "" if face is None or _alpha(face, gc) == 0 else _paint("fill", face, gc)
    if gc.get_linewidth() > 0 and gc.get_rgb()[3] > 0:
        style += _paint("stroke", gc.get_rgb(), gc) + f' stroke-width="{gc.get_linewidth():.3g}"'
        if (dashes := gc.get_dashes()[1]) is not None:
            pattern = " ".join(f"{dash:.3g}" for dash in np.asarray(dashes))
            style += f' stroke-dasharray="{pattern}"'
        if gc.get_capstyle() != "butt":
            cap = gc.get_capstyle().replace("projecting", "square")
            style += f' stroke-linecap="{cap}"'
    return style


class FragmentRenderer(RendererBase):
    """Draws artists of a figure at 72 dpi, so that a point is one SVG unit."""

    def __init__(self, width: float, height: float) -> None:
        super().__init__()
        self.width, self.height = width, height
        self._pieces: list[str] = []
        self._clip = ""
        self._open_style: str | None = None

    def fragment(self, artists: Iterable[Artist]) -> Fragment:
        self._pieces, self._clip, self._open_style = [], "", None
        for artist in artists:
            artist.draw(self)
        self._enter(None)
        return tuple(self._pieces)

    def _flipped(self, transform: Transform) -> Transform:
        return transform + Affine2D(np.array([[1.0, 0, 0], [0, -1, self.height], [0, 0, 1]]))

    def _enter(self, gc: GraphicsContextBase | None, style: str | None = None) -> None:
        """Get ready for an element, leaving the last path open if it has this style and clip."""
        clip = ""
        if gc is not None and (box := gc.get_clip_rectangle()) is not None:
            x, y, w, h = (f"{v:.1f}" for v in (box.x0, self.height - box.y1, *box.size))
            clip = f'<svg x="{x}" y="{y}" width="{w}" height="{h}" viewBox="{x} {y} {w} {h}">'
        if self._open_style is not None and (style != self._open_style or clip != self._clip):
            self._pieces.append('"/>')
            self._open_style = None
        if clip != self._clip:
            self._pieces.append(("</svg>" if self._clip else "") + clip)
            self._clip = clip

    def _add_path(
        self, gc: GraphicsContextBase, style: str, commands: list[str], *, merge: bool = True
    ) -> None:
        if not (style and commands):
            return
        self._enter(gc, style if merge else None)
        if self._open_style is None:
            self._pieces.append(f'<path{style} d="')
            self._open_style = style
        self._pieces += (
            "".join(commands[start : start + _COMMANDS_PER_PIECE])
            for start in range(0, len(commands), _COMMANDS_PER_PIECE)
        )

    def draw_path(
        self, gc: GraphicsContextBase, path: Path, transform: Transform, rgbFace: Any = None
    ) -> None:
        is_line = rgbFace is None
        cleaned = path.cleaned(
            self._flipped(transform),
            remove_nans=True,
            clip=(0, 0, self.width, self.height) if is_line else None,
            simplify=is_line and path.should_simplify,
            curves=True,
        )
        # Filled shapes stay apart: merged, two that overlap could cancel each other.
        self._add_path(gc, _style(gc, rgbFace), _commands(cleaned), merge=is_line)

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,
    ) -> None:
        points = self._flipped(trans).transform(path.vertices)
        points = points[(np.abs(points) < _FAR).all(axis=1)]
        style = _style(gc, rgbFace)
        if marker_path is Path.unit_circle():
            radius = marker_trans.get_matrix()[0, 0]
            r, d = f"{radius:.1f}", f"{2 * round(radius, 1):.1f}"
            shape = f"m-{r} 0a{r} {r} 0 1 0 {d} 0a{r} {r} 0 1 0 -{d} 0"
            if rgbFace is not None and rgbFace[3] == 1 and tuple(rgbFace) == gc.get_rgb():
                # A solid dot is a round-capped stroke of no length: far less to parse and paint.
                size = 2 * radius + gc.get_linewidth()
                style = _paint("stroke", rgbFace, gc)
                style += f' stroke-width="{size:.3g}" stroke-linecap="round"'
                shape = "h0"
        else:
            upright = marker_path.cleaned(marker_trans + Affine2D().scale(1, -1), curves=True)
            shape = "".join(_commands(upright, relative=True))
        self._add_path(gc, style, [f"M{x:g} {y:g}{shape}" for x, y in points.round(1).tolist()])

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Text | None = None,
    ) -> None:
        if gc.get_rgb()[3] == 0:
            return
        text = _plain_ticks(s)
        if ismath and text == s:
            super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
            return
        size = prop.get_size_in_points()
        attributes = f' font-size="{size:.3g}"' + _paint("fill", gc.get_rgb(), gc)
        if mtext is not None and mtext.get_horizontalalignment() in _ANCHORS:
            anchor, fraction = _ANCHORS[mtext.get_horizontalalignment()]
            advance = fraction * _text.width(text, size)
            x += advance * math.cos(math.radians(angle))
            y -= advance * math.sin(math.radians(angle))
            attributes += f' text-anchor="{anchor}"'
        if angle:
            attributes += f' transform="rotate({-angle:g} {x:.1f} {y:.1f})"'
        if prop.get_weight() == "bold":
            attributes += ' font-weight="bold"'
        if prop.get_style() == "italic":
            attributes += ' font-style="italic"'
        self._enter(gc)
        self._pieces += [f'<text x="{x:.1f}" y="{y:.1f}"', attributes + ">"]
        self._pieces.append(_text.as_svg(text, size) + "</text>")

    def draw_image(
        self, gc: GraphicsContextBase, x: float, y: float, im: Any, transform: Any = None
    ) -> None:
        png = io.BytesIO()
        imsave(png, np.ascontiguousarray(im[::-1]), format="png")
        height, width = im.shape[:2]
        self._enter(gc)
        self._pieces.append(
            f'<image x="{x:.1f}" y="{self.height - y - height:.1f}" width="{width}" '
            f'height="{height}" href="data:image/png;base64,'
            f'{base64.b64encode(png.getvalue()).decode()}"/>'
        )

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        text = _plain_ticks(s)
        if ismath and text == s:
            return super().get_text_width_height_descent(s, prop, ismath)
        size = prop.get_size_in_points()
        return _text.width(text, size), size, 0.22 * size

    def get_canvas_width_height(self) -> tuple[float, float]:
        return self.width, self.height
