"""Times whole processes side by side, and prints each ratio beside its target.

The peer is PyTorch's sampling validator. Every run has one job and one thread, and times are CPU seconds,
those of child processes included.
"""

import argparse
import compileall
import json
import os
import platform
import shlex
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import verispmd

PEER = "torch.distributed.tensor._ops.strategy_validation --device cpu --op mm,sum,softmax,cumsum"
DISCOVER = (
    "discover aten.mm.default aten.sum.dim_IntList aten._softmax.default aten.cumsum.default --max-rank 3"
)


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def measure(module_and_arguments: str, cache: Path, expected_status: int = 0) -> Cost:
    environment = os.environ | {"OMP_NUM_THREADS": "1", "VERISPMD_CACHE_DIR": str(cache)}
    command = [sys.executable, "-m", *shlex.split(module_and_arguments)]
    process = subprocess.Popen(command, cwd=Path(__file__).parent, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != expected_status:
        sys.exit(f"{module_and_arguments} exited with {process.returncode}")
    print(f"{usage.ru_utime + usage.ru_stime:7.2f} s  {module_and_arguments[:80]}", file=sys.stderr)
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def contraction(rows: int | str, inner: int | str, devices: int | str) -> str:
    args = [{"shape": [rows, inner], "placements": ["S(1)"]}, {"shape": [inner, 8], "placements": ["S(0)"]}]
    return json.dumps(
        {"op": "aten.mm", "mesh": [devices], "args": args, "outputs": [{"placements": ["P(sum)"]}]}
    )


def blocks_claim(n: int, backward: bool) -> str:
    """Batch-sharded, for all sizes. Importing blocks.py would add torch to each child's peak memory."""
    x, weights = "[b,s,2*d] S(0)", f"[{n},6*d,2*d] R, [{n},2*d,2*d] R, [{n},f,2*d] R, [{n},2*d,f] R"
    if backward:
        return f"blocks{n}_grad({x}, {weights}, {x}) -> S(0), P(sum), P(sum), P(sum), P(sum)"
    return f"blocks{n}({x}, {weights}) -> S(0)"


def one_round(scratch: Path) -> dict[str, Cost]:
    cache = scratch / "cache"

    def ours(arguments: str, expected_status: int = 0) -> Cost:
        return measure(f"verispmd {arguments} --jobs 1", cache, expected_status)

    def stack(count: int, backward: bool = False) -> Cost:
        return ours(f"check --ops blocks.py --no-cache '{blocks_claim(count, backward)}'")

    def checking(claims: Iterable[str]) -> Cost:
        path = scratch / "claims.jsonl"
        path.write_text("\n".join(claims))
        return ours(f"check {path} --json --no-cache")

    return {
        "discover": ours(f"{DISCOVER} --no-cache"),
        "peer": measure(PEER, cache),
        "library": ours("prove"),
        "cached": ours("prove"),
        "where": ours("prove where.py --no-cache"),
        "8 blocks": stack(8),
        "32 blocks": stack(32),
        "backward": stack(32, backward=True),
        "8B": ours("prove llama.py::llama_8b"),
        "405B": ours("prove llama.py::llama_405b"),
        "fault": ours("prove llama.py::llama_8b_without_one_all_reduce", 1),
        # No two claims are alike, so nothing that is remembered of one answers another.
        "few": checking(contraction(f"m{k}", f"k{k}", "p") for k in range(1000)),
        "many": checking(contraction(f"m{k}", f"k{k}", "p") for k in range(10_000)),
        "small": checking(contraction(2 + k % 20, 2 + k // 20, 2) for k in range(400)),
        "large": checking(contraction(131072 + k % 20, 16384 + k // 20, 1024) for k in range(400)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="of which the medians count (default: 3)")
    count = parser.parse_args().rounds
    compileall.compile_dir(Path(verispmd.__file__).parent, quiet=1)  # as pip did for the peer
    rounds = []
    for _ in range(count):
        with tempfile.TemporaryDirectory() as scratch:
            rounds.append(one_round(Path(scratch)))
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Ratio | CPU seconds | Median | Range | Target |\n|---|--:|--:|--:|--:|")
    for name, top, bottom, target in [
        ("The peer over `discover`", "peer", "discover", "at least 40"),
        ("The built-in library over the peer", "library", "peer", "at most 0.75"),
        ("A user's rule for `where` over the peer", "where", "peer", "at most 1"),
        ("32 transformer blocks as one op over the peer", "32 blocks", "peer", "at most 1"),
        ("Their backward pass over the peer", "backward", "peer", "at most 2"),
        ("32 blocks over 8", "32 blocks", "8 blocks", "at most 5"),
        ("Llama 8B, 32 layers, over the peer", "8B", "peer", "at most 2"),
        ("Llama 405B, 126 layers, over the peer", "405B", "peer", "at most 8"),
        ("Finding a fault in Llama 8B over its proof", "fault", "8B", "at most 2"),
        ("The library from the cache over its first run", "cached", "library", "at most 0.1"),
        ("10,000 claims over 1,000", "many", "few", "at most 11"),
        ("400 claims at model sizes over 400 small ones", "large", "small", "about 1"),
    ]:
        ratios = [costs[top].seconds / costs[bottom].seconds for costs in rounds]
        times = (statistics.median(costs[side].seconds for costs in rounds) for side in (top, bottom))
        seconds, spread = " / ".join(f"{x:.2f}" for x in times), f"{min(ratios):.3g} to {max(ratios):.3g}"
        print(f"| {name} | {seconds} | {statistics.median(ratios):.3g} | {spread} | {target} |")
    print("\n| Work | Peak memory of a process, in MB |\n|---|--:|")
    for name, side in [
        ("1,000 claims", "few"),
        ("10,000 claims", "many"),
        ("Llama 8B", "8B"),
        ("Llama 405B", "405B"),
    ]:
        print(f"| {name} | {max(costs[side].megabytes for costs in rounds):.0f} |")


if __name__ == "__main__":
    main()
