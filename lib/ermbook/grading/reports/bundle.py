"""feedback.zip: the feedback pages, under the names that Canvas's or Moodle's bulk upload takes."""

import zipfile
from collections.abc import Mapping
from pathlib import Path

from ermbook.grading._submission import Submission

BUNDLE = "feedback.zip"


def write(out: Path, submissions: list[Submission], pages: Mapping[str, Path]) -> list[str]:
    """Returns a warning if some page has no name that the platform would accept."""
    unnamed = []
    draft = out / f".{BUNDLE}"
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as bundle:
        for work in submissions:
            claims = [pair for pair in work.student.claims.items() if pair[1].reply]
            if claims:
                _file, claim = max(claims, key=lambda pair: pair[0].path == work.file)
                bundle.write(pages[work.name], claim.reply)
            else:
                unnamed.append(work.name)
    draft.replace(out / BUNDLE)
    print(f"Feedback to upload: {len(submissions) - len(unnamed)} pages in {out / BUNDLE}")
    warning = f"No upload to answer, so send these their pages by hand: {'; '.join(unnamed)}"
    return [warning] if unnamed else []
