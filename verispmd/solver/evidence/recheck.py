"""Replays stored proofs in a fresh Z3, and in cvc5 as a second opinion."""

from __future__ import annotations

import importlib.util
from collections import Counter
from collections.abc import Iterable

from verispmd.core.result import Obligation, Result, Verdict
from verispmd.solver.prover import engine

CVC5_MILLISECONDS = 2000


def has_cvc5() -> bool:
    return importlib.util.find_spec("cvc5") is not None


def _ask_cvc5(query: str) -> str:
    import cvc5

    terms = cvc5.TermManager()
    solver = cvc5.Solver(terms)
    solver.setOption("tlimit-per", str(CVC5_MILLISECONDS))
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, f"(set-logic ALL)\n{query}\n", "proof")
    try:
        while not (command := parser.nextCommand()).isNull():
            command.invoke(solver, parser.getSymbolManager())
        answer = solver.checkSat()
    except RuntimeError:
        return "unknown"
    return "unsat" if answer.isUnsat() else "sat" if answer.isSat() else "unknown"


def _ask_z3(session: engine.Session, query: str) -> str:
    """What a live context proved may need a context of its own, since Z3's search depends on its past."""
    answer = session.ask(query, engine.THOROUGH)[0]
    return engine.Session().ask(query, 50 * engine.THOROUGH)[0] if answer == "unknown" else answer


def replay(queries: Iterable[Obligation], second_opinion: bool) -> Result:
    """`proved` if Z3 finds every query unsatisfiable and cvc5 finds none satisfiable."""
    counts: Counter[str] = Counter()

    def result(verdict: Verdict, message: str) -> Result:
        details = {"queries": counts["queries"]}
        if second_opinion:
            details |= {"cvc5_agrees": counts["unsat"], "cvc5_gave_up": counts["unknown"]}
        return Result("", "", verdict, message, details=details)

    session, undecided = engine.Session(), None
    try:
        for query, title in {x.smtlib: x.title for x in queries if x.smtlib}.items():
            counts["queries"] += 1
            first = _ask_z3(session, query)
            second = _ask_cvc5(query) if second_opinion else "unknown"
            counts[second] += 1
            if "sat" in (first, second):
                who = "Z3" if first == "sat" else "cvc5"
                return result(
                    "refuted", f"{who} satisfies query {counts['queries']} ({title}), so it proves nothing"
                )
            if first != "unsat":
                undecided = undecided or f"Z3 gave up on query {counts['queries']} ({title})"
    except engine.Unreadable as error:
        return result("error", f"Z3 cannot read query {counts['queries']}: {error}")
    if undecided:
        return result("unknown", undecided)
    opinion = f"; cvc5 agrees on {counts['unsat']}" if second_opinion else ""
    timeouts = f" and gave up on {counts['unknown']}" if second_opinion and counts["unknown"] else ""
    return result("proved", f"Z3 replayed {counts['queries']} queries{opinion}{timeouts}")
