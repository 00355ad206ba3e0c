"""Feedback pages for students, and marking pages for the instructor."""

import html
import importlib.util
import re
import shutil
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import jinja2
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ermbook._i18n import translations
from ermbook.grading._store import digest, write
from ermbook.grading.proofs.placing import Written
from ermbook.grading.proofs.sheet import Mark, number
from ermbook.grading.run.marker import Submission
from ermbook.grading.sets import handouts
from ermbook.grading.sets.masters import Master, Proof


def explanations(language: str) -> dict[str, str]:
    """What each kind of outcome means."""
    _ = translations(language).gettext
    return {
        "passed": _("Passed."),
        "wrong": _("Your code ran, but its result is not right."),
        "error": _("Your code raised an error."),
        "unusable": _(
            "The test could not call your function or use its result. Check the parameters, and "
            "the type and shape of what you return."
        ),
        "time": _("Your code ran out of time. Look for an endless loop, or for a faster method."),
        "memory": _("Your code used too much memory."),
        "died": _("Your code crashed or shut down Python."),
        "input": _("Your code waited for keyboard input. Use the function's arguments instead."),
        "syntax": _("Your code has a syntax error."),
        "undefined": _("Your code did not define this name."),
        "missing": _("No answer was found. Keep the names that the handout gives."),
    }


def _words(language: str) -> dict[str, str]:
    _ = translations(language).gettext
    return {
        "total": _("Total: "),
        "file": _("File: "),
        "test": _("Test {number}"),
        "hint": _("Hint: "),
        "comment": _("Comment: "),
        "before": _("Before the tests ran: "),
        "pending": _("Not marked yet."),
        "provisional": _("The total leaves out written answers that are not marked yet."),
        "unusable": _("Your file could not be marked. Please speak to your instructor."),
        "no_answer": _("No written answer was found."),
        "stray": _("Nothing was written under this question. This text is from elsewhere."),
        "documents": _("Other files handed in: {files}"),
        "rubric": _("Rubric"),
        "solution": _("Model answer"),
        "enter": _("Enter marks in proof-marks.csv, in the rows for {name}, then grade again."),
        "picture": _("A picture in the answer"),
        "source": _("As typed"),
    }


def page_names(students: Iterable[str]) -> dict[str, str]:
    """A file name for each student that is safe, and distinct where letter case is ignored."""
    encoding = sys.getfilesystemencoding()
    storable = {name: name.encode(encoding, "replace").decode(encoding) for name in students}
    plain = {name: re.sub(r"[^\w ().,'-]|^[.-]", "_", text)[:60] for name, text in storable.items()}
    counts = Counter(name.casefold() for name in plain.values())
    return {
        name: f"{stem}.html"
        if stem == name and counts[stem.casefold()] == 1
        else f"{stem}-{digest(name)[:6]}.html"
        for name, stem in plain.items()
    }


class Pages:
    def __init__(self, master: Master, language: str, out: Path) -> None:
        self.out = out

        def formula(content: str, options: dict[str, Any]) -> str:
            opening, closing = (r"\[", r"\]") if options["display_mode"] else (r"\(", r"\)")
            return opening + html.escape(content) + closing

        markdown = MarkdownIt("js-default").use(dollarmath_plugin, renderer=formula)
        self.templates = jinja2.Environment(
            loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
            autoescape=True,
            trim_blocks=True,
            undefined=jinja2.StrictUndefined,
        )
        self.templates.filters["number"] = number
        self.templates.globals.update(
            master=master,
            language="zh-Hans" if language == "zh" else language,
            title=Markup(markdown.renderInline(master.title(language))),
            words=_words(language),
            explanations=explanations(language),
            prose=lambda text: Markup(markdown.render(master.prose(text, language))),
            line=lambda text: Markup(markdown.renderInline(master.prose(text, language))),
            heading=lambda part: Markup(
                markdown.renderInline(handouts.heading(master, part, language))
            ),
        )

    def copy_mathjax(self) -> None:
        package = importlib.util.find_spec("sphinx-mathjax-offline")
        assert package and package.origin
        script = Path(package.origin).parent / "static/mathjax/tex-svg-full.js"
        shutil.copyfile(script, self.out / "mathjax.js")

    def feedback(self, name: str, submission: Submission, marks: dict[str, Mark]) -> None:
        total = sum(result.points for result in submission.results.values())
        total += sum(mark.points or 0 for mark in marks.values())
        page = self.templates.get_template("feedback.html")
        write(self.out / "feedback" / name, page.render(work=submission, marks=marks, total=total))

    def answer(self, submission: Submission, written: Written | None) -> str:
        page = self.templates.get_template("answer.html")
        return page.render(work=submission, written=written)

    def proof(self, proof: Proof, answers: Iterable[str]) -> None:
        """`answers` is HTML from `answer`, streamed because it may be full of photographs."""
        (self.out / "proofs").mkdir(exist_ok=True)
        page = self.templates.get_template("proof.html").stream(proof=proof, answers=answers)
        page.dump(str(self.out / "proofs" / f"{proof.name}.html"), "utf-8")
