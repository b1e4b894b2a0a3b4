"""Proofs on disk: one SMT-LIB file per name, which any solver can read, and an index."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from verispmd.core.errors import InputError
from verispmd.core.result import Obligation

FORMAT = 1
INDEX, INDEX_TITLE = "INDEX.md", "# Stored proofs"
_HEADER = "; verispmd proof, format "
_COMMANDS = ("declare-fun", "define-fun", "assert")


def _one_line(text: str) -> str:
    return " ".join(text.split())


def render(name: str, obligations: Iterable[Obligation]) -> str:
    """Equal queries are written once."""
    distinct: dict[str, Obligation] = {}
    for obligation in obligations:
        distinct.setdefault(obligation.smtlib, obligation)
    lines = [
        f"{_HEADER}{FORMAT}",
        f"; {_one_line(name)}: {len(distinct)} queries, each unsat",
        "(set-logic ALL)",
    ]
    for title, query, _ in distinct.values():
        lines += ["", f"; {_one_line(title)}", "(push 1)", query, "(check-sat)", "(pop 1)"]
    return "\n".join(lines) + "\n"


def proof_files(proofs: Mapping[str, Iterable[Obligation]]) -> dict[str, str]:
    """The text of each file, by a name that is safe in any folder."""
    files: dict[str, str] = {}
    for name, obligations in proofs.items():
        stem = re.sub(r"[^A-Za-z0-9_.-]+", "_", name).strip("._")[:100] or "proof"
        taken = {path.lower() for path in files}
        choices = (f"{stem}{f'-{n}' if n > 1 else ''}.smt2" for n in itertools.count(1))
        files[next(path for path in choices if path.lower() not in taken)] = render(name, obligations)
    return files


def is_proof_file(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(_HEADER) + 3).removeprefix(b"\xef\xbb\xbf").startswith(_HEADER.encode())


def index_text(directory: Path) -> str:
    rows = []
    for path in sorted(directory.rglob("*.smt2")):
        if is_proof_file(path):
            place = path.relative_to(directory).as_posix()
            rows.append(f"| [{place}]({place}) | {sum(1 for _ in read_proof(path))} |")
    intro = "Every query in these files is unsatisfiable. `verispmd recheck` on this folder replays them."
    return "\n".join([INDEX_TITLE, "", intro, "", "| File | Queries |", "|---|--:|", *rows]) + "\n"


def read_proof(path: Path) -> Iterator[Obligation]:
    """Anything but declarations and assertions is an `InputError`: a file cannot command the solver."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise InputError(f"{path}: {error}") from None
    if not lines or not lines[0].startswith(_HEADER):
        raise InputError(f"{path}:1: this is no verispmd proof")
    if lines[0].strip() != f"{_HEADER}{FORMAT}":
        raise InputError(f"{path}:1: this release reads proofs of format {FORMAT}; upgrade verispmd")
    title, count = "", 0
    query: list[str] | None = None
    for number, line in enumerate(lines[1:], 2):
        code = line.partition(";")[0].strip()
        if query is None and code in ("", "(set-logic ALL)", "(pop 1)"):
            title = line.lstrip("; ") if line.startswith(";") else title
        elif query is None and code == "(push 1)":
            query = []
        elif query is not None and code == "(check-sat)":
            yield Obligation(title, "\n".join(query))
            query, count = None, count + 1
        elif query is not None and (not code or _is_one_statement(code)):
            query.append(line)
        else:
            raise InputError(f"{path}:{number}: expected one declaration or assertion, not {code[:40]!r}")
    promised = re.search(r": (\d+) queries, each unsat$", lines[1]) if len(lines) > 1 else None
    if query is not None or promised is None or int(promised[1]) != count:
        raise InputError(
            f"{path}:{len(lines)}: the file does not hold the queries that its second line counts"
        )


def _is_one_statement(code: str) -> bool:
    if not code.startswith(tuple(f"({command} " for command in _COMMANDS)) or re.search(r'["|#]', code):
        return False
    depth = 0
    for bracket in re.finditer(r"[()]", code):
        depth += 1 if bracket[0] == "(" else -1
        if depth == 0:
            return bracket.end() == len(code)
    return False
