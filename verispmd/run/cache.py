"""The solver's answers, kept between runs."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from typing import TypeVar

from verispmd.core.claim import Claim
from verispmd.core.result import Proof, Result
from verispmd.run import fingerprint, storage

T = TypeVar("T")

_enabled = ContextVar("cache enabled", default=True)
_NOTES = ("id", "why", "source", "expect")


def enabled() -> bool:
    return _enabled.get()


@contextmanager
def using(wanted: bool) -> Iterator[None]:
    """Turns the cache on or off, in this process and in the workers that it starts meanwhile."""
    token = _enabled.set(wanted)
    try:
        yield
    finally:
        _enabled.reset(token)


def remember(
    key: object, compute: Callable[[], T], *, op: str | None = None, keep: Callable[[T], bool] | None = None
) -> T:
    """What `compute` gives, from the cache if it has been stored there.

    The value must follow from `repr(key)`, our own source, the libraries' versions and the definition of
    `op`. It may hold plain data and verispmd's named tuples and frozen dataclasses.
    `keep` can veto storing it.
    """
    if not enabled():
        return compute()
    definition = "" if op is None else fingerprint.of_op(op)
    if definition is None:
        return compute()
    full_key = f"{fingerprint.installation()} {definition} {key!r}"
    value: T = storage.load(full_key)
    if value is storage.ABSENT:
        value = compute()
        if keep is None or keep(value):
            storage.save(full_key, value)
    return value


def decide(claim: Claim, conditions: bool = True) -> Result:
    """`solver.decide`. Only proofs and refutations are kept, since anything else may have a passing cause."""

    def compute() -> Result:
        from verispmd import solver

        return solver.decide(replace(claim, id=None, why=None, source=None, expect=None), conditions)

    result = remember(("decide", claim.key, conditions), compute, op=claim.op, keep=_is_decided)
    notes = {name: getattr(claim, name) for name in _NOTES}
    decided = replace(result.claim, **notes) if result.claim else claim
    return replace(result, id=claim.id or result.id, expect=claim.expect, claim=decided)


def _is_decided(result: Result) -> bool:
    return result.verdict in ("proved", "refuted")


def prove(claim: Claim) -> Proof | None:
    """`solver.prove`."""

    def compute() -> Proof | None:
        from verispmd import solver

        return solver.prove(claim)

    return remember(("prove", claim.key), compute, op=claim.op)
