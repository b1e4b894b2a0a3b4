import io
import json
import random
import tracemalloc

import pytest

from tests.input.samples import CLAIM_FILES, softmax_claim
from verispmd.core.result import Result
from verispmd.formats.claim_files import Entry, read_claims
from verispmd.formats.claim_json import claim_from_json
from verispmd.formats.records import MAX_RECORD_LENGTH
from verispmd.run.inputs import read_inputs

CLAIMS = [softmax_claim(id="é1"), softmax_claim("S(1)", id="two"), softmax_claim("R", id="three")]
LINES = [json.dumps(claim, ensure_ascii=False) for claim in CLAIMS]
JSONL = "\n".join(LINES) + "\n"


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def reader(content):
        (tmp_path / "c.jsonl").write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_inputs(["c.jsonl"]))

    return reader


SPELLINGS = {
    "plain": JSONL,
    "no final newline": JSONL.rstrip(),
    "crlf": JSONL.replace("\n", "\r\n"),
    "cr": JSONL.replace("\n", "\r"),
    "blank lines and comments": "\n# mine\n" + JSONL.replace("\n", "\n \t\n// more\n"),
    "pasted from Markdown": f"```json\n{JSONL}```\n",
    "commas": JSONL.replace("\n", ",\n"),
    "list on one line": json.dumps(CLAIMS),
    "indented list": json.dumps(CLAIMS, indent=2),
    "indented objects": "\n".join(json.dumps(claim, indent=2) for claim in CLAIMS),
    "files joined with their marks": "".join(f"\ufeff{line}\n" for line in LINES),
    **{name: JSONL.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")},
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_way_to_save_a_file_gives_the_same_claims(read, name):
    assert [entry.claim.to_json() for entry in read(SPELLINGS[name])] == CLAIMS


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (LINES[1][:40], "invalid JSON"),
        ('{"op": "softmax", "args": [', "ends before its closing brace"),
        ("{'op': 'softmax'}", "line 2, column 2"),
        ('{"op": "a", "op": "b"}', "'op' is given twice"),
        (LINES[1].replace("outputs", "ouputs"), "did you mean 'outputs'"),
        (LINES[1].replace("S(1)", "Shrd(1)"), "did you mean 'Shard'"),
        (json.dumps(softmax_claim(mesh=["__import__('os')"])), "is no size"),
        (json.dumps(softmax_claim(mesh=[2] * 9)), "the limit is 8"),
        ('{"args": ' + "[" * 100_000, "nests too deeply"),
        ('{"mesh": [' + "9" * 5000 + "]}", "too many digits"),
        ('{"why": "' + "x" * 2 * MAX_RECORD_LENGTH + '"}', "which is the limit"),
        ("hello", "neither JSON nor a claim"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_line_names_its_place_and_spares_its_neighbours(read, bad, cause):
    first, error, last = read(f"{LINES[0]}\n{bad}\n{LINES[2]}\n")
    assert (first.claim.id, last.claim.id, last.location.line) == ("é1", "three", 3)
    assert error.verdict == "error"
    assert error.message.startswith("c.jsonl:2: ")
    assert cause in error.message


def test_a_broken_claim_in_an_indented_list_is_one_error(read):
    first, error, last = read(json.dumps(CLAIMS, indent=2).replace('"S(1)"', "S(1)"))
    assert (first.claim.id, error.verdict, last.claim.id) == ("é1", "error", "three")


def test_a_list_that_is_cut_short_is_an_error(read):
    *claims, error = read(json.dumps(CLAIMS)[:-1])
    assert len(claims) == 3
    assert "never closed" in error.message


def test_a_claim_without_an_id_is_named_by_its_place(read):
    entries = read("\n" + json.dumps([softmax_claim(), softmax_claim()]))
    assert [entry.claim.id for entry in entries] == ["c.jsonl:2", "c.jsonl:2#2"]


def test_a_file_can_mix_json_and_one_line_claims(read):
    entries = read(f"{LINES[0]}\nsoftmax([2,2] S(0), -1) -> S(0) on 2\n")
    assert entries[0].claim == entries[1].claim


def test_results_are_read_as_their_claims(read):
    line = {"id": "x", "op": "softmax", "verdict": "proved", "message": "", "claim": softmax_claim()}
    (entry,) = read(json.dumps(line))
    assert (entry.claim.id, entry.claim, entry.exported) == ("x", claim_from_json(softmax_claim()), line)


def test_stdin_is_read_and_left_open(monkeypatch):
    stdin = io.TextIOWrapper(io.BufferedReader(io.BytesIO(JSONL.encode("utf-16"))))
    monkeypatch.setattr("sys.stdin", stdin)
    assert [str(entry.location) for entry in read_claims("-")] == ["<stdin>:1", "<stdin>:2", "<stdin>:3"]
    assert not stdin.closed


def test_a_list_on_one_long_line_is_streamed(tmp_path):
    path = tmp_path / "long.json"
    path.write_text(json.dumps([softmax_claim(why="x" * 20_000)] * 400))
    tracemalloc.start()
    count = sum(isinstance(entry, Entry) for entry in read_claims(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 400
    assert peak < path.stat().st_size / 4


JUNK = [None, True, -1, 0, 2**70, 1.5, float("nan"), "", "a*", "S(", "²", "\0", "--1", [], [[]], {}, {"-": 1}]


def mutated(value, rng):
    if not isinstance(value, dict | list) or not value or rng.random() < 0.15:
        return rng.choice(JUNK)
    copy = value.copy()
    key = rng.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if rng.random() < 0.15:
        del copy[key]
    else:
        copy[key] = mutated(copy[key], rng)
    return copy


def test_fuzzed_claims_are_read_or_refused(read):
    rng = random.Random(0)
    originals = [json.loads(line) for path in CLAIM_FILES for line in path.read_text().splitlines()]
    claims = [c for c in (mutated(rng.choice(originals), rng) for _ in range(3000)) if isinstance(c, dict)]
    entries = read("\n".join(map(json.dumps, claims)))
    assert len(entries) == len(claims)
    assert {type(entry) for entry in entries} == {Entry, Result}


def test_fuzzed_bytes_do_not_cost_the_next_line(read):
    rng = random.Random(0)
    for _ in range(300):
        damaged = bytearray(LINES[1].encode())
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(1, len(damaged))
            damaged[at : at + rng.randint(0, 9)] = rng.choice([b"", b"{", b"[", b'"', b"\xff", b"\\", b"\0"])
        entries = read(b"%s\n%s\n%s\n" % (LINES[0].encode(), damaged, LINES[2].encode()))
        assert (entries[0].claim.id, entries[-1].claim.id) == ("é1", "three"), damaged
