import json
import os
import subprocess
import sys

import verispmd
from tests.gpu_check.helpers import CLAIMS

BENCHMARKS = CLAIMS.parents[1] / "benchmarks"


def test_a_slice_of_the_cross_validation_runs_without_the_solver(tmp_path):
    for missing in ("z3", "cvc5", "rich"):
        (tmp_path / f"{missing}.py").write_text("raise ImportError")
    command = [sys.executable, BENCHMARKS / "gpu_check.py", "--device", "cpu", "--every", "41"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=600)
    assert run.returncode == 0, run.stdout + run.stderr
    report = (tmp_path / "gpu-check-cpu.md").read_text()
    assert report.startswith("# gpu-check on cpu: passed")
    assert "| float32, 2 processes | 6 |" in report


def test_the_exported_verdicts_are_those_of_this_release():
    exported = list(map(json.loads, (BENCHMARKS / "verdicts.jsonl").read_text().splitlines()))
    chosen = [line for line in exported[::20] if line["claim"]["op"].startswith(("aten.", "paddle."))]
    decided = verispmd.check([line["claim"] for line in chosen], jobs=1)
    assert [result.verdict for result in decided] == [line["verdict"] for line in chosen]
