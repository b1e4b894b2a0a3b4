"""Proves SPMD sharding rules correct, for every tensor size and mesh size.

Each name is imported when it is first used, so importing the package costs nothing.
"""

from __future__ import annotations

import importlib

from verispmd.core.version import VERSION as __version__

TYPE_CHECKING = False  # importing typing would double the cost of importing this package
if TYPE_CHECKING:
    from verispmd.core.claim import Claim
    from verispmd.core.errors import InputError
    from verispmd.core.layout import Layout
    from verispmd.core.result import Result
    from verispmd.rules.rule import rule
    from verispmd.semantics import dsl
    from verispmd.semantics.registry import op
    from verispmd.semantics.tensor import Tensor

_HOMES = {
    "Claim": "core.claim",
    "InputError": "core.errors",
    "Layout": "core.layout",
    "Result": "core.result",
    "Tensor": "semantics.tensor",
    "dsl": "semantics.dsl",
    "op": "semantics.registry",
    "rule": "rules.rule",
    "torch_op": "semantics.tracing.torch_op",
}
__all__ = ["Claim", "InputError", "Layout", "Result", "Tensor", "__version__", "dsl", "op", "rule"]


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'verispmd' has no attribute {name!r}")
    module = importlib.import_module(f"verispmd.{_HOMES[name]}")
    value = globals()[name] = module if name == "dsl" else getattr(module, name)
    return value


def __dir__() -> list[str]:
    return sorted(__all__)
