"""Shows results as they come, and gives the exit status."""

from __future__ import annotations

import argparse
import json
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from verispmd.core.result import Result, exit_status


def write_json(fields: Mapping[str, Any], args: argparse.Namespace) -> None:
    """One line of `--json` output. While that flag is set, `print` goes to stderr."""
    print(json.dumps(fields, allow_nan=False), file=args.stdout, flush=True)


def present(
    results: Iterable[Result],
    args: argparse.Namespace,
    *,
    status: Callable[[Result], int] | None = None,
    render: Callable[[Result], str | None] | None = None,
    closing: Callable[[], str] | None = None,
    total: int | None = None,
) -> int:
    statuses = set()
    for result in results:
        statuses.add(status(result) if status else result.status)
        text = render(result) if render and not args.json else None
        if args.json:
            write_json(result.to_json(), args)
        elif text != "":
            print(text or f"{result.verdict} {result.id}: {result.message}", flush=True)
    if closing and not args.json:
        print(closing())
    return exit_status(statuses)
