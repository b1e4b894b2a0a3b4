from verispmd import solver
from verispmd.formats.one_line.claims import claim_from_line as claim


def decide(line):
    return solver.decide(claim(line))
