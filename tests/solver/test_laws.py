import re
from pathlib import Path

import pytest

from verispmd import solver
from verispmd.core import terms as t
from verispmd.kernel.facts import Law, N
from verispmd.kernel.laws import f, g, instance, laws
from verispmd.solver.evidence.induction import obligations
from verispmd.solver.prover import engine

LAWS = laws()


def answers(law):
    return {engine.Session().ask(query.smtlib, 10 * engine.THOROUGH)[0] for query in obligations(law)}


@pytest.mark.parametrize("law", LAWS, ids=lambda law: law.name)
def test_z3_proves_the_law(law):
    assert answers(law) == {"unsat"}


@pytest.mark.parametrize("law", LAWS, ids=lambda law: law.name)
def test_the_proof_does_not_rest_on_a_contradiction(law):
    for query in obligations(law):
        premises = query.smtlib.rpartition("\n")[0]
        assert engine.check(premises, engine.QUICK) != "unsat"


def test_a_law_uses_only_earlier_ones():
    known = set()
    for law in LAWS:
        assert {name for fact in law.uses for name in fact.laws} <= known
        known.add(law.name)


def test_every_law_that_the_prover_cites_is_proved():
    source = "".join(path.read_text() for path in Path(solver.__file__).parent.rglob("*.py"))
    cited = set(re.findall(r'"((?:sum|prod|chunks?|floor)-[a-z-]+)"', source))
    assert len(cited) > 10
    assert cited <= {law.name for law in LAWS}


def test_induction_does_not_prove_a_false_law():
    def total(entry):
        index = t.fresh_index()
        return t.fold("sum", index, N, entry(index))

    false = Law("false", "", t.eq(total(lambda i: t.mul(f(i), g(i))), t.mul(total(f), total(g))))
    assert "sat" in answers(false)


def fold_of(kind, name, size):
    index = t.fresh_index()
    return t.fold(kind, index, size, t.read(name, [index], "Real"))


def test_an_instance_is_the_statement_with_the_entries_filled_in():
    size, k = t.size_symbol("a"), t.var("k", "Int", 0)
    best = fold_of("max", "x0", size)
    fact = instance("max-bounds", best, at=k)
    assert fact.term is t.implies(t.lt(k, size), t.le(t.read("x0", [k], "Real"), best))


def test_sums_of_other_lengths_are_not_equated():
    short, long = (fold_of("sum", "x0", t.const(size)) for size in (2, 3))
    assert instance("sum-congruence", short, long, at=t.var("k")).term is t.TRUE


def test_a_law_with_assumptions_is_not_applied_without_them():
    with pytest.raises(ValueError, match="assumptions"):
        instance("sum-partition", fold_of("sum", "x0", t.size_symbol("a")))
