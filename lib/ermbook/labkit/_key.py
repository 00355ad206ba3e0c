"""A panel's key. The default setting fixes its places; a layer then fills its own ones."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from matplotlib.figure import Figure
from matplotlib.legend import Legend
from matplotlib.offsetbox import DrawingArea
from matplotlib.text import Text

from ermbook.labkit import _text
from ermbook.labkit._svg import Fragment, FragmentRenderer

SIZE = 11.5
_ROW = 16
_LOOK = ("color", "facecolor", "edgecolor", "linestyle", "marker")


class Entry(NamedTuple):
    handle: Any
    label: str

    def look(self) -> str:
        """What tells one mark from another. Its size does not, and may vary with the setting."""
        mark = self.handle[0] if isinstance(self.handle, tuple) and self.handle else self.handle
        found = [getattr(mark, f"get_{name}", str)() for name in _LOOK]
        # A collection has a colour for each member, and the key shows the first.
        return str([value[:1] if getattr(value, "ndim", 0) else value for value in found])


def distinct(entries: Iterable[Entry], listed: Iterable[str] = ()) -> list[Entry]:
    """The first entry with each label that is not listed yet."""
    seen, kept = set(listed), []
    for entry in entries:
        if entry.label not in seen:
            seen.add(entry.label)
            kept.append(entry)
    return kept


def below(figure: Figure, entries: Sequence[Entry], width: int) -> tuple[Legend, int]:
    """A key under the axes in as few rows as fit, and the height that it takes."""
    widths = [_text.width(entry.label, SIZE) + 3.5 * SIZE for entry in entries]
    for rows in range(1, len(entries) + 1):
        columns = -(-len(entries) // rows)
        if sum(sorted(widths)[-columns:]) <= width:
            break
    handles, labels = zip(*entries, strict=True)
    return figure.legend(handles, labels, loc="lower center", ncols=columns), rows * _ROW + 4


@dataclass
class _Place:
    layer: object
    label: str
    look: str
    box: DrawingArea
    text: Text
    default: str


class Places:
    """The last entries of a legend, which layers draw: a label or colour may follow a control."""

    def __init__(
        self, legend: Legend, owned: Sequence[tuple[object, Entry]], renderer: FragmentRenderer
    ) -> None:
        self._legend, self._renderer = legend, renderer
        self._labels = [text.get_text() for text in legend.get_texts()]
        renderer.fragment([legend])  # Drawing is what gives each entry its position.
        pairs = list(zip(legend.findobj(DrawingArea), legend.get_texts(), strict=True))
        self._places = []
        for (layer, entry), (box, text) in zip(owned, pairs[-len(owned) :], strict=True):
            default = "".join(renderer.fragment([box, text]))
            self._places.append(_Place(layer, entry.label, entry.look(), box, text, default))

    def vacate(self) -> None:
        """Leave the places blank when the legend is drawn. Their size stays."""
        for place in self._places:
            for artist in (*place.box.get_children(), place.text):
                artist.set_alpha(0)

    def fill(self, layer: object, entries: Sequence[Entry]) -> Fragment:
        """The layer's places. A new label takes that of a label which the layer has dropped."""
        present = {entry.label: entry for entry in distinct(entries)}
        new = iter(distinct(entries, self._labels))
        drawn = [
            self._draw(place, present.get(place.label) or next(new, None))
            for place in self._places
            if place.layer is layer
        ]
        return ("".join(drawn),) if drawn else ()

    def _draw(self, place: _Place, entry: Entry | None) -> str:
        if entry is None or (entry.label, entry.look()) == (place.label, place.look):
            return place.default
        legend, old = self._legend, place.box
        box = DrawingArea(old.width, old.height, old.xdescent, old.ydescent)
        box.set_figure(legend.figure)
        box.set_offset(old.get_offset())
        handler = legend.get_legend_handler(legend.get_legend_handler_map(), entry.handle)
        assert handler is not None  # Only artists with a handler are listed as entries.
        handler.legend_artist(legend, entry.handle, float(place.text.get_fontsize()), box)
        text = Text(text=entry.label)
        text.update_from(place.text)
        text.set(figure=legend.figure, alpha=None)
        return "".join(self._renderer.fragment([box, text]))
