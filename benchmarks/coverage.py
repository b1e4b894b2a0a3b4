"""How many claims about ops and arguments outside tests/claims/ are decided, and how many wrongly.

    python benchmarks/coverage.py [--seed N] [--only TEXT] [--jobs N] [--save FILE]

For each call and each kind of claim it draws input layouts, and runs the real kernel shard by shard to
find one output layout that holds and one that does not. The solver has no part in those labels.
"""

import argparse
import collections
import itertools
import json
import random
import sys
from dataclasses import replace

from coverage_calls import CALLS

from verispmd import solver
from verispmd.core.layout import Layout
from verispmd.core.terms import size_symbol
from verispmd.formats.claim_json import claim_from_json
from verispmd.formats.claim_text import claim_line
from verispmd.gpu_check.domains import profile
from verispmd.gpu_check.kernels import find_kernel
from verispmd.gpu_check.observation import CannotRun
from verispmd.gpu_check.observe import observe, replay
from verispmd.run.pool import WorkerFailure, map_ordered

# The meshes and the sizes of each kind of claim.
KINDS = {
    "even": ([(2,)], (4, 6)),
    "uneven": ([(3,), (4,)], (3, 5, 7)),
    "two-axis": ([(2, 2)], (4, 6)),
    "strided": ([(2,)], (4, 8)),
    "symbolic": ([(size_symbol("p"),)], (4,)),
}
PARTIALS = ("P(sum)", "P(avg)", "P(max)", "P(min)")
DRAWS = 5
SECONDS_PER_CLAIM = 60


def partials(tensor_dtype):
    return [op for op in PARTIALS if op != "P(avg)" or tensor_dtype.startswith("float")]


def shard(dim, kind):
    return f"SS({dim},2)" if kind == "strided" else f"S({dim})"


def draw_inputs(call, kind, rng):
    """One axis's placements: mostly one size cut wherever it occurs, or one partial op, else anything."""
    style = rng.choices(("cut", "partial", "any"), (5, 0 if kind == "strided" else 3, 1))[0]
    size = rng.choice([size for x in call.inputs for size in x.shape])
    op = rng.choice(("P(sum)", *PARTIALS))

    def placement(x):
        if style == "cut":
            return shard(x.shape.index(size), kind) if size in x.shape else "R"
        if style == "partial":
            return op if op in partials(x.dtype) and x.range is None and rng.random() < 0.7 else "R"
        return rng.choice(["R", *(shard(dim, kind) for dim in range(len(x.shape)))])

    placements = [placement(x) for x in call.inputs]
    return placements if set(placements) != {"R"} else draw_inputs(call, kind, rng)


def with_placements(claim, inputs, outputs):
    """Each list has, per mesh axis, a placement for each tensor."""
    layouts = [[Layout(placements=axes) for axes in zip(*side, strict=True)] for side in (inputs, outputs)]
    return claim.with_layouts(*layouts)


def output_choices(ranks, kind, rng):
    """One axis's placements. Several outputs get the same one, where they have the dim."""
    dims = range(max(ranks))
    choices = [[shard(dim, kind) if dim < rank else "R" for rank in ranks] for dim in dims]
    choices += [[placement] * len(ranks) for placement in ("R", *PARTIALS)]
    if len(set(ranks)) > 1:
        choices += [[shard(dim, kind) if dim < rank else "P(sum)" for rank in ranks] for dim in dims]
    return rng.sample(choices, len(choices))


def labelled_claims(call, kind, rng):
    """At most one valid claim and one invalid one."""
    meshes, sizes = KINDS[kind]
    mesh = rng.choice(meshes)
    concrete = replace(call.at({symbol: rng.choice(sizes) for symbol in call.symbols}), mesh=mesh)
    claim = replace(call, mesh=mesh, split=rng.choice(("any", "nonempty", "even")))
    claim = claim if kind == "symbolic" else concrete
    ranks = [len(shape) for shape in profile(*find_kernel(concrete)).output_shapes]

    def holds(claim, rounds=1):
        return observe(claim, rounds=rounds).observed == "match"

    def likely_outputs(inputs):
        """A quick look on two devices, which spares most runs of the claim itself."""
        choices, small = output_choices(ranks, kind, rng), replace(concrete, mesh=(2,))
        return next((o for o in choices if holds(with_placements(small, [inputs], [o]))), None)

    found = {}
    for _ in range(DRAWS):
        inputs = [draw_inputs(call, kind, rng) for _ in mesh]
        likely = [likely_outputs(axis) for axis in inputs]
        other = [output_choices(ranks, kind, rng)[0], *likely[1:]]
        for outputs in (likely, other):
            if None in outputs:
                continue
            candidate = with_placements(claim, inputs, outputs)
            seen = observe(candidate, rounds=2)
            if seen.observed != "skipped" and seen.reason != "ill-formed":
                expect = "valid" if seen.observed == "match" else "invalid"
                found.setdefault(expect, replace(candidate, expect=expect, id=kind))
        if len(found) == 2:
            break
    return list(found.values())


def judge(claim):
    """Testing can miss a fault, so a counterexample that fails on the real kernel outranks the label."""
    result = solver.decide(claim, conditions=False)
    if result.verdict == "refuted" and result.counterexample is not None:
        outcome = "right" if replay(result.counterexample).observed == "mismatch" else "wrong"
    elif result.verdict == "unknown":
        outcome = "undecided"
    else:
        outcome = (
            "right" if result.verdict == {"valid": "proved", "invalid": "refuted"}[claim.expect] else "wrong"
        )
    return outcome, f"{result.verdict}: {result.message}"


def label(task):
    seed, kind, fields = task
    call = claim_from_json({**fields, "mesh": [1], "outputs": []})
    try:
        return labelled_claims(call, kind, random.Random(f"{seed} {kind} {fields}"))
    except CannotRun:
        return []


def generate(calls, kinds, seed, jobs):
    """A kernel that kills its process, as some do on shards of mismatched shapes, labels nothing."""
    tasks = [(seed, kind, call) for call, kind in itertools.product(calls, kinds)]
    found = map_ordered(label, tasks, jobs=jobs)
    return [claim for claims in found if not isinstance(claims, WorkerFailure) for claim in claims]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", default=[""], help="families, or parts of ops' names")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=list(KINDS))
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--save", type=argparse.FileType("w"), help="write the labelled claims to a file")
    args = parser.parse_args()
    calls = [
        call
        for family, members in CALLS.items()
        for call in members
        if any(text == family or text in call["op"] for text in args.only)
    ]
    claims = generate(calls, args.kinds, args.seed, args.jobs)
    if args.save:
        args.save.writelines(f"{json.dumps(claim.to_json())}\n" for claim in claims)
    counts = collections.defaultdict(collections.Counter)
    verdicts = map_ordered(judge, claims, jobs=args.jobs, timeout=SECONDS_PER_CLAIM)
    for claim, found in zip(claims, verdicts, strict=True):
        outcome, message = ("undecided", found.message) if isinstance(found, WorkerFailure) else found
        for group in (claim.id, "all"):
            counts[group].update(["claims", outcome, claim.expect])
        if outcome != "right":
            print(f"{outcome}, labelled {claim.expect}: {claim_line(claim)}\n    {message}", flush=True)
    print(f"\n{len(calls)} calls of {len({call['op'] for call in calls})} overloads, seed {args.seed}")
    print(f"{'kind':10}{'claims':>8}{'valid':>8}{'wrong':>8}{'undecided':>11}{'decided':>9}")
    for kind in (*args.kinds, "all"):
        count = counts[kind]
        decided = 1 - count["undecided"] / max(count["claims"], 1)
        print(
            f"{kind:10}{count['claims']:8}{count['valid']:8}{count['wrong']:8}{count['undecided']:11}{decided:9.2%}"
        )
    return int(counts["all"]["wrong"] > 0)


if __name__ == "__main__":
    sys.exit(main())
