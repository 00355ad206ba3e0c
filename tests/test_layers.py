"""Imports run one way."""

import ast
import sys
from importlib.util import resolve_name

import pytest

from ermbook._sources import PACKAGE


def imports(part):
    for path in (PACKAGE / part).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), f"ermbook.{part}")
                yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize(
    ("part", "allowed"),
    [
        ("theory", set()),
        ("labkit", set()),
        ("labs", {"theory", "labkit"}),
        ("grading", {"checks"}),
        ("publish", {"labkit", "grading"}),
    ],
)
def test_a_part_uses_only_those_below_it(part, allowed):
    used = {name.split(".")[1] for name in imports(part) if name.startswith("ermbook.")}
    assert {name for name in used if not name.startswith("_")} <= allowed | {part}


def test_theory_needs_only_numpy():
    outside = {name for name in imports("theory") if not name.startswith("ermbook.theory")}
    assert {name.split(".")[0] for name in outside} - sys.stdlib_module_names == {"numpy"}
