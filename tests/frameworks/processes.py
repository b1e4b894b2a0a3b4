"""Runs commands in processes of their own, since a rule that is registered with DTensor stays so."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.conftest import Run

CASES = Path(__file__).parent.parent / "cases"


def run(folder, *words, module="verispmd", **variables):
    command = [sys.executable, "-m", module, *map(str, words)]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    done = subprocess.run(
        command,
        cwd=folder,
        env=environment | variables,
        capture_output=True,
        text=True,
        timeout=400,
        check=False,
    )
    return Run(done.returncode, done.stdout, done.stderr)


def copy_cases(kind, folder):
    shutil.copytree(CASES / kind, folder, dirs_exist_ok=True)
    return folder


def by_id(done):
    assert done.results, done.err
    return {result["id"]: result for result in done.results}
