"""The worst rectangle that fits a sample of the square, for many samples at once.

Moving one edge outwards changes the risk convexly. So the worst survivor has each edge either
tight against the positive points, or as far out as a negative point or the square's side allows.
"""

import numpy as np
from numpy.typing import NDArray

from ._checks import Floats, Integers
from .square import HIGH, LOW, POSITIVE_MASS

Flags = NDArray[np.bool_]


def worst(points: Floats, sizes: Integers, grid: int | None) -> tuple[Floats, Floats]:
    """Risks, and edges (left, right, bottom, top), for the first sizes[t] of each points[t].

    A sample with no positive point gets the risk of the empty rectangle, and meaningless edges.
    """
    both = np.ascontiguousarray(points.transpose(2, 0, 1))
    seen = np.arange(points.shape[1]) < sizes[:, None]
    inside = ((both >= LOW) & (both <= HIGH)).all(axis=0)
    positive, negative = seen & inside, seen & ~inside
    low = high = both
    if grid is not None:  # A point claims its whole cell.
        cells = np.floor(both * grid)
        low, high = cells / grid, (cells + 1) / grid
    left, bottom = np.where(positive, low, 1).min(axis=2, keepdims=True)
    right, top = np.where(positive, high, 0).max(axis=2, keepdims=True)

    # What each negative point leaves of the vertical, once it lies between the side edges.
    floor = np.where(negative & (low[1] < top), high[1], 0)
    ceiling = np.where(negative & (high[1] > bottom), low[1], 1)
    on_left, on_right = negative & (high[0] <= left), negative & (low[0] >= right)
    between = ~on_left & ~on_right
    lefts, left_floors, left_ceilings = _stops(left, high[0], on_left, floor, ceiling, bottom, 0)
    rights, right_floors, right_ceilings = _stops(
        right, low[0], on_right, floor, ceiling, bottom, 1
    )

    # From here the axes are the sample, the left edge and the right edge.
    lefts, rights, bottom, top = (
        lefts[..., None],
        rights[:, None],
        bottom[..., None],
        top[..., None],
    )
    lowest = np.maximum(left_floors[..., None], right_floors[:, None])
    lowest = np.maximum(lowest, np.where(between, floor, 0).max(axis=1)[:, None, None])
    highest = np.minimum(left_ceilings[..., None], right_ceilings[:, None])
    highest = np.minimum(highest, np.where(between, ceiling, 1).min(axis=1)[:, None, None])

    def cost(start: Floats, end: Floats) -> Floats:
        """What covering these heights adds to the risk."""
        return (rights - lefts) * (end - start) - 2 * _shared(lefts, rights) * _shared(start, end)

    bottoms = np.where(cost(lowest, bottom) > 0, lowest, bottom)
    tops = np.where(cost(top, highest) > 0, highest, top)
    risks = np.where((lowest <= bottom) & (highest >= top), POSITIVE_MASS + cost(bottoms, tops), 0)
    edges = np.stack(np.broadcast_arrays(lefts, rights, bottoms, tops), axis=-1)
    flat, samples = risks.reshape(len(points), -1), np.arange(len(points))
    # Rounding keeps a grid's ties: its risks are multiples of 1/grid², at least 10⁻¹² apart.
    greatest = np.where(positive.any(axis=1), flat.max(axis=1).round(14), POSITIVE_MASS)
    return greatest, edges.reshape(len(points), -1, 4)[samples, flat.argmax(axis=1)]


def _shared(start: Floats, end: Floats) -> Floats:
    return np.minimum(end, HIGH) - np.maximum(start, LOW)


def _stops(
    tight: Floats,
    x: Floats,
    beyond: Flags,
    floor: Floats,
    ceiling: Floats,
    bottom: Floats,
    side: int,
) -> tuple[Floats, Floats, Floats]:
    """Where a side edge may stop on its way out, and the floor and ceiling left to it there."""
    order = np.argsort(np.where(beyond, abs(x - side), -1), axis=1)[:, ::-1]
    order = order[:, : beyond.sum(axis=1).max()]

    def outwards(values: Floats, absent: float) -> Floats:
        return np.take_along_axis(np.where(beyond, values, absent), order, axis=1)

    stops = np.hstack([tight, outwards(x, side), np.full_like(tight, side)])
    # The first two stops have passed no point.
    floors = np.maximum.accumulate(np.hstack([np.zeros((len(x), 2)), outwards(floor, 0)]), axis=1)
    ceilings = np.minimum.accumulate(
        np.hstack([np.ones((len(x), 2)), outwards(ceiling, 1)]), axis=1
    )
    reachable = (floors <= bottom).any(axis=0)
    return stops[:, reachable], floors[:, reachable], ceilings[:, reachable]
