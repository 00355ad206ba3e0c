"""Submissions for the example master, and a way to run the commands on them."""

import argparse
import csv
import json
import textwrap
import zipfile
from pathlib import Path

from ermbook.grading._commands import add_commands
from ermbook.grading.sets import handouts, masters

MASTER = Path(__file__).with_name("example_master.py")
LABEL = "def label(x):\n    return np.where(x >= THRESHOLD, 1, 0)"
RISK = (
    "def empirical_risk(y, predictions):\n"
    "    return sum(a != b for a, b in zip(y, predictions)) / len(y)"
)
PROOF = "By linearity, $E[L_S(h)] = L(h)$."


def run(*words):
    parser = argparse.ArgumentParser()
    add_commands(parser.add_subparsers())
    arguments = parser.parse_args([str(word) for word in words])
    arguments.run(arguments)


def grade(source, out, *options, master=MASTER):
    """The rows of grades.csv, by student."""
    run("grade", master, source, "--out", out, *options)
    return {row["student"]: row for row in read_csv(out / "grades.csv")}


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def code(source):
    return {"cell_type": "code", "metadata": {}, "outputs": [], "source": textwrap.dedent(source)}


def text(source):
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def handout(language="en"):
    return json.loads(json.dumps(handouts.notebook(masters.read(MASTER), language)))


def cell(notebook, name):
    return next(cell for cell in notebook["cells"] if cell.get("id") == name)


def solved(label=LABEL, risk=RISK, proof=PROOF, before=(), after=(), language="en"):
    """A finished handout, with extra cells before the first answer and at the end."""
    notebook = handout(language)
    cell(notebook, "labels-answer")["source"] = textwrap.dedent(label)
    cell(notebook, "risk-answer")["source"] = textwrap.dedent(risk)
    if proof:
        cell(notebook, "unbiased-answer")["source"] = proof
    cells = notebook["cells"]
    index = cells.index(cell(notebook, "labels-prompt"))
    cells[index:index] = map(code, before)
    cells += map(code, after)
    return notebook


def stripped(notebook):
    """As if every cell had been pasted into a new notebook."""
    cells = [{"cell_type": c["cell_type"], "source": c["source"]} for c in notebook["cells"]]
    return {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 2}


def as_bytes(content):
    return content if isinstance(content, bytes) else json.dumps(content, indent=1).encode()


def folder(path, files):
    for name, content in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(as_bytes(content))
    return path


def archive(target, files):
    """A zip, at a path or in a stream, whose members were saved a minute apart."""
    with zipfile.ZipFile(target, "w") as packed:
        for index, (name, content) in enumerate(files.items()):
            member = zipfile.ZipInfo(name, (2026, 3, 1, 12, index % 60, 0))
            packed.writestr(member, as_bytes(content), zipfile.ZIP_DEFLATED)
    return target
