from pathlib import Path

import pytest

import verispmd

torch = pytest.importorskip("torch")

BIAS = torch.nn.Parameter(torch.zeros(4))
BLOCKS = Path(__file__).parents[2] / "benchmarks/blocks.py"
WEIGHTS = "[8,6*d,2*d] R, [8,2*d,2*d] R, [8,f,2*d] R, [8,2*d,f] R"


@pytest.mark.parametrize(("dim", "verdict"), [(0, "proved"), (1, "refuted")])
def test_a_stack_of_blocks_is_decided_step_by_step(verispmd_cli, dim, verdict):
    claim = f"blocks8([b,s,2*d] S({dim}), {WEIGHTS}) -> S({dim})"
    (result,) = verispmd_cli(
        "check", "--ops", BLOCKS, "--json", "--explain", claim, "--proofs", "out"
    ).results
    assert result["verdict"] == verdict
    if verdict == "proved":
        assert {step["layout"] for step in result["derivation"]} == {"R", "S(0)"}
        assert verispmd_cli("recheck", "out", "--ops", BLOCKS, "--json").verdicts == ["proved"]


def layers(x):
    for _ in range(55):
        x = x + 0.5 * x.tanh()
    return x


def averages(x, running):
    running.data = 0.9 * running.data + 0.1 * x.mean(0)
    return layers(x)


def communicates(x, w):
    y = layers(x) @ w
    if torch.distributed.is_initialized():
        torch.distributed.all_reduce(y)
    return y


def asks(x):
    return layers(x) if x.is_contiguous() else x - x.mean(0)


def forks(x):
    for _ in range(55):
        x = x * 0.5 + x * 0.25
    return x + BIAS


def shifts(x):
    return layers(x)[:, :-1]


@pytest.mark.parametrize(
    ("function", "line", "expected"),
    [
        (averages, "([8,4] S(0), [4] R) -> S(0) on 2", "refuted"),
        (communicates, "([2,4] S(1), [4,2] S(0)) -> R on 2", "refuted"),
        (asks, "([b,s] S(0)) -> S(0)", "sampled"),
        (forks, "([4,4] P(sum)) -> P(sum) on 2", "unknown"),
        (shifts, "([b,s] S(1)) -> S(1) if even", "refuted"),
    ],
)
def test_length_hides_no_fault(function, line, expected):
    verispmd.torch_op(function)
    (result,) = verispmd.check(function.__name__ + line, jobs=1)
    assert (result.scope or result.verdict) == expected
