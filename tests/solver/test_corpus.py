"""The model-labelled claims. A label is only ever compared with a verdict, after the fact."""

from dataclasses import replace
from pathlib import Path

import pytest

from verispmd import solver
from verispmd.formats.claim_files import read_claims
from verispmd.gpu_check.observe import replay

FILES = sorted((Path(__file__).parents[1] / "claims").glob("*.jsonl"))


def test_the_corpus_is_whole():
    assert sum(1 for path in FILES for _ in read_claims(path)) == 1739


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_every_claim_gets_its_label_and_every_counterexample_fails_on_the_real_kernel(path):
    wrong, harmless = [], []
    for entry in read_claims(path):
        result = solver.decide(replace(entry.claim, expect=None, why=None))
        if result.verdict != {"valid": "proved", "invalid": "refuted"}[entry.claim.expect]:
            wrong.append(f"{result.id}: {result.verdict}: {result.message}")
        elif result.verdict == "refuted" and result.reason != "ill-formed":
            observation = replay(result.counterexample)
            # A few Paddle ops have no torch equivalent to run on.
            if observation.observed not in (["mismatch"] + ["skipped"] * result.op.startswith("paddle.")):
                harmless.append(f"{result.id}: {observation.message}")
    assert not wrong
    assert not harmless
