import itertools

import pytest

from verispmd import Bounds
from verispmd.calls import listing as calls
from verispmd.calls.listing import Listing
from verispmd.calls.patterns import REPLICATED
from verispmd.core import choices, splits
from verispmd.core import terms as t
from verispmd.core.claim import Claim, TensorArg, leaves
from verispmd.core.errors import Rejected, Unsupported
from verispmd.core.layout import Cut
from verispmd.core.splits import meets_split
from verispmd.semantics import dsl as v
from verispmd.semantics.call import output_tensors
from verispmd.semantics.lookup import find_op
from verispmd.semantics.op import Op

DTYPES = ("float32", "int64", "bool")
SIZES = (1, 2, 3)


def tensors(max_rank, dtypes=("float32",)):
    shapes = [shape for rank in range(max_rank + 1) for shape in itertools.product(SIZES, repeat=rank)]
    return [TensorArg(shape, REPLICATED, dtype) for shape in shapes for dtype in dtypes]


def lists(values, longest):
    return [chosen for n in range(longest + 1) for chosen in itertools.product(values, repeat=n)]


def is_legal(claim):
    try:
        output_tensors(claim)
    except Rejected:
        return False
    return True


def instances(pattern):
    symbols = [s for s in pattern.claim.symbols if s.low == 1 and s not in pattern.claim.mesh]
    for sizes in itertools.product(SIZES, repeat=len(symbols)):
        if not (instance := pattern.claim.at(dict(zip(symbols, sizes, strict=True)))).assume:
            yield instance


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("maximum", [tensors(2, DTYPES)] * 2),
        ("aten.matmul.default", [tensors(2)] * 2),
        ("index_select", [tensors(2), tensors(2, ["int64"]), range(-4, 4)]),
        ("sum", [tensors(2, DTYPES), [None, *lists(range(-3, 3), 2)], [False, True]]),
        ("expand", [tensors(2), lists([-1, *SIZES], 2)]),
        ("aten.squeeze.dim", [tensors(2), range(-4, 4)]),
        ("aten.cat.default", [[x for x in lists(tensors(2), 2) if x], range(-3, 3)]),
    ],
)
def test_patterns_hold_exactly_the_calls_that_the_op_takes(name, arguments):
    op = find_op(name)
    patterns = list(Listing(op, Bounds(max_rank=2, max_tensors=2)))
    covered = {instance.args: instance for pattern in patterns for instance in instances(pattern)}
    tried = (Claim(name, (2,), args, ()) for args in itertools.product(*arguments))
    legal = {claim.args for claim in tried if is_legal(claim)}
    assert legal
    assert legal <= covered.keys()
    assert all(map(is_legal, covered.values()))


def spelled(name, bounds=None, **options):
    found = Listing(find_op(name), bounds or Bounds(), **options)
    shown = [[x.shape if isinstance(x, TensorArg) else x for x in p.claim.args] for p in found]
    return {repr(args).replace(" ", "") for args in shown}, found


def test_a_reshape_merges_splits_and_infers_and_says_that_those_are_a_sample():
    found, enumeration = spelled("aten.view.default", Bounds(max_rank=2))
    wanted = ["[(a,b),(a*b,)]", "[(a*b,),(a,-1)]", "[(a*b,c),(a,b*c)]", "[(a,b),(b,a)]", "[(1,a),(a,1)]"]
    assert set(wanted) <= found
    assert list(enumeration.sampled) == ["size"]


def test_plain_calls_have_one_spelling():
    found = Listing(find_op("sum"), Bounds(), plain=True)
    axes = {pattern.claim.args[1] for pattern in found}
    assert (0, 2) in axes
    assert not axes & {(2, 0), (-1,)}


def test_spellings_of_one_computation_share_a_meaning():
    found = Listing(find_op("softmax"), Bounds())
    meanings = {p.claim.args[1]: p.meaning for p in found if len(p.claim.inputs[0].shape) == 2}
    assert meanings[-1] == meanings[1] != meanings[0] == meanings[-2]


def test_scalars_are_symbols_unless_the_op_needs_their_values():
    def scale(x: v.Tensor, factor: v.Scalar):
        return x * factor

    def rounded(x: v.Tensor, factor: v.Scalar):
        return x * round(factor)

    free, needy = (Listing(Op(f.__name__, f), Bounds(max_rank=1)) for f in (scale, rounded))
    assert any(isinstance(p.claim.args[1], t.Term) for p in free)
    assert not any(isinstance(p.claim.args[1], t.Term) for p in needy)
    assert not free.sampled
    assert 0.5 in needy.sampled["factor"]


def test_a_rejection_that_saw_a_dtype_does_not_rule_out_the_others():
    def bits(x: v.Tensor, y: v.Tensor):
        v.require(x.kind == "int" and y.ndim == 2, "it takes integers and a matrix")
        return y

    found = Listing(Op("bits", bits), Bounds(max_rank=2))
    kinds = {(len(x.shape), x.dtype, y.dtype) for x, y in (p.claim.inputs for p in found)}
    assert kinds == set(itertools.product(range(3), ["int64"], DTYPES))


def test_calls_without_semantics_are_gaps():
    def partly(x: v.Tensor, flag: bool):
        if flag:
            raise Unsupported("the flag has no semantics")
        return x

    found = Listing(Op("partly", partly), Bounds(max_rank=1))
    assert {p.claim.args[1] for p in found} == {False}
    assert list(found.gaps) == ["the flag has no semantics"]


def test_a_dim_that_sets_the_number_of_outputs_is_sampled():
    found = Listing(find_op("aten.unbind.int"), Bounds(max_rank=2))
    assert {len(pattern.outputs) for pattern in found} == {1, 2, 3, 4}
    assert (list(found.sampled), found.gaps) == (["the size of one dim"], {})


def test_an_enumeration_that_is_cut_short_says_so(monkeypatch):
    monkeypatch.setattr(calls, "_MAX_TRACES", 200)
    found = Listing(find_op("sum"), Bounds())
    assert max(len(p.claim.inputs[0].shape) for p in found) < 3
    assert "too many" in next(iter(found.gaps))


def test_given_layouts_are_all_the_well_formed_ones():
    assert len(choices.all_layouts(3, "float32", 2)) == 9 * 9 - 3 - 18  # no dim twice, and no ops that clash
    assert len(choices.all_layouts(3, "float32", 2, co_shard=True)) == 60 + 2 * 3
    assert "P(avg)" not in set(leaves([str(x) for x in choices.all_layouts(1, "int64", 1)]))


@pytest.mark.parametrize("split", ["nonempty", "even"])
def test_split_conditions_agree_with_real_shards(split):
    for size, mesh, axes in itertools.product(
        range(1, 30), lists((1, 2, 3, 4), 2)[5:], [(0,), (0, 1), (1, 0)]
    ):
        conditions = splits.split_conditions([size], (axes,), mesh, split)
        assert (t.and_(*conditions) is t.TRUE) == meets_split(size, tuple(map(Cut, axes)), mesh, split)
