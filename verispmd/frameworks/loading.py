"""Gives each rule that a command names the adapter that can ask it."""

from __future__ import annotations

import contextlib
import functools
import importlib
import importlib.util
import os
import pkgutil
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from verispmd import frameworks
from verispmd.core.errors import InputError, suggestion
from verispmd.frameworks.python import PythonRules
from verispmd.frameworks.rule_files import (
    NoRule,
    RuleSource,
    file_that_makes,
    files_in,
    load_rules,
    may_hold_rules,
    rules_in_file,
)
from verispmd.rules.rule import Rule
from verispmd.verify.adapter import Adapter
from verispmd.verify.engine import Target

CXX_SUFFIXES = (".cc", ".cpp", ".cxx")
_HEADER_SUFFIXES = (".h", ".hpp")


def load_targets(sources: Iterable[RuleSource] = (), bind: Mapping[str, str] | None = None) -> list[Target]:
    """The rules in files, folders and modules, and built-in ones by name. With no source, all built-in ones.

    `bind` gives the op of a C++ function. Raises `InputError` for a source that has no rule.
    """
    paths = [(source, _cxx_files(source)) for source in sources]
    files = list(dict.fromkeys(file for _, own in paths for file in own))
    if bind and not files:
        raise InputError("--bind gives the op of a C++ function, and no .cc file was named")
    compiled = _compiled_targets(files, bind or {}) if files else []
    found: list[Rule | Target] = [] if paths else [*load_rules()]
    for source, own in paths:
        if not own:
            found += load_rules([source])
        elif os.path.isdir(str(source)):
            with contextlib.suppress(NoRule):
                found += load_rules([source])
        found += _named(compiled, source, own)
    if not found:
        names = ", ".join(map(str, files))
        raise InputError(f"{names}: no rule was found; one returns SpmdInfo, and is not static")
    rules = list(dict.fromkeys(rule for rule in found if isinstance(rule, Rule)))
    adapted = dict(zip(rules, targets_of(rules), strict=True))
    return list(dict.fromkeys(adapted[one] if isinstance(one, Rule) else one for one in found))


def holds_rules(source: str) -> bool:
    """What is no file counts too, so that loading it says what is wrong."""
    file = Path(source)
    if not file.is_file():
        return True
    return _mentions_a_cxx_rule(file) or (may_hold_rules(file) and bool(rules_in_file(source)))


def _mentions_a_cxx_rule(file: Path) -> bool:
    return file.suffix in CXX_SUFFIXES and b"SpmdInfo" in file.read_bytes()


def _cxx_files(source: RuleSource) -> list[Path]:
    """A C++ file or header, or those in a folder that mention a rule."""
    if not isinstance(source, str | os.PathLike):
        return []
    path = Path(os.fspath(source).partition("::")[0])
    if path.is_dir():
        return list(filter(_mentions_a_cxx_rule, files_in(path)))
    if path.suffix in (*CXX_SUFFIXES, *_HEADER_SUFFIXES) and not path.is_file():
        raise InputError(f"{path}: there is no such file")
    return [path] if path.suffix in (*CXX_SUFFIXES, *_HEADER_SUFFIXES) else []


def _compiled_targets(files: Sequence[Path], bind: Mapping[str, str]) -> list[Target]:
    from verispmd.frameworks import paddle

    _require_torch()
    headers = [file for file in files if file.suffix in _HEADER_SUFFIXES]
    adapter = paddle.load_sources([file for file in files if file not in headers], headers, bind)
    return [Target(adapter, subject) for subject in adapter.subjects()]


def _named(compiled: Sequence[Target], source: RuleSource, files: Sequence[Path]) -> list[Target]:
    """Those in the files, or the one that `FILE::FUNCTION` names."""
    places = {str(file.resolve()) for file in files}
    found = [
        target for target in compiled if target.subject.location and target.subject.location.file in places
    ]
    path, _, name = str(source).partition("::")
    names = [target.subject.function for target in found]
    if files and name and name not in names:
        raise InputError(f"{path} has no rule {name!r}{suggestion(name, names)}")
    return [target for target in found if name in ("", target.subject.function)]


def _require_torch() -> None:
    if importlib.util.find_spec("torch") is None:
        raise InputError("findings are confirmed through PyTorch: install verispmd[torch]")


def targets_of(rules: Iterable[Rule]) -> list[Target]:
    adapter_of, targets = functools.cache(_python_adapter), []
    for rule in rules:
        adapter = adapter_of(rule.framework, _is_built_in(rule))
        targets.append(Target(adapter, adapter.add(rule, file_that_makes(rule))))
    return targets


def _python_adapter(framework: str | None, built_in: bool) -> PythonRules:
    if framework is None:
        return PythonRules(built_in=built_in)
    if framework == "programs":
        if importlib.util.find_spec("torch") is None:
            raise InputError("programs and plans need PyTorch: install verispmd[torch]")
        from verispmd.frameworks.programs import Programs

        return Programs()
    from verispmd.frameworks.dtensor.user_rules import ShardingRules

    return ShardingRules()


def _is_built_in(rule: Rule) -> bool:
    if rule.answers is None:
        return False
    from verispmd.rules.builtin import builtin_rules

    return builtin_rules().get(rule.name) is rule


def load_framework(name: str) -> Adapter:
    """The rules that it ships. Raises `InputError` if it is unknown, not installed, or not supported."""
    names = [module.name for module in pkgutil.iter_modules(frameworks.__path__) if module.ispkg]
    if name not in names:
        hint = suggestion(name, names) or f"; use one of {', '.join(names)}"
        raise InputError(f"there is no framework {name[:40]!r}{hint}")
    _require_torch()
    adapter: Adapter = importlib.import_module(f"{frameworks.__name__}.{name}").load()
    return adapter


def audit_targets(
    framework: str,
    ops: Sequence[str] | None,
    rules: Sequence[str] = (),
    bind: Mapping[str, str] | None = None,
) -> list[Target]:
    """With `rules` and no `ops`, only the user's. Otherwise a user's rule stands in for the shipped one."""
    if framework == "paddle" and rules and ops is None:  # listing the wheel's rules takes seconds
        return _own_targets(framework, load_targets(rules, bind), rules)
    shipped = load_framework(framework)
    own = _own_targets(framework, _registered(shipped, rules, bind), rules) if rules else []
    if ops is None:
        return own or [Target(shipped, subject) for subject in shipped.subjects()]
    chosen: dict[Target, None] = {}
    for name in [ops] if isinstance(ops, str) else ops:
        users = [
            target for target in own if target.subject.id in {s.id for s in target.adapter.subjects(name)}
        ]
        replaced = {target.subject.op for target in users if not target.subject.not_reached}
        found = [*users, *(Target(shipped, s) for s in shipped.subjects(name) if s.op not in replaced)]
        if not found:
            hint = suggestion(_short(name), {_short(subject.op) for subject in shipped.subjects()})
            raise InputError(f"{shipped.name} {shipped.version} has no rule for {name[:80]!r}{hint}")
        chosen |= dict.fromkeys(found)
    return list(chosen)


def _registered(shipped: Adapter, sources: Sequence[str], bind: Mapping[str, str] | None) -> list[Target]:
    if shipped.name == "paddle":
        return load_targets(sources, bind)
    rules: dict[Rule, None] = {}
    for source in sources:
        with contextlib.suppress(NoRule):  # it may define the op that the next one has a rule for
            rules |= dict.fromkeys(load_rules([source]))
    return [*targets_of(rules), *(Target(shipped, subject) for subject in shipped.users_subjects())]


def _own_targets(framework: str, found: Sequence[Target], sources: Sequence[str]) -> list[Target]:
    if not (own := [target for target in found if target.adapter.name == framework]):
        lack = "holds no rule in C++" if framework == "paddle" else "registers no sharding rule with DTensor"
        raise InputError(f"{', '.join(sources)} {lack}")
    return own


def _short(op: str) -> str:
    """Without its namespace and its overload."""
    return op.split(".")[min(1, op.count("."))]
