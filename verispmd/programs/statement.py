"""What a program or a plan says: two functions of tensors, whose results must agree."""

from __future__ import annotations

import contextlib
import copy
import inspect
import math
import re
import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

import torch
from torch.utils._pytree import tree_leaves

from verispmd.core import terms as t
from verispmd.core.claim import Claim, TensorArg, known_sizes, map_leaves
from verispmd.core.errors import InputError, counted
from verispmd.core.layout import Layout
from verispmd.core.terms import Term
from verispmd.formats.one_line.claims import read_layouts, read_program_line
from verispmd.programs.declaration import Declaration
from verispmd.programs.dtensor import dtensor_prepared
from verispmd.programs.outputs import OutputOrder
from verispmd.programs.state import State
from verispmd.semantics.tracing.symints import to_torch_number
from verispmd.semantics.tracing.tensors import StandIn
from verispmd.symbolic.numbers import wrap

FORWARD_ONLY = "only the forward pass is proved"


class Value(NamedTuple):
    """An output or a gradient. Both sides call it the same."""

    name: str
    tensor: Any
    layout: Layout | None = None  # on the sharded side
    # Of a DTensor: the shape that it reports, and the layout along the axes that its mesh lacks.
    extent: tuple[Sequence[Any], Layout] | None = None


class Inputs(Protocol):
    """The tensors that one side is given, real or traced."""

    def tensor(self, number: int) -> Any: ...

    def gradient(self, number: int, output: Any, layout: Layout) -> Any:
        """What arrives for an output, in this layout."""


class Statement:
    """A claim's sizes may change, so each side gets the claim too."""

    claim: Claim
    names: tuple[str, ...] | None = None  # of the mesh axes
    input_names: tuple[str, ...]
    convention = ""  # how gradients arrive
    floats: Any = None  # the dtype in which real runs compute, if not the claim's
    is_model = False
    is_modest = True  # even shrunk, a larger model takes gigabytes to run
    is_op = False  # which has neither state nor collectives
    state = State()
    shrinking = ""  # how it differs from the user's, if it stands in for that
    divisor = 1  # of a model's widths
    uncompared: Collection[str] = ()  # the types of the outputs that are left out
    fixed_dims: frozenset[tuple[str, int]] = frozenset()  # of outputs, which the split does not speak of

    def whole(self, claim: Claim, inputs: Inputs) -> list[Value]:
        raise NotImplementedError

    def local(self, claim: Claim, inputs: Inputs, mesh: Callable[[], Any]) -> list[Value]:
        raise NotImplementedError

    def prepared(self) -> contextlib.AbstractContextManager[object]:
        """What must hold while either side runs on our devices."""
        return dtensor_prepared() if "torch.distributed.tensor" in sys.modules else contextlib.nullcontext()

    def shown(self, claim: Claim) -> Claim:
        """As the user wrote it."""
        return claim

    def gives_up_floats(self, complaint: str) -> bool:
        """Whether runs now use the claim's dtypes, since code that names one may clash with `floats`."""
        if self.floats is None or not re.search("double|float64|dtype", complaint, re.IGNORECASE):
            return False
        self.floats = None
        return True

    def is_small(self, entries: int) -> bool:
        """With symbols it is small if its smallest instances can be run at all."""
        least = self.claim.at(dict.fromkeys(self.claim.symbols, 2))
        count = sum(math.prod(known_sizes(x.shape)) for x in least.inputs)
        return (
            count * math.prod(known_sizes(least.mesh)) <= 12 * entries
            if self.claim.symbols
            else count <= entries
        )

    def small(self, entries: int) -> Iterator[Statement]:
        """Statements of its kind that can be run: itself if it has about so many entries."""
        claim = self.claim
        if self.is_small(entries):
            yield self
            return
        symbols = {n: t.size_symbol(f"n{n}") for n in sorted(sizes_written(claim))}
        small = copy.copy(self)
        small.claim, small.shrinking = with_sizes(claim, symbols), "smaller sizes"
        yield small

    def outline(self, layouts: Mapping[str, Layout], faulty: str | None) -> dict[str, Any]:
        """Further details of a refutation, for reports."""
        return {}

    def present_value(self, number: int) -> Any:
        """For an input whose values are not arbitrary, such as a module's buffer."""
        return None


def sizes_written(claim: Claim) -> set[int]:
    """Those above 1 that are numbers."""
    return {n for x in claim.inputs for n in (*x.shape, *(x.range or ())) if isinstance(n, int) and n > 1}


def with_sizes(claim: Claim, sizes: Mapping[Any, Any]) -> Claim:
    def change(size: Any) -> Any:
        return sizes.get(size, size)

    def changed(x: Any) -> Any:
        if not isinstance(x, TensorArg):
            return x
        return replace(x, shape=map_leaves(x.shape, change), range=x.range and map_leaves(x.range, change))

    return claim.map_values(changed)


def read_line(declaration: Declaration, name: str) -> Claim:
    try:
        claim = read_program_line(declaration.line, name)
    except InputError as error:
        raise InputError(f"the line {declaration.line[:80]!r}: {error}") from None
    if declaration.names is not None and len(set(declaration.names)) != len(claim.mesh):
        raise InputError(f"`names` must give each of the {len(claim.mesh)} mesh axes a name of its own")
    return claim


def layouts_in(text: Any, what: str, claim: Claim, count: int) -> tuple[Layout | None, ...]:
    try:
        layouts = read_layouts(text, len(claim.mesh))
    except (InputError, TypeError) as error:
        raise InputError(f"{what}={text!r}: {error}") from None
    if len(layouts) != count:
        raise InputError(f"{what}={text!r} has {counted(len(layouts), 'layout')}, and needs {count}")
    return layouts


def arguments(claim: Claim, tensors: Sequence[Any]) -> tuple[list[Any], dict[str, Any]]:
    """The claim's, with these tensors in order."""
    remaining = iter(tensors)

    def fill(value: Any) -> Any:
        if isinstance(value, TensorArg):
            return next(remaining)
        return to_torch_number(wrap(value)) if isinstance(value, Term) else value

    return list(map_leaves(claim.args, fill)), {name: map_leaves(x, fill) for name, x in claim.kwargs}


def without_partials(layout: Layout) -> Layout:
    """Where an output is partial, its gradient is replicated."""
    if layout.placements is None:
        return Layout(dims_mapping=layout.dims_mapping)
    return Layout(placements=["R" if placement.op else placement for placement in layout.placements])


def backward(pairs: Sequence[tuple[Any, Any]], wanted: Sequence[Any] = ()) -> None:
    """Calls the engine itself, since `torch.autograd` would turn function modes off in a custom backward."""
    if pairs := [(y, grad) for y, grad in pairs if y.requires_grad]:
        outputs, grads = zip(*pairs, strict=True)
        torch.autograd.graph._engine_run_backward(
            outputs, grads, False, False, tuple(wanted), allow_unreachable=True, accumulate_grad=True
        )


def output_name(number: int, count: int) -> str:
    return "the output" if count == 1 else f"output {number}"


class ProgramStatement(Statement):
    def __init__(self, declaration: Declaration, name: str) -> None:
        self._function, self._reference, self.names = (
            declaration.function,
            declaration.reference,
            declaration.names,
        )
        self.claim = claim = read_line(declaration, name)
        self.state, self._outputs = State((self._function, self._reference)), OutputOrder()
        self._grads: Sequence[Layout | None] = [None] * len(claim.inputs)
        self._output_grads = [layout and without_partials(layout) for layout in claim.outputs]
        if declaration.output_grads is not None:
            self._output_grads = [
                *layouts_in(declaration.output_grads, "output_grads", claim, len(claim.outputs))
            ]
        self.convention = FORWARD_ONLY
        if declaration.grads is not None:
            self._grads = layouts_in(declaration.grads, "grads", claim, len(claim.inputs))
            self.convention = f"the outputs' gradients arrive as {', '.join(map(str, self._output_grads))}"
        try:
            parameters = list(inspect.signature(self._function).parameters)
        except ValueError:
            parameters = []
        self._takes_mesh = "mesh" in parameters
        self._mesh_place = parameters.index("mesh") if self._takes_mesh else len(claim.args)
        own = [name for name in parameters if name != "mesh"]
        named = [
            *zip([*own, *map("x{}".format, range(len(claim.args)))], claim.args, strict=False),
            *claim.kwargs,
        ]
        self.input_names = tuple(name for name, value in named if isinstance(value, TensorArg))
        for name, x, layout in zip(self.input_names, claim.inputs, self._grads, strict=True):
            if layout is not None and "float" not in x.dtype:
                raise InputError(
                    f"{name} holds {x.dtype}, which has no gradient; write None for it in `grads`"
                )

    def whole(self, claim: Claim, inputs: Inputs) -> list[Value]:
        before: list[Any] = []

        def call(args: list[Any], kwargs: dict[str, Any]) -> Any:
            before.extend(contents(x) for x in tree_leaves((args, kwargs)) if torch.is_tensor(x))
            return self._reference(*args, **kwargs)

        values, ends = self._run(claim, inputs, call, self._outputs.of_reference)
        if (count := sum(value.name.removeprefix("the ").startswith("output") for value in values)) != len(
            claim.outputs
        ):
            raise InputError(
                f"the reference has {counted(count, 'output')}, and the line lists {len(claim.outputs)}"
            )
        return [*values, *(x for x, old in zip(ends, before, strict=True) if is_written(x.tensor, old))]

    def local(self, claim: Claim, inputs: Inputs, mesh: Callable[[], Any]) -> list[Value]:
        def call(args: list[Any], kwargs: dict[str, Any]) -> Any:
            if self._takes_mesh and self._mesh_place < len(args):
                args.insert(self._mesh_place, mesh())
            elif self._takes_mesh:
                kwargs["mesh"] = mesh()
            return self._function(*args, **kwargs)

        values, written = self._run(claim, inputs, call, self._outputs.of_ranks)
        return [*values, *written]

    def _run(
        self,
        claim: Claim,
        inputs: Inputs,
        call: Callable[[list[Any], dict[str, Any]], Any],
        flatten: Callable[[Any], list[Any]],
    ) -> tuple[list[Value], list[Value]]:
        """The outputs and gradients, and what became of the inputs."""
        leaves = [inputs.tensor(k).requires_grad_(layout is not None) for k, layout in enumerate(self._grads)]
        tensors = [x.clone() if x.requires_grad else x for x in leaves]  # which the code may write to
        result = call(*arguments(claim, tensors))
        outputs = [plain(y) for y in flatten(result)] if result is not None or any(claim.outputs) else [None]
        layouts = [*claim.outputs, *[None] * len(outputs)]
        values = [Value(output_name(k, len(claim.outputs)), y, layouts[k]) for k, y in enumerate(outputs)]
        if any(self._grads):
            given = enumerate(zip(outputs, self._output_grads, strict=False))
            floats = [
                (k, y, layout)
                for k, (y, layout) in given
                if y is not None and layout and y.is_floating_point()
            ]
            backward([(y, inputs.gradient(k, y, layout)) for k, y, layout in floats])
        for name, x, layout in zip(self.input_names, leaves, self._grads, strict=True):
            if layout is not None:
                values.append(
                    Value(
                        f"the gradient of {name}", torch.zeros_like(x) if x.grad is None else x.grad, layout
                    )
                )
        ends = zip(self.input_names, tensors, claim.inputs, strict=True)
        return values, [Value(f"the argument {name}", x, given.layout) for name, x, given in ends]


def contents(x: Any) -> Any:
    return x.memory.value if isinstance(x, StandIn) else x.detach().clone()


def is_written(x: Any, before: Any) -> bool:
    """The version counts neither a batch norm's statistics nor a write through `.data`."""
    is_same = x.memory.value is before if isinstance(x, StandIn) else torch.equal(x, before)
    return bool(x._version) or not is_same


def plain(output: Any) -> Any:
    """A device's own tensor, of a DTensor too."""
    if isinstance(output, torch.Tensor):
        return output.to_local() if hasattr(output, "to_local") else output
    return None if output is None else torch.full((), output)
