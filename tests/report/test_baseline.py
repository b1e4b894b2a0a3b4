import json
from pathlib import Path

import pytest

WRONG, OTHER = "softmax: S(1) -> S(1)", "exp: P(sum) -> P(sum)"


@pytest.fixture
def check(verispmd_cli):
    return lambda *words: verispmd_cli("check", "--jobs", 1, "--baseline", "known.json", *words)


def findings():
    return json.loads(Path("known.json").read_text())["findings"]


def test_only_new_findings_fail(check):
    assert check(WRONG, "--update-baseline").status == 0
    assert findings() == [{"op": "softmax", "layouts": "S(1) -> S(1)", "cause": "value"}]
    assert check("softmax([6,8] S(1)) -> S(1) on 2").status == 0
    run = check(WRONG, "softmax: P(sum) -> P(sum)", "--json")
    assert (run.status, [result.get("known") for result in run.results]) == (1, [True, None])


def test_a_finding_is_mended_only_when_its_own_case_passes(check):
    check("softmax(dim=1): S(1) -> S(1)", OTHER, "--update-baseline")
    assert "Mended" not in check("softmax: S(0) -> S(0)").out
    run = check("softmax(dim=0): S(1) -> S(1)")
    assert run.status == 0
    assert "softmax S(1) -> S(1) (value)" in run.out.partition("Mended")[2]
    assert "exp P(sum)" not in run.out


def test_an_update_drops_what_is_mended_and_keeps_the_rest_with_its_notes(check):
    Path("a.txt").write_text(f"{WRONG}\n{OTHER}\n")
    check("a.txt", "--update-baseline")
    Path("known.json").write_text(Path("known.json").read_text().replace('"exp",', '"exp", "note": "soon",'))
    Path("a.txt").write_text(f"softmax: S(0) -> S(0)\n{OTHER}\n")
    check("a.txt", "--update-baseline")
    assert [(entry["op"], entry["note"]) for entry in findings()] == [("exp", "soon")]


def test_a_run_over_some_of_the_files_keeps_the_findings_of_the_others(check):
    Path("a.txt").write_text("softmax(dim=1): S(1) -> S(1)")
    Path("b.txt").write_text("softmax(dim=0): S(1) -> S(1)")
    check("a.txt", "b.txt", "--update-baseline")
    before = findings()
    assert check("b.txt", "--update-baseline").status == 0
    assert findings() == before != []


def test_a_run_with_an_error_drops_nothing(check):
    Path("a.txt").write_text(WRONG)
    check("a.txt", "--update-baseline")
    before = findings()
    Path("a.txt").write_text("softmax: S(0) -> S(0)\nsoftmax: S(1 -> S(1)")
    assert check("a.txt", "--update-baseline").status == 2
    assert findings() == before != []


def test_an_error_is_never_known(check):
    assert check("softmax([2] S(0), 7) -> S(0)", "--update-baseline").status == 2
    assert findings() == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "--update-baseline creates it"),
        ("{\n<<<<<<<", "known.json:2: invalid JSON"),
        ("[]", "not a baseline"),
        ('{"version": 2, "findings": []}', "version 2"),
        ('{"version": 1, "findings": [{"op": 3}]}', "finding 1"),
    ],
)
def test_a_bad_baseline_is_bad_usage(check, content, cause):
    if content:
        Path("known.json").write_text(content)
    run = check(WRONG)
    assert run.status == 2
    assert cause in run.err


RULE = """
import verispmd

@verispmd.rule("exp")
def {name}(x):
    layout = verispmd.Layout({layout})
    return [layout], [layout]
"""


def test_a_known_fault_excuses_only_its_own_rule(verispmd_cli):
    def prove(name, layout, *more):
        Path("gated_rules.py").write_text(RULE.format(name=name, layout=layout))
        bounds = ["--max-rank", 1, "--max-mesh-axes", 1, "--jobs", 1]
        return verispmd_cli("prove", "gated_rules.py", *bounds, "--baseline", "known.json", *more)

    keeps_partial = "placements=x.placements"
    assert prove("old", keeps_partial, "--update-baseline").status == prove("old", keeps_partial).status == 0
    assert prove("new", keeps_partial).status == 1
    assert "Mended" in prove("old", "dims_mapping=x.dims_mapping").out


def test_neither_narrower_bounds_nor_another_fault_mend_a_rule(verispmd_cli):
    def update(layout, rank):
        Path("gated_rules.py").write_text(RULE.format(name="exp", layout=layout))
        flags = ["--max-rank", rank, "--max-mesh-axes", 1, "--jobs", 1, "--baseline", "known.json"]
        assert verispmd_cli("prove", "gated_rules.py", *flags, "--update-baseline").status == 0
        return len(findings())

    wrong_at_rank_2 = "placements=x.placements if len(x.shape) == 2 else ['R']"
    assert update(wrong_at_rank_2, 2) == 1
    assert update(wrong_at_rank_2, 1) == 1
    assert update("placements=['S(7)']", 2) == 2
    assert update("placements=['R']", 2) == 0
