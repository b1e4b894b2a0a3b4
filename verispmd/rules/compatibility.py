"""A rule stated as Paddle's `DistributedOperatorImpl` states it: by the dims mappings that it accepts."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import SimpleNamespace
from typing import Any, NoReturn

from verispmd.core.claim import Split, leaves
from verispmd.core.errors import IllFormed, InputError, Unsupported
from verispmd.core.layout import Layout
from verispmd.rules.rule import Answer, Rule, TensorSpec, location_of, made_of, op_name, register
from verispmd.semantics.lookup import find_op
from verispmd.semantics.op import written
from verispmd.symbolic.own_code import mentions

_TESTS = ("is_input_compatible", "is_output_compatible", "is_auto_compatible")
_MAX_UPDATES = 32


class _StandIn(SimpleNamespace):
    """What it lacks is no fault of the class that asks for it."""

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("__"):
            raise AttributeError(name)
        raise Unsupported(f"the stand-in for a dist_op has no {name!r}")


class _Entries(dict[str, Any]):
    def __missing__(self, name: str) -> NoReturn:
        raise Unsupported(f"it asks for {name!r}, and the rule names only {', '.join(self) or 'nothing'}")


class _Operator:
    """One call in the form of Paddle's `DistributedOperator`. A variable is named after its slot."""

    def __init__(self, inputs: Mapping[str, Any], outputs: Mapping[str, Any], attrs: Mapping[str, Any]):
        self._specs = _Entries()
        self._changed: dict[str, list[int]] = {}
        self._lent: dict[str, list[int]] = {}
        self._edits_in_place = False
        self._inputs, self._outputs = self._variables(inputs, ""), self._variables(outputs, "out:")
        mesh = next(iter(self._specs.values())).mesh
        desc = _StandIn(
            input=self._inputs.__getitem__,
            output=self._outputs.__getitem__,
            attr=_Entries(attrs).__getitem__,
            has_attr=attrs.__contains__,
            input_names=lambda: list(self._inputs),
            output_names=lambda: list(self._outputs),
            input_arg_names=lambda: list(leaves([*self._inputs.values()])),
            output_arg_names=lambda: list(leaves([*self._outputs.values()])),
        )
        dist_attr = _StandIn(
            get_input_dims_mapping=self._lent_mapping,
            get_output_dims_mapping=self._lent_mapping,
            set_input_dims_mapping=self._changed.__setitem__,
            set_output_dims_mapping=self._changed.__setitem__,
            process_mesh=_StandIn(shape=list(mesh), ndim=len(mesh)),
        )
        self.dist_op = _StandIn(
            serial_op=_StandIn(desc=desc, **vars(desc)),
            dist_attr=dist_attr,
            get_serial_input=self._specs.__getitem__,
            get_serial_output=self._specs.__getitem__,
        )

    def _variables(self, slots: Mapping[str, Any], prefix: str) -> _Entries:
        names = _Entries()
        for slot, value in slots.items():
            specs = {f"{prefix}{slot}.{k}": x for k, x in enumerate(leaves(value)) if x is not None}
            self._specs.update(specs)
            names[slot] = list(specs)
        return names

    def _mapping(self, name: str) -> list[int]:
        """A copy, as Paddle gives."""
        return list(self._changed[name] if name in self._changed else self._specs[name].dims_mapping)

    def _lent_mapping(self, name: str) -> list[int]:
        return (
            self._lent.setdefault(name, self._mapping(name)) if self._edits_in_place else self._mapping(name)
        )

    def update(self, method: Callable[[Any], Any]) -> bool:
        """Older Paddle gave its own lists, and a class that calls no setter is written for that."""
        function, before = getattr(method, "__func__", method), dict(self._changed)
        self._edits_in_place = not any(mentions(function, f"set_{x}put_dims_mapping") for x in ("in", "out"))
        changed = bool(method(self.dist_op))
        if self._changed == before:  # or a helper has called a setter
            self._changed |= self._lent
        self._lent, self._edits_in_place = {}, False
        return changed

    def layouts(self) -> Answer:
        inputs, outputs = (leaves([*slots.values()]) for slots in (self._inputs, self._outputs))
        return (
            [Layout(dims_mapping=self._mapping(name)) for name in inputs],
            [Layout(dims_mapping=self._mapping(name)) for name in outputs],
        )

    def check(self, start: Answer) -> None:
        """Raises `IllFormed`."""
        for name, spec in self._specs.items():
            try:
                Layout(dims_mapping=self._mapping(name)).resolve(spec.ndim, len(spec.mesh))
            except IllFormed as error:
                before, after = (" and ".join(map(str, leaves(x))) for x in (start, self.layouts()))
                raise IllFormed(f"it turns {before} into {after}, which is ill-formed: {error}") from None


@dataclass(frozen=True)
class _Adapter:
    op: str
    impl: Any
    inputs: Sequence[str]
    outputs: Sequence[str]
    attrs: Mapping[str, str] = field(default_factory=dict)

    def _operator(self, args: Sequence[Any], kwargs: dict[str, Any], outputs: Sequence[Any]) -> _Operator:
        parameters = find_op(self.op).parameters
        values = {p.name: p.default for p in parameters}
        values |= dict(zip(values, args, strict=False)) | kwargs
        holders = [p.name for p in parameters if p.kind in ("tensor", "index", "mask", "tensors", "operand")]
        if len(holders) != len(self.inputs):
            raise Unsupported(f"`inputs` must name a slot for each of {', '.join(holders)}")
        tensors = [values.pop(name) for name in holders]
        if not all(isinstance(x, TensorSpec | list | None) for x in tensors):
            raise Unsupported("a slot cannot hold a number")
        results = [list(outputs)] if len(self.outputs) == 1 else outputs
        if len(results) != len(self.outputs):
            raise Unsupported(f"`outputs` must name a slot for each of the op's {len(outputs)} outputs")
        attrs = values | {theirs: values[ours] for theirs, ours in self.attrs.items() if ours in values}
        return _Operator(
            dict(zip(self.inputs, tensors, strict=True)), dict(zip(self.outputs, results, strict=True)), attrs
        )

    def _passes(self, operator: _Operator, tests: Sequence[str]) -> bool:
        """A failed assertion or index means that it does not accept. Other errors are the class's."""
        try:
            return all(getattr(self.impl, test)(operator.dist_op) for test in tests)
        except (AssertionError, LookupError, ValueError):
            return False

    def accepted(self, *args: Any, outputs: Sequence[TensorSpec | None], **kwargs: Any) -> list[Answer]:
        operator = self._operator(args, kwargs, outputs)
        return [operator.layouts()] if self._passes(operator, _TESTS) else []

    def settled(self, *args: Any, outputs: Sequence[TensorSpec | None], **kwargs: Any) -> Answer:
        """The mappings at which `update_dims_mapping` stops, from those that each side accepts alone."""
        operator = self._operator(args, kwargs, outputs)
        self._settle(operator)
        return operator.layouts()

    def _settle(self, operator: _Operator) -> bool:
        start = operator.layouts()
        if not self._passes(operator, _TESTS[:2]):
            return False
        if all(operator.update(self.impl.update_dims_mapping) for _ in range(_MAX_UPDATES)):
            raise RuntimeError(f"update_dims_mapping still reports a change after {_MAX_UPDATES} rounds")
        operator.check(start)
        return True

    def settles(self, *args: Any, outputs: Sequence[TensorSpec | None], **kwargs: Any) -> list[Answer]:
        """It claims nothing of values, so it answers with replicas wherever the class accepts."""
        operator = self._operator(args, kwargs, outputs)
        if not self._settle(operator):
            return []
        inputs, results = (
            [Layout(dims_mapping=[-1] * len(x.dims_mapping or ())) for x in side if x is not None]
            for side in operator.layouts()
        )
        return [(inputs, results)]


def compatibility_rule(
    op: str,
    *,
    inputs: Sequence[str] = ("X",),
    outputs: Sequence[str] = ("Out",),
    attrs: Mapping[str, str] | None = None,
    split: Split = "any",
    calls: Sequence[str] = (),
) -> Callable[[Any], Any]:
    """Makes rules of a class in the style of Paddle's `DistributedOperatorImpl`, or of an instance of one.

    One says that whatever its three `is_..._compatible` methods accept together is right, and another that
    its `update_dims_mapping`, if it has one, reaches a well-formed fixed point. `inputs` and `outputs` name
    Paddle's slots in the order of the op's tensors. `attrs` maps an attribute to the op's name for it.
    """
    name = op_name(op)

    def define(given: Any) -> Any:
        kind = given if isinstance(given, type) else type(given)
        impl = kind(*[kind.__name__][: len(inspect.signature(kind).parameters)]) if given is kind else given
        if missing := [test for test in _TESTS if not hasattr(impl, test)]:
            raise InputError(f"{kind.__name__} has no method {missing[0]}")
        adapter = _Adapter(name, impl, inputs, outputs, attrs or {})

        def add(title: str, method: str, accepted: Callable[..., list[Answer]], promise: str) -> None:
            place = location_of(getattr(kind, method))
            stated = Rule(
                title, name, adapter.settled, split, reverse=True, location=place, calls=written(calls)
            )
            made_of.setdefault(kind, []).append(register(replace(stated, accepted=accepted, promise=promise)))

        add(kind.__name__, _TESTS[2], adapter.accepted, Rule.promise)
        if hasattr(impl, update := "update_dims_mapping"):
            add(f"{kind.__name__}.{update}", update, adapter.settles, "reaches a well-formed fixed point")
        return given

    return define
