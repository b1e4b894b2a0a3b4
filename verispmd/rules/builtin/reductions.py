"""Rules of sum, mean and max. No axis, or an empty list, means every axis."""

from collections.abc import Sequence

from verispmd.rules.builtin.catalog import builtin, dims_of
from verispmd.rules.resolution.factors import Factors, Shaped
from verispmd.rules.resolution.notation import UNNAMED, notation

Axes = int | Sequence[int] | None


def _reducing(x: Shaped, axis: Axes, keepdim: bool) -> tuple[list[str], list[str], list[str]]:
    """The dims of `x`, those of the result, and those that are reduced."""
    dims = dims_of(x)
    axes = [axis] if isinstance(axis, int) else axis
    gone = [dims[dim] for dim in axes] if axes and dims else dims
    return dims, [UNNAMED if dim in gone else dim for dim in dims if keepdim or dim not in gone], gone


@builtin("sum")
def sum_(x: Shaped, axis: Axes = None, keepdim: bool = False) -> Factors:
    dims, out, _ = _reducing(x, axis, keepdim)
    return Factors(notation([dims], [out]), linear=[0])


@builtin("mean")
def mean(x: Shaped, axis: Axes = None, keepdim: bool = False) -> Factors:
    dims, out, gone = _reducing(x, axis, keepdim)
    return Factors(notation([dims], [out]), reduced=dict.fromkeys(gone, "avg"), linear=[0])


@builtin("max")
def max_(x: Shaped, axis: Axes = None, keepdim: bool = False) -> Factors:
    dims, out, gone = _reducing(x, axis, keepdim)
    return Factors(notation([dims], [out]), reduced=dict.fromkeys(gone, "max"), also=["P(max) -> P(max)"])


@builtin("sum_grad")
def sum_grad(x: Shaped, out_grad: Shaped, axis: Axes = None, keepdim: bool = False) -> Factors:
    dims, out, _ = _reducing(x, axis, keepdim)
    return Factors(notation([dims, out], [dims]), linear=[1], increasing=[1], unread=[0])


@builtin("mean_grad")
def mean_grad(x: Shaped, out_grad: Shaped, axis: Axes = None, keepdim: bool = False) -> Factors:
    # The kernel divides by the number of entries that it sees.
    dims, out, gone = _reducing(x, axis, keepdim)
    return Factors(notation([dims, out], [dims]), replicated=gone, linear=[1], increasing=[1], unread=[0])


@builtin("max_grad")
def max_grad(x: Shaped, out: Shaped, out_grad: Shaped, axis: Axes = None, keepdim: bool = False) -> Factors:
    dims, left, _ = _reducing(x, axis, keepdim)
    return Factors(notation([dims, left, left], [dims]), linear=[2], increasing=[2])
