"""Text that changes whenever a verdict could: with our source, the libraries' versions, or an op."""

from __future__ import annotations

import functools
import hashlib
import importlib.util
import os
import sys
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
_LIBRARIES = {
    "z3": "z3_solver",
    "numpy": "numpy",
    "mpmath": "mpmath",
    "sympy": "sympy",
    "torch": "torch",
    "paddle": "paddlepaddle",
}


@functools.cache
def installation() -> str:
    digest = hashlib.sha256(sys.version.encode())
    for folder, subfolders, files in os.walk(_PACKAGE):
        subfolders[:] = sorted(name for name in subfolders if name != "__pycache__")
        for name in sorted(files):
            path = os.path.join(folder, name)
            with open(path, "rb") as file:
                digest.update(f"{os.path.relpath(path, _PACKAGE)}\0".encode() + file.read())
    for module, distribution in _LIBRARIES.items():
        digest.update(_library(module, distribution).encode())
    return digest.hexdigest()


def _library(module: str, distribution: str) -> str:
    """Its version, read without importing it. A build from source keeps its commit in version.py."""
    spec = importlib.util.find_spec(module) if sys.modules.get(module, True) is not None else None
    if spec is None or spec.origin is None:
        return f"no {module}"
    package = Path(spec.origin).parent
    releases = [name for name in _listing(package.parent) if name.startswith(distribution) and "-" in name]
    builds = [path for path in (package / "version.py", package / "version/__init__.py") if path.is_file()]
    return repr((releases or os.stat(spec.origin).st_mtime_ns, [path.read_bytes() for path in builds]))


@functools.cache
def _listing(folder: Path) -> list[str]:
    return sorted(os.listdir(folder))


def of_op(name: str) -> str | None:
    """What the op of this name depends on apart from the installation, or None if that cannot be told."""
    from verispmd.semantics import registry

    if registry.is_built_in(name):
        return ""
    op = registry.definition_of(name)
    if op is None:
        return None

    from verispmd.run.code_fingerprint import describe
    from verispmd.semantics.parameters import NO_DEFAULT

    parameters = [(*p[:3], p.default is NO_DEFAULT or [p.default], *p[4:]) for p in op.parameters]
    return describe((op.definition, dict(op.shape_of), dict(op.samples), parameters))
