"""Where a written answer is placed."""

import pytest

from ermbook.grading.intake import notebooks
from ermbook.grading.proofs.placing import Reader
from ermbook.grading.sets import handouts, masters
from grading.handins import (
    MASTER,
    PROOF,
    as_bytes,
    cell,
    code,
    folder,
    grade,
    handout,
    solved,
    stripped,
    text,
)


def written(notebook, proof="unbiased", master=None):
    """The texts under a proof, and those from elsewhere that could belong to it."""
    cells = notebooks.parse(as_bytes(notebook)).cells
    writing = Reader(master or masters.read(MASTER)).read(cells)
    return tuple([c.text for c in found(proof)] for found in (writing.answer, writing.elsewhere))


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("handle", [dict, stripped])
@pytest.mark.parametrize(
    "place", ["answer", "under-blank", "prompt", "below", "code", "twice", "no-prompt", "merged"]
)
def test_a_proof_is_found_wherever_it_is_typed(language, handle, place):
    # The proof repeats the prompt's formula, which must not be taken for the handout's.
    proof = f"We show\n\n$$\n\\mathbb{{E}}[L_S(h)] = L(h).\n$$\n\n{PROOF}"
    notebook = solved(proof=None, language=language)
    cells = notebook["cells"]
    prompt, answer = cell(notebook, "unbiased-prompt"), cell(notebook, "unbiased-answer")
    if place in ("answer", "twice"):
        answer["source"] = proof
        cells += [answer] * (place == "twice")
    elif place in ("under-blank", "no-prompt", "prompt"):
        (prompt if place == "prompt" else answer)["source"] += f"\n{proof}"
        if place == "no-prompt":
            cells.remove(prompt)
    elif place == "merged":
        notebook["cells"] = [text("\n\n".join([*(each["source"] for each in cells), proof]))]
    else:
        cells.append((code if place == "code" else text)(proof))
    assert written(handle(notebook))[0] == [proof]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_handout_is_no_answer(language):
    assert written(handout(language)) == ([], [])
    assert written(stripped(solved(proof=None, language=language))) == ([], [])


@pytest.mark.parametrize("handle", [dict, stripped])
@pytest.mark.parametrize("added", [False, True])
@pytest.mark.parametrize("opening", ["**Proof 2.**", "Q2.", "## Question 2", "第 2 题"])
def test_the_students_own_words_place_nothing(handle, added, opening):
    master = masters.load("1")
    first, second = (proof.name for proof in master.proofs)
    notebook, proof = handouts.notebook(master), f"{opening} It follows."
    if added:
        notebook.cells.insert(notebook.cells.index(cell(notebook, f"{second}-answer")), text(proof))
    else:
        cell(notebook, f"{second}-answer")["source"] = proof
    assert written(handle(notebook), second, master) == ([proof], [])
    assert written(handle(notebook), first, master) == ([], [])


def test_proofs_added_at_the_very_end_keep_every_proof_open():
    master = masters.load("week-1")
    notebook = handouts.notebook(master)
    notebook.cells.append(text("All three answers."))
    for proof in master.proofs:
        assert ["All three answers."] in written(notebook, proof.name, master)


def test_a_proof_whose_place_has_gone_is_offered_all_the_text():
    master = masters.load("1")
    first, second = (proof.name for proof in master.proofs)
    notebook = handouts.notebook(master)
    cell(notebook, f"{first}-answer")["source"] = "Both proofs."
    notebook.cells = [each for each in notebook.cells if not each.id.startswith(second)]
    assert written(notebook, second, master) == ([], ["Both proofs."])


@pytest.mark.parametrize("handle", [dict, stripped])
def test_a_quoted_heading_and_formula_keep_the_formula(handle):
    quoted = "$$\n\\mathbb{E}[L_S(h)] = L(h).\n$$\n\nholds by linearity."
    notebook = solved(proof=f"## Question 3. No bias\n\n{quoted}")
    assert written(handle(notebook)) == ([quoted], [])


def test_text_that_was_not_placed_keeps_the_proof_open(tmp_path):
    kinds = {"text": text("It is linear."), "comment": code("# It is linear.")}
    kinds["displayed"] = code("display(Markdown('It is linear.'))")
    files = {f"{name}.ipynb": {"cells": [kinds[name]]} for name in kinds}
    files["above.ipynb"] = handout()
    files["above.ipynb"]["cells"].insert(1, text("**Q3.** It is linear."))
    rows = grade(folder(tmp_path / "in", files), tmp_path / "out")
    assert {(row["unbiased"], row["status"]) for row in rows.values()} == {("", "proofs to mark")}
    page = (tmp_path / "out/proofs/unbiased.html").read_text("utf-8")
    assert page.count("This text is from elsewhere") == 4


def test_a_handout_is_known_whatever_address_it_links_to(monkeypatch):
    monkeypatch.setenv("ERMBOOK_URL", "https://example.org/book/")
    notebook = handout()
    assert "https://example.org/book/" in cell(notebook, "instructions")["source"]
    monkeypatch.delenv("ERMBOOK_URL")
    assert written(notebook) == ([], [])
