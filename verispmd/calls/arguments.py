"""The values that each parameter of an op takes when its calls are enumerated."""

from __future__ import annotations

import contextlib
import dis
import inspect
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from verispmd.calls.bounds import Bounds
from verispmd.core import terms as t
from verispmd.core.claim import map_leaves
from verispmd.core.dtypes import KINDS, parse_dtype
from verispmd.core.errors import InputError
from verispmd.semantics.op import Op
from verispmd.semantics.parameters import NO_DEFAULT, TENSOR_KINDS, Parameter
from verispmd.semantics.registry import is_built_in, is_derived
from verispmd.symbolic.own_code import (
    compares,
    mentions,
    names_global,
    sizes_in,
    tests_for_infinity,
    uses_of,
    words_in,
)

_MAX_NUMBERS, _LARGEST = 3, 32  # samples multiply, and large ones are slow to prove
_ABOUT_TYPES = ("isinstance", "type", "is_integer")
_TYPED_BY_A_NUMBER = ("full", "tensor", "as_tensor", "arange", "where")  # whose result may have its type
_ABOUT_WIDTHS = ("itemsize", "finfo", "iinfo", "is_signed", "promote_types", "can_cast")


class Hints(NamedTuple):
    """They only ever add calls."""

    dtypes: bool = False  # it may read them
    infinities: bool = False  # it may test for them
    numbers: tuple[int, ...] = ()  # written in it
    dtype_words: tuple[str, ...] = ()  # the names of dtypes that it holds, and parts of such names
    types: bool = False  # it may tell an integer from a float
    truths: bool = False  # and a bool from both
    widths: bool = False  # it may tell dtypes apart that it does not name

    @property
    def integers(self) -> list[int]:
        """Both sides of each threshold."""
        small = [n for n in self.numbers if n <= _LARGEST][:_MAX_NUMBERS]
        return [value for n in small for value in (n, n + 1)]

    def values(self, kind: str, sampled: bool) -> list[Any]:
        """Further values for a parameter of this kind."""
        integers = self.integers if sampled else []
        if kind in ("scalar", "operand"):
            return [*integers, *([-math.inf, math.inf] if self.infinities else [])]
        if kind == "ints":
            return [(n,) * length for n in integers for length in (1, 2)]
        return list(integers) if kind in ("int", "size") else []


DTYPES = ("float32", "int64", "bool")  # one of each kind
_NUMBERS = (2.0, 0.5, 1.0, 0.0, -1.0)
_INTEGERS = (1, 2, 0, -1, 3, -2)


class TensorForm(NamedTuple):
    """The place of a tensor whose rank and dtype are still open."""

    dtypes: tuple[str, ...]


_KINDS_HELD = {"index": "int", "mask": "bool"}
NUMBER = "number"  # stands for an operand that is no tensor


def dtype_classes(words: Sequence[str]) -> dict[str, str]:
    """For each dtype, the first that is of its kind and that no test with these words tells from it."""
    first: dict[object, str] = {}
    tests = (str.__eq__, str.__contains__, str.startswith)
    return {
        dtype: first.setdefault((KINDS[dtype], *(test(dtype, w) for w in words for test in tests)), dtype)
        for dtype in dict.fromkeys([*DTYPES, "float64", "int32", "float16", "bfloat16", *KINDS])
    }


def tensor_forms(parameter: Parameter, bounds: Bounds, dtypes: Sequence[str]) -> list[Any] | None:
    """Each way in which a parameter holds tensors, or None if it never does."""

    def slot(kind: str) -> TensorForm:
        usual = [dtype for dtype in dtypes if KINDS[dtype] == _KINDS_HELD.get(kind, KINDS[dtype])]
        return TensorForm(tuple(dict.fromkeys([*usual, *(dtypes if parameter.guessed else ())])))

    lengths = range(1, bounds.max_tensors + 1)
    forms: list[Any]
    if parameter.kind in TENSOR_KINDS:
        forms = [slot(parameter.kind)]
    elif parameter.kind == "operand":
        forms = [slot("tensor"), NUMBER]
    elif parameter.kind == "tensors":
        forms = [(slot("tensor"),) * length for length in lengths]
    elif parameter.kind == "indices":
        lists = (form for n in lengths for form in itertools.product((slot("index"), None), repeat=n))
        forms = [form for form in lists if any(form)]
    else:
        return None
    return [None, *forms] if parameter.optional else forms


class Context(NamedTuple):
    """What the values of a parameter depend on."""

    rank: int  # the highest among the tensors
    dtypes: frozenset[str]
    bounds: Bounds
    plain: bool  # one spelling of each call is enough
    probing: bool = True  # a few spellings are enough to find out what lists of axes the op takes
    wide: bool = False  # a list of axes may name dims that only the result has
    repeats: bool = False  # it may name one dim twice

    @property
    def most_amounts(self) -> int:
        return max(2 * self.rank, self.rank + 1, self.bounds.max_rank, self.bounds.max_tensors)

    @property
    def has_floats(self) -> bool:
        return any(KINDS[dtype] == "float" for dtype in self.dtypes)


def values(
    parameter: Parameter, samples: Sequence[Any], context: Context, symbolic: bool, hints: Hints
) -> list[Any]:
    """What a parameter that holds no tensor is given, the plainest first."""
    if is_ignored_flag(parameter) and not context.plain:
        return [parameter.default, not parameter.default]
    found = [] if parameter.default is NO_DEFAULT else [parameter.default]
    if parameter.optional:
        found.append(None)
    if is_sampled(parameter, symbolic):
        found += samples or _samples(parameter.kind, context)
    else:
        found += [*_listed(parameter, context, hints), *([] if context.plain else samples)]
    if parameter.kind not in ("scalar", "operand") or context.has_floats:
        found += hints.values(parameter.kind, is_sampled(parameter, symbolic))
    accepted = {}
    for value in found:
        try:
            value = None if value is None else parameter.accept(map_leaves(value, lambda leaf: leaf))
        except InputError:
            continue
        accepted[repr(value)] = value
    return list(accepted.values())


def is_sampled(parameter: Parameter, symbolic: bool) -> bool:
    """Whether `values` leaves some out. `symbolic` says that the op can take a symbol there."""
    if is_ignored_flag(parameter):
        return False
    return not symbolic if takes_symbols(parameter) else parameter.kind in ("int", "ints", "str", "any")


def is_ignored_flag(parameter: Parameter) -> bool:
    """It has no bearing on the op's values, but a rule may still test it."""
    return parameter.kind == "any" and type(parameter.default) is bool


def takes_symbols(parameter: Parameter) -> bool:
    return parameter.kind in ("scalar", "operand", "size", "shape", "amounts")


def _listed(parameter: Parameter, context: Context, hints: Hints) -> Iterable[Any]:
    kind, name = parameter.kind, parameter.name
    if kind == "bool":
        return (False, True)
    if kind == "choice":
        return parameter.choices
    if kind == "dtype":
        return dict.fromkeys(dtype_classes(hints.dtype_words).values())
    if kind == "axis":
        return _axes(context.rank + 1, context.plain)
    if kind == "axes":
        return _axis_lists(context)
    if kind == "permutation":
        orders = itertools.permutations(range(context.rank))
        return (spelling for order in orders for spelling in _spellings(order, context))
    if kind == "size":
        length = t.size_symbol(f"{name}.0")
        return (length, 0, -1 if context.plain else t.neg(length))
    if kind == "amounts":
        lengths = range(context.most_amounts + 1)
        return (tuple(t.var(f"{name}.{k}", "Int") for k in range(length)) for length in lengths)
    if kind == "shape":
        ranks = range(context.bounds.max_rank + 1)
        return (tuple(t.size_symbol(f"{name}.{dim}") for dim in range(rank)) for rank in ranks)
    # Beside floats an integer acts as a real does, and beside integers a bool as an integer.
    integers = (
        [t.var(f"{name}_int", "Int")] if kind == "operand" or hints.types or not context.has_floats else []
    )
    truths = [False, True] if context.dtypes == {"bool"} or hints.truths else []
    return [t.var(f"{name}_real", "Real"), *integers, *truths]


def _samples(kind: str, context: Context) -> list[Any]:
    if kind in ("int", "size"):
        return list(_INTEGERS)
    if kind in ("scalar", "operand"):
        return [*_NUMBERS, *(_INTEGERS[1:4] if context.dtypes != {"float32"} else ())]
    if kind in ("ints", "shape", "amounts"):
        longest = max(context.rank, 2)
        uniform = [(n,) * length for length in range(2 * longest + 1) for n in (1, 2, 0, -1)]
        one_apart = [
            (*[usual] * place, usual + 1, *[usual] * (length - place - 1))
            for length in range(2, longest + 2)
            for usual in (0, 1)
            for place in range(length)
        ]
        return uniform + one_apart
    return []


def _axes(count: int, plain: bool) -> list[int]:
    return [*range(count), *([] if plain else range(-1, -count - 1, -1))]


def past_the_axes(context: Context, hints: Hints) -> list[int]:
    """Numbers that an op takes only if they mean something other than an axis of its tensors."""
    written = [n for n in hints.numbers if n > context.rank + 1][:_MAX_NUMBERS]
    return list(dict.fromkeys([context.rank + 1, -context.rank - 2, 64, *written]))


def _spellings(axes: Sequence[int], context: Context) -> Iterable[tuple[int, ...]]:
    return itertools.product(*((axis,) if context.plain else (axis, axis - context.rank) for axis in axes))


def _axis_lists(context: Context) -> Iterator[tuple[int, ...]]:
    rank = max(context.rank, 1)
    yield ()
    yield from ((axis,) for axis in _axes(context.rank + 1, context.plain))
    for length in range(2, 3 if context.wide else max(rank, 2) + 1):
        axes = _axes(context.rank + length if context.wide else rank, context.plain or context.probing)
        for chosen in itertools.product(axes, repeat=length):
            distinct = len(set(chosen) if context.wide else {axis % rank for axis in chosen}) == length
            if (distinct and list(chosen) == sorted(chosen)) or (
                not context.plain and (distinct or context.repeats or (context.probing and chosen == (0, 0)))
            ):
                yield chosen


def widened(context: Context, legal_lists: Iterable[Sequence[int]]) -> Context:
    """The context for every spelling of a list of axes, after probing found these to be legal."""
    lists = set(map(tuple, legal_lists))
    return context._replace(probing=False, wide=(max(context.rank, 1),) in lists, repeats=(0, 0) in lists)


def hints_from(rule: object, op: Op) -> Hints:
    """What the rule, or a user's code for the op, can tell apart."""
    takes_dtype = any(parameter.kind == "dtype" for parameter in op.parameters)
    reads_dtypes = mentions(rule, "dtype")
    words = words_in(rule) if reads_dtypes or takes_dtype else set()
    op_reads_widths, infinities = False, tests_for_infinity(rule)
    types = any(mentions(rule, name) for name in _ABOUT_TYPES)
    truths = types and names_global(rule, "bool")
    for code in () if is_built_in(op.name) else (op.definition, _body(op)):
        if inspect.isfunction(code):
            held, infinities = words_in(code), infinities or tests_for_infinity(code)
            words |= held if any(compares(code, word) for word in held & {"dtype", *KINDS}) else set()
            op_reads_widths |= any(
                mentions(code, x) for x in ("element_size", "itemsize", "is_signed", "bits")
            )
            op_reads_widths |= mentions(code, "finfo") and any(
                compares(code, x) for x in ("eps", "max", "tiny")
            )
            types |= any(mentions(code, name) for name in (*_ABOUT_TYPES, *_TYPED_BY_A_NUMBER))
    uses = list(uses_of(rule, "dtype"))
    widths = any(mentions(rule, name) for name in _ABOUT_WIDTHS) or any(map(_takes_apart, uses))
    words |= {"16"} if widths else set()
    words |= {"16", "8", "64", "uint"} if op_reads_widths else set()
    words |= {"64"} if any(map(_compares_two, uses)) else set()  # which gives two dtypes of each kind
    words |= {f"{word}32" for word in words & {"int", "float"}}  # as torch names these two
    named = tuple(sorted(filter(None, map(_as_dtype_word, words))))
    return Hints(reads_dtypes, infinities, sizes_in(rule), named, types, truths, widths)


def _takes_apart(use: Sequence[dis.Instruction]) -> bool:
    """As in `x.dtype[0]`, and unlike `table[x.dtype]`."""
    return len(use) > 1 and use[-1].opname in ("BINARY_SUBSCR", "BINARY_SLICE", "BUILD_SLICE")


def _compares_two(use: Sequence[dis.Instruction]) -> bool:
    is_variable = all(step.opname in ("LOAD_FAST", "LOAD_DEREF") for step in use[:-1])
    return is_variable and use[-1].opname in ("COMPARE_OP", "IS_OP")


def _body(op: Op) -> Any:
    if is_derived(op.name):
        from verispmd.semantics.tracing.custom_ops import body_of
        from verispmd.semantics.tracing.schemas import overload_of

        return body_of(overload_of(op.name))
    return getattr(op.kernel, "_init_fn", op.kernel)  # which a `custom_op` has


def _as_dtype_word(word: str) -> str | None:
    if len(word) > 2 and not any(word in dtype for dtype in KINDS):
        with contextlib.suppress(InputError):
            return parse_dtype(word)
    is_telling = len(word) > 2 or word.isdecimal() or word == "bf"
    return word if is_telling and any(word in dtype for dtype in KINDS) else None
