import json
import os
from typing import NamedTuple

import pytest

for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ.setdefault(variable, "1")


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    """No test reads or fills the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("VERISPMD_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def results(self):
        return [json.loads(line, parse_constant=pytest.fail) for line in self.out.splitlines()]

    @property
    def verdicts(self):
        return [result["verdict"] for result in self.results]


@pytest.fixture
def verispmd_cli(capfd, monkeypatch, tmp_path):
    """Runs the command line in this process, in an empty folder."""
    from verispmd.cli import main

    monkeypatch.chdir(tmp_path)

    def run(*words):
        capfd.readouterr()
        status = main([str(word) for word in words])
        return Run(status, *capfd.readouterr())

    return run
