"""Every page of both editions, opened from file:// with the network off."""

import re
from pathlib import Path

import pytest

from ermbook import labs
from web.pages import every_page, opened, unfold

TEXT_FAULTS = (Path(__file__).parent / "text_faults.js").read_text()
PICTURE = "(figure) => [...figure.querySelectorAll('.lab-panel')].map((p) => p.innerHTML).join()"
PROSE = """() => {
  const article = document.querySelector("article").cloneNode(true);
  article.querySelectorAll("script, pre, code, mjx-container").forEach((e) => e.remove());
  return article.textContent;
}"""


def exercise_lab(figure):
    name, default = figure.get_attribute("data-lab"), figure.evaluate(PICTURE)
    assert figure.get_attribute("data-ready") is not None
    assert figure.locator("figcaption").text_content()
    assert figure.evaluate(TEXT_FAULTS) == [], name
    for field in figure.locator("input, select").all():
        where = f"{name}: {field.get_attribute('name')}"
        start = field.input_value()
        field.press("ArrowRight")
        if field.input_value() == start:
            field.press("ArrowLeft")
        assert figure.evaluate(PICTURE) != default, where
        ends = []
        for key in ("Home", "End"):
            field.press(key)
            ends.append(figure.evaluate(PICTURE))
            assert figure.evaluate(TEXT_FAULTS) == [], where
            assert not re.search("nan|None", " ".join(figure.locator("output").all_inner_texts()))
        assert ends[0] != ends[1], where
        figure.locator(".lab-reset").press("Enter")
        assert figure.evaluate(PICTURE) == default, where


@every_page
def test_a_page_is_typeset_and_each_control_changes_its_own_picture(browser, site, page):
    with opened(browser, site / page) as tab:
        unfold(tab)
        assert tab.locator("article .math:not(:has(mjx-container math))").count() == 0
        assert not re.findall(r".{0,30}(?:\$|\*\*|%s|:::|\\\(|_\{).{0,30}", tab.evaluate(PROSE))
        figures = tab.locator("figure.lab").all()
        before = [figure.evaluate(PICTURE) for figure in figures]
        for figure in figures:
            exercise_lab(figure)
        if figures:
            figures[0].locator("input").first.press("End")
        assert [figure.evaluate(PICTURE) for figure in figures[1:]] == before[1:]


@pytest.mark.parametrize("edition", ["chapters", "zh/chapters"])
def test_every_lab_is_in_a_chapter(site, edition):
    html = "".join(page.read_text("utf-8") for page in (site / edition).glob("*.html"))
    assert set(labs.__all__) <= set(re.findall(r'data-lab="(\w+)"', html))


@pytest.mark.parametrize("index", ["index.html", "zh/index.html"])
def test_the_first_screen_has_a_whole_lab(browser, site, index):
    with opened(browser, site / index, viewport={"width": 1280, "height": 720}) as tab:
        panel = tab.locator("figure.lab[data-ready] .lab-panel").first.bounding_box()
        assert panel["y"] + panel["height"] <= 720


def test_a_lab_answers_to_touch(browser, site):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    with opened(browser, site / "index.html", **phone) as tab:
        figure = tab.locator("figure.lab")
        default = figure.evaluate(PICTURE)
        figure.locator("input").first.tap(position={"x": 5, "y": 15})
        assert figure.evaluate(PICTURE) != default


def test_a_phone_can_open_the_contents(browser, site):
    with opened(browser, site / "index.html", viewport={"width": 360, "height": 740}) as tab:
        tab.locator("button.primary-toggle:visible").click()
        tab.locator("nav.bd-links a[href='2-risk.html']").click()
        tab.wait_for_url("**/2-risk.html")
        assert tab.locator("figure.lab").count() > 1


def test_without_javascript_a_lab_shows_its_default_picture(browser, site):
    with opened(browser, site / "chapters/welcome.html", java_script_enabled=False) as tab:
        assert tab.locator("figure.lab g[data-slot] path").first.is_visible()
        assert all(tab.locator("figure.lab output").all_inner_texts())
