import itertools
import pickle

import pytest

from verispmd import Layout
from verispmd.core import shards, splits
from verispmd.core.errors import IllFormed
from verispmd.core.layout import Cut


def held(size, placements, mesh):
    (cuts,) = Layout(placements=placements).resolve(1, len(mesh)).cuts
    return [list(shards.positions(size, cuts, mesh, device)) for device in shards.devices(mesh)]


def test_chunks_may_be_short_or_empty_and_nest_from_the_left():
    assert list(map(len, held(5, ["S(0)"], (4,)))) == [2, 2, 1, 0]
    assert list(map(len, held(10, ["S(0)", "S(0)"], (2, 2)))) == [3, 2, 3, 2]
    assert held(10, ["SS(0,2)"], (2,)) == [[0, 1, 2, 5, 6, 7], [3, 4, 8, 9]]


@pytest.mark.parametrize("cuts", [(Cut(0),), (Cut(0, 3),), (Cut(1), Cut(0)), (Cut(0, 2), Cut(1, 2))])
def test_arithmetic_on_shards_agrees_with_listing_them(cuts):
    for size, mesh in itertools.product(range(26), [(2, 2), (3, 2), (4, 1)]):
        listed = {device: shards.positions(size, cuts, mesh, device) for device in shards.devices(mesh)}
        for device, positions in listed.items():
            assert shards.local_length(size, cuts, mesh, device) == len(positions)
            for edge in range(size + 1):
                assert shards.held_below(edge, size, cuts, mesh, device) == sum(p < edge for p in positions)
        lengths = set(map(len, listed.values()))
        if all(cut.pieces == 1 for cut in cuts):
            assert splits.meets_split(size, cuts, mesh, "nonempty") == (0 not in lengths)
            assert splits.meets_split(size, cuts, mesh, "even") == (len(lengths) == 1)


def test_both_spellings_mean_the_same():
    paddle = Layout(dims_mapping=[-1, [0, 2]], partial={1: "sum"})
    assert paddle.resolve(2, 3) == Layout(placements=["S(1)", "P(sum)", "S(-1)"]).resolve(2, 3)
    assert pickle.loads(pickle.dumps(paddle)) == paddle


def test_an_order_that_placements_cannot_spell_is_kept():
    layout = Layout(dims_mapping=[[1, 0]])
    assert layout.resolve(1, 2).layout() == layout


@pytest.mark.parametrize(
    "layout",
    [
        Layout(placements=["S(2)", "R"]),
        Layout(placements=["R"]),
        Layout(placements=["P(sum)", "P(max)"]),
        Layout(dims_mapping=[0, 0]),
        Layout(dims_mapping=[2, -1]),
        Layout(dims_mapping=[0]),
        Layout(dims_mapping=[0, -1], partial={0: "sum"}),
    ],
    ids=str,
)
def test_ill_formed(layout):
    with pytest.raises(IllFormed):
        layout.resolve(2, 2)
