"""Programs and scripts written against release 1.0 (0b2c901) keep working."""

import json
from pathlib import Path

import pytest

from interface.surface import surface

RELEASED = json.loads(Path(__file__).with_name("release-1.0.json").read_bytes())


def accepts_the_same_calls(old, new):
    """New parameters must be optional, and come after the old ones or be keywords."""
    now = {name: (place, kind, default) for place, (name, kind, default) in enumerate(new)}
    for place, (name, kind, default) in enumerate(old):
        if name not in now:
            return False
        new_place, new_kind, new_default = now.pop(name)
        moved = kind.startswith("POSITIONAL") and new_place != place
        if moved or new_kind not in (kind, "POSITIONAL_OR_KEYWORD"):
            return False
        if default and default != new_default:
            return False
    return all(default or kind.startswith("VAR") for _place, kind, default in now.values())


def test_every_released_name_signature_and_flag_remains():
    today = surface()
    assert not RELEASED.keys() - today.keys()
    changed = [
        name for name, old in RELEASED.items() if not accepts_the_same_calls(old, today[name])
    ]
    assert not changed


A, B = ["a", "POSITIONAL_OR_KEYWORD", ""], ["b", "POSITIONAL_OR_KEYWORD", "1"]


@pytest.mark.parametrize(
    ("new", "accepted"),
    [
        ([A, B, ["c", "KEYWORD_ONLY", "None"]], True),
        ([A, B, ["c", "KEYWORD_ONLY", ""]], False),
        ([A], False),
        ([B, A], False),
        ([A, ["b", "KEYWORD_ONLY", "1"]], False),
        ([A, ["b", "POSITIONAL_OR_KEYWORD", "2"]], False),
    ],
)
def test_the_comparison_tells_an_addition_from_a_break(new, accepted):
    assert accepts_the_same_calls([A, B], new) == accepted
