"""Each bare and Paddle op's definition against the real kernels, which run in a child: some calls kill it."""

import random
import re

import numpy as np
import pytest

from tests.ops.calls import BARE, PADDLE, cases, disagreement, draw_arguments, fill
from tests.ops.test_paddle_layers import NAMES as LAYERS
from tests.ops.test_paddle_math import DRAWS
from verispmd.core.claim import leaves, map_leaves
from verispmd.core.errors import Rejected, Unsupported
from verispmd.run.pool import WorkerFailure, map_ordered
from verispmd.semantics.concrete import run
from verispmd.semantics.kernels.paddle_kernels import FALLBACKS, GPU_ONLY, import_paddle, run_kernel

torch = pytest.importorskip("torch")
pytest.importorskip("paddle")

OPS = {name: op for name, op in (BARE | PADDLE).items() if name.removeprefix("paddle.") not in GPU_ONLY}
CASES_PER_FLAVOUR = 2
# Blind draws would spend long on these and find nothing.
NEVER_GUESSED = re.compile(r"paddle\.(adamw?|update_loss_scaling|roi_align(_grad)?)_?")
DRAWN_ELSEWHERE = {f"paddle.{name}" for name in (*DRAWS, *LAYERS)}
TOLERANCES = {"paddle.radam_": 1e-4}  # it rounds beta2 to float32, and divides by 1 - beta2


def run_equivalent(name, args):
    tensors = map_leaves(args, lambda x: torch.tensor(x) if isinstance(x, np.ndarray) else x)
    return [x if x is None else x.numpy() for x in leaves(OPS[name].kernel(*tensors))]


def faults_of(name):
    op = OPS[name]
    found = [] if NEVER_GUESSED.fullmatch(name) else cases(op, CASES_PER_FLAVOUR)
    if not any(case.flavour == "plain" for case in found) and name not in DRAWN_ELSEWHERE:
        return ["there is no sample"]
    has_kernel = name in PADDLE and name.removeprefix("paddle.") not in FALLBACKS
    kernels = [run_kernel] * has_kernel + [run_equivalent] * (op.kernel is not None)
    return [
        f"{kernel.__name__}{case}: {fault}"
        for case in found
        for kernel in kernels
        if (
            fault := disagreement(
                case.outputs, kernel(name, case.args), case.flavour == "empty", TOLERANCES.get(name, 1e-5)
            )
        )
    ]


def grouped_by_module():
    groups = {}
    for name, op in OPS.items():
        family = "paddle" if name in PADDLE else "bare"
        groups.setdefault(f"{family}-{op.definition.__module__.rpartition('.')[2]}", []).append(name)
    return [pytest.param(names, id=group) for group, names in groups.items()]


@pytest.mark.parametrize("names", grouped_by_module())
def test_definitions_agree_with_the_kernels(names):
    import_paddle()
    outcomes = zip(names, map_ordered(faults_of, names, jobs=1), strict=True)
    assert {name: faults for name, faults in outcomes if faults} == {}


def test_every_bare_op_has_an_equivalent():
    assert len(BARE) >= 45
    assert [name for name, op in BARE.items() if op.kernel is None] == []


@pytest.mark.parametrize("name", BARE)
def test_a_bare_op_rejects_only_shapes_on_which_its_equivalent_raises(name):
    """Otherwise a shard would be refuted for a reason that gpu-check cannot see."""
    rng = random.Random(name)
    for flavour in ("plain", "ones", "empty") * 6:
        args = fill(draw_arguments(BARE[name], flavour, rng), rng)
        try:
            run(BARE[name], args)
        except Rejected as error:
            if "takes only" not in str(error):
                with pytest.raises((RuntimeError, ValueError, IndexError)):
                    run_equivalent(name, args)


ROWS = np.ones((2, 3))
REFUSED_BY_PADDLE = {
    "matmul": [ROWS, ROWS],
    "add": [ROWS, np.ones(2)],
    "max": [np.ones((2, 0)), [1]],
    "reshape": [ROWS, [4, 2]],
    "expand": [ROWS, [4, 3]],
    "concat": [[ROWS, ROWS.T], 0],
    "split_with_num": [ROWS, 2, 1],
    "index_select": [ROWS, np.array([2]), 0],
    "embedding": [np.array([2]), ROWS],
    "topk": [ROWS, 4],
    "layer_norm": [ROWS, np.ones(2), None],
    "swiglu": [ROWS, None],
    "conv2d": [np.ones((1, 2, 3, 3)), np.ones((1, 1, 2, 2))],
    "floor_divide": [np.array([1]), np.array([0])],
    "relu": [np.array([True])],
}


@pytest.mark.parametrize("name", REFUSED_BY_PADDLE)
def test_a_definition_rejects_what_paddle_refuses(name):
    import_paddle()
    op, args = f"paddle.{name}", REFUSED_BY_PADDLE[name]
    with pytest.raises(Rejected):
        run(PADDLE[op], args)
    (outcome,) = map_ordered(lambda call: run_kernel(op, call), [args], jobs=1)
    assert isinstance(outcome, WorkerFailure)
    assert outcome.message.startswith("raised Rejected")


@pytest.mark.parametrize(
    ("name", "args"),
    [
        *((name, [ROWS[:1], ROWS[0], ROWS[:0]]) for name in ("subtract", "multiply", "maximum", "fmin")),
        *((name, [ROWS[:0], ROWS[:0], [0], True]) for name in ("sum", "mean")),
        *((name, [ROWS[:0], ROWS[:0], ROWS[:0], [0], True]) for name in ("max", "logsumexp")),
    ],
)
def test_some_gradient_kernels_check_nothing_on_an_empty_shard(name, args):
    op = f"paddle.{name}_grad"
    assert not disagreement(run(PADDLE[op], args), run_kernel(op, args))


def ones(*shape):
    return np.ones(shape)


@pytest.mark.parametrize(
    ("name", "args"),
    [
        *(("p_norm", [ones(2, 0), order, 1]) for order in (np.inf, -np.inf, -1.0)),
        ("bmm_grad", [ones(2, 2, 0), ones(2, 0, 2), ones(2, 2, 2)]),
        ("conv2d_grad", [ones(2, 0, 3, 3), ones(2, 0, 2, 2), ones(2, 2, 2, 2)]),
        ("conv2d_transpose", [ones(2, 2, 3, 3), ones(2, 0, 2, 2)]),
        ("conv2d_transpose", [ones(2, 0, 3, 3), ones(0, 2, 2, 2)]),
        ("conv2d_transpose_grad", [ones(2, 2, 3, 3), ones(2, 0, 2, 2), ones(2, 0, 4, 4)]),
        ("reshape", [ones(0, 4, 2), [0, -1]]),
        ("reshape", [ones(4, 0), [0, 2, -1]]),
    ],
)
def test_a_definition_takes_the_empty_shards_that_paddle_takes(name, args):
    op = f"paddle.{name}"
    outputs = run(PADDLE[op], args)
    assert all(output.defined.all() for output in outputs)
    assert not disagreement(outputs, run_kernel(op, args))


@pytest.mark.parametrize(("start", "end"), [(-1, -100), (3, 0), (7, -4), (-9, 1), (1, 3)])
@pytest.mark.parametrize("stride", [-1, -2])
def test_a_negative_stride_slices_backwards(start, end, stride):
    x, bounds = np.arange(10.0).reshape(2, 5), ([1], [start], [end], [stride])
    for op, tensors in (("strided_slice", [x]), ("strided_slice_grad", [x, x[:, start:end:stride] + 1])):
        args, name = [*tensors, *bounds], f"paddle.{op}"
        for kernel in (run_kernel, run_equivalent):
            assert not disagreement(run(PADDLE[name], args), kernel(name, args))


def test_only_the_bare_expand_grad_reads_its_shape():
    args = [np.ones((2, 1)), ROWS, [2, 6]]
    with pytest.raises(Rejected):
        run(BARE["expand_grad"], args)
    assert not disagreement(run(PADDLE["paddle.expand_grad"], args), run_kernel("paddle.expand_grad", args))


def test_a_wrong_definition_would_be_noticed():
    assert disagreement(run(PADDLE["paddle.softmax"], [ROWS, 0]), run_kernel("paddle.softmax", [ROWS, 1]))


def test_an_op_without_a_kernel_is_unsupported():
    with pytest.raises(Unsupported, match="no kernel no_such_op"):
        run_kernel("paddle.no_such_op", [ROWS])
