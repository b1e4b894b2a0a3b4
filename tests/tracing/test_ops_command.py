import json

from verispmd.cli import main


def lines(capsys, *words):
    assert main(["ops", "--json", *words]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_it_lists_all_ops_or_those_that_match(capsys):
    everything = {line["op"] for line in lines(capsys)}
    assert {"softmax", "paddle.softmax", "aten.mm.default"} <= everything
    assert {line["op"] for line in lines(capsys, "softm")} == {name for name in everything if "softm" in name}
    assert {line["op"] for line in lines(capsys, "aten.m?.*")} >= {"aten.mm.default"}


def test_traced_ops_are_listed_on_request(capsys):
    (found,) = lines(capsys, "--traced", "*.pairwise_distance.*")
    assert (found["op"], found["source"]) == ("aten.pairwise_distance.default", "traced")


def test_it_shows_the_steps_and_the_formula(capsys):
    assert main(["ops", "matmul"]) == 0
    assert "sum(x0[i0, k1]*x1[k1, i1] for k1 < b)" in capsys.readouterr().out
    (shown,) = lines(capsys, "aten.linalg_vecdot([a,b,c] R, [a,b,c] R, dim=1)")
    assert [step["step"].partition("(")[0] for step in shown["steps"]][-1] == "reduce"
    assert shown["outputs"][0]["type"] == "float32[a, c]"
    assert "traced" in shown["notes"][0]


def test_a_users_op_is_shown(tmp_path, capsys):
    file = tmp_path / "shown_ops.py"
    file.write_text("import verispmd\n\n@verispmd.torch_op\ndef cube(x):\n    return x * x * x\n")
    (shown,) = lines(capsys, "--ops", str(file), "cube_grad")
    assert (shown["source"], shown["signature"]) == ("user", "(x: tensor, out_grad: tensor)")
    assert "x1[i0, i1]" in shown["outputs"][0]["entry"]


def test_an_op_that_cannot_be_traced_says_why(capsys):
    (shown,) = lines(capsys, "aten.rand_like.default")
    assert "random" in shown["problem"]


def test_a_wrong_name_is_bad_usage(capsys):
    assert main(["ops", "sofmax"]) == 2
    assert "did you mean 'softmax'" in capsys.readouterr().err
