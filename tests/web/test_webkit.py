"""A short visit in WebKit, the engine of every browser on an iPhone."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

DRIVER = shutil.which("WebKitWebDriver")
SLIDER = "figure[data-lab=proof_chain][data-ready] input[name=n]"
pytestmark = pytest.mark.skipif(
    not DRIVER and not os.environ.get("ERMBOOK_NEEDS_WEBKIT"),
    reason="needs Debian's webkit2gtk-driver and xvfb, which .ci/run installs",
)


@pytest.fixture
def display():
    """WebKit has no headless mode, so it gets a screen in memory."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture
def webkit(display):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(DRIVER, env=os.environ | {"DISPLAY": display})
    with webdriver.WebKitGTK(options, service) as driver:
        driver.implicitly_wait(60)
        yield driver


def test_a_reader_searches_moves_a_lab_previews_and_changes_language(webkit, site):
    def find(selector):
        return webkit.find_element("css selector", selector)

    def until(condition, *elements):
        wait = WebDriverWait(webkit, 60)
        wait.until(lambda _: webkit.execute_script(f"return {condition}", *elements), condition)

    def comes_into_sight(selector):
        top = "arguments[0].getBoundingClientRect().top"
        until(f"{top} > 0 && {top} < innerHeight", find(selector))

    webkit.get((site / "search.html").as_uri())
    find("input[name=q]").send_keys("bit patterns", Keys.ENTER)
    find("ul.search a[href*='5-finite']").click()
    comes_into_sight("details.solution[open] mark")
    assert find("div.math mjx-math").size["width"] > 50
    until("[...document.fonts].some((face) => face.status === 'loaded')")

    picture = find("figure[data-lab=proof_chain] .lab-view")
    default = picture.get_attribute("innerHTML")
    find(SLIDER).send_keys(Keys.HOME)
    assert picture.get_attribute("innerHTML") != default

    reference = "article a[href='2-risk.html#lem-union-bound']"
    webkit.execute_script("arguments[0].scrollIntoView({ block: 'center' })", find(reference))
    ActionChains(webkit).move_to_element(find(reference)).perform()
    assert "Union bound" in find("[role=tooltip]").text
    find(reference).click()
    comes_into_sight("#lem-union-bound")
    webkit.back()
    comes_into_sight(reference)
    assert find("details.solution[open]")

    find("a[rel=alternate]").click()
    find("html[lang=zh-CN]")
    comes_into_sight(reference)
    assert find(SLIDER).get_property("value") == "0"
