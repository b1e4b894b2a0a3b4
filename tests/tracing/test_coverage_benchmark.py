import json
import subprocess
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "coverage.py"


def test_it_labels_and_decides_claims_of_every_kind(tmp_path):
    saved = tmp_path / "claims.jsonl"
    command = [sys.executable, SCRIPT, "--only", "linalg_vecdot", "--jobs", "1", "--save", saved]
    run = subprocess.run(command, capture_output=True, text=True, check=True)
    claims = [json.loads(line) for line in saved.read_text().splitlines()]
    assert {claim["id"] for claim in claims} == {"even", "uneven", "two-axis", "strided", "symbolic"}
    assert {claim["expect"] for claim in claims} == {"valid", "invalid"}
    _, total, _, wrong, undecided, _ = run.stdout.splitlines()[-1].split()
    assert (int(total), int(wrong), int(undecided)) == (len(claims), 0, 0)
