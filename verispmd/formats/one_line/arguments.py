"""Deals the items of a line out to an op's parameters."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from verispmd.core.errors import InputError, suggestion
from verispmd.formats.one_line import items as read
from verispmd.formats.one_line.items import Fields
from verispmd.formats.one_line.syntax import Item
from verispmd.semantics.op import Op
from verispmd.semantics.parameters import NO_DEFAULT, TENSOR_KINDS, Parameter

_LIST_KINDS = ("tensors", "indices")
_SYNONYMS = {"dim": "axis", "axis": "dim", "dims": "axis", "axes": "dim"}


class Dealt(NamedTuple):
    args: list[Any]
    kwargs: dict[str, Any]
    tensors: list[tuple[Parameter, Fields]]  # the very objects that stand among the arguments


def deal(op: Op, call: Sequence[Item], layouts: Sequence[Item], placed: bool = True) -> Dealt:
    """`layouts` come apart from the call, as in `mm[m,k][k,n]: S(1), S(0)`, and go to its tensors in turn.

    Unless `placed`, tensors have only shapes.
    """
    return _Dealer(op, call, layouts, placed).deal()


class _Dealer:
    def __init__(self, op: Op, call: Sequence[Item], layouts: Sequence[Item], placed: bool) -> None:
        self._op, self._placed = op, placed
        self._positional = [item for item in call if item.name is None]
        self._layouts = [item for item in layouts if item.name is None]
        self._named: dict[str, Item] = {}
        for item in (*call, *layouts):
            if item.name and self._named.setdefault(self._parameter_name(item.name), item) is not item:
                raise InputError(f"{op.name} got the argument {item.name!r} twice")
        self._tensors: list[tuple[Parameter, Fields]] = []

    def _parameter_name(self, name: str) -> str:
        names = [parameter.name for parameter in self._op.parameters]
        for spelling in (name, _SYNONYMS.get(name)):
            if spelling in names:
                return spelling
        raise InputError(f"{self._op.name} has no argument {name!r}{suggestion(name, names)}")

    def deal(self) -> Dealt:
        args: list[Any] = []
        kwargs: dict[str, Any] = {}
        for position, parameter in enumerate(self._op.parameters):
            value = self._argument(parameter)
            if value is NO_DEFAULT and parameter.default is NO_DEFAULT:
                value = self._implied(parameter)
            if value is NO_DEFAULT:
                continue
            if position == len(args) and not parameter.keyword_only:
                args.append(value)
            else:
                kwargs[parameter.name] = value
        if spare := self._positional + self._layouts:
            names = ", ".join(parameter.name for parameter in self._op.parameters)
            raise InputError(f"{self._op.name}({names}) has no place for {read.text_of(spare[0])!r}")
        return Dealt(args, kwargs, self._tensors)

    def _implied(self, parameter: Parameter) -> Any:
        if parameter.kind == "bool":
            return False
        if parameter.optional:
            return None
        is_tensor = parameter.kind in (*TENSOR_KINDS, *_LIST_KINDS, "operand")
        advice = "give its layout" if is_tensor else f"add {parameter.name}=..."
        raise InputError(f"{self._op.name} needs the argument {parameter.name!r}; {advice}")

    def _argument(self, parameter: Parameter) -> Any:
        """NO_DEFAULT if the line leaves it out."""
        queue = [self._named[parameter.name]] if parameter.name in self._named else self._positional
        if parameter.keyword_only and queue is self._positional:
            return NO_DEFAULT
        if parameter.kind in _LIST_KINDS:
            return self._tensor_list(parameter, queue)
        if not queue and self._layouts and parameter.kind not in TENSOR_KINDS:
            queue = self._layouts  # as in `softmax[a,b]: S(0), -1`
        item = queue[0] if queue else None
        if parameter.kind in TENSOR_KINDS and self._layouts and (item is None or _is_number(item)):
            return self._tensor(parameter, self._layouts.pop(0), complete=True)
        if item is None:
            return NO_DEFAULT
        placed = read.has_placement(item)
        maybe_tensor = placed or not _is_number(item) if parameter.kind == "operand" else placed
        if parameter.kind in TENSOR_KINDS or (parameter.kind in ("operand", "any") and maybe_tensor):
            return self._tensor(parameter, queue.pop(0), complete=queue is self._layouts)
        if placed and item.name is None:
            return NO_DEFAULT
        return read.plain_value(queue.pop(0))

    def _tensor_list(self, parameter: Parameter, queue: list[Item]) -> Any:
        """In square brackets, or else all the tensors that follow."""
        source = queue if queue and not _is_number(queue[0]) else self._layouts
        group = read.lone_group(source[0]) if source else None
        if group and group.bracket == "[" and not any(map(_is_number, group.items)):
            members = list(group.items)
            source.pop(0)
        else:
            members = []
            while source and not _is_number(source[0]):
                members.append(source.pop(0))
        return [self._tensor(parameter, item, source is self._layouts) for item in members] or NO_DEFAULT

    def _tensor(self, parameter: Parameter, item: Item, complete: bool) -> Fields | None:
        if read.is_absent(item):
            return None
        apart = bool(self._layouts) and not complete
        fields = read.tensor_fields(item, lone_list_is_shape=apart or not self._placed)
        if apart and not _has_layout(fields):
            fields |= read.tensor_fields(self._layouts.pop(0))
        if self._placed and not _has_layout(fields):
            raise InputError(f"the tensor {parameter.name!r} has no layout; write it as in [a,b] S(0)")
        self._tensors.append((parameter, fields))
        return fields


def _has_layout(fields: Fields) -> bool:
    return "placements" in fields or "dims_mapping" in fields


def _is_number(item: Item) -> bool:
    """Or a name: anything that cannot be a tensor, present or absent."""
    single = len(item.atoms) == 1 and read.lone_group(item) is None
    return single and not read.has_placement(item) and not read.is_absent(item)
