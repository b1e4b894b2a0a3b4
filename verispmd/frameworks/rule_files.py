"""Finds the rules that a target names. Reading a user's file runs it."""

from __future__ import annotations

import importlib
import importlib.util
import os
import pkgutil
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from types import FunctionType, ModuleType
from typing import TypeAlias

from verispmd.core.errors import InputError, suggestion
from verispmd.rules import rule as registry
from verispmd.rules.rule import Rule
from verispmd.semantics.user_code import load_module, names_a_file

RuleSource: TypeAlias = str | os.PathLike[str] | Rule | Callable[..., object]

_SKIPPED_FOLDERS = {"__pycache__", "site-packages", "node_modules", "build"}
_MENTIONS_US = re.compile(
    rb"\bverispmd\b|\b(rule|factor_rule|strategy_table|compatibility_rule|register_sharding)\s*\("
)
_found: dict[ModuleType, list[Rule]] = {}


class NoRule(InputError):
    """A file or module was run, and defines no rule."""


def load_rules(targets: Iterable[RuleSource] = ()) -> list[Rule]:
    """The rules in files, folders and modules, and built-in ones by name. With no target, all built-in ones.

    Raises `InputError` for a target that cannot be read or that has no rule.
    """
    found = [rule for target in targets for rule in _rules_of(target)]
    return list(dict.fromkeys(found) or _built_in().values())


def _built_in() -> dict[str, Rule]:
    from verispmd.rules.builtin import builtin_rules

    return builtin_rules()


def _rules_of(target: RuleSource) -> list[Rule]:
    if isinstance(target, Rule):
        return [target]
    if not isinstance(target, str | os.PathLike):
        _note_sharding_rules()
        if rules := registry.made_of.get(target if isinstance(target, type | FunctionType) else type(target)):
            return rules
        raise InputError(f'{repr(target)[:60]} is no rule; write @verispmd.rule("op") above it')
    text = os.fspath(target)
    path, separator, name = text.rpartition("::")
    if separator:
        rules = _rules_of(path)
        if not (named := [rule for rule in rules if rule.name == name]):
            raise InputError(f"{path} has no rule {name!r}{suggestion(name, (r.name for r in rules))}")
        return named
    if os.path.isdir(text):
        rules = [
            rule for file in filter(may_hold_rules, files_in(Path(text))) for rule in rules_in_file(file)
        ]
    elif names_a_file(text):
        rules = rules_in_file(text)
    elif text in _built_in():
        rules = [_built_in()[text]]
    else:
        rules = _rules_in_package(text)
    if not rules:
        raise NoRule(f'{text}: no rule was found; write @verispmd.rule("op") above a function')
    return rules


def may_hold_rules(file: Path) -> bool:
    """Scripts that lie beside the rules, such as a setup.py, must not be run."""
    return file.suffix == ".py" and _MENTIONS_US.search(file.read_bytes()) is not None


def files_in(folder: Path) -> Iterator[Path]:
    for entry in sorted(folder.iterdir()):
        if entry.name.startswith(".") or entry.name in _SKIPPED_FOLDERS:
            continue
        if entry.is_dir() and not entry.is_symlink():
            yield from files_in(entry)
        elif entry.is_file():
            yield entry


def _rules_in_package(name: str) -> list[Rule]:
    try:
        rules = rules_in_file(name)
    except InputError as error:
        if str(error) != f"{name}: there is no such file or module":
            raise
        hint = suggestion(name, _built_in())
        raise InputError(f"{name}: there is no such file, module or built-in rule{hint}") from None
    folders = getattr(importlib.import_module(name), "__path__", ())
    inner = (module.name for module in pkgutil.iter_modules(folders, f"{name}."))
    return [*rules, *(r for part in inner if not part.endswith("__main__") for r in _rules_in_package(part))]


def rules_in_file(target: str | Path) -> list[Rule]:
    """Those that running the module defines, in its own text or not, and those that it has by name."""
    _note_sharding_rules(
        expected=os.path.isfile(target) and b"register_sharding" in Path(target).read_bytes()
    )
    start = len(registry.defined)
    module = load_module(target)
    _note_sharding_rules()
    if module not in _found:
        earlier = [] if len(registry.defined) > start else registry.defined
        own = [r for r in earlier if r.location and r.location.file == getattr(module, "__file__", None)]
        named = [value for value in vars(module).values() if type(value) is Rule]
        _found[module] = list(dict.fromkeys([*own, *registry.defined[start:], *named]))
    return _found[module]


def file_that_makes(rule: Rule) -> str | None:
    """The loaded file that has this rule. Its function may be written in another."""
    for module, rules in _found.items():
        if rule in rules:
            return module.__file__
    return None


def _note_sharding_rules(expected: bool = False) -> None:
    """Those of DTensor's `register_sharding`. Code that has not imported DTensor has registered none."""
    if "torch.distributed.tensor" in sys.modules or (expected and importlib.util.find_spec("torch")):
        from verispmd.frameworks import dtensor

        dtensor.note_rules()
