"""Random parallel programs, right and mutated. Runs do not help the prover, and then attack its proofs.

`python -m tests.programs.campaign COUNT SEED`
"""

import itertools
import random
import sys
from collections import Counter

import torch
import torch.distributed as dist
import torch.distributed._functional_collectives as funcol

from verispmd.core.errors import InputError, Unsupported
from verispmd.programs.decision import Decision, _Open
from verispmd.programs.declaration import Declaration
from verispmd.programs.interception import intercepted
from verispmd.programs.refutation import Search
from verispmd.programs.statement import ProgramStatement

POINTWISE = (torch.tanh, torch.square, torch.relu, torch.abs, torch.sigmoid, lambda x: 2 * x + 1)
MUTATIONS = ("drop", "avg", "max", "twice", "rank 0")


def reduced(x, op, mutation):
    if mutation == "rank 0":
        return reduced(x * (dist.get_rank() == 0), op, None)
    if mutation == "drop":
        return x
    x = funcol.all_reduce(x, mutation if mutation in ("avg", "max") else op, dist.group.WORLD)
    return reduced(x, op, None) if mutation == "twice" else x


def step(rng, dim, even):
    """For a square matrix that is sharded along `dim`: the whole step, the local one, and the next dim."""
    axis, f, size = rng.randrange(2), rng.choice(POINTWISE), dist.get_world_size

    def total(x, mutation, op="sum"):
        part = x.sum(axis, keepdim=True) if op == "sum" else x.amax(axis, keepdim=True)
        return reduced(part, op, mutation) if axis == dim else part

    def softmax(x, w, mutation):
        e = (x - total(x, None, "max")).exp()
        return e / total(e, mutation)

    def gram(x, w, mutation):
        return x @ reduced(x.T @ x, "sum", mutation) if dim == 0 else reduced(x @ x.T, "sum", mutation) @ x

    def own(x, mutation):
        length = x.shape[axis] // size()
        return x.narrow(axis, 0 if mutation else dist.get_rank() * length, length)

    def gathered(x, mutation):
        return funcol.all_gather_tensor(x.flip(dim) if mutation == "twice" else x, dim, dist.group.WORLD)

    def product(x, w, mutation):
        if dim == 0:
            return x @ w
        rows = w.narrow(0, dist.get_rank() * x.shape[1], x.shape[1])
        return funcol.reduce_scatter_tensor(x @ rows, "avg" if mutation else "sum", 1, dist.group.WORLD)

    choices = [
        (lambda x, w: f(x), lambda x, w, m: f(x), dim),
        (lambda x, w: x.T, lambda x, w, m: x.T, 1 - dim),
        (lambda x, w: x - x.sum(axis, keepdim=True), lambda x, w, m: x - total(x, m), dim),
        (lambda x, w: x * x.amax(axis, keepdim=True), lambda x, w, m: x * total(x, m, "max"), dim),
        (lambda x, w: x.softmax(axis), softmax, dim),
        (
            lambda x, w: x / (x.square().sum(axis, True) + 1).sqrt(),
            lambda x, w, m: x / (total(x * x, m) + 1).sqrt(),
            dim,
        ),
        (lambda x, w: x @ x.T @ x, gram, dim),
    ]
    if even:
        choices += [
            (lambda x, w: x, lambda x, w, m: own(gathered(x, m), m == "drop"), axis),
            (lambda x, w: x.tril(), lambda x, w, m: own(gathered(x, m).tril(), m == "drop"), axis),
            (lambda x, w: x @ w, product, dim),
        ]
    return rng.choice(choices)


def statement(seed):
    rng = random.Random(seed)
    split, dims, steps = rng.choice(("even", "even", "nonempty")), [rng.randrange(2)], []
    for _ in range(rng.randint(1, 4)):
        *sides, dim = step(rng, dims[-1], split == "even")
        steps.append(sides)
        dims.append(dim)
    faulty, mutation = rng.randrange(len(steps)), rng.choice((None, None, *MUTATIONS))

    def reference(x, w):
        for whole, _ in steps:
            x = whole(x, w)
        return x

    def parallel(x, w):
        for number, (_, local) in enumerate(steps):
            x = local(x, w, mutation if number == faulty else None)
        return x

    mesh = rng.choice(("p", "p", "2", "3"))
    line = f"[n,n] S({dims[0]}), [n,n] R -> S({dims[-1]}) on {mesh} if {split}"
    return ProgramStatement(Declaration(parallel, reference, line, None, None), f"program {seed}, {mutation}")


def outcome(seed):
    program = statement(seed)
    with intercepted():
        try:
            is_proved = bool(Decision(program)._prove())
        except (_Open, Unsupported, InputError):
            is_proved = False
        search = Search(program, program.claim)
        fails = search.among(itertools.chain(search.sizes.probes(), search.sizes.lopsided()), 4, 2)
    return ("broken" if fails else "proved") if is_proved else "refuted" if fails else "unknown"


def campaign(count, first_seed):
    return Counter(map(outcome, range(first_seed, first_seed + count)))


if __name__ == "__main__":
    counts = Counter()
    for seed in range(int(sys.argv[2]), int(sys.argv[2]) + int(sys.argv[1])):
        counts[found := outcome(seed)] += 1
        if found in ("broken", "unknown") or counts.total() % 50 == 0:
            print(seed, found, dict(counts), flush=True)
