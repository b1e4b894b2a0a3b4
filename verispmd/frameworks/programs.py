"""Programs and plans, which are found and reported as rules are."""

from __future__ import annotations

from dataclasses import replace

from verispmd.core.errors import InputError, Unsupported
from verispmd.core.result import ProgramCall, Result
from verispmd.frameworks.python import PythonRules
from verispmd.programs.decision import Decision
from verispmd.programs.observation import sizes_in
from verispmd.programs.statement import ProgramStatement, Statement
from verispmd.rules.rule import Rule
from verispmd.run.pool import WorkerFailure, in_child, progress
from verispmd.symbolic.paths import Unfollowable
from verispmd.verify.adapter import Subject
from verispmd.verify.asking import silenced

_SECONDS_PER_STAGE = 600


def statement_of(rule: Rule) -> Statement:
    """Raises `InputError`."""
    if not rule.declaration.is_plan:
        return ProgramStatement(rule.declaration, rule.name)
    from verispmd.programs.plans import PlanStatement

    return PlanStatement(rule.declaration, rule.name)


class Programs(PythonRules):
    name = "programs"

    def add(self, rule: Rule, source: str | None = None) -> Subject:
        subject = Subject(f"{rule.name} #{len(self._rules)}", rule.op, rule.name, location=rule.location)
        self._rules[subject] = rule, source
        return subject

    def own_results(self, subject: Subject) -> list[Result]:
        rule, files = self.rule(subject), self.sources_of(subject)

        def decided() -> Result:
            progress("tracing", _SECONDS_PER_STAGE)
            try:
                with silenced():
                    decision = Decision(statement_of(rule))
                    result = decision.result()
            except InputError as error:
                return Result("", "", "error", f"{rule.location}: {error}")
            except (Unsupported, Unfollowable) as error:
                return Result("", "", "unknown", str(error))
            origin = ProgramCall(rule.name, files[0] if files else "")
            if (run := decision.failing) is not None:
                sizes = sizes_in(run.statement.claim, run.claim)
                origin = origin._replace(sizes=tuple(sizes.items()), divisor=run.statement.divisor)
            return replace(result, origin=origin)

        result = in_child(decided)
        if isinstance(result, WorkerFailure):
            result = Result("", "", "unknown", f"the process that was deciding it {result.message}")
        return [replace(result, id=rule.name, op=rule.op, location=rule.location)]
