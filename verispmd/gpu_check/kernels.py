"""Finds the real function behind a claim's op, and calls it."""

from __future__ import annotations

import contextlib
import functools
import inspect
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import Any

import torch

from verispmd.core.claim import Claim, TensorArg, leaves, map_leaves
from verispmd.core.dtypes import COMPLEX, KINDS, parse_dtype
from verispmd.core.errors import InputError, Rejected, Unsupported
from verispmd.core.layout import UNPLACED
from verispmd.gpu_check import preconditions
from verispmd.gpu_check.observation import CannotRun
from verispmd.semantics.call import Call, bind_claim
from verispmd.semantics.kernels.unchecked import trusts_shapes
from verispmd.semantics.op import Op, Shapes, placeholders, with_tensors
from verispmd.semantics.registry import is_built_in
from verispmd.semantics.tracing import aten
from verispmd.semantics.writes import Writes, completed, writes_of
from verispmd.symbolic.paths import Unfollowable

Function = Callable[..., Any]
Outputs = list[Any]  # tensors, with None for an absent output
_MIX = 0.375
_reckless = ContextVar("reckless", default=False)


@dataclass(frozen=True)
class Kernel:
    op: Op  # for its name and `shape_of` alone
    function: Function
    names: tuple[str, ...]  # of the positional parameters, as `op` knows them
    schema: Any = field(default=None, compare=False)  # if the function is an op of torch's dispatcher
    written: tuple[int, ...] = ()  # the inputs that it overwrites and does not return
    # A custom op's own kernel, where `function` is its reference. It may lack float64, or the CPU.
    native: Any = None
    as_written: bool = False  # it rejects float64, so the claim's own dtypes are the most exact that it has

    @property
    def is_aten(self) -> bool:
        return self.schema is not None and self.schema.name.startswith("aten::")

    def host_only_outputs(self, claim: Claim) -> tuple[int, ...]:
        return preconditions.host_only_outputs(self.op.name, self.named(claim.args, claim.kwargs))

    def named(self, args: Sequence[Any], kwargs: Any) -> dict[str, Any]:
        """The arguments under the names that the kernel's own documentation uses."""
        names = [argument.name for argument in self.schema.arguments] if self.schema else self.names
        return dict(zip(names, args, strict=False)) | dict(kwargs)


def find_kernel(claim: Claim, function: Function | None = None) -> tuple[Kernel, Claim]:
    """The kernel, and the claim with its arguments as the op reads them. Raises `CannotRun`."""
    try:
        op, claim = bind_claim(claim)
    except (InputError, Unsupported) as error:
        if function is None:
            raise CannotRun(str(error)) from None
        return Kernel(Op(claim.op, function), function, tuple(map(str, range(len(claim.args))))), claim
    function = function or op.kernel
    if function is None and op.name in aten.all_names():
        function = aten.find_overload(op.name)
    if function is None:
        raise CannotRun(f"{op.name} names no torch kernel")
    names = tuple(parameter.name for parameter in op.parameters)
    kernel = Kernel(op, function, names, _schema_of(function), native=_native(op, function))
    try:
        writes = _writes(kernel, claim)
        return replace(kernel, written=writes.inputs), completed(claim, writes)
    except InputError as error:
        raise CannotRun(str(error)) from None


def _native(op: Op, function: Function) -> Any:
    if is_built_in(op.name) or "." not in op.name or not inspect.isfunction(function):
        return None
    from verispmd.semantics.tracing.schemas import overload_of

    return overload_of(op.name)


def _writes(kernel: Kernel, claim: Claim) -> Writes:
    """A schema tells of most. Python code has none, and that of batch normalisation keeps silent."""
    name, schema = kernel.op.name, kernel.schema
    if "batch_norm" in name or not (is_built_in(name) and (schema is None or not schema.is_mutable)):
        with contextlib.suppress(Unsupported, Unfollowable):
            return writes_of(Call(kernel.op, claim))
    if schema is None or not schema.is_mutable:
        return Writes()
    returned = [x.alias_info.before_set for x in schema.returns if x.alias_info]
    aliases = {a.name: a.alias_info for a in schema.arguments if a.alias_info and a.alias_info.is_write}
    arguments = kernel.named(claim.args, claim.kwargs).items()
    owners = [name for name, value in arguments for x in leaves(value) if isinstance(x, TensorArg)]
    hidden = (k for k, x in enumerate(owners) if x in aliases and aliases[x].before_set not in returned)
    return Writes(tuple(hidden), len(schema.returns))


@contextlib.contextmanager
def reckless() -> Iterator[None]:
    """Runs kernels also on shapes that they cannot take and do not check. Only a child process may."""
    token = _reckless.set(True)
    try:
        yield
    finally:
        _reckless.reset(token)


def _schema_of(function: Function) -> Any:
    """None unless it is an op of torch's dispatcher. A `custom_op` keeps its own schema as text."""
    overload = getattr(function, "_opoverload", function)
    return getattr(
        overload.default if isinstance(overload, torch._ops.OpOverloadPacket) else overload, "_schema", None
    )


@functools.cache
def torch_dtype(written: str, floats: str, reference: bool = False) -> Any:
    """`floats` stands in for float32. In a reference run it does so for every float type."""
    if written in COMPLEX:
        return torch.complex128
    replaced = written == "float32" or (reference and KINDS[written] == "float")
    return getattr(torch, floats if replaced else written)


def _torch_constant(text: str, floats: str, reference: bool = False) -> Any:
    with contextlib.suppress(InputError):
        return torch_dtype(parse_dtype(text), floats, reference)
    constant = vars(torch).get(text.removeprefix("torch."))
    return constant if isinstance(constant, torch.dtype | torch.layout | torch.memory_format) else text


class Caller:
    """A kernel with all of a concrete claim's arguments but the tensors."""

    def __init__(self, kernel: Kernel, claim: Claim, device: Any, floats: str, reference: bool) -> None:
        self._function = kernel.function if reference or kernel.native is None else kernel.native
        floats, reference = ("float32", False) if kernel.as_written else (floats, reference)
        self._kernel, self._device, self._floats, self._reference = kernel, device, floats, reference
        self._keywords = [name for name, _ in claim.kwargs]
        self._values = [*claim.args, *(value for _, value in claim.kwargs)]
        if _creates_tensors(kernel.function) and "device" not in self._keywords:
            self._keywords.append("device")
            self._values.append(None)
        self._names = [*kernel.names[: len(claim.args)], *self._keywords]
        self._tensor_places = []
        for place, (name, value) in enumerate(zip(self._names, self._values, strict=True)):
            if name == "device" and kernel.schema:
                self._values[place] = device
            elif isinstance(value, str) and (kernel.schema or self._is_dtype(name)):
                self._values[place] = _torch_constant(value, floats, reference)
            elif any(isinstance(leaf, TensorArg) for leaf in leaves(value)):
                self._tensor_places.append(place)
        self._complex = {k for k, x in enumerate(claim.inputs) if x.dtype in COMPLEX}
        self._positional = len(claim.args)
        self._left_out = () if device.type == "cpu" else kernel.host_only_outputs(claim)
        self._localizes = claim.localize and bool(kernel.op.shape_of)
        self._trusts_shapes = trusts_shapes(kernel.op.name) and not _reckless.get()
        self._trusts_indices = device.type == "cpu" and preconditions.trusts_indices(kernel.op.name)

    def _is_dtype(self, name: str) -> bool:
        with contextlib.suppress(InputError, ValueError):
            return any(p.name == name and p.kind == "dtype" for p in self._kernel.op.parameters)
        return False

    def dtype_of(self, tensor: TensorArg) -> Any:
        return torch_dtype(
            "float64" if tensor.dtype in COMPLEX else tensor.dtype, self._floats, self._reference
        )

    def __call__(self, tensors: Sequence[Any], local_shapes: Shapes | None = None) -> Outputs:
        """With `local_shapes`, which its outputs should have, this is the call that one device makes."""
        tensors = [x.to(torch.complex128) if k in self._complex else x for k, x in enumerate(tensors)]
        remaining, values = iter(tensors), self._values.copy()
        for place in self._tensor_places:
            values[place] = (
                _filled(values[place], remaining) if type(values[place]) is tuple else next(remaining)
            )
        if local_shapes is not None and (self._localizes or self._trusts_shapes):
            values = self._local(dict(zip(self._names, values, strict=True)), local_shapes)
        args = values[: self._positional]
        kwargs = dict(zip(self._keywords, values[self._positional :], strict=True)) if self._keywords else {}
        if self._trusts_indices:
            self._check_indices(self._kernel.named(args, kwargs))
        result = self._function(*args, **kwargs)
        if self._kernel.written:
            result = [[] if result is None else result, [tensors[k] for k in self._kernel.written]]
        if (
            isinstance(result, torch.Tensor)
            and result.layout == torch.strided
            and result.itemsize > 1
            and not result.is_complex()
        ):
            return [result]
        return [None if k in self._left_out else self._dense(x) for k, x in enumerate(leaves(result))]

    def _dense(self, output: Any) -> Any:
        """Some ops return a sparse tensor, a Python number, or float8, on which torch cannot compute.

        Of a complex number, its real and imaginary parts are mixed so that a fault in either shows.
        """
        if isinstance(output, torch.Tensor):
            output = output.real + output.imag * _MIX if output.is_complex() else output
            output = output.float() if output.is_floating_point() and output.itemsize == 1 else output
            return output if output.layout == torch.strided else output.to_dense()
        return None if output is None else torch.as_tensor(output, device=self._device)

    def _local(self, arguments: dict[str, Any], shapes: Shapes) -> list[Any]:
        op = self._kernel.op
        arguments = op.localized(arguments, shapes) if self._localizes else arguments
        if self._trusts_shapes and (
            problem := _shape_problem(op, map_leaves([*arguments.items()], _described))
        ):
            raise ValueError(f"{problem}; the kernel does not check this, and was not run")
        return list(arguments.values())

    def _check_indices(self, arguments: dict[str, Any]) -> None:
        limit = preconditions.index_limit(self._kernel.op.name, arguments)
        if ((arguments["indices"] < 0) | (arguments["indices"] >= limit)).any():
            raise IndexError(f"an index lies outside [0, {limit}), where the kernel's behaviour is undefined")


def _described(value: Any) -> Any:
    if isinstance(value, torch.Tensor):
        return TensorArg(tuple(value.shape), UNPLACED, _described(value.dtype))
    return str(value).removeprefix("torch.") if isinstance(value, torch.dtype) else value


@functools.lru_cache(maxsize=256)
def _shape_problem(op: Op, arguments: tuple[tuple[str, Any], ...]) -> str | None:
    """The one use of an op's definition here: it may forbid a call, but never vouches for a result."""
    tensors = placeholders([x for x in leaves(arguments) if isinstance(x, TensorArg)])
    try:
        op.trace(with_tensors(dict(arguments), tensors))
    except (Rejected, Unsupported) as error:
        return str(error) if isinstance(error, Rejected) else None
    return None


def _filled(value: Any, tensors: Iterator[Any]) -> Any:
    if isinstance(value, tuple):
        return [_filled(item, tensors) for item in value]
    return next(tensors) if isinstance(value, TensorArg) else value


@functools.lru_cache(maxsize=4096)
def _creates_tensors(function: Function) -> bool:
    schema = _schema_of(function)
    return schema is not None and any(a.name == "device" and a.kwarg_only for a in schema.arguments)
