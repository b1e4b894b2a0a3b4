from pathlib import Path

import pytest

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
