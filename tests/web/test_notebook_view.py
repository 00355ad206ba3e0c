"""A lab in real JupyterLab, with both versions of ipywidgets, and in the notebook that it saves."""

import shutil
import subprocess
import sys

import nbformat
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from web import jupyterlab

PATIENCE = {"timeout": 120_000}
# What Colab ships, with the front end that belongs to it.
VERSION_7 = ["ipywidgets==7.7.1", "jupyterlab_widgets==1.1.11", "ipython_genutils==0.2.0"]
HANDLE = ".noUi-handle, .ui-slider-handle"
CELLS = [
    "import ipywidgets\nfrom ermbook import labs\nprint('ipywidgets', ipywidgets.__version__)",
    "labs.four_strips()",
    "labs.your_rectangle()",
    "labs.bad_hypotheses()",
]
COLOURS = """(element) => [
  getComputedStyle(element.closest(".lab-live")).backgroundColor,
  getComputedStyle(element)[element instanceof SVGElement ? "fill" : "color"],
].map((colour) => Number(colour.match(/\\d+/)[0]))"""


@pytest.fixture(scope="module", params=["7.7", "8."])
def session(request, browser, tmp_path_factory):
    folder, variables = tmp_path_factory.mktemp("notebook"), {}
    if request.param == "7.7":
        older = tmp_path_factory.mktemp("ipywidgets")
        install = ["pip", "install", "--quiet", "--no-deps", "--target", older, *VERSION_7]
        subprocess.run([sys.executable, "-m", *install], check=True)
        variables = {"PYTHONPATH": str(older), "JUPYTER_PATH": str(older / "share" / "jupyter")}
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / "labs.ipynb")
    with (
        jupyterlab.server(folder, **variables) as url,
        jupyterlab.after_run_all(browser, url("labs.ipynb")) as tab,
    ):
        expect(tab.locator(".lab-live .lab-view")).to_have_count(3, **PATIENCE)
        assert f"ipywidgets {request.param}" in tab.locator(".jp-OutputArea").first.inner_text()
        yield tab, folder, url


def test_a_slider_shows_its_value_where_it_cannot_be_typed_over(session):
    tab, *_ = session
    lab = tab.locator(".lab-live").first
    value, view = lab.locator(".widget-label b").first, lab.locator(".lab-view")
    before = value.inner_text(), view.inner_html()
    lab.locator(HANDLE).first.press("ArrowRight")
    expect(value).not_to_have_text(before[0], **PATIENCE)
    assert view.inner_html() != before[1]
    assert tab.locator(".lab-live [contenteditable=true]:visible").count() == 0
    lab.locator("button").click()
    expect(value).to_have_text(before[0], **PATIENCE)


def test_a_live_lab_shows_no_markup_warning_or_second_picture(session):
    tab, *_ = session
    outputs = tab.locator(".jp-OutputArea")
    assert not set("_^<") & set("".join(outputs.all_inner_texts()))
    assert tab.locator(".lab-live .widget-label i").first.inner_text() == "1"
    assert outputs.locator("img:visible, .lab-saved:visible, [data-mime-type$=stderr]").count() == 0


@pytest.mark.parametrize("number", [0, 2])
def test_a_lab_keeps_its_height(session, number):
    tab, *_ = session
    lab = tab.locator(".lab-live").nth(number)
    value, handle = lab.locator(".widget-label b").first, lab.locator(HANDLE).first
    heights = {lab.bounding_box()["height"]}
    for key in ("Home", *["ArrowRight"] * 4, "End"):
        before = value.inner_text()
        handle.press(key)
        expect(value).not_to_have_text(before, **PATIENCE)
        heights.add(lab.bounding_box()["height"])
    assert len(heights) == 1


@pytest.mark.parametrize("theme", ["vscode-dark", "vscode-light"])
def test_words_stand_out_from_the_paper_in_the_themes_of_vs_code(session, theme):
    tab, *_ = session
    tab.evaluate("(theme) => document.body.classList.add(theme)", theme)
    for part in (".widget-label", "button", "output", ".lab-caption", ".lab-panel text"):
        paper, ink = tab.locator(f".lab-live {part}").first.evaluate(COLOURS)
        assert (ink - paper if theme == "vscode-dark" else paper - ink) > 150, part
    tab.evaluate("(theme) => document.body.classList.remove(theme)", theme)


def test_a_saved_notebook_shows_each_lab_once_without_its_kernel(session, browser):
    tab, folder, url = session
    jupyterlab.command(tab, "docmanager:save")
    saved = nbformat.read(folder / "labs.ipynb", 4)
    with browser.new_page() as page:
        page.route("**/*", lambda route: route.abort())
        page.set_content(HTMLExporter().from_notebook_node(saved)[0])
        assert page.locator(".jp-OutputArea :is(img, svg):visible").count() == 3

    # Saving signed the notebook. Any edit from outside makes JupyterLab distrust it.
    shutil.copy(folder / "labs.ipynb", folder / "trusted.ipynb")
    saved.cells[0].source += "\n"
    nbformat.write(saved, folder / "untrusted.ipynb")
    for name in ("trusted", "untrusted"):
        with jupyterlab.opened(browser, url(f"{name}.ipynb")) as again:
            pictures = again.locator(".jp-OutputArea :is(img, .lab-saved):visible")
            expect(pictures, name).to_have_count(3, **PATIENCE)
            assert "model not found" not in again.locator(".jp-Notebook").inner_text()
