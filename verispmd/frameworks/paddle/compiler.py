"""Runs the system's C++ compiler, and loads what it makes."""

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


class CompileError(Unsupported):
    """Its message is all that the compiler said."""


def compiler_command() -> list[str]:
    """Raises `Unsupported` if there is none."""
    words = shlex.split(os.environ.get("CXX") or "c++") or ["c++"]
    if shutil.which(words[0]) is None:
        raise Unsupported(
            f"needs a C++ compiler, and {words[0]} was not found; install one, or name it in CXX"
        )
    return [*words, "-std=c++17", "-fPIC", "-w"]


def run_compiler(arguments: Sequence[str], folder: str | None = None) -> None:
    command = [*compiler_command(), *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        raise CompileError(done.stderr.rstrip() or f"status {done.returncode}")


def own_file(name: str) -> str:
    return resources.files(__package__).joinpath(name).read_text(encoding="utf-8")


def load_compiled(
    name: str, flags: Sequence[str], includes: Mapping[str, str] = {}, depends_on: str = ""
) -> ctypes.CDLL:
    """A C++ file beside this one. Raises `Unsupported` with what stands in the way, as a predicate of it."""
    files, arguments = {name: own_file(name), **includes}, ["-shared", "-s", name, *flags]
    digest = hashlib.sha256(repr(files).encode()).hexdigest()
    key = ("compiled", depends_on, compiler_command(), arguments, digest)
    code = cache.remember(key, lambda: _compiled(arguments, files))
    with tempfile.NamedTemporaryFile(suffix=".so") as file:
        file.write(code)
        file.flush()
        try:
            return ctypes.CDLL(file.name)
        except OSError as error:
            raise Unsupported(f"does not load: {error}") from None


def _compiled(arguments: list[str], files: dict[str, str]) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        try:
            run_compiler([*arguments, "-o", "out.so"], folder)
        except CompileError as error:
            lines = str(error).splitlines()
            raise Unsupported(
                f"does not compile: {next((x for x in lines if 'error' in x), lines[0])[:200]}"
            ) from None
        return Path(folder, "out.so").read_bytes()
