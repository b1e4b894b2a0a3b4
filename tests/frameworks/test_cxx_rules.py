"""Paddle rules in C++, as they stand in a pull request."""

import shutil

import pytest

from tests.frameworks.processes import CASES, by_id, copy_cases, run

pytest.importorskip("paddle")
pytestmark = pytest.mark.skipif(shutil.which("c++") is None, reason="it needs a C++ compiler")

HEAD = """
#include "glog/logging.h"
#include "paddle/phi/core/distributed/auto_parallel/inferspmd_utils.h"
#include "paddle/phi/infermeta/spmd_rules/utils.h"

namespace phi::distributed {
static TensorDistAttr Like(const DistMetaTensor& x, const std::vector<int64_t>& mapping) {
  TensorDistAttr attr = CopyTensorDistAttrForOutput(x.dist_attr());
  attr.set_dims_mapping(mapping);
  return attr;
}
"""


def write_rules(path, body, includes=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"{includes}{HEAD}{body}}}\n")


def test_the_files_function_runs_and_never_the_wheels(tmp_path):
    """The wheel's own label_smooth is wrong, and two of the files define the same functions."""
    done = run(copy_cases("paddle", tmp_path), "prove", ".", "--json", "--jobs", "1")
    found = [(r["location"]["file"].rpartition("/")[2], r["id"], r["verdict"]) for r in done.results]
    assert found == [
        ("flip_right.cc", "FlipInferSpmd", "proved"),
        ("flip_wrong.cc", "FlipInferSpmd", "refuted"),
        ("label_smooth_right.cc", "LabelSmoothInferSpmd", "proved"),
        ("label_smooth_right.cc", "LabelSmoothGradInferSpmd", "proved"),
        ("label_smooth_wrong.cc", "LabelSmoothInferSpmd", "refuted"),
        ("label_smooth_wrong.cc", "LabelSmoothGradInferSpmd", "proved"),
    ]
    assert done.results[0]["scope"] == "sampled"
    assert done.results[4]["call"]["args"][:2] == [{"shape": [2], "dims_mapping": [0]}, None]


def test_an_audit_gives_one_finding_and_a_unit_test_in_dims_mappings(tmp_path):
    shutil.copy(CASES / "paddle/flip_wrong.cc", tmp_path)
    done = run(tmp_path, "audit", "paddle", "--rules", "flip_wrong.cc", "--json", "--emit-tests", "tests")
    assert [(r["op"], r["cause"]) for r in done.results] == [("paddle.flip", "a sharded input")]
    (unit_test,) = (tmp_path / "tests/for_paddle").iterdir()
    assert 'core.get_phi_spmd_rule("flip")' in unit_test.read_text()
    assert "self.assertEqual(outputs[0].dims_mapping, [-1, -1])" in unit_test.read_text()


MANY = """
static std::vector<int64_t> Without(const DistMetaTensor& x, int axis) {
  std::vector<int64_t> mapping = x.dist_attr().dims_mapping();
  if (!mapping.empty()) mapping[(axis + mapping.size()) % mapping.size()] = -1;
  return mapping;
}
// A helper that returns SpmdInfo, and is no rule by itself.
SpmdInfo AlongAxisInferSpmdBase(const DistMetaTensor& x, int axis) {
  return {{Like(x, Without(x, axis))}, {Like(x, Without(x, axis))}};
}
// It takes its attribute by name, past one that it leaves out.
SpmdInfo RenormInferSpmd(const DistMetaTensor& x, int axis) {
  std::vector<int64_t> whole(x.dims().size(), -1), kept = Without(x, axis);
  for (size_t d = 0; d < whole.size(); ++d) if (kept[d] == -1) whole[d] = x.dist_attr().dims_mapping()[d];
  return {{Like(x, whole)}, {Like(x, whole)}};
}
SpmdInfo Mine(const DistMetaTensor& x, int axis) { return AlongAxisInferSpmdBase(x, axis); }
SpmdInfo SoftmaxInferSpmdReverse(const DistMetaTensor& x, const DistMetaTensor& out, int axis) {
  auto mapping = out.dist_attr().dims_mapping();
  return {{Like(x, mapping)}, {Like(out, mapping)}};
}
SpmdInfo CumprodInferSpmd(const DistMetaTensor& x, int dim) {
  auto mapping = x.dist_attr().dims_mapping();
  if (!mapping.empty()) mapping[dim] = -1;
  return {{Like(x, mapping)}, {Like(x, mapping)}};
}
SpmdInfo LogSoftmaxInferSpmd(const DistMetaTensor& x, int axis) {
  CHECK(x.dims().size() != 2) << "no matrices";
  return AlongAxisInferSpmdBase(x, axis);
}
SpmdInfo SoftmaxInferSpmd(const DistMetaTensor& x, int axis) {
  if (x.dims().size() == 4) return AlongAxisInferSpmdBase(x, 1);
  return AlongAxisInferSpmdBase(x, axis);
}
SpmdInfo GumbelSoftmaxInferSpmd(const DistMetaTensor& x) { return AlongAxisInferSpmdBase(x, -1); }
SpmdInfo NamelessInferSpmd(const DistMetaTensor& x) { return AlongAxisInferSpmdBase(x, 0); }
"""


def test_functions_of_every_kind_in_one_file(tmp_path):
    write_rules(tmp_path / "many.cc", MANY)
    found = by_id(run(tmp_path, "prove", "many.cc", "--bind", "Mine=log_softmax", "--json", "--jobs", "1"))
    assert {name: result.get("reason", result["verdict"]) for name, result in found.items()} == {
        "RenormInferSpmd": "proved",
        "Mine": "proved",
        "SoftmaxInferSpmdReverse": "value",
        "CumprodInferSpmd": "value",
        "LogSoftmaxInferSpmd": "crashes",
        "SoftmaxInferSpmd": "value",
        "GumbelSoftmaxInferSpmd": "unknown",
        "NamelessInferSpmd": "unknown",
    }
    assert len(found["SoftmaxInferSpmd"]["call"]["args"][0]["shape"]) == 4
    assert "--bind NamelessInferSpmd=OP" in found["NamelessInferSpmd"]["message"]
    assert "random" in found["GumbelSoftmaxInferSpmd"]["message"]
    audit = run(tmp_path, "audit", "paddle", "--rules", "many.cc::CumprodInferSpmd", "--json")
    assert "writes outside its memory" in [result["cause"] for result in audit.results]


OWN_HEADER = """#pragma once
#include "paddle/phi/core/distributed/auto_parallel/dist_meta_tensor.h"
#include "paddle/phi/core/distributed/type_defs.h"
namespace phi::distributed {
std::vector<int64_t> RowsOnly(const DistMetaTensor& x);
}
"""
ROWS_ONLY = """
std::vector<int64_t> RowsOnly(const DistMetaTensor& x) {
  std::vector<int64_t> mapping = x.dist_attr().dims_mapping();
  for (size_t d = mapping.size() < 2 ? 0 : mapping.size() - 2; d < mapping.size(); ++d) mapping[d] = -1;
  return mapping;
}
"""
FACTORS = """
SpmdInfo Right(const DistMetaTensor& x) {
  return {{Like(x, RowsOnly(x))}, {Like(x, RowsOnly(x)), Like(x, RowsOnly(x))}};
}
SpmdInfo Wrong(const DistMetaTensor& x) {
  auto mapping = x.dist_attr().dims_mapping();
  return {{Like(x, mapping)}, {Like(x, mapping), Like(x, mapping)}};
}
"""


def test_a_checkout_with_a_new_header_and_an_op_without_semantics(tmp_path):
    rules = tmp_path / "paddle/phi/infermeta/spmd_rules"
    include = '#include "paddle/phi/infermeta/spmd_rules/matrices.h"\n'
    write_rules(rules / "matrices.cc", ROWS_ONLY, include)
    write_rules(rules / "qr.cc", FACTORS, include + '#include "paddle/phi/infermeta/spmd_rules/qr.h"\n')
    (rules / "matrices.h").write_text(OWN_HEADER)
    (rules / "utils.h").write_text("#error a header of the checkout that the wheel has too\n")
    words = ["--bind", "Right=qr", "--bind", "Wrong=paddle.qr", "--json"]
    found = by_id(run(tmp_path, "prove", rules / "qr.cc", rules / "matrices.cc", *words))
    assert (found["Right"]["verdict"], found["Wrong"]["verdict"]) == ("unknown", "refuted")
    assert '@verispmd.torch_op("paddle.qr"), and use --ops' in found["Right"]["message"]
    alone = run(tmp_path, "prove", rules / "qr.cc")
    assert (alone.status, "does not link" in alone.err, "RowsOnly" in alone.err) == (2, True, True)


def test_a_compile_error_is_shown_in_full_and_a_missing_compiler_is_named(tmp_path):
    write_rules(tmp_path / "flip.cc", "SpmdInfo FlipInferSpmd(const DistMetaTensor& x) { first; second; }\n")
    done = run(tmp_path, "prove", "flip.cc")
    assert done.status == 2
    assert all(text in done.err for text in ("Paddle 3.3.1", "flip.cc:12", "first", "second"))
    done = run(tmp_path, "prove", "flip.cc", CXX="no-such-compiler")
    assert (done.status, "no-such-compiler was not found" in done.err) == (2, True)


DROPOUT = """
SpmdInfo NAME(const DistMetaTensor& x, const DistMetaTensor& seed_tensor, Scalar p, bool is_test,
              const std::string& mode, int seed, bool fix_seed) {
  TensorDistAttr attr = Like(x, x.dist_attr().dims_mapping());
  return {{attr, seed_tensor.dist_attr()}, {attr, MASK}};
}
"""


def test_dropout_is_decided_with_its_mask_as_an_input(tmp_path):
    whole = "GetReplicatedDistAttr(attr)"
    masks = {"Right": "attr", "Whole": whole, "WholeInTests": f"is_test ? {whole} : attr"}
    body = "".join(DROPOUT.replace("NAME", name).replace("MASK", mask) for name, mask in masks.items())
    write_rules(tmp_path / "rules.cc", body, '#include "paddle/phi/common/scalar.h"')
    binds = (f"--bind={name}=dropout" for name in masks)
    results = run(tmp_path, "prove", "rules.cc", *binds, "--json", "--jobs", "1").results
    assert [result["verdict"] for result in results] == ["proved", "refuted", "refuted"]
    assert (results[0]["scope"], "one draw" in results[0]["message"]) == ("sampled", True)
