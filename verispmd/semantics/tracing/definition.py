"""Turns a torch function into an op's definition: traces it, checks the trace, and keeps it for reuse."""

from __future__ import annotations

import contextlib
import contextvars
import functools
import math
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import torch
from torch.fx.experimental import _config as shape_config
from torch.utils._python_dispatch import _disable_current_modes

from verispmd.core import terms as t
from verispmd.core.claim import Claim, TensorArg, known_sizes, leaves, map_leaves
from verispmd.core.errors import Rejected, Unsupported
from verispmd.core.layout import UNPLACED
from verispmd.core.terms import Term
from verispmd.semantics.op import Arguments, Op, placeholders, with_tensors
from verispmd.semantics.parameters import Parameter
from verispmd.semantics.recording import caveat, note, shapes_only
from verispmd.semantics.surroundings import Watched, texts_made
from verispmd.semantics.tensor import Tensor
from verispmd.semantics.tracing.cross_check import FEW_ENTRIES, Agreement, Kernel, cross_check, first_line
from verispmd.semantics.tracing.probes import EDGES, Probe, probes, shrunk
from verispmd.semantics.tracing.program import Program
from verispmd.semantics.tracing.refusals import insisting
from verispmd.semantics.tracing.schemas import torch_arguments
from verispmd.semantics.tracing.symints import expecting_no_broadcast, to_torch_number
from verispmd.semantics.tracing.tracer import Tracer
from verispmd.semantics.user_code import place_of
from verispmd.symbolic.numbers import Sym, term_of, wrap
from verispmd.symbolic.paths import Unfollowable, explore

_CALLS_KEPT = 512


class _Trace(NamedTuple):
    conditions: tuple[Term, ...]  # every test of a symbol that it rests on, in order
    outcome: Program | Rejected | Unsupported


class TracedDefinition:
    """`kernel` runs on real tensors, and `traced` is the same function as it is to run on stand-ins."""

    def __init__(self, parameters: Sequence[Parameter], kernel: Kernel, traced: Kernel, remark: str) -> None:
        self._parameters = parameters
        self._kernel, self._traced, self.remark = kernel, traced, remark
        self._traces = functools.lru_cache(_CALLS_KEPT)(lambda call, shapes_only: list[_Trace]())
        self.forget = self._traces.cache_clear

    def __call__(self, /, **arguments: Any) -> tuple[Tensor | None, ...]:
        program, values = self._program(arguments)
        note(self.remark)
        for text in program.caveats:
            caveat(text)
        return program.run([x for x in leaves(list(arguments.values())) if isinstance(x, Tensor)], values)

    def _program(self, arguments: Arguments) -> tuple[Program, Probe]:
        """The program for the sizes on the current path, and what its symbols stand for."""
        call, values = _abstracted(arguments)
        outer = contextvars.copy_context()

        def holds(condition: Term) -> bool:
            # The explorer replays its choices by position, so a test must always be put the same way round.
            if condition.op == "not":
                return not holds(condition.args[0])
            return outer.run(bool, wrap(t.substitute(condition, values)))

        traces = self._traces(call, shapes_only.get() and _is_large(call))
        trace = next((trace for trace in traces if all(map(holds, trace.conditions))), None)
        if trace is None:
            # The outer path makes each choice, so this explores one path, and lists the tests on it.
            tests = _Tests(holds)
            with plain_torch():
                path, outcome = next(explore(lambda: self._outcome(call, tests), tests))
            trace = _Trace(tuple(path.conditions), outcome)
            traces.append(trace)
        if not isinstance(trace.outcome, Program):
            raise type(trace.outcome)(str(trace.outcome))
        return trace.outcome, values

    def _outcome(self, call: Claim, tests: _Tests) -> Program | Rejected | Unsupported:
        with expecting_no_broadcast():
            attempt = self._attempt(call)
        if isinstance(attempt, RuntimeError) and call.symbols:
            attempt = self._attempt(call)
        if tests.failure is not None:
            raise tests.failure
        if isinstance(attempt, Unfollowable):
            return Unsupported(_described(attempt))
        if isinstance(attempt, Program):
            return self._confirmed(attempt, call, tests)
        return self._confirmed_rejection(attempt, call, tests)

    def _attempt(self, call: Claim) -> Program | Exception | Unfollowable:
        tracer, texts = Tracer(), dict[str, None]()
        token = texts_made.set(texts)
        try:
            with insisting(), tracer:
                inputs = [tracer.argument(x) for x in placeholders(call.inputs)]
                arguments = self._for_torch(with_tensors(dict(call.kwargs), inputs))
                program = tracer.program(self._traced(arguments))
                return program._replace(caveats=tuple(texts))
        except (Exception, Unfollowable) as error:
            return error
        finally:
            texts_made.reset(token)

    def _for_torch(self, arguments: Arguments) -> Arguments:
        converted = torch_arguments(self._parameters, arguments, to_torch_number)
        # A function that is written for `x.shape` may add a tuple to a list of sizes.
        spelled = (p.name for p in self._parameters if p.kind not in ("tensors", "indices"))
        return converted | {
            name: tuple(converted[name]) for name in spelled if type(converted.get(name)) is list
        }

    def run(self, arguments: Arguments) -> Any:
        return self._kernel(self._for_torch(arguments))

    def _check_values(self, program: Program, kernel: Kernel, call: Claim, probe: Probe) -> Agreement:
        """At large sizes, a smaller call that takes the same steps is compared."""
        if (finding := cross_check(program, kernel, call, probe)).in_values or (
            shapes_only.get() and _is_large(call)
        ):
            return finding
        attempt, large = functools.cache(self._attempt), call.at(probe)

        def steps(other: Claim) -> list[Op] | None:
            traced = attempt(other)
            return [step.op for step in traced.instructions] if isinstance(traced, Program) else None

        small = shrunk(large, lambda other: steps(other) == steps(large), FEW_ENTRIES // 2)
        if isinstance(traced := attempt(small), Program):
            on_small = cross_check(traced, kernel, small, {}, patient=True)
            return finding if on_small.kind == "kernel raises" else on_small
        return cross_check(program, kernel, call, probe, patient=True)

    def _confirmed(self, program: Program, call: Claim, tests: _Tests) -> Program | Rejected | Unsupported:
        """Where the kernel departs from the trace only at a size of 0 or 1, that size gets its own path."""
        watched = Watched(self.run, bool(call.symbols), is_op=True)
        kernel = self.run if self._traced is self._kernel else watched  # only PyTorch's own ops are alike
        while True:
            tried = probes(call.symbols, tuple(tests.passed), program.size_requirements)
            findings = [self._check_values(program, kernel, call, probe) for probe in tried]
            odd = [p for p, finding in zip(tried, findings, strict=True) if finding.kind != findings[0].kind]
            edges = [t.eq(size, value) for probe in odd for size, value in probe.items() if value in EDGES]
            if (edge := next((edge for edge in edges if edge not in tests.passed), None)) is None:
                break
            bool(Sym(edge))
        if not tried:
            return Unsupported("no small sizes were found at which to compare its trace with the kernel")
        faults = [
            (p, finding) for p, finding in zip(tried, findings, strict=True) if finding.kind != "agrees"
        ]
        questions = watched.questions
        for question in (q for q in questions if q.subject.startswith("torch.distributed")):
            return Unsupported(f"{question}; code that communicates is a @verispmd.program, and no op")
        if not faults:
            caveats = [question.caveat for question in questions]
            if not all(finding.in_values for finding in findings):
                caveats.append("its trace is too large to compare with the kernel in anything but shapes")
            return program._replace(caveats=(*program.caveats, *caveats))
        probe, (kind, detail, _) = faults[0]
        if kind == "kernel raises" and not odd:
            return Rejected(detail)
        return Unsupported(f"its trace is not what the kernel does on {_shapes(call.at(probe))}: {detail}")

    def _confirmed_rejection(self, error: Exception, call: Claim, tests: _Tests) -> Rejected | Unsupported:
        """An error in tracing is the kernel's only if that raises too, and no symbol caused it."""
        tried = probes(call.symbols, tuple(tests.passed), ())
        genuine = bool(tried) and (
            isinstance(error, Rejected) or _same_error(error, self._attempt(call.at(tried[0])))
        )
        findings = [cross_check(None, self.run, call, probe) for probe in tried] if genuine else []
        if findings and all(finding.kind == "agrees" for finding in findings):
            return Rejected(_placed(findings[0].detail, error))
        return Unsupported(f"tracing it failed: {_described(error)}")


class _Tests:
    """Passes an inner explorer's questions to the outer one, and keeps the conditions that held."""

    def __init__(self, holds: Callable[[Term], bool]) -> None:
        self._holds = holds
        self.passed: list[Term] = []
        self.failure: Unfollowable | None = None  # the outer explorer's own, which must not be cached

    def __call__(self, conditions: Sequence[Term]) -> bool:
        try:
            answer = self._holds(conditions[-1])
        except Unfollowable as error:
            self.failure = error
            raise
        self.passed.append(conditions[-1] if answer else t.not_(conditions[-1]))
        return answer


@contextlib.contextmanager
def plain_torch() -> Iterator[None]:
    """Traces are kept, so they must not depend on the settings of whoever asks first."""
    default = torch.get_default_dtype()
    torch.set_default_dtype(torch.float32)
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            shape_config.patch(backed_size_oblivious=False),
            _disable_current_modes(),
            torch.inference_mode(False),
        ):
            yield
    finally:
        torch.set_default_dtype(default)


def _abstracted(arguments: Arguments) -> tuple[Claim, Probe]:
    """The call with a plain symbol for each unknown, so that a trace serves global and local sizes alike."""
    symbols: dict[Term, Term] = {}

    def symbol(atom: Term) -> Term:
        return symbols.setdefault(atom, t.var(f"s{len(symbols)}", atom.sort, atom.low))

    def renamed(term: Term) -> Term:
        if term.op == "const":
            return term
        if term.sort == "Int" and term.op in ("add", "mul"):
            return t.rebuild(term, tuple(map(renamed, term.args)))
        return symbol(term)

    def describe(value: Any) -> Any:
        if isinstance(value, Tensor):
            return TensorArg(map_leaves(value.shape, describe), UNPLACED, value.dtype)
        return renamed(term_of(value)) if isinstance(value, Sym) else value

    described = tuple((name, map_leaves(value, describe)) for name, value in arguments.items())
    return Claim("traced", (), (), (), described), {name: atom for atom, name in symbols.items()}


def _is_large(call: Claim) -> bool:
    return not call.symbols and sum(math.prod(known_sizes(x.shape)) for x in call.inputs) > FEW_ENTRIES


def _same_error(symbolic: Exception, concrete: object) -> bool:
    return type(symbolic) is type(concrete) and str(symbolic).split()[:2] == str(concrete).split()[:2]


def _described(error: BaseException) -> str:
    return _placed(first_line(error), error)


def _placed(text: str, error: BaseException) -> str:
    place = place_of(error)
    return f"{text} (at {place})" if place else text


def _shapes(call: Claim) -> str:
    return ", ".join(f"{x.dtype}{list(x.shape)}" for x in call.inputs) or "these arguments"
