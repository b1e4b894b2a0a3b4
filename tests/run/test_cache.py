import hashlib
import os
import pickle
import zlib
from dataclasses import replace

import pytest

from tests.input.samples import softmax_claim
from verispmd import solver
from verispmd.formats.claim_json import claim_from_json
from verispmd.run import atomic, cache, fingerprint, storage
from verispmd.run.code_fingerprint import describe
from verispmd.run.pool import map_ordered
from verispmd.semantics import dsl


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("VERISPMD_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def entries(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


@pytest.mark.parametrize("placement", ["S(0)", "S(1)"])
def test_a_second_answer_is_the_first_under_its_own_name(monkeypatch, placement):
    claim = claim_from_json(softmax_claim(placement, id="first", expect="valid"))
    first = cache.decide(claim)
    monkeypatch.setattr(solver, "decide", None)
    assert cache.decide(claim) == first
    renamed = cache.decide(replace(claim, id="second", expect=None))
    assert (renamed.id, renamed.claim.id, renamed.expect) == ("second", "second", None)
    assert "first" not in str(renamed.to_json())


def test_another_installation_shares_nothing(monkeypatch):
    assert cache.remember("key", lambda: 1) == cache.remember("key", lambda: 2) == 1
    monkeypatch.setattr(fingerprint, "installation", lambda: "other")
    assert cache.remember("key", lambda: 3) == 3


def test_the_installation_covers_our_source_and_the_libraries(monkeypatch, tmp_path):
    source, library = tmp_path / "source/ops/a.py", tmp_path / "site/somelib/version.py"
    for path in (source, library, library.with_name("__init__.py")):
        atomic.write_text(path, "1")
    monkeypatch.syspath_prepend(tmp_path / "site")
    monkeypatch.setattr(fingerprint, "_PACKAGE", tmp_path / "source")
    monkeypatch.setattr(fingerprint, "_LIBRARIES", {"somelib": "somelib"})
    seen = {fingerprint.installation.__wrapped__(), fingerprint.installation.__wrapped__()}
    for path in (source, library):
        path.write_text("2")
        seen.add(fingerprint.installation.__wrapped__())
    assert len(seen) == 3


def test_turned_off_it_neither_reads_nor_writes(folder):
    cache.remember("old", lambda: 1)
    with cache.using(False):
        assert list(map_ordered(lambda key: cache.remember(key, lambda: 2), ["old", "new"])) == [2, 2]
    assert len(entries(folder)) == 1


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-3], lambda b: b[:40] + b"x" + b[41:]])
def test_a_damaged_entry_is_rebuilt(folder, damage):
    cache.remember("key", lambda: "old")
    (entry,) = entries(folder)
    entry.write_bytes(damage(entry.read_bytes()))
    assert cache.remember("key", lambda: "new") == cache.remember("key", lambda: "newer") == "new"


def test_an_entry_does_not_answer_for_another_key(folder):
    storage.save("a", 1)
    storage.save("b", 2)
    os.replace(storage._place("a")[0], storage._place("b")[0])
    assert storage.load("b") is storage.ABSENT


def test_an_entry_cannot_run_code(tmp_path):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    path, digest = storage._place("key")
    packed = zlib.compress(pickle.dumps(Trap()))
    atomic.write_bytes(path, hashlib.sha256(digest + packed).digest() + packed)
    assert storage.load("key") is storage.ABSENT
    assert not (tmp_path / "ran").exists()


def test_a_folder_that_cannot_be_written_does_no_harm(folder):
    folder.write_text("a file")
    assert cache.remember("key", lambda: 1) == 1


def test_processes_can_share_a_folder(folder):
    def work(_):
        return [cache.remember(number, lambda number=number: [number] * 500)[-1] for number in range(100)]

    assert list(map_ordered(work, range(4), jobs=4)) == [list(range(100))] * 4
    assert len(entries(folder)) == 100


def test_a_full_bucket_loses_its_oldest_entries(tmp_path):
    bucket = tmp_path / "bucket"
    bucket.mkdir()
    for age in range(402):
        (bucket / str(age)).touch()
        os.utime(bucket / str(age), (1000 - age, 1000 - age))
    storage._evict(bucket)
    assert sorted(int(path.name) for path in bucket.iterdir()) == list(range(201))


OP = """
import verispmd
from verispmd import dsl

SHIFT = {shift}

def helper(x):
    return x + SHIFT

@verispmd.op("cached_shift")
def cached_shift(x):
    return helper(dsl.where(x > 0, x, x))
"""


def test_editing_what_a_users_op_calls_changes_the_verdict(verispmd_cli, tmp_path, folder):
    for shift, verdict, stored in [(0, "proved", 1), (1, "refuted", 2), (0, "proved", 2)]:
        (tmp_path / "shift_op.py").write_text(OP.format(shift=shift))
        run = verispmd_cli("check", "--json", "--ops", "shift_op.py", "cached_shift: P(sum) -> P(sum)")
        assert (run.verdicts, len(entries(folder))) == ([verdict], stored)


@pytest.mark.parametrize(
    "body",
    [
        "open('f').read()",
        "os.environ['A']",
        "__import__('os')",
        "thing.size",
        "dsl.exp.__globals__",
        "missing",
    ],
)
def test_a_function_with_hidden_state_has_no_fingerprint(body):
    scope = {"os": os, "dsl": dsl, "thing": object()}
    assert describe(eval("lambda x: [dsl.exp(y) for y in x]", scope)) is not None
    assert describe(eval(f"lambda x: [{body} for y in x]", scope)) is None


def test_closures_and_defaults_are_part_of_a_fingerprint():
    def make(closed, default):
        return lambda x, y=default: x * closed + y

    assert len({describe(make(*pair)) for pair in [(1, 1), (1, 1), (2, 1), (1, 2), (1.0, 1)]}) == 4


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "folder/file"
    atomic.write_text(path, "old")

    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(type(path), "replace", interrupted)
    with pytest.raises(KeyboardInterrupt):
        atomic.write_text(path, "new")
    assert [(p.name, p.read_text()) for p in path.parent.iterdir()] == [("file", "old")]
