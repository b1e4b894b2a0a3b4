"""The audits find the faults of the ops that training runs on, and gloo confirms them."""

import subprocess
import sys

import pytest

import verispmd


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
    assert "are not close" in run.stderr


def test_the_flash_rule_splits_query_heads_from_their_key_heads():
    results = verispmd.audit("dtensor", "_scaled_dot_product_flash_attention", jobs=1)
    assert any(x.verdict == "refuted" and "must divide the query's" in x.message for x in results)


def test_a_wrong_shape_does_not_hide_a_wrong_value():
    results = [x for x in verispmd.audit("paddle", "logsumexp", jobs=1) if "infer_forward" in x.id]
    assert {"shape", "value"} <= {x.reason for x in results}
