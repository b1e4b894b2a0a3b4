import importlib.util
import sys

import pytest

from tests.tracing.helpers import decide
from verispmd import InputError, Layout
from verispmd.core.claim import TensorArg
from verispmd.core.errors import Unsupported
from verispmd.semantics import lookup, registry
from verispmd.semantics.user_code import load_module

X = TensorArg((4, 4), Layout(placements=["R"]))
OP_FILE = """\
import verispmd

@verispmd.op("scaled")
def scaled(x):
    print("tracing")
    return {formula}
print("loading")
"""


@pytest.fixture(autouse=True)
def own_import_path(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.chdir(tmp_path)


def test_a_file_runs_again_only_when_it_changes(tmp_path, capsys):
    file = tmp_path / "my_ops.py"
    for formula, verdict in (("x * 2", "proved"), ("x + 2", "refuted")):
        file.write_text(OP_FILE.format(formula=formula))
        registry.load_ops("my_ops.py")
        registry.load_ops(file)
        assert capsys.readouterr().err == "loading\n"
        assert decide("scaled([a] P(sum)) -> P(sum)").verdict == verdict
    assert registry.loaded_targets()[-1:] == (str(file),)
    assert not registry.is_built_in("scaled")


def test_a_file_in_a_package_is_one_module_under_both_spellings(tmp_path):
    package = tmp_path / "loader_test_package"
    package.mkdir()
    (package / "__init__.py").write_text("")
    (package / "constants.py").write_text("SCALE = 3")
    (package / "ops.py").write_text("from .constants import SCALE")
    assert load_module(package / "ops.py").SCALE == 3
    assert load_module("loader_test_package.ops") is load_module(package / "ops.py")


def test_a_file_does_not_replace_a_library_of_its_name(tmp_path):
    (tmp_path / "json.py").write_text("import json\nTEXT = json.dumps(1)")
    assert load_module("json.py").TEXT == "1"
    assert hasattr(sys.modules["json"], "loads")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1\ndef f(:\n", "broken.py:2: invalid syntax"),
        ("import json\n\njson.loads('{')\n", "broken.py:3: JSONDecodeError"),
        ("import sys\nsys.exit(4)\n", "broken.py:2: SystemExit: 4"),
        ("import no_such_library\n", "broken.py:1: ModuleNotFoundError"),
        ("import verispmd\n@verispmd.op\ndef f(x): ...\n", r"broken.py:2: write @verispmd.op\("),
    ],
)
@pytest.mark.parametrize("target", ["broken.py", "broken"])
def test_a_fault_is_reported_with_its_line(tmp_path, target, source, message):
    (tmp_path / "broken.py").write_text(source)
    with pytest.raises(InputError, match=f"^{message}"):
        registry.load_ops(target)


@pytest.mark.parametrize("target", ["missing.py", "missing.module", "folder/missing", "."])
def test_a_missing_target_is_named(target):
    with pytest.raises(InputError, match=f"^{target}: th"):
        registry.load_ops(target)


@pytest.mark.parametrize(
    ("name", "nearest"),
    [
        ("sofmax", "softmax"),
        ("aten.cosine_similarty", "aten.cosine_similarity"),
        ("aten.mm.defualt", "aten.mm.default"),
        ("paddle.sofmax", "paddle.softmax"),
    ],
)
def test_a_name_that_does_not_exist_gets_the_nearest(name, nearest):
    with pytest.raises(InputError, match=f"did you mean '{nearest}'"):
        lookup.find_op(name)


def test_an_op_that_exists_without_semantics_is_unknown():
    assert "nonzero" in decide("aten.nonzero.default([4] R) -> R").message
    assert decide("aten.nonzero.default([4] R) -> R").verdict == "unknown"
    with pytest.raises(Unsupported, match="no semantics"):
        lookup.find_op("paddle.yolo_loss")


def test_without_the_framework_only_a_plain_misspelling_is_an_error(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda _: None)
    with pytest.raises(Unsupported, match="torch is not installed"):
        lookup.find_op("aten.pairwise_distance.default")
    with pytest.raises(InputError, match=r"did you mean 'aten\.mm\.default'"):
        lookup.find_op("aten.mm.defualt")


def test_the_arguments_choose_the_overload():
    assert lookup.find_op("aten.max", [X]).name == "aten.max.default"
    assert lookup.find_op("aten.max", [X, 0]).name == "aten.max.dim"
    assert lookup.find_op("aten.add", [X, 2.0]).name == "aten.add.Tensor"
    assert lookup.find_op("aten.tensor_split", [X, (1, 2)]).name == "aten.tensor_split.indices"
    with pytest.raises(InputError, match="several overloads"):
        lookup.find_op("aten.var", [X, 1])
    with pytest.raises(InputError, match="no overload"):
        lookup.find_op("aten.max", [X, X, X, X])
