"""A statement in, a verdict out: run it at small sizes, prove it, and say how far each got."""

from __future__ import annotations

import contextlib
import itertools
import math
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from verispmd.core import shards
from verispmd.core import terms as t
from verispmd.core.claim import Claim, input_distributions
from verispmd.core.errors import IllFormed, InputError, Rejected, Unsupported
from verispmd.core.layout import Layout
from verispmd.core.result import Counterexample, Proof, Result
from verispmd.core.splits import SPLIT_WORDS
from verispmd.core.terms import Term
from verispmd.programs.capture import Failure, Trace
from verispmd.programs.cases import MAX_CASES, Case, cases, fixed_dims
from verispmd.programs.dtensor import has_entered_loss_parallel
from verispmd.programs.exchange import Deadlock
from verispmd.programs.faithfulness import unfaithful
from verispmd.programs.interception import intercepted
from verispmd.programs.lanes import NeedsRanks
from verispmd.programs.lockstep import run_whole
from verispmd.programs.processes import raises_on_processes
from verispmd.programs.proof import Gap, Proved, gap_before, prove_case
from verispmd.programs.refutation import FEW_ENTRIES, Refutation, Search, entries, sizes_of
from verispmd.programs.rehearsal import runs_smaller
from verispmd.programs.repairs import repair
from verispmd.programs.statement import FORWARD_ONLY, Statement
from verispmd.programs.values import Given, fault_in
from verispmd.run.pool import progress
from verispmd.semantics.formulas.arithmetic import FINITE_INPUTS
from verispmd.solver.refuter.execution import as_floats
from verispmd.symbolic.paths import Unfollowable

MESH_SIZES = (2, 3, 4, 8)  # for code that needs a number
_MOST_SHOWN = 20_000


class _Open(Exception):
    """No proof. A run may still tell."""

    def __init__(
        self, message: str, case: Case | None = None, conditions: Sequence[Term] = (), gap: Gap | None = None
    ) -> None:
        super().__init__(message)
        self.case, self.conditions, self.gap = case, conditions, gap


class _Untraceable(_Open):
    """With numbers for the mesh's sizes or the rank, there may be a trace."""


class _Traced(NamedTuple):
    cases: list[Case]
    by_rank: bool


class Decision:
    def __init__(self, statement: Statement, confirms_errors: bool = True) -> None:
        """An error may come from our stand-ins for `torch.distributed`, so real processes confirm it."""
        self._confirms_errors = confirms_errors
        self._statement, self._claim = statement, statement.claim
        self._search = Search(statement, statement.claim)
        self._sampled: dict[str, list[Any]] = {}
        self._traces: dict[Claim, _Traced] = {}
        self._proved_cases: list[Case] = []
        self._gap: Gap | None = None
        self._has_run = False  # whether a real run bears the proof out
        self.failing: Given | None = None  # the run that refuted it

    def result(self) -> Result:
        try:
            input_distributions(self._claim)
            with warnings.catch_warnings(action="ignore"), intercepted(), self._statement.prepared():
                outcome = self._decide()
                result = self._refuted(outcome) if isinstance(outcome, Refutation) else outcome
            if (
                isinstance(outcome, Refutation)
                and result.reason == "raises"
                and self._confirms_errors
                and not raises_on_processes(outcome.given, outcome.fault.message)
            ):
                return self._result("unknown", f"here {result.message}, which real processes do not confirm")
            return result
        except IllFormed as error:
            return replace(self._result("refuted", str(error)), reason="ill-formed")
        except InputError as error:
            return self._result("error", str(error))
        except (Unsupported, Unfollowable) as error:
            return self._result("unknown", str(error))

    def _result(self, verdict: Any, message: str) -> Result:
        claim = self._statement.shown(self._claim)
        return Result(claim.op, claim.op, verdict, message, claim)

    def _decide(self) -> Result | Refutation:
        claim, search = self._claim, self._search
        self._statement.fixed_dims = fixed_dims(self._statement, claim)
        is_small = self._statement.is_small(FEW_ENTRIES)
        limit, trials = (1, 1) if self._statement.is_model else (3 if claim.symbols else 1, 2)
        if is_small and (found := search.among(search.sizes.probes(), limit, trials)):
            return found
        try:
            proofs = self._prove()
        except _Open as obstacle:
            return self._after_failed_proof(obstacle)
        if not search.passed and (is_small or any(proved.is_conditional for proved in proofs)):
            if found := self._run_small(None):
                return found
            if not search.passed:
                raise self._never_defined()
        return self._run_each_way() or self._proved(proofs)

    def _run_each_way(self) -> Refutation | None:
        """A trace knows nothing of strides, so a kernel may raise on a branch that no run has yet taken."""
        search = self._search
        strided = [place for trace in self._proved_traces for place in trace.strided]
        if strided and not (search.passed or self._claim.symbols) and (found := search.at(self._claim, 1)):
            return found
        self._has_run = bool(search.passed) or runs_smaller(self._statement, bool(strided))
        if not self._has_run:
            self._note_unrun(strided)
            return None
        ways = [(case, path) for case in self._proved_cases for path in case.paths if isinstance(path, Trace)]
        common = {place for place in strided if all(place in path.strided for _, path in ways)}
        unrun: list[str] = []
        for case, path in ways if len(ways) > 1 else ():
            own = [place for place in path.strided if place not in common]
            for claim in map(case.claim.at, itertools.islice(sizes_of(case, path.conditions), 1)):
                is_cheap = entries(claim) <= FEW_ENTRIES and not self._statement.is_model
                if (own or is_cheap) and (found := search.at(claim, 1)):
                    return found
                unrun += own if claim not in search.passed else ()
        self._note_unrun(unrun)
        return None

    def _note_unrun(self, places: Sequence[str]) -> None:
        if places:
            self._sampled["strides"] = [f"no run shows that they fit {x}" for x in dict.fromkeys(places)]

    @property
    def _proved_traces(self) -> list[Trace]:
        return [x for case in self._proved_cases for x in (case.whole, *case.paths) if isinstance(x, Trace)]

    def _never_defined(self) -> Exception:
        if self._search.complaint is None:
            return InputError(f"no sizes were found that give {self._claim.split} shards")
        return InputError(f"the reference rejects its arguments: {self._search.complaint}")

    def _run_small(self, names: Sequence[str] | None) -> Refutation | None:
        """At the statement's own sizes if they allow, and else on a smaller one of its kind."""
        for statement in self._statement.small(FEW_ENTRIES):
            search = self._search if statement is self._statement else Search(statement, statement.claim)
            found = search.among(
                itertools.chain(search.sizes.probes(), search.sizes.lopsided()),
                1 if statement.is_model else 12,
                1,
            )
            if statement is not self._statement:
                # Shrinking may break what was right, so the fault must be one that the proof left open.
                if found and (found.fault.name is None or found.fault.name not in (names or ())):
                    continue
                self._search.passed += search.passed
                self._search.complaint = self._search.complaint or search.complaint
            if found or search.passed:
                return found
        return None

    def _after_failed_proof(self, obstacle: _Open) -> Result | Refutation:
        search, names = self._search, obstacle.gap.names if obstacle.gap else None
        self._gap = obstacle.gap
        case = obstacle.case
        found = self._run_small(names)
        if found is None and case is not None and self._claim.symbols:
            ways = dict.fromkeys([tuple(obstacle.conditions), *(path.conditions for path in case.paths)])
            found = next(filter(None, (search.in_case(case, way) for way in ways)), None)
            if found is None and not self._statement.is_model:
                found = search.among(search.sizes.ascending(), 20, 3)
            if found is None and not self._statement.is_model and case.claim.has_symbolic_mesh:
                # The meshes that may be sampled next would hide a fault that needs a second node.
                devices = t.product(map(t.lift, case.claim.mesh))
                found = search.in_case(case, [t.le(t.const(2 * max(MESH_SIZES)), devices)])
        if found is None and obstacle.case is not None and not self._claim.symbols:
            found = search.at(self._claim, 3)
        if found is not None:
            return found
        if not search.passed and search.complaint is not None:
            raise self._never_defined()
        if self._claim.has_symbolic_mesh and search.passed and not self._sampled:
            with contextlib.suppress(_Open):
                proofs = self._prove_on_some_meshes(f"for all mesh sizes {obstacle}")
                return self._run_each_way() or self._proved(proofs)
        ran = "real runs at small sizes agree, but " if search.passed else ""
        parting = (
            f"; the two sides part at {obstacle.gap.parting}" if obstacle.gap and obstacle.gap.parting else ""
        )
        return self._result("unknown", f"{ran}{obstacle}{parting}")

    # Proving

    def _meshes(self) -> Iterator[Claim]:
        symbols = sorted(
            {x for size in self._claim.mesh for x in t.variables(t.lift(size))}, key=lambda x: x.data
        )
        others = dict.fromkeys(symbols, MESH_SIZES[0])
        choices = (others | {symbol: size} for size in MESH_SIZES for symbol in symbols)
        return iter(dict.fromkeys(map(self._claim.at, choices)))

    def _prove(self) -> list[Proved]:
        if not self._claim.has_symbolic_mesh:
            return self._prove_on_given_mesh(self._claim)
        try:
            return self._prove_claim(self._claim, by_rank=False)
        except _Untraceable as obstacle:
            return self._prove_on_some_meshes(str(obstacle))

    def _prove_on_some_meshes(self, why: str) -> list[Proved]:
        meshes = list(self._meshes())
        self._sampled["mesh sizes"] = [*("x".join(map(str, claim.mesh)) for claim in meshes), f"since {why}"]
        return [proved for claim in meshes for proved in self._prove_on_given_mesh(claim)]

    def _prove_on_given_mesh(self, claim: Claim) -> list[Proved]:
        try:
            return self._prove_claim(claim, by_rank=False)
        except _Untraceable:
            return self._prove_claim(claim, by_rank=True)

    def _cases(self, claim: Claim, by_rank: bool) -> Iterator[Case]:
        """Those on which the reference is defined."""
        for number, case in enumerate(cases(self._statement, claim, by_rank)):
            if number == MAX_CASES:
                raise _Open(f"its tests of sizes make more than {MAX_CASES} cases")
            if isinstance(case.whole, Failure):
                if case.whole.raised and self._rejects(case, case.whole):
                    self._search.complaint = self._search.complaint or case.whole.message
                    continue
                raise _Open(f"the reference cannot be traced: {case.whole.message}")
            for failure in (path for path in case.paths if isinstance(path, Failure)):
                if (
                    failure.raised
                    and not self._statement.is_model
                    and self._search.in_case(case, failure.conditions)
                ):
                    raise _Open(failure.message, case, failure.conditions)
                raise _Untraceable(failure.message, case, failure.conditions)
            yield case

    def _rejects(self, case: Case, failure: Failure) -> bool:
        """Whether the real reference raises too. An error that symbols can cause must be the same there."""
        kind = failure.message.partition(":")[0]
        for values in itertools.islice(sizes_of(case), 1):
            if entries(claim := case.claim.at(values)) <= 50 * FEW_ENTRIES:
                try:
                    run_whole(Given(self._statement, claim, 2))
                except Rejected as error:
                    return kind not in ("TypeError", "AttributeError") or str(error).startswith(kind)
        return False

    def _prove_claim(self, claim: Claim, by_rank: bool) -> list[Proved]:
        proofs = []
        traced = self._traces[claim] = _Traced([], by_rank)
        for case in self._cases(claim, by_rank):
            traced.cases.append(case)
            progress("proving")
            outcome = self._prove_case(case, by_rank)
            if isinstance(outcome, Gap):
                raise _Open(outcome.message, case, gap=outcome)
            if len(traced.cases) == 1 and (doubt := unfaithful(self._statement, case)):
                raise _Open(f"its trace is not what real tensors give: {doubt}", case)
            proofs.append(outcome)
            self._proved_cases.append(case)
        return proofs

    def _prove_case(self, case: Case, by_rank: bool) -> Proved | Gap:
        is_given = not case.claim.has_symbolic_mesh
        outcome: Proved | Gap = Gap("")
        for each_rank in (True,) if by_rank else (False, True) if is_given else (False,):
            try:
                found = prove_case(case, each_rank)
            except (NeedsRanks, Deadlock) as error:
                if not is_given:
                    raise _Untraceable(str(error), case) from None
                found = Gap(str(error))
            outcome = found if isinstance(found, Proved) or not outcome.names else outcome  # type: ignore[union-attr]
            if isinstance(outcome, Proved) or (self._statement.is_model and outcome.names):
                break
        return outcome

    def _proved(self, proofs: Sequence[Proved]) -> Result:
        if not proofs:
            raise self._never_defined()
        claim = self._claim
        if questions := dict.fromkeys(x for trace in self._proved_traces for x in trace.questions):
            self._sampled["surroundings"] = [
                f"{question}, and only the answer on this machine was followed" for question in questions
            ]
        if kinds := self._statement.uncompared:
            self._sampled["outputs"] = [f"the tensors, and not the {kind}" for kind in sorted(kinds)]
        if name := self._statement.state.changed:
            self._sampled["calls"] = [f"the first, since it keeps something in {name} for the next"]
        if caveats := dict.fromkeys(text for proved in proofs for text in proved.proof.caveats):
            self._sampled["ops"] = list(caveats)
        on_mesh = (
            {x for size in claim.mesh for x in t.variables(t.lift(size))}
            if "mesh sizes" in self._sampled
            else set()
        )
        symbols = ", ".join(str(symbol) for symbol in claim.symbols if symbol not in on_mesh)
        text = (
            f"holds for all values and all {symbols}, {SPLIT_WORDS[claim.split]}"
            if symbols
            else "holds for all values at the given sizes"
        )
        text += f"; {self._statement.convention}" * bool(self._statement.convention)
        if self._statement.convention != FORWARD_ONLY and has_entered_loss_parallel():
            text += "; the backward pass must run under loss_parallel too"
        text += "; it was not run on real tensors, at these sizes or smaller ones" * (not self._has_run)
        text += f"; {FINITE_INPUTS}" * any(proved.tests_for_nan for proved in proofs)
        text += "".join(
            f"; only sampled: {name} {', '.join(values)}" for name, values in self._sampled.items()
        )
        obligations = dict.fromkeys(x for proved in proofs for x in proved.proof.obligations)
        proof = Proof("steps", tuple(obligations), derivation=proofs[0].proof.derivation)
        bounds = {"sampled": self._sampled} if self._sampled else None
        return replace(
            self._result("proved", text),
            proof=proof,
            bounds=bounds,
            scope="sampled" if self._sampled else "complete",
        )

    # Refuting

    def _refuted(self, found: Refutation) -> Result:
        fault, given, results = found
        self.failing = given
        details: dict[str, Any] = {"wrong": fault.name} if fault.name else {}
        message = fault.message
        if fault.name and results is not None and (layout := _real_layout(found)) is not None:
            details["real_layout"] = str(layout)
            message += f"; it really is {layout}, and not {results.layouts[fault.name]}"
        with contextlib.suppress(_Open, Unsupported, Unfollowable, IllFormed):
            details |= self._explanation(found)
        if place := details.get("parts_at"):
            message += f"; the two sides part at {place}"
        if "gradient" in (fault.name or ""):
            message += f" ({self._statement.convention})"
        if given.statement is not self._statement:
            message += (
                f"; the proof fails there at the given sizes, and this run is of {given.statement.shrinking}"
            )
        details |= self._statement.outline(results.layouts if results else {}, details.get("module"))
        advice = (f"it is proved once you {details['repair']}",) if "repair" in details else ()
        return replace(
            self._result("refuted", message),
            reason=fault.reason,
            counterexample=_counterexample(found),
            details=details,
            advice=advice,
        )

    def _explanation(self, found: Refutation) -> dict[str, Any]:
        """Where the two sides part, and what would mend that."""
        name, gap = found.fault.name, self._gap
        if name is None:
            return {}
        if gap is None or gap.names[:1] != (name,) or not self._statement.is_model:
            traced = self._all_cases(found)
            gaps = (_gap_before(name, case, traced.by_rank) for case in traced.cases)
            gap = next((x for x in gaps if isinstance(x, Gap) and x.parting), None)
        if gap is None or gap.parting is None:
            return {}
        details = {"parts_at": str(gap.parting)} | (
            {"module": gap.parting.module} if gap.parting.module else {}
        )
        if not self._statement.is_model and (advice := repair(*traced, gap, name, self._statement.names)):
            details["repair"] = advice
        return details

    def _all_cases(self, found: Refutation) -> _Traced:
        if self._statement.is_model and self._traces:
            return _Traced([*self._traces.values()][-1].cases[-1:], [*self._traces.values()][-1].by_rank)
        most = 1 if self._statement.is_model else None  # since no repair is tried
        on_its_mesh = {
            size: n
            for size, n in zip(self._claim.mesh, found.given.mesh, strict=True)
            if isinstance(size, Term) and size.op == "var"
        }
        with contextlib.suppress(_Untraceable):
            return _Traced(list(itertools.islice(self._cases(self._claim, False), most)), False)
        return _Traced(list(itertools.islice(self._cases(self._claim.at(on_its_mesh), True), most)), True)


def _gap_before(name: str, case: Case, by_rank: bool) -> Gap:
    try:
        return gap_before(name, case, by_rank)
    except (NeedsRanks, Deadlock) as error:
        return Gap(str(error)) if by_rank or case.claim.has_symbolic_mesh else _gap_before(name, case, True)


def _real_layout(found: Refutation) -> Layout | None:
    """The layout in which the ranks do hold a wrong value. A size of 1 would fit many."""
    fault, given, results = found
    assert results is not None and fault.name is not None
    if fault.name not in results.layouts or math.prod(given.mesh) == 1:
        return None
    options = ["R", "P(sum)", "P(avg)", *(f"S({dim})" for dim in range(results.whole[fault.name].ndim))]
    layouts = (Layout(placements=choice) for choice in itertools.product(options, repeat=len(given.mesh)))
    fitting = (x for x in layouts if fault_in(fault.name, results, given.mesh, 1e-4, x) is None)
    return next(fitting, None) if np.any(as_floats(results.whole[fault.name])) else None


def _counterexample(found: Refutation) -> Counterexample:
    """For a wrong gradient, the outputs' gradients follow the inputs, and it is the last output."""
    fault, given, results = found
    statement, claim = given.statement, given.statement.shown(given.claim)
    numbers, names = list(range(len(claim.inputs))), list(statement.input_names[: len(claim.inputs)])
    is_output = (
        results is not None
        and fault.name in list(results.whole)[: len(claim.outputs)]
        and "output" in (fault.name or "")
    )
    if not statement.is_model and "gradient" in (fault.name or ""):
        gradients = [number for number in given.tensors if number not in numbers]
        claim = replace(claim, args=(*claim.args, *(given.tensors[number] for number in gradients)))
        numbers, names = [*numbers, *gradients], [*names, *(["out_grad"] * len(gradients))]
    devices = list(shards.devices(given.mesh))
    example = Counterexample(
        claim,
        [[given.shard(k, device).tolist() for device in devices] for k in numbers],
        device=fault.device,
        names=(tuple(names), ()),
    )
    if results is None or fault.name not in results.layouts or results.whole[fault.name].size > _MOST_SHOWN:
        return example
    shown = list(results.whole)[: len(claim.outputs)] if is_output else [fault.name]
    layouts = claim.outputs if is_output else (results.layouts[fault.name],)

    def nested(array: Any) -> Any:
        return None if array is None else as_floats(np.asarray(array)).tolist()

    return replace(
        example,
        claim=replace(claim, outputs=layouts),
        local_outputs=[[nested(local.get(name)) for name in shown] for local in results.local],
        expected=[nested(results.whole[name]) for name in shown],
        output=shown.index(fault.name),
        combined=nested(fault.combined),
        wrong=list(fault.wrong),
        names=(tuple(names), tuple(name.removeprefix("the ") for name in shown)),
    )
