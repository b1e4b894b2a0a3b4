"""Takes rules of every kind from their calls to their results, each in a child process."""

from __future__ import annotations

import contextlib
import gc
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from verispmd.calls.bounds import are_default
from verispmd.calls.patterns import CallPattern
from verispmd.core.claim import Claim
from verispmd.core.errors import InputError, Unsupported
from verispmd.core.result import Result
from verispmd.formats.one_line.claims import is_call_of
from verispmd.rules.rule import Rule
from verispmd.run import cache
from verispmd.run.pool import WorkerFailure, available_cores, map_ordered
from verispmd.semantics import registry
from verispmd.semantics.surroundings import asked_by
from verispmd.symbolic import own_code
from verispmd.verify import verdicts
from verispmd.verify.adapter import Adapter, Subject
from verispmd.verify.derivatives import gradient_remark
from verispmd.verify.examination import Examination, Options
from verispmd.verify.paths.family import FamilyProof
from verispmd.verify.paths.proving import Tally
from verispmd.verify.paths.schedule import Schedule
from verispmd.verify.sampling import Sampler

Report: TypeAlias = Callable[[str], None]

_STEP_SECONDS = 120
# Shares of a rule's budget. The rules that a framework ships are many, so they get less of each.
_DRAWN_SHARE_OF_A_USERS, _LISTED_SHARE_OF_A_SHIPPED, _BEYOND_SHARE = 8, 4, 4


class Target(NamedTuple):
    adapter: Adapter
    subject: Subject


def results_of(
    targets: Sequence[Target],
    options: Options,
    *,
    scheduler: str | None = None,
    report: Report | None = None,
) -> Iterator[list[Result]]:
    """For each rule in order: one result, or with `every_fault` one for each cause of failure.

    `report` hears how far a rule has got, if it has the cores to itself.
    """
    registry.renew()
    own_code.forget()
    for line in options.calls:
        if not any(is_call_of(line, target.subject.op) for target in targets):
            raise InputError(f"the call {line[:80]!r} is of no op that these rules are for")
    jobs = options.jobs or available_cores()
    # The Python rules of one op go to one worker, where they share its calls and most of their claims.
    batches: dict[object, list[int]] = {}
    for number, (adapter, subject) in enumerate(targets):
        batches.setdefault(
            subject.op if (rule := adapter.rule(subject)) and not rule.declaration else number, []
        ).append(number)
    all_fork = all(adapter.rule(subject) for adapter, subject in targets)  # each starts children of its own
    if (
        all_fork
        and scheduler is None
        and len(batches) < (2 if targets and targets[0].adapter.name == "programs" else 4 * jobs)
    ):
        yield from (_stored(target, options._replace(jobs=jobs), report) for target in targets)
        return
    files = dict.fromkeys(file for adapter, subject in targets for file in adapter.sources_of(subject))
    gc.freeze()  # or each child's collector walks, and so copies, the whole of the framework
    outcomes = map_ordered(
        _Work(tuple(targets), options._replace(jobs=1)),
        batches.values(),
        jobs=jobs,
        scheduler=scheduler,
        timeout=None if all_fork or options.bounds.exhaustive else _STEP_SECONDS,
        files=[file for file in files if file.endswith(".py")],
        trusted=all_fork,
    )
    done: dict[int, list[Result]] = {}
    waiting = zip(batches.values(), outcomes, strict=True)
    for number in range(len(targets)):
        while number not in done:
            numbers, outcome = next(waiting)
            if isinstance(outcome, WorkerFailure):
                why = f"proving it {outcome.message}{f' while {outcome.note}' if outcome.note else ''}"
                outcome = [[verdicts.not_reached(targets[k].subject, options, why)] for k in numbers]
            done |= zip(numbers, outcome, strict=True)
        yield done.pop(number)


@dataclass(frozen=True)
class _Work:
    """A forked child inherits the adapters, and a worker on another machine unpickles its own."""

    targets: tuple[Target, ...]
    options: Options

    def __call__(self, numbers: Sequence[int]) -> list[list[Result]]:
        return [_stored(self.targets[number], self.options, None) for number in numbers]


def _stored(target: Target, options: Options, report: Report | None) -> list[Result]:
    """A run that was interrupted goes on from the last rule that it finished."""
    adapter, subject = target
    if adapter.build is None:
        return examined(target, options, report)
    key = ("rule", adapter.build, subject, options._replace(jobs=None), are_default(options.bounds))
    return cache.remember(key, lambda: examined(target, options, report), op=subject.op)


def examined(target: Target, options: Options, report: Report | None = None) -> list[Result]:
    adapter, subject = target
    if (own := adapter.own_results(subject)) is not None:
        return own
    if subject.not_reached:
        return [verdicts.not_reached(subject, options, subject.not_reached)]
    try:
        examination = Examination(adapter, subject, options)
    except (InputError, Unsupported) as error:
        if isinstance(error, InputError) and subject.location:
            return [verdicts.error(subject, options, str(error))]
        return [verdicts.not_reached(subject, options, str(error))]
    with contextlib.closing(examination):
        try:
            gradient_remark(subject.op)
            _ask(examination, report)
        except InputError as error:
            return [verdicts.error(subject, options, str(error))]
        return verdicts.findings(examination) if options.every_fault else [verdicts.verdict(examination)]


def _ask(examination: Examination, report: Report | None) -> None:
    """Down every path if the rule runs on symbols, and otherwise at sampled sizes. Then past the bounds."""
    subject, record, sampler = examination.subject, examination.record, Sampler(examination)
    rule, budget, is_users = examination.adapter.rule(subject), subject.budget, subject.location is not None
    if rule is not None:
        _follow(examination, rule, report)
    elif not examination.written:
        sampler.ask_drawn_calls(budget // (_DRAWN_SHARE_OF_A_USERS if is_users else 1))
    examination.stage += 1
    families = [] if examination.is_done else _families(examination)
    if not record.followed:
        matters = is_users or bool(examination.written)
        share = budget // (1 if matters else _LISTED_SHARE_OF_A_SHIPPED)
        sampler.ask_listed_calls(families, share, "prove" if matters and rule is None else "try")
    if (not families or (rule is not None and examination.options.every_fault)) and not examination.is_done:
        if examination.written:
            sampler.ask_written_calls(budget // _DRAWN_SHARE_OF_A_USERS)
        elif rule is not None:
            sampler.ask_drawn_calls(budget // _DRAWN_SHARE_OF_A_USERS)
    if rule is not None and families and not (examination.written or examination.is_done):
        sampler.ask_unlisted_calls(budget)
    if are_default(examination.options.bounds) and not examination.is_done:
        examination.stage += 1
        sampler.ask_beyond_the_bounds(list(itertools.chain(*families)), budget // _BEYOND_SHARE)


def _families(examination: Examination) -> list[list[CallPattern]]:
    """None for an op without semantics, whose calls can only be drawn."""
    try:
        listing = examination.listing
    except Unsupported:
        return []
    return list(listing.families())


def _follow(examination: Examination, rule: Rule, report: Report | None) -> None:
    def tell(found: Tally) -> None:
        if report is not None:
            report(f"{rule.name}: {verdicts.effort(found.runs, found.proofs.claims)}")

    record, listing = examination.record, examination.listing
    schedule = Schedule(examination, rule, tell)
    found = schedule.run(listing.families())
    record.failures += found.failures
    record.doubts += [
        *found.doubts,
        *(f"some calls of {listing.op.name} were not asked: {gap}{listing.advice}" for gap in listing.gaps),
    ]
    record.runs, record.proofs, record.followed = found.runs, found.proofs, found.followed
    record.sampled |= listing.sampled
    if found.runs and not found.shards and examination.adapter.may_crash:
        record.warnings["it never shards anything within the bounds, so its proof says little"] = ""
    record.warnings |= dict.fromkeys(listing.warnings, "")
    if listing.rank_0_gaps:
        record.sampled["calls at rank 0"] = list(listing.rank_0_gaps)
    if questions := asked_by(rule.accepted or rule.function):
        record.sampled["the rule"] = list(map(str, questions))
    if schedule.left_out:
        record.sampled["layouts"] = [task.description for task in schedule.left_out]


def strategies(target: Target, options: Options) -> list[Claim]:
    """The distinct claims that a rule answers with, proved or not. Very large groups of calls are sampled."""
    adapter, subject = target
    with contextlib.closing(Examination(adapter, subject, options)) as examination:
        if (rule := adapter.rule(subject)) is None:
            Sampler(examination).ask_drawn_calls(subject.budget // _DRAWN_SHARE_OF_A_USERS)
            return [answer.claim for answer in examination.record.judgements]
        claims: list[Claim] = []
        for found in map_ordered(
            FamilyProof(examination, rule).claims_on, examination.listing.families(), jobs=1
        ):
            if isinstance(found, WorkerFailure):
                raise InputError(f"the rule {rule.name} {found.message}")
            claims += found
        return claims
