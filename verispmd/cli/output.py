"""Shows results as they come, and gives the exit status."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable, Generator, Iterable, Mapping
from typing import Any

from verispmd.cli.extras import Extras
from verispmd.core.errors import InputError
from verispmd.core.result import Result, status_of
from verispmd.report.json_lines import json_line
from verispmd.report.spans import Block, block, indented
from verispmd.report.summary import Summary
from verispmd.report.terminal import Screen
from verispmd.report.text import result_lines


def write_json(fields: Mapping[str, Any], args: argparse.Namespace) -> None:
    """One line of `--json` output. While that flag is set, `print` goes to stderr."""
    print(json_line(fields), file=args.stdout, flush=True)


def show_status(text: str, args: argparse.Namespace) -> None:
    """Says on the progress line, if `present` is showing one, how far the next result has got."""
    args.screen.describe(text)


def present(
    results: Iterable[Result],
    args: argparse.Namespace,
    *,
    status: Callable[[Result], int] | None = None,
    render: Callable[[Result], str | None] | None = None,
    closing: Callable[[], str] | None = None,
    total: int | None = None,
) -> int:
    """Streams text or JSON, and writes the reports that the flags ask for, also after Ctrl-C.

    A command may replace each result's exit `status`, its text (`render` gives None for the usual text and ""
    for none), and the `closing` count. `total` is the number of results, if it is known.
    """
    screen, summary, extras = args.screen, Summary(), Extras(args)
    remarks = Screen(sys.stderr) if args.json else screen
    quiet = getattr(args, "quiet", False)
    try:
        with screen.progress(total):
            for result in map(extras.complete, results):
                code = status(result) if status else status_of(result, getattr(args, "strict", False))
                code = 0 if result.details.get("known") else code
                summary.add(result, code)
                if code or not quiet:
                    _show(result, screen, args.json, render)
                for line in extras.annotation_lines(result, code):
                    remarks.write(line)
                screen.describe(summary.count, finished=1)
    except KeyboardInterrupt:
        summary.interrupted = True
    finally:
        if isinstance(results, Generator):
            results.close()  # which stops its workers
    if not summary.total and not summary.interrupted:
        raise InputError("there is nothing to check")
    for line in extras.closing_annotations():
        remarks.write(line)
    written = extras.finish(summary)
    if not args.json:
        screen.show(_asides(summary) + block(closing() if closing else summary.count, "bold"))
    elif summary.mended:
        remarks.show(_asides(Summary(mended=summary.mended)))
    for line in written:
        remarks.show(block(line, "dim"))
    if summary.interrupted:
        raise KeyboardInterrupt
    return summary.status


def _show(
    result: Result, screen: Screen, as_json: bool, render: Callable[[Result], str | None] | None
) -> None:
    if as_json:
        screen.write(json_line(result.to_json()))
    elif render is None or (text := render(result)) is None:
        screen.show(result_lines(result, brief=bool(result.details.get("known"))))
    elif text:
        screen.show(block(text))


def _asides(summary: Summary) -> Block:
    lines: Block = []
    for heading, entries in summary.asides.items():
        lines += [[], *block(f"{heading} (this does not fail the run)", "bold yellow")]
        lines += indented([line for entry in entries for line in block(entry)])
    return [*lines, []] if lines else []
