from tests.programs.campaign import campaign, outcome, statement
from verispmd.programs import lanes


def test_no_run_breaks_the_proof_of_a_random_program():
    counts = campaign(16, 0)
    assert counts["broken"] == 0
    assert counts["proved"] >= 8 and counts["refuted"] >= 1


def test_it_notices_a_collective_with_the_wrong_meaning(monkeypatch):
    right = lanes.combined
    monkeypatch.setattr(
        lanes,
        "combined",
        lambda x, ops, *rest: right(x, {a: op.replace("avg", "sum") for a, op in ops.items()}, *rest),
    )
    assert any(outcome(seed) == "broken" for seed in range(300) if "avg" in statement(seed).claim.op)
