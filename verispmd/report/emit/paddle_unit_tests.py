"""The `dims_mapping` test of a rule in Paddle's registry, with expectations that are proved."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from verispmd.core.claim import Claim, TensorArg, leaves, map_leaves
from verispmd.core.errors import IllFormed, InputError, Rejected, Unsupported
from verispmd.core.layout import Distribution, Layout
from verispmd.core.placement import REPLICATE
from verispmd.core.result import Result, RuleCall
from verispmd.discovery.infer import infer
from verispmd.formats.claim_text import claim_line
from verispmd.report.emit.source import Code, call, constant, identifier, literal, module
from verispmd.semantics.call import bind_claim, output_tensors

_HEADER = '''"""A unit test of an SPMD rule, for test/auto_parallel/spmd_rules in Paddle's repository.

Written by verispmd. The expected layouts are proved. They keep what sharding they soundly can.
"""

import unittest

import numpy as np
from paddle.distributed.auto_parallel.static.dist_attribute import DistTensorSpec, TensorDistAttr
from paddle.distributed.fleet import auto
from paddle.framework import core'''
_SPEC = """def spec(shape, dims_mapping, partial=()):
    attr = TensorDistAttr()
    attr.process_mesh = MESH
    attr.dims_mapping = dims_mapping
    attr._set_partial_dims(list(partial))
    return DistTensorSpec(shape, attr)"""
_FLAT = """def flat(attrs):
    return [attr for item in attrs for attr in (item if isinstance(item, list) else [item])]"""
_MAX_WAYS = 200
_ABSENT = Code("DistTensorSpec()")
_MAIN = 'if __name__ == "__main__":\n    unittest.main()'


def unit_test(result: Result) -> str | None:
    """None if Paddle's Python classes cannot hold the given layouts, or no way was proved."""
    origin = result.origin if isinstance(result.origin, RuleCall) else None
    given = origin.given if origin else result.counterexample.claim if result.counterexample else result.claim
    if given is None or given.symbols or not given.localize:
        return None
    reverse = bool(origin and origin.reverse)
    try:
        given, outputs = bind_claim(given).claim, list(output_tensors(given))
        if reverse:
            outputs = [
                y and replace(y, layout=layout or y.layout)
                for y, layout in zip(outputs, given.outputs, strict=True)
            ]
        held = [*given.inputs, *(filter(None, outputs) if reverse else ())]
        if not all(_can_be_given(_resolved(x, given)) for x in held):
            return None
    except (IllFormed, InputError, Rejected, Unsupported):
        return None
    way = _cheapest_way(given, outputs, reverse)
    return _test(given, outputs, reverse, way) if way else None


def _resolved(tensor: TensorArg, claim: Claim, layout: Layout | None = None) -> Distribution:
    return (layout or tensor.layout).resolve(len(tensor.shape), len(claim.mesh))


def _has_plain_mapping(layout: Distribution) -> bool:
    return all(len(cuts) <= 1 and all(cut.pieces == 1 for cut in cuts) for cuts in layout.cuts)


def _can_be_given(layout: Distribution) -> bool:
    return _has_plain_mapping(layout) and set(layout.partial.values()) <= {"sum"}


def _output_layouts(way: Claim, outputs: Sequence[TensorArg | None]) -> list[Distribution | None]:
    return [_resolved(y, way, layout) if y else None for y, layout in zip(outputs, way.outputs, strict=True)]


def _cheapest_way(given: Claim, outputs: Sequence[TensorArg | None], reverse: bool) -> Claim | None:
    """A reverse rule should keep the outputs that it is given, if any way does."""
    wanted = [y and _resolved(y, given) for y in outputs]
    proved = (
        found.claim for found in infer(replace(given, outputs=(), split="any")) if found.verdict == "proved"
    )
    usual = None
    for way in itertools.islice(filter(None, proved), _MAX_WAYS):
        layouts = _output_layouts(way, outputs)
        if all(map(_has_plain_mapping, [*(_resolved(x, way) for x in way.inputs), *filter(None, layouts)])):
            if reverse and layouts == wanted:
                return way
            usual = usual or (way if _keeps_or_replicates(way, given) else None)
            if usual and not reverse:
                break
    return usual


def _keeps_or_replicates(way: Claim, given: Claim) -> bool:
    """Paddle's rules never find a new use for a mesh axis, even where an all-to-all would be cheaper."""
    chosen, held = ([_resolved(x, claim).placements for x in claim.inputs] for claim in (way, given))
    for axis in range(len(given.mesh)):
        used = [
            (new[axis], old[axis]) for new, old in zip(chosen, held, strict=True) if new[axis] != REPLICATE
        ]
        if used and all(new != old for new, old in used):
            return False
    return True


def _test(given: Claim, outputs: Sequence[TensorArg | None], reverse: bool, way: Claim) -> str:
    name = given.op.removeprefix("paddle.")
    backward = reverse or name.endswith("_grad")
    slots, attributes = _arguments(given)
    arguments = [*slots, *(_spec(y, given) for y in outputs if reverse), *attributes]
    answered = iter(way.inputs)
    inputs = [_resolved(next(answered), way) if x is not _ABSENT else None for x in leaves(slots)]
    direction = "infer_backward" if backward else "infer_forward"
    lines = [
        f"rule = core.get_phi_spmd_rule({literal(name if reverse else name.removesuffix('_grad'))})",
        f"inputs, outputs = {call(f'rule.{direction}', arguments, {}, 8)}",
        "inputs, outputs = flat(inputs), flat(outputs)",
        *_expectations("inputs", inputs),
        *_expectations("outputs", _output_layouts(way, outputs)),
    ]
    title = identifier(name).title().replace("_", "")
    method = f"    def test_{direction}(self):\n"
    devices = " * ".join(map(str, given.mesh))
    return module(
        _HEADER,
        f"MESH = auto.ProcessMesh(np.arange({devices}).reshape({literal(given.mesh)}))\n"
        + constant("PROVED", claim_line(way)),
        _SPEC,
        _FLAT,
        f"class Test{title}SPMDRule(unittest.TestCase):\n{method}" + "".join(f"        {x}\n" for x in lines),
        _MAIN,
    )


def _spec(tensor: TensorArg | None, claim: Claim) -> Code:
    if tensor is None:
        return _ABSENT
    layout = _resolved(tensor, claim)
    return call(
        "spec",
        [tensor.shape, layout.dims_mapping],
        {"partial": list(layout.partial)} if layout.partial else {},
    )


def _arguments(given: Claim) -> tuple[list[Any], list[Any]]:
    """The tensors, then the attributes. Paddle insists on every attribute, and on its exact type."""
    call = bind_claim(given)
    slots: list[Any] = []
    attributes: list[Any] = []
    for parameter in call.op.parameters:
        value = call.arguments.get(parameter.name, parameter.default)
        if parameter.kind in ("tensor", "index", "mask", "tensors", "indices"):
            slots.append(map_leaves(value, lambda x: _spec(x, given)))
        elif parameter.kind == "dtype":
            attributes.append(Code(f"core.DataType.{(value or 'undefined').upper()}"))
        else:
            attributes.append(float(value) if parameter.kind == "scalar" and value is not None else value)
    return slots, attributes


def _expectations(side: str, layouts: Sequence[Distribution | None]) -> Iterable[str]:
    for number, layout in enumerate(layouts):
        if layout is not None:
            partial = literal(sorted(layout.partial))
            yield f"self.assertEqual({side}[{number}].dims_mapping, {literal(layout.dims_mapping)})"
            yield f"self.assertEqual(sorted({side}[{number}]._partial_dims()), {partial})"
            for op in sorted(set(layout.partial.values())):
                yield f"self.assertIn({literal(op.upper())}, str({side}[{number}]))"
