"""Looks for sizes and values at which a claim fails."""

from __future__ import annotations

import contextlib
import itertools
import math
from collections.abc import Iterable, Iterator

from verispmd.core.errors import IllFormed, InputError, Rejected, Unsupported
from verispmd.semantics.call import Call
from verispmd.semantics.evaluate import TooLarge
from verispmd.solver.refuter.bounded import Bounded
from verispmd.solver.refuter.instance import Instance
from verispmd.solver.refuter.large import large_fault
from verispmd.solver.refuter.replay import Refutation, replay
from verispmd.solver.refuter.sizes import Sizes, Values
from verispmd.solver.refuter.trials import try_instance

_MAX_ASCENDING = 400


def _is_excluded_by_split(call: Call) -> bool:
    """An output's rank may depend on the sizes, and so be wrong only where the claim says nothing."""
    try:
        instance = Instance(call, with_outputs=False)
    except IllFormed:
        return False
    for number, (shape, layout) in enumerate(zip(instance.output_shapes, call.claim.outputs, strict=True)):
        with contextlib.suppress(IllFormed):
            if shape is not None and layout is not None:
                instance.outputs[number] = layout.resolve(len(shape), len(instance.mesh))
    return not instance.meets_split()


class Search:
    """Keeps count of what it has tried, for the verdict to report."""

    def __init__(self, call: Call) -> None:
        self.call = call
        self.sizes = Sizes(call)
        self.legal: list[tuple[Values, Instance]] = []  # sizes that the op and the split accept
        self.defined_on = 0  # the most devices of an instance with an input on which the op is defined
        self.complaint: Exception | None = None  # why the first sizes that were not legal were not
        self._patience = 12
        self._seen: set[tuple[object, ...]] = set()

    def instance(self, values: Values) -> Instance | Refutation | None:
        """The claim at these sizes, if it speaks of them."""
        claim = self.call.claim.at(values) if values else self.call.claim
        if claim.assume:
            return None
        try:
            instance = Instance(Call(self.call.op, claim))
        except IllFormed as error:
            if _is_excluded_by_split(Call(self.call.op, claim)):
                return None
            where = ", ".join(f"{symbol} = {value}" for symbol, value in values.items())
            return Refutation("ill-formed", f"{error} (at {where})" if self.legal and where else str(error))
        except Rejected as error:
            self.complaint = self.complaint or error
            return None
        except (InputError, Unsupported) as error:
            # These seldom depend on the sizes, so they are not tried at many.
            self._patience -= 1
            if not self._patience and not self.legal:
                raise
            self.complaint = self.complaint if isinstance(self.complaint, InputError | Unsupported) else error
            return None
        return instance if instance.meets_split() else None

    def fails(self, values: Values, rounds: int = 1) -> Refutation | None:
        instance = self.instance(values)
        if not isinstance(instance, Instance):
            return instance
        key = tuple(values[symbol] for symbol in self.sizes.symbols)
        if key not in self._seen:
            self._seen.add(key)
            self.legal.append((values, instance))
        try:
            if instance.is_large:
                fault = large_fault(instance)
                return fault and Refutation(fault.reason, fault.message)
            tried = try_instance(instance, rounds)
        except (TooLarge, Unsupported):
            return None
        if tried.defined:
            self.defined_on = max(self.defined_on, math.prod(instance.mesh))
        return tried.refutation

    def among(self, choices: Iterable[Values], limit: int, rounds: int = 1) -> Refutation | None:
        """The smallest failure that the first `limit` legal choices not yet tried lead to."""
        stop = len(self.legal) + limit
        for values in choices:
            if tuple(values[symbol] for symbol in self.sizes.symbols) not in self._seen:
                if (found := self.fails(values, rounds)) is not None:
                    return self.sizes.smallest(values, found, lambda smaller: self.fails(smaller, rounds))
                if len(self.legal) >= stop:
                    break
        return None

    def small_sizes(self) -> Iterator[Values]:
        return itertools.islice(self.sizes.ascending(), _MAX_ASCENDING)

    def with_z3(self, values: Values) -> Refutation | None:
        """Bounded Z3 at these sizes, which finds values that trials miss."""
        instance = self.instance(values)
        if not isinstance(instance, Instance) or instance.is_large:
            return None
        try:
            bounded = Bounded(instance)
            if instance.structural_fault(instance.devices) is not None:
                pieces = bounded.defined_input()
                return None if pieces is None else replay(instance, pieces)
            found = bounded.decide()
        except (Unsupported, TooLarge, RecursionError):
            return None
        return found if isinstance(found, Refutation) else None
