"""Compiles and loads the C++ files beside this one."""

from __future__ import annotations

import ctypes
import hashlib
import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from importlib import resources
from pathlib import Path

from verispmd.core.errors import Unsupported
from verispmd.run import cache


def load_compiled(
    name: str, flags: Sequence[str], includes: Mapping[str, str] = {}, depends_on: str = ""
) -> ctypes.CDLL:
    """Raises `Unsupported` with what stands in the way, as a predicate of the file."""
    compiler = shlex.split(os.environ.get("CXX") or "c++")
    if not compiler or shutil.which(compiler[0]) is None:
        raise Unsupported("needs a C++ compiler; install one, or name it in CXX")
    files = {name: resources.files(__package__).joinpath(name).read_text(encoding="utf-8"), **includes}
    command = [*compiler, "-std=c++17", "-shared", "-fPIC", "-s", "-w", name, *flags]
    key = ("compiled", depends_on, command, hashlib.sha256(repr(files).encode()).hexdigest())
    code = cache.remember(key, lambda: _compiled(command, files))
    with tempfile.NamedTemporaryFile(suffix=".so") as file:
        file.write(code)
        file.flush()
        try:
            return ctypes.CDLL(file.name)
        except OSError as error:
            raise Unsupported(f"does not load: {error}") from None


def _compiled(command: list[str], files: dict[str, str]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        done = subprocess.run(
            [*command, "-o", "out.so"], cwd=folder, capture_output=True, text=True, check=False
        )
        if done.returncode:
            errors = (line for line in done.stderr.splitlines() if "error" in line)
            raise Unsupported(f"does not compile: {next(errors, f'status {done.returncode}')[:200]}")
        return Path(folder, "out.so").read_bytes()
