"""Runs the reproductions of a whole DTensor audit, and prints the tables of docs/findings.md.

Run it as `python -m tests.frameworks.findings`. It fails if a wrong real result does not reproduce.
"""

import re
import sys
from collections import Counter, defaultdict

import numpy as np

from tests.frameworks.gloo import failures
from verispmd.formats.claim_text import claim_line
from verispmd.frameworks.dtensor.kernels import overload_named
from verispmd.frameworks.dtensor.propagation import is_in_place
from verispmd.proving import audit
from verispmd.report.audit import STANDINGS, section, standing


def short(op):
    return op.removeprefix("aten.").removesuffix(".default")


def names(results):
    return ", ".join(f"`{name}`" for name in sorted({short(result.op) for result in results}))


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |")


def family(op):
    overload = overload_named(op)
    schema = overload._schema
    has_tensor = any("Tensor" in str(argument.type) for argument in schema.arguments)
    if op.startswith("prims") or any(a.is_out for a in schema.arguments) or not has_tensor:
        return "`out=`, `prims`, or without a tensor argument"
    if "_foreach_" in op:
        return "foreach"
    return "In-place" if is_in_place(overload) else "Functional"


def print_counts(rules):
    counts = Counter((family(result.op), standing(result)) for result in rules)
    for name in sorted({name for name, _ in counts}):
        row(name, *(counts[name, kind] for kind in STANDINGS))
    totals = Counter()
    for bounds in (result.bounds for result in rules if "answers" in (result.bounds or {})):
        totals.update(bounds["answers"], calls=len(bounds["calls"]))
        totals.update({f"{axes} asked": bounds[axes]["asked"] for axes in ("one_axis", "two_axis")})
        totals.update(exhausted=bounds["one_axis"]["calls_exhausted"])
    print(f"\n{dict(totals)}\n")


def case(result):
    line = claim_line(result.claim).removeprefix("aten.").replace(".default(", "(", 1)
    return re.sub(r" on mesh \[2\]| localize=false| in \[[-\d,]+\]", "", line)


def outcome(result):
    if result.reason == "shape":
        return "a shard of the wrong shape"
    found = result.counterexample
    if not found.wrong:
        return "wrong values"
    entries = (np.array(x)[found.wrong[0]] for x in (found.combined, found.expected[found.output]))
    return " for ".join(str(x) if x.dtype == bool else f"{float(x):.4g}" for x in entries)


def _origin(result):
    """Functions that are made for many ops at once say nothing of where a fault comes from."""
    function = result.details["function"]
    is_generic = re.search(r"^decomposition| (strategy|_?impl|<lambda>)$|pointwise", function)
    return result.op.split(".")[1].rstrip("_") if is_generic else function


def print_findings(findings):
    wrong, others = defaultdict(list), defaultdict(list)
    for result in sorted(findings, key=lambda result: short(result.op)):
        details = result.details
        if section(result) == "wrong result":
            wrong[_origin(result), details["cause"]].append(result)
        else:
            others[section(result), details["cause"].partition(": ")[0]].append(result)
    for (_, cause), (first, *likewise) in wrong.items():
        row(f"`{case(first)}`", outcome(first), cause, names(likewise))
    print()
    for (kind, cause), results in sorted(others.items()):
        row(kind, cause, names(results))


def main():
    results = list(audit("dtensor"))
    print_counts({x.details["rule"]: x for x in results if x.details["rule"] == x.op}.values())
    findings = [result for result in results if result.verdict == "refuted"]
    needs_gpu = [result for result in findings if "raise SkipTest" in result.origin.source]
    print(f"only on a GPU: {len(needs_gpu)} findings in {names(needs_gpu)}\n")
    findings = [result for result in findings if result not in needs_gpu]
    failed = failures([result.origin.source for result in findings])
    reproduced = [result for result, failure in zip(findings, failed, strict=True) if failure]
    print_findings(reproduced)
    print(f"\nwarned of: {names(result for result in results if 'by dividing' in str(result.warnings))}")
    print(f"advised: {sum(bool(result.advice) for result in results)}")
    print(f"found: {dict(Counter(map(section, findings)))}")
    print(f"reproduced: {dict(Counter(map(section, reproduced)))}")
    missed = [result for result, failure in zip(findings, failed, strict=True) if not failure]
    print(*(f"not reproduced: {result.id}: {result.message}" for result in missed), sep="\n")
    return any(section(x) == "wrong result" and not re.search("fft|complex", x.op) for x in missed)


if __name__ == "__main__":
    sys.exit(main())
