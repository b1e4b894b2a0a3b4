"""Tells text that a rule only prints from text that it may go on to test."""

from __future__ import annotations

import ast
import inspect
import itertools
import linecache
from functools import lru_cache
from types import CodeType

_PRINTERS = {"print", "pprint", "warn", "debug", "info", "warning", "error", "critical", "log"}
_STREAMS = {"stdout", "stderr"}


def is_only_printed() -> bool:
    """Whether the running code is inside a statement that does nothing but print or log."""
    frame = inspect.currentframe()
    while frame is not None and frame.f_globals.get("__name__") != "verispmd.rules.verification.walking":
        if _prints_at(frame.f_code, frame.f_lasti):
            return True
        frame = frame.f_back
    return False


@lru_cache(maxsize=1024)
def _prints_at(code: CodeType, instruction: int) -> bool:
    line, _, column, _ = next(itertools.islice(code.co_positions(), instruction // 2, None))
    if line is None or column is None:
        return False
    try:
        tree = _parsed("".join(linecache.getlines(code.co_filename)))
    except (SyntaxError, ValueError):
        return False
    return any(
        (node.lineno, node.col_offset) <= (line, column) < (node.end_lineno or 0, node.end_col_offset or 0)
        for node in ast.walk(tree)
        if isinstance(node, ast.Expr) and _is_output(node.value)
    )


_parsed = lru_cache(maxsize=16)(ast.parse)


def _is_output(call: ast.expr) -> bool:
    if not isinstance(call, ast.Call) or any(isinstance(part, ast.NamedExpr) for part in ast.walk(call)):
        return False
    *owner, name = ast.unparse(call.func).split(".")
    targets = [ast.unparse(keyword.value) for keyword in call.keywords if keyword.arg == "file"]
    if name == "write":
        targets = owner[-1:] or [name]
    return (name in _PRINTERS or name == "write") and all(x.rpartition(".")[2] in _STREAMS for x in targets)
