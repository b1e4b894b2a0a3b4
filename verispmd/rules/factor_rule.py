"""Rules that are the resolver applied to factors, and the finite set of answers that proves such a rule."""

from __future__ import annotations

import functools
import inspect
import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, overload

from verispmd.core import terms as t
from verispmd.core.claim import Claim, Split, leaves, map_leaves
from verispmd.core.errors import InputError, Unsupported
from verispmd.core.layout import Distribution, Layout
from verispmd.core.placement import REPLICATE, partial
from verispmd.core.result import Location
from verispmd.core.symbolic import explore, term_of, wrap
from verispmd.rules.bounds import Bounds
from verispmd.rules.factors import Factors, Shaped, Signature
from verispmd.rules.patterns import MESH_SYMBOLS, CallPattern
from verispmd.rules.resolver import MAX_TENSORS, resolve
from verispmd.rules.rule import Answer, Rule, TensorSpec, location_of, op_name, register
from verispmd.rules.strategy import Choice, Strategy, distribution, partials_mix
from verispmd.semantics.call import Call
from verispmd.semantics.op import Op, as_size, with_tensors
from verispmd.semantics.parameters import TENSOR_KINDS
from verispmd.semantics.registry import find_op

Describe = Callable[..., Factors | str]


class FactorRule:
    """The function of a rule whose factors `describe` gives. That sees shapes and dtypes, and no layouts."""

    def __init__(self, op: str, describe: Describe, reverse: bool = False, split: Split = "any") -> None:
        self.op_name, self.describe, self.reverse, self.split = op, describe, reverse, split

    @functools.cached_property
    def op(self) -> Op:
        return find_op(self.op_name)

    def rule(self, name: str, location: Location | None) -> Rule:
        return Rule(
            name, self.op_name, self, self.split, self.reverse, location=location, answers=self.answers
        )

    def signature(self, args: Sequence[Any], kwargs: dict[str, Any]) -> Signature:
        factors = self.describe(*args, **kwargs)
        if not isinstance(factors, Factors | str):
            raise InputError(f"a factor rule returns Factors or a notation, not {repr(factors)[:40]}")
        arguments = dict(zip((p.name for p in self.op.parameters), args, strict=False)) | kwargs
        tensors = [
            value if isinstance(value, Shaped) else None
            for parameter in self.op.parameters
            if parameter.kind in (*TENSOR_KINDS, "operand", "tensors", "indices")
            for value in leaves(arguments.get(parameter.name))
        ]
        return (Factors(factors) if isinstance(factors, str) else factors).signature(tensors)

    def __call__(self, *args: Any, **kwargs: Any) -> Answer:
        outputs = kwargs.pop("outputs") if self.reverse else ()
        in_order = {p.name: kwargs[p.name] for p in self.op.parameters if p.name in kwargs}
        specs = [x for x in leaves((args, [*in_order.values()])) if isinstance(x, TensorSpec)]
        signature = self.signature(_shaped(args), {name: _shaped(value) for name, value in kwargs.items()})
        held = [x.distribution for x in specs]
        given = [y.distribution for y in outputs if y] if self.reverse else held
        if not self.reverse:
            given = [_without_partials(x) if k in signature.unread else x for k, x in enumerate(given)]
        mesh = (specs or [y for y in outputs if y])[0].mesh
        choice = self._choose(signature, tuple(given), mesh)
        kept = {} if self.reverse else {k: held[k].partial for k in signature.unread}
        return _answer(signature, [x.ndim for x in specs], choice, len(mesh), kept)

    def _choose(self, signature: Signature, given: tuple[Distribution, ...], mesh: Sequence[Any]) -> Choice:
        """The resolver's choice, among the strategies whose needs the sizes meet."""
        strategies = signature.strategies
        while True:
            choice = resolve(strategies, given, self.reverse)
            unmet = next((s for s, met in self._needs(signature, choice, mesh) if not met), None)
            if unmet is None:
                return choice
            strategies = tuple(strategy for strategy in strategies if strategy != unmet)

    def _needs(
        self, signature: Signature, choice: Choice, mesh: Sequence[Any]
    ) -> Iterator[tuple[Strategy, Any]]:
        for strategy in dict.fromkeys(choice.values()):
            if strategy.split in ("any", self.split) or self.split == "even":
                continue
            parts = [mesh[axis] for axis in choice if choice[axis] == strategy]
            devices = math.prod(parts)
            for size in signature.sizes[strategy.factor]:
                if strategy.split == "nonempty" and len(parts) == 1:
                    yield strategy, (devices - 1) * _chunk_length(size, devices) < size
                else:
                    yield strategy, size % devices == 0

    def answers(self, pattern: CallPattern, bounds: Bounds) -> Iterator[Claim]:
        """Claims that imply every answer to the pattern's calls.

        By the resolver's theorem, an answer gives each mesh axis one strategy or none, and is well-formed.
        Renaming the axes changes no claim's truth, and a claim covers what is left when an axis has size 1.
        """
        from verispmd import solver

        claim = pattern.claim
        tensors = [Shaped(tuple(map(as_size, x.shape)), x.dtype) for x in claim.inputs]
        arguments = list(with_tensors(Call(self.op, claim).arguments, tensors).items())
        args, kwargs = (
            [value for _, value in arguments[: len(claim.args)]],
            dict(arguments[len(claim.args) :]),
        )
        if max(len(tensors), len(pattern.outputs)) > MAX_TENSORS:
            raise Unsupported(f"the resolver is proved for up to {MAX_TENSORS} inputs and as many outputs")
        given = (*claim.assume, *pattern.apart)
        paths = list(explore(lambda: self.signature(args, kwargs), solver.feasible, given))
        for path, signature in paths:
            if path.printed:
                raise Unsupported("the factors depend on the text of a size")
            conditions = tuple(path.conditions) if len(paths) > 1 else claim.assume
            yield from self._claims(replace(claim, split=self.split, assume=conditions), signature, bounds)

    def _claims(self, call: Claim, signature: Signature, bounds: Bounds) -> Iterator[Claim]:
        ranks = [len(x.shape) for x in call.inputs]
        offered = tuple(
            s
            for s in signature.strategies
            if any(p != REPLICATE for p in (s.outputs if self.reverse else s.inputs))
        )
        choices = _widest_choices(offered, bounds.max_mesh_axes, bounds.co_shard)
        for choice in (*choices, {}) if signature.unread or not choices else choices:
            mesh = MESH_SYMBOLS[: len(choice) or 1]
            # The pieces of a sum are arbitrary, so they stand for whatever an unread input holds.
            anything = {k: dict.fromkeys(range(len(mesh)), "sum") for k in signature.unread}
            answer = _answer(signature, ranks, choice, len(mesh), anything)
            needs = [term_of(met) for _, met in self._needs(signature, choice, [*map(wrap, mesh)])]
            assume = tuple(dict.fromkeys(c for c in (*call.assume, *needs) if c is not t.TRUE))
            yield replace(call.with_layouts(*answer), mesh=mesh, assume=assume)


def _chunk_length(size: Any, devices: Any) -> Any:
    return (size + devices - 1) // devices


def _shaped(value: Any) -> Any:
    return map_leaves(value, lambda x: Shaped(x.shape, x.dtype) if isinstance(x, TensorSpec) else x)


def _without_partials(held: Distribution) -> Distribution:
    return held._replace(placements=tuple(REPLICATE if p.op else p for p in held.placements))


def _answer(
    signature: Signature, ranks: Sequence[int], choice: Choice, axes: int, kept: dict[int, dict[int, str]]
) -> tuple[list[Layout], list[Layout | None]]:
    """The layouts of a choice. `kept` has the partial ops that stay on an input wherever it is replicated."""
    layouts = []
    for tensor, rank in enumerate((*ranks, *(rank for rank in signature.output_ranks if rank is not None))):
        laid = distribution(choice, tensor, rank, axes)
        if (ops := kept.get(tensor)) and not laid.partial:
            placements = (
                partial(ops[a]) if p == REPLICATE and a in ops else p for a, p in enumerate(laid.placements)
            )
            laid = laid._replace(placements=tuple(placements))
        layouts.append(_spelled(laid))
    outputs = iter(layouts[len(ranks) :])
    return layouts[: len(ranks)], [None if rank is None else next(outputs) for rank in signature.output_ranks]


_spelled = functools.lru_cache(maxsize=4096)(Distribution.layout)


@functools.lru_cache(maxsize=1024)
def _widest_choices(strategies: tuple[Strategy, ...], axes: int, co_shard: bool) -> list[Choice]:
    """Each set of strategies that go together, but for those that are part of a larger one."""
    widest: list[Choice] = []
    covered: set[tuple[Strategy, ...]] = set()
    for count in range(axes, 0, -1):
        for chosen in itertools.combinations_with_replacement(strategies, count):
            factors = [s.factor for s in chosen if s.factor]
            if (co_shard or len(set(factors)) == len(factors)) and partials_mix(chosen):
                if chosen not in covered:
                    widest.append(dict(enumerate(chosen)))
                # Several axes on one dim may need more of its size than fewer do.
                alone = (k for k, s in enumerate(chosen) if s.split == "any" or chosen.count(s) == 1)
                covered.update(chosen[:k] + chosen[k + 1 :] for k in alone)
    return widest


@overload
def factor_rule(op: str, factors: Factors | str, *, reverse: bool = False, split: Split = "any") -> Rule: ...
@overload
def factor_rule(op: str, *, reverse: bool = False, split: Split = "any") -> Callable[[Describe], Rule]: ...
def factor_rule(
    op: str, factors: Factors | str | None = None, *, reverse: bool = False, split: Split = "any"
) -> Rule | Callable[[Describe], Rule]:
    """The rule that the conflict resolver makes of factors, as in `factor_rule("mm", "m k, k n -> m n")`.

    Without `factors` it decorates a function from the op's arguments to `Factors` or a notation.
    """
    name = op_name(op)

    def define(describe: Describe) -> Rule:
        return register(
            FactorRule(name, describe, reverse, split).rule(describe.__name__, location_of(describe))
        )

    if factors is None:
        return define
    fixed = Factors(factors) if isinstance(factors, str) else factors
    caller = inspect.stack(0)[1]
    function = FactorRule(name, lambda *args, **kwargs: fixed, reverse, split)
    return register(
        function.rule(f"{name} reverse" if reverse else name, Location(caller.filename, caller.lineno))
    )
