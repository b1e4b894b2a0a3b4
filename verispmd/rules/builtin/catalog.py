"""Collects the built-in rules."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from verispmd.rules.resolution.factor_rule import Describe, FactorRule
from verispmd.rules.resolution.factors import Shaped
from verispmd.rules.rule import Rule, location_of

D = TypeVar("D", bound=Describe)

_rules: dict[str, Rule] = {}


def builtin(*ops: str) -> Callable[[D], D]:
    """Makes the rule of each op, and its reverse unless it is a gradient, from a function to factors."""

    def define(describe: D) -> D:
        for op in ops:
            _rules[op] = FactorRule(op, describe).rule(op, location_of(describe))
            if not op.endswith("_grad"):
                name = f"{op}_reverse"
                _rules[name] = FactorRule(op, describe, reverse=True).rule(name, location_of(describe))
        return describe

    return define


def builtin_rules() -> dict[str, Rule]:
    """By name: that of the op, with `_reverse` for a reverse rule."""
    return dict(sorted(_rules.items()))


def dims_of(x: Shaped) -> list[str]:
    return [f"d{dim}" for dim in range(x.ndim)]
