"""A rule stated as a table of one-axis strategies, as DTensor's are."""

from __future__ import annotations

import functools
import inspect
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeAlias, overload

from verispmd.core.claim import Split, leaves, map_leaves
from verispmd.core.errors import IllFormed, InputError, counted
from verispmd.core.layout import Layout
from verispmd.core.placement import REPLICATE, parse_placement
from verispmd.core.result import Location
from verispmd.rules.resolution.resolver import resolve
from verispmd.rules.resolution.strategy import Strategy, parse_strategy, partials_mix
from verispmd.rules.rule import Answer, Rule, TensorSpec, location_of, op_name, register
from verispmd.semantics.lookup import find_op
from verispmd.semantics.op import placeholder, written

Row: TypeAlias = str | tuple[Sequence[object], Sequence[object]]
Rows: TypeAlias = Callable[..., Iterable[Row]]


def _strategy(row: Row) -> Strategy:
    if isinstance(row, str):
        inputs, outputs = parse_strategy(row)
    elif isinstance(row, tuple | list) and len(row) == 2 and all(isinstance(x, tuple | list) for x in row):
        inputs, outputs = (tuple(parse_placement(str(p)) for p in side if p is not None) for side in row)
    else:
        raise InputError(f"a row is written 'S(0), R -> S(0)' or (inputs, outputs), not {repr(row)[:40]}")
    dims = [placement.dim for placement in inputs + outputs]
    return Strategy(inputs, outputs, None if set(dims) <= {None} else str(dims))


def _specs(args: Sequence[Any], kwargs: dict[str, Any]) -> list[TensorSpec]:
    return [x for x in leaves((args, [*kwargs.values()])) if issubclass(type(x), TensorSpec)]


def _table(rows: Iterable[Row], inputs: int, outputs: int) -> list[Strategy]:
    """The first row replicates everything."""
    try:
        table = [Strategy((REPLICATE,) * inputs, (REPLICATE,) * outputs), *map(_strategy, rows)]
    except InputError as error:
        raise IllFormed(str(error)) from None
    for row in table:
        if (len(row.inputs), len(row.outputs)) != (inputs, outputs):
            tensors = f"{counted(inputs, 'input')} and {counted(outputs, 'output')}"
            raise IllFormed(f"the row {row} does not fit {tensors}")
    return list(dict.fromkeys(table))


def _answer(by_axis: Sequence[Strategy]) -> Answer:
    inputs, outputs = zip(*((row.inputs, row.outputs) for row in by_axis), strict=True)
    return (
        [Layout(placements=column) for column in zip(*inputs, strict=True)],
        [Layout(placements=column) for column in zip(*outputs, strict=True)],
    )


def every_answer(table: Sequence[Strategy], mesh_axes: int) -> Iterator[Answer]:
    """Each mesh axis may take any row."""
    return (_answer(choice) for choice in itertools.product(table, repeat=mesh_axes) if partials_mix(choice))


def _table_rule(
    name: str, op: str, rows: Rows, split: Split, calls: Sequence[str], location: Location | None
) -> Rule:
    @functools.wraps(rows)
    def accepted(*args: Any, outputs: Sequence[TensorSpec | None], **kwargs: Any) -> Iterator[Answer]:
        inputs, present = _specs(args, kwargs), [y for y in outputs if y]
        table = _table(rows(*args, **kwargs), len(inputs), len(present))
        return every_answer(table, len([*inputs, *present][0].mesh))

    @functools.wraps(rows)
    def function(*args: Any, **kwargs: Any) -> Answer:
        inputs = _specs(args, kwargs)
        table = _table(rows(*args, **kwargs), len(inputs), _output_count(op, args, kwargs))
        choice = resolve(tuple(table), tuple(x.distribution for x in inputs))
        return _answer([choice.get(axis, table[0]) for axis in range(len(inputs[0].mesh))])

    return register(
        Rule(name, op, function, split, location=location, accepted=accepted, calls=written(calls))
    )


def _output_count(name: str, args: Sequence[Any], kwargs: dict[str, Any]) -> int:
    def tensor(x: Any) -> Any:
        return placeholder(0, x.shape, x.dtype) if isinstance(x, TensorSpec) else x

    op = find_op(name)
    arguments = dict(zip((parameter.name for parameter in op.parameters), args, strict=False)) | kwargs
    outputs = op.trace({key: map_leaves(value, tensor) for key, value in arguments.items()}).outputs
    return sum(y is not None for y in outputs)


@overload
def strategy_table(
    op: str, rows: Iterable[Row], *, split: Split = "any", calls: Sequence[str] = ()
) -> Rule: ...
@overload
def strategy_table(op: str, *, split: Split = "any", calls: Sequence[str] = ()) -> Callable[[Rows], Rule]: ...
def strategy_table(
    op: str, rows: Iterable[Row] | None = None, *, split: Split = "any", calls: Sequence[str] = ()
) -> Rule | Callable[[Rows], Rule]:
    """The rule that picks a row, such as "S(1), S(0) -> P(sum)", for each mesh axis. All of them are proved.

    Without `rows` it decorates a function from the op's arguments to the rows.
    """
    name = op_name(op)
    if rows is None:
        return lambda function: _table_rule(
            function.__name__, name, function, split, calls, location_of(function)
        )
    fixed = [str(_strategy(row)) for row in rows]
    caller = inspect.stack(0)[1]
    return _table_rule(
        name, name, lambda *args, **kwargs: fixed, split, calls, Location(caller.filename, caller.lineno)
    )
