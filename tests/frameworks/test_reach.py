"""The audits find the faults of the ops that training runs on, and gloo confirms them."""

import os
import subprocess
import sys

import pytest
from torch.distributed.tensor._ops._mask_buffer import MaskBuffer

import verispmd
from verispmd.frameworks.dtensor import catalogue
from verispmd.frameworks.dtensor.handlers import masked_lookups, program_results
from verispmd.report.audit import closing_table


@pytest.mark.parametrize(
    ("op", "finding"),
    [
        ("convolution", "input 0 partial"),
        ("_foreach_norm", "wrong result: a partial input"),
        ("_foreach_add_.Tensor", "wrong result: a partial input"),
        ("_fft_r2c", "wrong result: a partial input"),
    ],
)
def test_a_fault_is_found_and_its_test_fails_on_gloo(op, finding, tmp_path):
    (found,) = (result for result in verispmd.audit("dtensor", op, jobs=1) if finding in result.id)
    (path,) = verispmd.write_tests([found], tmp_path)
    run = subprocess.run([sys.executable, path], capture_output=True, text=True, timeout=120)
    # The FFT's P(max) holds complex numbers, which gloo refuses to reduce.
    assert ("does not support complex" if "fft" in op else "are not close") in run.stderr


def test_the_flash_rule_splits_query_heads_from_their_key_heads():
    results = verispmd.audit("dtensor", "_scaled_dot_product_flash_attention", jobs=1)
    assert any(x.verdict == "refuted" and "must divide the query's" in x.message for x in results)


def test_a_wrong_shape_does_not_hide_a_wrong_value():
    results = [x for x in verispmd.audit("paddle", "logsumexp", jobs=1) if "infer_forward" in x.id]
    assert {"shape", "value"} <= {x.reason for x in results}


def test_an_out_overload_is_audited():
    assert [x.verdict for x in verispmd.audit("dtensor", "neg.out", jobs=1)] == ["proved"]


def test_a_fused_step_loses_its_write_to_a_state_that_is_resharded():
    results = verispmd.audit("dtensor", "_fused_adamw_.default", jobs=1)
    assert any(x.verdict == "refuted" and "resharded copy" in x.id for x in results)


def test_a_handler_that_returns_nothing_is_judged_by_what_it_writes():
    results = verispmd.audit("dtensor", "_amp_foreach_non_finite_check_and_unscale_", jobs=1)
    assert any(x.verdict == "refuted" and "input 2 partial" in x.id for x in results)


def test_a_reverse_rule_is_asked_about_an_output_dim_of_size_1():
    results = [x for x in verispmd.audit("paddle", "add", jobs=1) if ".add.infer_backward" in x.id]
    assert any(x.verdict == "refuted" and "a dim of size 1" in x.id for x in results)


def test_the_masked_embedding_is_a_program_that_fails_without_its_mask(monkeypatch):
    def verdicts():
        subject = catalogue.MASKED_EMBEDDING
        return {result.verdict for result in program_results(subject, masked_lookups())}

    assert verdicts() == {"proved"}
    monkeypatch.setattr(MaskBuffer, "apply_mask", lambda self, tensor: None)
    assert verdicts() == {"refuted"}


def test_a_handlers_proof_stands_in_every_report(verispmd_cli, tmp_path):
    run = verispmd_cli("audit", "dtensor", "--op", "is_same_size", "--html", "a.html", "--markdown", "a.md")
    assert (run.status, "proved  aten.is_same_size.default" in run.out) == (0, True)
    assert all("sampled" in (tmp_path / name).read_text() for name in ("a.html", "a.md"))


def test_a_handler_that_ends_its_process_is_counted_as_unknown():
    results = program_results(catalogue.MASKED_EMBEDDING, map(os._exit, [1]))
    assert "unknown 1" in " ".join(closing_table(results).split())
