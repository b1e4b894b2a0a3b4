"""Tests of refuted claims, which need only the framework: the kernel once unsharded, and once per device."""

from __future__ import annotations

import itertools
import math
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from verispmd.core.layout import Distribution
from verispmd.core.result import Counterexample, Result
from verispmd.core.shards import devices, positions
from verispmd.formats.claim_text import claim_line
from verispmd.report.emit.dialects import Dialect, dialects_for
from verispmd.report.emit.kernel_calls import Calls, calls_of
from verispmd.report.emit.rule_tests import finding, own_op_test
from verispmd.report.emit.source import bracketed, constant, identifier, module
from verispmd.run.pool import map_ordered
from verispmd.solver.prover.partials import fold_kind

_DOCSTRING = '''"""A sharding claim, run on {kernel}: once unsharded, and once on each device's shards.

Written by verispmd. The test fails because the claim is wrong.
"""'''
_SECONDS_PER_TRY = 120


def claim_tests(results: Sequence[Result], folder: Path) -> list[str]:
    """Kernels run only in a child, since some crash on the very inputs that refute a claim."""
    texts: dict[int, str] = {}
    for preference in range(max((len(dialects_for(result)) for result in results), default=0)):
        choices = {
            number: (result, dialects_for(result)[preference])
            for number, result in enumerate(results)
            if number not in texts and preference < len(dialects_for(result))
        }
        drafts = map_ordered(_draft, choices.values(), jobs=1, timeout=_SECONDS_PER_TRY)
        texts |= {number: text for number, text in zip(choices, drafts, strict=True) if isinstance(text, str)}
    return [texts.get(number) or own_op_test(result, folder) for number, result in enumerate(results)]


def _draft(choice: tuple[Result, Dialect]) -> str | None:
    result, dialect = choice
    assert result.counterexample is not None
    text = _test(result, result.counterexample, dialect)
    return text if not dialect.needs_trial or _fails_as_meant(text, result) else None


def _fails_as_meant(text: str, result: Result) -> bool:
    names: dict[str, Any] = {}
    with warnings.catch_warnings(action="ignore"):
        exec(compile(text, "<generated test>", "exec"), names)
    names["unsharded"]()
    try:
        names[f"test_{identifier(result.id)}"]()
    except Exception as error:
        return isinstance(error, AssertionError) or result.reason != "value"
    return False


def _test(result: Result, found: Counterexample, dialect: Dialect) -> str:
    calls = calls_of(found)
    definitions, (whole, *local) = dialect.write([calls.unsharded, *calls.local])
    body = [
        "expected = unsharded()",
        "devices = on_each_device()",
        *itertools.chain.from_iterable(_assertions(calls, k, dialect) for k in range(len(calls.outputs))),
    ]
    listed = "".join(
        f"        {text},  # device {at}\n" for text, at in zip(local, devices(calls.mesh), strict=True)
    )
    return module(
        _DOCSTRING.format(kernel=dialect.kernel),
        dialect.imports,
        f"{constant('CLAIM', claim_line(calls.claim))}\n{finding(result)}",
        *definitions,
        "def unsharded():\n    return " + whole.replace("\n    ", "\n"),
        f"def on_each_device():\n    return [\n{listed}    ]",
        f"def test_{identifier(result.id)}():\n" + "".join(f"    {line}\n" for line in body),
    )


def _assertions(calls: Calls, number: int, dialect: Dialect) -> Iterator[str]:
    """One for each set of devices that hold the pieces of one shard."""
    output = calls.outputs[number]
    if output is None:
        return
    layout = output.layout.resolve(len(output.shape), len(calls.mesh))
    which = f"[{number}]" if len(calls.outputs) > 1 else ""
    yield f"# Output {number} is claimed to be {output.layout}."
    groups: dict[tuple[int, ...], list[str]] = {}
    for device, at in enumerate(devices(calls.mesh)):
        leader = tuple(0 if axis in layout.partial else part for axis, part in enumerate(at))
        groups.setdefault(leader, []).append(f"devices[{device}]{which}")
    for leader, pieces in groups.items():
        combined = _combined(pieces, layout, calls.mesh, output.dtype == "bool", dialect)
        shard = f"expected{which}{_subscript(output.shape, layout, calls.mesh, leader)}"
        yield bracketed("assert_equal(", [combined, shard], ")", 4)


def _combined(
    pieces: list[str], layout: Distribution, mesh: Sequence[int], bools: bool, dialect: Dialect
) -> str:
    if len(pieces) == 1:
        return pieces[0]
    divisor = math.prod(mesh[axis] for axis, op in layout.partial.items() if op == "avg")
    op = fold_kind(next(iter(layout.partial.values())).replace("avg", "sum"), bools and divisor == 1)
    return dialect.reduced(f"[{', '.join(pieces)}]", op) + f" / {divisor}" * (divisor > 1)


def _subscript(shape: Any, layout: Distribution, mesh: tuple[int, ...], device: tuple[int, ...]) -> str:
    """Slices go in one subscript. Each strided dim needs its own, or the lists would pair up."""
    slices, lists = [], []
    for dim, (size, cuts) in enumerate(zip(shape, layout.cuts, strict=True)):
        held = positions(size, cuts, mesh, device)
        slices.append(f"{held.start}:{held.stop}" if cuts and isinstance(held, range) else ":")
        if not isinstance(held, range):
            lists.append(f"[{':, ' * dim}{list(held) or '0:0'}]")
    while slices and slices[-1] == ":":
        slices.pop()
    return f"[{', '.join(slices)}]" * bool(slices) + "".join(lists)
