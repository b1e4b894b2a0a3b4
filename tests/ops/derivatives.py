"""Differentiates a definition's terms with sympy, at one point."""

import functools

import numpy as np
import sympy

from verispmd.core import terms as t
from verispmd.core.claim import TensorArg, leaves, map_leaves
from verispmd.core.dtypes import KINDS
from verispmd.semantics.concrete import concrete_shape
from verispmd.semantics.evaluate import Evaluator
from verispmd.semantics.numbers import FLOATS
from verispmd.semantics.op import input_name, placeholders, with_tensors
from verispmd.semantics.tensor import SORTS

_FUNCTIONS = {
    "sigmoid": lambda x: 1 / (1 + sympy.exp(-x)),
    "softplus": lambda x: sympy.log(1 + sympy.exp(x)),
    "logit": lambda x: sympy.log(x / (1 - x)),
    "expm1": lambda x: sympy.exp(x) - 1,
    "log1p": lambda x: sympy.log(1 + x),
    "log2": lambda x: sympy.log(x, 2),
    "log10": lambda x: sympy.log(x, 10),
    "lgamma": sympy.loggamma,
    "pow": sympy.Pow,
}


def _function(name):
    if name.startswith("pow") and name != "pow":
        return lambda x: x ** sympy.Float(name[3:])
    return _FUNCTIONS.get(name) or getattr(sympy, name)


class Point:
    """A forward call. Whatever is no smooth function of the inputs, such as a branch, is settled here."""

    def __init__(self, op, args):
        self.arrays = [x for x in leaves(args) if isinstance(x, np.ndarray)]
        described = map_leaves(args, _described)
        tensors = placeholders([x for x in leaves(described) if isinstance(x, TensorArg)])
        self.outputs = op.trace(with_tensors(op.bind(described), tensors)).outputs
        named = {
            input_name(k): FLOATS.convert(x, SORTS[KINDS[x.dtype.name]]) for k, x in enumerate(self.arrays)
        }
        self._evaluator = Evaluator({name: x[..., None] for name, x in named.items()})
        self._entries = {}
        self.expression = functools.cache(self._expression)

    def _value(self, term):
        return self._evaluator.scalar(term)[0].item()

    def _expression(self, term):
        if term.sort != "Real" or term.op in ("const", "real"):
            return sympy.Float(float(self._value(term)))
        match term.op, term.args:
            case "read", index:
                position = tuple(map(self._value, index))
                symbol = sympy.Symbol(f"{term.data}{position}")
                self._entries[symbol] = int(term.data[1:]), position
                return symbol
            case "ite", (condition, taken, other):
                return self.expression(taken if self._value(condition) else other)
            case "guard", (_, value):
                return self.expression(value)
            case "fold", (_, size, _):
                return self._combined(
                    term.data[0], [t.body_at(term, t.const(k)) for k in range(self._value(size))]
                )
            case "div", (a, b):
                return self.expression(a) / self.expression(b)
            case "call", operands:
                return _function(term.data.name)(*map(self.expression, operands))
            case "opaque", (row, size, *_):  # an entry of a sorted row
                entries = [t.body_at(row, t.const(k)) for k in range(self._value(size))]
                return self.expression(next(x for x in entries if self._value(x) == self._value(term)))
        return self._combined({"add": "sum", "mul": "prod"}.get(term.op, term.op), term.args)

    def _combined(self, kind, parts):
        if kind in ("max", "min"):
            return self.expression({"max": max, "min": min}[kind](parts, key=self._value))
        return {"sum": sympy.Add, "prod": sympy.Mul}[kind](*map(self.expression, parts))

    def gradients(self, output, out_grad):
        """For each array among the arguments, the derivative of the sum of that output times `out_grad`."""
        out = self.outputs[output]
        grads = [np.zeros(x.shape) for x in self.arrays]
        for index in np.ndindex(concrete_shape(out)):
            entry = self.expression(out.entry([t.const(k) for k in index]))
            places = {symbol: self._entries[symbol] for symbol in entry.free_symbols}
            values = {
                symbol: sympy.Float(self.arrays[k][position]) for symbol, (k, position) in places.items()
            }
            for symbol, (k, position) in places.items():
                grads[k][position] += out_grad[index] * complex(entry.diff(symbol).xreplace(values)).real
        return grads


def _described(value):
    return TensorArg(value.shape, None, value.dtype.name) if isinstance(value, np.ndarray) else value
