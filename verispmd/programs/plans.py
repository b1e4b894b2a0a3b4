"""A module under a parallel plan, as a statement whose inputs include every parameter and buffer."""

from __future__ import annotations

import copy
import fnmatch
import gc
import itertools
import math
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from types import FunctionType
from typing import Any

import torch
from torch import nn
from torch.distributed.tensor import DTensor, Replicate
from torch.nn.modules.module import register_module_parameter_registration_hook
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves
from torch.utils.weak import WeakIdKeyDictionary

from verispmd.core.claim import Claim, TensorArg
from verispmd.core.errors import InputError, Unsupported, counted
from verispmd.core.layout import Layout, replicated
from verispmd.core.placement import parse_placement
from verispmd.programs.declaration import Declaration
from verispmd.programs.outputs import OutputOrder
from verispmd.programs.parameters import copied, hooks_of, like
from verispmd.programs.shrinking import narrowed_size, shrink_module
from verispmd.programs.state import State
from verispmd.programs.statement import (
    FORWARD_ONLY,
    Inputs,
    Statement,
    Value,
    arguments,
    backward,
    layouts_in,
    output_name,
    read_line,
    without_partials,
)
from verispmd.programs.world import Team, is_distributed, this_device
from verispmd.semantics.tracing.tensors import dtype_name

_MOST_ENTRIES_BUILT = 1 << 20
_MOST_PARAMETERS_RUN, _MOST_PARAMETERS_SHRUNK = 3_000_000, 1_000_000_000
_FACTORIES = (torch.empty, torch.zeros, torch.ones, torch.randn, torch.rand)
_WRAPPERS = ("_checkpoint_wrapped_module.", "_orig_mod.")


class _NoLargeTensors(TorchFunctionMode):  # type: ignore[misc]
    def __torch_function__(self, func: Any, _types: Any, args: Any = (), kwargs: Any = None) -> Any:
        if func in _FACTORIES and math.prod(tree_leaves(list(map(_listed, args)))) > _MOST_ENTRIES_BUILT:
            kwargs = (kwargs or {}) | {"device": "meta"}
        return func(*args, **kwargs or {})


def _listed(size: Any) -> Any:
    return list(size) if isinstance(size, tuple) else size


def _built(build: Callable[[], Any]) -> Any:
    """With its parameters on the meta device. Small buffers keep their values, on which real runs depend."""

    moved = WeakIdKeyDictionary()  # a parameter that is registered twice stays one

    def to_meta(_module: Any, _name: str, parameter: Any) -> Any:
        if parameter.is_meta or type(parameter) is not nn.Parameter:
            return None
        if parameter not in moved:
            moved[parameter] = like(parameter, parameter.to("meta"))
            moved[parameter].__dict__ = vars(parameter)  # the code may go on to tag the one that it made
        return moved[parameter]

    try:
        with register_module_parameter_registration_hook(to_meta), _NoLargeTensors():
            module = build()
    except Exception as error:
        raise InputError(f"building the module raised {type(error).__name__}: {error}") from None
    if not isinstance(module, nn.Module):
        raise InputError(
            f"the first argument of a plan must build an nn.Module, not a {type(module).__name__}"
        )
    return module


class PlanStatement(Statement):
    is_model, floats = True, torch.float64
    uncompared: set[str]

    def __init__(self, declaration: Declaration, name: str) -> None:
        self._plan, self._backward, self.names = declaration.function, declaration.backward, declaration.names
        self._line = line = read_line(declaration, name)
        globs = declaration.grads or {}
        if not isinstance(globs, Mapping):
            raise InputError('`grads` of a plan maps globs to layouts, as in {"*.norm.weight": "P(sum)"}')
        self._globs = {glob: layouts_in(text, f"grads[{glob!r}]", line, 1)[0] for glob, text in globs.items()}
        self._outputs, self.uncompared = OutputOrder(), set()
        self._adopt(_built(declaration.reference))
        _check_copyable(self._module)
        self.is_modest = sum(x.numel() for x in self._module.parameters()) <= _MOST_PARAMETERS_SHRUNK
        kinds = list(dict.fromkeys(map(type, self._module.modules())))
        homes = [vars(sys.modules[kind.__module__]) for kind in kinds if kind.__module__ in sys.modules]
        self.state = State((self._plan, *kinds), (*kinds, *homes))
        every = [name for name, _ in self._module.named_parameters(remove_duplicate=False)]
        for glob in (glob for glob in self._globs if not fnmatch.filter(every, glob)):
            raise InputError(f"the glob {glob!r} of `grads` matches no parameter")
        self.convention = "every parameter's gradient is compared" if self._backward else FORWARD_ONLY

    def _adopt(self, module: Any) -> None:
        self._module, self._state = module, [*module.named_parameters(), *module.named_buffers()]
        whole = replicated(len(self._line.mesh))
        state = [(name, TensorArg(tuple(x.shape), whole, dtype_name(x.dtype))) for name, x in self._state]
        self.claim = replace(self._line, kwargs=(*self._line.kwargs, *state))
        own = [f"input {k}" for k in range(len(self._line.inputs))]
        self.input_names = (*own, *(name for name, _ in self._state))

    def shown(self, claim: Claim) -> Claim:
        return replace(claim, kwargs=claim.kwargs[: len(self._line.kwargs)])

    def present_value(self, number: int) -> Any:
        x = self._state[number - len(self._line.inputs)][1] if number >= len(self._line.inputs) else None
        if x is None or isinstance(x, nn.Parameter) or x.is_meta:
            return None
        return (x.double() if x.is_floating_point() else x).numpy()

    def is_small(self, entries: int) -> bool:
        count = sum(x.numel() for _, x in self._state)
        tokens = sum(math.prod(n if isinstance(n, int) else 2 for n in x.shape) for x in self._line.inputs)
        return count <= _MOST_PARAMETERS_RUN and count * tokens <= 1000 * _MOST_PARAMETERS_RUN

    def small(self, entries: int) -> Iterator[Statement]:
        if self.is_small(entries):
            yield self
            return
        for divisor in (128, 64, 32, 16, 8, 4, 2):
            if (small := self.shrunk(divisor)) and sum(
                x.numel() for _, x in small._state
            ) <= 8 * _MOST_PARAMETERS_RUN:
                yield small

    def shrunk(self, divisor: int) -> PlanStatement | None:
        """The same module with its widths divided, and its inputs short."""
        if divisor == 1:
            return self
        devices = math.prod(n if isinstance(n, int) else 2 for n in self._line.mesh)
        small, module = (
            copy.copy(self),
            copied(self._module, {id(x): like(x, x.data) for x in self._module.parameters()}),
        )
        if not shrink_module(module, divisor, devices):
            return None
        widths = {n for _, x in self._state for n in x.shape}

        def short(size: Any) -> Any:
            if not isinstance(size, int) or size <= 2 * devices:
                return size
            return narrowed_size(size, divisor, devices) if size in widths else 2 * devices

        def shortened(x: Any) -> Any:
            if not isinstance(x, TensorArg):
                return x
            is_tokens = "int" in x.dtype
            shape = tuple(
                min(n, devices) if isinstance(n, int) and (is_tokens or k < len(x.shape) - 1) else short(n)
                for k, n in enumerate(x.shape)
            )
            return replace(x, shape=shape, range=x.range and (x.range[0], short(x.range[1])))

        small._line = self._line.map_values(shortened)
        small.divisor, small.shrinking = divisor, f"the same module with its widths divided by {divisor}"
        small._adopt(module)
        return small

    def _instance(self, inputs: Inputs) -> Any:
        """A copy of the module that holds the given tensors."""
        held = {}
        for number, (_, x) in enumerate(self._state, len(self._line.inputs)):
            tensor = inputs.tensor(number)
            held[id(x)] = like(x, tensor, self._backward) if isinstance(x, nn.Parameter) else tensor
        with torch._C.DisableTorchFunction(), torch._C._DisableTorchDispatch():
            return copied(self._module, held)

    def whole(self, claim: Claim, inputs: Inputs) -> list[Value]:
        return self._run(self._instance(inputs), claim, inputs, self._outputs.of_reference)

    def local(self, claim: Claim, inputs: Inputs, mesh: Callable[[], Any]) -> list[Value]:
        module = self._instance(inputs)
        parallel = self._plan(module, mesh())
        module = parallel if isinstance(parallel, nn.Module) else module
        for kind in {type(part).__name__ for part in module.modules()}:
            if kind.startswith(("FSDP", "FullySharded", "DistributedDataParallel", "DDP")):
                raise Unsupported("FSDP and DDP have no semantics")
        if is_distributed():
            _name_modules(module, this_device().modules)
        before = _attributes(module)
        values = self._run(module, claim, inputs, self._outputs.of_ranks)
        for name, x in _attributes(module).items():
            if name not in before or x is not before[name]:
                self.state.changed = self.state.changed or name
        return values

    def _run(
        self, module: Any, claim: Claim, inputs: Inputs, flatten: Callable[[Any], list[Any]]
    ) -> list[Value]:
        args, kwargs = arguments(self.shown(claim), [inputs.tensor(k) for k in range(len(self._line.inputs))])
        returned = [y for y in flatten(module(*args, **kwargs)) if y is not None]
        outputs = list(filter(torch.is_tensor, returned))
        for y in itertools.filterfalse(torch.is_tensor, returned):
            self.uncompared.add("int" if isinstance(y, torch.SymInt) else type(y).__name__)
        if not outputs or len(claim.outputs) not in (1, len(outputs)):
            raise InputError(
                f"the module has {counted(len(outputs), 'output')}, and the line lists {len(claim.outputs)}"
            )
        pairs = enumerate(zip(outputs, itertools.cycle(claim.outputs)))
        values = [self._value(output_name(k, len(outputs)), y, layout) for k, (y, layout) in pairs]
        if not self._backward:
            return values
        floats = [
            (k, y, layout) for k, (_, y, layout, _) in enumerate(values) if layout and y.is_floating_point()
        ]
        backward([(y, inputs.gradient(k, y, without_partials(layout))) for k, y, layout in floats])
        parameters = {_unwrapped(name): x for name, x in module.named_parameters(remove_duplicate=False)}
        for name, x in self._module.named_parameters(remove_duplicate=False):
            if name not in parameters:
                raise Unsupported(f"the plan leaves no parameter named {name}")
            if x.is_floating_point():  # a frozen one must stay without a gradient
                given = (layout for glob, layout in self._globs.items() if fnmatch.fnmatchcase(name, glob))
                grad = (
                    torch.zeros_like(parameters[name])
                    if parameters[name].grad is None
                    else parameters[name].grad
                )
                values.append(
                    self._value(f"the gradient of {name}", grad, next(given, replicated(len(claim.mesh))))
                )
        return values

    def _value(self, name: str, tensor: Any, layout: Layout | None) -> Value:
        """A DTensor says its own layout along the axes of its mesh."""
        if not isinstance(tensor, DTensor) or layout is None:
            return Value(name, tensor, layout)
        mesh, names = tensor.device_mesh, self.names or ()
        placements = list(layout.resolve(tensor.dim(), len(self._line.mesh)).placements)
        axes = []
        if mesh.mesh_dim_names and set(mesh.mesh_dim_names) <= set(names):
            axes = list(map(names.index, mesh.mesh_dim_names))
        elif mesh.shape == mesh._get_root_mesh().shape and mesh.ndim == len(placements):
            axes = list(range(mesh.ndim))
        if not axes or (is_distributed() and not _runs_along(mesh, axes)):
            raise Unsupported(f"{name} lies on a mesh that is no part of the one that the plan was given")
        outer = Layout(placements=["R" if axis in axes else x for axis, x in enumerate(placements)])
        for axis, placement in zip(axes, tensor.placements, strict=True):
            placements[axis] = _placement(placement)
        return Value(name, _local(tensor), Layout(placements=placements), (tuple(tensor.shape), outer))

    def outline(self, layouts: Mapping[str, Layout], faulty: str | None) -> dict[str, Any]:
        """The module tree. Of a run of like blocks it has the first, and the one with the fault."""
        rows = []
        for name, module in self._module.named_modules():
            numbered = [
                name.split(".")[: k + 1]
                for k, part in enumerate(name.split("."))
                if part.isdecimal() and part != "0"
            ]
            if all(f"{faulty}.".startswith(".".join(parts) + ".") for parts in numbered):
                own = {
                    k: f"the gradient of {name}{'.' * bool(name)}{k}"
                    for k, _ in module.named_parameters(recurse=False)
                }
                gradients = {k: str(layouts[full]) for k, full in own.items() if full in layouts}
                rows.append(
                    {
                        "name": name,
                        "class": type(module).__name__,
                        "gradients": gradients,
                        "fault": name == faulty,
                    }
                )
        return {"modules": rows}


def _attributes(model: Any) -> dict[str, Any]:
    parts = ((name, vars(module)) for name, module in model.named_modules(prefix="model"))
    return {f"{name}.{key}": x for name, held in parts for key, x in held.items()}


def _runs_along(mesh: Any, axes: list[int]) -> bool:
    """A plan may make a mesh of its own, with the same names and another order of ranks."""
    return all(mesh.size(k) == 1 or mesh.get_group(k).team == Team((axis,)) for k, axis in enumerate(axes))


def _check_copyable(model: Any) -> None:
    """A copy's closures still refer to the original, which a plan never changes."""
    for name, x in model.named_parameters():
        if type(x) is not nn.Parameter:
            raise Unsupported(f"{name} is a {type(x).__name__}, and only a plain Parameter can be traced")
    parts = {id(x) for x in (*model.modules(), *model.parameters(), *model.buffers())}
    for name, module in model.named_modules():
        on_parameters = [(vars(x), *hooks_of(x)) for x in module.parameters(recurse=False)]
        for x in tree_leaves((vars(module), on_parameters)):
            if isinstance(x, FunctionType) and parts & {*map(id, gc.get_referents(*x.__closure__ or ()))}:
                raise Unsupported(
                    f"{x.__name__} in {name or 'the module'} is a closure, and cannot be copied"
                )


def _local(tensor: Any) -> Any:
    """Where an output is partial, its gradient arrives replicated."""
    return tensor.to_local(grad_placements=[Replicate() if p.is_partial() else p for p in tensor.placements])


def _placement(placement: Any) -> Any:
    if type(placement).__name__ not in ("Replicate", "Shard", "Partial", "_StridedShard"):
        raise Unsupported(f"the placement {placement} has no semantics")
    return parse_placement(repr(placement))


def _unwrapped(name: str) -> str:
    for wrapper in _WRAPPERS:
        name = name.replace(wrapper, "")
    return name


def _name_modules(model: Any, running: list[str]) -> None:
    for name, module in model.named_modules():
        if name:
            module.register_forward_pre_hook(lambda *_, name=name: running.append(name), prepend=True)
            module.register_forward_hook(lambda *_: running.__delitem__(-1), always_call=True)
