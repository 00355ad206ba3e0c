"""A lab fills the screen, and answers to the arrow keys."""

import pytest
from playwright.sync_api import expect

from web.small_labs import query, shown, visit, write_page

SCREEN = {"width": 1280, "height": 720}


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    return write_page(tmp_path_factory.mktemp("labs"))


def press(tab, *keys):
    for key in keys:
        tab.keyboard.press(key)


def test_arrows_choose_and_move_controls_and_escape_returns_to_the_place(browser, address):
    with visit(browser, f"{address}#lab-cursor", viewport=SCREEN) as tab:
        figure, button = tab.locator("#lab-cursor"), tab.locator("#lab-cursor .lab-lecture")
        before = figure.bounding_box()
        button.press("Enter")
        assert figure.bounding_box() == {"x": 0, "y": 0, **SCREEN}
        press(tab, "ArrowRight", "ArrowDown", "ArrowLeft", "ArrowLeft", "ArrowDown", "ArrowRight")
        assert shown(tab, "cursor") == ["30", "0.1", "dotted"]
        press(tab, "ArrowDown", "PageDown", "ArrowUp")
        assert shown(tab, "cursor") == ["100", "0.1", "dotted"]
        assert "Style" in tab.locator(".lab-chosen").inner_text()
        press(tab, "Escape")
        expect(button).to_be_focused()
        tab.wait_for_function("!document.fullscreenElement")
        assert figure.bounding_box() == before
        assert query(tab) == {"cursor.n": "100", "cursor.level": "0.1", "cursor.style": ":,0.5"}


def test_the_button_returns_too_where_there_is_no_full_screen(browser, address):
    with visit(browser, address, viewport=SCREEN) as tab:
        tab.evaluate("delete Element.prototype.requestFullscreen")
        tab.get_by_role("button", name="Lecture").first.click()
        assert tab.locator("#lab-cursor").bounding_box() == {"x": 0, "y": 0, **SCREEN}
        tab.get_by_role("button", name="Return").click()
        expect(tab.locator("dialog")).to_have_count(0)
        assert shown(tab, "cursor") == ["10", "0.2", "solid"]


def test_text_and_picture_grow_with_the_screen(browser, address):
    sizes = []
    for screen in (SCREEN, {"width": 1920, "height": 1080}):
        with visit(browser, address, viewport=screen) as tab:
            tab.locator("#lab-cursor .lab-lecture").click()
            parts = (tab.locator(f"#lab-cursor {part}").first for part in ("output", "text"))
            sizes.append([part.bounding_box()["height"] for part in parts])
    assert all(large > 1.3 * small > 26 for small, large in zip(*sizes, strict=True))


def test_a_figure_fits_its_parts_after_a_lecture_and_on_a_narrower_screen(browser, address):
    fits = """() => {
      const figure = document.querySelector("#lab-cursor");
      const [outer, last] = [figure, figure.querySelector(".lab-tools")]
        .map((part) => part.getBoundingClientRect().bottom);
      return figure.style.contain && outer > last && outer < last + 20;
    }"""
    with visit(browser, f"{address}#lab-cursor", viewport=SCREEN) as tab:
        tab.evaluate("delete Element.prototype.requestFullscreen")
        tab.wait_for_function(fits)
        tab.locator("#lab-cursor .lab-lecture").press("Enter")
        assert tab.locator("#lab-cursor").bounding_box() == {"x": 0, "y": 0, **SCREEN}
        press(tab, "Escape")
        tab.wait_for_function(fits)
        tab.set_viewport_size({"width": 360, "height": 560})
        tab.wait_for_function(fits)
