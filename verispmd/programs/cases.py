"""Splits a statement into cases by the tests that its code makes of sizes, and traces each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from verispmd.core import shards
from verispmd.core import terms as t
from verispmd.core.claim import Claim, TensorArg, known_sizes, placed_tensors
from verispmd.core.errors import IllFormed
from verispmd.core.layout import Cut
from verispmd.core.splits import split_conditions
from verispmd.core.terms import Term
from verispmd.programs.capture import Failure, Trace, trace_device, trace_whole
from verispmd.programs.statement import Statement
from verispmd.run.pool import progress
from verispmd.semantics.tracing.definition import plain_torch
from verispmd.solver import leaves_room
from verispmd.solver.prover.formulas import feasible
from verispmd.solver.prover.geometry import Geometry
from verispmd.solver.prover.goals import reads_input
from verispmd.solver.prover.substitution import simplified
from verispmd.symbolic.paths import Explorer, Path, Unfollowable, current_path

MAX_CASES = 48
_MAX_PATHS, _MAX_BRANCHES = 64, 2000
Dims = list[tuple[Term, tuple[Cut, ...]]]


@dataclass
class Case:
    claim: Claim  # with its conditions built in, where a symbol can stand for them
    geometry: Geometry
    premises: list[Term] = field(default_factory=list)
    gradients: dict[int, TensorArg] = field(default_factory=dict)  # those that arrive for the outputs
    whole: Trace | Failure = Failure("", False)  # noqa: RUF009 (it is a tuple)
    paths: list[Trace | Failure] = field(default_factory=list)  # through one device's code

    @property
    def tensors(self) -> dict[int, TensorArg]:
        return dict(enumerate(self.claim.inputs)) | self.gradients


class _Narrowed(BaseException):
    """The branch just taken lets one size be written in terms of others."""

    def __init__(self, claim: Claim) -> None:
        self.claim = claim


class _OnSizes(Path):
    """Hands a claim that has become simpler back to be traced anew."""

    claim: Claim
    given: int

    def branch(self, condition: Term) -> bool:
        known, self.branches = len(self.conditions), 0
        if known > _MAX_BRANCHES:
            raise Unfollowable("too many branches depend on sizes")
        taken = super().branch(condition)
        if len(self.conditions) > known and self.conditions[-1].op == "eq":
            self.narrow(())
        return taken

    def narrow(self, sharded: Dims | tuple[()], required: Sequence[Term] = ()) -> None:
        conditions = [*self.claim.assume, *self.conditions[self.given :], *required]
        narrowed = simplified(self.claim, sharded, conditions)
        for sides in (condition.args for condition in conditions if condition.op == "eq"):
            for size, number in (sides, sides[::-1]):
                if size.op == "var" and number.op == "const" and size in self.claim.mesh:
                    narrowed = replace(self.claim, assume=tuple(conditions)).at({size: number})
        if narrowed is not self.claim:
            self.narrowed = narrowed
            raise _Narrowed(narrowed)

    narrowed: Claim | None = None


class _OnDevices(Path):
    """Leaves each test that is the same on all devices to the case."""

    outer: Path

    def branch(self, condition: Term) -> bool:
        if any(variable.data[0] == "%" for variable in t.variables(condition)):
            return super().branch(condition)
        return self.outer.branch(condition)


def sharded_dims(claim: Claim) -> Dims:
    placed = placed_tensors(claim, ())
    return [(t.lift(n), cuts) for x, spread in placed for n, cuts in zip(x.shape, spread.cuts, strict=True)]


def cases(statement: Statement, claim: Claim, by_rank: bool) -> Iterator[Case]:
    """With `by_rank`, each rank is traced with a number for its position. The mesh then has no symbols."""
    claim = simplified(claim, sharded_dims(claim))
    explorer = Explorer()
    while True:
        progress()
        geometry = Geometry(tuple(map(t.lift, claim.mesh)), claim.split)
        for size, cuts in sharded_dims(claim):
            geometry.assume_split(size, cuts)
        path = _OnSizes(feasible, explorer, [*claim.assume, *geometry.premises])
        path.claim, path.given = claim, len(path.conditions)
        case, token = Case(claim, geometry), current_path.set(path)
        try:
            with plain_torch():
                _trace(statement, case, path, by_rank)
        except _Narrowed:
            pass
        finally:
            current_path.reset(token)
        if path.narrowed is not None:  # PyTorch's C++ may have turned the exception into another
            yield from cases(statement, path.narrowed, by_rank)
        elif feasible(case.premises):
            yield case
        if not explorer.advance():
            return


def _trace(statement: Statement, case: Case, path: _OnSizes, by_rank: bool) -> None:
    claim, geometry = case.claim, case.geometry
    whole = case.whole = trace_whole(statement, claim, case.gradients)
    case.premises = path.conditions
    if isinstance(whole, Failure) or path.narrowed:
        return
    required = [condition for condition in whole.requirements if not reads_input(condition)]
    sharded = [x for dim, x in _sharded_outputs(claim, whole).items() if dim not in statement.fixed_dims]
    path.narrow(sharded, required)
    for size, cuts in sharded:
        geometry.assume_split(size, cuts)
    path.conditions += [c for c in (*required, *geometry.premises) if c not in path.conditions]
    if not feasible(path.conditions):
        return
    devices = shards.devices(known_sizes(claim.mesh)) if by_rank else [None]
    for device in devices:
        position = [
            geometry.device[a] if device is None else t.const(device[a]) for a in range(len(claim.mesh))
        ]
        own = [t.eq(geometry.device[axis], place) for axis, place in enumerate(position)]
        explorer = Explorer()
        while True:
            progress()
            inner = _OnDevices(lambda conditions: feasible([*path.conditions, *conditions]), explorer, [])
            inner.outer = path
            current_path.set(inner)
            traced = trace_device(statement, claim, case.gradients, geometry, position, whole.outputs)
            case.paths.append(traced._replace(conditions=(*own, *inner.conditions)))
            if len(case.paths) > _MAX_PATHS * (1 + by_rank * 8):
                case.paths = [Failure("too many branches depend on the rank or on a shard's size", False)]
            if isinstance(case.paths[-1], Failure) or path.narrowed:
                return
            if not explorer.advance():
                break


def _sharded_outputs(claim: Claim, whole: Trace) -> dict[tuple[str, int], tuple[Term, tuple[Cut, ...]]]:
    dims: dict[tuple[str, int], tuple[Term, tuple[Cut, ...]]] = {}
    for name, (_, layout) in whole.outputs.items():
        try:
            cuts = layout.resolve(len(whole.shapes[name]), len(claim.mesh)).cuts if layout else ()
        except IllFormed as error:
            raise IllFormed(f"the layout {layout} of {name} is ill-formed: {error}") from None
        dims |= {(name, dim): (whole.shapes[name][dim], cut) for dim, cut in enumerate(cuts) if cut}
    return dims


def whole_traces(statement: Statement, claim: Claim) -> Iterator[Trace | Failure]:
    """Of the unsharded side alone, one for each way through its branches."""
    explorer = Explorer()
    for _ in range(MAX_CASES):
        token = current_path.set(Path(feasible, explorer, list(claim.assume)))
        try:
            with plain_torch():
                whole = trace_whole(statement, claim, {})
        finally:
            current_path.reset(token)
        yield whole
        if not explorer.advance():
            return


def fixed_dims(statement: Statement, claim: Claim) -> frozenset[tuple[str, int]]:
    """The outputs' sharded dims of which to assume the split would limit the mesh's size."""
    if claim.split == "any" or not claim.has_symbolic_mesh:
        return frozenset()
    fixed: frozenset[tuple[str, int]] | None = None
    simple = simplified(claim, sharded_dims(claim))

    def is_fixed(size: Term, cuts: tuple[Cut, ...]) -> bool:
        axes = tuple(cut.axis for cut in cuts)
        conditions = list(split_conditions([size], (axes,), simple.mesh, claim.split))
        symbols = (n for axis in axes if isinstance(n := simple.mesh[axis], Term))
        return size.op == "const" or not all(leaves_room(simple, conditions, n) for n in symbols)

    for whole in whole_traces(statement, simple):
        if isinstance(whole, Trace):
            found = frozenset(dim for dim, cut in _sharded_outputs(claim, whole).items() if is_fixed(*cut))
            if not (fixed := found if fixed is None else fixed & found):
                break
    return fixed or frozenset()
