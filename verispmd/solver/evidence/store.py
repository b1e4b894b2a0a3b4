"""Proofs on disk: one SMT-LIB file per name, which any solver can read, and an index.

Format 1 holds queries alone. Format 2 adds, as comments, the claims that they prove and a seal over it all.
"""

from __future__ import annotations

import hashlib
import itertools
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from verispmd.core.errors import InputError
from verispmd.core.result import Obligation

INDEX, INDEX_TITLE = "INDEX.md", "# Stored proofs"
_HEADER, _FORMATS = "; verispmd proof, format ", ("1", "2")
_CLAIM, _DEFINITION, _REWRITTEN, _OTHERS, _SEAL = (
    f"; {word}: " for word in ("claim", "definition", "by normal form", "claims with conditions", "seal")
)
_COMMANDS = ("declare-fun", "define-fun", "assert")


class Stored(NamedTuple):
    steps: Sequence[Obligation]
    claims: Sequence[Mapping[str, Any]] = ()  # as in a claim file
    definitions: Sequence[str] = ()  # for each claim, a digest of what its op computes
    unspelled: int = 0  # how many more claims have conditions, for which a claim file has no place
    is_sealed: bool = True  # whether the file is as it was written


def one_line(text: str) -> str:
    return " ".join(text.split())


def _seal(lines: Iterable[str]) -> str:
    return hashlib.sha256(one_line(" ".join(lines)).encode("utf-8", "backslashreplace")).hexdigest()


def render(name: str, proof: Stored) -> str:
    """Equal steps are written once."""
    steps = {(step.title, step.smtlib): step for step in proof.steps if proof.claims or step.smtlib}.values()
    lines = [
        f"{_HEADER}{2 if proof.claims else 1}",
        f"; {one_line(name)}: {sum(bool(step.smtlib) for step in steps)} queries, each unsat",
        "(set-logic ALL)",
    ]
    for claim, definition in zip(proof.claims, proof.definitions, strict=True):
        lines += [f"{_CLAIM}{json.dumps(claim)}", f"{_DEFINITION}{definition}"]
    lines += [f"{_OTHERS}{proof.unspelled}"] * bool(proof.claims and proof.unspelled)
    for title, query, laws in steps:
        if query:
            lines += ["", f"; {one_line(title)}", "(push 1)", query, "(check-sat)", "(pop 1)"]
        else:
            lines += ["", f"{_REWRITTEN}{one_line(title)}", f"; with the laws {', '.join(laws)}"]
    return "\n".join([*lines, *[f"{_SEAL}{_seal(lines)}"] * bool(proof.claims)]) + "\n"


def proof_files(proofs: Mapping[str, Stored]) -> dict[str, str]:
    """The text of each file, by a name that is safe in any folder."""
    files: dict[str, str] = {}
    for name, proof in proofs.items():
        stem = re.sub(r"[^A-Za-z0-9_.-]+", "_", name).strip("._")[:100] or "proof"
        taken = {path.lower() for path in files}
        choices = (f"{stem}{f'-{n}' if n > 1 else ''}.smt2" for n in itertools.count(1))
        files[next(path for path in choices if path.lower() not in taken)] = render(name, proof)
    return files


def name_in(path: Path) -> str | None:
    """What a file is the proof of, if it is one of ours."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        is_ours = file.readline(100).startswith(_HEADER)
        return file.readline().removeprefix("; ").rpartition(": ")[0] if is_ours else None


def index_text(directory: Path) -> str:
    rows = []
    for path in sorted(directory.rglob("*.smt2")):
        if name_in(path) is not None:
            place = path.relative_to(directory).as_posix()
            rows.append(f"| [{place}]({place}) | {sum(bool(x.smtlib) for x in read_proof(path).steps)} |")
    intro = "Every query in these files is unsatisfiable. `verispmd recheck` on this folder replays them."
    return "\n".join([INDEX_TITLE, "", intro, "", "| File | Queries |", "|---|--:|", *rows]) + "\n"


def read_proof(path: Path) -> Stored:
    """Anything but declarations and assertions is an `InputError`: a file cannot command the solver."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise InputError(f"{path}: {error}") from None
    if not lines or not lines[0].startswith(_HEADER):
        raise InputError(f"{path}:1: this is no verispmd proof")
    if (version := lines[0].removeprefix(_HEADER).strip()) not in _FORMATS:
        raise InputError(f"{path}:1: this release reads proofs of formats 1 and 2; upgrade verispmd")
    steps = _queries(path, lines)
    if version == "1":
        return Stored(steps)

    def fields(prefix: str) -> list[str]:
        return [line.removeprefix(prefix).strip() for line in lines if line.startswith(prefix)]

    try:
        claims, unspelled = list(map(json.loads, fields(_CLAIM))), sum(map(int, fields(_OTHERS)))
    except ValueError as error:
        raise InputError(f"{path}: a claim cannot be read: {error}") from None
    if not claims or len(claims) != len(fields(_DEFINITION)):
        raise InputError(f"{path}: a proof of format 2 needs its claim and that claim's definition")
    steps += [Obligation(title, "") for title in fields(_REWRITTEN)]
    is_sealed = fields(_SEAL) == [_seal(line for line in lines if not line.startswith(_SEAL))]
    return Stored(steps, claims, fields(_DEFINITION), unspelled, is_sealed)


def _queries(path: Path, lines: Sequence[str]) -> list[Obligation]:
    title, found = "", []
    query: list[str] | None = None
    for number, line in enumerate(lines[1:], 2):
        code = line.partition(";")[0].strip()
        if query is None and code in ("", "(set-logic ALL)", "(pop 1)"):
            title = line.lstrip("; ") if line.startswith(";") else title
        elif query is None and code == "(push 1)":
            query = []
        elif query is not None and code == "(check-sat)":
            found.append(Obligation(title, "\n".join(query) or "(assert true)"))
            query = None
        elif query is not None and (not code or _is_one_statement(code)):
            query.append(line)
        else:
            raise InputError(f"{path}:{number}: expected one declaration or assertion, not {code[:40]!r}")
    promised = re.search(r": (\d+) queries, each unsat$", lines[1]) if len(lines) > 1 else None
    if query is not None or promised is None or int(promised[1]) != len(found):
        raise InputError(
            f"{path}:{len(lines)}: the file does not hold the queries that its second line counts"
        )
    return found


def _is_one_statement(code: str) -> bool:
    if not code.startswith(tuple(f"({command} " for command in _COMMANDS)) or re.search(r'["|#]', code):
        return False
    depth = 0
    for bracket in re.finditer(r"[()]", code):
        depth += 1 if bracket[0] == "(" else -1
        if depth == 0:
            return bracket.end() == len(code)
    return False
