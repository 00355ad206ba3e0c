"""Gives every passage an anchor, p-SECTION-NUMBER, which is the same in both editions.

A search result lands on one, and the language link leads to its twin.
"""

from collections.abc import Iterator

from docutils import nodes
from sphinx.application import Sphinx

_PASSAGES = (nodes.paragraph, nodes.row, nodes.math_block, nodes.literal_block)


def _passages(parent: nodes.Element) -> Iterator[nodes.Element]:
    for node in parent.children:
        if isinstance(node, nodes.Element) and not isinstance(node, nodes.section):
            if isinstance(node, _PASSAGES) or "cell_output" in node["classes"]:
                yield node
            else:
                yield from _passages(node)


def _anchor(_app: Sphinx, doctree: nodes.document, _docname: str) -> None:
    for number, section in enumerate(doctree.findall(nodes.section)):
        section["ids"].append(f"p-{number}-0")
        for position, passage in enumerate(_passages(section), 1):
            # An author's label serves as well, since twins share their labels.
            passage["ids"] = passage["ids"] or [f"p-{number}-{position}"]


def connect(app: Sphinx) -> None:
    # After the notebooks are written, which have no use for these.
    app.connect("doctree-resolved", _anchor, priority=950)
