"""Writes this folder again: `python proofs/regenerate.py`. With `--check`, fails if it is stale."""

import argparse
import gc
import sys
import tempfile
from pathlib import Path

from verispmd.rules.proving import prove_targets
from verispmd.rules.resolver_proof import resolver_obligations
from verispmd.run import cache
from verispmd.run.atomic import write_text
from verispmd.run.proofs import foundations, write_proofs

FOLDER = Path(__file__).parent


def generated(folder: Path) -> dict[str, str]:
    return {path.name: path.read_text() for path in (*folder.glob("*.smt2"), *folder.glob("INDEX.md"))}


def current_proofs() -> dict[str, str]:
    of_rules = []
    # One process asks Z3 the same queries in the same order every time, so the text does not vary.
    with cache.using(False):
        results = list(prove_targets(jobs=1, keep_proofs=True))
    for result in results:
        if result.proof is None:
            sys.exit(f"the built-in rule {result.id} is {result.verdict}: {result.message}")
        of_rules += [
            query._replace(title=f"{result.id}: {query.title}") for query in result.proof.obligations
        ]
    with tempfile.TemporaryDirectory() as scratch:
        write_proofs(scratch, foundations() | {"resolver": resolver_obligations(), "rules": of_rules})
        return generated(Path(scratch))


def main() -> None:
    gc.set_threshold(50_000)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check, stored, current = parser.parse_args().check, generated(FOLDER), current_proofs()
    stale = sorted(name for name in stored.keys() | current.keys() if stored.get(name) != current.get(name))
    if check and stale:
        sys.exit(f"stale in proofs/: {', '.join(stale)}; run python proofs/regenerate.py")
    for name in stale:
        if name in current:
            write_text(FOLDER / name, current[name])
        else:
            (FOLDER / name).unlink()


if __name__ == "__main__":
    main()
