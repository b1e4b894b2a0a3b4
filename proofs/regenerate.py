"""Writes this folder again: `python proofs/regenerate.py`. With `--check`, fails if it is stale."""

import argparse
import gc
import sys
import tempfile
from pathlib import Path

from verispmd import Bounds
from verispmd.core.result import Obligation
from verispmd.proving import prove_rule
from verispmd.rules.builtin import builtin_rules
from verispmd.rules.resolution.resolver_proof import resolver_obligations
from verispmd.rules.rule import Rule
from verispmd.run import cache
from verispmd.run.atomic import write_text
from verispmd.solver.evidence.store import Stored
from verispmd.stored_proofs import foundations, write_files

FOLDER = Path(__file__).parent


def generated(folder: Path) -> dict[str, str]:
    return {path.name: path.read_text() for path in (*folder.glob("*.smt2"), *folder.glob("INDEX.md"))}


def obligations_of(rule: Rule) -> list[Obligation]:
    """The shortest query for each kind of goal and set of laws. The rest repeat them, for megabytes."""
    for rank in (2, 3):
        # One process asks Z3 the same queries in the same order every time, so the text does not vary.
        result = prove_rule(rule, Bounds(rank, max_mesh_axes=1), jobs=1, keep_proofs=True)
        if result.proof is not None:
            longest_first = sorted(result.proof.obligations, key=lambda q: (-len(q.smtlib), q.smtlib))
            shortest = {(query.title, query.laws): query for query in longest_first}
            return [q._replace(title=f"{rule.name}: {q.title}") for _, q in sorted(shortest.items())]
    sys.exit(f"the built-in rule {rule.name} is {result.verdict}: {result.message}")


def current_proofs() -> dict[str, str]:
    with cache.using(False):
        of_rules = [query for rule in builtin_rules().values() for query in obligations_of(rule)]
    with tempfile.TemporaryDirectory() as scratch:
        write_files(
            Path(scratch),
            foundations() | {"resolver": Stored(list(resolver_obligations())), "rules": Stored(of_rules)},
        )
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
