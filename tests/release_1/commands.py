"""The runs whose JSON fields are pinned. `fields.json` has those that release 1 gave."""

RUNS = {
    "check": ["check", "claims.jsonl"],
    "prove": ["prove", "cumsum.py"],
    "discover": ["discover", "aten.mm.default"],
    "infer": ["infer", "matmul([64,32] S(1), [32,16] R) on 4", "--limit", "2"],
    "gpu-check": ["gpu-check", "exported.jsonl", "--device", "cpu"],
    "recheck": ["recheck", "proofs", "--no-cvc5"],
    "ops": ["ops", "softmax"],
    "audit": ["audit", "dtensor", "--op", "cumsum,cos"],
    "audit --rules": ["audit", "dtensor", "--rules", "sharding.py"],
}


def fields(results):
    """Each field with the type of its value, two levels deep."""
    found = set()
    for result in results:
        for name, value in result.items():
            found.add(f"{name}: {type(value).__name__}")
            if isinstance(value, dict):
                found.update(f"{name}.{key}: {type(item).__name__}" for key, item in value.items())
    return found
