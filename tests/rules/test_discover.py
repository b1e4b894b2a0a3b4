import json
import subprocess
import sys

import pytest

from verispmd import solver
from verispmd.cli import main
from verispmd.core.result import Result
from verispmd.discovery.discover import discover
from verispmd.formats.claim_json import claim_from_json


def run(capsys, *words):
    status = main([*words, "--jobs", "1"])
    return status, capsys.readouterr().out


def listed(op, *, rank, arguments=(), **options):
    results = discover(op, max_rank=rank, jobs=1, **options)
    claims = [result.claim for result in results if result.verdict == "proved"]
    wanted = (c for c in claims if len(c.inputs[0].shape) == rank and c.args[len(c.inputs) :] == arguments)
    return {claim.equation: claim.split for claim in wanted}


def test_every_strategy_of_a_matrix_product_and_no_other():
    assert set(listed("aten.mm.default", rank=2)) == {
        *(f"R, R -> {p}" for p in ("R", "P(avg)", "P(max)", "P(min)")),
        "S(0), R -> S(0)",
        "R, S(1) -> S(1)",
        "S(1), S(0) -> P(sum)",
        *(f"P({op}), R -> P({op})" for op in ("sum", "avg")),
        *(f"R, P({op}) -> P({op})" for op in ("sum", "avg")),
    }


@pytest.mark.parametrize(
    ("op", "equation", "split"),
    [
        ("sum", "S(1) -> P(sum)", "any"),
        ("max", "S(1) -> P(max)", "nonempty"),
        ("mean", "S(1) -> P(avg)", "even"),
    ],
)
@pytest.mark.parametrize("keepdim", [False, True])
def test_each_strategy_has_its_weakest_split(op, equation, split, keepdim):
    found = listed(op, rank=2, arguments=((1,), keepdim))
    assert (found[equation], found["S(0) -> S(0)"]) == (split, "any")


def test_a_size_that_may_be_smaller_than_another_is_also_tried_equal():
    claims = [r.claim for r in discover("aten.gather.default", max_rank=2, jobs=1) if r.verdict == "proved"]
    (claim,) = (c for c in claims if c.args[1] == 1 and c.equation == "S(0), S(0) -> S(0)")
    assert claim.inputs[0].shape[0] is claim.inputs[1].shape[0]


def test_other_dtypes_are_listed_on_request():
    assert "P(any) -> P(any)" not in listed("transpose", rank=1, arguments=((0,),))
    assert "P(any) -> P(any)" in listed("transpose", rank=1, arguments=((0,),), all_arguments=True)


@pytest.mark.parametrize("op", ["aten.cumsum.default", "aten.squeeze.dim", "expand"])
def test_every_json_line_is_a_claim_that_checks(capsys, op):
    status, out = run(capsys, "discover", op, "--max-rank", "2", "--json")
    claims = [claim_from_json(json.loads(line)["claim"]) for line in out.splitlines()]
    assert status == 0 and len(claims) > 20
    assert {solver.decide(claim).verdict for claim in claims[::3]} == {"proved"}


def test_an_undecided_candidate_is_unknown(capsys, monkeypatch):
    weakest = solver.weakest_split
    monkeypatch.setattr(solver, "weakest_split", lambda c: None if "S(0)" in c.equation else weakest(c))
    monkeypatch.setattr(solver, "decide", lambda c, **_: Result("", c.op, "unknown", "hard"))
    status, out = run(capsys, "discover", "relu", "--max-rank", "1", "--no-cache")
    assert status == 3
    assert "unknown [a]: S(0) -> S(0): hard" in out


def test_the_text_says_once_what_calls_share(capsys):
    status, out = run(capsys, "discover", "mean", "--max-rank", "2")
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert status == 0
    assert lines[1] == "every call R -> R; P(sum) -> P(sum); P(avg) -> P(avg)"
    assert "[a], None|[]|[0], False|True if even: S(0) -> P(avg)" in lines


@pytest.mark.parametrize(
    "words", [["no_such_op"], ["softmax", "--as", "dtensor"], ["relu", "--as", "verispmd", "--json"]]
)
def test_bad_usage(capsys, words):
    assert run(capsys, "discover", *words, "--max-rank", "1")[0] == 2


@pytest.mark.parametrize(
    ("op", "options", "row"),
    [
        ("aten.mm.default", [], '"S(1), S(0) -> P(sum)",'),
        ("aten.unsqueeze.default", [], '"S(0) -> S(1)",'),
        ("mean", [], '# if even: "S(0) -> P(avg)",'),
        ("mean", ["--split", "even"], '"S(0) -> P(avg)",'),
    ],
)
def test_the_printed_rule_is_proved(capsys, tmp_path, op, options, row):
    _, source = run(capsys, "discover", op, "--max-rank", "2", "--as", "verispmd", *options)
    assert row in map(str.strip, source.splitlines())
    (tmp_path / "found.py").write_text(source)
    assert run(capsys, "prove", str(tmp_path / "found.py"), "--max-rank", "2", "--max-mesh-axes", "1")[0] == 0


USE_THE_RULES = """
import torch.distributed as dist
from torch.distributed.device_mesh import init_device_mesh
from torch.testing._internal.distributed.fake_pg import FakeStore

dist.init_process_group("fake", rank=0, world_size=2, store=FakeStore())
mesh = init_device_mesh("cpu", (2,))
x = DTensor.from_local(torch.ones(2, 6), mesh, [Shard(0)])
assert x.sum([0]).placements == (Partial("sum"),)
assert x.sum([-1]).placements == (Shard(0),)
assert DTensor.from_local(torch.ones(2, 2, 2), mesh, [Shard(0)]).sum([1]).placements == (Replicate(),)
pieces = DTensor.from_local(torch.ones(4), mesh, [Partial("min")])
assert pieces.log().placements == (Partial("min"),)

from verispmd.cli import main

sys.exit(main(["audit", "dtensor", "--op", "aten.log.default", "--jobs", "1"]))
"""


def test_the_printed_dtensor_rule_runs_and_passes_an_audit(capsys, tmp_path):
    pytest.importorskip("torch")
    ops = ["aten.sum.dim_IntList", "aten.log.default"]
    _, source = run(capsys, "discover", *ops, "--max-rank", "2", "--as", "dtensor")
    (tmp_path / "found.py").write_text(f"import sys\n{source}{USE_THE_RULES}")
    done = subprocess.run([sys.executable, tmp_path / "found.py"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
