"""Each page's numbered boxes and equations, as a script that any page loads to preview them."""

import json
import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

_OPENING = re.compile(r'<div class="(?:proof|exercise|math) [^"]*" id="([^"]+)">')
_DIV = re.compile(r"<(/?)div\b")
_ID_OR_TAB_STOP = re.compile(r' (?:id|tabindex)="[^"]*"(?=[^<>]*>)')


def _element(body: str, start: int) -> str:
    depth = 0
    for tag in _DIV.finditer(body, start):
        depth += -1 if tag[1] else 1
        if not depth:
            break
    return body[start : tag.end() + 1]


def _statements(name: str, body: str) -> dict[str, str]:
    """By anchor, each made fit to stand in another page."""
    return {
        opening[1]: _ID_OR_TAB_STOP.sub("", _element(body, opening.start())).replace(
            'href="#', f'href="{name}.html#'
        )
        for opening in _OPENING.finditer(body)
    }


def _collect(
    found: dict[str, dict[str, str]],
    _app: Sphinx,
    page: str,
    _template: str,
    context: dict[str, Any],
    tree: Any,
) -> None:
    if tree is not None:
        name = Path(page).name
        found[name] = _statements(name, context["body"])


def _write(found: dict[str, dict[str, str]], app: Sphinx, error: Exception | None) -> None:
    if error is None:
        folder = Path(app.outdir) / "_static" / "previews"
        folder.mkdir()
        for name, statements in found.items():
            script = (
                f"document.currentScript.statements={json.dumps(statements, ensure_ascii=False)}"
            )
            (folder / f"{name}.js").write_text(script, "utf-8")


def connect(app: Sphinx) -> None:
    found: dict[str, dict[str, str]] = {}
    # After the formulas are typeset.
    app.connect("html-page-context", lambda *event: _collect(found, *event), priority=700)
    app.connect("build-finished", lambda *event: _write(found, *event), priority=900)
