"""The Chinese catalogue covers the masters, and says the same things."""

import re

from babel.messages.pofile import read_po

from coursework.problem_sets import PATHS
from ermbook._sources import PACKAGE
from ermbook.grading.sets import masters, syntax

PATH = PACKAGE / "locale/zh/coursework.po"
with PATH.open("rb") as stream:
    CHINESE = {entry.id: entry.string for entry in read_po(stream) if entry.id and not entry.fuzzy}


def test_every_message_has_a_translation_and_none_is_left_over():
    messages = {message for path in PATHS.values() for message in masters.messages(path)}
    missing = [text for text in messages if not re.search("[一-鿿]", CHINESE.get(text, ""))]
    assert not missing, f"add translations to {PATH}"
    assert not set(CHINESE) - messages, f"remove these from {PATH}"


def test_translations_keep_formulas_code_constants_and_marks():
    for english, chinese in CHINESE.items():
        for pattern in (r"\$[^$]+\$", r"`[^`]+`", syntax.PLACEHOLDER):
            assert set(re.findall(pattern, chinese)) == set(re.findall(pattern, english)), english
        assert re.findall(r"(?m)^- (\d?)", chinese) == re.findall(r"(?m)^- (\d?)", english)
