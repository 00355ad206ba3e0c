"""Every small mechanical change of a key: an operator, a constant, a comparison, a dropped term."""

import ast
import copy
from ast import Add, Div, Eq, FloorDiv, Gt, GtE, Lt, LtE, Mod, Mult, NotEq, Pow, Sub

OPERATORS = {
    Add: [Sub], Sub: [Add], Mult: [Div], Div: [Mult, FloorDiv], FloorDiv: [Div], Pow: [Mult],
    Mod: [FloorDiv], ast.BitAnd: [ast.BitOr], ast.BitOr: [ast.BitAnd], ast.And: [ast.Or],
    ast.Or: [ast.And], Lt: [LtE, Gt], LtE: [Lt, GtE], Gt: [GtE, Lt], GtE: [Gt, LtE], Eq: [NotEq],
    NotEq: [Eq], ast.Is: [ast.IsNot], ast.IsNot: [ast.Is], ast.In: [ast.NotIn], ast.NotIn: [ast.In],
}  # fmt: skip
PAIRS = [
    ("min", "max"), ("minimum", "maximum"), ("argmin", "argmax"), ("any", "all"), ("sum", "mean"),
    ("ceil", "floor"),
]  # fmt: skip
OPPOSITES = dict(PAIRS) | {second: first for first, second in PAIRS}


def altered(node, **fields):
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


def replacements(node):
    match node:
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            yield from (altered(node, op=other()) for other in OPERATORS.get(type(node.op), []))
            if isinstance(node, ast.BinOp):
                yield from (node.left, node.right)
            yield from getattr(node, "values", [])
        case ast.Compare(ops=signs):
            for index, sign in enumerate(signs):
                for other in OPERATORS[type(sign)]:
                    yield altered(node, ops=[*signs[:index], other(), *signs[index + 1 :]])
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Name(id=name) if name in OPPOSITES:
            yield altered(node, id=OPPOSITES[name])
        case ast.Attribute(attr=name) if name in OPPOSITES:
            yield altered(node, attr=OPPOSITES[name])


def mutants(source):
    """The source of each mutant, as `ast.unparse` writes it."""
    source = ast.unparse(ast.parse(source))
    found = set()
    for node in ast.walk(ast.parse(source)):
        for replacement in replacements(node):
            text = ast.unparse(replacement)
            lines = source.splitlines()
            line = lines[node.lineno - 1]
            before, after = line[: node.col_offset], line[node.end_col_offset :]
            lines[node.lineno - 1] = before + (text if before.isspace() else f"({text})") + after
            found.add(ast.unparse(ast.parse("\n".join(lines))))
    return sorted(found - {source})
