"""Which of a master's tests give marks to an answer that does no work.

The tests run in a process of their own, since one may never end when its answer is nonsense.
"""

import contextlib
import io
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ermbook.grading.sets.masters import Master, Question, Test, read

PLACEHOLDERS: tuple[object, ...] = ([], None, 0, 1, 0.5, True, False, float("nan"))
SECONDS = 60
WARNING = "warning: "


def warnings(path: Path) -> list[str]:
    command = [sys.executable, "-X", "utf8", "-m", __name__, str(path.resolve())]
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as output:
        try:
            quiet = subprocess.DEVNULL
            subprocess.run(
                command,
                stdin=quiet,
                stdout=output,
                stderr=quiet,
                cwd=folder,
                timeout=SECONDS,
                check=True,
            )
            unfinished = []
        except subprocess.SubprocessError:
            unfinished = ["Not every test could be tried with placeholders. Does the master run?"]
        output.seek(0)
        lines = output.read().decode(errors="replace").splitlines()
    return [line.removeprefix(WARNING) for line in lines if line.startswith(WARNING)] + unfinished


def _passes(master: Master, question: Question, test: Test, value: object) -> bool:
    names: dict[str, Any] = {"__name__": "__main__"}
    with contextlib.redirect_stdout(io.StringIO()):
        exec(f"{master.setup}\n{question.answer}", names)
        for name in question.names:
            names[name] = (lambda *_, **__: value) if callable(names[name]) else value
        try:
            exec(test.code, names)
        except Exception:
            return False
    return True


def _found(master: Master) -> Iterator[str]:
    for question in master.questions:
        for number, test in enumerate(question.tests, 1):
            if passing := [x for x in PLACEHOLDERS if _passes(master, question, test, x)]:
                yield (
                    f"Test {number} of the question {question.name!r} gives its marks "
                    f"({test.points:g}) to a placeholder that always returns "
                    f"{' or '.join(map(repr, passing))}. Test more than one value, and compare "
                    "with ermbook.checks.assert_close."
                )


if __name__ == "__main__":
    for warning in _found(read(Path(sys.argv[1]))):
        print(WARNING + warning, flush=True)
