"""Lists Paddle's rules: each function with the op that it serves, and the way in which it is called."""

from __future__ import annotations

import ctypes
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from verispmd.core.claim import Claim, Outputs, TensorArg
from verispmd.core.layout import UNPLACED, Layout
from verispmd.frameworks.paddle import dropout
from verispmd.frameworks.paddle.examples import parameters_by_example
from verispmd.frameworks.paddle.library import Library, Registered, RuleFunction, is_list
from verispmd.semantics.kernels.paddle_kernels import FALLBACKS, LEGACY_NAMES, api_arguments, kernel_call
from verispmd.semantics.parameters import TENSOR_KINDS, Parameter
from verispmd.semantics.registry import overloads

_LIST_KINDS = ("tensors", "indices")
# Default arguments in C++, which eager mode relies on for kernels without such an attribute.
_DEFAULTS = {"ElementwiseBinaryGradInferSpmd": (-1,)}


class RuleArguments(NamedTuple):
    inputs: Sequence[Any]  # a tensor, None or a tuple of tensors for each tensor parameter of the op
    outputs: Sequence[Any]  # likewise, for a rule that takes them
    attributes: Sequence[Any]


class Rule(NamedTuple):
    op: str  # without "paddle."
    function: RuleFunction | None  # None if the registry holds no function that the library exports
    registered_as: str | None = None
    method: str = "infer_forward"
    reverse: bool = False
    eager: bool = False  # whether eager mode calls this function for the op
    declared: Sequence[Parameter] = ()  # the op's parameters, if it has no definition
    # For a user's function: the library that holds it, and which of the op's attributes it takes.
    library: ctypes.CDLL | None = None
    attribute_places: tuple[int, ...] | None = None

    @property
    def parameters(self) -> Sequence[Parameter]:
        return parameters_of(self.op) or self.declared

    @property
    def tensor_count(self) -> int:
        return sum(parameter.kind in (*TENSOR_KINDS, *_LIST_KINDS) for parameter in self.parameters)

    @property
    def takes_outputs(self) -> bool:
        return self.reverse or self.op in FALLBACKS

    @property
    def reorders(self) -> bool:
        """Whether the kernel takes other attributes than a claim has, or takes them in another order."""
        marks = [TensorArg((), UNPLACED), *range(1, len(self.parameters))]
        try:
            return list(kernel_call(f"paddle.{self.op}", marks, {}).args) != marks
        except IndexError:
            return True

    @property
    def id(self) -> str:
        return (
            f"paddle.{self.op} (eager)"
            if self.registered_as is None
            else f"paddle.{self.registered_as}.{self.method}"
        )

    @property
    def names(self) -> set[str | None]:
        """What a user may call it by."""
        return {self.op, self.op.removesuffix("_grad"), self.registered_as, LEGACY_NAMES.get(self.op)}

    @property
    def description(self) -> str:
        users = ["the registry"] * (self.registered_as is not None) + ["eager mode"] * self.eager
        return f"{self.function.name if self.function else 'a stub'}, in {' and '.join(users)}"

    def arguments(self, question: Claim, outputs: Outputs = ()) -> RuleArguments:
        """A registered rule takes the claim's arguments, and one of eager mode the kernel's."""
        assert self.function is not None
        given = question.op, question.args, dict(question.kwargs)
        values = kernel_call(*given).args if self.registered_as is None else api_arguments(*given)
        count = self.tensor_count
        layouts = question.outputs or [
            Layout(dims_mapping=[-1] * len(x.shape)) if x else None for x in outputs
        ]
        pairs = zip(outputs, layouts, strict=False)
        placed = [TensorArg(x.shape, layout, x.dtype) if x and layout else None for x, layout in pairs]
        as_list = any(map(is_list, self.function.tensor_types[count:]))
        attributes = (*values[count:], *_DEFAULTS.get(self.function.name, ()))
        return RuleArguments(
            values[:count],
            [tuple(filter(None, placed))] if as_list else placed,
            [attributes[k] for k in self.attribute_places or range(len(self.function.attribute_types))],
        )

    def fits_op(self) -> bool:
        """Whether the function's parameters are the op's."""
        assert self.function is not None
        count, tensors = self.tensor_count, len(self.function.tensor_types)
        attributes = len(self.parameters) - count + len(_DEFAULTS.get(self.function.name, ()))
        fits = tensors > count if self.takes_outputs else tensors == count
        return fits and len(self.function.attribute_types) <= attributes


def parameters_of(op: str) -> Sequence[Parameter]:
    """None are known of an op that has neither a definition nor an example."""
    defined = overloads(f"paddle.{op}")
    if defined:
        return defined[0].parameters
    return dropout.PARAMETERS if f"paddle.{op}" == dropout.OP else parameters_by_example(op)


def all_rules(library: Library) -> list[Rule]:
    """A function that the registry and eager mode share for one op is listed once."""
    eager = library.eager_rules()
    rules = [
        rule for name, pair in library.registered_rules().items() for rule in _registered(name, pair, eager)
    ]
    shared = {rule.op for rule in rules if rule.eager}
    rules += [Rule(op, function, eager=True) for op, function in eager.items() if op not in shared]
    return sorted(rules, key=lambda rule: (rule.op, rule.reverse, rule.id))


def _registered(name: str, pair: Registered, eager: dict[str, RuleFunction]) -> Iterator[Rule]:
    """`infer_backward` is the gradient op's rule for some ops, and reverse inference for the others."""

    yield Rule(name, pair.forward, name, eager=name in eager and eager[name] == pair.forward)
    if pair.backward is not None and "Reverse" not in pair.backward.name:
        grad = f"{LEGACY_NAMES.get(name, name)}_grad"
        yield Rule(grad, pair.backward, name, "infer_backward", eager=eager.get(grad) == pair.backward)
    elif pair.backward is not None:
        yield Rule(name, pair.backward, name, "infer_backward", reverse=True)
