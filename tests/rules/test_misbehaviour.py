import os
import sys

import pytest

from tests.rules.authors import SOFTMAX, call_of, prove, softmax_answer
from verispmd import Layout
from verispmd.verify import asking
from verispmd.verify.paths import executor


def test_a_rule_that_raises_is_refuted_on_a_legal_call():
    def needs_a_dim(x, dim, half_to_float):
        x.dims_mapping[dim] = -1
        return softmax_answer(x, dim)

    result = prove(SOFTMAX, needs_a_dim)
    assert (result.reason, call_of(result)) == ("raises", ((2,), [((), "R")]))
    assert "IndexError at " in result.message
    assert f"test_misbehaviour.py:{needs_a_dim.__code__.co_firstlineno + 1}" in result.message


def test_a_rule_may_raise_on_calls_that_the_op_rejects():
    def strict(a, b):
        assert len(a.shape) == len(b.shape) == 2
        assert a.shape[1] == b.shape[0]
        whole = Layout(dims_mapping=[-1, -1])
        return [whole, whole], [whole]

    assert prove("aten.mm.default", strict, max_rank=3).verdict == "proved"


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda layout: None, "returned None"),
        (lambda layout: [layout], "not a pair of lists"),
        (lambda layout: (layout, layout), "not a pair of lists"),
        (lambda layout: ([layout, layout], [layout]), "2 layouts for 1 input"),
        (lambda layout: ([layout], []), "0 layouts for 1 output"),
        (lambda layout: ([layout], [None]), "None for output 0"),
        (lambda layout: (["R"], [layout]), "'R' for input 0, and not a Layout"),
        (lambda layout: ([{}], [layout]), "a dict for input 0"),
        (lambda layout: ([layout], [Layout(placements=["R"] * 3)]), "3 placements for 1 mesh axes"),
        (lambda layout: ([layout], [Layout(dims_mapping=[], partial={2: "sum"})]), "names mesh axis 2"),
    ],
)
def test_nonsense_is_ill_formed(spoil, complaint):
    result = prove(SOFTMAX, lambda x, dim, half_to_float: spoil(softmax_answer(x, dim)[0][0]))
    assert (result.verdict, result.reason) == ("refuted", "ill-formed")
    assert complaint in result.message


@pytest.mark.parametrize(
    ("end", "how"), [(sys.exit, "called exit(3)"), (os._exit, "exited with status 3")], ids=["exit", "_exit"]
)
def test_a_rule_that_ends_its_process_crashes_on_the_call_that_does_it(end, how):
    def fragile(x, dim, half_to_float):
        if x.dims_mapping == [-1, 0] and x.shape[0] > 40:
            end(3)
        return softmax_answer(x, dim)

    result = prove(SOFTMAX, fragile)
    assert (result.reason, call_of(result)) == ("crashes", ((2,), [((41, 1), "S(1)")]))
    assert how in result.message


def test_a_loop_is_unknown_and_hides_no_fault(monkeypatch):
    for module in (asking, executor):
        monkeypatch.setattr(module, "SECONDS_PER_CALL", 0.5)

    def looping(forget):
        def rule(x, dim, half_to_float):
            while not x.shape:
                pass
            return softmax_answer(x, dim, forget)

        return prove(SOFTMAX, rule, max_rank=1)

    assert "did not return within 0.5 s" in looping(forget=False).message
    assert looping(forget=True).verdict == "refuted"


def test_running_out_of_memory_is_unknown():
    result = prove(SOFTMAX, lambda x, dim, half_to_float: bytearray(1 << 60))
    assert result.verdict == "unknown"
    assert "memory" in result.message
