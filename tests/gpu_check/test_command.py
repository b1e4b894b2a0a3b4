import json
import os
import subprocess
import sys

import pytest
import torch

import verispmd
from tests.gpu_check.helpers import fields, gpu_check, labelled, tensor, write_lines
from verispmd.cli import main

RIGHT = fields("aten.mm.default", ["p"], [tensor("mk", "S(1)"), tensor("kn", "S(0)")], "P(sum)", id="right")
WRONG = fields("aten.relu.default", [2], [tensor([2], "P(sum)")], "P(sum)", id="wrong")

OPS = """
import os, torch, verispmd

@verispmd.op("checked.misdefined", kernel=torch.relu)
def misdefined(x):
    return x

@verispmd.op("checked.no_kernel")
def no_kernel(x):
    return -x

@verispmd.op("checked.crashing", kernel=lambda x: os.abort())
def crashing(x):
    return x
"""
RULES = """
import verispmd

@verispmd.op("checked.double", kernel=lambda x: x + x)
def double(x):
    verispmd.dsl.require(x.kind == "float", "it needs floats")
    return 2 * x

@verispmd.op("checked.false_double", kernel=lambda x: x * x)
def false_double(x):
    return double(x)

def keeping(x):
    layout = verispmd.Layout(placements=["R" if p == "P(prod)" else p for p in x.placements])
    return [layout], [layout]

@verispmd.rule("checked.double")
def right(x):
    return keeping(x)

@verispmd.rule("checked.false_double")
def misled(x):
    return keeping(x)

@verispmd.rule("checked.double")
def wrong(x):
    return [x.layout], [verispmd.Layout(placements=["R"] * len(x.mesh))]
"""


def own(name, placement="P(sum)"):
    return fields(f"checked.{name}", [2], [tensor([4], placement)], placement, id=name)


@pytest.fixture(scope="module")
def ops(tmp_path_factory):
    path = tmp_path_factory.mktemp("ops") / "checked_ops.py"
    path.write_text(OPS)
    return path


def test_refuted_claims_that_mismatch_agree(tmp_path, capfd):
    status, lines, _ = gpu_check(capfd, write_lines(tmp_path / "c.jsonl", [RIGHT, WRONG]), "--seed", 7)
    assert status == 0
    assert [(x["id"], x["verdict"], x["observed"], x["agrees"]) for x in lines] == [
        ("right", "proved", "match", True),
        ("wrong", "refuted", "mismatch", True),
    ]
    assert {(x["device"], x["dtype"], x["seed"], x["versions"]["torch"]) for x in lines} == {
        ("cpu", "float32", 7, torch.__version__)
    }


def test_a_false_proof_from_a_wrong_definition_is_caught(ops, tmp_path, capfd):
    claims = write_lines(tmp_path / "c.jsonl", [own("misdefined"), WRONG])
    status, (line, _), err = gpu_check(capfd, claims, "--ops", ops)
    assert (status, line["verdict"], line["observed"], line["agrees"]) == (1, "proved", "mismatch", False)
    assert line["counterexample"]["shards"]
    assert "DISAGREEMENT on misdefined" in err
    assert main(["gpu-check", str(claims), "--ops", str(ops)]) == 1
    assert capfd.readouterr().out.splitlines()[-1] == "DISAGREEMENT with the solver on 1: misdefined"


def test_an_op_without_a_kernel_is_skipped(ops, tmp_path, capfd):
    status, (line,), _ = gpu_check(capfd, write_lines(tmp_path / "c.jsonl", [own("no_kernel")]), "--ops", ops)
    assert (status, line["observed"], "agrees" in line) == (3, "skipped", False)


def test_a_kernel_that_crashes_costs_only_its_own_claim(ops, tmp_path, capfd):
    claims = write_lines(tmp_path / "c.jsonl", [own("crashing"), WRONG, {"op": "nonsense"}])
    status, lines, err = gpu_check(capfd, claims, "--ops", ops)
    assert (status, [x["observed"] for x in lines]) == (2, ["skipped", "mismatch", "skipped"])
    assert "crashing: the process that ran it was killed by SIGABRT" in err


def test_a_claim_without_a_verdict_is_held_to_its_expect(tmp_path, capfd):
    line = {"verdict": "unknown", "claim": WRONG}
    for expect, wanted in (("invalid", 3), ("valid", 1)):
        line["claim"] = WRONG | {"expect": expect}
        status, (seen,), _ = gpu_check(capfd, write_lines(tmp_path / "c.jsonl", [line]))
        assert (status, seen["observed"]) == (wanted, "mismatch")


def test_rules_are_run_on_their_strategies_or_their_counterexample(tmp_path, capfd):
    rules = tmp_path / "checked_rules.py"
    rules.write_text(RULES)
    status, lines, _ = gpu_check(capfd, rules, "--max-strategies", 12)
    assert (status, [(x["id"], x["verdict"], x["observed"]) for x in lines]) == (
        1,
        [("right", "proved", "match"), ("misled", "proved", "mismatch"), ("wrong", "refuted", "mismatch")],
    )
    exported = tmp_path / "exported.jsonl"
    assert main(["gpu-check", f"{rules}::right", "--max-strategies", "3", "--export", str(exported)]) == 0
    status, lines, _ = gpu_check(capfd, exported)
    assert (status, len(lines) >= 3, {x["observed"] for x in lines}) == (0, True, {"match"})


def test_exported_verdicts_run_without_z3(tmp_path, capfd):
    main(["check", "--json", "--jobs", "1", str(write_lines(tmp_path / "c.jsonl", [RIGHT, WRONG, WRONG]))])
    lines = [json.loads(line) for line in capfd.readouterr().out.splitlines()]
    lines[2]["counterexample"]["shards"] = [[[1, 1], [1, 1]]]
    exported = write_lines(tmp_path / "exported.jsonl", lines)
    (tmp_path / "z3.py").write_text("raise SystemExit('z3 was imported')")
    command = [sys.executable, "-m", "verispmd", "gpu-check", "--json", "--device", "cpu", exported]
    path = os.pathsep.join([str(tmp_path), *sys.path])
    done = subprocess.run(command, env=os.environ | {"PYTHONPATH": path}, capture_output=True, text=True)
    assert [json.loads(line)["agrees"] for line in done.stdout.splitlines()] == [True, True, False], (
        done.stderr
    )
    assert done.returncode == 1


def test_a_damaged_export_is_an_error(tmp_path, capfd):
    lines = [{"verdict": "fine", "claim": WRONG}, {"verdict": "refuted", "claim": WRONG, "counterexample": 3}]
    status, seen, _ = gpu_check(capfd, write_lines(tmp_path / "c.jsonl", lines))
    assert (status, [x["verdict"] for x in seen]) == (2, ["error", "error"])
    assert "c.jsonl:1: verdict must be" in seen[0]["message"]


def test_paddle_claims_run_on_paddles_kernels_too(tmp_path, capfd):
    pytest.importorskip("paddle")
    claims = [each for each in labelled("paddle-core") if each["op"].endswith(("smooth", "select_grad"))]
    status, lines, _ = gpu_check(capfd, write_lines(tmp_path / "c.jsonl", claims))
    assert (status, "paddle" in lines[0]["versions"]) == (0, True)
    assert all("likewise on Paddle's own kernel" in line["observation"] for line in lines)


@pytest.mark.skipif("torch.cuda.device_count()", reason="needs a machine without a GPU")
def test_without_a_gpu_cuda_is_refused_and_the_default_is_announced(capfd):
    assert main(["gpu-check", json.dumps(WRONG), "--device", "cuda"]) == 2
    assert "finds no GPU" in capfd.readouterr().err
    (result,) = verispmd.cross_check(WRONG, dtype="tf32")
    assert (result.details["device"], result.details["dtype"]) == ("cpu", "float32")
    assert "no GPU was found, so this runs on the CPU" in capfd.readouterr().err
