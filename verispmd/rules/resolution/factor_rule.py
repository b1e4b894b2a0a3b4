"""Rules that are the resolver applied to an op's factors."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Iterator, Sequence
from typing import Any, overload

from verispmd.calls.bounds import Bounds
from verispmd.calls.patterns import CallPattern
from verispmd.core.claim import Claim, Split, TensorArg, amended, leaves, map_leaves
from verispmd.core.errors import InputError, Unsupported
from verispmd.core.result import Location
from verispmd.core.terms import Term
from verispmd.rules.answers import signature_of
from verispmd.rules.resolution.factors import Factors, Shaped
from verispmd.rules.resolution.strategy_set import StrategySet
from verispmd.rules.rule import Answer, Rule, TensorSpec, location_of, op_name, register
from verispmd.semantics.lookup import find_op
from verispmd.semantics.op import Op, written
from verispmd.semantics.parameters import TENSOR_KINDS
from verispmd.semantics.surroundings import asked_by
from verispmd.symbolic.numbers import wrap
from verispmd.symbolic.paths import explore

Describe = Callable[..., Factors | str]


class FactorRule:
    """The function of a rule whose factors `describe` gives. That sees shapes and dtypes, and no layouts."""

    def __init__(self, op: str, describe: Describe, reverse: bool = False, split: Split = "any") -> None:
        self.op_name, self.describe, self.reverse, self.split = op, describe, reverse, split
        self.__signature__ = inspect.signature(describe)

    @property
    def op(self) -> Op:
        return find_op(self.op_name)

    @functools.cached_property
    def _asks(self) -> bool:
        return bool(asked_by(self.describe, has_symbols=True))

    def rule(self, name: str, location: Location | None, calls: Sequence[str] = ()) -> Rule:
        return Rule(
            name,
            self.op_name,
            self,
            self.split,
            self.reverse,
            location=location,
            answers=self.answers,
            calls=written(calls),
        )

    def __call__(self, *args: Any, **kwargs: Any) -> Answer:
        outputs = kwargs.pop("outputs") if self.reverse else ()
        given = [x for x in (outputs or self._tensors(args, kwargs)) if isinstance(x, TensorSpec)]
        found = self._strategies(args, kwargs)
        return found.answer([x.distribution for x in given], given[0].mesh, self.reverse, self.split)

    def answers(self, pattern: CallPattern, bounds: Bounds) -> Iterator[Claim]:
        """Claims that imply every answer to the pattern's calls, on each path through `describe`."""
        from verispmd.rules.resolution.answer_cover import can_hold, covering_claims, with_shapes_spelled_out

        if self._asks:
            raise Unsupported("the factors may depend on whether a size is a symbol")
        call = amended(with_shapes_spelled_out(self.op, pattern), split=self.split)
        signature = signature_of(self.op, self, self.reverse)
        for spelled in signature.spellings(pattern.claim):
            run = functools.partial(self._strategies, *signature.arguments(spelled))
            paths = list(explore(run, can_hold, (*call.assume, *pattern.apart)))
            for path, found in paths:
                if path.printed:
                    raise Unsupported("the factors may depend on the text of a size")
                assume = tuple(path.conditions) if len(paths) > 1 else call.assume
                yield from covering_claims(
                    amended(call, assume=assume), pattern.meaning, found, bounds, self.reverse
                )

    def _tensors(self, args: Sequence[Any], kwargs: dict[str, Any]) -> list[Any]:
        """What stands in each place that can hold a tensor."""
        found: list[Any] = []
        for number, parameter in enumerate(self.op.parameters):
            if parameter.kind in (*TENSOR_KINDS, "operand", "tensors", "indices"):
                found += leaves(args[number] if number < len(args) else kwargs.get(parameter.name))
        return found

    def _strategies(self, args: Sequence[Any], kwargs: dict[str, Any]) -> StrategySet:
        args, kwargs = _shaped(args), {name: _shaped(value) for name, value in kwargs.items()}
        factors = self.describe(*args, **kwargs)
        if not isinstance(factors, Factors | str):
            raise InputError(f"a factor rule returns Factors or a notation, not {repr(factors)[:40]}")
        tensors = [x if isinstance(x, Shaped) else None for x in self._tensors(args, kwargs)]
        return (Factors(factors) if isinstance(factors, str) else factors).applied_to(tensors)


def _shaped(value: Any) -> Any:
    """An argument of a real call or of a claim, as `describe` gets it."""

    def change(leaf: Any) -> Any:
        if isinstance(leaf, TensorSpec | TensorArg):
            return Shaped(_shaped(leaf.shape), leaf.dtype)
        return wrap(leaf) if isinstance(leaf, Term) else leaf

    return map_leaves(value, change)


@overload
def factor_rule(
    op: str, factors: Factors | str, *, reverse: bool = False, split: Split = "any", calls: Sequence[str] = ()
) -> Rule: ...
@overload
def factor_rule(
    op: str, *, reverse: bool = False, split: Split = "any", calls: Sequence[str] = ()
) -> Callable[[Describe], Rule]: ...
def factor_rule(
    op: str,
    factors: Factors | str | None = None,
    *,
    reverse: bool = False,
    split: Split = "any",
    calls: Sequence[str] = (),
) -> Rule | Callable[[Describe], Rule]:
    """The rule that the conflict resolver makes of factors, as in `factor_rule("exp", "... -> ...")`.

    Without `factors` it decorates a function from the op's arguments to `Factors` or a notation.
    """
    name = op_name(op)

    def define(describe: Describe) -> Rule:
        return register(
            FactorRule(name, describe, reverse, split).rule(describe.__name__, location_of(describe), calls)
        )

    if factors is None:
        return define
    fixed = Factors(factors) if isinstance(factors, str) else factors
    caller = inspect.stack(0)[1]
    function = FactorRule(name, lambda *args, **kwargs: fixed, reverse, split)
    return register(
        function.rule(f"{name} reverse" if reverse else name, Location(caller.filename, caller.lineno), calls)
    )
