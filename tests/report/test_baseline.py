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


def test_a_mended_finding_is_reported_and_one_that_was_not_checked_is_not(check):
    check(WRONG, OTHER, "--update-baseline")
    run = check("softmax: S(0) -> S(0)")
    assert run.status == 0
    assert "softmax S(1) -> S(1) (value)" in run.out.partition("Mended")[2]
    assert "exp P(sum)" not in run.out
    assert "Mended" not in check("softmax([2] S(0), 7) -> S(0)").out


def test_an_update_drops_what_is_mended_and_keeps_the_rest_with_its_notes(check):
    check(WRONG, OTHER, "--update-baseline")
    Path("known.json").write_text(Path("known.json").read_text().replace('"exp",', '"exp", "note": "soon",'))
    check("softmax: S(0) -> S(0)", "--update-baseline")
    assert [(entry["op"], entry["note"]) for entry in findings()] == [("exp", "soon")]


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
