"""Puts to a sharding rule the call on which it failed, and runs its answer on the real kernel.

Written by verispmd. The test passes for any right answer.
"""

from pathlib import Path

from verispmd.testing import assert_rule_holds

HERE = Path(__file__).resolve().parent
FINDING = "the sharded run gives 0 for entry [1] of output 0, where 1 is right"


def test_cumsum():
    assert_rule_holds(
        HERE / "../cumsum.py",
        "cumsum",
        call={
            "op": "aten.cumsum.default",
            "mesh": [2],
            "args": [{"shape": [2], "placements": ["S(0)"]}, -1],
        },
        counterexample={
            "claim": {
                "op": "aten.cumsum.default",
                "mesh": [2],
                "args": [{"shape": [2], "placements": ["S(0)"]}, -1],
                "outputs": [{"placements": ["S(0)"]}],
            },
            "shards": [[[1.0], [0.0]]],
        },
    )
