"""What a lab shows: panels, which are drawn on in layers, and readouts."""

import inspect
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from matplotlib.axes import Axes

Coordinate = Callable[[Any], float]
Dragged = str | Iterable[str] | Mapping[str, Coordinate]


def _coordinates(argument: str, dragged: Dragged) -> dict[str, Coordinate]:
    """For each control named, the function that gives a value's coordinate on the axis."""
    if isinstance(dragged, str):
        return {dragged: float}
    if isinstance(dragged, Iterable):
        found: dict[str, Any]
        found = dict(dragged) if isinstance(dragged, Mapping) else dict.fromkeys(dragged, float)
        if all(isinstance(name, str) and callable(place) for name, place in found.items()):
            return found
    raise TypeError(
        f"{argument} must be a control's name, a list of names, or a dictionary from names to "
        f"functions, not {dragged!r}"
    )


class Panel:
    """One axes. `frame(ax)` draws what never moves; each `layer(ax, ...)` draws what does.

    A layer's parameters after `ax` name the controls that it depends on. `alt` describes the
    panel to a reader who cannot see it. `height` is in the units in which a panel is 340 wide.

    `drag_x` and `drag_y` name the controls whose values are positions along that axis: on the
    site, dragging the panel moves the nearest of them. Where a value is not itself the coordinate,
    map the name to a function that gives it, as in `drag_x={"penalty": np.log10}`.
    """

    def __init__(
        self,
        frame: Callable[[Axes], object],
        *layers: Callable[..., object],
        alt: str = "",
        height: int = 280,
        drag_x: Dragged = (),
        drag_y: Dragged = (),
    ) -> None:
        for function in (frame, *layers):
            if not callable(function):
                raise TypeError(f"frame and layers must be functions, not {function!r}")
        if not 100 <= height <= 1000:
            raise ValueError(f"height must be from 100 to 1000, not {height!r}")
        self.frame, self.layers, self.alt, self.height = frame, layers, alt, height
        self._dragged = {"x": _coordinates("drag_x", drag_x), "y": _coordinates("drag_y", drag_y)}


class Readout:
    """A labelled number or sentence. The function's parameters name the controls it needs."""

    def __init__(self, label: str, function: Callable[..., Any]) -> None:
        if not callable(function):
            raise TypeError(f"function must be a function, not {function!r}")
        self.label, self.function = label, function


def name_of(function: Callable[..., object]) -> str:
    return getattr(getattr(function, "func", function), "__name__", repr(function))


def dependencies(
    function: Callable[..., object], controls: Collection[str], *, skip: int = 0
) -> tuple[str, ...]:
    """The controls that a function's parameters name, after the first `skip` parameters."""
    parameters = list(inspect.signature(function).parameters.values())
    if len(parameters) < skip:
        raise ValueError(f"layer {name_of(function)!r} must take the axes as its first parameter")
    for parameter in parameters[skip:]:
        if parameter.name not in controls and parameter.default is parameter.empty:
            raise ValueError(
                f"{name_of(function)!r} takes {parameter.name!r}, which is not a control "
                f"(the controls are: {', '.join(controls) or 'none'})"
            )
    return tuple(parameter.name for parameter in parameters[skip:] if parameter.name in controls)
