"""Einstein summation, and the Kronecker and cross products."""

import functools
import operator
import re
from collections.abc import Hashable, Sequence

from verispmd.semantics import dsl as v
from verispmd.semantics.formulas.arrangement import remap, repeat_each, tile
from verispmd.semantics.formulas.shapes import broadcast
from verispmd.semantics.tensor import Size, Tensor

Labels = Sequence[Hashable]


def contract(operands: Sequence[Tensor], inputs: Sequence[Labels], output: Labels) -> Tensor:
    """The product of the operands, summed over the labels that the output lacks. Sizes of 1 broadcast."""
    sizes: dict[Hashable, Size] = {}
    for x, labels in zip(operands, inputs, strict=True):
        own: dict[Hashable, Size] = {}
        for label, size in zip(labels, x.shape, strict=True):
            v.require(own.setdefault(label, size) == size, "a repeated subscript has two sizes")
        for label, size in own.items():
            (sizes[label],) = v.broadcast_shapes([sizes.get(label, 1)], [size])
    factors = [
        (v.broadcast_to(x, [sizes[label] for label in labels]), labels)
        for x, labels in zip(operands, inputs, strict=True)
    ]
    summed = [label for label in sizes if label not in output]

    def product(*index: Tensor) -> Tensor:
        position = dict(zip((*output, *summed), index, strict=True))
        return functools.reduce(operator.mul, (x.at(*map(position.__getitem__, at)) for x, at in factors))

    def entry(*index: Tensor) -> Tensor:
        if not summed:
            return product(*index)
        return v.fold("sum", [sizes[label] for label in summed], lambda *rest: product(*index, *rest))

    return v.tabulate([sizes[label] for label in output], entry)


def einsum(equation: str, operands: Sequence[Tensor]) -> Tensor:
    return contract(operands, *parse_equation(equation, [x.ndim for x in operands]))


def parse_equation(equation: str, ranks: Sequence[int]) -> tuple[list[Labels], Labels]:
    """Each operand's labels and the output's. The dims under an ellipsis are labelled -1, -2, ..."""
    left, arrow, right = equation.replace(" ", "").partition("->")
    terms = left.split(",")
    v.require(len(terms) == len(ranks), f"the equation has {len(terms)} operands, not {len(ranks)}")
    inputs = [_labels(term, rank - _letter_count(term)) for term, rank in zip(terms, ranks, strict=True)]
    for labels, rank in zip(inputs, ranks, strict=True):
        v.require(len(labels) == rank, "the subscripts do not match an operand's rank")
    if not arrow:
        right = "..." + "".join(sorted(c for c in left if c.isalpha() and left.count(c) == 1))
    output = _labels(right, max(rank - _letter_count(term) for term, rank in zip(terms, ranks, strict=True)))
    v.require(len(set(output)) == len(output), "an output subscript is repeated")
    v.require(set(output) <= set().union(*inputs), "an output subscript is in no operand")
    return inputs, output


def _letter_count(term: str) -> int:
    return len(term.replace("...", ""))


def _labels(term: str, ellipsis_rank: int) -> Labels:
    v.require(bool(re.fullmatch(r"[a-zA-Z]*(\.\.\.)?[a-zA-Z]*", term)), f"{term!r} is no list of subscripts")
    before, ellipsis, after = term.partition("...")
    return [*before, *(range(-ellipsis_rank, 0) if ellipsis else ()), *after]


def kron(a: Tensor, b: Tensor) -> Tensor:
    ones = [1] * max(a.ndim, b.ndim)
    blocks, block = tile(a, ones), tile(b, ones)
    for axis, size in enumerate(block.shape):
        blocks = repeat_each(blocks, size, axis)
    return blocks * tile(block, a.shape)


def cross(a: Tensor, b: Tensor, axis: int) -> Tensor:
    v.require(a.ndim == b.ndim > 0, "the tensors must have one rank")
    axis = v.normalize_axis(axis, a.ndim)
    if a.shape[axis] != 3 or b.shape[axis] != 3:
        raise v.Rejected("the dim must have size 3")
    a, b = broadcast(a, b)

    def turned(x: Tensor, by: int) -> Tensor:
        return remap(x, axis, 3, lambda i: (i + by) % 3)

    return turned(a, 1) * turned(b, 2) - turned(a, 2) * turned(b, 1)
