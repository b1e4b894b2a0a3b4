import re
from dataclasses import replace

import pytest

from tests.solver.helpers import decide
from verispmd.core.errors import InputError
from verispmd.solver.evidence import recheck as replaying
from verispmd.solver.evidence import store
from verispmd.stored_proofs import recheck, write_proofs

PRODUCT = "aten.mm([a,k] S(1), [k,b] S(0)) -> P(sum)"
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
    write_proofs(tmp_path, [replace(decide(PRODUCT), id="../mm")])
    (result,) = recheck(tmp_path, cvc5=True, jobs=1)
    assert (result.verdict, result.scope) == ("proved", "complete")
    assert result.details["cvc5_agrees"] == result.details["queries"] > 0
    assert "[mm.smt2](mm.smt2)" in (tmp_path / "INDEX.md").read_text()


def test_format_1_still_opens(tmp_path):
    result = replayed(tmp_path, FORMAT_1)
    assert (result.verdict, result.scope) == ("proved", "sampled")
    assert "holds no claim" in result.message


def stored(folder):
    write_proofs(folder, [replace(decide(PRODUCT), id="example")])
    return folder / "example.smt2"


@pytest.mark.parametrize(
    "forge",
    [
        lambda text: text.replace("P(sum)", "R"),
        lambda text: text.replace('"a"', '"m"'),
        lambda text: re.sub(r"\(assert .*", "(assert false)", text),
        lambda text: re.sub(r": \d+ queries", ": 0 queries", re.sub(r"(?s)\(push 1\).*\(pop 1\)", "", text)),
    ],
    ids=["a false claim", "another claim", "other queries", "no steps"],
)
def test_a_changed_proof_is_rejected(tmp_path, forge):
    assert replayed(tmp_path, forge(stored(tmp_path).read_text())).verdict == "refuted"


def test_a_false_claim_is_rejected_under_a_right_seal(tmp_path):
    proof = store.read_proof(stored(tmp_path))
    forged = proof._replace(claims=[proof.claims[0] | {"outputs": [{"placements": ["R"]}]}])
    result = replayed(tmp_path, store.render("example", forged))
    assert result.verdict == "refuted"
    assert "its claim" in result.message


def test_line_endings_do_not_break_the_seal(tmp_path):
    path = stored(tmp_path)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert [result.verdict for result in recheck(tmp_path, jobs=1)] == ["proved"]


def test_a_proof_is_rejected_once_its_op_is_defined_otherwise(verispmd_cli, tmp_path):
    source = "from verispmd import Tensor, op\n@op('scaled')\ndef scaled(x: Tensor):\n    return {} * x\n"
    (tmp_path / "mine.py").write_text(source.format(2))
    verispmd_cli("check", "--ops", "mine.py", "scaled: P(sum) -> P(sum)", "--proofs", "out")
    assert verispmd_cli("recheck", "out", "--ops", "mine.py", "--json").verdicts == ["proved"]
    (tmp_path / "mine.py").write_text(source.format(30))
    assert verispmd_cli("recheck", "out", "--ops", "mine.py", "--json").verdicts == ["refuted"]


def test_the_proof_of_what_is_now_refuted_is_removed(tmp_path):
    path = stored(tmp_path)
    write_proofs(tmp_path, [replace(decide(PRODUCT.replace("P(sum)", "R")), id="example")])
    assert not path.exists()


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
        write_proofs(tmp_path, [replace(decide(PRODUCT), id="mine")])


def test_a_folder_without_proofs_is_bad_usage(verispmd_cli, tmp_path):
    assert verispmd_cli("recheck", tmp_path).status == 2
