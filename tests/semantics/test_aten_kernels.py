"""Every ATen definition against its real kernel. VERISPMD_TEST_EFFORT=8 tries many more calls."""

import collections
import os

import numpy as np
import pytest

from tests.semantics.aten_calls import ATEN_OPS, opinfo_calls, overload
from tests.semantics.aten_trials import Trial
from tests.semantics.comparison import Disagreement, Sample, compare, torch_kernel
from verispmd.semantics import dsl as v
from verispmd.semantics.op import Op

EFFORT = int(os.environ.get("VERISPMD_TEST_EFFORT", "1"))
PARTS = 8


@pytest.mark.parametrize("name", ATEN_OPS)
def test_definition_agrees_with_kernel(name):
    trial = Trial(name).run(EFFORT)
    assert not trial.faults, "\n".join(trial.faults[:5])
    assert trial.agreed, "no call was legal; add one to aten_examples.py"


@pytest.mark.parametrize("part", range(PARTS))
def test_definitions_agree_on_opinfo_samples(part):
    trials, calls = {}, collections.Counter()
    for name, sample in opinfo_calls(part, PARTS, samples_each=4 * EFFORT):
        calls[name] += 1
        if calls[name] <= 12 * EFFORT:
            trials.setdefault(name, Trial(name)).compare(sample, legal=True)
    faults = [fault for trial in trials.values() for fault in trial.faults[:2]]
    assert not faults, "\n".join(faults)
    assert sum(bool(trial.agreed) for trial in trials.values()) >= 50


def test_hundreds_of_functional_overloads_are_defined():
    assert sum(not overload(name)._schema.is_mutable for name in ATEN_OPS) >= 500


def wrong_values(self: v.Tensor):
    return v.min(self)


def wrong_shape(self: v.Tensor):
    return v.max(self, keepdim=True)


def wrong_dtype(self: v.Tensor):
    return v.max(self).to("int64")


def undefined(self: v.Tensor):
    return v.max(self) / 0


def too_strict(self: v.Tensor):
    v.require(self.numel > 2, "it is too short")
    return v.max(self)


def too_lenient(self: v.Tensor):
    return v.sum(self) if self.numel == 0 else v.max(self)


@pytest.mark.parametrize(
    ("definition", "complaint"),
    [
        (wrong_values, "is 1.0, not 2.0"),
        (wrong_shape, "has shape"),
        (wrong_dtype, "is int64, not float64"),
        (undefined, "is undefined"),
        (too_strict, "only the definition rejects"),
        (too_lenient, "only the kernel rejects"),
    ],
)
def test_a_wrong_definition_is_noticed(definition, complaint):
    kernel = torch_kernel(overload("aten.max.default"))
    with pytest.raises(Disagreement, match=complaint):
        for x in (np.array([1.0, 2.0]), np.zeros(0)):
            compare(Op("max", definition), Sample((x,), {}), kernel)
