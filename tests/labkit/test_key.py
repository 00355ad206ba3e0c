"""The key lists what the frame and the layers label."""

import re

import pytest

from ermbook.labkit import Lab, Panel, Slider, palette


def frame(ax):
    ax.set(xlim=(0, 1), ylim=(0, 10))


def lab_of(frame, *layers):
    controls = [Slider("k", "k", range(5), default=2)]
    return Lab("test", controls=controls, panels=[Panel(frame, *layers)])


def words(lab, **setting):
    return re.findall(
        r"<text x=\"([\d.]+)\" y=\"([\d.]+)\"[^>]*>([a-z][^<]*)<", lab.still(**setting)
    )


def labels(lab, **setting):
    return [word for _x, _y, word in words(lab, **setting)]


def height(lab, **setting):
    return re.search(r'viewBox="0 0 340 (\d+)"', lab.still(**setting))[1]


def line(ax, k):
    ax.plot([0, 1], [0, k], label="line")


def stand_in(ax):
    frame(ax)
    ax.plot([], [], label="line")


def test_a_layer_enters_the_key_just_where_a_stand_in_would():
    assert labels(lab_of(frame, line)) == ["line"]
    assert words(lab_of(frame, line)) == words(lab_of(stand_in, line))
    assert height(lab_of(frame, line)) == height(lab_of(stand_in, line))


@pytest.mark.parametrize(
    "draw",
    [
        lambda ax, n, **label: ax.plot([0.5] * n, [1] * n, "o", **label),
        lambda ax, n, **label: ax.scatter([0.5] * n, [1] * n, **label),
        lambda ax, n, **label: ax.vlines([0.5] * n, 0, 1, **label),
        lambda ax, n, **label: ax.bar([0.5] * n, [1] * n, **label),
        lambda ax, n, **label: ax.fill_between([0.5] * n, 0, 1, **label),
        lambda ax, n, **label: ax.errorbar([0.5] * n, [1] * n, 0.1, **label),
    ],
)
@pytest.mark.parametrize("empty_at", [0, 2])
def test_any_labelled_mark_is_listed_once_even_with_no_data(draw, empty_at):
    def marks(ax, k):
        for _ in range(2):
            draw(ax, abs(k - empty_at), label="marks")

    assert [labels(lab_of(frame, marks), k=k) for k in (0, 2, 4)] == [["marks"]] * 3


def test_the_default_setting_fixes_the_places():
    def several(ax, k):
        for number in range(k):
            ax.plot([0, 1], [0, number], label=f"a curve with the long name {number}")

    lab = lab_of(frame, several)
    assert len(labels(lab)) == 2
    assert all(words(lab, k=k) == words(lab) and height(lab, k=k) == height(lab) for k in (0, 4))


def test_an_entry_follows_its_label_and_colour():
    def changing(ax, k):
        ax.plot([], [], color=palette.GOLD if k == 2 else palette.GREEN, label=f"slope {k}")

    lab = lab_of(frame, line, changing)
    assert labels(lab, k=4) == ["line", "slope 4"]
    assert [word[:2] for word in words(lab, k=4)] == [word[:2] for word in words(lab)]
    picture = lab.still(k=4).partition("</style>")[2]
    assert palette.GREEN in picture and palette.GOLD not in picture


@pytest.mark.filterwarnings("error")
def test_a_legend_that_the_frame_places_lists_the_layers():
    lab = lab_of(lambda ax: (frame(ax), ax.legend(loc="upper left")), line)
    ((_x, y, label),) = words(lab)
    assert (label, height(lab)) == ("line", "280")
    assert float(y) < 50


def test_a_hidden_legend_means_no_key():
    assert labels(lab_of(lambda ax: (frame(ax), ax.legend().set_visible(False)), line)) == []


def test_a_layer_with_its_own_legend_is_not_listed_again():
    assert labels(lab_of(frame, lambda ax, k: (line(ax, k), ax.legend()))) == ["line"]
