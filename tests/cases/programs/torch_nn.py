"""The differentiable collectives of `torch.distributed.nn`, as they are published."""

from torch import cat
from torch.distributed.nn import functional

from verispmd import program


def same(x):
    return x


@program(same, "[s,h] P(sum) -> R on 2", grads="R", output_grads="P(sum)")
def good_all_reduce_of_partial_gradients(x):
    return functional.all_reduce(x)


@program(same, "[s,h] P(sum) -> R on 2", grads="R")
def bad_all_reduce_of_replicated_gradients(x):
    return functional.all_reduce(x)


@program(same, "[s,h] S(0) -> R on 2 if even", grads="S(0)", output_grads="P(sum)")
def good_all_gather_of_partial_gradients(x):
    return cat(functional.all_gather(x))
