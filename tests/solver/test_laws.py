import re
from pathlib import Path

import pytest

from verispmd import solver
from verispmd.core import terms as t
from verispmd.solver.evidence.induction import Law, N, obligations
from verispmd.solver.evidence.laws import f, g, laws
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
