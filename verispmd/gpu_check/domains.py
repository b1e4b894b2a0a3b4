"""Finds, by trial runs on the host, the inputs on which an unsharded kernel is defined."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch.overrides import TorchFunctionMode

from verispmd.core.claim import Claim, TensorArg, known_sizes, leaves
from verispmd.core.dtypes import KINDS
from verispmd.gpu_check import preconditions
from verispmd.gpu_check.execution import widened
from verispmd.gpu_check.kernels import Caller, Kernel, Outputs
from verispmd.gpu_check.observation import CannotRun, OutOfMemory, Rejects, describe, is_out_of_memory
from verispmd.gpu_check.values import INTEGER_SETS, PROBING_STYLES, SETS, Domain, Drawer, pools

_CPU = torch.device("cpu")
_MAX_INDEX_LIMITS = 12


class Profile(NamedTuple):
    """What the trial runs showed of one call."""

    domains: tuple[Domain, ...]  # per input
    output_shapes: tuple[tuple[int, ...] | None, ...]  # of one trial
    infinities: bool  # whether infinite results are meant, and no sign of a division by zero
    rounding: float  # the coarsest precision in which it computes when given float64
    free_ties: bool


class _Score(NamedTuple):
    finite: int = 0  # the trials with finite results
    numbers: int = 0  # those without NaN
    returned: int = 0


class _Watcher(TorchFunctionMode):  # type: ignore[misc]
    """Sees the torch functions that a kernel is made of."""

    def __init__(self) -> None:
        super().__init__()
        self.names: set[str] = set()
        self.rounding = torch.finfo(torch.float64).eps

    def __torch_function__(self, function: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        result = function(*args, **(kwargs or {}))
        if not (kwargs or {}).get("stable"):
            self.names.add(getattr(function, "__name__", ""))
        self.see(result)
        return result

    def see(self, result: Any) -> None:
        for x in leaves(result):
            if isinstance(x, torch.Tensor) and x.is_floating_point():
                self.rounding = max(self.rounding, torch.finfo(x.dtype).eps)


def profile(kernel: Kernel, claim: Claim) -> Profile:
    """Raises `CannotRun`."""
    return profile_of_call(kernel, claim.without_layouts())


@functools.lru_cache(maxsize=1024)
def profile_of_call(kernel: Kernel, call: Claim) -> Profile:
    return _Prober(kernel, call).profile()


class _Prober:
    def __init__(self, kernel: Kernel, claim: Claim) -> None:
        self._kernel, self._claim = kernel, claim
        self._call = Caller(kernel, claim, _CPU, "float64", reference=True)
        self._arguments = kernel.named(claim.args, claim.kwargs)
        self._infinite_constant = any(type(x) is float and math.isinf(x) for x in claim.values)
        self._error = ""
        self._sample: tuple[list[Any], Outputs] = [], []  # inputs that the kernel took, and its outputs
        self._score = functools.cache(self._try)

    def profile(self) -> Profile:
        names = [name for name, x in self._arguments.items() for y in leaves(x) if isinstance(y, TensorArg)]
        ladders = [self._ladder(name, x) for name, x in zip(names, self._claim.inputs, strict=True)]
        domains = self._widest(ladders)
        score = self._score(domains)
        if not score.returned:
            raise Rejects(f"the unsharded kernel rejects the call ({self._error})")
        if not score.numbers:
            raise CannotRun("the unsharded kernel gave NaN on every input tried")
        outputs, watcher = self._watched()
        free_ties = any(map(preconditions.breaks_ties_freely, (self._kernel.op.name, *watcher.names)))
        if free_ties and not self._arguments.get("stable"):
            domains = tuple(domain._replace(distinct=True) for domain in domains)
        if any(map(preconditions.may_overwrite, watcher.names)):
            domains = self._without_repeats(domains, ladders)
        shapes = tuple(None if x is None else tuple(x.shape) for x in outputs)
        return Profile(
            domains, shapes, self._infinite_constant or not score.finite, watcher.rounding, free_ties
        )

    def _without_repeats(
        self, domains: tuple[Domain, ...], ladders: Sequence[list[Domain]]
    ) -> tuple[Domain, ...]:
        """Integers get the widest range from 0, since a negative index repeats a positive one."""
        score = self._score(domains)
        for k, ladder in enumerate(ladders):
            ranges = (x._replace(distinct=True) for x in ladder if x.kind == "int" and x.within[0] == 0)
            options = ((*domains[:k], x, *domains[k + 1 :]) for x in ranges)
            domains = next((option for option in options if self._score(option) >= score), domains)
        return domains

    def _watched(self) -> tuple[Outputs, _Watcher]:
        """One more call, to see what the kernel is made of. An ATen op is only itself."""
        inputs, outputs = self._sample
        watcher, tags = _Watcher(), getattr(self._kernel.function, "tags", ())
        if self._kernel.is_aten and torch.Tag.nondeterministic_seeded not in tags:
            watcher.see(outputs)
            return outputs, watcher
        state = torch.get_rng_state()
        with watcher:
            again = self._call([x.clone() for x in inputs])
        pairs = ((x, y) for x, y in zip(outputs, again, strict=True) if x is not None)
        repeats = all(x.shape == y.shape and x.isclose(y, equal_nan=True).all() for x, y in pairs)
        if not (repeats and torch.equal(state, torch.get_rng_state())):
            raise CannotRun("the op is random, so its results cannot be compared")
        return outputs, watcher

    def _ladder(self, name: str, tensor: TensorArg) -> list[Domain]:
        """The domains that an input may have, the widest first."""
        op, kind = self._kernel.op.name, KINDS[tensor.dtype]
        index = kind == "int" and preconditions.names_an_index(name)
        distinct = index and preconditions.must_not_repeat(op, self._arguments)
        plain = Domain(kind, "any", distinct, preconditions.must_be_sorted(op, name))
        if tensor.range is not None:
            low, high = known_sizes(tensor.range)
            if low >= high and 0 not in tensor.shape:
                raise CannotRun(f"the range of {name} is empty")
            return [plain._replace(within=(low, high))]
        if kind != "int":
            return [plain._replace(within=within) for within in (SETS if kind == "float" else ["any"])]
        if index and preconditions.trusts_indices(op):
            return [plain._replace(within=(0, preconditions.index_limit(op, self._arguments)))]
        signed = tensor.dtype != "uint8"
        sets = () if index else INTEGER_SETS if signed else INTEGER_SETS[2:]
        ranges = [
            (low, n) for n in self._index_limits() for low in ([-n, 0] if signed and not distinct else [0])
        ]
        ignored = self._arguments.get("ignore_index")
        return [plain._replace(within=within) for within in sets] + [
            plain._replace(within=within, ignored=value)
            for within in ranges
            for value in dict.fromkeys([ignored, None])
        ]

    def _index_limits(self) -> list[int]:
        shapes = [known_sizes(x.shape) for x in self._claim.inputs]
        sizes = {*leaves(shapes), *map(math.prod, shapes), *self._claim.values, 1}
        return sorted((n for n in sizes if type(n) is int and n > 0), reverse=True)[-_MAX_INDEX_LIMITS:]

    def _widest(self, ladders: Sequence[list[Domain]]) -> tuple[Domain, ...]:
        """Narrows all inputs together until the kernel is defined, then widens one at a time."""
        perfect = _Score(*[len(PROBING_STYLES)] * 3)
        best = tuple(ladder[0] for ladder in ladders)
        for within in SETS:
            if self._score(best) == perfect:
                break
            narrow = tuple(_narrowed(ladder, within) for ladder in ladders)
            best = max(best, narrow, key=self._score)
        for position, ladder in enumerate(ladders):
            wider = ((*best[:position], domain, *best[position + 1 :]) for domain in ladder)
            best = next(domains for domains in wider if self._score(domains) >= self._score(best))
        return best

    def _try(self, domains: tuple[Domain, ...]) -> _Score:
        drawer = Drawer(np.random.default_rng(0), pools(PROBING_STYLES, ()))
        inputs = []
        for domain, tensor in zip(domains, self._claim.inputs, strict=True):
            numbers = drawer.whole(domain, known_sizes(tensor.shape))
            if domain.kind == "int" and not isinstance(domain.within, str):
                numbers[0], numbers[1] = domain.within[0], domain.within[1] - 1
            inputs.append(torch.from_numpy(numbers).to(self._call.dtype_of(tensor)))
        finite = numbers_only = returned = 0
        copies = [torch.unbind_copy(x) for x in inputs]
        for trial in range(len(PROBING_STYLES)):
            try:
                results = self._call([x[trial] for x in copies])
            except Exception as error:
                if is_out_of_memory(error):
                    raise OutOfMemory from None
                self._error = describe(error)
                continue
            self._sample = [x[trial] for x in inputs], results
            outputs = [x for x in results if x is not None]
            unset = preconditions.leaves_values_unset(self._kernel.op.name)
            all_finite = unset or all(math.isfinite(abs(widened(x).sum().item())) for x in outputs)
            no_nan = all_finite or not any(x.isnan().any() for x in outputs)
            finite += no_nan if self._infinite_constant else all_finite
            numbers_only += no_nan
            returned += 1
        return _Score(finite, numbers_only, returned)


def _narrowed(ladder: list[Domain], within: str) -> Domain:
    """An index can always be 0, and any other integer 1."""
    for wanted in (within, "positive"):
        for domain in ladder:
            if domain.within == wanted and (domain.kind == "float" or within in INTEGER_SETS):
                return domain
    return ladder[-1]
