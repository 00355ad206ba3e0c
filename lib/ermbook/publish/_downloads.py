"""The files that the site offers besides its pages, and the role that links to them."""

from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import ReferenceRole

from ermbook._sources import COURSEWORK
from ermbook.grading.sets.handouts import write_handouts
from ermbook.publish import _wheel
from ermbook.publish._execution import edition


class SiteFile(ReferenceRole):
    """{site-file}`text <problem-set-1.ipynb>`, or {site-file}`wheel` under its file name."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        name = _wheel.file_name() if self.target == "wheel" else self.target
        text = self.title if self.has_explicit_title else name
        address = f"../downloads/{name}"
        return [nodes.reference(text, text, refuri=address, classes=["site-file"])], []


def _write(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        folder = Path(app.outdir) / "downloads"
        folder.mkdir(exist_ok=True)
        _wheel.write(folder)
        if COURSEWORK.is_dir():
            write_handouts(folder, edition(app.config))


def connect(app: Sphinx) -> None:
    app.add_role("site-file", SiteFile())
    app.connect("build-finished", _write)
