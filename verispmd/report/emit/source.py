"""Python text for values. Whatever a user wrote gets into generated code only through these."""

from __future__ import annotations

import keyword
import math
import os
import re
import textwrap
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

WIDTH = 100
_MAX_NAME = 60
_NUMBER = re.compile(r"-?[0-9][0-9.e+-]*|True|False")


class Code(str):
    """Text that is already an expression, and that we wrote."""


def identifier(text: str) -> str:
    """Part of the name of a file or a function."""
    return "_".join(re.findall(r"[a-z0-9]+", text.lower()))[:_MAX_NAME].rstrip("_") or "finding"


def dotted(root: str, name: str) -> str:
    """An attribute of `root`, or of attributes of it."""
    for part in name.split("."):
        root = f"{root}.{part}" if _is_name(part) else f"getattr({root}, {literal(part)})"
    return root


def _is_name(text: str) -> bool:
    return text.isascii() and text.isidentifier() and not keyword.iskeyword(text)


def literal(value: Any, indent: int | None = None) -> str:
    """With `indent`, what does not fit on a line that begins at that column is spread over several."""
    if isinstance(value, Code):
        return str(value)
    if isinstance(value, str):
        text = ascii(str(value))
        return f'"{text[1:-1]}"' if '"' not in value else text
    if isinstance(value, Mapping):
        items = [f"{literal(key)}: {literal(x, _deeper(indent))}" for key, x in value.items()]
        return bracketed("{", items, "}", indent)
    if isinstance(value, list | tuple):
        return bracketed("[", [literal(x, _deeper(indent)) for x in value], "]", indent)
    if isinstance(value, float) and not math.isfinite(value):
        return f'float("{value}")'
    if value is None or isinstance(value, int | float):
        return repr(value)
    raise TypeError(f"a {type(value).__name__} has no literal")


def _deeper(indent: int | None) -> int | None:
    return None if indent is None else indent + 4


def bracketed(opening: str, items: list[str], closing: str, indent: int | None) -> str:
    line = f"{opening}{', '.join(items)}{closing}"
    if indent is None or ("\n" not in line and indent + len(line) <= WIDTH - 12):
        return line
    inner = " " * (indent + 4)
    if all(_NUMBER.fullmatch(item) for item in items):
        items = [row.rstrip(",") for row in textwrap.wrap(", ".join(items), max(WIDTH - len(inner) - 1, 30))]
    return "".join([f"{opening}\n", *(f"{inner}{item},\n" for item in items), " " * indent + closing])


def call(function: str, args: Iterable[Any], kwargs: Mapping[str, Any], indent: int | None = None) -> Code:
    items = [literal(value, _deeper(indent)) for value in args]
    for name, value in kwargs.items():
        text = literal(value, _deeper(indent))
        items.append(f"{name}={text}" if _is_name(name) else f"**{{{literal(name)}: {text}}}")
    return Code(bracketed(f"{function}(", items, ")", indent))


def constant(name: str, text: str) -> str:
    """A long text goes on several lines."""
    parts = textwrap.wrap(text, WIDTH - 10, drop_whitespace=False, break_on_hyphens=False, expand_tabs=False)
    if len(parts) <= 1 and len(name) + len(text) < WIDTH - 5:
        return f"{name} = {literal(text)}"
    return "".join([f"{name} = (\n", *(f"    {literal(part)}\n" for part in parts), ")"])


def beside_test(target: str, folder: Path) -> Code | str:
    """A file by its path from the test, so that both can move together; a module by its name."""
    if not os.path.isabs(target):
        return target
    return Code(
        f"HERE / {literal(Path(os.path.relpath(Path(target).resolve(), folder.resolve())).as_posix())}"
    )


def module(*sections: str) -> str:
    """Functions and classes get two blank lines around them, and other sections one."""
    text = ""
    after_definition = False
    for section in filter(None, sections):
        defines = section.startswith(("def ", "class "))
        text += ("\n\n\n" if defines or after_definition else "\n\n") * bool(text) + section.strip("\n")
        after_definition = defines
    return text + "\n"
