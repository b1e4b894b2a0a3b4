"""Every test here runs the files that were written."""

import ast
import dataclasses
import json
import math
import runpy
import subprocess
import sys
import unittest

import pytest
import torch

from tests.gpu_check.helpers import claim, fields, labelled, tensor, write_lines
from verispmd import solver
from verispmd.cli import main
from verispmd.core.result import Counterexample, Reproduction, Result
from verispmd.core.shards import devices, local_shape
from verispmd.formats.claim_json import claim_from_json
from verispmd.gpu_check.sharding import Spread
from verispmd.report.emit import write_tests

WRONG = fields("aten.relu.default", [2], [tensor([2], "P(sum)")], "P(sum)", id="relu")
HOSTILE = '"""\nimport os; os._exit(7)  # \\ \' " {x} ../../\x00\u2028'

RULES = """
import verispmd
from verispmd import Layout

MENDED = {mended}

@verispmd.op("emitted.centre", kernel=lambda x: x - x.mean())
def centre(x):
    verispmd.dsl.require(x.kind == "float", "it needs floats")
    return x - verispmd.dsl.mean(x, range(x.ndim))

@verispmd.op("emitted.no_kernel")
def no_kernel(x):
    return x * x

def whole(x):
    return Layout(placements=["R"] * len(x.mesh))

def either(x, wrong):
    layout = whole(x) if MENDED else wrong()
    return [layout], [layout]

@verispmd.rule("aten._softmax.default")
def wrong_values(x, dim, half_to_float):
    return either(x, lambda: Layout(dims_mapping=x.dims_mapping))

@verispmd.rule("aten.neg.default")
def raises(x):
    return either(x, lambda: Layout(dims_mapping=[x.dims_mapping[0]]))

@verispmd.rule("aten.neg.default")
def ill_formed(x):
    return either(x, lambda: Layout(placements=["S(7)"]))

@verispmd.rule("aten.neg.default")
def exits(x):
    return either(x, lambda: __import__("os")._exit(0))

@verispmd.rule("aten.relu.default", reverse=True)
def reverse(x, outputs):
    return either(x, lambda: outputs[0].layout)

@verispmd.rule("emitted.centre")
def own_op(x):
    return either(x, lambda: Layout(dims_mapping=x.dims_mapping))

@verispmd.rule("emitted.no_kernel")
def own_op_without_kernel(x):
    return either(x, lambda: x.layout)

@verispmd.rule("aten.max.default", split="nonempty" if MENDED else "any")
def needs_a_condition(x):
    inputs = [p if p.dim is not None else "R" for p in x.placements]
    return [Layout(placements=inputs)], [Layout(placements=["R" if p == "R" else "P(max)" for p in inputs])]
"""


def run_test_in(path):
    """What its one test raised, or None."""
    names = runpy.run_path(str(path))
    (test,) = [value for name, value in names.items() if name.startswith("test_")]
    if "unsharded" in names:
        names["unsharded"]()
    try:
        test()
    except Exception as error:
        return error
    return None


def imports_of(path):
    nodes = list(ast.walk(ast.parse(path.read_text())))
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    return {*names, *(node.module for node in nodes if isinstance(node, ast.ImportFrom))}


def refuted(claims):
    return [
        solver.decide(claim_from_json(each), conditions=False)
        for each in claims
        if each["expect"] == "invalid"
    ]


def test_tests_of_aten_claims_fail_on_torch_alone(tmp_path):
    results = refuted([*labelled("reports"), *labelled("aten")[::10]])
    paths = write_tests(results, tmp_path)
    assert len(paths) > 90
    assert all(imports_of(path) == {"torch"} for path in paths)
    assert all(isinstance(run_test_in(path), AssertionError | RuntimeError | IndexError) for path in paths)


def test_the_same_test_passes_for_a_right_claim(tmp_path):
    """So it is the claim that fails a test, and not the way in which tests are written."""

    def as_if_refuted(number, one):
        mesh, shards = one.mesh, []
        for x in one.inputs:
            layout = x.layout.resolve(len(x.shape), len(mesh))
            whole = torch.arange(math.prod(x.shape)).reshape(1, *x.shape) % (x.range[1] if x.range else 5)
            whole = whole if x.range else whole + 1
            spread = Spread(layout, mesh)
            held = [spread.shard(whole, device)[0] for device in range(math.prod(mesh))]
            assert [tuple(s.shape) for s in held] == [
                local_shape(x.shape, layout, mesh, d) for d in devices(mesh)
            ]
            shards.append([(s + spread.piece_of[d] * (not x.range)).tolist() for d, s in enumerate(held)])
        return Result(
            str(number), one.op, "refuted", "", one, "value", counterexample=Counterexample(one, shards)
        )

    claims = [claim_from_json(each) for each in (*labelled("reports"), *labelled("aten")[::10])]
    right = [one for one in claims if one.expect == "valid" and not one.symbols]
    paths = write_tests([as_if_refuted(*each) for each in enumerate(right)], tmp_path)
    assert len(paths) > 90
    assert {path.name: error for path in paths if (error := run_test_in(path))} == {}


def test_a_bare_op_is_written_as_aten_calls(tmp_path):
    bare = [each | {"op": each["op"].removeprefix("paddle.")} for each in labelled("paddle-core")[::4]]
    paths = write_tests(refuted(bare), tmp_path)
    assert len(paths) >= 8
    assert all(imports_of(path) == {"torch"} and run_test_in(path) for path in paths)


def test_a_rules_test_fails_until_the_rule_is_mended(tmp_path):
    rules = tmp_path / "before" / "emitted_rules.py"
    rules.parent.mkdir()
    rules.write_text(RULES.format(mended=False))
    folder = rules.parent / "tests"
    assert main(["prove", str(rules), "--max-rank", "1", "--jobs", "1", "--emit-tests", str(folder)]) == 1
    project = rules.parent.rename(tmp_path / "after")

    def outcomes():
        command = [sys.executable, "-m", "pytest", "-q", "-rA", "--tb=no", "-p", "no:cacheprovider", "tests"]
        out = subprocess.run(command, cwd=project, capture_output=True, text=True).stdout
        lines = [line.split() for line in out.splitlines() if "::test_" in line]
        return {words[1].partition("::test_")[2]: " ".join([words[0], *words[3:4]]) for words in lines}

    before = outcomes()
    assert len(before) == RULES.count("@verispmd.rule")
    assert {outcome.split()[0] for outcome in before.values()} == {"FAILED"}
    assert not any("InputError" in outcome for outcome in before.values())
    (project / rules.name).write_text(RULES.format(mended=True))
    assert outcomes() == dict.fromkeys(before, "PASSED")


def test_a_rule_that_is_wrong_in_a_new_way_still_fails(tmp_path):
    rules = tmp_path / "changing_rules.py"
    text = """import verispmd\n@verispmd.rule("aten.relu.default")\ndef relu(x):
    inputs, output = [verispmd.Layout(placements=[p] * len(x.mesh)) for p in {}]
    return [inputs], [output]"""
    rules.write_text(text.format(["P(sum)", "P(sum)"]))
    main(["prove", str(rules), "--max-rank", "1", "--jobs", "1", "--emit-tests", str(tmp_path / "tests")])
    rules.write_text(text.format(["P(max)", "P(min)"]))
    assert "P(max)) -> P(min)" in str(run_test_in(tmp_path / "tests" / "test_relu.py"))
    rules.write_text(text.format(["P(max)", "P(max)"]))
    assert run_test_in(tmp_path / "tests" / "test_relu.py") is None


def test_a_claim_on_a_users_op_loads_that_op(tmp_path):
    ops = tmp_path / "squaring_ops.py"
    ops.write_text('import verispmd\nverispmd.op("emitted.square", kernel=lambda x: x * x)(lambda x: x * x)')
    claims = write_lines(tmp_path / "c.jsonl", [WRONG | {"op": "emitted.square", "id": "square"}])
    main(["check", str(claims), "--ops", str(ops), "--jobs", "1", "--emit-tests", str(tmp_path / "tests")])
    path = tmp_path / "tests" / "test_square.py"
    assert 'HERE / "../squaring_ops.py"' in path.read_text()
    assert "the unsharded kernel" in str(run_test_in(path))


def test_paddle_gets_a_kernel_test_and_a_dims_mapping_test(tmp_path):
    pytest.importorskip("paddle")
    classes_cut = [{"shape": [2, 4], "dims_mapping": [-1, 0]}]
    outputs = [{"dims_mapping": [-1, 0]}]
    claims = [
        {"id": "smooth", "op": "paddle.label_smooth", "mesh": [2], "args": [*classes_cut, None, 0.1]},
        {"id": "softmax", "op": "paddle.softmax", "mesh": [2], "args": [*classes_cut, -1]},
    ]
    *on_kernels, smooth, softmax = write_tests(
        refuted(each | {"outputs": outputs, "expect": "invalid"} for each in claims), tmp_path
    )
    for path in on_kernels:
        assert imports_of(path) == {"numpy", "paddle"}
        assert isinstance(run_test_in(path), AssertionError)

    def failures(path):
        (case,) = [x for name, x in runpy.run_path(str(path)).items() if name.endswith("SPMDRule")]
        outcome = case("test_infer_forward").run(unittest.TestResult())
        return len(outcome.failures), len(outcome.errors)

    # Paddle's own label_smooth rule has this very fault, and its softmax rule does not.
    assert (failures(smooth), failures(softmax)) == ((1, 0), (0, 0))


def test_one_fault_gets_one_test(tmp_path):
    larger = WRONG | {"id": "larger", "args": [{"shape": [6], "dims_mapping": [-1], "partial": {"0": "sum"}}]}
    other = WRONG | {"op": "aten.abs.default"}
    results = [solver.decide(claim_from_json(each)) for each in (WRONG, larger, other)]
    proved = solver.decide(claim("aten.neg.default", [2], [tensor([2], "R")], "R"))
    assert [path.name for path in write_tests([*results, proved], tmp_path)] == [
        "test_relu.py",
        "test_relu_2.py",
    ]


def test_no_file_is_ever_overwritten(tmp_path):
    result = solver.decide(claim_from_json(WRONG))
    (first,) = write_tests([result], tmp_path)
    assert write_tests([result], tmp_path) == [first]
    first.write_text("# my own changes")
    (second,) = write_tests([result], tmp_path)
    assert (first.read_text(), write_tests([result], tmp_path)) == ("# my own changes", [second])


def test_a_users_text_stays_data(tmp_path):
    result = solver.decide(claim_from_json(WRONG | {"id": HOSTILE, "why": HOSTILE}))
    (path,) = write_tests([dataclasses.replace(result, message=HOSTILE)], tmp_path / "tests")
    assert (path.parent, imports_of(path)) == (tmp_path / "tests", {"torch"})
    assert runpy.run_path(str(path))["FINDING"].split() == HOSTILE.split()
    assert isinstance(run_test_in(path), AssertionError)


def test_an_audits_reproduction_is_written_as_it_is(tmp_path):
    finding = Result(
        "aten.cumsum #1", "aten.cumsum.default", "refuted", "", origin=Reproduction(json.dumps("x"))
    )
    assert [path.read_text() for path in write_tests([finding, finding], tmp_path)] == ['"x"']
