"""Runs the reproductions of a whole Paddle audit, and prints the tables of docs/findings-paddle.md.

Run it as `python -m tests.frameworks.paddle_findings`. It fails if a wrong result does not reproduce.
"""

import ctypes
import os
import re
import sys
import tempfile
import traceback
from collections import Counter, defaultdict

from tests.frameworks.findings import outcome, row
from verispmd.formats.claim_text import claim_line
from verispmd.proving import audit
from verispmd.report.audit import STANDINGS, section, standing

CLONE_NEWUSER, CLONE_NEWNET = 0x10000000, 0x40000000
WRONG = "wrong result"


def run_ranks(source, replicated):
    """Forking spares each reproduction the import of Paddle. Its network is as private as its own test's."""
    assert ctypes.CDLL(None).unshare(CLONE_NEWUSER | CLONE_NEWNET) == 0, "there is no private network here"
    module = {"__name__": "reproduction"}
    exec(compile(source, "<reproduction>", "exec"), module)
    if replicated:
        whole = [module["Replicate"]()] * len(module["MESH"])
        module["INPUTS"] = [(array, whole, None) for array, _, _ in module["INPUTS"]]
    module["start_loopback"]()
    module["run_ranks"]()


def failure(source, replicated=False):
    """What a reproduction's ranks print if they fail, or None."""
    with tempfile.TemporaryFile("w+", errors="replace") as log:
        sys.stdout.flush()
        if (child := os.fork()) == 0:
            try:
                os.dup2(log.fileno(), 1)
                os.dup2(log.fileno(), 2)
                run_ranks(source, replicated)
                os._exit(0)
            except Exception:
                traceback.print_exc()
            finally:
                os._exit(1)
        status = os.waitpid(child, 0)[1]
        log.seek(0)
        return log.read() if status else None


def reproduces(result):
    """A wrong result must fail in the comparison, and pass with all inputs replicated."""
    log = failure(result.origin.source)
    if log is None or section(result) != WRONG:
        return log is not None
    is_compared = re.search(
        r"^Not equal to tolerance|^AssertionError: .* needs a shard of", log, re.MULTILINE
    )
    return bool(is_compared) and failure(result.origin.source, replicated=True) is None


def is_reverse(result):
    return "Reverse" in result.details["function"]


def family(result):
    is_gradient = result.op.endswith("_grad")
    if result.details["rule"].endswith("(eager)"):
        return f"Outside the registry, {'gradient' if is_gradient else 'forward'}"
    if result.details["rule"].endswith("infer_forward"):
        return "Registry, `infer_forward`"
    return f"Registry, `infer_backward` as {'a gradient rule' if is_gradient else 'reverse inference'}"


def names(results):
    return ", ".join(f"`{op}`" for op in sorted({result.op.removeprefix("paddle.") for result in results}))


def grouped(results, key):
    groups = defaultdict(list)
    for result in sorted(results, key=lambda result: result.op):
        groups[key(result)].append(result)
    return groups


def print_counts(rules):
    print("\n## Counts\n")
    for name, members in [*sorted(grouped(rules, family).items()), ("All", rules)]:
        counts = Counter(map(standing, members))
        row(name, len(members), *(counts[kind] for kind in STANDINGS))
    totals = Counter()
    for bounds in filter(None, (result.bounds for result in rules)):
        totals.update(bounds["answers"], calls=len(bounds["calls"]))
        totals.update({f"{axes} asked": bounds[axes]["asked"] for axes in ("one_axis", "two_axis")})
    print(f"\n{dict(totals)}")


def print_cases(title, results):
    print(f"\n## {title}\n")
    groups = grouped(results, lambda x: (x.details["function"].partition(",")[0], x.details["cause"]))
    for (function, cause), (first, *likewise) in groups.items():
        case = re.sub(r"^paddle\.| on mesh \[2\]| in \[[-\d,]+\]", "", claim_line(first.claim))
        also = f", also for {names(likewise)}" if likewise else ""
        row(f"`{case}`", outcome(first), cause, f"`{function}`{also}")


def print_ops(title, results, key):
    print(f"\n## {title}\n")
    for name, members in sorted(grouped(results, key).items()):
        row(name, len(members), names(members))


def main():
    results = list(audit("paddle"))
    print_counts(list({result.details["rule"]: result for result in results}.values()))
    findings = [result for result in results if result.verdict == "refuted"]
    run = [result for result in findings if result.origin]
    missed = [result for result in run if not reproduces(result)]
    wrong = [result for result in findings if section(result) == WRONG]
    eager = [result for result in wrong if "caveat" not in result.details]
    registry = [result for result in wrong if "caveat" in result.details]
    print_cases("Eager mode, reproduced", [x for x in eager if x.origin and x not in missed])
    print_cases("Eager mode, without a reproduction", [x for x in eager if not x.origin])
    print_cases("The registry alone", [x for x in registry if not is_reverse(x)])
    print_ops("Reverse inference", filter(is_reverse, registry), lambda x: x.details["cause"])
    print_ops("Other findings", [x for x in findings if section(x) != WRONG], section)
    undecided = [result for result in results if result.verdict == "unknown"]
    print_ops("Without a verdict", undecided, lambda x: x.message.rpartition(": ")[2])
    print(f"\nadvised: {sum(bool(result.advice) for result in results)}")
    for label, members in [("found", findings), ("run", run), ("not reproduced", missed)]:
        print(f"{label}: {dict(Counter(map(section, members)))}")
    print(*(f"not reproduced: {result.id}: {result.message}" for result in missed), sep="\n")
    return any(section(result) == WRONG for result in missed)


if __name__ == "__main__":
    sys.exit(main())
