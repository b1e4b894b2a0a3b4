"""A slice of the campaign that plants faults in right rules."""

from collections import Counter

import pytest

pytest.importorskip("torch")
pytest.importorskip("paddle")

from tests.rules.authors import prove
from tests.rules.mutants import FAMILIES, OPS, Mutant, campaign, is_wrong_on_the_kernel


def test_planted_faults_are_refuted():
    """A black box is asked a sample of calls, which may miss the corner, and its proof then says so."""
    outcomes = Counter((outcome, outcome == "refuted" or x.black_box) for x, outcome in campaign(12, seed=1))
    assert outcomes.keys() <= {("refuted", True), ("sampled", True)}
    assert outcomes["refuted", True] >= 11


def test_the_campaign_spans_both_frameworks():
    counts = Counter(op.partition(".")[0] for _, _, op in OPS)
    assert counts["aten"] >= 100
    assert counts["paddle"] >= 40


@pytest.mark.parametrize(("kind", "parameters", "ops"), FAMILIES, ids=[ops[0] for *_, ops in FAMILIES])
def test_a_rule_is_right_before_it_is_broken(kind, parameters, ops):
    mutant = Mutant(kind, parameters.split(), ops[0], "none", "False", False)
    rule = mutant.rule("False")
    assert not is_wrong_on_the_kernel(mutant)
    assert prove(rule.op, rule.function, max_rank=1 + (kind == "product")).verdict == "proved"
