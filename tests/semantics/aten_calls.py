"""Records the ATen calls that torch code makes, forward and backward."""

import contextlib
import itertools
import warnings

import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_map_only

from tests.semantics.comparison import Sample
from verispmd.core.claim import leaves, map_leaves
from verispmd.semantics.registry import defined_ops
from verispmd.semantics.tracing.schemas import overload_of

# Those that only a GPU has are compared in test_gpu_only.py.
ATEN_OPS = {
    name: op
    for name, op in defined_ops().items()
    if name.startswith("aten.") and not op.definition.__module__.endswith("accelerated")
    if overload_of(name) is not None  # a later torch may drop an op
}
_DTYPES = (torch.float64, torch.float32, torch.int64, torch.int32, torch.bool, torch.int8)
_MOST_ENTRIES = 900
_LARGEST = 200  # definitions do not guard exp against overflow


def overload(name):
    _, base, variant = name.split(".")
    return getattr(getattr(torch.ops.aten, base), variant)


def _is_plain(x):
    """Whether a claim could hold it. Its inputs are finite."""
    if isinstance(x, torch.Tensor):
        dense = x.layout == torch.strided and x.dtype in _DTYPES and x.numel() <= _MOST_ENTRIES
        return dense and not x._is_zerotensor() and bool((x.double().abs() < _LARGEST).all())
    return x in _DTYPES if isinstance(x, torch.dtype) else not isinstance(x, complex) and x == x


def plain(x):
    if isinstance(x, torch.Tensor):
        return x.detach().numpy().copy()
    return str(x).removeprefix("torch.") if isinstance(x, torch.dtype) else x


class Recorder(TorchDispatchMode):
    def __init__(self, names):
        super().__init__()
        self.names, self.calls = names, []

    def __torch_dispatch__(self, func, types, args=(), kwargs=None):
        kwargs = kwargs or {}
        if str(func) in self.names and all(map(_is_plain, leaves([args, list(kwargs.values())]))):
            sample = Sample(map_leaves(args, plain), {k: map_leaves(x, plain) for k, x in kwargs.items()})
            self.calls.append((str(func), sample))
        return func(*args, **kwargs)


def calls_of(function, args, kwargs, names=ATEN_OPS):
    """Composite ops show only in inference mode, and what they are made of only outside it."""
    recorder = Recorder(names)
    with warnings.catch_warnings(action="ignore"), contextlib.suppress(RuntimeError):
        with torch.inference_mode(), recorder:
            function(*args, **kwargs)
        args = tree_map_only(torch.Tensor, lambda x: x.detach().requires_grad_(x.is_floating_point()), args)
        with recorder:
            outputs = [x for x in leaves([function(*args, **kwargs)]) if getattr(x, "requires_grad", False)]
        grads = [torch.randn_like(x) for x in outputs]
        with recorder:
            torch.autograd.backward(outputs, grads)
    return recorder.calls


def opinfo_calls(part, parts, samples_each):
    """The calls behind a share of PyTorch's own samples, for the OpInfos that are named like a defined op."""
    from torch.testing._internal.common_methods_invocations import op_db

    bases = {name.split(".")[1] for name in ATEN_OPS}
    infos = [info for info in op_db if info.name.startswith("nn.") or info.name.replace(".", "_") in bases]
    for info in infos[part::parts]:
        torch.manual_seed(0)
        dtype = next((d for d in _DTYPES if info.supports_dtype(d, "cpu")), None)
        with warnings.catch_warnings(action="ignore"):
            samples = (
                list(itertools.islice(info.sample_inputs("cpu", dtype), 8 * samples_each)) if dtype else []
            )
        for sample in samples[:: -(-len(samples) // samples_each) or 1]:
            yield from calls_of(info.op, (sample.input, *sample.args), sample.kwargs)
