"""The commands, as Python functions. Each returns the results that `--json` would print.

A fault in what is checked is a `Result`; only bad usage raises, with `InputError`. `jobs`, `scheduler` and
`cache` mean what the flags of those names do.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from verispmd.calls.bounds import Bounds
from verispmd.core import result as verdicts
from verispmd.core.errors import InputError
from verispmd.core.result import Result
from verispmd.run.cache import using as using_cache

if TYPE_CHECKING:
    from verispmd.discovery.cost import CostModel
    from verispmd.frameworks.rule_files import RuleSource
    from verispmd.run.inputs import Source

AnyPath: TypeAlias = str | os.PathLike[str]


def check(
    *claims: Source | Iterable[Source],
    op: str | None = None,
    mesh: str | None = None,
    split: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    cache: bool = True,
) -> list[Result]:
    """Decides claims: files, one-line claims, dicts in the file format, `Claim`s, or lists of these.

    `op`, `mesh` and `split` complete one-line claims.
    """
    from verispmd.checking import check_entries
    from verispmd.run.inputs import read_inputs

    with using_cache(cache):
        entries = read_inputs(claims, op=op, mesh=mesh, split=split)
        return list(check_entries(entries, jobs=jobs, scheduler=scheduler))


def prove(
    *targets: RuleSource,
    bounds: Bounds | None = None,
    keep_proofs: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    cache: bool = True,
    calls: Sequence[str] = (),
    bind: Mapping[str, str] | None = None,
) -> list[Result]:
    """Proves rules: decorated functions, files, folders, modules or built-in rules by name.

    With no target it proves every built-in rule. It runs the files that it is given. `write_proofs` needs
    `keep_proofs`. `calls` and `bind` mean what `--call` and `--bind` do.
    """
    from verispmd.frameworks.loading import load_targets
    from verispmd.proving import prove_targets
    from verispmd.verify.examination import Options

    with using_cache(cache):
        options = Options(bounds or Bounds(), tuple(calls), keep_proofs=keep_proofs, jobs=jobs)
        return list(prove_targets(load_targets(targets, bind), options, scheduler=scheduler))


def discover(
    *ops: str,
    max_rank: int = Bounds.max_rank,
    all_arguments: bool = False,
    jobs: int | None = None,
    cache: bool = True,
    calls: Sequence[str] = (),
) -> list[Result]:
    """Every one-axis strategy of the ops that can be proved, each a `claim` with its weakest `split`."""
    from verispmd.discovery.discover import discover as strategies
    from verispmd.semantics.registry import renew

    renew()
    with using_cache(cache):
        found = (
            strategies(op, max_rank=max_rank, all_arguments=all_arguments, jobs=jobs, lines=calls)
            for op in ops
        )
        return [result for results in found for result in results]


def infer(
    *calls: Source,
    op: str | None = None,
    mesh: str | None = None,
    model: CostModel | None = None,
    limit: int | None = None,
    cache: bool = True,
) -> list[Result]:
    """The proved ways to run each call, cheapest first. A call is a claim that needs no outputs."""
    from verispmd.discovery.infer import infer as ways
    from verispmd.semantics.registry import renew

    renew()
    with using_cache(cache):
        return list(ways(*calls, op=op, mesh=mesh, model=model, limit=limit))


def audit(
    framework: str,
    *ops: str,
    rules: Sequence[str] = (),
    exhaustive: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    cache: bool = True,
    bounds: Bounds | None = None,
    calls: Sequence[str] = (),
    bind: Mapping[str, str] | None = None,
) -> list[Result]:
    """Proves the rules that the installed "paddle" or "dtensor" ships, for the ops named or for all.

    `rules` are files or modules that register further rules with DTensor, or C++ files for Paddle.
    """
    from verispmd.proving import audit as findings
    from verispmd.verify.examination import Options

    with using_cache(cache):
        bounds = replace(bounds or Bounds(), exhaustive=exhaustive or bool(bounds and bounds.exhaustive))
        options = Options(bounds, tuple(calls), seed, jobs=jobs)
        return list(findings(framework, ops or None, options, rules=rules, bind=bind, scheduler=scheduler))


def recheck(
    folder: AnyPath | None = None, *, cvc5: bool | None = None, jobs: int | None = None
) -> list[Result]:
    """Checks that each stored proof proves its claims, with Z3 and with cvc5 if that is installed."""
    from verispmd.stored_proofs import recheck as replay

    return list(replay(folder, cvc5=cvc5, jobs=jobs))


def exit_status(results: Iterable[Result], *, strict: bool = False) -> int:
    """What the command line would exit with: 0 passed, 1 refuted, 2 an error or no result, 3 unknown."""
    return verdicts.exit_status(verdicts.status_of(result, strict) for result in results)


def format_result(result: Result, *, explain: bool = False) -> str:
    """The text that the command line prints for a result, with its derivation if `explain`."""
    from verispmd.report.spans import plain
    from verispmd.report.text import result_lines

    if explain:
        from verispmd.report.derivation import with_derivation

        result = with_derivation(result)
    return plain(result_lines(result)).rstrip()


def write_report(results: Iterable[Result], path: AnyPath) -> None:
    """Writes the HTML report to a `.html` file, or the summary for a pull request to a `.md` file."""
    from verispmd.report.html import html_report
    from verispmd.report.markdown import markdown_summary
    from verispmd.report.summary import Summary
    from verispmd.run.atomic import write_text

    render = {".html": html_report, ".md": markdown_summary}.get(Path(path).suffix)
    if render is None:
        raise InputError(f"{path}: the name of a report ends in .html or .md")
    summary = Summary()
    for result in results:
        summary.add(result, result.status)
    write_text(path, render(summary))


def write_tests(results: Iterable[Result], folder: AnyPath) -> list[Path]:
    """Writes a pytest test for each distinct fault among the results, and returns the files."""
    from verispmd.report import emit

    return emit.write_tests(results, folder)


def write_proofs(results: Iterable[Result], folder: AnyPath) -> None:
    """Stores the results' proofs as SMT-LIB files, which `recheck` replays."""
    from verispmd import stored_proofs

    stored_proofs.write_proofs(folder, results)
