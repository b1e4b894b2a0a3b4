import pytest

from tests.solver.helpers import decide
from verispmd.core.errors import InputError
from verispmd.run.proofs import recheck, write_proofs
from verispmd.solver.evidence import recheck as replaying

# As release 0.1.0 stored it. Later releases must still replay it.
FORMAT_1 = """\
; verispmd proof, format 1
; example: 1 queries, each unsat
(set-logic ALL)

; a size is positive
(push 1)
(declare-fun $a () Int)
(assert (<= 1 $a)) ; given
(assert (not (<= 0 $a))) ; suppose that the claim fails
(check-sat)
(pop 1)
"""


def replayed(folder, text, **options):
    (folder / "example.smt2").write_text(text)
    (result,) = recheck(folder, jobs=1, **options)
    return result


def test_a_stored_proof_replays_in_both_solvers(tmp_path):
    proof = decide("aten.mm([a,k] S(1), [k,b] S(0)) -> P(sum)").proof
    write_proofs(tmp_path, {"../mm": proof.obligations})
    (result,) = recheck(tmp_path, cvc5=True, jobs=1)
    assert (result.verdict, result.details["cvc5_agrees"]) == ("proved", len(proof.obligations))
    assert "[mm.smt2](mm.smt2)" in (tmp_path / "INDEX.md").read_text()


def test_format_1_still_opens(tmp_path):
    assert replayed(tmp_path, FORMAT_1).verdict == "proved"


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ("(assert (<= 1 $a)) ; given\n", "", "refuted"),
        ("(check-sat)\n(pop 1)\n", "", "error"),
        ("1 queries", "2 queries", "error"),
        ("format 1", "format 2", "error"),
        ("(<= 1 $a)", "(<= 1 $b)", "error"),
        ("(assert (<= 1 $a))", "(assert true)(reset)", "error"),
        ("(assert (<= 1 $a))", '(set-option :regular-output-channel "out")', "error"),
    ],
)
def test_a_damaged_proof_does_not_pass(tmp_path, old, new, verdict):
    assert replayed(tmp_path, FORMAT_1.replace(old, new)).verdict == verdict


@pytest.mark.parametrize(
    ("opinion", "verdict", "said"), [("unknown", "proved", "gave up on 1"), ("sat", "refuted", "cvc5")]
)
def test_only_a_disagreement_of_cvc5_fails(tmp_path, monkeypatch, opinion, verdict, said):
    monkeypatch.setattr(replaying, "_ask_cvc5", lambda query: opinion)
    result = replayed(tmp_path, FORMAT_1, cvc5=True)
    assert result.verdict == verdict
    assert said in result.message


def test_other_files_are_never_overwritten(tmp_path):
    (tmp_path / "mine.smt2").write_text("(check-sat)")
    with pytest.raises(InputError, match="not overwritten"):
        write_proofs(tmp_path, {"mine": []})


def test_a_folder_without_proofs_is_bad_usage(verispmd_cli, tmp_path):
    assert verispmd_cli("recheck", tmp_path).status == 2
