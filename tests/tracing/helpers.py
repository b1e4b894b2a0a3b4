import verispmd
from verispmd import solver
from verispmd.formats.one_line.claims import claim_from_line


def decide(line):
    return solver.decide(claim_from_line(line), conditions=False)


def verdict(function, claim):
    """`claim` is a one-line claim about `f` or `f_grad`."""
    verispmd.torch_op(function, name="f")
    return decide(claim).verdict
