"""Questions to Z3 about formulas without folds: is it valid, can it hold, and with what smallest values?"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache

from verispmd.core import terms as t
from verispmd.core.result import Obligation
from verispmd.core.terms import Number, Term
from verispmd.kernel.facts import Fact
from verispmd.kernel.lowering import lower
from verispmd.solver.prover import engine
from verispmd.solver.prover.knowledge import Breadth, Knowledge
from verispmd.solver.prover.smtlib import Writer

_NICE_SCALARS = (0.5, 2.0, -1.0, 1.0, 0.0, 0.25, -0.5, -2.0)


def ask(knowledge: Knowledge, title: str, effort: int) -> tuple[engine.Answer, Obligation]:
    facts = list(knowledge.facts.values())
    writer = Writer(facts)
    query = writer.query()
    laws = tuple(sorted({law for fact in facts for law in fact.laws}))
    return engine.check(query, effort, writer.is_linear), Obligation(title, query, laws)


def discharge(knowledge: Knowledge, title: str, effort: int) -> Obligation | None:
    """The query, if Z3 finds that its assertions cannot all hold."""
    answer, obligation = ask(knowledge, title, effort)
    return obligation if answer == "unsat" else None


def knowing(conditions: Iterable[Term], breadth: Breadth = "chunks") -> Knowledge:
    knowledge = Knowledge(breadth=breadth)
    for condition in conditions:
        knowledge.add(Fact(lower(condition)))
    return knowledge


def valid(goal: Term, given: Sequence[Term] = (), title: str = "") -> Obligation | None:
    return discharge(knowing([*given, t.not_(goal)]), title, 50 * engine.THOROUGH)


def feasible(conditions: Sequence[Term]) -> bool:
    """False only if the conditions cannot hold together."""
    return _feasible(tuple(conditions))


@lru_cache(maxsize=16384)
def _feasible(conditions: tuple[Term, ...]) -> bool:
    return discharge(knowing(conditions, "linear"), "", engine.QUICK) is None


def model(
    knowledge: Knowledge, wanted: Sequence[Term], effort: int, session: engine.Session | None = None
) -> tuple[engine.Answer, list[Number] | None]:
    """Which model Z3 finds depends on what its context was asked before, so it gets a new one by default."""
    writer = Writer(list(knowledge.facts.values()))
    texts = [writer.text(term) for term in wanted]
    answer, values = (session or engine.Session()).ask(writer.query(), effort, texts)
    if values is None:
        return answer, [] if answer == "sat" and not wanted else None
    return answer, [int(x) if term.sort == "Int" else x for term, x in zip(wanted, values, strict=True)]


def smallest_values(conditions: Sequence[Term], symbols: Sequence[Term]) -> dict[Term, Number] | None:
    """Values that meet the conditions: integers with the least total magnitude, and plain scalars."""
    mentioned = [t.node("eq", (symbol, symbol), None, "Bool") for symbol in symbols]
    known, session = [*conditions, *mentioned], engine.Session()

    def solve(*more: Term) -> list[Number] | None:
        return model(knowing([*known, *more]), symbols, engine.PATIENT, session)[1]

    values = solve()
    if values is None:
        return None
    integers = [(k, symbol) for k, symbol in enumerate(symbols) if symbol.sort == "Int"]
    magnitude = t.total(t.maximum(symbol, t.neg(symbol)) for _, symbol in integers)
    low = sum(max(symbol.low or 0, 0) for _, symbol in integers)
    while low < (high := sum(abs(int(values[k])) for k, _ in integers)):
        limit = min((low + high) // 2, 2 * low)
        smaller = solve(t.le(magnitude, t.const(limit)))
        values, low = (values, limit + 1) if smaller is None else (smaller, low)
    known += [t.eq(symbol, t.const(values[k])) for k, symbol in integers]
    for symbol in symbols:
        for choice in (t.eq(symbol, t.const(x)) for x in _NICE_SCALARS if symbol.sort == "Real"):
            if (nicer := solve(choice)) is not None:
                known.append(choice)
                values = nicer
                break
    return dict(zip(symbols, values, strict=True))
