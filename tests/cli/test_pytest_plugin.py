import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.input.samples import softmax_claim, write_claims

RULES = """
import verispmd
from verispmd import Layout

@verispmd.rule("plugin_double")
def replicates(x):
    whole = Layout(dims_mapping=[-1] * len(x.shape))
    return [whole], [whole]

@verispmd.rule("exp")
def keeps_partial(x):
    layout = Layout(placements=x.placements)
    return [layout], [layout]
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("my_rules.py").write_text(RULES)
    Path("other_rules.py").write_text("raise SystemExit('these are the rules of something else')")
    Path("my_ops.py").write_text("import verispmd\nverispmd.op('plugin_double')(lambda x: x + x)\n")
    Path("pytest.ini").write_text(
        "[pytest]\nverispmd_ops = my_ops.py\nverispmd_max_rank = 1\nverispmd_max_mesh_axes = 1\n"
    )
    write_claims("my.claims.jsonl", softmax_claim(id="a"), softmax_claim("S(1)", id="a"), "{")
    write_claims("data.jsonl", "{")


def run_pytest(*words):
    """The outcome of each test, and the text of each failure."""
    command = [sys.executable, "-m", "pytest", "--junitxml=junit.xml", *words]
    subprocess.run(command, capture_output=True)
    cases = list(ElementTree.parse("junit.xml").iter("testcase"))
    outcomes = {
        case.get("name"): "".join(part.tag for part in case if part.tag != "properties") for case in cases
    }
    return outcomes, {case.get("name"): case.findtext("failure") for case in cases}


def test_rules_and_claims_are_tests_under_xdist(project):
    outcomes, texts = run_pytest("-n", "2")
    assert {name for name, outcome in outcomes.items() if not outcome} == {"a", "replicates"}
    assert {name for name, outcome in outcomes.items() if outcome} == {
        "a#2",
        "my.claims.jsonl:3",
        "keeps_partial",
    }
    assert "combined (* wrong)" in texts["keeps_partial"]


def test_keywords_select_and_the_baseline_excuses(project, verispmd_cli):
    verispmd_cli("check", "my.claims.jsonl", "--baseline", "known.json", "--update-baseline")
    outcomes, _ = run_pytest("-k", "softmax", "-o", "verispmd_baseline=known.json")
    assert outcomes == {"a": "", "a#2": "skipped"}


def test_other_runs_import_only_the_hooks(tmp_path):
    (tmp_path / "test_other.py").write_text(
        "import sys\n"
        "def test():\n"
        "    ours = {name for name in sys.modules if name.startswith('verispmd.')}\n"
        "    assert ours == {'verispmd.core', 'verispmd.core.version', 'verispmd.pytest_plugin'}\n"
    )
    command = [sys.executable, "-m", "pytest"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout
