"""Stores proofs in a folder, and replays a folder of them."""

from __future__ import annotations

import functools
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from verispmd.core.errors import InputError
from verispmd.core.result import Obligation, Result
from verispmd.run.atomic import write_text
from verispmd.run.pool import WorkerFailure, map_ordered
from verispmd.solver.evidence import store
from verispmd.solver.evidence.induction import obligations
from verispmd.solver.evidence.laws import laws
from verispmd.solver.evidence.lemmas import lemma_obligations
from verispmd.solver.evidence.recheck import has_cvc5, recheck_file

DEFAULT_FOLDER = Path("proofs")


def write_proofs(directory: str | os.PathLike[str], proofs: Mapping[str, Iterable[Obligation]]) -> None:
    """Adds or replaces one file per name, and lists the folder's proofs in its index."""
    folder = Path(directory)
    files = store.proof_files(proofs)
    for name in files:
        if (folder / name).exists() and not store.is_proof_file(folder / name):
            raise InputError(f"{folder / name} is no verispmd proof, so it is not overwritten")
    for name, text in files.items():
        write_text(folder / name, text)
    index = folder / store.INDEX
    if not index.exists() or index.read_bytes().startswith(store.INDEX_TITLE.encode()):
        write_text(index, store.index_text(folder))


def foundations() -> dict[str, list[Obligation]]:
    """The proofs of the laws and of the primitive lemmas."""
    of_laws = [
        query._replace(title=f"{query.title}. {law.summary}") for law in laws() for query in obligations(law)
    ]
    return {"laws": of_laws, "primitives": list(lemma_obligations())}


def recheck(
    directory: str | os.PathLike[str] | None = None, *, cvc5: bool | None = None, jobs: int | None = None
) -> Iterator[Result]:
    """One result per stored file. cvc5 gives a second opinion if it is installed.

    The default is the folder `proofs` or, where there is none, the laws and lemmas of this release.
    """
    if cvc5 and not has_cvc5():
        raise InputError("cvc5 is not installed; install verispmd's `cvc5` extra")
    if directory is None and not any(DEFAULT_FOLDER.rglob("*.smt2")):
        with tempfile.TemporaryDirectory() as scratch:
            write_proofs(scratch, foundations())
            for replayed in recheck(scratch, cvc5=cvc5, jobs=jobs):
                yield replace(replayed, id=f"built-in {Path(replayed.id).stem}", location=None)
        return
    place = Path(directory or DEFAULT_FOLDER)
    paths = [place] if place.is_file() else sorted(place.rglob("*.smt2"))
    if not paths:
        raise InputError(f"{place}: {'it holds no .smt2 file' if place.exists() else 'no such folder'}")
    replay = functools.partial(recheck_file, second_opinion=has_cvc5() if cvc5 is None else cvc5)
    for path, result in zip(paths, map_ordered(replay, paths, jobs=jobs, trusted=True), strict=True):
        yield (
            Result(str(path), "", "unknown", result.message) if isinstance(result, WorkerFailure) else result
        )
