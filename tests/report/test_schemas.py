import json
from importlib import resources

import pytest
from jsonschema import Draft202012Validator
from referencing import Registry, Resource

from tests.input.samples import CLAIM_FILES, softmax_claim, write_claims
from verispmd.core.errors import InputError
from verispmd.formats.claim_json import claim_from_json

SCHEMAS = [
    json.loads(resources.files("verispmd.schemas").joinpath(f"{name}.schema.json").read_text())
    for name in ("claim", "result")
]
REGISTRY = [Resource.from_contents(schema) for schema in SCHEMAS] @ Registry()
CLAIM, RESULT = (Draft202012Validator(schema, registry=REGISTRY) for schema in SCHEMAS)


def test_the_claim_files_meet_the_schema():
    Draft202012Validator.check_schema(CLAIM.schema)
    for path in CLAIM_FILES:
        for line in path.read_text().splitlines()[::5]:
            CLAIM.validate(json.loads(line))


@pytest.mark.parametrize(
    "change",
    [
        {"mesh": []},
        {"mesh": [0]},
        {"mesh": [2] * 9},
        {"mesh": ["p-1"]},
        {"ouputs": []},
        {"split": "odd"},
        {"outputs": [{}]},
        {"outputs": [{"placements": ["R"], "dims_mapping": [-1]}]},
        {"args": [{"shape": [1] * 17, "placements": ["R"]}]},
    ],
)
def test_the_schema_and_the_reader_refuse_the_same(change):
    assert not CLAIM.is_valid(softmax_claim() | change)
    with pytest.raises(InputError):
        claim_from_json(softmax_claim() | change)


def test_real_output_meets_the_schema(verispmd_cli):
    Draft202012Validator.check_schema(RESULT.schema)
    lines = [
        "neg: R -> R",
        "exp: P(sum) -> P(sum)",
        "max: S(0), [0] -> P(max)",
        "neg([n] S(3)) -> R",
        "{",
    ]
    results = verispmd_cli("check", write_claims("c.jsonl", *lines), "--json", "--explain").results
    assert [result.get("reason") for result in results] == [None, "value", "kernel", "ill-formed", None]
    for result in results:
        RESULT.validate(result)
        assert result.keys() <= RESULT.schema["properties"].keys()
    assert not RESULT.is_valid(results[1] | {"claim": {}})
