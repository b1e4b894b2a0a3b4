"""The shard semantics of the primitives, as claims that the prover proves for all sizes.

No proof depends on these: the prover works from the laws. They show, one primitive at a time, the steps
of which a derivation is made.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from verispmd.core import terms as t
from verispmd.core.claim import Claim, Split, TensorArg
from verispmd.core.layout import Layout
from verispmd.core.result import Obligation, Proof
from verispmd.core.size_text import parse_size
from verispmd.semantics import dsl as v
from verispmd.semantics.call import Call
from verispmd.semantics.op import Op
from verispmd.solver.prover.index_proof import index_proof

_EVERY_PARTIAL = "; ".join(f"P({op}) -> P({op})" for op in ("sum", "avg", "max", "min", "prod"))

# A primitive, its inputs' shapes (an index has a name in front), and equations with an optional condition.
_LEMMAS: dict[str, tuple[Callable[..., Any], str, str]] = {
    "add": (
        lambda x, y: x + y,
        "a,b a,b",
        "S(0), S(0) -> S(0); P(sum), P(sum) -> P(sum); P(avg), R -> P(avg); P(max), R -> P(max)",
    ),
    "mul": (
        lambda x, y: x * y,
        "a,b b",
        "S(1), S(0) -> S(1); S(0), R -> S(0); P(sum), R -> P(sum); P(prod), P(prod) -> P(prod)",
    ),
    "div": (lambda x, y: x / y, "a a", "S(0), S(0) -> S(0); P(sum), R -> P(sum)"),
    "neg": (lambda x: -x, "a", "P(sum) -> P(sum); P(max) -> P(min)"),
    "exp": (lambda x: v.exp(x), "a", "S(0) -> S(0); P(max) -> P(max)"),
    "log": (lambda x: v.log(x), "a", "S(0) -> S(0); P(min) -> P(min)"),
    "where": (
        lambda c, x, y: v.where(c > 0, x, y),
        "a a a",
        "S(0), S(0), S(0) -> S(0); R, P(sum), P(sum) -> P(sum); R, P(max), R -> P(max)",
    ),
    "sum": (lambda x: v.sum(x, 1), "a,b", "S(0) -> S(0); S(1) -> P(sum); P(sum) -> P(sum); P(avg) -> P(avg)"),
    "prod": (lambda x: v.reduce("prod", x, 1), "a,b", "S(1) -> P(prod); P(prod) -> P(prod)"),
    "max": (lambda x: v.max(x, 1), "a,b", "S(0) -> S(0); S(1) -> P(max) if nonempty; P(max) -> P(max)"),
    "any": (lambda x: v.reduce("any", x > 0, 1), "a,b", "S(1) -> P(any)"),
    "mean": (lambda x: v.mean(x, 1), "a,b", "S(1) -> P(avg) if even"),
    "scan": (lambda x: v.scan("sum", x, 1), "a,b", "S(0) -> S(0); P(sum) -> P(sum)"),
    "matmul": (
        lambda x, y: x @ y,
        "a,b b,c",
        "S(0), R -> S(0); R, S(1) -> S(1); S(1), S(0) -> P(sum); P(sum), R -> P(sum)",
    ),
    "transpose": (lambda x: v.transpose(x, [1, 0]), "a,b", f"S(0) -> S(1); {_EVERY_PARTIAL}"),
    "reshape": (lambda x: v.reshape(x, [x.numel]), "a,b", "S(0) -> S(0) if even; P(sum) -> P(sum)"),
    "slice": (lambda x: v.slice(x, 1, 1, 3), "a,b", "S(0) -> S(0); P(sum) -> P(sum)"),
    "concat": (lambda x, y: v.concat([x, y], 1), "a,b a,c", "S(0), S(0) -> S(0); P(sum), P(sum) -> P(sum)"),
    "take": (
        lambda x, i: v.take(x, 0, i),
        "a,b index:c",
        "S(1), R -> S(1); R, S(0) -> S(0); P(sum), R -> P(sum)",
    ),
    "size": (lambda x: v.size(x, 0), "a,b", "S(1) -> R; S(0) -> P(sum)"),
    "opaque": (lambda x: v.along(sorted, x, 1, x.shape[1], x.dtype), "a,b", "S(0) -> S(0)"),
}


def _claim(name: str, shapes: str, equation: str) -> Claim:
    layouts, _, condition = equation.partition(" if ")
    inputs, output = layouts.split(" -> ")
    tensors = tuple(
        TensorArg(
            tuple(map(parse_size, shape.removeprefix("index:").split(","))),
            Layout(placements=[placement]),
            "int64" if shape.startswith("index:") else "float32",
        )
        for shape, placement in zip(shapes.split(), inputs.split(", "), strict=True)
    )
    split: Split = "even" if condition == "even" else "nonempty" if condition else "any"
    return Claim(name, (t.size_symbol("p"),), tensors, (Layout(placements=[output]),), split=split)


def lemma_obligations() -> Iterator[Obligation]:
    """Raises `AssertionError` if a lemma is not proved."""
    for name, (definition, shapes, equations) in _LEMMAS.items():
        for equation in equations.split("; "):
            proof = index_proof(Call(Op(name, definition), _claim(name, shapes, equation)))
            if not isinstance(proof, Proof):
                raise AssertionError(f"{name}: {equation} is not proved: {proof}")
            for obligation in proof.obligations:
                yield obligation._replace(title=f"{name}: {equation}: {obligation.title}")
