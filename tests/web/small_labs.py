"""A page of small labs, for testing the player without building the book."""

from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

from ermbook.labkit import Choice, Lab, Panel, Readout, Slider

PHONE = {"viewport": {"width": 360, "height": 560}, "has_touch": True, "is_mobile": True}
MARK = "#123456"
PAGE = """<!doctype html><html lang="en"><meta charset="utf-8"><title>Labs</title>
<meta name="viewport" content="width=device-width"><main><h1>Labs</h1>
<p style="height:1500px">Before.</p>{}<p style="height:1500px">Between.</p>{}
<p style="margin:1500px 0"><a id="set" href="labs.html?cursor.n=1000#lab-cursor">A setting</a>
<a id="away" href="other.html">Another page</a></p></main></html>"""


def cursor():
    def frame(ax):
        ax.set(xscale="log", xlim=(0.5, 2000), ylim=(0, 1))

    def line(ax, n, level, style):
        ax.axvline(n, color=MARK, linestyle=style[0])
        ax.axhline(level)

    return Lab(
        "cursor",
        controls=[
            Slider("n", "Size", [1, 3, 10, 30, 100, 300, 1000], 10),
            Slider("level", "Level", [0.1, 0.2, 0.1 + 0.2], 0.2),
            Choice("style", "Style", {("-", 1.0): "solid", (":", 0.5): "dotted"}),
        ],
        panels=[Panel(frame, line, drag_x="n", alt="A cursor.")],
        readouts=[Readout("Size_{n}", lambda n: n), Readout("Level", lambda level: level)],
    )


def box():
    def frame(ax):
        ax.set(xlim=(0, 10), ylim=(0, 10), aspect=1)

    def edges(ax, left, right, bottom, top):
        ax.plot([left, right, right, left, left], [bottom, bottom, top, top, bottom], color=MARK)

    low, high = range(5), range(6, 11)
    return Lab(
        "box",
        controls=[
            Slider("left", "Left", low, 2),
            Slider("right", "Right", high, 8),
            Slider("bottom", "Bottom", low, 2),
            Slider("top", "Top", high, 8),
        ],
        panels=[
            Panel(frame, edges, drag_x=["left", "right"], drag_y=["bottom", "top"], alt="A box.")
        ],
    )


def write_page(folder):
    (folder / "other.html").write_text("<!doctype html><title>Other</title>")
    (folder / "labs.html").write_text(PAGE.format(cursor().html(), box().html()), "utf-8")
    return (folder / "labs.html").as_uri()


@contextmanager
def visit(browser, address, **settings):
    """The page, offline. On leaving, it must have had no error."""
    errors = []
    with browser.new_context(offline=True, **settings) as context:
        tab = context.new_page()
        tab.on("pageerror", lambda error: errors.append(error))
        tab.goto(address)
        tab.wait_for_selector("figure.lab[data-ready]")
        yield tab
    assert errors == []


def shown(tab, lab):
    """The value that the reader sees for each control."""
    return tab.locator(f"#lab-{lab} .lab-value").all_text_contents()


def query(tab):
    return dict(parse_qsl(urlsplit(tab.evaluate("location.href")).query))
