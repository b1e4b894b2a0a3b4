"""Breaks right rules in one corner each. `python -m tests.rules.mutants 5000 [SEED]` runs long."""

import itertools
import random
import sys
import time
from collections import Counter
from typing import NamedTuple

from verispmd import Layout
from verispmd.calls.bounds import Bounds
from verispmd.core.claim import Claim, TensorArg
from verispmd.core.errors import IllFormed, InputError, Rejected, Unsupported
from verispmd.frameworks.python import PythonRules
from verispmd.gpu_check.observe import observe
from verispmd.gpu_check.paddle import paddle_kernel
from verispmd.rules.answers import answer
from verispmd.rules.rule import Rule, location_of
from verispmd.run.pool import map_ordered
from verispmd.semantics.kernels.paddle_kernels import import_paddle
from verispmd.semantics.lookup import find_op
from verispmd.verify.adapter import Adapter, Answer
from verispmd.verify.engine import Target, examined
from verispmd.verify.examination import Options

# The body of each kind of rule. Where WRONG holds, it forgets to gather.
BODIES = {
    "pointwise": """
    layout = Layout(dims_mapping=x.dims_mapping, partial=x.partial if WRONG else {})
    return [layout], [layout]
""",
    "along": """
    mapping = list(x.dims_mapping)
    if mapping and not WRONG:
        mapping[dim] = -1
    return [Layout(dims_mapping=mapping)], [Layout(dims_mapping=mapping)]
""",
    "reduce": """
    reduced = {dim % max(x.ndim, 1) for dim in dims or ()} or set(range(x.ndim))
    mapping = [-1 if dim in reduced and not WRONG else axis for dim, axis in enumerate(x.dims_mapping)]
    kept = [-1 if dim in reduced else axis for dim, axis in enumerate(mapping) if flag or dim not in reduced]
    return [Layout(dims_mapping=mapping)], [Layout(dims_mapping=kept)]
""",
    "pad": """
    mapping = list(x.dims_mapping)
    for k in range(len(amounts) // 2):
        if (amounts[2 * k] != 0 or amounts[2 * k + 1] != 0) and not WRONG:
            mapping[-1 - k] = -1
    return [Layout(dims_mapping=mapping)], [Layout(dims_mapping=mapping)]
""",
    "broadcast": """
    mapping = [-1 if size == 1 else axis for size, axis in zip(x.shape, x.dims_mapping)]
    out = [-1] * (y.ndim - x.ndim) + mapping
    of_y = [-1 if size == 1 or WRONG else out[dim] for dim, size in enumerate(y.shape, -y.ndim)]
    return [Layout(dims_mapping=mapping), Layout(dims_mapping=of_y)], [Layout(dims_mapping=out)]
""",
    "product": """
    *batch, rows, inner = x.dims_mapping
    out = Layout(dims_mapping=[*batch, rows, -1], partial={} if inner == -1 or WRONG else {inner: "sum"})
    return [Layout(dims_mapping=x.dims_mapping), Layout(dims_mapping=[*batch, inner, -1])], [out]
""",
}
_BOTH = """
abs acos acosh asin asinh atan atanh ceil cos cosh digamma erf erfinv exp expm1 floor hardswish i0 lgamma
log log10 log1p log2 reciprocal relu relu6 rsqrt sigmoid sign silu sin sinh sqrt square tan tanh trunc
"""
_ATEN = """
absolute erfc exp2 fix frac hardsigmoid log_sigmoid mish round selu sgn sinc special_entr special_erfcx
special_i0e special_i1 special_i1e special_log_ndtr special_ndtr special_ndtri special_bessel_j0
special_bessel_j1 special_bessel_y0 special_bessel_y1 special_airy_ai special_modified_bessel_i0
special_modified_bessel_i1 special_spherical_bessel_j0 signbit logical_not
"""
_WITH_A_NUMBER = """
celu clamp_max clamp_min copysign.Scalar eq.Scalar fmod.Scalar ge.Scalar greater.Scalar gt.Scalar hardshrink
le.Scalar leaky_relu less.Scalar lt.Scalar ne.Scalar not_equal.Scalar remainder.Scalar softshrink
greater_equal.Scalar less_equal.Scalar floor_divide.Scalar
"""
# The kind of rule, its parameters after x, and its ops.
FAMILIES = [
    ("pointwise", "", [f"aten.{name}" for name in f"{_BOTH} {_ATEN}".split()]),
    ("pointwise", "", [f"paddle.{name}" for name in f"{_BOTH} softsign logsigmoid".split()]),
    ("pointwise", "number", [f"aten.{name}" for name in _WITH_A_NUMBER.split()]),
    ("pointwise", "number", ["paddle.elu", "paddle.leaky_relu", "paddle.hardshrink"]),
    ("pointwise", "number optional", ["aten.clamp", "aten.clip"]),
    ("along", "dim", ["aten.logcumsumexp", "paddle.softmax", "paddle.log_softmax"]),
    ("along", "dim dtype", ["aten.cumsum", "aten.cumprod", "aten.softmax.int", "aten.log_softmax.int"]),
    ("along", "dim flag", ["aten.argsort", "paddle.cumprod"]),
    ("reduce", "dims flag", ["aten.amax", "aten.amin", "aten.logsumexp", "aten.sum.dim_IntList"]),
    ("reduce", "dims flag", ["aten.mean.dim", "aten.nansum", "paddle.max", "paddle.mean", "paddle.amin"]),
    ("pad", "amounts", ["aten.constant_pad_nd"]),
    ("broadcast", "y", ["aten.maximum", "aten.mul.Tensor", "paddle.multiply"]),
    ("product", "y", ["aten.mm", "aten.bmm"]),
]
OPS = [(kind, names.split(), op) for kind, names, ops in FAMILIES for op in ops]
# Each corner, with the parameter that it needs.
CORNERS = {
    "rank": ("x", [f"x.ndim == {rank}" for rank in range(1, 6)]),
    "dtype": ("x", [f"x.dtype == {name!r}" for name in ("int64", "int32", "float64", "bfloat16", "uint8")]),
    "size": (
        "x",
        ["x.ndim and x.shape[0] > 40", "x.ndim and x.shape[-1] == 7", "x.ndim > 1 and x.shape[1] == 1"],
    ),
    "mesh axis": (
        "x",
        [f"len(x.mesh) > {k} and x.placements[{k}] != 'R'" for k in (1, 2)] + ["x.mesh[0] == 3"],
    ),
    "partial op": ("x", [f"{op!r} in x.partial.values()" for op in ("sum", "avg", "max", "min", "prod")]),
    "number": ("number", ["number is not None and number < 0", "number == 2", "isinstance(number, int)"]),
    "optional argument": ("optional", ["optional is None", "optional is not None and number is None"]),
    "dtype argument": ("dtype", ["dtype is not None", "dtype == 'float64'"]),
    "flag": ("flag", ["flag", "not flag"]),
    "negative axis": ("dim", ["dim < 0", "dim == -2"]),
    "list entry": ("dims", ["-1 in dims", "len(dims) == 2", "not dims"]),
    "amount": ("amounts", ["amounts[0] == 0", "amounts[1] < 0", "len(amounts) > 2 and amounts[3] > 0"]),
}
_DRAWS, _RUNS = 600, 6


class Mutant(NamedTuple):
    kind: str
    parameters: list
    op: str
    corner: str
    condition: str
    black_box: bool

    def rule(self, condition):
        source = f"def rule({', '.join(['x', *self.parameters])}):{BODIES[self.kind]}"
        names = {"Layout": Layout, "__name__": "mutant"}
        exec(compile(source.replace("WRONG", f"({condition})"), "<mutant>", "exec"), names)
        return Rule(
            "rule", find_op(self.op, *self.example()).name, names["rule"], location=location_of(names["rule"])
        )

    def example(self):
        return _arguments(self, random.Random(0), TensorArg((2, 2), Layout(placements=["R"]))), ()


def _arguments(mutant, rng, x):
    parameters, rank = mutant.parameters, len(x.shape)
    axes = range(-rank, rank)
    of_y = (*x.shape[:-2], x.shape[-1], 2) if mutant.kind == "product" else x.shape[rng.randrange(rank) :]
    values = {
        "y": TensorArg(of_y, Layout(placements=["R"] * len(x.layout.placements)), x.dtype),
        "number": rng.choice([0.5, -1.0, 2.0, 2, 1]),
        "optional": rng.choice([None, 1.5]),
        "dtype": rng.choice([None, "float64"]),
        "flag": rng.random() < 0.5,
        "dim": rng.choice(axes),
        "dims": tuple(rng.sample(axes, min(rank, rng.randrange(3)))),
        "amounts": tuple(rng.choice([0, 1, -1]) for _ in range(2 * rng.randint(1, min(rank, 2)))),
    }
    if "optional" in parameters and rng.random() < 0.3:
        values["number"] = None
    return (x, *(values[name] for name in parameters))


def mutants(seed):
    """Corners take turns, so that the rarer ones are not crowded out."""
    rng = random.Random(seed)
    for corner in itertools.cycle([*CORNERS, *["rank", "dtype", "size", "mesh axis", "partial op"] * 3]):
        needed, conditions = CORNERS[corner]
        fitting = [
            x for x in OPS if needed in ("x", *x[1]) and (corner != "partial op" or x[0] == "pointwise")
        ]
        yield Mutant(*rng.choice(fitting), corner, rng.choice(conditions), rng.random() < 0.3)


def is_wrong_on_the_kernel(mutant):
    rng, right, wrong = random.Random(str(mutant)), mutant.rule("False"), mutant.rule(mutant.condition)
    kernel, runs = paddle_kernel(right.op) if right.op.startswith("paddle.") else None, 0
    for _ in range(_DRAWS):
        rank, mesh = rng.randint(1, 5), (rng.choice([2, 3]), 2, 2)[: rng.randint(1, 3)]
        shape = tuple(rng.choice([1, 2, 3, 7] if dim else [2, 4, 42]) for dim in range(rank))
        partial = f"P({rng.choice(['sum', 'avg', 'max', 'min', 'prod'])})"
        options = ["R", "R", partial, partial, *(f"S({dim})" for dim in range(rank))]
        dtype = rng.choice(["float32"] * 4 + ["int64", "int32", "float64", "bfloat16", "uint8"])
        x = TensorArg(shape, Layout(placements=rng.sample(options, len(mesh))), dtype)
        call = Claim(right.op, mesh, _arguments(mutant, rng, x), ())
        try:
            claim = answer(wrong, call)
            if claim == answer(right, call):
                continue
        except (InputError, Rejected, Unsupported, IllFormed):
            continue
        if observe(claim, kernel=kernel).observed == "mismatch":
            return True
        if (runs := runs + 1) == _RUNS:
            break
    return False


class BlackBox(Adapter):
    """Asks a rule at given sizes alone, as one in C++ is asked."""

    name, version, has_kernels = "black box", "", False

    def __init__(self, rule):
        self._python = PythonRules()
        self.subject = self._python.add(rule)
        self._rule = rule

    def subjects(self, name=None):
        return [self.subject]

    def ask(self, subject, question):
        return [Answer(answer(self._rule, question))]

    def outputs(self, subject, call):
        return self._python.outputs(subject, call)

    def turns(self, subject):
        return self._python.turns(subject)


def outcome_of(mutant):
    if not is_wrong_on_the_kernel(mutant):
        return None
    rule = mutant.rule(mutant.condition)
    if mutant.black_box:
        adapter = BlackBox(rule)
        subject = adapter.subject
    else:
        adapter = PythonRules()
        subject = adapter.add(rule)
    (result,) = examined(Target(adapter, subject), Options(Bounds()))
    return result.scope or result.verdict


def campaign(count, seed=0, jobs=1):
    """What became of `count` mutants that a real kernel shows wrong: a verdict, or the scope of a proof."""
    import_paddle()
    drawn, tried = itertools.tee(mutants(seed))
    outcomes = zip(tried, map_ordered(outcome_of, drawn, jobs=jobs), strict=False)
    return itertools.islice(((mutant, outcome) for mutant, outcome in outcomes if outcome), count)


if __name__ == "__main__":
    start, outcomes, ops, black_boxes = time.time(), Counter(), set(), 0
    for mutant, outcome in campaign(*map(int, sys.argv[1:])):
        outcomes[str(outcome)] += 1
        ops.add(mutant.op)
        black_boxes += mutant.black_box
        if outcome != "refuted":
            print(outcome, mutant, flush=True)
        if outcomes.total() % 50 == 0:
            frameworks = dict(Counter(op.partition(".")[0] for op in ops))
            print(
                dict(outcomes),
                f"{black_boxes} black boxes",
                frameworks,
                f"{time.time() - start:.0f} s",
                flush=True,
            )
