"""An overload that writes to `out`, as the defined op that returns the same results."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import torch

from verispmd.core.claim import leaves
from verispmd.semantics.kernels.equivalents import Guarded, with_python_warnings
from verispmd.semantics.op import Arguments, Op
from verispmd.semantics.parameters import Parameter
from verispmd.semantics.registry import definition_of
from verispmd.semantics.tensor import Tensor
from verispmd.semantics.tracing.decompositions import functional_form
from verispmd.semantics.tracing.schemas import call_by_schema
from verispmd.semantics.tracing.tensors import StandIn


def out_names(overload: Any) -> list[str]:
    return [argument.name for argument in overload._schema.arguments if argument.is_out]


def twin_of(overload: Any) -> Any:
    """`add.Tensor` for `add.out`: the overload with the same arguments but `out`, or None."""

    def given(one: Any) -> list[tuple[str, bool]]:
        return [(a.name, a.kwarg_only) for a in one._schema.arguments if not a.is_out]

    twin = functional_form(overload) if out_names(overload) else None
    return twin if twin is not None and given(twin) == given(overload) else None


def through_twin(traced: Op, overload: Any) -> Op:
    """Kernels differ in what they do with an `out` of another shape or dtype, so such a call is traced."""
    names, twin = out_names(overload), twin_of(overload)
    functional = twin and definition_of(str(twin))
    if functional is None or len(names) != len(overload._schema.returns) or _may_differ(overload, twin):
        return traced

    def definition(**arguments: Any) -> Any:
        results = functional.definition(**{k: x for k, x in arguments.items() if k not in names})
        fits = all(map(_fits, leaves([results]), (arguments[name] for name in names)))
        return results if fits else traced.definition(**arguments)

    # The schema knows which defaults there are, and the definition which values make sense.
    defaults = {parameter.name: parameter.default for parameter in traced.parameters}
    signature = (
        *(p._replace(default=defaults[p.name]) for p in functional.parameters),
        *(Parameter(name, "tensor", keyword_only=True) for name in names),
    )
    kernel = (
        functional.kernel.of(traced.name) if isinstance(functional.kernel, Guarded) else Guarded(traced.name)
    )
    return replace(functional, name=traced.name, definition=definition, kernel=kernel, signature=signature)


def call_with_out(overload: Any, arguments: Arguments) -> Any:
    """Kernels resize an `out` of another shape, and warn. A stand-in is resized beforehand."""
    names, twin = out_names(overload), twin_of(overload)
    outs = list(leaves([arguments[name] for name in names]))
    if twin is not None and all(isinstance(out, StandIn) for out in outs):
        results = call_by_schema(twin, {k: x for k, x in arguments.items() if k not in names})
        for out, result in zip(outs, leaves([results]), strict=False):
            if result is not None and tuple(out.shape) != tuple(result.shape):
                out.data = torch.zeros_like(result, dtype=out.dtype)
    return with_python_warnings(lambda: call_by_schema(overload, arguments))


def _may_differ(overload: Any, twin: Any) -> bool:
    """A composite op's overloads share no kernel, and this loss puts a wrong value in an `out` of rank 0."""
    is_odd = overload.overloadpacket.__name__ == "binary_cross_entropy"
    return bool(is_odd or overload._can_decompose() or twin._can_decompose())


def _fits(result: Tensor | None, out: Tensor) -> bool:
    return result is not None and result.dtype == out.dtype and result.shape == out.shape
