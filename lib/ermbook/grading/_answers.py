"""Which of a notebook's statements make up the answer to each question.

An answer is its definitions and whatever they depend on. Nothing else is run, so scratch work
can neither fail, nor take time, nor change a name behind the answer's back.
"""

import ast
import builtins
import re
from collections import defaultdict
from dataclasses import dataclass

from ermbook.grading._names import DEFINITIONS
from ermbook.grading.intake.notebooks import Typed
from ermbook.grading.run.statements import Broken, Statement, split
from ermbook.grading.sets import syntax
from ermbook.grading.sets.masters import STUB, Master, Question

IMPORTS = (ast.Import, ast.ImportFrom)
# What an answer may rely on without naming it.
SETTING = re.compile(
    r"(\w+\.)*(setrecursionlimit\(|set_int_max_str_digits\(|[gs]etcontext\(|mp\.(dps|prec) =)"
    r"|get_ipython\(\)\.run_cell_magic\('(write)?file'"
)


@dataclass(frozen=True)
class Answer:
    """`guarded` names hold functions or modules, which a stray assignment must not replace.

    `optional` statements are run only in case they change a variable that the answer reads.
    """

    statements: tuple[str, ...] = ()
    guarded: tuple[str, ...] = ()
    syntax_error: str = ""
    optional: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.statements or self.syntax_error)


def find_answers(master: Master, cells: list[Typed]) -> dict[str, Answer]:
    code = _Code(master, cells)
    return {question.name: code.answer(question) for question in master.questions}


def _handed_out(code: str) -> list[Statement]:
    return split({0: syntax.without_regions(code, STUB)})[0]


def _shape(node: ast.stmt) -> str:
    """A definition apart from its docstring, which differs between languages."""
    text = ast.unparse(node)
    return re.sub(r'(?s)\n *""".*?"""', "", text) if isinstance(node, DEFINITIONS) else text


def _called(node: ast.AST) -> set[str]:
    calls = (part.func for part in ast.walk(node) if isinstance(part, ast.Call))
    return {function.id for function in calls if isinstance(function, ast.Name)}


def _defines(statement: Statement, name: str) -> bool:
    """Whether it may make `name` a function. `fit = fit(x, y)` only uses one."""
    for node in ast.walk(statement.node):
        if isinstance(node, DEFINITIONS) and node.name == name:
            return True
    if isinstance(statement.node, ast.Assign | ast.AnnAssign):
        kinds = ast.Lambda | ast.Name | ast.Attribute | ast.Call
        return isinstance(statement.node.value, kinds) and name not in _called(statement.node)
    return isinstance(statement.node, IMPORTS)


def _is_definition(statement: Statement) -> bool:
    node = statement.node
    is_lambda = isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda)
    return is_lambda or isinstance(node, DEFINITIONS + IMPORTS)


def _stores_into(statement: Statement, name: str) -> bool:
    """Whether it is like `fit.cache = {}`."""
    assigns = isinstance(statement.node, ast.Assign)
    return assigns and statement.source.startswith(f"{name}.")


class _Code:
    """One notebook's statements, indexed by the names that they bind."""

    def __init__(self, master: Master, cells: list[Typed]) -> None:
        self.wanted = {name for question in master.questions for name in question.names}
        self.constants = set(master.constants)
        setup = _handed_out(master.setup)
        self.given = {name for statement in setup for name in statement.binds}
        self.given_functions = {
            name for statement in filter(_is_definition, setup) for name in statement.binds
        }
        blank = [part for question in master.questions for part in _handed_out(question.answer)]
        self.functions = {name for part in filter(_is_definition, blank) for name in part.binds}
        # A second, untouched copy of the blank answer is not a later definition.
        self.stubs = {_shape(part.node) for part in blank if STUB[1] in part.source}
        code = {index: cell.text for index, cell in enumerate(cells) if cell.is_code}
        statements, self.broken = self.written(code)
        if mistyped := self.code_in_text(statements, cells):
            statements, self.broken = self.written(code | mistyped)
        self.statements = self.without_setup(statements, cells)
        self.binders: dict[str, list[Statement]] = defaultdict(list)
        for statement in self.statements:
            for name in statement.binds:
                self.binders[name].append(statement)
        self.reaches: dict[Statement, set[str]] = {}

    def written(self, code: dict[int, str]) -> tuple[list[Statement], list[Broken]]:
        statements, broken = split(code)
        return [
            statement
            for statement in statements
            if not isinstance(statement.node, ast.Delete)
            and not (STUB[1] in statement.source and _shape(statement.node) in self.stubs)
        ], broken

    def code_in_text(self, statements: list[Statement], cells: list[Typed]) -> dict[int, str]:
        """The text cells, prompts apart, that define a function which the code lacks."""
        needed = self.wanted.union(*(statement.uses for statement in statements))
        missing = needed.difference(dir(builtins), *(statement.binds for statement in statements))
        return {
            index: re.sub(r"(?m)^```.*", "", cell.text)
            for index, cell in enumerate(cells)
            if not cell.is_code
            and not cell.text.startswith("## ")
            and missing & set(re.findall(r"(?m)^(?:def|class) (\w+)", cell.text))
        }

    def without_setup(self, statements: list[Statement], cells: list[Typed]) -> list[Statement]:
        """Leave out the student's copy of the set-up, but not a namesake written elsewhere."""
        given_in: dict[int, set[str]] = defaultdict(set)
        for statement in statements:
            given_in[statement.cell] |= statement.binds & self.given
        return [
            statement
            for statement in statements
            if not (isinstance(statement.node, DEFINITIONS) and statement.binds <= self.given)
            or (
                len(given_in[statement.cell]) < 2
                and not any(label.startswith("setup-") for label in cells[statement.cell].labels)
            )
        ]

    def definitions(self, name: str) -> list[Statement]:
        binders = self.binders[name]
        if name not in self.functions:
            return binders
        return [statement for statement in binders if _defines(statement, name)]

    def reach(self, statement: Statement) -> set[str]:
        """The names that it uses, itself or through the student's functions."""
        if statement not in self.reaches:
            found, waiting = set(), list(statement.uses)
            while waiting:
                if (name := waiting.pop()) not in found:
                    found.add(name)
                    for binder in filter(_is_definition, self.binders[name]):
                        waiting += binder.uses
            self.reaches[statement] = found
        return self.reaches[statement]

    def answer(self, question: Question) -> Answer:
        roots = [root for name in question.names for root in self.definitions(name)]
        if not roots:
            return Answer(syntax_error=self.syntax_error(set(question.names), set()))
        written = [root for root in roots if _is_definition(root)] or roots
        home = max(root.cell for root in written)
        chosen = {
            statement
            for statement in self.statements
            if statement.cell <= home
            and ("*" in statement.binds or SETTING.match(statement.source))
        }
        chosen.update(roots)
        needs = {(name, home) for name in question.names}
        needs |= {(name, max(home, part.cell)) for part in chosen for name in part.uses}

        def follow(*, changers: bool) -> None:
            waiting = sorted(needs)
            while waiting:
                name, cell = waiting.pop()
                binding, changing = self.providers(name, cell, question, home)
                for part in binding + changing * changers:
                    if part not in chosen:
                        chosen.add(part)
                        new = {(used, max(cell, part.cell)) for used in part.uses} - needs
                        needs.update(new)
                        waiting += sorted(new)

        follow(changers=False)
        essential = {statement.source for statement in chosen}
        syntax_error = self.syntax_error({name for name, _cell in needs}, {home})
        follow(changers=True)

        guarded = set(self.given_functions)
        for definition in filter(_is_definition, chosen):
            guarded |= definition.binds | _called(definition.node)
        sources = tuple(statement.source for statement in self.statements if statement in chosen)
        optional = tuple(source for source in sources if source not in essential)
        return Answer(sources, tuple(sorted(guarded)), syntax_error, optional)

    def providers(
        self, name: str, cell: int, question: Question, home: int
    ) -> tuple[list[Statement], list[Statement]]:
        """What gives `name` its value once this cell has run, and what might then change it."""
        binders = self.binders[name]
        if name in self.constants:
            return [], []
        stores = [part for part in self.statements if _stores_into(part, name)]
        if name in self.wanted & self.functions:
            return self.definitions(name) + stores, []
        earlier = [binder for binder in binders if binder.cell <= cell]
        if name in self.given:
            return [part for part in earlier if _is_definition(part) or part.cell == home], []
        if not earlier:
            if hasattr(builtins, name):
                return [], []
            if not binders:
                stars = [part for part in self.statements if "*" in part.binds]
                starred = any(part.cell <= cell for part in stars)
                return [] if starred else stars, self.changers(name, cell)
            # Defined only further down: take it as it stands before anything defines it again.
            first = binders[0].cell
            again = [binder.cell for binder in binders if binder.cell > first]
            cell = again[0] - 1 if again else self.statements[-1].cell
            earlier = [binder for binder in binders if binder.cell <= cell]
        if not any(map(_is_definition, earlier)):
            return earlier, self.changers(name, cell)
        if all(isinstance(binder.node, IMPORTS) for binder in earlier):
            return earlier, []
        corrections = [
            binder
            for binder in binders
            if binder.cell > cell
            and _is_definition(binder)
            and not self.serves_another(binder, name, question)
        ]
        kept = [part for part in earlier if name not in _called(part.node) or _is_definition(part)]
        return kept + corrections + stores, []

    def changers(self, name: str, cell: int) -> list[Statement]:
        """The statements up to this cell that might change the variable in place."""
        return [
            statement
            for statement in self.statements
            if statement.cell <= cell
            and not _is_definition(statement)
            and not isinstance(statement.node, ast.Assert)
            and not statement.source.startswith(("print(", "plt."))
            and name in self.reach(statement)
        ]

    def serves_another(self, helper: Statement, name: str, question: Question) -> bool:
        """Whether a helper's second definition was written for a later question."""
        return any(
            root.cell >= helper.cell and name in self.reach(root)
            for other in self.wanted - set(question.names)
            for root in self.definitions(other)
        )

    def syntax_error(self, names: set[str], cells: set[int]) -> str:
        """The last error in a definition of one of the names or, failing that, in the cells."""
        named = [
            piece
            for piece in self.broken
            if (match := re.search(r"(?m)^[ \t]*(?:def |class )? *(\w+)", piece.text))
            and match[1] in names
        ]
        nearby = [piece for piece in self.broken if piece.cell in cells]
        return (nearby + named)[-1].error if named or nearby else ""
