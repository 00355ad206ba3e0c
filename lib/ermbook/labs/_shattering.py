"""Move one point, and see which labellings rectangles can give (chapter 7)."""

from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from ermbook.labkit import Lab, Panel, Readout, Slider, palette, styles
from ermbook.labkit import gettext as tr
from ermbook.theory import vc

Points = NDArray[np.float64]

FIXED = np.array([(0.15, 0.55), (0.45, 0.85), (0.85, 0.35), (0.55, 0.15)])
COLUMNS = {3: 3, 4: 4, 5: 6}
POSSIBLE: dict[str, Any] = {"color": styles.POSITIVE, "linewidth": 1}
IMPOSSIBLE: dict[str, Any] = {"color": palette.ORANGE, "linewidth": 2, "linestyle": (0, (2, 1))}
RING: dict[str, Any] = {"color": palette.ORANGE, "markersize": 17, "mew": 2, "fillstyle": "none"}


def placed(n: int, x: float, y: float) -> Points:
    return np.vstack([FIXED[: n - 1], (x, y)])


def count(n: int, x: float, y: float) -> str:
    return f"{len(vc.labellings(placed(n, x, y)))} / {2**n}"


def verdict(n: int, x: float, y: float) -> str:
    return tr("yes") if len(vc.labellings(placed(n, x, y))) == 2**n else tr("no")


def loop(points: Points, margin: float) -> Points:
    """The corners of a box around the points, then a gap: one line can hold many such boxes."""
    (left, bottom), (right, top) = points.min(axis=0) - margin, points.max(axis=0) + margin
    across, up = (
        (left, right, right, left, left, np.nan),
        (bottom, bottom, top, top, bottom, np.nan),
    )
    return np.column_stack([across, up])


def square_frame(ax: Axes) -> None:
    styles.unit_square(ax)
    ax.set_title(tr("Drag the diamond"))


def fixed_points(ax: Axes, n: int) -> None:
    styles.dots(ax, FIXED[: n - 1], color=palette.INK, markersize=8)


def your_point(ax: Axes, x: float, y: float) -> None:
    styles.dots(ax, [(x, y)], "D", color=palette.INK, markersize=9)


def bounding_box(ax: Axes, n: int, x: float, y: float) -> None:
    points = placed(n, x, y)
    ax.plot(*loop(points, 0).T, color=palette.MUTED, linewidth=1.5, label=tr("bounding box"))
    trapped = ((points.min(axis=0) < points) & (points < points.max(axis=0))).all(axis=1)
    styles.dots(ax, points[trapped], **RING, label=tr("on no edge"))


def tiles(n: int, points: Points) -> list[tuple[NDArray[np.bool_], Points]]:
    """Each labelling, fewest 1s first, with a small copy of the points in its own tile."""
    columns = COLUMNS[n]
    corners = [(column, row) for row in reversed(range(columns)) for column in range(columns)]
    every = sorted(product((True, False), repeat=n), key=sum)
    return [
        (np.array(labels), (points + corner) / columns)
        for labels, corner in zip(every, corners, strict=False)
    ]


def gallery_frame(ax: Axes) -> None:
    ax.set(xlim=(-0.01, 1.01), ylim=(-0.01, 1.01), aspect="equal", xticks=[], yticks=[])
    ax.spines[:].set_visible(False)
    ax.set_title(tr("Every labelling"))


def gallery_lines(ax: Axes, n: int) -> None:
    lines = np.linspace(0, 1, COLUMNS[n] + 1)
    ax.hlines(lines, 0, 1, colors=palette.FAINT, linewidths=1)
    ax.vlines(lines, 0, 1, colors=palette.FAINT, linewidths=1)


def gallery_boxes(ax: Axes, n: int, x: float, y: float) -> None:
    points = placed(n, x, y)
    allowed = vc.labellings(points).tolist()
    edges: dict[bool, list[Points]] = {True: [], False: []}
    for labels, copy in tiles(n, points):
        if labels.any():
            edges[labels.tolist() in allowed].append(loop(copy[labels], 0.04 / COLUMNS[n]))
    ax.plot(*np.reshape(edges[True], (-1, 2)).T, **POSSIBLE, label=tr("possible"))
    ax.plot(*np.reshape(edges[False], (-1, 2)).T, **IMPOSSIBLE, label=tr("impossible"))


def small_marks(ax: Axes, n: int, points: Points, which: slice) -> None:
    labels, copies = (np.array(part)[:, which] for part in zip(*tiles(n, points), strict=True))
    size = 18 / COLUMNS[n]
    styles.dots(ax, copies[labels], "o", color=styles.POSITIVE, ms=size, label=tr("label 1"))
    styles.dots(ax, copies[~labels], "x", color=palette.MUTED, ms=size, label=tr("label 0"))


def gallery_fixed_points(ax: Axes, n: int) -> None:
    """A layer of their own, so that the page stores them once and not for every x and y."""
    small_marks(ax, n, placed(n, 0, 0), slice(0, -1))


def gallery_your_point(ax: Axes, n: int, x: float, y: float) -> None:
    small_marks(ax, n, placed(n, x, y), slice(-1, None))


def shattering() -> Lab:
    """Three, four or five points, one of which moves, and all their labellings."""
    places = [k / 10 for k in range(1, 10)]
    return Lab(
        "shattering",
        controls=[
            Slider("n", tr("Points"), (3, 4, 5), 4, limits=(3, 5), whole=True),
            Slider("x", tr("Diamond, across"), places, 0.6, limits=(0, 1)),
            Slider("y", tr("Diamond, up"), places, 0.5, limits=(0, 1)),
        ],
        panels=[
            Panel(
                square_frame,
                bounding_box,
                fixed_points,
                your_point,
                alt=tr("The points and their bounding box. A point on no edge of it is ringed."),
                height=320,
                drag_x="x",
                drag_y="y",
            ),
            Panel(
                gallery_frame,
                gallery_lines,
                gallery_boxes,
                gallery_fixed_points,
                gallery_your_point,
                alt=tr("Each labelling with the box around its 1s, dotted if it also holds a 0."),
                height=320,
            ),
        ],
        readouts=[Readout(tr("Possible labellings"), count), Readout(tr("Shattered"), verdict)],
        caption=tr(
            "Each tile shows one labelling, with the smallest rectangle around its 1s. If that "
            "rectangle also catches a 0, then so does every other, and the labelling is impossible."
        ),
    )
