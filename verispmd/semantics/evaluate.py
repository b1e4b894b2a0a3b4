"""Runs terms on NumPy arrays: the very terms that the prover reasons about.

Each index variable in scope owns one array axis, the newest in front. The last axis holds independent
trials, so that many inputs cost one pass.
"""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from verispmd.core.terms import Term
from verispmd.semantics.numbers import FLOATS, Array, Floats, to_float
from verispmd.semantics.opaque import Unspecified
from verispmd.semantics.tensor import axis_variables

MAX_CELLS = 30_000_000

_PLAIN: dict[str, Callable[[Any, Any], Any]] = {
    "add": operator.add,
    "mul": operator.mul,
    "le": np.less_equal,
    "lt": np.less,
    "eq": np.equal,
    "and": np.logical_and,
    "or": np.logical_or,
    "floordiv": np.floor_divide,
    "mod": np.mod,
}
_FOLDS = {
    "sum": (np.add, 0),
    "prod": (np.multiply, 1),
    "any": (np.logical_or, False),
    "all": (np.logical_and, True),
}


class TooLarge(Exception):
    """Running the term would take more than `MAX_CELLS` array cells."""


class _Scope:
    """The values of the terms whose innermost variable is this one."""

    __slots__ = ("depth", "parent", "values", "variable")

    def __init__(
        self, parent: _Scope | None = None, variable: Term | None = None, positions: Array = None
    ) -> None:
        self.parent, self.variable = parent, variable
        self.depth: int = parent.depth + 1 if parent else 1
        self.values: dict[Term, Array] = {}
        if variable is not None:
            self.values[variable] = positions.reshape((-1,) + (1,) * (self.depth - 1))


class Evaluator:
    """Each input is an array of the tensor's shape plus the axis of trials, or a function of index arrays."""

    def __init__(self, inputs: Mapping[str, Any], trials: int = 1, numbers: Floats = FLOATS) -> None:
        self.inputs, self.trials, self.numbers = inputs, trials, numbers
        self.unspecified = np.zeros(
            trials, dtype=bool
        )  # trials that met a choice that the kernel leaves open
        self._root = _Scope()

    def scalar(self, term: Term) -> Array:
        """One value per trial."""
        return self.tensors([term], ())[0]

    def tensors(self, terms: Sequence[Term], shape: Sequence[int]) -> list[Array]:
        """Terms over the axis variables, each as an array of this shape plus the axis of trials."""
        full = (*shape, self.trials)
        if math.prod(full) > MAX_CELLS:
            raise TooLarge
        if 0 in shape:
            return [self.numbers.convert(np.zeros(full), term.sort) for term in terms]
        scope = self._root
        for variable, size in reversed(list(zip(axis_variables(len(shape)), shape, strict=True))):
            scope = _Scope(scope, variable, np.arange(size))
        with np.errstate(all="ignore"):
            values = [self._value(term, scope) for term in terms]
        return [value if np.shape(value) == full else np.broadcast_to(value, full) for value in values]

    def _value(self, term: Term, scope: _Scope) -> Array:
        free = term.free
        while scope.parent is not None and scope.variable is not term and scope.variable not in free:
            scope = scope.parent
        value = scope.values.get(term)
        if value is None:
            value = scope.values[term] = self._compute(term, scope)
        return value

    def _compute(self, term: Term, scope: _Scope) -> Array:
        op, numbers = term.op, self.numbers
        if op == "const":
            return numbers.convert(term.data, term.sort)
        if op == "fold":
            return self._fold(term, scope)
        if op == "opaque":
            return self._opaque(term, scope)
        args = [self._value(arg, scope) for arg in term.args]
        if scope.depth > 2 and math.prod([np.size(arg) for arg in args]) > MAX_CELLS:
            _check_room(*map(np.shape, args))
        if op in _PLAIN:
            return functools.reduce(_PLAIN[op], args)
        if op == "read":
            return self._read(term, args)
        if op == "ite":
            return np.where(*args)
        if op == "not":
            return np.logical_not(args[0])
        if op == "guard":
            return np.where(args[0], args[1], math.nan) if term.sort == "Real" else args[1]
        if op in ("max", "min"):
            return (numbers if term.sort == "Real" else FLOATS).extreme(op)(*args)
        if op == "div":
            return numbers.divide(*args)
        if op == "real":
            return numbers.convert(args[0], "Real")
        if op == "floor":
            return numbers.floor(args[0])
        if op == "call":
            return numbers.call(term.data, args)
        raise ValueError(f"{term} has no value")

    def _read(self, term: Term, index: list[Array]) -> Array:
        source = self.inputs[term.data]
        if callable(source):
            return self.numbers.convert(source(*index), term.sort)
        if not source.size:
            return self.numbers.convert(0, term.sort)
        trial = np.arange(self.trials)
        try:
            return source[(*index, trial)]
        except IndexError:  # a guard or an untaken branch discards what is read out of range
            return source[(*(i % n for i, n in zip(index, source.shape, strict=False)), trial)]

    def _fold(self, term: Term, scope: _Scope) -> Array:
        kind, (variable, size_term, body) = term.data[0], term.args
        sizes = self._value(size_term, scope)
        longest = int(sizes.max())
        if kind in _FOLDS:
            combine, neutral = _FOLDS[kind]
        else:
            combine, neutral = (self.numbers if term.sort == "Real" else FLOATS).extreme(kind), 0
        if longest <= 0:
            return self.numbers.convert(neutral, term.sort)
        _check_room((longest,))
        inner = _Scope(scope, variable, np.arange(longest))
        entries = _with_front_axis(self._value(body, inner), longest, inner.depth)
        if np.ndim(sizes):
            filler = self.numbers.convert(neutral, term.sort) if kind in _FOLDS else entries[:1]
            _check_room(entries.shape, sizes.shape)
            entries = np.where(inner.values[variable] < sizes, entries, filler)
        _check_room(entries.shape)
        return combine.reduce(entries, axis=0)

    def _opaque(self, term: Term, scope: _Scope) -> Array:
        function = term.data
        count, rest = len(function.ranks), len(term.args) - function.result_rank
        scalars = [np.asarray(self._value(arg, scope)).item(0) for arg in term.args[count:rest]]
        cores = []
        for row, rank in zip(term.args, function.ranks, strict=False):
            cores.append(self._core(row, scalars[:rank], scope))
            scalars = scalars[rank:]
        parameters = [x if isinstance(x, int) else to_float(x) for x in scalars]
        batch = np.broadcast_shapes((self.trials,), *(core.shape[: scope.depth] for core in cores))
        cores = [np.broadcast_to(core, batch + core.shape[scope.depth :]) for core in cores]
        results = {}
        for position in np.ndindex(*batch):
            try:
                results[position] = np.asarray(function.compute(*(c[position] for c in cores), *parameters))
            except Unspecified:
                self.unspecified[position[-1]] = True
        sample = next(iter(results.values()), np.zeros(0))
        if not sample.size:
            return self.numbers.convert(0, term.sort)
        table = np.zeros(batch + sample.shape)
        for position, result in results.items():
            table[position] = result
        index = [self._value(arg, scope) % n for arg, n in zip(term.args[rest:], sample.shape, strict=True)]
        entries = table[(*np.indices(batch, sparse=True), *index)]
        if function.tests_domain:
            return np.isfinite(entries)
        return self.numbers.convert(entries if term.sort == "Real" else np.nan_to_num(entries), term.sort)

    def _core(self, row: Term, shape: list[int], scope: _Scope) -> Array:
        """A row's entries, with the axes of the scope first and its own last."""
        depth = scope.depth
        if 0 in shape:
            return np.zeros((1,) * depth + tuple(shape))
        for size in shape:
            scope, row = _Scope(scope, row.args[0], np.arange(size)), row.args[2]
        entries = np.asarray(self._value(row, scope))
        if entries.dtype == object:
            entries = np.vectorize(to_float, otypes=[float])(entries)
        entries = entries.reshape((1,) * (scope.depth - entries.ndim) + entries.shape)
        entries = np.broadcast_to(entries, (*shape[::-1], *entries.shape[len(shape) :]))
        return entries.transpose((*range(len(shape), scope.depth), *reversed(range(len(shape)))))


def _with_front_axis(values: Array, length: int, depth: int) -> Array:
    values = np.asarray(values)
    if values.ndim == depth and values.shape[0] == length:
        return values
    return np.broadcast_to(values, (length, *((1,) * depth + values.shape)[values.ndim + 1 :]))


def _check_room(*shapes: tuple[int, ...]) -> None:
    if math.prod(shapes[0] if len(shapes) == 1 else np.broadcast_shapes(*shapes)) > MAX_CELLS:
        raise TooLarge
