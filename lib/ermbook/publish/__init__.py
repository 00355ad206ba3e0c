"""The Sphinx extension that `_config.yml` loads. It is machinery, not a public interface."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sphinx.application import Sphinx


def setup(app: "Sphinx") -> dict[str, Any]:
    from ermbook.publish import (
        _boxes,
        _downloads,
        _execution,
        _export,
        _lab_role,
        _mathematics,
        _passages,
        _previews,
        _punctuation,
        _search,
        _theme,
    )

    for part in (
        _execution,
        _theme,
        _boxes,
        _lab_role,
        _punctuation,
        _passages,
        _mathematics,
        _export,
        _search,
        _previews,
        _downloads,
    ):
        part.connect(app)
    return {"parallel_read_safe": True, "parallel_write_safe": False}
