import random
import re
from pathlib import Path

import pytest

from tests.input.samples import CLAIM_FILES
from verispmd.core.errors import InputError, Unsupported
from verispmd.formats.claim_files import read_claims
from verispmd.formats.claim_text import claim_line
from verispmd.formats.one_line.claims import claim_from_line
from verispmd.run.inputs import read_inputs
from verispmd.semantics.call import bind_claim
from verispmd.semantics.registry import definition_of

MM = "aten.mm.default([a,b] S(1), [b,c] S(0)) -> P(sum) on mesh [p]"
SOFTMAX = "softmax([a,b] S(0), -1) -> S(0) on mesh [p]"
MM_2D = "aten.mm.default([a,b] (S(0),R), [b,c] (R,S(1))) -> (S(0),S(1)) on mesh [p,q]"
CAT = "aten.cat.default([[a,b] S(0), [a,c] S(0)], 1) -> S(0) on mesh [p]"
MEANINGS = {
    "aten.mm.default: S(1), S(0) -> P(sum)": MM,
    "mm s(1),s(0)→p": MM,
    "torch.ops.aten.mm.default(Shard(dim=1), Shard(dim=0)) -> Partial(sum)": MM,
    "torch.mm: (S(1), S(0)) -> P(sum)": MM,
    "mm[a,b][b,c] S(1), S(0) -> P(sum)": MM,
    "mm [a,b] [b,c]: S(1), S(0) -> P(sum)": MM,
    "mm([a, b], [b, c]): S(1), S(0) -> P(sum)": MM,
    "mm: [a,b] S(1), S(0) -> P(sum)": MM,
    "mm: (S(0),R), (R,S(1)) -> (S(0),S(1))": MM_2D,
    "mm: S(0)R, RS(1) -> S(0)S(1) on pxq": MM_2D,
    "mm: [Shard(0), Replicate()], [R, S(1)] -> [S(0), S(1)]": MM_2D,
    "softmax([a,b] S(0), -1) -> S(0)": SOFTMAX,
    "softmax(dim=-1): S(0) -> S(0)": SOFTMAX,
    "softmax(-1): S(0) -> S(0)": SOFTMAX,
    "softmax[a,b]: S(0), -1 -> S(0)": SOFTMAX,
    "softmax: S(0), axis=-1 -> S(0)": SOFTMAX,
    "cat: S(0), S(0), dim=1 -> S(0)": CAT,
    "cat([S(0), S(0)], 1) -> S(0)": CAT,
    "softmax[r,s,p]: S(2) -> S(2) on 4 if even": "softmax([r,s,p] S(2)) -> S(2) on mesh [4] if even",
    "aten._softmax: S(2), 0 -> S(2)": "aten._softmax.default([a,b,c] S(2), 0, False) -> S(2) on mesh [p]",
    "aten.sum: S(0), dim=[0] -> P(sum)": "aten.sum.dim_IntList([a,b] S(0), [0]) -> P(sum) on mesh [p]",
    "add: P(sum), 1.5 -> P(sum)": "add([a,b] P(sum), 1.5) -> P(sum) on mesh [p]",
    "add: S(0), [n] R -> S(0)": "add([n] S(0), [n] R) -> S(0) on mesh [p]",
    "index_select: R, S(0), axis=0 -> S(0)": "index_select([a,b] R, int64[c] S(0), 0) -> S(0) on mesh [p]",
    "bmm: S(0), S(0) -> S(0)": "aten.bmm.default([a,b,c] S(0), [a,c,d] S(0)) -> S(0) on mesh [p]",
    "conv2d: S(0), R -> S(0)": "aten.conv2d.default([a,b,c,d] S(0), [e,b,f,g] R) -> S(0) on mesh [p]",
    "aten.max.dim: S(0), 1 -> (S(0), S(0))": "aten.max.dim([a,b] S(0), 1) -> S(0), S(0) on mesh [p]",
    "aten.view: S(0), [a*b] -> S(0)": "aten.view.default([a,b] S(0), [a*b]) -> S(0) on mesh [p]",
    "aten.bitwise_not: S(0) -> S(0)": "aten.bitwise_not.default(int64[a,b] S(0)) -> S(0) on mesh [p]",
    "matmul: [-1,1], [1,-1] -> [-1,-1] partial sum on 1": (
        "matmul([a,b] [-1,1], [b,c] [1,-1]) -> [-1,-1] partial sum on 1 on mesh [p,q]"
    ),
}


@pytest.mark.parametrize("line", MEANINGS)
def test_a_line_means_what_it_looks_like(line):
    assert claim_line(claim_from_line(line)) == MEANINGS[line]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("S(1), S(0) -> P(sum)", "names no op"),
        ("mm: S(1), S(0)", "no '->'"),
        ("mm: Shrd(1), S(0) -> P(sum)", "did you mean 'Shard'"),
        ("mm: S(1), S(0) -> P(summ)", "did you mean 'sum'"),
        ("mm: S(1), S(0 -> P(sum)", "expected ')' at column 15"),
        ("mm: S(1) -> P(sum)", "needs the argument 'mat2'"),
        ("mm: R, R, R -> R", "has no place for 'R'"),
        ("mm([4,4], [4,4]) -> R", "has no layout"),
        ("mm: R, (R,R) -> R", "one placement per mesh axis"),
        ("mm: R, R -> R on 2x2", "the mesh has 2 axes"),
        ("mm: R, R -> R if evn", "did you mean 'even'"),
        ("aten._softmax: S(0) -> S(0)", "add dim=..."),
        ("softmax(axs=1): R -> R", "did you mean 'axis'"),
        ("softmax(axis=1): R, axis=0 -> R", "twice"),
        ("mm: " + "[" * 50 + " -> R", "nest at most"),
        ("mm: " + "R, " * 2000 + " -> R", "at most 4000 characters"),
    ],
    ids=lambda text: text[:40],
)
def test_a_bad_line_is_told_why(line, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        claim_from_line(line)


def test_flags_complete_a_line_and_the_line_outranks_them():
    lines = ["S(1), S(0) -> P(sum)", "neg: [n] R -> R on 3 if any"]
    assert [claim_line(entry.claim) for entry in read_inputs(lines, op="mm", mesh="4", split="even")] == [
        "aten.mm.default([a,b] S(1), [b,c] S(0)) -> P(sum) on mesh [4] if even",
        "neg([n] R) -> R on mesh [3]",
    ]


def test_the_op_may_be_a_word_of_its_own():
    assert [claim_line(entry.claim) for entry in read_inputs(["mm", "S(1), S(0) -> P(sum)"])] == [MM]


def test_outputs_may_be_left_out_where_they_are_to_be_found():
    (entry,) = read_inputs(["mm: S(1), S(0)"], outputs=False)
    assert claim_line(entry.claim) == MM.replace(" -> P(sum)", "")


def test_a_printed_claim_reads_back_as_itself():
    claims = [entry.claim for path in CLAIM_FILES for entry in read_claims(path)]
    bound = [bind_claim(claim).claim for claim in claims if definition_of(claim.op)]
    assert len(bound) > 1000
    for claim in bound:
        again = bind_claim(claim_from_line(claim_line(claim)))
        assert again.arguments == bind_claim(claim).arguments, claim_line(claim)
        assert (again.claim.mesh, again.claim.outputs) == (claim.mesh, claim.outputs)
        assert (again.claim.split, again.claim.localize) == (claim.split, claim.localize)


def test_fuzzed_lines_are_read_or_refused():
    rng = random.Random(0)
    junk = [
        *"[](),:=-*'\"\0²R",
        "->",
        "None",
        "S(9)",
        "on",
        "if",
        "in",
        "partial sum on 0",
        "1e999",
        "x=",
        "",
    ]
    outcomes = set()
    for _ in range(3000):
        op, rest = re.fullmatch(r"([\w.]+)(.*)", rng.choice(list(MEANINGS))).groups()
        parts = re.findall(r"\w+|->|.", rest)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(parts) + 1)
            parts[at : at + rng.randint(0, 2)] = [rng.choice(junk + parts)]
        try:
            claim_from_line(re.sub(r"^(?=[\w.:])", " ", "".join(parts)).join([op, ""]))
            outcomes.add("read")
        except (InputError, Unsupported):
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


def test_the_lines_in_the_manual_pass(verispmd_cli):
    page = (Path(__file__).parents[2] / "docs/claims.md").read_text()
    lines = re.findall(r"`([^`]+ -> [^`]+)`", page.partition("| To give |")[2].partition("\n\n")[0])
    assert len(lines) > 10
    run = verispmd_cli("check", "--jobs", 1, "--quiet", *lines)
    assert run.status == 0, run.out
