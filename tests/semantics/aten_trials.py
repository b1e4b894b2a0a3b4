"""Tries an ATen op against its kernel, and knows where the two are not meant to agree."""

import re
import warnings
import zlib

import numpy as np

from tests.semantics.aten_calls import ATEN_OPS, overload
from tests.semantics.aten_examples import examples
from tests.semantics.comparison import Disagreement, Sample, compare, torch_kernel
from tests.semantics.sampling import draw, variants
from verispmd.semantics.kernels.unchecked import trusts_shapes

# Beside floats, some paths through these kernels take integers or bools. The definitions never do.
FLOATS_ONLY = re.compile(r"backward|conv|einsum|index_reduce")
# They too read or write past the end of a tensor that is too short.
UNCHECKED = re.compile(r"_fused_(adam|sgd)|grid_sampler_.d_backward|lu_unpack")


def is_unchecked(op, sample):
    """Whether the definition may reject the call whatever the kernel does with it."""
    if trusts_shapes(op.name) or UNCHECKED.search(op.name) or sample.kwargs.get("enable_gqa"):
        return True
    if "index_" in op.name and not sample.arrays[0].size:  # some kernels return before they check indices
        return True
    if "attention" in op.name:  # some kernels take these, though the documented formula has no value
        _, key, value, *options = sample.args
        both_masks = len(options) == 3 and options[0] is not None and options[2]
        return both_masks or key.shape[-2:-1] != value.shape[-2:-1] or not all(x.size for x in sample.arrays)
    values = [x for p, x in zip(op.parameters, sample.args, strict=False) if p.kind in ("tensor", "tensors")]
    return bool(FLOATS_ONLY.search(op.name)) and any(x.dtype.kind != "f" for x in Sample(values, {}).arrays)


class Trial:
    """Gathers an op's disagreements with its kernel."""

    def __init__(self, name):
        self.op, self.kernel = ATEN_OPS[name], torch_kernel(overload(name))
        self.rng = np.random.default_rng(zlib.crc32(name.encode()))
        self.agreed, self.faults = [], []

    def compare(self, sample, legal=False):
        unchecked = not legal and is_unchecked(self.op, sample)
        try:
            with warnings.catch_warnings(action="ignore"):
                outcome = compare(self.op, sample, self.kernel, unchecked)
        except Disagreement as fault:
            self.faults.append(str(fault))
            return
        if outcome == "values" and all(x.size for x in sample.arrays):
            self.agreed.append(sample)

    def search(self, wanted, effort=1):
        """Written examples, then random calls until enough are legal. The legal ones, highest rank first."""
        written = examples().get(self.op.name, [])
        for sample in written[: 30 * wanted]:
            self.compare(sample, legal=True)
        for attempt in range(300 * effort):
            if attempt >= 4 * wanted and len(self.agreed) >= (1 if written else wanted):
                break
            self.compare(draw(self.op, self.rng))
        return sorted(
            self.agreed, key=lambda sample: -min(3, max((x.ndim for x in sample.arrays), default=0))
        )

    def run(self, effort):
        for sample in self.search(2 * effort, effort)[: 2 * effort]:
            for variant in variants(self.op, sample, self.rng, 8 * effort):
                self.compare(variant)
        return self
