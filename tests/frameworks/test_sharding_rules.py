"""Functions given to DTensor's `register_sharding`, as their authors write them."""

import re

import pytest

from tests.frameworks.processes import copy_cases, run

pytest.importorskip("torch")
VERDICTS = {"good": "proved", "bad": "refuted", "open": "unknown"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return copy_cases("dtensor", tmp_path_factory.mktemp("rules"))


@pytest.fixture(scope="module")
def results(folder):
    """Every rule of the folder, several for one op among them."""
    return run(folder, "prove", ".", "--json", "--jobs", "1").results


@pytest.fixture(scope="module")
def named(results):
    return {result["id"]: result for result in results}


# One worker takes them all, so that the folder is proved once.
@pytest.mark.xdist_group("sharding rules")
class TestTheFolder:
    def test_each_rule_gets_its_verdict(self, results):
        assert len(results) == 46
        wrong = [
            (r["id"], r["message"]) for r in results if r["verdict"] != VERDICTS[r["id"].partition("_")[0]]
        ]
        assert wrong == []

    def test_head_counts_that_differ_are_asked(self, named):
        q, k, _, _ = named["bad_gqa_kv_replicated"]["call"]["args"]
        assert len(k["shape"]) == 4
        assert q["shape"][1] > k["shape"][1] > 1

    def test_a_dim_that_is_a_size_is_only_sampled(self, named):
        assert "hidden_dim" in named["good_where_a_dim_is_a_size"]["bounds"]["sampled"]

    def test_what_dtensor_may_do_wrong_with_a_right_rule_draws_a_warning(self, named):
        assert "it reads negate, which" in named["good_reads_a_keyword"]["warnings"][0]
        assert "writes to total, and" in named["good_writes_to_its_second_argument"]["warnings"][0]

    def test_a_third_mesh_axis_is_tried(self, named):
        assert named["bad_norm_bwd_third_axis"]["call"]["mesh"] == [2, 2, 2]

    def test_calls_that_nobody_makes_are_left_out_and_named(self, named):
        assert named["good_rope"]["scope"] == "complete"
        unchecked = named["good_unchecked_rope"]
        assert unchecked["scope"] == "sampled"
        assert {"dtypes", "shapes"} <= set(unchecked["bounds"]["sampled"])
        assert "torch._check" in unchecked["warnings"][0]

    def test_a_reference_gives_semantics_and_the_verdict_says_that_it_is_trusted(self, named):
        assert "row_norm_reference, which is trusted" in named["good_cuda_only"]["message"]
        assert '@verispmd.torch_op("more.opaque")' in named["open_opaque"]["message"]

    def test_without_a_legal_call_it_says_what_was_tried_and_how_to_give_one(self, named):
        assert re.search(r'\d+ calls were tried.*--call "more.wide', named["open_without_a_call"]["message"])

    def test_a_flag_outside_the_key_of_dtensors_cache_draws_a_warning(self, named):
        assert any("causal" in warning and "cache" in warning for warning in named["good_gqa"]["warnings"])


def test_a_call_may_be_given(folder):
    words = ["prove", "more_rules.py::open_without_a_call", "--json", "--call"]
    (result,) = run(folder, *words, "more.wide([a,b,c,d,e,f])").results
    assert (result["verdict"], result["bounds"]["max_rank"]) == ("proved", 6)
    (result,) = run(folder, *words, "more.wide([a,b])").results
    assert result["verdict"] == "error"
    assert "rejects the call" in result["message"]


def test_no_name_of_a_function_or_file_bears_on_a_verdict(folder, tmp_path):
    (tmp_path / "llm_ops.py").write_text((folder / "llm_ops.py").read_text())
    (tmp_path / "good_backward.py").write_text(
        (folder / "bad_quant.py").read_text().replace("bad_quant", "good_out")
    )
    renamed, original = (
        run(tmp_path, "prove", "good_backward.py", "--json"),
        run(folder, "prove", "bad_quant.py", "--json"),
    )
    assert renamed.verdicts == original.verdicts == ["refuted", "refuted"]
    assert [r["call"] for r in renamed.results] == [r["call"] for r in original.results]


def test_an_audit_takes_bounds_and_its_tests_can_be_committed(tmp_path):
    folder = copy_cases("dtensor", tmp_path / "before")
    words = ["audit", "dtensor", "--rules", "bad_norm_third_axis.py", "--rules", "good_quant.py", "--json"]
    assert set(run(folder, *words, "--max-mesh-axes", "2").verdicts) == {"proved"}
    words = ["audit", "dtensor", "--rules", "bad_rope.py", "--rules", "good_quant.py", "--op", "llm.rope"]
    assert run(folder, *words, "--emit-tests", "tests").status == 1
    texts = [test.read_text() for test in (folder / "tests").glob("test_*.py")]
    assert texts
    assert not any(str(tmp_path) in text or "good_quant" in text for text in texts)
    moved = folder.rename(tmp_path / "after")
    assert f"{len(texts)} failed" in run(moved, "tests", module="pytest").out
    (moved / "bad_rope.py").write_text((moved / "good_rope.py").read_text().replace("good_rope", "bad_rope"))
    assert f"{len(texts)} passed" in run(moved, "tests", module="pytest").out


OPS = """
import torch
from torch import Tensor


@torch.library.custom_op("mlp::swiglu", mutates_args=())
def swiglu(x: Tensor) -> Tensor:
    gate, up = x.chunk(2, dim=-1)
    return torch.nn.functional.silu(gate) * up


@torch.library.custom_op("mlp::project", mutates_args=())
def project(x: Tensor, w: Tensor) -> Tensor:
    return x @ w.t()


swiglu.register_fake(lambda x: x.new_empty(*x.shape[:-1], x.shape[-1] // 2))
project.register_fake(lambda x, w: x.new_empty(*x.shape[:-1], w.shape[0]))
"""
SWIGLU = """def mlp_swiglu_strategies(x):
    strategies = [([Replicate()], [Replicate()])]
    for d in range(x.ndim - 1):
        strategies.append(([Shard(d)], [Shard(d)]))
    return strategies
"""


def test_discover_writes_a_rule_for_any_rank_that_is_proved(tmp_path):
    (tmp_path / "mlp.py").write_text(OPS)
    source = run(
        tmp_path, "discover", "mlp.swiglu", "mlp.project.default", "--ops", "mlp.py", "--as", "dtensor"
    ).out
    assert SWIGLU in source
    assert '([Partial("sum")], [Shard(x.ndim - 1), Shard(1)])' in source
    (tmp_path / "found.py").write_text(source)
    assert run(tmp_path, "prove", "found.py", "--json").verdicts == ["proved", "proved"]


def test_an_audit_of_a_shipped_rule_takes_a_call(tmp_path):
    call = "aten.bmm([b,m,k], [b,k,n])"
    (result,) = run(
        tmp_path, "audit", "dtensor", "--op", "mm", "--call", "mm([m,8], [8,n])", "--json"
    ).results
    assert (result["verdict"], result["bounds"]["only_calls"]) == (
        "proved",
        ["(float32[m, 8], float32[8, n])"],
    )
    assert all(
        re.fullmatch(r"\(float32\[\d+, 8\], float32\[8, \d+\]\)", text) for text in result["bounds"]["calls"]
    )
    stray = run(tmp_path, "audit", "dtensor", "--op", "mm", "--call", call)
    assert (stray.status, "no op that these rules are for" in stray.err) == (2, True)
