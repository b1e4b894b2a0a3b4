"""Which rule DTensor would use for each op."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Mapping
from typing import Any

import torch
from torch._decomp import decomposition_table

from verispmd.core.result import Location
from verispmd.frameworks.dtensor.propagation import DISPATCHER, PROPAGATOR
from verispmd.semantics.kernels.equivalents import Guarded
from verispmd.semantics.registry import definition_of
from verispmd.semantics.tracing.out_variants import out_names, twin_of
from verispmd.semantics.tracing.schemas import has_cpu_kernel
from verispmd.verify.adapter import Subject

# In questions: pointwise rules are many and alike, and decomposing or tracing an op is slow.
_BUDGET, _POINTWISE_BUDGET, _FOREACH_BUDGET, _SLOW_BUDGET, _UNMODELLED_BUDGET = 600, 130, 60, 200, 30
EMBEDDING = "aten.embedding.default"
MASKED_EMBEDDING = Subject(f"{EMBEDDING} through _MaskPartial", EMBEDDING, "the masking of _MaskPartial")


def audited_overloads() -> dict[str, Any]:
    """By name. A composite op without a rule of its own is taken apart before DTensor sees it."""
    fallbacks = [
        overload
        for overload in decomposition_table
        if isinstance(overload, torch._ops.OpOverload)
        and overload.namespace == "aten"
        and not overload._can_decompose()
        and not (_left_out(overload) or out_names(overload))
    ]
    return dict(sorted((str(overload), overload) for overload in {*_registered(), *fallbacks}))


def overloads_named(name: str, known: Mapping[str, Any]) -> list[Any]:
    """`cumsum`, `aten.cumsum` and `aten.cumsum.default` all do. `out=` variants must be named in full."""
    words = name.strip().removeprefix("torch.ops.").replace("::", ".")
    spellings = (words, f"aten.{words}")
    if exact := [known[spelling] for spelling in spellings if spelling in known]:
        return exact

    def of_packets(*packets: str) -> list[Any]:
        return [overload for full, overload in known.items() if full.rpartition(".")[0] in packets]

    found = of_packets(*spellings) or of_packets(f"aten._{words}")
    return [overload for overload in found if not (_left_out(overload) or out_names(overload))] or found


def _registered() -> set[Any]:
    tables = (PROPAGATOR.op_single_dim_strategy_funcs, PROPAGATOR.op_strategy_funcs, PROPAGATOR.op_to_rules)
    return {*DISPATCHER._custom_op_handlers}.union(*tables)


def users_rules() -> dict[Any, Any]:
    """The strategies that code from outside torch has registered, by overload."""
    tables = (PROPAGATOR.op_to_rules, PROPAGATOR.op_single_dim_strategy_funcs, PROPAGATOR.op_strategy_funcs)
    functions = ((overload, _function(rule)) for table in tables for overload, rule in table.items())
    return {overload: function for overload, function in functions if not _is_torchs(function)}


def subject_of(overload: Any) -> Subject:
    kind, function = _rule(overload)
    name = str(overload)
    budget = _SLOW_BUDGET if kind == "decomposition" or definition_of(name) is None else _BUDGET
    if not _is_torchs(function):
        return _users_subject(overload, function)
    if unmodelled(overload):
        budget = _UNMODELLED_BUDGET
    elif "_foreach_" in name and "_pointwise_ops" in function.__module__:
        budget = _FOREACH_BUDGET
    elif (
        is_tracked(overload)
        or torch.Tag.pointwise in overload.tags
        or "_pointwise_ops" in function.__module__
    ):
        budget = _POINTWISE_BUDGET
    caveat = "This is a gradient op, and autograd may never make this call." if "backward" in name else None
    described = f"{kind} {function.__name__}"
    return Subject(name, name, described, not_reached=_left_out(overload), caveat=caveat, budget=budget)


def why_ignored(overload: Any) -> str | None:
    """DTensor accepts a `register_sharding` rule for some ops, and never calls it."""
    kind, _ = _rule(overload)
    why = f"DTensor ignores this rule, since the op has a {kind}, which takes precedence"
    return None if kind == "op strategy" else why


def sharding_function(strategy: Any) -> Any:
    """The user's function, if `register_sharding` made this strategy of one."""
    is_made = isinstance(strategy, functools.partial) and strategy.func.__module__.endswith(
        "_register_sharding"
    )
    return strategy.args[0] if is_made and not _is_torchs(strategy.args[0]) else None


def other_users_subjects() -> list[Subject]:
    """The rules that users registered through DTensor's private API. They are asked as shipped ones are."""
    functions = {sharding_function(strategy) for strategy in PROPAGATOR.op_strategy_funcs.values()}
    return [_users_subject(*pair) for pair in users_rules().items() if pair[1] not in functions]


def _users_subject(overload: Any, function: Any) -> Subject:
    code = getattr(function, "__code__", None)
    name = getattr(function, "__name__", type(function).__name__)
    return Subject(
        f"{overload} by {name}",
        str(overload),
        name,
        not_reached=_left_out(overload) if _rule(overload)[1] is function else why_ignored(overload),
        budget=_BUDGET,
        location=code and Location(code.co_filename, code.co_firstlineno),
    )


def equivalent(overload: Any) -> Any:
    """What stands in for a kernel that only a GPU has."""
    op = definition_of(str(overload))
    return None if op is None or overload.namespace != "aten" or isinstance(op.kernel, Guarded) else op.kernel


@functools.cache
def is_decomposed(overload: Any) -> bool:
    return _rule(overload)[0] == "decomposition"


def has_handler(overload: Any) -> bool:
    return overload in DISPATCHER._custom_op_handlers


def is_tracked(overload: Any) -> bool:
    """Whether it is a random op for which DTensor sets each rank's generator."""
    return overload in DISPATCHER._random_ops


def unmodelled(overload: Any) -> str | None:
    """Why no claim says what DTensor does with this op."""
    if has_handler(overload):
        return "DTensor runs it through a custom handler, and not as the kernel on each shard"
    is_random = torch.Tag.nondeterministic_seeded in overload.tags and not is_tracked(overload)
    if is_random and "attention" not in overload.name():  # whose definitions know when it has dropout
        return "it is a random op, and DTensor leaves each rank to draw from its generator as it stands"
    return None


def _rule(overload: Any) -> tuple[str, Any]:
    """In DTensor's order of precedence."""
    tables = {
        "custom handler": DISPATCHER._custom_op_handlers,
        "single-dim strategy": PROPAGATOR.op_single_dim_strategy_funcs,
        "op strategy": PROPAGATOR.op_strategy_funcs,
        "propagation rule": PROPAGATOR.op_to_rules,
        "decomposition": decomposition_table,
    }
    return next((kind, _function(table[overload])) for kind, table in tables.items() if overload in table)


def _function(rule: Any) -> Any:
    """`register_sharding` wraps the user's function, and single-dim strategies come in a record."""
    while isinstance(rule, functools.partial) or hasattr(rule, "func"):
        wrapped = rule.args[0] if isinstance(rule, functools.partial) and rule.args else None
        rule = wrapped if inspect.isfunction(wrapped) else rule.func
    return rule


def _is_torchs(function: Any) -> bool:
    return str(getattr(function, "__module__", "")).partition(".")[0] == "torch"


def _left_out(overload: Any) -> str | None:
    arguments = overload._schema.arguments
    if overload.namespace == "prims":
        return "prims ops, which only tracing produces, are not audited"
    if out_names(overload) and twin_of(overload) is None:
        return "it writes to out=, and no overload returns the same results"
    if not any("Tensor" in str(argument.type) for argument in arguments if not argument.is_out):
        return "it takes no tensor"
    if not has_cpu_kernel(overload) and equivalent(overload) is None:
        return "it has no CPU kernel"
    return None
