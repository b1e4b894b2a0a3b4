"""Reaches the rules that Python cannot, through a small library compiled against Paddle's headers."""

from __future__ import annotations

import ctypes
import re
from collections.abc import Iterable, Sequence
from typing import Any

from verispmd.core.claim import TensorArg
from verispmd.core.errors import Unsupported
from verispmd.core.layout import mesh_axes_of
from verispmd.frameworks.paddle.attributes import Reply
from verispmd.frameworks.paddle.compiler import load_compiled
from verispmd.frameworks.paddle.library import Library, RuleFunction
from verispmd.semantics.kernels.paddle_kernels import REDUCE_TYPES

_READABLE = re.compile(
    r"(std::vector<)?(bool|int|long|float|double|phi::DataType|phi::distributed::DistMetaTensor"
    r"|paddle::optional<phi::distributed::DistMetaTensor>"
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
        signatures = "".join(f"call<{', '.join(types)}>,\n" for types in self._signatures)
        flags = [*library.compile_flags, *library.link_flags]
        try:
            native = load_compiled("shim.cc", flags, {"signatures.inc": signatures}, library.build)
        except Unsupported as error:
            raise Unsupported(f"rules outside the registry need a shim, which {error}") from None
        self._call = native.call_rule
        self._call.restype = ctypes.c_char_p
        self._paddle = ctypes.CDLL(str(library.path))

    def call(
        self,
        function: RuleFunction,
        mesh: tuple[int, ...],
        tensors: Sequence[Any],
        attributes: Sequence[Any],
        library: ctypes.CDLL | None = None,
    ) -> Reply:
        """The function is the wheel's, unless another `library` holds it."""
        words = " ".join(map(_words, (mesh, *tensors, *attributes)))
        reply = self._call(
            self._signatures.index(function.types), (library or self._paddle)[function.symbol], words.encode()
        )
        text = reply.decode(errors="replace")
        if text.startswith("!"):
            raise RuleError(text[1:])
        inputs, _, outputs = text.partition("->")
        return Reply(inputs.splitlines(), outputs.splitlines())


def _words(value: Any) -> str:
    if isinstance(value, TensorArg):
        partial = [(axis, REDUCE_TYPES.index(op)) for axis, op in value.layout.partial.items()]
        mapping = list(map(mesh_axes_of, value.layout.dims_mapping or ()))
        return " ".join(["tensor", *map(_words, (value.shape, mapping, partial))])
    if isinstance(value, tuple | list):
        return " ".join([str(len(value)), *map(_words, value)])
    if isinstance(value, str):
        return "'" + value.replace(" ", "")
    return str(int(value) if isinstance(value, bool) else value)
