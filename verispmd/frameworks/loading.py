"""Gives each rule that a command names the adapter that can ask it."""

from __future__ import annotations

import contextlib
import functools
import importlib
import importlib.util
import pkgutil
from collections.abc import Iterable, Mapping, Sequence

from verispmd import frameworks
from verispmd.core.errors import InputError, suggestion
from verispmd.frameworks.python import PythonRules
from verispmd.frameworks.rule_files import NoRule, RuleSource, file_that_makes, load_rules
from verispmd.rules.rule import Rule
from verispmd.verify.adapter import Adapter
from verispmd.verify.engine import Target

CXX_SUFFIXES = (".cc", ".cpp", ".cxx")


def load_targets(sources: Iterable[RuleSource] = (), bind: Mapping[str, str] | None = None) -> list[Target]:
    """The rules in files, folders and modules, and built-in ones by name. With no source, all built-in ones.

    `bind` gives the op of a C++ function. Raises `InputError` for a source that has no rule.
    """
    return targets_of(load_rules(sources))


def targets_of(rules: Iterable[Rule]) -> list[Target]:
    adapter_of, targets = functools.cache(_python_adapter), []
    for rule in rules:
        adapter = adapter_of(rule.framework, _is_built_in(rule))
        targets.append(Target(adapter, adapter.add(rule, file_that_makes(rule))))
    return targets


def _python_adapter(framework: str | None, built_in: bool) -> PythonRules:
    if framework is None:
        return PythonRules(built_in=built_in)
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
    if importlib.util.find_spec("torch") is None:
        raise InputError("an audit confirms its findings through PyTorch: install verispmd[torch]")
    adapter: Adapter = importlib.import_module(f"{frameworks.__name__}.{name}").load()
    return adapter


def audit_targets(
    framework: str,
    ops: Sequence[str] | None,
    rules: Sequence[str] = (),
    bind: Mapping[str, str] | None = None,
) -> list[Target]:
    """With `rules` and no `ops`, only the user's. Otherwise a user's rule stands in for the shipped one."""
    shipped = load_framework(framework)
    own = _own_targets(shipped, rules, bind) if rules else []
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


def _own_targets(shipped: Adapter, sources: Sequence[str], bind: Mapping[str, str] | None) -> list[Target]:
    if shipped.name == "paddle":
        found = load_targets(sources, bind)
    else:
        rules: dict[Rule, None] = {}
        for source in sources:
            with contextlib.suppress(NoRule):  # it may define the op that the next one has a rule for
                rules |= dict.fromkeys(load_rules([source]))
        found = [*targets_of(rules), *(Target(shipped, subject) for subject in shipped.users_subjects())]
    if not (own := [target for target in found if target.adapter.name == shipped.name]):
        kind = (
            "holds no rule in Paddle's C++"
            if shipped.name == "paddle"
            else "registers no sharding rule with DTensor"
        )
        raise InputError(f"{', '.join(sources)} {kind}")
    return own


def _short(op: str) -> str:
    """Without its namespace and its overload."""
    return op.split(".")[min(1, op.count("."))]
