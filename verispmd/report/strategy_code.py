"""The strategies of an op as a rule that runs: for verispmd, or for DTensor's `register_sharding`."""

from __future__ import annotations

import keyword
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, TypeAlias

from verispmd.core.claim import SPLITS, Claim, Split
from verispmd.core.errors import InputError
from verispmd.core.result import Result
from verispmd.discovery.candidates import placements_in
from verispmd.report.call_conditions import conditions
from verispmd.report.sharding_function import dtensor_placement, function_body
from verispmd.report.strategies import proved_by_call
from verispmd.semantics.op import Op
from verispmd.semantics.parameters import NO_DEFAULT
from verispmd.semantics.registry import is_derived, loaded_targets

Style: TypeAlias = Literal["verispmd", "dtensor"]

_AXES = """

def axes(dims, rank):
    return None if dims is None else sorted(dim % rank for dim in dims)
"""
_PREAMBLES = {
    "verispmd": """import verispmd


def fits(x, rank, dtype):
    \"\"\"Whether x is a tensor of this rank, with a dtype of the same kind.\"\"\"
    kinds = ("float", "int", "bool")
    return hasattr(x, "shape") and len(x.shape) == rank and all((k in x.dtype) == (k in dtype) for k in kinds)
""",
    "dtensor": """import torch
from torch.distributed.tensor import DTensor, Partial, Replicate, Shard
from torch.distributed.tensor._op_schema import RuntimeSchemaInfo
from torch.distributed.tensor.experimental import register_sharding
from torch.utils._pytree import tree_leaves


def fits(x, rank, dtype):
    \"\"\"Whether x is a tensor of this rank, with a dtype of the same kind.\"\"\"
    kinds = ("float", "int", "bool")
    own = str(x.tensor_meta.dtype) if hasattr(x, "tensor_meta") else None
    return own is not None and x.ndim == rank and all((k in own) == (k in dtype) for k in kinds)
""",
}
_DTENSOR_REGISTRY = """

# register_sharding gives way to a built-in single-dim strategy, and leaves most arguments out of the key
# under which DTensor caches an answer.
propagator = DTensor._op_dispatcher.sharding_propagator
getattr(propagator, "op_single_dim_strategy_funcs", {{}}).pop({op}, None)
propagator.op_to_schema_info[{op}] = RuntimeSchemaInfo(0, {keywords}, needs_pytree=True)
"""
_DTENSOR_CACHE = """

# register_sharding leaves flags out of the key under which DTensor caches an answer.
propagator = DTensor._op_dispatcher.sharding_propagator
propagator.op_to_schema_info[{op}] = RuntimeSchemaInfo(0, {keywords}, needs_pytree=True)
"""
_RESERVED = (
    "d",
    "strategies",
    "axes",
    "fits",
    "torch",
    "isinstance",
    "int",
    "float",
    "len",
    "list",
    "outputs",
)


def rule_source(style: Style, found: Sequence[tuple[Op, Sequence[Result]]], split: Split = "any") -> str:
    """A module with a rule for each op. It offers the strategies that `split` allows, and else replicates."""
    rules = "".join(_rule(style, op, results, split) for op, results in found)
    preamble = _PREAMBLES[style] if "fits(" in rules or style != "dtensor" else _short_preamble(rules)
    if style == "dtensor" and any(is_derived(op.name) for op, _ in found):
        modules = (Path(target).stem if os.path.isabs(target) else target for target in loaded_targets())
        imports = "".join(
            f"import {name}  # noqa: F401\n"
            for name in modules
            if all(map(str.isidentifier, name.split(".")))
        )
        preamble = preamble.replace("import torch\n", f"{imports}import torch\n", 1)
    return preamble + (_AXES if "axes(" in rules else "") + rules


def _short_preamble(rules: str) -> str:
    """Only the imports that the rules use."""
    used = [
        name for name in ("DTensor", "Partial", "Replicate", "Shard") if re.search(rf"\b{name}[.(]", rules)
    ]
    return (
        f"import torch\nfrom torch.distributed.tensor import {', '.join(used)}\n"
        + "from torch.distributed.tensor._op_schema import RuntimeSchemaInfo\n" * ("DTensor" in used)
        + "from torch.distributed.tensor.experimental import register_sharding\n"
    )


def _rule(style: Style, op: Op, results: Sequence[Result], split: Split) -> str:
    names = {p.name: p.name + "_" * (keyword.iskeyword(p.name) or p.name in _RESERVED) for p in op.parameters}
    function = re.sub(r"\W+", "_", op.name.removesuffix(".default")) + "_strategies"
    keywords = [p.name for p in op.parameters if p.keyword_only]
    target = f"torch.ops.{op.name}"
    if style == "verispmd":
        decorator = f"verispmd.strategy_table({op.name!r}{'' if split == 'any' else f', split={split!r}'})"
    elif re.fullmatch(r"(?!paddle\.)\w+\.\w+\.\w+", op.name):
        decorator = f"register_sharding({target})"
    else:
        raise InputError(f"DTensor has no op {op.name}; name one of torch.ops, such as aten.mm.default")
    lines = [
        "",
        "",
        f"@{decorator}".replace("'", '"'),
        f"def {function}({', '.join(_parameters(op, names))}):",
    ]
    calls = proved_by_call(results)
    if style == "dtensor" and is_derived(op.name) and (body := function_body(op, calls, names)):
        flags = (names[p.name] for p in op.parameters if p.kind in ("bool", "choice", "str"))
        reads_flags = any(re.search(rf"\b{flag}\b", line) for flag in flags for line in body)
        return "\n".join([*lines, *body, _DTENSOR_CACHE.format(op=target, keywords=keywords) * reads_flags])
    for claims, tests in _branches(op, calls, names):
        lines += _test_lines(tests)
        lines += [
            "        return [",
            *(f"            {_row(style, claim, split)}" for claim in claims),
            "        ]",
        ]
    lines += _fallback(style, op, names)
    return (
        "\n".join(lines)
        + "\n"
        + (_DTENSOR_REGISTRY.format(op=target, keywords=keywords) if style == "dtensor" else "")
    )


def _parameters(op: Op, names: dict[str, str]) -> Iterator[str]:
    for number, parameter in enumerate(op.parameters):
        if parameter.keyword_only and not (number and op.parameters[number - 1].keyword_only):
            yield "*"
        default = "" if parameter.default is NO_DEFAULT else f"={parameter.default!r}"
        yield names[parameter.name] + re.sub(r"^=(-?inf)$", r'=float("\1")', default)


def _branches(
    op: Op, calls: Sequence[list[Claim]], names: dict[str, str]
) -> list[tuple[list[Claim], list[list[str]]]]:
    """Strategies, each with the conjunctions of tests that lead to them."""
    for sort_axes in (True, False):
        meant: dict[tuple[str, ...], set[object]] = {}
        branches: dict[object, tuple[list[Claim], list[list[str]]]] = {}
        for claims in calls:
            if (tests := conditions(op, claims[0], names, sort_axes)) is not None:
                rows = tuple((claim.equation, claim.split) for claim in claims)
                if tuple(tests) not in meant:
                    branches.setdefault(rows, (claims, []))[1].append(tests)
                meant.setdefault(tuple(tests), set()).add(rows)
        if all(len(rows) == 1 for rows in meant.values()):
            break
    return list(branches.values())


def _test_lines(alternatives: Sequence[Sequence[str]]) -> list[str]:
    joined = [" and ".join(tests) or "True" for tests in alternatives]
    if len(joined) == 1:
        return [f"    if {joined[0]}:"]
    return ["    if (", *(f"        {'or ' * bool(k)}({test})" for k, test in enumerate(joined)), "    ):"]


def _row(style: Style, claim: Claim, split: Split) -> str:
    inputs, outputs = placements_in(claim)
    if style == "verispmd":
        text = f'"{", ".join(inputs)} -> {", ".join(outputs)}",'
    else:
        present = iter(outputs)
        results = [dtensor_placement(next(present)) if layout else "None" for layout in claim.outputs]
        text = f"([{', '.join(results)}], [{', '.join(map(dtensor_placement, inputs))}]),"
    return text if SPLITS.index(claim.split) <= SPLITS.index(split) else f"# if {claim.split}: {text}"


def _fallback(style: Style, op: Op, names: dict[str, str]) -> list[str]:
    if style == "verispmd":
        return ["    return []"]
    return [
        f'    tensors = [x for x in tree_leaves([{", ".join(names.values())}]) if hasattr(x, "tensor_meta")]',
        f"    results = torch.ops.{op.name}._schema.returns",
        "    return [([Replicate()] * len(results), [Replicate()] * len(tensors))]",
    ]
