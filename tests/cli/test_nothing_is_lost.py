"""No file is overwritten, nothing skipped passes, and nothing outlives or outwaits a run."""

import os
import re
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import psutil
import pytest
from packaging.requirements import Requirement

RIGHT, WRONG = "exp: S(0) -> S(0)", "exp: P(sum) -> P(sum)"
RULE = """
import verispmd

@verispmd.rule("exp")
def keeps_partial(x):
    layout = verispmd.Layout(placements=x.placements)
    return [layout], [layout]
"""


@pytest.mark.parametrize(
    "words", [("check", "--markdown"), ("check", "--html"), ("gpu-check", "--export")], ids=lambda x: x[1]
)
def test_a_flag_overwrites_only_what_it_wrote(verispmd_cli, words):
    Path("mine.txt").write_text(WRONG)
    run = verispmd_cli(*words, "mine.txt", RIGHT)
    assert (run.status, "not overwritten" in run.err) == (2, True)
    assert Path("mine.txt").read_text() == WRONG
    assert [verispmd_cli(*words, "report", RIGHT).status for _ in range(2)] == [0, 0]


def test_two_reports_cannot_share_a_file(verispmd_cli):
    assert verispmd_cli("check", RIGHT, "--html", "report", "--markdown", "./report").status == 2


def test_stored_proofs_spare_an_index_and_drop_what_is_refuted(verispmd_cli):
    Path("proofs").mkdir()
    Path("proofs/INDEX.md").write_text("my own index")
    for claim, count in ((RIGHT, 1), (WRONG, 0)):
        Path("claims.txt").write_text(claim)
        verispmd_cli("check", "claims.txt", "--proofs", "proofs")
        assert len(list(Path("proofs").glob("*.smt2"))) == count
    assert Path("proofs/INDEX.md").read_text() == "my own index"


def test_a_rule_file_that_exits_is_an_error(verispmd_cli):
    Path("leaving.py").write_text(f"{RULE}\nimport os\nos._exit(0)\n")
    run = verispmd_cli("prove", "leaving.py")
    assert (run.status, "leaving.py:10" in run.err) == (2, True)


def test_a_folder_gives_all_its_claims_and_not_its_baseline(verispmd_cli):
    Path("claims").mkdir()
    Path("claims/a.txt").write_text(WRONG)
    Path("claims/b.JSONL").write_text(RIGHT)
    Path("claims/notes.txt").write_text("ask about the mesh")
    verispmd_cli("check", WRONG, "--baseline", "claims/known.json", "--update-baseline")
    run = verispmd_cli("check", "claims", "--json", "--jobs", 1)
    assert run.verdicts == ["refuted", "proved"]
    assert "notes.txt" in run.err
    assert "this is a baseline" in verispmd_cli("check", "claims/known.json").out


@pytest.mark.parametrize("name", [r"x\n::error::forged", r"x ##[error]forged"])
def test_no_name_starts_a_workflow_command(verispmd_cli, name):
    rest = '"mesh": [2], "outputs": [], "args": [{"shape": [2], "placements": ["R"]}]'
    claims = [f'{{"op": "{name}", {rest}}}', f'{{"op": "exp", "kwargs": {{"{name}": {{}}}}, {rest}}}']
    runs = [verispmd_cli("check", *claims), verispmd_cli("prove", name.replace(r"\n", "\n"))]
    assert [run.status for run in runs] == [2, 2]
    assert not re.search(r"(?m)^\s*::|##\[", "".join(run.out + run.err for run in runs))


def test_annotations_fit_what_github_keeps(verispmd_cli):
    Path("claims.txt").write_text("".join(f"exp{n}{'x' * 3900}: R -> R\n" for n in range(25)))
    lines = [x for x in verispmd_cli("check", "claims.txt", "--github").out.split("\n") if x.startswith("::")]
    assert len(lines) == 10
    assert "16 more" in lines[-1] and "claims.txt:25" in lines[-1]
    assert all(len(line.split("::", 2)[2]) <= 4200 for line in lines)


def test_the_hook_runs_no_foreign_rules_file(verispmd_cli):
    Path("rules.py").write_text("open('was_run', 'w')")
    Path("helper_rules.py").write_text("import verispmd")
    Path("exp_rules.py").write_text(RULE)
    assert verispmd_cli("prove", "--if-any", "rules.py", "helper_rules.py").status == 0
    assert verispmd_cli("prove", "--if-any", "rules.py", "exp_rules.py", "--max-rank", 1).status == 1
    assert not Path("was_run").exists()


def test_a_closed_stdout_is_named():
    command = [sys.executable, "-m", "verispmd", "check", RIGHT]
    run = subprocess.run(
        command, preexec_fn=lambda: os.close(1), stderr=subprocess.PIPE, text=True, timeout=120
    )
    assert (run.returncode, "stdout is closed" in run.stderr) == (2, True)


def test_nproc_without_fork_is_named(verispmd_cli, monkeypatch):
    monkeypatch.delattr(os, "fork")
    run = verispmd_cli("gpu-check", RIGHT, "--nproc", 2)
    assert (run.status, "can fork" in run.err) == (2, True)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can signal a child when its parent dies")
def test_a_child_in_a_long_c_call_ends_with_its_parent():
    script = """
import ctypes, os
from verispmd.run.pool import in_child
in_child(lambda: (print(os.getpid(), flush=True), ctypes.PyDLL(None).sleep(60)))
"""
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.PIPE) as parent:
        child = psutil.Process(int(parent.stderr.readline()))
        parent.kill()
    try:
        for _ in range(200):
            if child.status() == psutil.STATUS_ZOMBIE:
                return
            time.sleep(0.1)
    except psutil.NoSuchProcess:
        return
    child.kill()
    pytest.fail("the child lived on")


def test_no_solver_is_admitted_that_cannot_replay_the_laws():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    (solver,) = (x for x in map(Requirement, project["dependencies"]) if x.name == "z3-solver")
    assert list(solver.specifier.filter(["4.13.4", "4.14.1", "4.15.4"])) == ["4.15.4"]
