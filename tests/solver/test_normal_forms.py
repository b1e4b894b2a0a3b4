"""Each law that the normal forms apply, with a claim that needs it and a wrong one beside it."""

import re
from pathlib import Path

import pytest

import verispmd
from verispmd.core import terms as t
from verispmd.kernel.laws import laws
from verispmd.kernel.ranges import Ranges
from verispmd.kernel.steps import Effort, Steps
from verispmd.semantics.functions import exp, log

ROOT = Path(verispmd.__file__).parent
i, device, n, m, p = t.var("@0", "Int", 0), t.var("%0", "Int", 0), *map(t.size_symbol, "nmp")
ONE = t.const(1.0)


def x(*index):
    return t.read("x0", index, "Real")


def over(kind, size, entry, of_devices=False):
    index = t.fresh_index()
    return t.fold(kind, index, size, entry(index), 0 if of_devices else None)


def call(function, operand):
    return t.node("call", (operand,), function, "Real")


def by_shards(kind, stride):
    return over(kind, p, lambda d: over(kind, n, lambda k: x(t.add(t.mul(d, stride), k))), of_devices=True)


def softmax(shift):
    total = over("sum", n, lambda k: call(exp, t.sub(x(k), shift(k))))
    return t.div(call(exp, t.sub(x(i), shift(i))), total)


def picked(place):
    return over("sum", n, lambda k: t.ite(t.eq(k, place), x(k), t.ZERO))


def flattened(columns):
    return over("sum", t.mul(n, m), lambda k: x(t.floordiv(k, columns), t.mod(k, columns)))


SQUARES, SUM = over("sum", n, lambda k: t.mul(x(k), x(k))), over("sum", n, x)
# A term, one that equals it, and one that does not.
LAWS = {
    "range": (x(i), x(t.mod(i, n)), x(t.mod(i, m))),
    "partition of a sum": (over("sum", t.mul(p, n), x), by_shards("sum", n), by_shards("sum", m)),
    "partition of a max": (over("max", t.mul(p, n), x), by_shards("max", n), by_shards("max", t.ZERO)),
    "flattening": (over("sum", n, lambda a: over("sum", m, lambda b: x(a, b))), flattened(m), flattened(n)),
    "one point": (x(i), picked(i), picked(t.add(i, t.ONE))),
    "exp": (softmax(lambda _: t.ZERO), softmax(lambda _: over("max", n, x)), softmax(x)),
    "log": (x(i), call(log, call(exp, x(i))), call(exp, call(log, x(i)))),
    "sign": (ONE, t.div(t.add(SQUARES, ONE), t.add(SQUARES, ONE)), t.div(SQUARES, SQUARES)),
    "product of exp": (call(exp, SUM), over("prod", n, lambda k: call(exp, x(k))), over("prod", n, x)),
}


@pytest.mark.parametrize("law", LAWS)
def test_a_law_shows_what_is_equal_and_nothing_else(law):
    term, equal, other = LAWS[law]
    steps = Steps(Ranges({device: p, i: n}, {}), lambda *_: False)
    assert steps.agree(equal, term, steps.ranges, Effort(100, 3, 10_000))
    assert not steps.agree(other, term, steps.ranges, Effort(100, 3, 10_000))


def test_each_law_that_the_kernel_cites_is_proved():
    citing = (path for path in (ROOT / "kernel").glob("*.py") if path.stem not in ("laws", "facts"))
    source = "".join(path.read_text() for path in citing)
    cited = set(re.findall(r'"((?:sum|prod|chunks?|index|\{kind\})-[a-z-]+)"', source))
    kinds = ("sum", "prod", "max", "min", "any", "all")
    names = {name.format(kind=kind) for name in cited for kind in (kinds[4:] if "bounds" in name else kinds)}
    assert len(cited) > 10
    assert names <= {law.name for law in laws()}


def test_the_manual_lists_all_that_a_proof_trusts():
    table = (
        (ROOT.parent / "docs/proofs.md").read_text().partition("## What is trusted")[2].partition("\n#")[0]
    )
    listed = re.findall(r"`([\w/]+(?:\.py|/))`", table)
    assert all((ROOT / place).exists() for place in listed)
    for folder in (
        "kernel",
        "solver/prover",
        "programs",
        "semantics",
        "symbolic",
        "calls",
        "verify",
        "core/terms",
    ):
        for path in (ROOT / folder).rglob("[a-z]*.py"):
            assert path.relative_to(ROOT).as_posix().startswith(tuple(listed)), path
