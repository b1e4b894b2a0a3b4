import itertools
import json
from dataclasses import replace

from tests.input.samples import softmax_claim
from verispmd.core.result import Counterexample, Result
from verispmd.formats.claim_json import claim_from_json
from verispmd.report.counterexample_text import counterexample_lines
from verispmd.report.derivation import with_derivation
from verispmd.report.json_lines import json_line
from verispmd.report.spans import plain
from verispmd.report.text import result_lines

CLAIM = claim_from_json(softmax_claim("S(1)"))
EXAMPLE = Counterexample(
    CLAIM,
    shards=[[[[1], [0]], [[0], [0]]]],
    local_outputs=[[[[1.0], [1.0]]], [[[1.0], [1.0]]]],
    expected=[[[0.731058, 0.268941], [1.0, 1.0]]],
    output=0,
    combined=[[1.0, 1.0], [1.0, 1.0]],
    wrong=[(0, 0), (0, 1)],
)


def test_a_refutation_can_be_checked_by_eye():
    result = Result("mine", "softmax", "refuted", "the cause", CLAIM, "value", "even", counterexample=EXAMPLE)
    assert plain(result_lines(result)).splitlines() == [
        "refuted mine",
        "  the cause",
        "  claim     softmax([2,2] S(1), -1) -> S(1) on mesh [2]",
        "  holds if  even: the shards are of equal size",
        "",
        "  device   x       output",
        "  0        [[1]    [[1]",
        "            [0]]    [1]]",
        "  1        [[0]    [[1]",
        "            [0]]    [1]]",
        "",
        "  combined (* wrong)   expected",
        "  [[1* 1*]             [[0.7311 0.2689]",
        "   [1  1 ]]             [     1      1]]",
    ]


def test_a_wrong_entry_never_reads_like_the_right_one():
    close = replace(EXAMPLE, expected=[[[1.0000001, 1.0], [1.0, 1.0]]], wrong=[(0, 0)])
    assert "1.0000001" in plain(counterexample_lines(close))


def test_a_large_case_is_cut_down_to_the_device_and_entry_at_fault():
    def cube(odd=0):
        entries = [[[0] * 20 for _ in range(20)] for _ in range(5)]
        entries[3][11][13] = odd
        return entries

    claim = replace(CLAIM, mesh=(4, 4))
    large = Counterexample(claim, [[cube()] * 16], [], [cube(88)], 0, cube(77), [(3, 11, 13)], (2, 1))
    text = plain(counterexample_lines(large))
    assert all(part in text for part in ("77*", "88", "\n2,1 ", "12 more devices"))
    assert len(text.splitlines()) < 50


def test_a_users_text_cannot_steer_the_terminal():
    text = plain(result_lines(Result("a\x1b[2J\nb", "", "error", "c\rd")))
    assert text == "error   a\\x1b[2J\\nb\n  c\\rd"


def test_json_is_strict():
    assert json.loads(json_line({"a": [float("inf"), float("nan"), 1.5]})) == {"a": ["inf", "nan", 1.5]}


def test_a_proof_states_the_shapes_that_were_chosen_for_it(verispmd_cli):
    run = verispmd_cli("check", "matmul: S(1), S(0) -> P(sum)")
    assert "matmul([a,b] S(1), [b,c] S(0)) -> P(sum) on mesh [p]" in run.out
    assert run.out.endswith("1 proved, 0 refuted, 0 unknown\n")


def test_quiet_shows_only_what_fails(verispmd_cli):
    out = verispmd_cli("check", "--quiet", "neg: R -> R", "softmax: S(1) -> S(1)").out
    assert "neg" not in out
    assert "refuted softmax" in out


def test_explain_points_to_where_the_layout_is_lost(verispmd_cli):
    lines = verispmd_cli("check", "--explain", "exp: P(sum) -> P(sum)").out.splitlines()
    steps = list(itertools.dropwhile(lambda line: line.strip() != "derivation", lines))
    assert ["exp(" in step for step in steps if "the layout is lost here" in step] == [True]


def test_a_call_that_got_no_answer_has_no_derivation():
    raised = Result("rule", "softmax", "refuted", "it raised", replace(CLAIM, outputs=()), "raises")
    assert with_derivation(raised) == raised
    assert with_derivation(replace(raised, claim=CLAIM)).details["derivation"]
