"""Compares one call of an op's definition with its real kernel."""

from typing import NamedTuple

import numpy as np

from verispmd.core.claim import leaves, map_leaves
from verispmd.core.dtypes import KINDS
from verispmd.core.errors import InputError, Rejected, Unsupported
from verispmd.semantics import concrete
from verispmd.semantics.evaluate import TooLarge
from verispmd.semantics.opaque import Unspecified

_HUGE = 1e13  # rounding can make a kernel miss a pole by a little


class Sample(NamedTuple):
    """Tensors are NumPy arrays, and dtypes are strings."""

    args: tuple
    kwargs: dict

    @property
    def arrays(self):
        return [x for x in leaves([self.args, list(self.kwargs.values())]) if isinstance(x, np.ndarray)]

    def changed(self, change):
        """The sample with `change(position, array)` in place of each tensor."""
        positions = iter(range(len(self.arrays)))

        def leaf(x):
            return change(next(positions), x) if isinstance(x, np.ndarray) else x

        return Sample(map_leaves(self.args, leaf), {k: map_leaves(x, leaf) for k, x in self.kwargs.items()})

    def __str__(self):
        def text(x):
            if not isinstance(x, np.ndarray):
                return x
            return f"{x.dtype}{list(x.shape)}" + (f"={x.ravel().tolist()}" if 0 < x.size <= 6 else "")

        kwargs = {name: map_leaves(x, text) for name, x in self.kwargs.items()}
        return f"{map_leaves(self.args, text)} {kwargs or ''}".replace("'", "")


class Disagreement(AssertionError):
    pass


def compare(op, sample, kernel, unchecked=False, tolerance=1e-6):
    """Raises `Disagreement`, or says how they agree: "values", "rejected" or "skipped".

    `kernel(sample)` gives a list of arrays and Nones, or raises `Rejected`. An `unchecked` kernel reads
    out of bounds instead of raising, so it is not run on what the definition rejects.
    """
    try:
        ours = concrete.run(op, sample.args, sample.kwargs)
    except (Rejected, InputError) as error:
        ours = error
        if unchecked:
            return "skipped"
    except Unsupported as error:
        if "its definition" in str(error):
            raise Disagreement(f"{op.name}{sample}: {error}") from error
        return "skipped"
    except (Unspecified, TooLarge):
        return "skipped"
    try:
        theirs = kernel(sample)
    except Rejected as error:
        if isinstance(ours, Exception) or any(x is not None and not x.defined.all() for x in ours):
            return "rejected"
        raise Disagreement(f"{op.name}{sample}: only the kernel rejects it: {error}") from None
    if isinstance(ours, Exception):
        raise Disagreement(f"{op.name}{sample}: only the definition rejects it: {ours}")
    if len(ours) != len(theirs):
        raise Disagreement(f"{op.name}{sample}: {len(ours)} outputs, where the kernel has {len(theirs)}")
    if any(x is not None and x.dtype == np.float32 for x in (*theirs, *sample.arrays)):
        tolerance = max(tolerance, 1e-4)
    for number, (our, their) in enumerate(zip(ours, theirs, strict=True)):
        if fault := difference(our, their, tolerance):
            raise Disagreement(f"{op.name}{sample}: output {number} {fault}")
    return "values"


def difference(ours, theirs, tolerance):
    """An undefined entry must be NaN or infinite in the kernel, and a defined one must be equal."""
    if ours is None or theirs is None:
        return (
            None if ours is theirs else f"is absent in the {'definition' if ours is None else 'kernel'} alone"
        )
    if ours.values.shape != theirs.shape:
        return f"has shape {ours.values.shape}, not {theirs.shape}"
    if KINDS[ours.dtype] != KINDS[theirs.dtype.name]:
        return f"is {ours.dtype}, not {theirs.dtype}"
    with np.errstate(all="ignore"):
        values = ours.values.astype(theirs.dtype) if theirs.dtype == np.float32 else ours.values
    if theirs.dtype.kind == "f":
        at_a_pole = ~(abs(theirs) < _HUGE)
        agree = np.where(ours.defined, np.isclose(values, theirs, tolerance, tolerance), at_a_pole)
    else:  # integers have no NaN, so anything may stand where they are undefined
        agree = (values == theirs) | ~ours.defined
    if agree.all():
        return None
    at = tuple(np.argwhere(~agree)[0].tolist())
    return f"at {at} is {ours.values[at] if ours.defined[at] else 'undefined'}, not {theirs[at]}"


def torch_kernel(function):
    """A torch function as `compare` takes it. It gets copies, so it may work in place."""
    import torch

    def convert(x):
        if isinstance(x, np.ndarray):
            return torch.from_numpy(x.copy()).clone(memory_format=torch.contiguous_format)
        if isinstance(x, tuple | list):
            return [convert(item) for item in x]
        return getattr(torch, x) if isinstance(x, str) and x in KINDS else x

    def run(sample):
        args, kwargs = convert(sample.args), {name: convert(x) for name, x in sample.kwargs.items()}
        try:
            result = function(*args, **kwargs)
        except (RuntimeError, IndexError, ValueError, TypeError) as error:
            raise Rejected(str(error).partition("\n")[0][:200]) from None
        return [None if x is None else torch.as_tensor(x).detach().clone().numpy() for x in leaves([result])]

    return run
