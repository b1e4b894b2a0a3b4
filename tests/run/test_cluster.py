import os
import signal
import threading

import pytest

from tests.input.samples import softmax_claim, write_claims
from verispmd.core.errors import InputError
from verispmd.run.pool import map_ordered

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def local_cluster():
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        memory_limit=None,
    ) as started:
        yield started


def test_a_cluster_gives_the_same_lines_as_one_process(local_cluster, verispmd_cli, tmp_path):
    (tmp_path / "far_op.py").write_text("import verispmd\nverispmd.op('far_double')(lambda x: x + x)\n")
    claims = [softmax_claim("S(0)"), "{", softmax_claim("S(1)"), "far_double: P(sum) -> P(sum)"] * 3
    words = ["check", write_claims("c.jsonl", *claims), "--json", "--no-cache", "--ops", "far_op.py"]
    there = verispmd_cli(*words, "--scheduler", local_cluster.scheduler_address)
    assert there.verdicts == ["proved", "error", "refuted", "proved"] * 3
    assert there.out == verispmd_cli(*words, "--jobs", 1).out


FAR_RULES = """
import verispmd
from far_helper import unsummed

verispmd.op("far_square")(lambda x: x * x)

@verispmd.rule("far_square")
def right(x):
    return [unsummed(x)], [unsummed(x)]

@verispmd.rule("far_square")
def wrong(x):
    return [x.layout], [x.layout]
"""


def test_a_cluster_proves_a_users_rules_with_their_ops_and_helpers(local_cluster, verispmd_cli, tmp_path):
    helper = "import verispmd\ndef unsummed(x):\n    return verispmd.Layout(dims_mapping=x.dims_mapping)\n"
    (tmp_path / "far_helper.py").write_text(helper)
    (tmp_path / "far_rules.py").write_text(FAR_RULES)
    words = ["prove", "far_rules.py", "--json", "--max-rank", 1]
    there = verispmd_cli(*words, "--scheduler", local_cluster.scheduler_address)
    assert there.verdicts == ["proved", "refuted"]


def test_a_worker_that_is_killed_midway_loses_nothing(local_cluster, tmp_path):
    def work(number):
        if number == 9:
            os._exit(1)
        if number == 20 and not (tmp_path / "killed").exists():
            (tmp_path / "killed").touch()
            os.kill(os.getppid(), signal.SIGKILL)  # the Dask worker that this test started
        return number

    outcomes = list(map_ordered(work, range(60), scheduler=local_cluster.scheduler_address))
    assert (tmp_path / "killed").exists()
    assert outcomes.pop(9).kind == "crashed"
    assert outcomes == [number for number in range(60) if number != 9]


def test_an_unusable_address_is_bad_usage_and_leaves_no_thread():
    before = {thread for thread in threading.enumerate() if thread.name == "IO loop"}
    with pytest.raises(InputError, match="cannot reach a Dask scheduler"):
        next(map_ordered(abs, [1], scheduler="nonsense://127.0.0.1:0"))
    assert {thread for thread in threading.enumerate() if thread.name == "IO loop"} <= before


def test_a_run_ends_when_the_last_worker_is_gone(monkeypatch):
    monkeypatch.setattr("verispmd.run.cluster._REPLACEMENT_SECONDS", 1)
    options = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "scheduler_kwargs": {"dashboard": False},
    }
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, **options) as cluster:
        outcomes = map_ordered(abs, range(10**6), scheduler=cluster.scheduler_address)
        assert next(outcomes) == 0
        cluster.scale(0)
        with pytest.raises(InputError, match="no worker"):
            list(outcomes)
