"""With any one collective of a right plan dropped or changed, gloo disagrees and nothing is proved."""

import itertools
from pathlib import Path

import pytest
import torch.distributed._functional_collectives as funcol

from verispmd.frameworks.programs import statement_of
from verispmd.frameworks.rule_files import load_rules
from verispmd.programs.decision import Decision, _Open
from verispmd.programs.interception import intercepted
from verispmd.programs.observation import observe_program
from verispmd.programs.plans import PlanStatement
from verispmd.programs.world import is_distributed, this_device

DECODERS = Path(__file__).parents[1] / "cases/programs/decoders.py"


@pytest.mark.xdist_group("decoders")
@pytest.mark.parametrize(("number", "change"), [*zip(range(6), itertools.cycle(["drop", "max"]))])
def test_one_all_reduce(number, change, monkeypatch):
    (rule,) = (rule for rule in load_rules([DECODERS]) if rule.name == "good_qwen2")
    right, calls = funcol.all_reduce, {}

    def all_reduce(x, reduceOp, group, tag=""):
        made = calls.setdefault(is_distributed() and this_device(), itertools.count())
        if next(made) != number:
            return right(x, reduceOp, group, tag)
        return x.clone() if change == "drop" else right(x, change, group, tag)

    monkeypatch.setattr(funcol, "all_reduce", all_reduce)
    statement = statement_of(rule)
    assert isinstance(statement, PlanStatement)
    assert observe_program(statement).observed == "mismatch"
    with intercepted(), statement.prepared(), pytest.raises(_Open, match="it was not shown"):
        Decision(statement)._prove()
