"""What was written against release 1, or stored by it, still works. Never regenerate the files here."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.release_1 import commands, surface

HERE = Path(__file__).parent


def pinned(name):
    return json.loads((HERE / name).read_text())


@pytest.fixture
def stored(tmp_path):
    shutil.copytree(HERE / "stored", tmp_path, dirs_exist_ok=True)
    return tmp_path


def run(folder, *words):
    """In a process of its own, since a rule that is registered with DTensor stays so."""
    command = [sys.executable, "-m", *words]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300, check=False)


def test_every_python_name_takes_the_calls_that_it_took():
    now = surface.python_names()
    for name, old in pinned("surface.json").items():
        assert name in now
        if old is not None:
            assert [p for p in now[name] if p in old] == old, name
            positional = [p for p in old if p[1].startswith("POSITIONAL")]
            assert now[name][: len(positional)] == positional, name
            assert all(p[2] != "required" for p in now[name] if p not in old), name


def test_every_flag_is_still_there():
    now = surface.flags()
    for command, old in pinned("flags.json").items():
        assert set(old) <= set(now[command]), command


@pytest.mark.parametrize("name", commands.RUNS)
def test_every_json_field_is_still_there(stored, name):
    lines = run(stored, "verispmd", *commands.RUNS[name], "--json").stdout.splitlines()
    assert set(pinned("fields.json")[name]) - commands.fields(map(json.loads, lines)) == set()


@pytest.mark.parametrize(
    ("baseline", "words"),
    [
        ("claims", ["check", "claims.jsonl"]),
        ("rules", ["prove", "cumsum.py"]),
        ("dtensor", ["audit", "dtensor", "--op", "cumsum"]),
        ("sharding", ["audit", "dtensor", "--rules", "sharding.py"]),
        ("paddle", ["audit", "paddle", "--op", "label_smooth"]),
    ],
)
def test_a_baseline_still_knows_its_findings(stored, baseline, words):
    file = f"{baseline}.baseline.json"
    done = run(stored, "verispmd", *words, "--baseline", file, "--json")
    known = [line for line in map(json.loads, done.stdout.splitlines()) if line.get("known")]
    assert len(known) >= len(json.loads((stored / file).read_text())["findings"])
    assert "Mended" not in done.stderr


def test_stored_proofs_replay(stored, verispmd_cli):
    assert verispmd_cli("recheck", "proofs", "--json").verdicts == ["proved"]


def test_an_export_runs(stored, verispmd_cli):
    done = verispmd_cli("gpu-check", "exported.jsonl", "--device", "cpu", "--json")
    assert [result["observed"] for result in done.results] == ["match", "mismatch"]
    assert done.status == 0


def test_emitted_tests_fail_until_the_rule_is_mended(stored):
    assert "2 failed" in run(stored, "pytest", "emitted").stdout
    rule = stored / "cumsum.py"
    rule.write_text(rule.read_text().replace("d == dim", "d == dim % x.ndim"))
    assert "1 failed, 1 passed" in run(stored, "pytest", "emitted").stdout
