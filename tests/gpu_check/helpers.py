import json
from pathlib import Path

from verispmd.cli import main
from verispmd.formats.claim_json import claim_from_json

CLAIMS = Path(__file__).parents[1] / "claims"


def tensor(shape, *placements, **more):
    return {"shape": list(shape), "placements": list(placements), **more}


def fields(op, mesh, args, *outputs, **more):
    """Each output is a placement, or a tuple with one per mesh axis."""
    layouts = [{"placements": [o] if isinstance(o, str) else list(o)} for o in outputs]
    return {"op": op, "mesh": mesh, "args": args, "outputs": layouts, **more}


def claim(*args, **more):
    return claim_from_json(fields(*args, **more))


def labelled(*names):
    return [
        json.loads(line) for name in names for line in (CLAIMS / f"{name}.jsonl").read_text().splitlines()
    ]


def write_lines(path, objects):
    path.write_text("".join(json.dumps(each) + "\n" for each in objects))
    return path


def gpu_check(capfd, *words):
    """The exit status, the JSON lines and stderr."""
    status = main(["gpu-check", "--json", "--device", "cpu", "--jobs", "1", *map(str, words)])
    out, err = capfd.readouterr()
    return status, [json.loads(line) for line in out.splitlines()], err
