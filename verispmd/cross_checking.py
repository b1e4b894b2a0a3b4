"""Gets verdicts from the solver or from an exported file, and hands them down to `gpu_check`."""

from __future__ import annotations

import itertools
import os
import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from verispmd.core.claim import Claim
from verispmd.core.errors import InputError
from verispmd.core.result import ProgramCall, Result
from verispmd.formats.claim_files import Entry
from verispmd.gpu_check import machine
from verispmd.gpu_check.export import exported_result
from verispmd.gpu_check.jobs import Job
from verispmd.gpu_check.launch import Launch, find_launch
from verispmd.gpu_check.settings import MAX_STRATEGIES, TIMEOUT, Settings
from verispmd.run.inputs import CLAIM_SUFFIXES, read_inputs
from verispmd.run.pool import WorkerFailure, map_ordered

if TYPE_CHECKING:
    from verispmd.verify.engine import Target

_ENUMERATION_SECONDS = 600


def cross_check(
    *sources: Any,
    device: str | None = None,
    dtype: str = "float32",
    nproc: int | None = None,
    seed: int = 0,
    timeout: float = TIMEOUT,
    max_strategies: int = MAX_STRATEGIES,
    jobs: int | None = None,
) -> list[Result]:
    """Runs claims, exported verdicts and rules on real kernels, as `verispmd gpu-check` does.

    Each result keeps its verdict, and has `observed` and `agrees` among its `details`. Under torchrun,
    only rank 0 gets results.
    """
    launch = find_launch(nproc)
    settings = machine.with_device(Settings(device, dtype, seed, realistic=True), launch)
    if launch and not launch.leads:
        follow(sources, settings, launch, timeout)
        return []
    from verispmd.gpu_check.running import run_jobs

    work = gather_jobs(sources, max_strategies=max_strategies, seed=seed, workers=jobs)
    return list(run_jobs(work, settings, launch, timeout, jobs))


def follow(sources: Sequence[Any], settings: Settings, launch: Launch, timeout: float) -> None:
    """The part of a torchrun rank other than 0, which needs no claims but the ops that rule files define."""
    from verispmd.gpu_check import running

    if targets := list(filter(_has_rules, sources)):
        _load_rules(targets)
    running.follow(settings, launch, timeout)


def gather_jobs(
    sources: Sequence[Any], *, max_strategies: int, seed: int, workers: int | None, **line_defaults: Any
) -> list[Job]:
    """One job for each claim and each rule, in the order of the sources."""
    runs = [(rules, list(run)) for rules, run in itertools.groupby(sources, _has_rules)]
    # All rule files come first, since they may define the ops that claims name.
    loaded = iter([_load_rules(run) for rules, run in runs if rules])
    found: list[Job] = []
    for rules, run in runs:
        if rules:
            found += _rule_jobs(next(loaded), max_strategies, seed, workers)
        else:
            found += _claim_jobs(list(read_inputs(run, **line_defaults)), workers)
    return found


def _has_rules(source: Any) -> bool:
    """A .py or .cc file, a folder with one, the name of a module or a built-in rule, or a rule itself."""
    if not isinstance(source, str | os.PathLike):
        return callable(source)
    text = os.fspath(source)
    if os.path.isdir(text):
        return any(Path(text).rglob("*.py"))
    is_name = all(part.isidentifier() for part in text.split(".")) and not text.endswith(CLAIM_SUFFIXES)
    return text.partition("::")[0].endswith((".py", ".cc")) or (is_name and not os.path.exists(text))


def _load_rules(targets: list[Any]) -> list[Target]:
    try:
        from verispmd.frameworks.loading import load_targets
    except ImportError as error:
        raise InputError(f"rules need the solver ({error}); use --export on a machine that has it") from None
    return load_targets(targets)


def _claim_jobs(entries: list[Entry | Result], workers: int | None) -> Iterator[Job]:
    undecided = [entry for entry in entries if isinstance(entry, Entry) and not entry.exported]
    decided: Iterator[Result] = iter(())
    if undecided:
        from verispmd.checking import check_entries

        decided = iter([replace(result, proof=None) for result in check_entries(undecided, jobs=workers)])
    for entry in entries:
        if isinstance(entry, Result):
            yield Job(entry)
        else:
            result = exported_result(entry) if entry.exported else next(decided)
            yield Job(replace(result, claim=result.claim or entry.claim))


def _rule_jobs(rules: list[Target], limit: int, seed: int, workers: int | None) -> Iterable[Job]:
    from verispmd.proving import prove_targets
    from verispmd.verify.engine import strategies
    from verispmd.verify.examination import Options

    results = [replace(result, proof=None) for result in prove_targets(rules, Options(jobs=workers))]

    def job(number: int) -> Job:
        result = results[number]
        if result.verdict in ("refuted", "error") or isinstance(result.origin, ProgramCall):
            return Job(result)
        answered = strategies(rules[number], Options())
        return Job(result, _sample(answered, limit, seed), max(0, len(answered) - limit))

    outcomes = map_ordered(job, range(len(rules)), jobs=workers, timeout=_ENUMERATION_SECONDS)
    jobs = [Job(r) if isinstance(x, WorkerFailure) else x for r, x in zip(results, outcomes, strict=True)]
    return map(_with_program, jobs, rules)


def _with_program(job: Job, target: Target) -> Job:
    origin, rule = job.result.origin, target.adapter.rule(target.subject)
    if not isinstance(origin, ProgramCall) or rule is None or job.result.verdict == "error":
        return job
    from verispmd.frameworks.programs import statement_of
    from verispmd.programs.observation import observe_program

    sizes = dict(origin.sizes)
    return job._replace(program=lambda *how: observe_program(statement_of(rule), sizes, origin.divisor, *how))


def _sample(claims: list[Claim], limit: int, seed: int) -> tuple[Claim, ...]:
    """No set of layouts comes a second time before every other has come once."""
    random.Random(seed).shuffle(claims)
    by_layouts: dict[str, list[Claim]] = {}
    for claim in claims:
        by_layouts.setdefault(claim.equation, []).append(claim)
    turns = itertools.chain.from_iterable(itertools.zip_longest(*by_layouts.values()))
    return tuple(itertools.islice(filter(None, turns), limit))
