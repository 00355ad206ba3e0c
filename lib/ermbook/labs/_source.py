"""A lab's code, for a reader who wants to change it."""

import inspect
import sys
from collections.abc import Callable

from ermbook.labkit import Lab


def source(lab: Callable[..., Lab]) -> str:
    """All the code of one of the book's labs, ready to run as a cell.

    In a notebook, `%load labs.source(labs.memoriser)` puts it in the cell.
    """
    name = getattr(lab, "__name__", "")
    if getattr(sys.modules["ermbook.labs"], name, None) is not lab or lab is source:
        raise TypeError(f"lab must be a function such as labs.memoriser, with no (), not {lab!r}")
    return f"{inspect.getsource(sys.modules[lab.__module__])}\n\n{name}()\n"
