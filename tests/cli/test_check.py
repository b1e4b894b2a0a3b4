import json
import os
import pty
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from tests.input.samples import CLAIM_FILES, softmax_claim, write_claims
from verispmd.cli.frame import COMMANDS

VALID, INVALID = softmax_claim("S(0)"), softmax_claim("S(1)")
VERISPMD = [sys.executable, "-m", "verispmd"]
ODD_OPS = """
import os, sys, time, verispmd
from verispmd.core.errors import Unsupported

print("loading")
os.write(1, b"loading natively\\n")

@verispmd.op("odd_unknown")
def unknown(x):
    raise Unsupported("it has no semantics")

@verispmd.op("odd_loud")
def loud(x):
    print("tracing")
    return x

@verispmd.op("odd_exit")
def leaves(x):
    os._exit(0)

@verispmd.op("odd_slow")
def slow(x):
    time.sleep(600)
"""
UNKNOWN = "odd_unknown: [n] R -> R"


@pytest.fixture
def odd_ops(tmp_path):
    (tmp_path / "odd_ops.py").write_text(ODD_OPS)
    return ["--ops", str(tmp_path / "odd_ops.py")]


@pytest.mark.parametrize(
    ("claims", "status"),
    [
        ([VALID], 0),
        ([VALID, INVALID | {"expect": "invalid"}], 0),
        ([VALID | {"expect": "invalid"}], 1),
        ([VALID, UNKNOWN], 3),
        ([UNKNOWN, INVALID], 1),
        ([INVALID, "{", UNKNOWN], 2),
        ([], 2),
    ],
)
def test_exit_status(verispmd_cli, odd_ops, claims, status):
    assert verispmd_cli("check", write_claims("c.jsonl", *claims), *odd_ops).status == status


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["chekc"], "did you mean 'check'"),
        ([], "usage: verispmd"),
        (["check"], "required"),
        (["check", "my_rules.py"], "prove its rules"),
        (["check", "absent.jsonl"], "absent.jsonl: No such file"),
        (["check", "neg: R -> R", "--jobs", "0"], "from 1 up"),
        (["check", "neg: R -> R", "--ops", "absent.py"], "no such file"),
        (["check", "neg: R -> R", "--html", "."], "--html needs a file"),
        (["check", "neg: R -> R", "--update-baseline"], "needs --baseline"),
        (["check", json.dumps(VALID | {"op": "softmx"})], "did you mean 'softmax'"),
    ],
)
def test_bad_usage_gets_a_message(verispmd_cli, words, message):
    run = verispmd_cli(*words)
    assert run.status == 2
    assert message in run.out + run.err
    assert "internal error" not in run.err


def test_an_error_found_while_deciding_names_its_line(verispmd_cli):
    run = verispmd_cli("check", write_claims("c.jsonl", VALID, "softmax([2] R, 5) -> R"), "--json")
    assert run.verdicts == ["proved", "error"]
    assert run.results[1]["message"].startswith("c.jsonl:2: ")


def test_output_depends_on_neither_jobs_nor_the_cache(verispmd_cli):
    (core,) = (path for path in CLAIM_FILES if path.stem == "paddle-core")
    flags = [["--jobs", 1, "--no-cache"], ["--jobs", 3], ["--jobs", 1]]
    first, *others = (verispmd_cli("check", core, "--json", *more) for more in flags)
    assert [r["id"] for r in first.results] == [
        json.loads(line)["id"] for line in core.read_text().splitlines()
    ]
    assert [run.out for run in others] == [first.out] * 2


def test_an_op_that_prints_or_exits_corrupts_nothing(odd_ops):
    claims = ["odd_loud: R -> R", "odd_exit: [n] R -> R", "odd_exit: R -> R", "neg: R -> R"]
    run = subprocess.run([*VERISPMD, "check", "--json", *claims, *odd_ops], capture_output=True, text=True)
    verdicts = [json.loads(line)["verdict"] for line in run.stdout.splitlines()]
    assert verdicts == ["proved", "unknown", "unknown", "proved"]
    assert "loading natively" in run.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_keeps_the_results_so_far_and_leaves_no_children(odd_ops, tmp_path, number):
    claims = ["neg: R -> R", "odd_slow: float32[n] R -> R"]
    command = [*VERISPMD, "check", "--json", *claims, *odd_ops, "--markdown", tmp_path / "report.md"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert json.loads(process.stdout.readline())["verdict"] == "proved"
        children = psutil.Process(process.pid).children()
        process.send_signal(number)
        _, err = process.communicate()
    assert process.returncode == 130
    assert "Traceback" not in err
    assert children
    assert not any(child.is_running() for child in children)
    assert "interrupted\n\n1 proved" in (tmp_path / "report.md").read_text()


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_reader_that_leaves_early_causes_no_complaint(tmp_path, flags):
    command = [*VERISPMD, "check", write_claims(tmp_path / "c.jsonl", *[INVALID] * 2000), *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_a_terminal_gets_colour_and_progress():
    ours, theirs = pty.openpty()
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"} | {
        "TERM": "xterm"
    }
    command = [*VERISPMD, "check", json.dumps(INVALID | {"id": "[bold]x"})]
    with (
        subprocess.Popen(command, stdout=theirs, stderr=theirs, env=environment),
        open(ours, "rb", 0) as screen,
    ):
        os.close(theirs)
        shown = b""
        while b"unknown\x1b[0m" not in shown:
            shown += screen.read(4096)
    assert b"working" in shown
    assert b"\x1b[1;31m1*" in shown
    assert b"[bold]x" in shown


def test_help_imports_nothing_heavy():
    script = (
        "import sys; from verispmd.cli import main\n"
        f"assert [main([*words, '--help']) for words in {[[], *([name] for name in COMMANDS)]}] == [0] * 9\n"
        "print(*sys.modules, file=sys.stderr)"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert not {"z3", "numpy", "sympy", "torch", "paddle", "rich", "dask"} & set(run.stderr.split())


def test_a_fault_of_ours_is_a_message_too(verispmd_cli, monkeypatch):
    monkeypatch.delenv("VERISPMD_TRACEBACK", raising=False)
    monkeypatch.setattr("verispmd.checking.check_entries", None)
    run = verispmd_cli("check", "neg: R -> R")
    assert run.status == 2
    assert "internal error: TypeError" in run.err


def test_stored_proofs_replay(verispmd_cli):
    assert verispmd_cli("check", "matmul: S(1), S(0) -> P(sum)", "--proofs", "proofs").status == 0
    assert list(Path("proofs").rglob("*.smt2"))
    assert verispmd_cli("recheck", "proofs", "--no-cvc5", "--jobs", 1).status == 0


def test_a_folder_stands_for_its_claim_files(verispmd_cli):
    Path("claims").mkdir()
    write_claims("claims/b.jsonl", INVALID)
    write_claims("claims/a.json", VALID)
    assert verispmd_cli("check", "claims", "--json").verdicts == ["proved", "refuted"]


def test_a_bare_name_that_only_a_framework_has_gets_its_full_name(verispmd_cli):
    run = verispmd_cli("discover", "bmm")
    assert (run.status, "did you mean 'aten.bmm.default'" in run.err) == (2, True)
