"""Where the values of a dragged control lie in a panel, so that the player need not compute it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ermbook.labkit._canvas import Canvas
from ermbook.labkit._controls import Control
from ermbook.labkit._parts import Coordinate, Panel


def _places(canvas: Canvas, axis: str, control: Control, coordinate: Coordinate) -> list[float]:
    """Each value's place along the axis, in the panel's units and from its top left corner."""
    advice = (
        f"drag_{axis} names {control.name!r}, whose values are not positions on that axis: map the "
        f'name to a function that gives each value\'s position, as in {{"{control.name}": f}}'
    )
    ax, column = canvas._ax, "xy".index(axis)
    points = np.tile([ax.get_xlim()[0], ax.get_ylim()[0]], (len(control.values), 1))
    try:
        points[:, column] = [coordinate(value) for value in control.values]
    except (TypeError, ValueError) as error:
        raise ValueError(advice) from error
    if np.isnan(points).any():
        raise ValueError(advice)
    # A value beyond the axes, such as 0 on a logarithmic one, is reached at their edge.
    low, high = sorted(ax.get_xlim() if axis == "x" else ax.get_ylim())
    points[:, column] = np.clip(points[:, column], low, high)
    places = ax.transData.transform(points)[:, column]
    return [round(float(place if axis == "x" else canvas.height - place), 1) for place in places]


def lines(panel: Panel, canvas: Canvas, controls: Sequence[Control]) -> list[dict[str, Any]]:
    """What can be dragged in the panel, as the player reads it."""
    by_name, found = {control.name: control for control in controls}, []
    for axis, dragged in panel._dragged.items():
        for name, coordinate in dragged.items():
            if name not in by_name:
                raise ValueError(
                    f"drag_{axis} names {name!r}, which is not a control "
                    f"(the controls are: {', '.join(by_name) or 'none'})"
                )
            places = _places(canvas, axis, by_name[name], coordinate)
            found.append({"name": name, "axis": axis, "places": places})
    return found
