"""Times a whole audit on all cores, and watches the memory that its processes hold together.

Its results stay in the cache folder, which must be new, so that later commands can read them from there.
"""

import argparse
import contextlib
import os
import sys
from pathlib import Path

import psutil


def bytes_held(process: psutil.Process) -> int:
    """A page that several processes share counts once."""
    total = 0
    for member in [process, *process.children(recursive=True)]:
        with contextlib.suppress(psutil.Error):
            total += member.memory_full_info().pss
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("framework")
    parser.add_argument("cache", type=Path)
    args = parser.parse_args()
    args.cache.mkdir(parents=True)
    report = args.cache / "report.txt"
    command = [sys.executable, "-m", "verispmd", "audit", args.framework]
    start, peak = os.times(), 0
    with report.open("w") as output:
        audit = psutil.Popen(command, env=os.environ | {"VERISPMD_CACHE_DIR": str(args.cache)}, stdout=output)
        while audit.poll() is None:
            peak = max(peak, bytes_held(audit))
            with contextlib.suppress(psutil.TimeoutExpired):
                audit.wait(2)
    if audit.returncode not in (0, 1, 3):
        sys.exit(f"the audit exited with {audit.returncode}")
    _, _, user, system, minutes = ((now - then) / 60 for now, then in zip(os.times(), start, strict=True))
    print(report.read_text().rpartition("\n\n")[2])
    print(f"{minutes:.1f} minutes on {os.cpu_count()} cores (target: under 15 on two)")
    print(f"{user + system:.1f} minutes of CPU")
    print(f"{peak / 1e9:.2f} GB at the peak (target: under 4)")


if __name__ == "__main__":
    main()
