import json
from pathlib import Path

CLAIM_FILES = sorted((Path(__file__).parent.parent / "claims").glob("*.jsonl"))


def softmax_claim(placement="S(0)", **more):
    """Valid for S(0), and invalid for S(1)."""
    layout = {"placements": [placement]}
    return {
        "op": "softmax",
        "mesh": [2],
        "args": [{"shape": [2, 2], **layout}, -1],
        "outputs": [layout],
        **more,
    }


def write_claims(path, *claims):
    Path(path).write_text("".join(f"{c if isinstance(c, str) else json.dumps(c)}\n" for c in claims))
    return path
