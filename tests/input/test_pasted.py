"""What people paste from a log, a review or a framework's printout."""

from pathlib import Path

import pytest

from verispmd.core.errors import InputError
from verispmd.formats.claim_text import claim_line
from verispmd.formats.one_line.claims import claim_from_line

MM = "mm: S(1), S(0) -> P(sum)"
SIZED = "mm: [4,8] S(1), [8,2] S(0) -> P(sum)"
TYPED = {
    "mm: S1, S0 -> P": MM,
    f"`{MM}`": MM,
    f"“{MM}”": MM,
    f"- {MM}": MM,
    f"• `{MM}`": MM,
    f"2. {MM}": MM,
    f"{MM}  # contracts -> partial": MM,
    "mm: S(1), S(0) ⇒ P(sum)": MM,
    "m\u200bm:\u00a0S(1),\u200b S(0) -> P(sum)\ufeff": MM,
    "mm: S(1), S(0) -> Partial(“sum”)": MM,
    "mm: [S0, R], [R, S1] -> [S0, R]": "mm: S(0)R, RS(1) -> S(0)R",
    "mm(Spec(f32[4, 8](S(1))), Spec(f32[8, 2](S(0)))) -> Spec(f32[4, 2](P(sum)))": SIZED,
    "mm(Spec(S(1) on (4, 8)), Spec(S(0) on (8, 2))) -> Spec(P on (4, 2))": SIZED,
    "exp: Spec(bf16[4, 8](S(0)R)) -> Spec(bf16[4, 8](S(0)R))": "exp: bfloat16[4,8] S(0)R -> S(0)R",
    "add: i64[n] S0, i64[n] S0 -> S0": "add: int64[n] S(0), int64[n] S(0) -> S(0)",
    "exp: Shard(dim=0, split_factor=2) -> Shard(dim=0, split_factor=2)": "exp: SS(0,2) -> SS(0,2)",
    "matmul: [-1,0], [0,-1] -> [-1,-1] partial[0]": "matmul: [-1,0], [0,-1] -> [-1,-1] partial sum on 0",
    "exp: RRS(0) -> RRS(0) on dp,cp,tp": "exp: RRS(0) -> RRS(0) on [dp,cp,tp]",
    "exp: RS(0) -> RS(0) on dp=2, tp=4, if even": "exp: RS(0) -> RS(0) on 2x4 if even",
    "add: [-1,768] S(0), [-1,768] S(0) -> S(0)": "add: [dynamic0,768] S(0), [dynamic0,768] S(0) -> S(0)",
}


@pytest.mark.parametrize("pasted", TYPED)
def test_a_pasted_line_means_what_the_typed_one_does(pasted):
    assert claim_line(claim_from_line(pasted)) == claim_line(claim_from_line(TYPED[pasted]))


def test_s0_in_a_shape_is_a_symbol():
    assert "[S0,S1] S(0)" in claim_line(claim_from_line("exp: [S0,S1] S0 -> S0"))


@pytest.mark.parametrize("clauses", ["on 3 on 2", "if even if any", "on 2 mesh=3"])
def test_a_repeated_clause_is_refused(clauses):
    with pytest.raises(InputError, match="twice"):
        claim_from_line(f"{MM} {clauses}")


def test_a_dynamic_dim_in_json_is_refused_with_its_cause(verispmd_cli):
    claim = '{"op": "exp", "mesh": [2], "args": [{"shape": [-1], "placements": ["R"]}], "outputs": []}'
    run = verispmd_cli("check", claim)
    assert (run.status, "dynamic dim" in run.out) == (2, True)


def test_a_line_that_starts_with_a_bracket_costs_only_itself(verispmd_cli):
    Path("log.txt").write_text(f"[rank0]: step 12\n{MM}\n[\nexp: P(sum) -> P(sum)\n")
    run = verispmd_cli("check", "log.txt", "--json", "--jobs", 1)
    assert run.verdicts == ["error", "proved", "refuted", "error"]


def test_a_size_of_twenty_factors_is_decided(verispmd_cli):
    size = "*".join("abcdefghijklmnopqrst")
    claims = [f"exp: [{size}] {layout} -> {layout} on 2" for layout in ("S(0)", "P(sum)")]
    assert verispmd_cli("check", *claims, "--json", "--jobs", 1).verdicts == ["proved", "refuted"]
