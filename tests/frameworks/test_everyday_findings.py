"""The short scripts with which the findings pages open. Each must fail, and pass when nothing is sharded."""

import re
import string
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# Gives `check(mesh)`, which the harness of a generated reproduction runs on two ranks.
CHECK = """
def check(_):
    preamble, *faults = {blocks!r}
    for fault in faults:
        names = {{}}
        exec(preamble, names)
        try:
            exec(fault, names)
        except AssertionError:
            names["partial"] = names["shard"] = lambda x, dim=0: names["whole"](x)
            exec(fault, names)
        else:
            raise SystemExit(f"this does not fail: {{fault}}")
"""


def check_of(page):
    blocks = re.findall(r"```py\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    assert len(blocks) > 10
    return CHECK.format(blocks=blocks)


def run(script, folder):
    (folder / "script.py").write_text(script)
    done = subprocess.run(
        [sys.executable, folder / "script.py"], cwd=ROOT, capture_output=True, text=True, timeout=300
    )
    if "SkipTest" in done.stderr:
        pytest.skip("there is no private network here")
    assert done.returncode == 0, done.stderr[-3000:]


def test_those_of_dtensor(tmp_path):
    source = f"MESH = (2,)\n{check_of('findings.md')}"
    harness = "import sys\nsys.path.insert(0, '')\nfrom tests.frameworks.gloo import failures\n"
    run(f"{harness}sys.exit(*failures([{source!r}]))", tmp_path)


def test_those_of_paddle(tmp_path):
    template = string.Template((ROOT / "verispmd/frameworks/paddle/reproduction.txt").read_text())
    source = template.safe_substitute(
        mesh=(2,), inputs="", parameters="", body="    pass", outputs=1, name="it"
    )
    run(source.replace("def run_rank(", f"{check_of('findings-paddle.md')}\ndef run_rank("), tmp_path)
