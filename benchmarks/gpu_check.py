"""Runs the whole cross-validation on one machine, and writes a report.

It works from a bare checkout, with torch and NumPy and without z3 or a network: the verdicts are those
in verdicts.jsonl, which `--export` decides again. The exit status is 0 only if every stage ran, no
observation disagrees with its verdict, and few claims were skipped.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from subprocess import PIPE
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
VERDICTS = ROOT / "benchmarks" / "verdicts.jsonl"
OPS = ROOT / "examples" / "transformer_ops.py"
CLAIMS = [*(ROOT / "tests" / "claims").glob("*.jsonl"), ROOT / "examples" / "transformer_claims.jsonl"]
SECONDS = 460
MOST_SKIPPED = 0.05


class Stage(NamedTuple):
    dtype: str
    stride: int  # it runs every so many claims
    processes: int | None = None

    def __str__(self) -> str:
        return self.dtype + (f", {self.processes} processes" if self.processes else "")


class Outcome(NamedTuple):
    stage: Stage
    claims: int
    results: list[dict]
    seconds: float
    complaint: str

    @property
    def counts(self) -> Counter:
        return Counter(result["observed"] for result in self.results)

    @property
    def disagreeing(self) -> list[dict]:
        return [result for result in self.results if result.get("agrees") is False]

    @property
    def passed(self) -> bool:
        is_whole = len(self.results) == self.claims and not self.complaint
        return is_whole and not self.disagreeing and self.counts["skipped"] <= MOST_SKIPPED * self.claims


def verispmd(*words: object) -> list[str]:
    return [sys.executable, "-m", "verispmd", *map(str, words), "--ops", str(OPS)]


def stages(device: str) -> list[Stage]:
    """Every dtype decides right or wrong in float64 first, so the first stage covers that for all claims."""
    if device == "cpu":
        return [Stage("float32", 1), Stage("bfloat16", 4), Stage("float16", 4), Stage("float32", 8, 2)]
    import torch

    ranks = Stage("float32", 8, min(torch.cuda.device_count(), 4) or 1)
    return [Stage("float32", 1), Stage("bfloat16", 4), Stage("float16", 4), Stage("tf32", 4), ranks]


def run(stage: Stage, lines: list[str], device: str, deadline: float) -> Outcome:
    start = time.monotonic()
    with tempfile.TemporaryDirectory() as scratch:
        claims = Path(scratch) / "claims.jsonl"
        claims.write_text("".join(lines))
        words = ["gpu-check", claims, "--json", "--device", device, "--dtype", stage.dtype]
        words += ["--nproc", stage.processes] if stage.processes else []
        with subprocess.Popen(verispmd(*words), cwd=ROOT, stdout=PIPE, stderr=PIPE, text=True) as process:
            try:
                out, err = process.communicate(timeout=max(1, deadline - start))
            except subprocess.TimeoutExpired:
                process.terminate()  # it then ends its workers, and keeps its results so far
                out, err = process.communicate()[0], "it ran out of time"
    complaint = (err.strip() or f"exit status {process.returncode}")[-500:] if process.returncode else ""
    return Outcome(
        stage, len(lines), list(map(json.loads, out.splitlines())), time.monotonic() - start, complaint
    )


def report(outcomes: list[Outcome], device: str) -> str:
    first = next((result for outcome in outcomes for result in outcome.results), {})
    versions = ", ".join(f"{name} {version}" for name, version in first.get("versions", {}).items())
    lines = [
        f"# gpu-check on {device}: {'passed' if all(x.passed for x in outcomes) else 'FAILED'}",
        f"\n{first.get('hardware', 'Nothing ran')}; {versions}\n",
        "| Stage | Claims | Match | Mismatch | Skipped | Disagree | Rounding hazards | Seconds |",
        "|---|--:|--:|--:|--:|--:|--:|--:|",
    ]
    for x in outcomes:
        observed = [x.counts[name] for name in ("match", "mismatch", "skipped")]
        hazards = sum("hazard" in result for result in x.results)
        cells = [x.stage, x.claims, *observed, len(x.disagreeing), hazards, round(x.seconds)]
        lines.append(f"| {' | '.join(map(str, cells))} |")
    for x in outcomes:
        skipped = [result for result in x.results if result["observed"] == "skipped"]
        entries = [
            f"{r['id']} is {r['verdict']}, {r['observed']}: {r['observation']}"
            for r in x.disagreeing + skipped
        ]
        if entries := [*filter(None, [x.complaint]), *entries]:
            lines += [
                f"\n## {x.stage}\n",
                *(f"    {line}" for entry in entries for line in entry.splitlines()),
            ]
    return "\n".join(lines) + "\n"


def export() -> None:
    """Keeps of each verdict only what gpu-check reads."""
    printed = subprocess.run(
        verispmd("check", *sorted(CLAIMS), "--json"), cwd=ROOT, stdout=PIPE, text=True
    ).stdout
    with VERDICTS.open("w") as file:
        for result in map(json.loads, printed.splitlines()):
            for claim in (result["claim"], result.get("counterexample", {}).get("claim", {})):
                for note in ("why", "source"):
                    claim.pop(note, None)
            kept = {
                key: result[key] for key in ("verdict", "reason", "claim", "counterexample") if key in result
            }
            print(json.dumps(kept), file=file)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", choices=("cpu", "cuda"), default="cpu")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="run only every Nth claim")
    parser.add_argument("--report", type=Path, help="default: gpu-check-DEVICE.md")
    parser.add_argument("--export", action="store_true", help="run nothing, and write verdicts.jsonl again")
    args = parser.parse_args()
    if args.export:
        export()
        return 0
    path = args.report or Path(f"gpu-check-{args.device}.md")
    if path.exists() and not path.read_bytes().startswith(b"# gpu-check on "):
        parser.error(f"{path} is no report of this script, so it is not overwritten")
    deadline, lines = time.monotonic() + SECONDS, VERDICTS.read_text().splitlines(keepends=True)
    outcomes = []
    for stage in stages(args.device):
        outcomes.append(run(stage, lines[:: stage.stride * args.every], args.device, deadline))
        path.write_text(report(outcomes, args.device))
    print(f"{report(outcomes, args.device)}\nwrote {path}")
    return 0 if all(outcome.passed for outcome in outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
