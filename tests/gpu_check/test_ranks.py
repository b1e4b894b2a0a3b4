"""Real collectives, on gloo over loopback."""

import json
import os
import subprocess
import sys

import psutil
import pytest

from tests.gpu_check.helpers import fields, gpu_check, labelled, tensor, write_lines

FAULTY_OPS = """
import os, signal, time, torch, verispmd

def on_rank_one(action):
    def kernel(x):
        if torch.distributed.get_rank() == 1:
            action()
        return x.clone()
    return kernel

def complain():
    raise RuntimeError("this device is unwell")

for name, action in {
    "killed": lambda: os.kill(os.getpid(), signal.SIGKILL),
    "hanging": lambda: time.sleep(600),
    "raising": complain,
}.items():
    verispmd.op(f"ranks.{name}", kernel=on_rank_one(action))(lambda x: x)
"""


def copy(placements, mesh, dtype="float32", op="aten.clone.default", **more):
    return fields(op, mesh, [tensor([5, 3], *placements, dtype=dtype)], placements, **more)


EVERY_COLLECTIVE = [
    *(
        copy([f"P({op})"], [2], dtype)
        for op in ("sum", "avg", "max", "min", "prod")
        for dtype in ("float32", "int16")
    ),
    *(copy([f"P({op})"], [2], "bool") for op in ("any", "all", "sum")),
    copy(["SS(0,2)"], [2], "bool"),
    copy(["S(1)"], ["p"]),
    copy(["P(max)"], [2], op="aten.sqrt.default"),
]


def observations(lines):
    return [(line["observed"], line["agrees"]) for line in lines]


def agreeing(lines):
    return [("match" if line["verdict"] == "proved" else "mismatch", True) for line in lines]


def test_two_processes(tmp_path, capfd):
    too_many = copy(["S(0)"], [3])
    claims = write_lines(tmp_path / "c.jsonl", [*EVERY_COLLECTIVE, *labelled("reports")[::8], too_many])
    status, lines, _ = gpu_check(capfd, claims, "--nproc", 2, "--dtype", "bfloat16")
    assert (status, observations(lines)) == (0, agreeing(lines))
    assert {(line["backend"], line["processes"]) for line in lines} == {("gloo", 2)}
    assert "virtual mesh" in lines[-1]["notes"][0]
    assert not any("notes" in line for line in lines[: len(EVERY_COLLECTIVE)])


def test_four_processes_as_two_by_two(tmp_path, capfd):
    square = [each for each in labelled("aten") if each["mesh"] == [2, 2]][::12]
    claims = [*square, copy(["P(sum)", "P(avg)"], [2, 2]), copy(["P(min)"], [3])]
    status, lines, _ = gpu_check(capfd, write_lines(tmp_path / "c.jsonl", claims), "--nproc", 4)
    assert (status, observations(lines)) == (0, agreeing(lines))
    assert {line["verdict"] for line in lines} == {"proved", "refuted"}
    assert not any("notes" in line for line in lines)


@pytest.mark.parametrize(
    ("fault", "timeout", "message", "afterwards"),
    [
        ("killed", 600, "rank 1 was killed by SIGKILL", "skipped"),
        ("hanging", 6, "rank 1 did not return within 6 s", "skipped"),
        (
            "raising",
            600,
            "rank 1 skipped it: the unsharded kernel rejects the call (RuntimeError: this device",
            "match",
        ),
    ],
)
def test_a_failing_rank_is_named_and_nothing_is_lost(fault, timeout, message, afterwards, tmp_path, capfd):
    ops = tmp_path / f"{fault}_ops.py"
    ops.write_text(FAULTY_OPS)
    fine = copy(["S(0)"], [2])
    claims = write_lines(tmp_path / "c.jsonl", [fine, copy(["S(0)"], [2], op=f"ranks.{fault}"), fine])
    before = psutil.Process().children(recursive=True)
    status, lines, err = gpu_check(capfd, claims, "--nproc", 2, "--ops", ops, "--timeout", timeout)
    assert (status, [line["observed"] for line in lines]) == (2, ["match", "skipped", afterwards])
    assert message in err
    assert set(psutil.Process().children(recursive=True)) <= set(before)


SLOW_ON_RANK_0 = """
import os, time, verispmd
verispmd.op("unused")(lambda x: x)
time.sleep(12 * (os.environ["RANK"] == "0"))
"""


def test_two_torchrun_nodes(tmp_path):
    claims = write_lines(tmp_path / "c.jsonl", EVERY_COLLECTIVE[-3:])
    # The agents meet in a file and leave the store to rank 0, so that nothing listens beyond loopback.
    environment = os.environ | {"GLOO_SOCKET_IFNAME": "lo", "TORCH_DISABLE_SHARE_RDZV_TCP_STORE": "1"}
    # Gloo then connects as late as NCCL does, and the ops file keeps rank 0 away for longer than the timeout.
    environment["TORCH_GLOO_LAZY_INIT"] = "1"
    (tmp_path / "slow.py").write_text(SLOW_ON_RANK_0)
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nnodes=2", "--nproc-per-node=1"]
    torchrun += [
        "--rdzv-backend=c10d",
        "--rdzv-conf=store_type=file",
        f"--rdzv-endpoint={tmp_path / 'meeting'}",
    ]
    command = [
        *torchrun,
        "--local-addr=127.0.0.1",
        "-m",
        "verispmd",
        "gpu-check",
        claims,
        "--json",
        "--device=cpu",
        "--timeout=8",
        f"--ops={tmp_path / 'slow.py'}",
    ]
    nodes = [subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    try:
        printed = sorted(node.communicate(timeout=600)[0] for node in nodes)
    finally:
        for node in nodes:
            node.terminate()
    lines = [json.loads(line) for line in printed[1].splitlines()]
    assert ([node.returncode for node in nodes], printed[0]) == ([0, 0], "")
    assert (len(lines), observations(lines)) == (3, agreeing(lines))
    assert {line["processes"] for line in lines} == {2}
