"""Reaches the rules that Python cannot, through a small library compiled against Paddle's headers."""

from __future__ import annotations

import ctypes
import hashlib
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from importlib import resources
from pathlib import Path
from typing import Any

from verispmd.core.claim import TensorArg
from verispmd.core.errors import Unsupported
from verispmd.frameworks.paddle.attributes import Reply
from verispmd.frameworks.paddle.library import Library, RuleFunction
from verispmd.run import cache
from verispmd.semantics.ops.paddle.reductions import REDUCE_TYPES

_READABLE = re.compile(
    r"(std::vector<)?(bool|int|long|float|double|phi::DataType|phi::distributed::DistMetaTensor"
    r"|std::__cxx11::basic_string<char.*|paddle::experimental::(Scalar|IntArray)Base<.*)(, .*>)?( const&)?"
)


class RuleError(Exception):
    """What a rule function threw."""


def can_call(function: RuleFunction) -> bool:
    return all(map(_READABLE.fullmatch, function.types))


class Shim:
    def __init__(self, library: Library, functions: Iterable[RuleFunction]) -> None:
        """Raises `Unsupported`, with the reason, if it cannot be built."""
        self._signatures = sorted({function.types for function in functions if can_call(function)})
        files = {
            "shim.cc": resources.files(__package__).joinpath("shim.cc").read_text(encoding="utf-8"),
            "signatures.inc": "".join(f"call<{', '.join(types)}>,\n" for types in self._signatures),
        }
        compiler = _compiler()
        key = ("paddle shim", library.build, compiler, hashlib.sha256(repr(files).encode()).hexdigest())
        code = cache.remember(key, lambda: _compiled(compiler, files, library))
        with tempfile.NamedTemporaryFile(suffix=".so") as file:
            file.write(code)
            file.flush()
            try:
                self._call = ctypes.CDLL(file.name).call_rule
            except OSError as error:
                raise Unsupported(f"the shim for rules outside the registry does not load: {error}") from None
        self._call.restype = ctypes.c_char_p
        self._paddle = ctypes.CDLL(str(library.path))

    def call(
        self, function: RuleFunction, mesh: tuple[int, ...], tensors: Sequence[Any], attributes: Sequence[Any]
    ) -> Reply:
        words = " ".join(map(_words, (mesh, *tensors, *attributes)))
        reply = self._call(
            self._signatures.index(function.types), self._paddle[function.symbol], words.encode()
        )
        text = reply.decode(errors="replace")
        if text.startswith("!"):
            raise RuleError(text[1:])
        inputs, _, outputs = text.partition("->")
        return Reply(inputs.splitlines(), outputs.splitlines())


def _words(value: Any) -> str:
    if isinstance(value, TensorArg):
        partial = [(axis, REDUCE_TYPES.index(op)) for axis, op in value.layout.partial.items()]
        return " ".join(["tensor", *map(_words, (value.shape, value.layout.dims_mapping, partial))])
    if isinstance(value, tuple | list):
        return " ".join([str(len(value)), *map(_words, value)])
    if isinstance(value, str):
        return "'" + value.replace(" ", "")
    return str(int(value) if isinstance(value, bool) else value)


def _compiler() -> list[str]:
    command = shlex.split(os.environ.get("CXX") or "c++")
    if not command or shutil.which(command[0]) is None:
        raise Unsupported("rules outside the registry need a C++ compiler; install one, or name it in CXX")
    return command


def _compiled(compiler: list[str], files: dict[str, str], library: Library) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        flags = [
            "-std=c++17",
            "-shared",
            "-fPIC",
            "-s",
            "-w",
            f"-I{library.headers}",
            f"-I{library.headers}/third_party",
        ]
        links = [str(library.path), str(library.folder / "libcommon.so"), f"-Wl,-rpath,{library.folder}"]
        command = [*compiler, *flags, "shim.cc", *links, "-o", "shim.so"]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        if done.returncode:
            errors = [line for line in done.stderr.splitlines() if "error" in line] or [
                f"status {done.returncode}"
            ]
            raise Unsupported(f"the shim for rules outside the registry does not compile: {errors[0][:200]}")
        return Path(folder, "shim.so").read_bytes()
