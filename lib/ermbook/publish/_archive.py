"""The names of what `build --downloads` adds to the site, and the zip itself."""

import re
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

# An environment variable, because the flag has to reach the editions' processes.
DOWNLOADS_VARIABLE = "ERMBOOK_DOWNLOADS"
PDF = "downloads/ermbook-{language}.pdf"
ZIP = "downloads/ermbook-site.zip"
_LINK_TO_ZIP = re.compile(rf'<a\b[^>]*{re.escape(ZIP)}"[^>]*>.*?</a>'.encode(), re.DOTALL)


def write(site: Path) -> None:
    """The zip cannot hold itself, so its pages lose their link to it."""
    files = sorted(path for path in site.rglob("*") if path.is_file())
    with ZipFile(site / ZIP, "w", ZIP_DEFLATED) as archive:
        for path in files:
            content = path.read_bytes()
            if path.suffix == ".html":
                content = _LINK_TO_ZIP.sub(b"", content)
            archive.writestr(f"ermbook/{path.relative_to(site).as_posix()}", content)
