"""A panel laid out once, on which layers can then be drawn one at a time."""

import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from matplotlib import rc_context, rcsetup
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.legend import Legend

from ermbook.labkit import _key, palette
from ermbook.labkit._parts import Panel, dependencies, name_of
from ermbook.labkit._svg import Fragment, FragmentRenderer

# About the width of a phone's column, so that 12-point text is never shown much smaller.
WIDTH = 340
_DPI = 72

STYLE: dict[Any, Any] = {
    "font.size": 12,
    "axes.titlesize": 12.5,
    "axes.labelsize": 12,
    "xtick.labelsize": 11.5,
    "ytick.labelsize": 11.5,
    "legend.fontsize": _key.SIZE,
    "legend.frameon": False,
    "legend.labelspacing": 0.3,
    "legend.handletextpad": 0.5,
    "legend.columnspacing": 1.0,
    "legend.borderpad": 0.1,
    "legend.borderaxespad": 0.3,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": palette.MUTED,
    "axes.facecolor": "none",
    "grid.color": palette.FAINT,
    "lines.linewidth": 2,
    "lines.solid_capstyle": "butt",
    "path.simplify_threshold": 0.15,
    "axes.prop_cycle": rcsetup.cycler(
        color=[palette.BLUE, palette.ORANGE, palette.PURPLE, palette.GREEN, palette.GOLD]
    ),
}


class _FigureCanvas(FigureCanvasBase):
    """Makes matplotlib lay text out with our renderer, which needs no Chinese font."""

    renderer: FragmentRenderer

    def get_renderer(self) -> FragmentRenderer:
        return self.renderer


class _Axes(Axes):
    # The options of a legend that lists whatever is labelled, and so should list the layers too.
    open_legend: dict[str, Any] | None = None

    def legend(self, *args: Any, **options: Any) -> Legend:
        self.open_legend = None if args or {"handles", "labels"} & set(options) else options
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "No artists with labels")
            return super().legend(*args, **options)

    def entries(self) -> list[_key.Entry]:
        return list(map(_key.Entry, *self.get_legend_handles_labels()))


class Canvas:
    def __init__(self, panel: Panel, defaults: Mapping[str, Any] | None = None) -> None:
        with rc_context(STYLE):
            figure = Figure((WIDTH / _DPI, panel.height / _DPI), _DPI, frameon=False)
            self._renderer = FragmentRenderer(WIDTH, panel.height)
            _FigureCanvas(figure).renderer = self._renderer
            self._ax = ax = _Axes(figure, 1, 1, 1)  # type: ignore[arg-type, call-arg]
            figure.add_subplot(ax)
            panel.frame(ax)
            # Reading the limits settles any autoscaling before it is switched off.
            self._limits = ax.get_xlim(), ax.get_ylim()
            ax.set_autoscale_on(False)

            inside, options = ax.get_legend(), ax.open_legend
            self._fixed = ax.entries()
            listing = defaults is not None and (inside is None or options is not None)
            owned = self._layers_entries(panel, defaults or {}) if listing else []
            entries = _key.distinct(self._fixed) + [entry for _layer, entry in owned]
            legend, key_height = inside, 0
            if inside is None and entries:
                legend, key_height = _key.below(figure, entries, WIDTH)
            elif owned:
                legend = inside = ax.legend(*zip(*entries, strict=True), **options or {})

            self.height = self._renderer.height = panel.height + key_height
            figure.set_figheight(self.height / _DPI)
            bottom = key_height / self.height
            ConstrainedLayoutEngine(rect=(0, bottom, 1, 1 - bottom)).execute(figure)

            self._places = None
            if legend is not None and owned:
                ax.apply_aspect()
                self._places = _key.Places(legend, owned, self._renderer)
                self._places.vacate()
            # A legend inside the axes belongs above the layers, unless they draw upon it.
            legends = [inside] if inside is not None and not owned else []
            for legend in legends:
                legend.set_visible(False)
            self.under = "".join(self._renderer.fragment([figure]))
            for legend in legends:
                legend.set_visible(True)
            self.over = "".join(self._renderer.fragment(legends))

    def _layers_entries(
        self, panel: Panel, defaults: Mapping[str, Any]
    ) -> list[tuple[object, _key.Entry]]:
        """What each layer adds to the key at the default setting."""
        listed = [entry.label for entry in self._fixed]
        owned: list[tuple[object, _key.Entry]] = []
        for layer in panel.layers:
            setting = {name: defaults[name] for name in dependencies(layer, defaults, skip=1)}
            # A faulty layer is reported when it is drawn, where the reader sees it.
            with suppress(Exception), self._applied(layer, setting) as added:
                if not any(isinstance(artist, Legend) for artist in added):
                    entries = _key.distinct(self._ax.entries(), listed)
                    listed += [entry.label for entry in entries]
                    owned += [(layer, entry) for entry in entries]
        return owned

    @contextmanager
    def _applied(
        self, layer: Callable[..., object], setting: Mapping[str, Any]
    ) -> Iterator[list[Artist]]:
        """Give what the layer adds, and afterwards leave the axes as they were."""
        ax = self._ax
        before, legend, containers = set(ax.get_children()), ax.legend_, list(ax.containers)
        ax.set_prop_cycle(None)
        try:
            layer(ax, **setting)
            if (ax.get_xlim(), ax.get_ylim()) != self._limits:
                raise ValueError(
                    f"layer {name_of(layer)!r} changed the axes' limits: set them in the frame"
                )
            yield [artist for artist in ax.get_children() if artist not in before]
        finally:
            for artist in ax.get_children():
                if artist not in before:
                    artist.remove()
            ax.legend_, ax.containers[:] = legend, containers
            if (ax.get_xlim(), ax.get_ylim()) != self._limits:
                ax.set(xlim=self._limits[0], ylim=self._limits[1])

    def draw(self, layer: Callable[..., object], setting: Mapping[str, Any]) -> Fragment:
        """Render only what the layer adds."""
        with rc_context(STYLE), self._applied(layer, setting) as added:
            fragment = self._renderer.fragment(sorted(added, key=lambda artist: artist.zorder))
            if self._places is not None:
                fragment += self._places.fill(layer, self._ax.entries())
            return fragment
