"""Makes the sizes of a claim symbols."""

from __future__ import annotations

import itertools
import math
from dataclasses import replace
from typing import Any

from verispmd.core import terms as t
from verispmd.core.claim import Claim, TensorArg, leaves, map_leaves
from verispmd.semantics.call import Call

_NAMES = "abcdefghijklmno"
_MESH_NAMES = "pqrstuvw"


def generalized(call: Call) -> Claim:
    """Equal sizes become one symbol, and 0 and 1 stay. The claim is an instance of the result.

    Where an argument spells a shape, a size that is the product of neighbouring dims stays that product.
    """
    claim = call.claim
    if any(symbol.sort == "Int" for symbol in claim.symbols):
        return claim
    arguments = call.arguments
    sized = [p.name for p in call.op.parameters if p.kind in ("shape", "size") and p.name in arguments]
    spelled = [name for name in sized if name in call.op.shape_of]
    shapes: list[Any] = [x.shape for x in claim.inputs] + [tuple(leaves(arguments[name])) for name in spelled]
    present = {n for shape in shapes for n in shape if type(n) is int and n > 1}
    products: dict[int, tuple[int, ...]] = {}
    for shape in shapes if spelled and _keeps_entries(shapes) else ():
        for start, stop in itertools.combinations(range(len(shape) + 1), 2):
            run = tuple(n for n in shape[start:stop] if n != 1)
            if len(run) > 1 and min(run) > 1 and math.prod(run) in present and math.prod(run) not in shape:
                products.setdefault(math.prod(run), run)
    symbols: dict[int, t.Term] = {}

    def size(n: Any) -> Any:
        if type(n) is not int or n not in present:
            return n
        if n in products:
            return t.product(map(size, products[n]))
        return symbols.setdefault(n, t.size_symbol(_name(len(symbols))))

    def tensor(x: TensorArg) -> TensorArg:
        bounds = x.range and (x.range[0], size(x.range[1]))
        return replace(x, shape=tuple(map(size, x.shape)), range=bounds)

    call = Call(call.op, claim.with_inputs([tensor(x) for x in claim.inputs]))
    changed = {
        name: map_leaves(arguments[name], size)
        for name in sized
        if name in spelled or isinstance(arguments[name], tuple)
    }
    mesh = tuple(t.size_symbol(name) for name in _MESH_NAMES[: len(claim.mesh)])
    return replace(call.with_arguments(changed).claim, mesh=mesh)


def _keeps_entries(shapes: list[Any]) -> bool:
    """Whether the spelled shape regroups the first input, as a view does and an expansion does not."""
    return bool(
        None not in shapes[-1] and (-1 in shapes[-1] or math.prod(shapes[0]) == math.prod(shapes[-1]))
    )


def _name(number: int) -> str:
    return _NAMES[number] if number < len(_NAMES) else f"n{number}"
