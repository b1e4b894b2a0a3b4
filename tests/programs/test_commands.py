import subprocess
import sys
from pathlib import Path

import pytest

from verispmd.testing import assert_program_holds

CASES = Path(__file__).parents[1] / "cases/programs"
LAYER = """
import torch
import torch.distributed as dist
from verispmd import program

@program(torch.mm, "[m,k] S(1), [k,n] S(0) -> R")
def product(a, b):
    y = a @ b
    {}
    return y
"""
RIGHT, HANGS = "dist.all_reduce(y)", "dist.get_rank() or dist.all_reduce(y)"


def run_pytest(folder, *words):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *words]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=200)


@pytest.mark.parametrize("fault", ["pass", HANGS])
def test_an_emitted_test_fails_on_gloo_until_the_program_is_mended(verispmd_cli, tmp_path, fault):
    (tmp_path / "layer.py").write_text(LAYER.format(fault))
    assert verispmd_cli("prove", "layer.py", "--emit-tests", "out").status == 1
    assert "product is wrong" in run_pytest(tmp_path, "out").stdout
    (tmp_path / "layer.py").write_text(LAYER.format(RIGHT))
    assert_program_holds(tmp_path / "layer.py", "product", sizes={"m": 1, "k": 2, "n": 1, "p": 2})


def test_reports_baselines_and_the_pytest_plugin_take_a_program(verispmd_cli, tmp_path):
    (tmp_path / "layer_rules.py").write_text(LAYER.format("pass"))
    flags = "--html", "r.html", "--markdown", "r.md", "--baseline", "known.json"
    assert verispmd_cli("prove", "layer_rules.py", *flags, "--update-baseline").status == 0
    assert verispmd_cli("prove", "layer_rules.py", *flags).status == 0
    assert all("product" in (tmp_path / name).read_text() for name in ("r.html", "r.md"))
    assert "1 failed" in run_pytest(tmp_path, "layer_rules.py").stdout


@pytest.mark.parametrize(("body", "seen"), [(RIGHT, ("proved", "match")), ("pass", ("refuted", "mismatch"))])
def test_gpu_check_runs_a_program_with_real_collectives(verispmd_cli, tmp_path, body, seen):
    (tmp_path / "layer.py").write_text(LAYER.format(body))
    run = verispmd_cli("gpu-check", "layer.py", "--device", "cpu", "--json")
    assert (run.status, [(x["verdict"], x["observed"]) for x in run.results]) == (0, [seen])


def test_the_report_of_a_model_draws_its_tree_and_its_test_fails_on_gloo(verispmd_cli, tmp_path):
    name = "bad_shared_norm_has_a_partial_gradient"
    assert verispmd_cli("prove", f"{CASES / 'models.py'}::{name}", "--html", "r.html").status == 1
    assert '<b class="wrong">q_norm</b>' in (tmp_path / "r.html").read_text()
    with pytest.raises(AssertionError, match="q_norm"):
        assert_program_holds(CASES / "models.py", name)


def test_gloo_confirms_the_fault_of_megatron_s_label_smoothing():
    pytest.importorskip("megatron.core")
    assert_program_holds(CASES / "published.py", "good_cross_entropy")
    with pytest.raises(AssertionError, match="of the output"):
        assert_program_holds(CASES / "published.py", "bad_cross_entropy_with_label_smoothing")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("S(0) ->", "S(0 ->", "the line"),
        ('-> R")', '-> R", grads="S(1)")', "needs 2"),
        ('-> R")', '-> R, R")', "the line lists 2"),
        ("[k,n]", "[7,n,2]", "rejects its arguments"),
    ],
)
def test_a_bad_declaration_is_an_error_that_names_the_cause(verispmd_cli, tmp_path, old, new, said):
    (tmp_path / "layer.py").write_text(LAYER.format(RIGHT).replace(old, new))
    (result,) = verispmd_cli("prove", "layer.py", "--json").results
    assert result["verdict"] == "error"
    assert said in result["message"]
