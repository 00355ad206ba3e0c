"""The public names, signatures and flags of the installed ermbook.

Run as a script under a release, it prints the record that later versions are held to.
"""

import inspect
import json

from ermbook import cli, labkit, labs, theory


def _parameters(function):
    return [
        [each.name, each.kind.name, "" if each.default is each.empty else _shown(each.default)]
        for each in inspect.signature(function).parameters.values()
    ]


def _shown(default):
    return getattr(default, "__name__", None) or repr(default)


def _within(name, holder):
    members = getattr(holder, "__all__", None) or dir(holder)
    for member in members:
        owners = getattr(holder, "__mro__", [])
        inherited = any(member in vars(kind) for kind in owners if kind.__module__ == "builtins")
        if not member.startswith("_") and not inherited:
            yield from _describe(f"{name}.{member}", getattr(holder, member))


def _describe(name, thing):
    is_ours = getattr(thing, "__module__", "").startswith("ermbook")
    is_error = inspect.isclass(thing) and issubclass(thing, Exception)
    yield name, _parameters(thing) if callable(thing) and is_ours and not is_error else []
    if inspect.ismodule(thing) or (inspect.isclass(thing) and is_ours):
        yield from _within(name, thing)


def _commands():
    (commands,) = cli._parser()._subparsers._group_actions
    for name, parser in commands.choices.items():
        arguments = []
        for action in parser._actions:
            default = "" if action.required else str(action.default)
            kind = "KEYWORD_ONLY" if action.option_strings else "POSITIONAL_ONLY"
            arguments += [[flag, kind, default] for flag in action.option_strings or [action.dest]]
        yield f"ermbook {name}", arguments


def surface():
    """For each public name, its parameters as [name, kind, default or ""]."""
    found = dict(_commands())
    for module in (theory, labkit, labs, cli):
        found |= _within(module.__name__, module)
    for name in labs.__all__:
        lab = getattr(labs, name)
        if all(default for _name, _kind, default in _parameters(lab)):
            found |= {f"lab {name}, control {control.name}": [] for control in lab().controls}
    return found


if __name__ == "__main__":
    lines = (f"{json.dumps(name)}: {json.dumps(entry)}" for name, entry in surface().items())
    print("{", ",\n".join(lines), "}", sep="\n")
