"""Finds the shapes at which an op accepts a call, by tracing it with every size open."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from verispmd import solver
from verispmd.calls.sizes import (
    Solution,
    conjuncts,
    plainly_feasible,
    regroupings,
    solve,
    speaks_of_sizes,
    with_multiples,
)
from verispmd.core import terms as t
from verispmd.core.claim import Claim, Extent, TensorArg, leaves
from verispmd.core.errors import Rejected
from verispmd.core.layout import Layout
from verispmd.core.terms import Term
from verispmd.semantics import recording
from verispmd.semantics.call import Call
from verispmd.semantics.op import Arguments, Op, Traced
from verispmd.semantics.tensor import Tensor
from verispmd.symbolic.numbers import term_of
from verispmd.symbolic.paths import Feasible, explore

REPLICATED = Layout(placements=["R"])
MESH_SYMBOLS = tuple(map(t.size_symbol, "pqrstuvw"))
_SIZE_NAMES = [*"abcdefghijklmno", *(f"n{number}" for number in range(200))]


@dataclass(frozen=True)
class CallPattern:
    """Legal calls that differ only in their sizes, their scalars and their layouts."""

    claim: Claim  # replicated on the mesh (p,); its `assume` holds what the op requires of the symbols
    outputs: tuple[TensorArg | None, ...]
    # The claim is legal without these, but where they fail another pattern has the call as well.
    apart: tuple[Term, ...] = ()
    # Within one enumeration, patterns with the same number compute the same from any shards.
    meaning: int = 0
    general: CallPattern | None = None  # the same call with symbols for its scalars, if there is one
    regrouped: bool = False  # the op reshapes an input, and this is one of the shapes that allow it
    is_traced: bool = True  # otherwise nothing is known of its outputs, or of which instances are legal


class Branch(NamedTuple):
    """One way through an op's definition that does not reject the call."""

    tests: tuple[Term, ...]
    required: tuple[Term, ...]
    shapes: tuple[tuple[Term, ...] | None, ...]


class Program(NamedTuple):
    """All that an op does with one choice of ranks, dtypes and other arguments."""

    branches: tuple[Branch, ...]
    dtypes: tuple[tuple[str | None, ...], ...]  # of each branch's outputs
    formulas: Hashable
    notes: tuple[str, ...]


def open_tensor(position: int, rank: int, dtype: str, least: int = 0) -> TensorArg:
    """Its sizes start at 0, as those of a shard do, so that its trace shows what happens on any device."""
    return TensorArg(
        tuple(t.var(f"x{position}.{dim}", "Int", least) for dim in range(rank)), REPLICATED, dtype
    )


def trace_program(
    op: Op, claim: Claim, inputs: Sequence[Tensor] | None = None, wanted: Feasible | None = None
) -> Program:
    """Only the branches whose conditions are `wanted`. Raises `Unsupported` and `Unfollowable`."""

    writes: list[Hashable] = []  # of the latest run

    def definition(**arguments: Any) -> Any:
        result = op.definition(**arguments)
        writes[:] = _writes(arguments)
        return result

    call = Call(replace(op, definition=definition, signature=op.parameters), claim)

    def run() -> Traced | None:
        try:
            return call.trace(inputs)
        except Rejected:
            return None

    def feasible(conditions: Sequence[Term]) -> bool:
        """A branch is of no interest if the op has already required the opposite."""
        record = recording.current.get()
        required = [condition for condition, _ in record.requirements] if record else []
        is_wanted = wanted is None or wanted(conditions)
        return is_wanted and plainly_feasible([*conditions, *filter(speaks_of_sizes, required)])

    branches, dtypes, formulas = [], [], []
    notes: tuple[str, ...] = ()
    for path, traced in explore(run, feasible, claim.assume):
        if traced is not None:
            required = conjuncts(requirement.condition for requirement in traced.requirements)
            shapes = tuple(None if x is None else tuple(map(term_of, x.shape)) for x in traced.outputs)
            branches.append(Branch(tuple(path.conditions), tuple(filter(speaks_of_sizes, required)), shapes))
            dtypes.append(tuple(None if x is None else x.dtype for x in traced.outputs))
            terms = tuple(None if x is None else x.term for x in traced.outputs)
            formulas.append((required, terms, tuple(writes), traced.caveats))
            notes += traced.notes
    return Program(tuple(branches), tuple(dtypes), tuple(formulas), tuple(dict.fromkeys(notes)))


def _writes(arguments: Arguments) -> Iterator[Hashable]:
    """Calls that return the same share their proofs only if they also leave the same in their arguments."""
    record = recording.current.get()
    if record is not None and record.written:
        for position, x in enumerate(leaves(list(arguments.values()))):
            if (new := record.written.get(id(x))) is not None:
                yield position, tuple(map(term_of, new.shape)), new.term


def why_rejected(op: Op, claim: Claim) -> str:
    """For a call that has no legal sizes."""

    def run() -> str:
        try:
            return "; ".join(requirement.message for requirement in Call(op, claim).trace().requirements)
        except Rejected as error:
            return str(error)

    return next(explore(run, plainly_feasible))[1]


class Shaping(NamedTuple):
    """Sizes that take one branch of a program, whatever the dtypes."""

    branch: int
    values: dict[Term, Term]
    inputs: tuple[tuple[Extent, ...], ...]
    outputs: tuple[tuple[Extent, ...] | None, ...]
    assume: tuple[Term, ...]
    apart: tuple[Term, ...]
    regrouped: bool  # it is one of `regroupings`, which do not reach every shape

    def pattern(self, claim: Claim, program: Program, meaning: int) -> CallPattern:
        shapes = iter(self.inputs)

        def fill(value: Any) -> Any:
            if isinstance(value, TensorArg):
                return TensorArg(next(shapes), REPLICATED, value.dtype)
            return _extent(t.substitute(value, self.values)) if isinstance(value, Term) else value

        outputs = tuple(
            None if shape is None or dtype is None else TensorArg(shape, REPLICATED, dtype)
            for shape, dtype in zip(self.outputs, program.dtypes[self.branch], strict=True)
        )
        layouts = tuple(None if y is None else REPLICATED for y in outputs)
        filled = replace(claim, outputs=layouts, assume=self.assume).map_values(fill)
        return CallPattern(filled, outputs, self.apart, meaning, regrouped=self.regrouped)


def _extent(term: Term) -> Extent:
    return int(term.data) if term.op == "const" else term


def shapings(
    op: Op, claim: Claim, program: Program, multiples: bool = False, same_dims: bool = False
) -> list[Shaping]:
    """The legal sizes of a claim whose tensors are open. Whole tensors are never empty.

    With `multiples`, a size that must be one is spelled as a product. With `same_dims`, a reshape may only
    add and drop dims of size 1.
    """
    positive = {size: t.size_symbol(size.data) for size in _sizes(claim) if size.low == 0}
    found: dict[Hashable, Shaping] = {}
    for number, branch in enumerate(program.branches):
        for solved in solve(t.substitute(c, positive) for c in (*branch.tests, *branch.required)):
            start = Solution(positive, ()).with_values(solved.values)._replace(rest=solved.rest)
            if multiples and not solver.feasible((start := with_multiples(start)).rest):
                continue
            for solution, apart, regrouped in _with_products_solved(claim, start, same_dims):
                shaping = _named(op, claim, number, branch, solution, apart)._replace(regrouped=regrouped)
                said = tuple(t.substitute(size, shaping.values) for size in _sizes(claim))
                found.setdefault((said, shaping.assume, shaping.apart), shaping)
    # The general case comes before those with sizes of 1, since its counterexamples are the clearest.
    return sorted(found.values(), key=lambda shaping: sum(n == 1 for n in leaves(shaping.inputs)))


def _sizes(claim: Claim) -> list[Term]:
    shown = (value.shape if isinstance(value, TensorArg) else value for value in claim.values)
    return [size for size in leaves(list(shown)) if isinstance(size, Term)]


def _with_products_solved(
    claim: Claim, solution: Solution, same_dims: bool
) -> Iterator[tuple[Solution, list[Term], bool]]:
    """Spells out an equation between two products of sizes, as a reshape requires."""
    order = list(dict.fromkeys(t.substitute(size, solution.values) for size in _sizes(claim)))
    for condition in solution.rest:
        sides = [
            side.args if side.op == "mul" else () if side is t.ONE else (side,) for side in condition.args
        ]
        symbols = [symbol for side in sides for symbol in side]
        if condition.op == "eq" and len(set(symbols)) == len(symbols) and set(symbols) <= set(order):
            old, new = (sorted(side, key=order.index) for side in sides)
            for values, factors in regroupings(old, new):
                kept = [[values[n] for n in side if values[n] is not t.ONE] for side in (old, new)]
                if same_dims and kept[0] != kept[1]:
                    continue
                regrouped = solution.with_values(values)
                for solved in solve(regrouped.rest):
                    final = regrouped.with_values(solved.values)._replace(rest=solved.rest)
                    apart = conjuncts(t.lt(t.ONE, t.substitute(f, solved.values)) for f in factors)
                    rest = _with_products_solved(claim, final, True) if same_dims else [(final, [], True)]
                    for last, more, _ in () if t.FALSE in apart else rest:
                        yield last, [*(t.substitute(c, last.values) for c in apart), *more], True
            return
    yield solution, [], False


def _named(
    op: Op, claim: Claim, number: int, branch: Branch, solution: Solution, apart: Sequence[Term]
) -> Shaping:
    """Calls the sizes a, b, c, ... in order, and assumes no more than the op needs."""
    sizes = (t.substitute(size, solution.values) for size in _sizes(claim))
    symbols = [s for size in sizes for s in sorted(t.variables(size), key=lambda s: s.data) if s.low == 1]
    names = dict(zip(dict.fromkeys(symbols), map(t.size_symbol, _SIZE_NAMES), strict=False))
    values, assume = solution.with_values(names)
    apart = [t.substitute(condition, names) for condition in apart]
    outputs = tuple(s and tuple(t.substitute(size, values) for size in s) for s in branch.shapes)
    unequal = [c for c in assume if c.op == "not" and c.args[0].op == "eq"]
    if unequal:
        fewer = tuple(condition for condition in assume if condition not in unequal)
        if always_gives(op, replace(claim.at(values), assume=fewer), outputs):
            assume, apart = fewer, [*apart, *unequal]
    inputs = tuple(tuple(_extent(t.substitute(t.lift(n), values)) for n in x.shape) for x in claim.inputs)
    shapes = tuple(None if shape is None else tuple(map(_extent, shape)) for shape in outputs)
    return Shaping(number, values, inputs, shapes, assume, tuple(apart), False)


def always_gives(op: Op, claim: Claim, shapes: Sequence[Sequence[Term] | None]) -> bool:
    """Whether the op takes every instance of the claim, in one way, and gives outputs of these shapes."""
    branches = trace_program(op, claim).branches
    return (
        len(branches) == 1
        and set(branches[0].tests + branches[0].required) <= set(claim.assume)
        and branches[0].shapes == tuple(shapes)
    )
