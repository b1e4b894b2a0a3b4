from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
HEADER = "import os, verispmd\nfrom verispmd import Layout\n"


def rule_text(name, mapping="x.dims_mapping", first="pass"):
    return f"""
@verispmd.rule("exp")
def {name}(x):
    {first}
    return [Layout(dims_mapping=x.dims_mapping)], [Layout(dims_mapping={mapping})]
"""


WRONG = "[-1] * len(x.shape)"


def write(name, *parts):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(HEADER + "".join(parts))
    return name


def test_json_has_a_line_per_rule_whatever_the_rules_do(verispmd_cli):
    file = write(
        "rules.py",
        "print('loading')\n",
        rule_text("chatty", first="print('hello'); os.write(1, b'raw')"),
        rule_text("dying", first="os._exit(0)"),
        rule_text("wrong", WRONG),
        rule_text("right"),
    )
    run = verispmd_cli("prove", file, "--json", "--max-rank", 1)
    assert run.status == 1
    assert [(r["id"], r["verdict"], r.get("reason")) for r in run.results] == [
        ("chatty", "proved", None),
        ("dying", "refuted", "crashes"),
        ("wrong", "refuted", "shape"),
        ("right", "proved", None),
    ]
    wrong = run.results[2]
    assert wrong["call"]["args"] == [{"shape": [1], "placements": ["S(0)"]}]
    assert wrong["location"]["line"] == Path(file).read_text().splitlines().index("def wrong(x):")
    assert len(wrong["counterexample"]["shards"][0]) == 2


def test_results_do_not_depend_on_jobs(verispmd_cli):
    file = write("rules.py", rule_text("wrong", "x.dims_mapping[::-1]"), rule_text("right"))
    runs = [verispmd_cli("prove", file, "--json", "--jobs", jobs, "--max-rank", 2) for jobs in (1, 3)]
    assert runs[0].verdicts == ["refuted", "proved"]
    assert runs[0].out == runs[1].out


def test_an_edited_rule_never_gets_a_stale_verdict(verispmd_cli):
    statuses = [
        verispmd_cli("prove", write("rules.py", rule_text("edited", mapping)), "--max-rank", 1).status
        for mapping in ("x.dims_mapping", WRONG, "x.dims_mapping")
    ]
    assert statuses == [0, 1, 0]


def test_a_rule_is_proved_even_if_its_name_is_reused(verispmd_cli):
    file = write("rules.py", rule_text("_", WRONG), rule_text("_"))
    assert verispmd_cli("prove", file, "--json", "--max-rank", 1).verdicts == ["refuted", "proved"]


def test_folders_modules_single_rules_and_built_in_names(verispmd_cli):
    write("my_sharding/first.py", rule_text("one"), rule_text("two"))
    write("my_sharding/second.py", rule_text("three"))
    Path("my_sharding/setup.py").write_text("raise SystemExit('a script, which must not be run')")

    def ids(target):
        return [result["id"] for result in verispmd_cli("prove", target, "--json", "--max-rank", 0).results]

    assert ids("my_sharding") == ["one", "two", "three"]
    assert ids("my_sharding.second") == ["three"]
    assert ids("my_sharding/first.py::two") == ["two"]
    assert ids("softmax") == ["softmax"]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("def broken(:\n", "bad.py:3: "),
        ("1 / 0\n", "bad.py:3: ZeroDivisionError"),
        ("raise SystemExit(0)\n", "bad.py:3: SystemExit"),
        ("@verispmd.rule\ndef bare(x): ...\n", "bad.py:3: write @verispmd.rule("),
        ("@verispmd.rule('exp', split='evn')\ndef typo(x): ...\n", "did you mean 'even'"),
        ("", "no rule was found"),
    ],
)
def test_an_unreadable_file_is_bad_usage(verispmd_cli, text, complaint):
    run = verispmd_cli("prove", write("bad.py", text))
    assert run.status == 2
    assert complaint in run.err
    assert "Traceback" not in run.err


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        (["missing.py"], "no such file"),
        (["softmx"], "did you mean 'softmax'"),
        (["softmax", "--max-rank", "-1"], "max_rank must be from 0"),
    ],
)
def test_bad_arguments(verispmd_cli, words, complaint):
    run = verispmd_cli("prove", *words)
    assert run.status == 2
    assert complaint in run.err


def test_stored_proofs_replay(verispmd_cli):
    file = write("rules.py", rule_text("right"))
    assert verispmd_cli("prove", file, "--proofs", "stored", "--max-rank", 1).status == 0
    assert set(verispmd_cli("recheck", "stored", "--json").verdicts) == {"proved"}


def test_paddles_label_smooth_rule_divides_by_the_local_class_count(verispmd_cli):
    merged, mended = verispmd_cli("prove", EXAMPLES / "label_smooth.py", "--json").results
    assert (merged["verdict"], mended["verdict"]) == ("refuted", "proved")
    assert merged["call"]["args"][1] is None
    run = verispmd_cli("check", EXAMPLES / "label_smooth.jsonl")
    assert run.status == 0
    assert "gives 0.95 for entry [0, 0] of output 0, where 0.925 is right" in run.out


def test_expand_needs_the_local_shape_in_both_directions(verispmd_cli):
    assert verispmd_cli("check", EXAMPLES / "expand.jsonl", "--json").verdicts == ["refuted", "proved"] * 2
    assert verispmd_cli("prove", EXAMPLES / "expand.py", "--json", "--max-rank", 2).verdicts == ["proved"] * 2
