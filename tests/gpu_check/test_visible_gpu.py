"""What a visible GPU changes in a process, shown with a device that is written in Python."""

import subprocess
import sys

from tests.gpu_check.helpers import fields, gpu_check, tensor, write_lines

WITH_A_DEVICE = """
import torch
import verispmd
from verispmd.run.pool import can_fork

torch.utils.backend_registration._setup_privateuseone_for_python_backend()
assert can_fork()
torch.ones(1, requires_grad=True).sum().backward()
assert not can_fork()

@verispmd.torch_op
def square(x: torch.Tensor):
    return x * x

@verispmd.rule("square_grad", calls=["[n], [n]"])
def replicating(x, out_grad):
    layout = verispmd.Layout(dims_mapping=x.dims_mapping)
    return [layout, layout], [layout]

claims = ["square_grad: S(0), S(0) -> S(0)", "square_grad: P(sum), P(sum) -> P(sum)"]
results = [*verispmd.check(*claims, jobs=2), *verispmd.prove(replicating, bounds=verispmd.Bounds(1, 1))]
print(*(result.verdict for result in results))
"""


def test_gradient_ops_are_decided_after_autograd_has_started_its_threads(tmp_path):
    (script := tmp_path / "script.py").write_text(WITH_A_DEVICE)
    run = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=300)
    assert run.stdout.split() == ["proved", "refuted", "proved"], run.stderr


def test_an_ops_file_can_ask_for_cuda_without_the_driver(verispmd_cli, monkeypatch, tmp_path):
    monkeypatch.delenv("PYTORCH_NVML_BASED_CUDA_CHECK", raising=False)
    (tmp_path / "asking.py").write_text(
        "import os, verispmd\nassert os.environ['PYTORCH_NVML_BASED_CUDA_CHECK'] == '1'\n"
        "@verispmd.op('asked')\ndef asked(x: verispmd.Tensor):\n    return x\n"
    )
    assert verispmd_cli("check", "--ops", "asking.py", "asked: R -> R").status == 0


def test_a_run_in_which_everything_was_skipped_is_no_pass(capfd, tmp_path):
    huge = fields("exp", [8192], [tensor([2], "R")], "R")
    status, lines, err = gpu_check(capfd, write_lines(tmp_path / "claims.jsonl", [huge]))
    assert (status, lines[0]["observed"], "everything was skipped" in err) == (3, "skipped", True)
