"""A notebook's code as top-level statements, so that a bad line takes no good one with it."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

from IPython.core.inputtransformer2 import TransformerManager

from ermbook.grading._names import bound_names, used_names
from ermbook.grading.intake.files import Unusable

MOST_STATEMENTS = 5000
# These magics only watch the code that they wrap.
WATCHING = re.compile(
    r"^[ \t]*%%(time|timeit|capture|prun)\b.*|(?:^|(?<=[ =]))%time[ \t]+", re.MULTILINE
)
STATEMENT_START = re.compile(r"\n(?=[^\s#)\]}])(?!(?:else|elif|except|finally)\b)")
PARSE_ERRORS = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(frozen=True, eq=False)
class Statement:
    cell: int
    node: ast.stmt
    source: str
    binds: set[str]
    uses: set[str]


@dataclass(frozen=True)
class Broken:
    """Text that is not Python."""

    cell: int
    text: str
    error: str


def split(code: dict[int, str]) -> tuple[list[Statement], list[Broken]]:
    """`code` holds the text of cells by their position."""
    statements: list[Statement] = []
    broken: list[Broken] = []
    with warnings.catch_warnings(action="ignore"):
        for piece in (piece for cell in sorted(code) for piece in _pieces(cell, code[cell])):
            if isinstance(piece, Broken):
                broken.append(piece)
            else:
                statements.append(piece)
            if len(statements) + len(broken) > MOST_STATEMENTS:
                raise Unusable(f"too large: more than {MOST_STATEMENTS} statements")
    return statements, broken


def _pieces(cell: int, text: str) -> Iterator[Statement | Broken]:
    try:
        yield from _parse(cell, text)
        return
    except PARSE_ERRORS:
        chunks = STATEMENT_START.split(text)
    start = 0
    while start < len(chunks):
        first_error = ""
        # A decorator, a bracket or a long string may join a chunk to the next few.
        for end in range(start + 1, min(start + 12, len(chunks)) + 1):
            try:
                yield from _parse(cell, "\n".join(chunks[start:end]))
                start = end
                break
            except PARSE_ERRORS as error:
                first_error = first_error or _describe(error)
        else:
            yield Broken(cell, chunks[start], first_error)
            start += 1


def _parse(cell: int, text: str) -> list[Statement]:
    try:
        tree = ast.parse(text)
    except SyntaxError:
        # Text pasted from a web page or a word processor brings these.
        text = WATCHING.sub("", re.sub("[\xa0\u3000]", " ", text).replace("\u200b", ""))
        text = re.sub(r"(?m)^%pylab\b.*", "from pylab import *", text)
        # IPython reads the whole text again for each magic, so these go a few lines at a time.
        if len(re.findall(r"(?m)^[ \t]*[!%?]", text)) > 50 and not text.lstrip().startswith("%%"):
            raise
        try:
            text = TransformerManager().transform_cell(text)
        except Exception as error:  # IPython's tokeniser has no one error for bad input
            raise SyntaxError(str(error)) from None
        tree = ast.parse(text)
    return [
        Statement(cell, node, ast.unparse(node), bound_names(node), used_names(node))
        for whole in tree.body
        for node in _one_name_each(whole)
    ]


def _one_name_each(node: ast.stmt) -> list[ast.stmt]:
    """So that `import seaborn, math` gives an answer `math` on a machine without seaborn."""
    if isinstance(node, ast.Import):
        return [ast.Import([name]) for name in node.names]
    if isinstance(node, ast.ImportFrom):
        return [ast.ImportFrom(node.module, [name], node.level) for name in node.names]
    return [node]


def _describe(error: BaseException) -> str:
    if not isinstance(error, SyntaxError):
        return f"SyntaxError: {error}"[:300]
    message = re.sub(r" (on|\(detected at) line \d+\)?", "", error.msg)
    return f"{type(error).__name__}: {message}\n    {(error.text or '').strip()}".strip()[:400]
